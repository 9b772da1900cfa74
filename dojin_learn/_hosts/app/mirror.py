"""The record's store in the app. The page copies it to and from the browser's storage."""

import json
from collections.abc import Iterable, Sequence

from ..._work.events import Event
from ..._work.store import MemoryStore


class Mirror(MemoryStore):
    def __init__(self) -> None:
        super().__init__()
        self._unsent: list[Event] = []

    def add(self, events: Sequence[Event]) -> None:
        self._unsent += events
        super().add(events)

    def take_in(self, texts: Iterable[str]) -> None:
        """What the browser has stored, from this tab or another."""
        super().add([Event(*row) for row in json.loads(f"[{','.join(texts)}]")])

    def give_out(self) -> list[dict[str, str]]:
        """What the browser must store before the pupil sees any reply."""
        events, self._unsent = self._unsent, []
        return [{"id": event.id, "text": json.dumps(event, separators=(",", ":"))} for event in events]
