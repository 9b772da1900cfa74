"""What a hand-in holds once it is read, whatever its version, and the checks that all versions share."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from .._base.checks import whole
from .._base.errors import DojinError
from .._base.files import format_of
from .._base.text import brief, t
from .._play import saved as _saved
from .._play.players import checked_name
from .events import Event

MOST_BYTES = 40_000_000
_PROBLEMS_NAMED = 50


@dataclass
class HandIn:
    pupil: str
    name: str = ""
    saved: int = 0  # when, in seconds since 1970
    events: list[Event] = field(default_factory=list)
    tags: tuple[str, ...] = ()  # all that tied the earliest files of one pupil together
    is_game: bool = False  # a saved game, which says nothing of whose it is but a name
    problems: list[str] = field(default_factory=list)  # why an answer or a game had to be left out

    @classmethod
    def headed(cls, data: dict[str, Any], pupil: str) -> "HandIn":
        name = part(data, "name", "").strip()
        try:
            saved = max(0, int(datetime.fromisoformat(part(data, "saved", "")).timestamp()))
        except (ValueError, OverflowError, OSError):
            saved = 0
        return cls(pupil, name and checked_name(name), saved)

    def left_out(self, problem: str) -> None:
        if len(self.problems) < _PROBLEMS_NAMED:
            self.problems.append(problem)


def is_id(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{16}", value) is not None


def part(holder: dict[str, Any], key: str, default: Any) -> Any:
    found = default if holder.get(key) is None else holder[key]
    if not isinstance(found, type(default)):
        raise DojinError(t(f"saved.kind.{type(default).__name__}", key=key, given=brief(found)))
    return found


def checked_game(data: Any) -> dict[str, Any]:
    """Only its shape, since replaying every game would take most of a report's time."""
    if not _has_shape(data):
        return _saved.to_data(_saved.from_data(data))  # which names the fault, or spells it as we do
    whole(data.get("seed"), "seed")
    game: dict[str, Any] = data
    return game


def _has_shape(data: Any) -> bool:
    if format_of(data) != _saved.FORMAT or data.get("version") != 1 or type(data.get("seed")) is not int:
        return False
    players, rounds = data.get("players"), data.get("rounds")
    if not (_all_of(dict, players) and _all_of(dict, rounds) and players and rounds):
        return False
    has_names = all(isinstance(each.get("name"), str) for each in players)
    return has_names and all(
        _all_of(int, each.get("deck")) and _all_of(str, each.get("moves")) for each in rounds
    )


def _all_of(kind: type, values: Any) -> bool:
    return isinstance(values, list) and set(map(type, values)) <= {kind}
