"""A move as the coach speaks of it: "take" with the swap that follows, and what it visibly does."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property

from ..._base.text import t
from ..._chance.value import outcomes
from ..._engine.grid import pairs
from ..._engine.moves import SWAPS
from ..._engine.slots import COLUMNS, SLOTS
from ..._engine.view import View


class Plan:
    def __init__(self, view: View, *moves: str) -> None:
        self.view, self.moves, self.last = view, moves, moves[-1]
        self.card = view.discards[-1] if view.hand is None else view.hand
        self.index = SWAPS.get(self.last)  # of the slot, if it is a swap
        self.slot = "" if self.index is None else SLOTS[self.index]
        self.replaced = view.grid.face_up.get(self.slot)
        self.mates = [view.grid.face_up.get(at) for at in COLUMNS.get(self.slot[:1], ()) if at != self.slot]

    @classmethod
    def of(cls, view: View, move: str, bot: Callable[[View], str]) -> "Plan":
        """`bot` says where a card that is taken goes."""
        return cls(view, move, bot(after_take(view))) if move == "take" else cls(view, move)

    @property
    def words(self) -> str:
        """Its first move, as a phrase."""
        verb, _, slot = self.moves[0].partition(" ")
        return t(f"table.moves.{verb}", slot=slot)

    @property
    def last_view(self) -> View:
        """The table on which its last move is made."""
        return after_take(self.view) if len(self.moves) > 1 else self.view

    @cached_property
    def expected_sum(self) -> Fraction:
        """After this turn, if what the plan leaves open is played to make that least."""
        return outcomes(self.last_view)[self.last]

    @property
    def completes(self) -> bool:
        return self.card > 0 and self.mates.count(self.card) == 2

    @property
    def makes_pair(self) -> bool:
        """With a turn still to come, in which to complete it."""
        later = self.view.finisher is None and not self.finishes
        return later and self.card > 0 and self.mates.count(self.card) == 1 and self.card != self.replaced

    @property
    def breaks_pair(self) -> bool:
        return (self.replaced or 0) > 0 and self.replaced in self.mates and self.card != self.replaced

    @property
    def turns_up(self) -> bool:
        """Whether it is sure to leave one face-down card fewer."""
        return self.last.startswith(("discard", "flip")) or (self.index is not None and self.replaced is None)

    @property
    def finishes(self) -> bool:
        """Whether it makes the player the finisher."""
        return self.view.finisher is None and len(self.view.grid.face_down) <= self.turns_up

    @property
    def waits(self) -> bool:
        view = self.view
        return bool(self.slot) and view.finisher is None and len(view.grid.face_down) == 1 > self.turns_up

    @property
    def offers(self) -> int | None:
        """The card that the next player may then take, if it is known and they have a turn."""
        if self.following == self.view.finisher:
            return None
        return self.card if self.completes or self.last == "discard" else self.replaced

    @property
    def gift(self) -> bool:
        """Whether that card completes a column of theirs."""
        grid, card = self.view.grids[self.following], self.offers or 0
        return card > 0 and any(pair == card != grid.cards[at] for at, pair in pairs(grid).items())

    @property
    def following(self) -> int:
        return (self.view.seat + 1) % len(self.view.grids)


def after_take(view: View) -> View:
    swaps = tuple(
        move for move, at in SWAPS.items() if SLOTS[at] in (*view.grid.face_up, *view.grid.face_down)
    )
    return view._replace(
        phase="taken", legal_moves=swaps, hand=view.discards[-1], discards=view.discards[:-1]
    )


def alike(view: View, move: str) -> tuple[str, ...]:
    """The legal moves that do just the same: to an equal card, in a column of the same cards."""

    def look(each: str) -> object:
        verb, _, slot = each.partition(" ")
        column = Counter(view.grid.face_up.get(at) for at in COLUMNS.get(slot[:1], ()))
        return verb, view.grid.face_up.get(slot), column

    return tuple(each for each in view.legal_moves if look(each) == look(move))
