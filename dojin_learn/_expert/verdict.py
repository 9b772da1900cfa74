"""What a move gave up, in chance of winning. The review, the class page and the coach all judge by this."""

from functools import lru_cache
from statistics import fmean, median_low
from typing import NamedTuple

from .._chance.value import standing
from .._engine.round import Round, winning_seats
from .._engine.rules import PRESETS, Rules
from .._engine.shuffle import Dealer
from .._engine.view import View
from . import is_exact, rank_moves

MISTAKE = 0.02  # with two players. Below it the expert's own errors could explain the gap.
_JUDGED_DECKS = [preset().deck for preset in PRESETS.values()]


class Verdict(NamedTuple):
    advice: str
    chance: float  # of winning, with the advice
    lost: float  # by the move that was played
    weight: float  # `lost`; but once the game is as good as decided, what it would have lost in a level one
    exact: bool  # whether these figures are counted, and not estimated


def can_judge(rules: Rules) -> bool:
    """Whether the expert practised much on this deck. With others it only plays."""
    return rules.deck in _JUDGED_DECKS


def least_mistake(players: int) -> float:
    """The weight from which a turn is called a mistake. At a larger table, every move matters less."""
    return MISTAKE * _doubt(1 / players)


@lru_cache(1024)
def verdict(view: View, move: str) -> Verdict:
    ranked = rank_moves(view)
    advice, chance = ranked[0]
    if not can_judge(view.rules):
        return Verdict(advice, chance, 0.0, 0.0, exact=False)
    lost, exact = chance - dict(ranked)[move], is_exact(view)
    if exact or move == advice or _doubt(chance) >= _doubt(1 / len(view.grids)) / 2:
        return Verdict(advice, chance, lost, lost, exact)
    level = dict(rank_moves(_levelled(view)))
    return Verdict(advice, chance, lost, max(lost, level[advice] - level[move]), exact=False)


def chance_after_round(view: View, seat: int) -> float:
    """From the totals alone. Those who share a win have a share of it each."""
    if view.phase == "game_over":
        winners = winning_seats(view.totals)
        return (seat in winners) / len(winners)
    dealt = Round(view.rules, Dealer(0), view.totals, view.round + 1).view()
    dealt = dealt._replace(discards=(median_low(view.rules.cards),))
    chances = [rank_moves(dealt._replace(seat=each))[0][1] for each in range(len(view.grids))]
    return chances[seat] / (sum(chances) or 1)


def _doubt(chance: float) -> float:
    """From 1 at an even chance to 0 at a sure thing. A point moves the chance about in step with it."""
    return 4 * chance * (1 - chance)


def _levelled(view: View) -> View:
    """The same cards in a first round, with totals that leave every player's expected score equal."""
    sums = [standing(view._replace(seat=seat, grid=grid)) for seat, grid in enumerate(view.grids)]
    return view._replace(round=1, totals=tuple(round(fmean(sums) - each) for each in sums))
