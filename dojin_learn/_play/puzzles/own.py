"""A turn that went wrong in a pupil's own game, to play again from its start."""

from collections.abc import Sequence

from ..._base.digest import digest
from ..._base.text import percent, t
from ..._expert.verdict import least_mistake, verdict
from ..coach.plans import Plan
from ..quality import mistake_of
from ..review import Review, Turn, past_of
from . import PREFIX, Line, Solution, Solvable

MOST_A_ROUND = 2
CLEAR = 2  # times the least mistake, so that the expert's own errors can't have made it one


class OwnMistake(Solvable):
    """She meets the same cards. Any turn that the review would find no mistake in solves it."""

    def __init__(self, review: Review, turn: Turn) -> None:
        self.past, self.mistake, self.start = past_of(review), mistake_of(turn), turn.decisions[0].view

    @property
    def id(self) -> str:
        seen = [*map(str, self.start.grids)], self.start.discards, self.start.totals
        return f"{PREFIX}own-{digest(repr(seen))[:12]}"

    def follow(self, moves: Sequence[str]) -> Line | None:
        table, view, lost = self.past.record(self.start).table, self.start, 0.0
        for made, move in enumerate(moves, 1):
            if move not in view.legal_moves:
                return None
            lost += verdict(view, move).weight
            table.play(move)
            wrong = lost >= least_mistake(len(view.grids))
            if wrong or table.turns != view.turns:
                return Line(view, "wrong" if wrong else "right") if made == len(moves) else None
            view = table.view()
        return Line(view, "open")

    def solution(self) -> Solution:
        mistake = self.mistake
        played, advice = (Plan(mistake.view, move).words for move in (mistake.move, mistake.advice))
        kind, places = ("exact", 1) if mistake.exact else ("estimate", 0)
        lost = t(f"puzzles.own.{kind}", move=played, advice=advice, lost=percent(mistake.lost, places))
        return Solution(mistake.view, (mistake.advice,), [lost, mistake.reason], mistake.move)


def own_mistakes(review: Review) -> list[OwnMistake]:
    """The clearest of a round. None of a class deal, where other moves would show cards to come."""
    if past_of(review).class_deal:
        return []
    clear = [turn for turn in review.mistakes() if turn.lost >= CLEAR * least_mistake(len(turn.view.grids))]
    return [OwnMistake(review, turn) for turn in clear[:MOST_A_ROUND]]
