"""A pupil's work to a file and back, as her hand-in panel does it."""

from pathlib import Path

from dojin_learn._parts.part import Event
from dojin_learn._parts.who import WhoPart
from dojin_learn._work import handin

VERSION_ONE = (Path(__file__).parents[1] / "cases/hand-in-v1.json").read_bytes()


def file_of(work):
    return handin.written(work.record, work.pupil)[1].encode()


def load(work, content, board=None, keeps="yes"):
    """Gives what she is told."""
    who = WhoPart(work, "en")
    who.load("file.json", content, board)
    if who.is_asking:
        who.handle(Event("who.keeps", keeps))
    return who.said().striptags()


def attempts(sheet):
    return [answer.attempts for answer in sheet.answers.values()]


def games(sheet):
    return [kept.saved for kept in sheet.games]
