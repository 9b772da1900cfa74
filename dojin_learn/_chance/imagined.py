"""A game that looks like a view, with what is unseen dealt afresh."""

from .._base.errors import DojinError
from .._base.text import t
from .._engine.record import Record
from .._engine.shuffle import Dealer, shuffled
from .._engine.slots import SLOT_INDEX
from .._engine.view import View
from .pools import face_down_pool

# In place of a reshuffle's number, so that no seed repeats the shuffle of the real game.
UNSEEN, PILE = -1, -2


def imagined(view: View, seed: int) -> Record:
    """Its `table` is the round, ready to play on. Only the view and the seed decide its cards."""
    cards: list[int] = []
    for card, count in face_down_pool(view).items():
        cards += [card] * count
    hidden = [12 * seat + SLOT_INDEX[slot] for seat, grid in enumerate(view.grids) for slot in grid.face_down]
    if len(cards) + len(view.draw_pile or ()) != len(hidden) + view.draw_pile_size:
        raise DojinError(t("imagined.impossible"))
    unseen = shuffled(cards, seed, view.round, UNSEEN)
    # A round reads its deck only for the face-down cards and the draw pile. The view has all the others.
    deck = [0] * (12 * len(view.grids) + 1)
    for place in hidden:
        deck[place] = unseen.pop()
    deck += shuffled(view.draw_pile, seed, view.round, PILE) if view.draw_pile else unseen
    return Record(view.rules, len(view.grids), Dealer(seed, {(view.round, 0): deck}), start=view)
