"""The numbered puzzles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Any

from ... import odds
from ..._base import door
from ..._base.checks import whole
from ..._base.text import percent, t
from ..._chance.last_turn_working import goal, steps
from ..._engine.view import View
from ...bots import greedy
from ..coach.plans import Plan, alike
from ..coach.reasons import reason_over
from . import PREFIX, Line, Solution, Solvable
from .rows import ROLLOUTS, Row, rows, view_of

MOST_CANDIDATES = 4
LESSONS = {
    "last_sure": "05",
    "last_gamble": "10",
    "last_draw": "08",
    "last_column": "06",
    "column": "03",
    "pair": "07",
    "gift": "07",
    "finish": "10",
    "wait": "10",
    "take_or_draw": "08",
    "hidden": "05",
}


@dataclass(frozen=True, repr=False)
class Puzzle(Solvable):
    """One move to find: the one that most often ends the round with the lower score."""

    number: int

    @property
    def id(self) -> str:
        return f"{PREFIX}{self.number}"

    @cached_property
    def view(self) -> View:
        return view_of(self._row)

    @property
    def best(self) -> tuple[str, ...]:
        """Every best move."""
        return tuple(self._row.best.split(";"))

    @property
    def exact(self) -> bool:
        """Whether `odds.last_turn` proves them."""
        return not self._row.chances

    @property
    def theme(self) -> str:
        return self._row.theme

    @property
    def difficulty(self) -> int:
        """From 1 to 3."""
        return int(self._row.difficulty)

    @property
    def lesson(self) -> str:
        """The id of the lesson that explains it."""
        return LESSONS[self.theme]

    @property
    def chances(self) -> Mapping[str, Fraction]:
        """Of the lower score: exact for every move, or the share of rollouts for the main ones."""
        if self.exact:
            return odds.last_turn(self.view)
        stored = (each.split("=") for each in self._row.chances.split(";"))
        return {each: Fraction(int(won), 1000) for move, won in stored for each in alike(self.view, move)}

    @property
    def reason(self) -> str:
        return "\n".join(self.solution().paragraphs)

    def follow(self, moves: Sequence[str]) -> Line | None:
        if not moves:
            return Line(self.view, "open")
        if len(moves) > 1 or moves[0] not in self.view.legal_moves:
            return None
        return Line(self.view, "right" if moves[0] in self.best else "wrong")

    def solution(self) -> Solution:
        view, chances = self.view, self.chances
        best, rival = (self._plan(moves[0]) for moves in candidates(self)[:2])
        if self.exact:
            paragraphs = [goal(view)]
            for plan in best, rival:
                wins = t("puzzles.wins", move=plan.words, chance=percent(chances[plan.moves[0]]))
                paragraphs.append(f"{wins} {steps(view, plan.moves[0])[0]}")
            return Solution(view, self.best, paragraphs)
        shares = (percent(chances[plan.moves[0]], 0) for plan in (best, rival))
        figures = dict(zip(("chance", "other"), shares, strict=True))
        rolled = t("puzzles.rolled", tries=ROLLOUTS, move=best.words, rival=rival.words, **figures)
        return Solution(view, self.best, [reason_over(best, rival, sums=True), rolled])

    @property
    def _row(self) -> Row:
        return rows()[self.number - 1]

    def _plan(self, move: str) -> Plan:
        return Plan(self.view, move, self._row.put) if move == "take" else Plan(self.view, move)

    __repr__ = door.words
    _repr_html_ = door.picture

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return door.widget(self)._repr_mimebundle_()


def puzzle(number: int | None = None) -> Puzzle:
    """The puzzle of this number, from 1, which is the same in every release. Without one, today's."""
    if number is None:
        return Puzzle(date.today().toordinal() % len(rows()) + 1)
    return Puzzle(whole(number, "number", 1, len(rows())))


def candidates(puzzle: Puzzle) -> list[tuple[str, ...]]:
    """The moves worth a look, with equal ones together: the best, the obvious one, and the runners-up."""
    view, chances, found = puzzle.view, puzzle.chances, [puzzle.best]
    for move in [greedy(view), *sorted(chances, key=chances.__getitem__, reverse=True)]:
        if not any(move in moves for moves in found):
            found.append(alike(view, move))
    return found[:MOST_CANDIDATES]
