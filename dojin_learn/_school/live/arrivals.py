"""Files that join a class: those that the teacher drops on her page, and those that lie in its folder."""

import re
from pathlib import Path
from typing import NamedTuple

from ..._base.digest import digest
from ..._base.errors import DojinError
from ..._base.text import t
from ..._work.contents import HandIn
from ..._work.intake import Intake, take_file
from ..._work.record import Record
from ..report.folder import Found, Unread, files, files_in
from ..report.reading import hand_in
from . import earlier

_OWN = re.compile(r"(?:.*/)?pupil-([0-9a-f]{12})\.json", re.S)


class Read(NamedTuple):
    name: str
    file: HandIn | str  # or why it can't be read


class Arrival(NamedTuple):
    """What became of one file."""

    file: str
    intake: Intake | None = None
    problems: tuple[str, ...] = ()


def hand_ins(name: str, content: bytes) -> list[Read]:
    """Those in a file or a zip, the oldest first. This touches no record."""
    found = [_read(each) for each in files_in(name, content) if isinstance(each, Found) or not each.harmless]
    return sorted(found, key=_turn)


def take(record: Record, name: str, file: HandIn | str, *, own: bool = False) -> Arrival:
    """The class's `own` files are from before the record, and each is one pupil's whatever her name."""
    if isinstance(file, str):
        return Arrival(name, problems=(file,))
    try:
        intake = take_file(record, file, "" if own else name, by_name=not own)
    except DojinError as error:
        return Arrival(name, problems=(str(error),))
    return Arrival(name, intake, tuple(file.problems))


def take_folder(record: Record, folder: Path) -> list[Arrival]:
    """All that is new in it. No file is changed or moved, and one that is damaged stops no other."""
    earlier.take_lessons(record, folder)
    fresh, states, arrivals = list[Read](), dict[str, str](), list[Arrival]()
    try:
        for found in files(folder):
            state = digest(found.content)[:16] if isinstance(found, Found) else ""
            is_known = record.settings.get(f"file {found.path}") == state
            if not (is_known or (found.is_lesson if isinstance(found, Found) else found.harmless)):
                fresh.append(_read(found))
                states[found.path] = state
    except DojinError as error:
        record.notices.append(str(error))
    for name, file in sorted(fresh, key=_turn):
        own = _OWN.fullmatch(name) if isinstance(file, HandIn) and file.name else None
        arrival = take(record, name, file, own=bool(own))
        if arrival.intake:
            record.put(f"file {name}", states[name])
            if own:
                earlier.note_device(record, own[1], arrival.intake.pupil)
            else:
                arrivals.append(arrival)
        if arrival.intake or name.lower().endswith((".json", ".zip")):  # she may keep other things here too
            record.notices += [t("live.files.problem", file=name, problem=each) for each in arrival.problems]
    if any(_OWN.fullmatch(name) for name, _ in fresh):
        earlier.set_what_was_begun(record)
    earlier.take_state(record, folder)
    return arrivals


def _turn(read: Read) -> tuple[bool, bool, int]:
    """Work in the room comes first, as it did in life, and then the oldest file. A bare game has no date."""
    if isinstance(read.file, str):
        return True, True, 0
    return not _OWN.fullmatch(read.name), read.file.is_game, read.file.saved


def _read(found: Found | Unread) -> Read:
    try:
        return Read(found.path, hand_in(*found) if isinstance(found, Found) else found.reason)
    except DojinError as error:
        return Read(found.path, str(error))
