"""`dojin class FOLDER`: a page, a CSV and a gradebook from the files that pupils handed in."""

import gc
import re
from argparse import ArgumentParser, Namespace

from .._base.errors import DojinError
from .._base.text import t
from .._school import named_folder
from .._school.report import class_report, output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help=t("report.help.folder"))
    parser.add_argument("--key", metavar="FILE", action="append", default=[], help=t("report.help.key"))
    parser.add_argument("--seed", type=int, help=t("report.help.seed"))
    parser.add_argument("--set", metavar="IDS", action="append", default=[], help=t("report.help.set"))


def run(args: Namespace) -> None:
    folder = named_folder(args.folder, "report.no_name")
    set_lessons = re.findall(r"[^\s,،]+", " ".join(args.set))
    # A term's events all stay, and Python's usual search for garbage among them takes a third of the time.
    gc.set_threshold(20_000, 2, 2)
    report = class_report(folder, keys=args.key, seed=args.seed, set_lessons=set_lessons)
    summary = report.summary
    if not summary.pupils:
        reasons = [f"{file.path}: {file.reason}" for file in summary.unread[:10]]
        raise DojinError("\n".join([t("report.nothing", folder=args.folder), *reasons]))
    page, table, gradebook = output.write(report, folder)
    print(t("report.read", pupils=len(summary.pupils), unread=summary.failures))
    if not all(topic.question for topic in summary.marking.topics):
        print(t("report.questions.needs_key"))
    if page.stem != report.stem:
        print(t("report.kept", name=report.stem))
    print(t("report.wrote", page=page, table=table, gradebook=gradebook))
