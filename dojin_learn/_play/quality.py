"""How well someone played, in the one measure by which the class page and the live class rank pupils."""

from collections.abc import Iterable
from typing import NamedTuple

from .._chance.last_turn import game_chances
from .._engine.view import View
from .._expert.verdict import can_judge, least_mistake
from .coach import why_better
from .review import Review, Turn, chance_in_hand, weight, worst_decision

# A grade holds while the mean turn loses less than this share of the least mistake.
GRADES = {"excellent": 0.2, "good": 0.4, "fair": 0.9, "learning": float("inf")}


class Mistake(NamedTuple):
    round: int
    turn: int  # the player's own, from 1
    view: View  # where the turn lost most
    move: str
    advice: str
    lost: float
    weight: float
    chance: float  # of winning, before the turn or with the card that it drew
    drew: bool

    @property
    def decided(self) -> bool:
        """Whether it counts only as it would have in a level game."""
        return self.lost < least_mistake(len(self.view.grids))

    @property
    def exact(self) -> bool:
        """Whether its figures are counted, and not the expert's estimates."""
        return game_chances(self.view) is not None

    @property
    def reason(self) -> str:
        """Why the advice is better, as facts that can be checked on the table."""
        return why_better(self.view, self.advice, self.move)


class Quality(NamedTuple):
    """Rank by `per_turn`, lowest first: neither a long round nor a lost game flatters it."""

    per_turn: float  # the mean weight of a turn, as a chance of winning
    turns: int
    mistakes: tuple[Mistake, ...]  # the heaviest first
    grade: str  # a key of GRADES


def quality(reviews: Iterable[Review]) -> Quality | None:
    """Of one player's rounds; None if the expert can judge none. It thinks about every move."""
    weights, found, players = [], [], 0
    for review in reviews:
        if review.turns and can_judge(review.turns[0].view.rules):
            weights += [weight(turn) for turn in review.turns]
            found += [mistake_of(turn) for turn in review.mistakes()]
            players = len(review.turns[0].view.grids)
    if not weights:
        return None
    per_turn = sum(weights) / len(weights)
    grade = next(name for name, share in GRADES.items() if per_turn < share * least_mistake(players))
    return Quality(per_turn, len(weights), tuple(sorted(found, key=lambda each: -each.weight)), grade)


def mistake_of(turn: Turn) -> Mistake:
    worst = worst_decision(turn)
    figures = turn.lost, weight(turn), chance_in_hand(turn), turn.moves[0] == "draw"
    return Mistake(worst.view.round, turn.number, worst.view, worst.move, turn.advice, *figures)
