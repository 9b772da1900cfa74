"""What a `Game` holds. The layers above reach it through `game.state_of`; users never do."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from threading import RLock
from typing import Any

from .._base.signal import Listener, Signal, call_all
from .._engine.record import Record, Step
from .players import Player, play_bots, shown_names


class GameState:
    def __init__(self, players: Sequence[Player], record: Record, class_deal: bool) -> None:
        self.players, self.record, self.class_deal = tuple(players), record, class_deal
        self.marks: list[int] = []  # how many moves there were before each call
        self.undone: list[list[str]] = []
        self.changes = 0  # so that a part can tell that the game has moved on since it last looked
        self.changed = Signal()
        self.observers: list[tuple[Callable[[Any], object], object]] = []  # users' callbacks, with their game
        self.lock = RLock()  # a click can arrive on another thread than a cell's
        self._grouped = False  # inside `together`
        self._untold = 0  # changes that the observers have yet to hear of

    @property
    def names(self) -> tuple[str, ...]:
        return shown_names(self.players)

    @property
    def people(self) -> list[int]:
        """The seats that no bot plays."""
        return [seat for seat, player in enumerate(self.players) if not player.bot]

    @property
    def can_undo(self) -> bool:
        return bool(self.marks) and not self.class_deal

    def steps(self, index: int = -1) -> list[Step]:
        """A round's moves with the views around them. Rounds count from 0, as in a list."""
        with self.lock:
            return list(self.record.steps(range(len(self.record.rounds))[index]))

    @contextmanager
    def together(self) -> Iterator[None]:
        """Hold the lock for several calls, such as those of one click, and announce their changes as one."""
        changed = False
        try:
            with self.lock:
                outer, before, self._grouped = self._grouped, self.changes, True
                try:
                    yield
                finally:
                    self._grouped, changed = outer, not outer and self.changes != before
        finally:
            if changed and (self.changed.listeners or self.observers):  # nobody follows a rollout
                # The parts first, so that no callback of a user can keep them waiting.
                call_all([self.changed.emit, self._tell_observers])

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock for a change, and announce it afterwards unless it raised."""
        with self.together():
            yield
            self.changes += 1

    def _tell_observers(self) -> None:
        """A callback's own move waits in line, so that callbacks never run inside one another."""
        with self.lock:
            self._untold += 1
            if self._untold > 1:
                return
        with closing(self._calls_in_line()) as calls:
            call_all(calls)

    def _calls_in_line(self) -> Generator[Listener, None, None]:
        try:
            while True:
                yield from [partial(callback, game) for callback, game in self.observers]
                with self.lock:
                    self._untold -= 1
                    if not self._untold:
                        return
        except BaseException:  # an interrupt
            self._untold = 0
            raise

    @contextmanager
    def call(self) -> Iterator[Record]:
        """One step of undo, which happens whole or not at all."""
        with self.together():
            record, dealer = self.record, self.record.dealer
            mark, orders = len(record.moves), dealer.orders
            dealer.orders = dealer.up_to(record.table.number, record.table.reshuffles)
            try:
                yield record
            except BaseException:
                dealer.orders = orders
                self.record = record.replayed(record.moves[:mark])
                raise
            self.marks.append(mark)
            self.undone.clear()
            self.changes += 1

    def become(self, other: GameState) -> None:
        """Turn into another game, so that the notebook's variable and all its boards follow."""
        with self.changing():
            self.players, self.record, self.class_deal = other.players, other.record, other.class_deal
            self.marks, self.undone = other.marks, other.undone

    def let_bots_play(self) -> None:
        seated_bots = [player.bot for player in self.players]
        if None in seated_bots:
            play_bots(seated_bots, self.record.table, self.record.moves)

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy has its own record, and nothing follows it.
        with self.lock:
            parts = self.players, self.record.copied(self.record.moves), self.class_deal
            return GameState, parts, {"marks": self.marks.copy(), "undone": self.undone.copy()}
