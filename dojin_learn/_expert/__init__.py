"""The strongest bot, and the estimates of it that the coach and the review share.

A trained network estimates the chance to win, and a search looks to the end of the turn.
Both load on first use. A last turn that decides the game is solved exactly.
"""

from itertools import accumulate
from typing import TYPE_CHECKING

from .._chance.last_turn import game_chances
from .._engine.bot import check_turn, checked
from .._engine.view import View, is_over

if TYPE_CHECKING:
    from .endings import Endings

# Once a game is as good as won or lost, all moves have the same chance. This keeps it playing for few points.
POINT_COST = 1e-4
PATIENT_TURNS = 25  # a player, in one round; after these, a turn that turns no card up has a cost
IMPATIENT_TURNS = 150  # after this many more, that cost is above any chance of winning


def _best_first(endings: "Endings") -> list[str]:
    from .search import Search

    view = endings.sight.view
    waited = max(0, view.turns // len(view.grids) - PATIENT_TURNS) / IMPATIENT_TURNS
    values = Search(endings, POINT_COST / endings.sight.deck.unit, waited**2).values()
    moves = sorted(values, key=values.__getitem__, reverse=True)
    if exact := game_chances(view):
        moves.sort(key=exact.__getitem__, reverse=True)  # so the network only breaks ties
    return moves


def is_exact(view: View) -> bool:
    """Whether the expert's chances are counted and not estimated: on a last turn that decides the game."""
    return game_chances(view) is not None


@checked
def expert(view: View) -> str:
    """Plays to win the game: it builds columns, minds its discards, counts cards and times its finish."""
    from .endings import Endings

    return "deal" if view.phase == "round_over" else _best_first(Endings(view))[0]


def rank_moves(view: View) -> list[tuple[str, float]]:
    """Every legal move, best first, with its chance to win the game if all play on as well."""
    from .endings import Endings
    from .search import Search

    if is_over(view):
        return []
    endings = Endings(view)
    moves = _best_first(endings)
    if exact := game_chances(view):
        return [(move, float(exact[move])) for move in moves]
    estimates = Search(endings, point_cost=0, delay_cost=0).values()
    # The costs can put a move first by a hair's breadth; a later move is never shown as the better one.
    falling = accumulate((min(1.0, max(0.0, estimates[move])) for move in moves), min)
    return list(zip(moves, falling, strict=True))


def chances(view: View) -> dict[str, float]:
    """The expert's chance of winning the game after each legal move, best first."""
    check_turn(view, "bots.chances")
    if view.phase == "round_over":
        from .verdict import chance_after_round

        return {"deal": chance_after_round(view, view.seat)}
    return dict(rank_moves(view))
