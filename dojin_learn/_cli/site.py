"""`dojin site`: the course as a static site and as one file, which run Python in the pupil's browser."""

from argparse import ArgumentParser, Namespace

from .._base.checks import whole
from .._base.text import t
from .._course.catalogue import read_lesson
from .._school import named_folder, site


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help=t("site.help.folder"))
    parser.add_argument("--lesson", metavar="FILE", action="append", default=[], help=t("site.help.lesson"))
    parser.add_argument("--serve", action="store_true", help=t("site.help.serve"))
    parser.add_argument("--ip", default="0.0.0.0", help=t("site.help.ip"))
    parser.add_argument("--port", type=int, default=8000, help=t("site.help.port"))
    parser.add_argument("--no-npm", action="store_true", help=t("site.help.no_npm"))


def run(args: Namespace) -> None:
    folder = named_folder(args.folder, "site.no_name").resolve()
    lessons = [read_lesson(path) for path in args.lesson]
    if args.serve:
        site.serve(folder, args.ip, whole(args.port, "--port", 0, 65535), lessons, use_npm=not args.no_npm)
    else:
        site.make(folder, lessons, use_npm=not args.no_npm)
        print(t("site.next", command=f'dojin site "{args.folder}" --serve'))
