"""What can happen. docs/record.md says what each kind of event holds."""

import os
import time
from typing import Any, NamedTuple

from .._base.digest import digest

ID_LETTERS = 16
# What a pupil does. Only these travel in a hand-in, so a file can't merge, excuse or set anything.
DEEDS = frozenset({"try", "hint", "reveal", "draft", "practice", "paper", "finish", "game", "move"})
# Who is who.
LINKS = frozenset({"sitting", "name", "link", "merge", "remove", "apart", "excuse", "undo"})


class Event(NamedTuple):
    id: str
    sitting: str  # "" for the teacher's own doing
    time: int  # seconds since 1970, by the clock of the device that it happened on
    kind: str
    data: dict[str, Any]


def new_id() -> str:
    return os.urandom(ID_LETTERS // 2).hex()


def id_from(*facts: object) -> str:
    """For an event that may be met again, as in a file that is read twice. A store keeps one of each id."""
    return digest(repr(facts))[:ID_LETTERS]


def happened(sitting: str, kind: str, /, **data: Any) -> Event:
    return Event(new_id(), sitting, int(time.time()), kind, data)
