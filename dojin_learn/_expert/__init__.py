"""The strongest bot, and the estimates of it that the coach and the review share.

A trained network estimates the chance to win, and a search looks to the end of the turn.
Both load on first use.
"""

from itertools import accumulate

from .._engine.bot import check_turn, checked
from .._engine.view import View, is_over

# Once a game is as good as won or lost, all moves have the same chance. This keeps it playing for few points.
POINT_COST = 1e-4
PATIENT_TURNS = 25  # a player, in one round; after these, a turn that turns no card up has a cost
IMPATIENT_TURNS = 150  # after this many more, that cost is above any chance of winning


def _values(view: View, costs: bool) -> dict[str, float]:
    from .search import Search
    from .sight import Sight

    sight = Sight(view)
    waited = max(0, view.turns // len(view.grids) - PATIENT_TURNS) / IMPATIENT_TURNS
    return Search(sight, costs * POINT_COST / sight.deck.unit, costs * waited**2).values()


@checked
def expert(view: View) -> str:
    """Plays to win the game: it builds columns, minds its discards, counts cards and times its finish."""
    if view.phase == "round_over":
        return "deal"
    values = _values(view, costs=True)
    return max(values, key=values.__getitem__)


def rank_moves(view: View) -> list[tuple[str, float]]:
    """Every legal move, best first, with its estimated chance to win the game if all play on as well."""
    if is_over(view):
        return []
    values, chances = _values(view, costs=True), _values(view, costs=False)
    moves = sorted(values, key=values.__getitem__, reverse=True)
    # The costs can put a move first by a hair's breadth; a later move is never shown as the better one.
    falling = accumulate((min(1.0, max(0.0, chances[move])) for move in moves), min)
    return list(zip(moves, falling, strict=True))


def chances(view: View) -> dict[str, float]:
    """The expert's chance of winning the game after each legal move, best first."""
    check_turn(view, "bots.chances")
    if view.phase == "round_over":
        from .verdict import chance_after_round

        return {"deal": chance_after_round(view, view.seat)}
    return dict(rank_moves(view))
