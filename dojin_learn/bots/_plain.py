"""The bots that a pupil can read."""

from .._grid import SLOTS, Grid
from .._value import scaled_outcomes
from .._view import View


def random(view: View) -> str:
    """Any legal move, each equally likely."""
    return view.rng.choice(view.legal_moves)


def simple(view: View) -> str:
    """Wants a card of 3 or less, or one that completes a column above 0. Clears columns above 0."""
    phase, hand = view.phase, view.hand
    if phase == "choose":
        card = view.discards[-1]
        return "take" if card <= 3 or _completing_slot(view.grid, card) else "draw"
    if hand is not None:
        slot = _completing_slot(view.grid, hand)
        if slot:
            return "swap " + slot
        return "swap " + _worst_slot(view.grid) if hand <= 3 or phase == "taken" else "discard"
    if view.triple:
        return "clear" if view.grid.face_up[view.triple + "1"] > 0 else "keep"
    return view.legal_moves[0]


def _completing_slot(grid: Grid, card: int) -> str | None:
    """The first slot where this card makes a column of three above 0."""
    cards = grid.cards
    if cards.count(card) >= 2 and card > 0:
        for index in range(12):  # counting back 4 and 8 reaches the column's other two slots
            if cards[index - 4] == card == cards[index - 8] != cards[index]:
                return SLOTS[index]
    return None


def _worst_slot(grid: Grid) -> str:
    """The highest face-up card if it is above 3, and otherwise the first face-down one."""
    cards = grid.cards
    highest = max((0, *filter(None, cards)))
    return SLOTS[cards.index(highest)] if highest > 3 else grid.face_down[0]


def greedy(view: View) -> str:
    """Makes its expected sum after this turn least. It ignores the penalty and never builds pairs."""
    sums, _ = scaled_outcomes(view)
    least = min(sums.values())
    if sums.get("discard") == least:
        return "discard"
    return next(move for move in sums if sums[move] == least)  # "draw" is listed before "take"
