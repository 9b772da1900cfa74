"""The file that travels. docs/hand-in-format.md describes it."""

import json
import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any

from .._base.checks import whole
from .._base.errors import DojinError
from .._base.files import format_of, parse_json
from .._base.text import brief, current_language, t
from .._play import saved as _saved
from . import handin_v1
from .contents import MOST_BYTES, HandIn, checked_game, is_id, part
from .events import DEEDS, Event
from .record import Record
from .roster import Pupil

FORMAT, VERSION = "dojin-handin", 2
MOST_EVENTS = 250_000
LONGEST_TEXT = 20_000
_LAST_TIME = 2**35


def written(record: Record, pupil: Pupil) -> tuple[str, str]:
    """A file's name and its text, with a line for each event."""
    head = {"format": FORMAT, "version": VERSION, "name": pupil.name, "pupil": pupil.id}
    head |= {"language": current_language(), "saved": datetime.now(UTC).isoformat(timespec="seconds")}
    events = {event.id: event for event in record.deeds_of(pupil)}.values()
    rows = ",".join(f"\n{json.dumps(event, ensure_ascii=False, separators=(',', ':'))}" for event in events)
    text = f'{json.dumps(head, ensure_ascii=False)[:-1]}, "events": [{rows}]}}\n'
    content = text.encode(errors="replace")  # half an emoji can't be sent or saved
    if len(events) > MOST_EVENTS or len(content) > MOST_BYTES:  # it could never be opened again
        raise DojinError(t("handin.too_long"))
    # The tag keeps two pupils of one name from replacing each other's file in the teacher's folder.
    stem = "-".join(["dojin", *re.findall(r"\w+", pupil.name)])[:60]
    return f"{stem}-{pupil.id[:4]}.json", content.decode()


def read(content: bytes) -> HandIn:
    """A hand-in of any version, or a saved game, whose first person is the pupil."""
    data = parse_json(content, MOST_BYTES)
    if format_of(data) == _saved.FORMAT:
        return handin_v1.of_game(data)
    if format_of(data) != FORMAT:
        raise DojinError(t("handin.is_notebook" if format_of(data) == "notebook" else "handin.is_other"))
    version = whole(data.get("version"), "version", 1)
    if version > VERSION:
        raise DojinError(t("handin.later_version", version=version, known=VERSION))
    return handin_v1.migrated(data) if version == 1 else _current(data)


def _current(data: dict[str, Any]) -> HandIn:
    if not is_id(data.get("pupil")):
        raise DojinError(t("saved.missing", key="pupil"))
    found, rows = HandIn.headed(data, data["pupil"]), part(data, "events", [])
    if len(rows) > MOST_EVENTS:
        raise DojinError(t("handin.too_many", most=MOST_EVENTS))
    for number, row in enumerate(rows, 1):
        try:
            found.events.append(_event(row))
        except DojinError as error:
            found.left_out(t("handin.bad_event", number=number, problem=str(error)))
    return found


def _event(row: Any) -> Event:
    match row:
        case [id, sitting, int(time), str(kind), dict(data)] if (
            is_id(id) and is_id(sitting) and kind in DEEDS
        ):
            needed, optional = _SHAPES[kind]
            for key, fits in (needed | optional).items():
                if (key in needed or key in data) and not fits(data.get(key)):
                    raise DojinError(t("handin.bad_part", key=key, given=brief(data.get(key))))
            if kind == "game" and not 0 <= data.get("seat", 0) < len(checked_game(data["game"])["players"]):
                raise DojinError(t("handin.bad_part", key="seat", given=brief(data["seat"])))
            return Event(id, sitting, min(max(time, 0), _LAST_TIME), kind, data)
    raise DojinError(t("handin.no_event", given=brief(row)))


_Check = Callable[[Any], bool]
_Shape = tuple[dict[str, _Check], dict[str, _Check]]  # what an event needs, and what it may have


def _text(value: Any) -> bool:
    return isinstance(value, str) and len(value) <= LONGEST_TEXT


def _whole(value: Any) -> bool:
    return type(value) is int and abs(value) < 10**100


def _list_of(fits: _Check, most: int = 100) -> _Check:
    return lambda value: isinstance(value, list) and len(value) <= most and all(map(fits, value))


def _pair(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and _text(value[0]) and _whole(value[1])


def _mapping(value: Any) -> bool:
    return isinstance(value, dict)


def _asked(value: Any) -> bool:
    if not isinstance(value, dict) or not all(_text(value.get(key)) for key in ("language", "words")):
        return False
    drawn = value.get("drawn", {})
    return _list_of(_text)(value.get("options", [])) and _mapping(drawn) and all(map(_text, drawn.values()))


_ANY_ANSWER: Mapping[str, _Check] = {
    "seed": lambda value: value is None or _whole(value),
    "hints": _whole,
    "prompt": _text,
    "key": _mapping,
}
_OF_A_TASK: Mapping[str, _Check] = {
    "code": _text,
    "passed": lambda value: type(value) is bool,
    "reply": _text,
}
_GIVEN: _Shape = (
    {"question": _text, "text": _text},
    {**_ANY_ANSWER, "picked": _list_of(_text), "asked": _asked, **_OF_A_TASK},
)
_SHAPES: Mapping[str, _Shape] = {
    "try": _GIVEN,
    "draft": _GIVEN,
    "hint": ({"question": _text}, {**_ANY_ANSWER}),
    "reveal": ({"question": _text}, {**_ANY_ANSWER}),
    "practice": ({"id": _text, "number": _whole}, {"questions": _list_of(_pair, 20)}),
    "paper": ({"lesson": _text}, {}),
    "finish": ({"lesson": _text}, {}),
    "game": ({"game": _mapping}, {"board": _text, "seat": _whole, "after": _pair}),
    "move": ({"game": _text, "at": _whole, "moves": _list_of(_text, 100_000)}, {}),
}
