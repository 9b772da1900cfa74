"""What every activity offers the pupils' page, the teacher's, the screen and the record."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import replace
from secrets import randbelow
from typing import Any, ClassVar, Protocol

from markupsafe import Markup

from ...._base.signal import Signal
from ...._engine.rules import PRESETS, Rules
from ...._parts.part import Event, Part
from ...._work.record import Record
from ...._work.roster import Pupil
from ..sitter import Sitter

Names = Mapping[Pupil, str]  # as the teacher's page shows them, in its order


class Room(Protocol):
    """What an activity needs of the class."""

    record: Record
    changed: Signal

    def here(self) -> dict[Pupil, Sitter]: ...
    def pupil_in(self, sitting: str) -> Pupil | None: ...
    def withhold(self, seed: int, withheld: bool = True) -> None: ...


class Activity(ABC):
    """Made again from `options`, it goes on where it stopped: its games are in the record."""

    kind: ClassVar[str]

    def __init__(self, room: Room) -> None:
        self.room = room
        self._parts: dict[Sitter, dict[str, dict[str, Part]]] = {}  # then by language

    def parts(self, sitter: Sitter) -> dict[str, Part]:
        """By slot."""
        made = self._parts.setdefault(sitter, {})
        if sitter.language not in made:
            made[sitter.language] = self.make_parts(sitter)
        return made[sitter.language]

    def forget(self, sitter: Sitter) -> None:
        self._parts.pop(sitter, None)

    def to_data(self) -> dict[str, Any]:
        return {"kind": self.kind, "options": self.options()}

    def keep(self) -> None:
        """After its `options` have changed."""
        self.room.record.put("activity", self.to_data())

    @abstractmethod
    def make_parts(self, sitter: Sitter) -> dict[str, Part]: ...

    @abstractmethod
    def options(self) -> dict[str, Any]:
        """A copy, as JSON."""

    @abstractmethod
    def overview(self, names: Names) -> Markup:
        """For the teacher."""

    @abstractmethod
    def on_screen(self, names: Names) -> Markup:
        """For the whole class, so it says nothing of a pupil that she would mind."""

    def playing(self) -> int:
        """How many pupils would be cut off if it ended now."""
        return 0

    def is_held(self, pupil: Pupil) -> bool:
        """Whether she must wait until the teacher has said who she is."""
        return False

    def handle(self, event: Event) -> None:  # noqa: B027 - only some overviews have a control
        """A click in the overview."""

    def regroup(self, pupils: Collection[str]) -> None:  # noqa: B027
        """The pupils of these ids were merged, split, removed or brought back."""

    def tick(self) -> None:  # noqa: B027
        """Called twice a second."""

    def end(self) -> None:  # noqa: B027
        """Let go of the games, which stay in the record."""


def one_round(deck: str) -> Rules:
    return replace(PRESETS[deck](), rounds=1)


def secret_seed() -> int:
    """Too long for a pupil to find from her cards by trying them all."""
    return randbelow(10**15)
