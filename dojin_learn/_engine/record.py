"""A game as its deals and moves. Everything else about it is found by replaying them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .round import Round
from .rules import Rules
from .shuffle import Dealer
from .view import View

FaceUp = tuple[tuple[str, ...], ...]


class Step(NamedTuple):
    """One move, with the views of whoever was to move before and after it."""

    before: View
    move: str
    after: View


class Record:
    """The moves so far, "deal" among them, and the table that they lead to."""

    def __init__(
        self,
        rules: Rules,
        players: int,
        dealer: Dealer,
        face_up: FaceUp | None = None,
        start: View | None = None,
    ) -> None:
        self.rules, self.players, self.dealer, self.face_up = rules, players, dealer, face_up
        self.start = start  # an imagined game starts in the middle, perhaps of a later round
        self.moves: list[str] = []
        self.starts = [0]  # where each round's moves begin
        if start is None:
            self.rounds = [Round(rules, dealer, (0,) * players)]
        else:
            self.rounds = [Round(rules, dealer, start.totals, start.round)]
            self.table.resume(start)
        if face_up:
            self.table.set_position(face_up)

    @property
    def table(self) -> Round:
        return self.rounds[-1]

    def play(self, move: str) -> None:
        if move == "deal":
            self.rounds.append(self.table.next_round())
            self.starts.append(len(self.moves) + 1)
        else:
            self.table.play(move)
        self.moves.append(move)

    def replayed(self, moves: Iterable[str], dealer: Dealer | None = None) -> Record:
        """A record of the same deals with these moves."""
        record = Record(self.rules, self.players, dealer or self.dealer, self.face_up, self.start)
        for move in moves:
            record.play(move)
        return record

    def copied(self, moves: Iterable[str]) -> Record:
        """The same with a dealer of its own, so that playing on in one leaves the other as it is."""
        return self.replayed(moves, Dealer(self.dealer.seed, self.dealer.orders))

    def moves_of(self, index: int) -> list[str]:
        """The moves of a round, counted from 0."""
        ends = [*(start - 1 for start in self.starts[1:]), len(self.moves)]
        return self.moves[self.starts[index] : ends[index]]

    def dealt(self, index: int) -> Round:
        """A round again, before its first move."""
        return self.rounds[index - 1].next_round() if index else self.replayed(()).table

    def steps(self, index: int) -> Iterator[Step]:
        table = self.dealt(index)
        before = table.view()
        for move in self.moves_of(index):
            table.play(move)
            yield Step(before, move, before := table.view())
