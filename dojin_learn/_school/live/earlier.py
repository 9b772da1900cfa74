"""What a class kept in `.dojin` before there was a record. It is taken in once, and left where it is."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..._base.errors import DojinError
from ..._base.files import parse_json, read_bytes
from ..._course.catalogue import read_lesson
from ..._lesson.model import Lesson
from ..._work.record import Record
from .keys import EARLIER_FILE, PRIVATE

_ONE_START = 2  # seconds within which the languages of one lesson were written


def take_lessons(record: Record, folder: Path) -> None:
    """The oldest first, so that the one which she gave last is the latest."""
    paths = [path for path in (folder / PRIVATE / "lessons").glob("*.md") if path.is_file()]
    starts: list[tuple[float, list[Lesson]]] = []
    for written, path in sorted((path.stat().st_mtime, path) for path in paths):
        try:
            lesson = read_lesson(path, stored=True)
        except DojinError as error:
            if not record.settings.get(f"told {path.name}"):
                record.notices.append(str(error))
                record.put(f"told {path.name}", True)
            continue
        if lesson.id not in record.editions.of:
            if not starts or written - starts[-1][0] > _ONE_START:
                starts.append((written, []))
            starts[-1][1].append(lesson)
    for _, lessons in starts:
        record.teach(lessons)


def note_device(record: Record, earlier_id: str, pupil_id: str) -> None:
    """A device's cookie named its pupil by the id in her file's name."""
    if (pupil := record.roster.get(pupil_id)) and pupil.sittings:
        record.put(f"device {earlier_id}", pupil.sittings[0].id)


def sitting_of(record: Record, cookie: str) -> str:
    return str(record.settings.get(f"device {cookie}", cookie))


def set_what_was_begun(record: Record) -> None:
    """By half of the class. Or else the next lesson that she sends them to would be the whole mark."""
    pupils = record.roster.pupils
    begun = Counter(id for pupil in pupils for id in record.sheet(pupil).by_lesson)
    lessons = (record.editions.lesson(id) for id in sorted(begun) if 2 * begun[id] >= len(pupils))
    if "set" not in record.settings:
        record.put("set", [lesson.id for lesson in lessons if lesson and lesson.kind != "before"])


def take_state(record: Record, folder: Path) -> None:
    """Where the class was, and the game that it was playing. None of it is anyone's work."""
    path = folder / PRIVATE / EARLIER_FILE
    if not path.exists() or "page" in record.settings:
        return
    with suppress(DojinError, LookupError, TypeError, AttributeError):
        state = parse_json(read_bytes(path))
        for id, kept in state["pupils"].items():
            for merged in kept["former_ids"]:
                record.put(f"device {merged}", sitting_of(record, id))
        record.put("page", str(state["page"]))
        record.put("closed", state["closed"] is True)
        if state["activity"]:
            _take_activity(record, state["activity"])


def _take_activity(record: Record, activity: dict[str, Any]) -> None:
    options = activity["options"]
    for table in options.get("tables", ()):
        table["seats"] = [id and sitting_of(record, id) for id in table["seats"]]
    if activity["kind"] == "deal":
        record.put("deals", [options["seed"]])
    record.put("activity", activity)
