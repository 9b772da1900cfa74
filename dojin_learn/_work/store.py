"""Where events are kept: add some, and read those since a point."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from .events import Event


class Store(Protocol):
    def add(self, events: Sequence[Event]) -> None:
        """Keep all of them or raise `DojinError`. One whose id is there already is passed over."""

    def since(self, position: int) -> Iterable[tuple[int, Event]]:
        """Each later event with its position, in the order received. The first is after position 0."""


class MemoryStore:
    """It lasts as long as the process."""

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._ids: set[str] = set()

    def add(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.id not in self._ids:
                self._ids.add(event.id)
                self._events.append(event)

    def since(self, position: int) -> Iterable[tuple[int, Event]]:
        return enumerate(self._events[position:], position + 1)
