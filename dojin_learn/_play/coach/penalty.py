"""The chance of being doubled. It depends on how the others play their last turn, so it is simulated."""

from fractions import Fraction

from ..._chance.imagined import imagined
from ..._engine.round import is_doubled
from ...bots import greedy
from .plans import Plan

ENDINGS = 400  # the standard error is then 2.5 percentage points at most


def chance_of_doubling(plan: Plan) -> Fraction | None:
    """The share of imagined endings that double the player, when everyone then makes their sum least."""
    if not plan.finishes:
        return None
    view, doubled = plan.view, 0
    for seed in range(ENDINGS):
        table = imagined(view, seed).table
        for move in plan.moves:
            table.play(move)
        while not table.scores:
            table.play(greedy(table.view()))
        doubled += is_doubled(table.sums, view.seat, view.rules)
    return Fraction(doubled, ENDINGS)
