"""A class's folder as one record: the live class's own, if it has one, with every hand-in added in memory."""

import mimetypes
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..._base.errors import DojinError
from ..._base.files import parse_json
from ..._base.text import t
from ..._course import catalogue
from ..._play.players import is_default_name
from ..._work import handin
from ..._work.contents import MOST_BYTES, HandIn
from ..._work.database import NAME, DamagedError, Snapshot
from ..._work.games import KeptGame
from ..._work.intake import take_file
from ..._work.record import Record
from . import folder
from .folder import Unread
from .keys import Keys

_OLD_CLASS = re.compile(r"(.*/)?pupil-[0-9a-f]{12}\.json", re.S)  # a live class's work, before the record
_COPY = re.compile(r"( ?\(\d+\))?(\.json)?$")  # what a browser adds to a second download
# Why a file that is no JSON is there, by the start of its media type.
_NOT_WORK = {
    "report.unread.picture": ("image/",),
    "report.unread.document": ("application/pdf", "application/msword", "application/vnd.ms-"),
    "report.unread.archive": (
        "application/x-tar",
        "application/x-7z",
        "application/vnd.rar",
        "application/x-rar",
    ),
    "handin.is_other": ("text/", "video/", "audio/"),
}


class File(NamedTuple):
    path: str
    pupil: str  # her id
    by_name: bool  # nothing but the name says that it is hers


@dataclass
class Reading:
    record: Record
    files: list[File] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)


def hand_in(path: str, content: bytes) -> HandIn:
    """A hand-in or a saved game. For anything else, the error says what it is."""
    try:
        file = handin.read(content)
    except DojinError:
        media = mimetypes.guess_type(f"./{path}")[0] or ""
        reason = next((key for key, starts in _NOT_WORK.items() if media.startswith(starts)), None)
        if reason and not _is_json(content):
            raise DojinError(t(reason)) from None
        raise
    if file.is_game and all(each.get("bot") for each in file.events[0].data["game"]["players"]):
        raise DojinError(t("report.unread.only_bots"))
    return file


def read(path: Path, keys: Keys) -> Reading:
    """Nothing is written to the folder."""
    with _opened(path) as reading:
        record, found = reading.record, list[tuple[str, HandIn]]()
        kept_lessons = set(record.editions.of)
        for each in folder.files(path):
            try:
                if isinstance(each, Unread):
                    reading.unread.append(each)
                elif each.is_lesson:
                    lesson = catalogue.read_lesson(each.content, each.path, stored=True)
                    record.teach([] if lesson.id in kept_lessons else [lesson])
                elif each.content in keys.contents:
                    reading.unread.append(Unread(each.path, t("report.unread.key"), harmless=True))
                else:
                    found.append((each.path, hand_in(*each)))
            except DojinError as error:
                reading.unread.append(Unread(each.path, str(error)))
        for name, file in sorted(found, key=_turn):
            reading.files.append(_take(reading, name, file))
            reading.unread += [Unread(name, problem) for problem in file.problems]
        record.teach(keys.lessons[::-1])
        return reading


@contextmanager
def _opened(path: Path) -> Iterator[Reading]:
    """On the class's record, or on its latest copy that is whole."""
    unread = []
    for name, source in folder.records(path):
        try:
            snapshot = Snapshot(source, name)
        except DamagedError:
            unread.append(Unread(name, t("report.unread.record")))
            continue
        if not name.endswith(NAME):
            unread.append(Unread(name, t("report.unread.copy", day=Path(name).stem)))
        with closing(snapshot):
            yield Reading(Record(snapshot, catalogue), unread=unread)
        return
    yield Reading(Record(course=catalogue), unread=unread)


def _turn(found: tuple[str, HandIn]) -> tuple[bool, bool, int, int, int]:
    """Work in the room comes first, as it did in life, and then the oldest file. A bare game has no date."""
    name, file = found
    return not _OLD_CLASS.fullmatch(name), file.is_game, file.saved, len(file.events), len(name)


def _take(reading: Reading, name: str, file: HandIn) -> File:
    record, in_room = reading.record, bool(_OLD_CLASS.fullmatch(name) and file.name)
    copied = _downloaded_before(reading, name, file)
    intake = take_file(record, file, "" if in_room else name, by_name=not in_room)
    if copied:
        record.merge(intake.pupil, copied)
    is_guess = intake.how == "by_name" and not (file.is_game and _has_game(record, intake.pupil, file))
    return File(name, intake.pupil, is_guess)


def _downloaded_before(reading: Reading, name: str, file: HandIn) -> str:
    """Whose a game with no name in it is, if a file of the same name has that game too."""
    if not (file.is_game and (not file.name or is_default_name(file.name))):
        return ""
    twins = (each.pupil for each in reading.files if _COPY.sub("", each.path) == _COPY.sub("", name))
    return next((pupil for pupil in twins if _has_game(reading.record, pupil, file)), "")


def _has_game(record: Record, pupil_id: str, file: HandIn) -> bool:
    """Whether she has this file's game from elsewhere, as far as here, further or less far."""
    pupil, game = record.roster.get(pupil_id), KeptGame(0, file.events[0])
    others = [each.id for each in pupil.sittings if each.id != game.sitting] if pupil else []
    return any(
        game.continues(other.deal, other.moves) or other.continues(game.deal, game.moves)
        for other in record.sheet_of(others).games
    )


def _is_json(content: bytes) -> bool:
    try:
        parse_json(content, MOST_BYTES)
    except DojinError:
        return False
    return True
