"""`dojin build`: a lesson file's notebook, worksheets and keys."""

from argparse import ArgumentParser, Namespace

from .._base.checks import whole
from .._base.files import expanded
from .._base.text import speaking, t
from .._course.catalogue import read_lesson
from .._school.own_lessons import build
from .._school.printing import MOST_VARIANTS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("folder", metavar="FOLDER", nargs="?", default=".", help=t("cli.build.folder"))
    parser.add_argument("--variants", type=int, default=1, metavar="N", help=t("cli.build.variants"))


def run(args: Namespace) -> None:
    variants, folder = whole(args.variants, "--variants", 1, MOST_VARIANTS), expanded(args.folder)
    lesson = read_lesson(args.file)
    with speaking(args.language or lesson.language):
        written, kept = build(lesson, folder, variants)
        for name in written:
            print(folder / name)
        for name in kept:
            print(t("cli.build.kept", name=folder / name))
