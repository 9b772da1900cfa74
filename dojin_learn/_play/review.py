"""A finished round: exactly, in points, as choices and luck; and as the expert judges its turns.

The expert is asked only when one of its figures is read.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Any

from .._base import door
from .._chance.value import outcomes, standing, value
from .._engine.view import View
from .._expert.verdict import chance_after_round, least_mistake, verdict
from .past import Past
from .state import GameState


@dataclass(frozen=True)
class Decision:
    """One move, with the table as it was seen."""

    view: View
    move: str
    change: Fraction  # of value, as it was expected when the move was made


@dataclass(frozen=True, repr=False)
class Turn:
    """One of your turns, counted from 1."""

    number: int
    decisions: tuple[Decision, ...]

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(decision.move for decision in self.decisions)

    @property
    def view(self) -> View:
        """The table that `advice` is about: where the turn lost most."""
        return worst_decision(self).view

    @property
    def lost(self) -> float:
        """The chance of winning that these moves gave up against the best, as the expert estimates it."""
        return min(1.0, sum(verdict(each.view, each.move).lost for each in self.decisions))

    @property
    def advice(self) -> str:
        """The expert's move where the turn lost most."""
        worst = worst_decision(self)
        return verdict(worst.view, worst.move).advice

    def __repr__(self) -> str:
        return f"Turn(number={self.number}, moves={self.moves})"


@dataclass(frozen=True, repr=False)
class Review:
    """`start + choices + luck` is exactly `sum`, the sum of your cards. `penalty` then makes it `score`."""

    name: str
    seat: int
    round: int
    start: Fraction
    choices: Fraction
    luck: Fraction
    sum: int
    penalty: int
    score: int
    turns: tuple[Turn, ...]
    _end: View = field(compare=False)
    _past: Past = field(compare=False)

    @property
    def lost(self) -> float:
        """The sum of each turn's `lost`."""
        return sum((turn.lost for turn in self.turns), 0.0)

    @property
    def chances(self) -> tuple[float, ...]:
        """The estimated chance of winning before the first turn, and after each and the replies to it."""
        firsts = (turn.decisions[0] for turn in self.turns)
        before = (verdict(first.view, first.move).chance for first in firsts)
        return (*before, chance_after_round(self._end, self.seat))

    def mistakes(self) -> tuple[Turn, ...]:
        """The turns that lost enough to mention, or would have in a game not yet decided; the worst first."""
        return tuple(sorted(filter(is_mistake, self.turns), key=lambda turn: (-turn.lost, -weight(turn))))

    __repr__ = door.words
    _repr_html_ = door.picture

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return door.widget(self)._repr_mimebundle_()


def review(state: GameState, index: int, seat: int) -> Review:
    record = state.record
    table, dealt = record.rounds[index], record.dealt(index).view()
    if dealt.phase == "opening":
        start = Fraction(12 * sum(record.rules.cards), len(record.rules.cards))
    else:
        start = standing(dealt._replace(seat=seat, grid=dealt.grids[seat]))
    # An opening flip is expected to change nothing, whichever card is turned.
    own = [
        step for step in record.steps(index) if step.before.seat == seat and step.before.phase != "opening"
    ]
    decisions = [_decision(step.before, step.move) for step in own]
    by_turn = groupby(decisions, lambda decision: decision.view.turns)
    turns = tuple(Turn(number, tuple(group)) for number, (_, group) in enumerate(by_turn, 1))
    choices = sum((decision.change for decision in decisions), Fraction(0))
    cards, score = table.sums[seat], table.scores[seat]
    parts = start, choices, cards - start - choices, cards, score - cards, score
    return Review(state.names[seat], seat, table.number, *parts, turns, table.view(), Past.of(state, index))


def past_of(review: Review) -> Past:
    return review._past


def weight(turn: Turn) -> float:
    """`turn.lost`, with a game that is as good as decided judged as a level one."""
    return sum(verdict(decision.view, decision.move).weight for decision in turn.decisions)


def is_mistake(turn: Turn) -> bool:
    return weight(turn) >= least_mistake(len(turn.view.grids))


def chance_in_hand(turn: Turn) -> float:
    """The chance of winning that the turn had to give up: at its start, or once its card was drawn."""
    first, last = (verdict(each.view, each.move) for each in (turn.decisions[0], turn.decisions[-1]))
    chance = last.chance - last.lost + turn.lost if turn.moves[0] == "draw" else first.chance
    return min(1.0, max(chance, turn.lost))


def worst_decision(turn: Turn) -> Decision:
    """The one that `turn.advice` is about."""
    return max(turn.decisions, key=lambda decision: verdict(decision.view, decision.move).weight)


def _decision(view: View, move: str) -> Decision:
    return Decision(view, move, outcomes(view)[move] - value(view))
