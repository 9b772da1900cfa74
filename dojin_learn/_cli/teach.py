"""`dojin teach`: a live class."""

from argparse import ArgumentParser, Namespace

from .._base.checks import whole
from .._base.text import t
from .._course.catalogue import read_lesson
from .._school import named_folder
from .._school.live.teach import PORTS, teach
from .._school.network import checked_ip


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help=t("live.help.folder"))
    parser.add_argument("--lesson", metavar="FILE", action="append", default=[], help=t("live.help.lesson"))
    parser.add_argument("--ip", default="0.0.0.0", help=t("live.help.ip"))
    parser.add_argument("--port", metavar="N", type=int, help=t("live.help.port", port=str(PORTS[0])))
    parser.add_argument("--no-browser", action="store_true", help=t("play.no_browser"))


def run(args: Namespace) -> None:
    folder, port = named_folder(args.folder, "live.no_name").absolute(), args.port
    lessons = [read_lesson(path) for path in args.lesson]
    teach(
        folder,
        lessons,
        checked_ip(args.ip),
        port and whole(port, "--port", 0, 65535),
        browser=not args.no_browser,
    )
