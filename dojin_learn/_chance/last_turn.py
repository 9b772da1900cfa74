"""The last turn of a round, solved: every card that can come, and the best reply to each."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from math import perm
from typing import Generic, TypeVar

from .._engine.grid import slots_in_play
from .._engine.moves import FLIPS, SWAPS
from .._engine.round import recorded_scores
from .._engine.slots import COLUMNS, LETTERS, SLOT_INDEX, SLOTS
from .._engine.view import View, is_over
from .hands import Gone, Hands, Open, also
from .pools import draw_pool, draws_unseen, face_down_pool

Number = TypeVar("Number", int, float)
Column = tuple[int | None, ...]  # None is face down, and a cleared column is empty
WIN, TIE = 2, 1  # in halves, so that counting stays in whole numbers
MOST_CASES = 200_000  # of the card drawn, times the equal columns that the final reveal can clear
QUICK_VALUES = 60


def is_last_turn(view: View) -> bool:
    """Whether the round of two players ends with this turn."""
    return len(view.grids) == 2 and view.finisher is not None and not is_over(view)


def is_in_reach(view: View) -> bool:
    """False only when columns clear at the reveal, some are all face down, and the deck has many values."""
    cases: int = len(view.rules.deck) ** (_blank_columns(view) + 1)
    return cases <= MOST_CASES


def is_quick(view: View) -> bool:
    """Whether a phone can count it while a player waits."""
    return len(view.rules.deck) <= QUICK_VALUES and _blank_columns(view) <= 1


def _blank_columns(view: View) -> int:
    """Those that could come out as three of any card, and be cleared at the reveal."""
    if not view.rules.clear_at_reveal:
        return 0
    return sum(set(slots) <= set(view.grid.face_down) for slots in COLUMNS.values())


class LastTurn(Generic[Number]):
    """Each move's `worth` of the mover's final sum, added up over all ways to deal the unseen cards.

    Moves that are made with the same cards `gone` are counted over the same deals, so they can be compared.
    """

    def __init__(self, view: View, worth: Callable[[int], Number]) -> None:
        grid, rules, pool = view.grid, view.rules, face_down_pool(view)
        self.view, self.automatic = view, rules.clearing == "automatic"
        self.worth: Callable[[int], Number] = cache(worth)
        self.size, self.down = sum(pool.values()), len(grid.face_down)
        self.slots = [SLOT_INDEX[slot] for slot in slots_in_play(grid).names]
        self.columns: list[Column] = [
            grid.cards[place::4] if place in self.slots else () for place in range(4)
        ]
        cleared = [card for card in pool if rules.clear_at_reveal and (card > 0 or self.automatic)]
        self.hands = Hands(pool, self.down, frozenset(cleared))
        self.shown, self._deals = grid.sum, cache(self.hands.deals)

    def totals(self) -> tuple[dict[str, Number], int]:
        """For each legal move; and the number of deals, by which to divide."""
        view, deals = self.view, self.deals(())
        if view.phase == "choose":
            draws = self.draws()
            drawing = sum(count * max(totals.values()) for _, count, totals in draws)
            all_deals = sum(count * self.deals(self.drawn(card)) for card, count, _ in draws)
            taking = max(self.swaps(view.discards[-1], ()).values())
            return {"draw": drawing, "take": taking * (all_deals // deals)}, all_deals
        if view.triple:
            place = LETTERS.index(view.triple)
            kept = self.revealed(place, self.columns[place], ())
            return {"clear": self.revealed(place, (), ()), "keep": kept}, deals
        if view.hand is None:
            return self.flips(()), deals
        return self.holding(view.hand, ()) if view.phase == "drawn" else self.swaps(view.hand, ()), deals

    def deals(self, gone: Gone, down: int | None = None) -> int:
        return perm(self.size - len(gone), self.down if down is None else down)

    def drawn(self, card: int) -> Gone:
        return (card,) if draws_unseen(self.view) else ()

    def draws(self) -> list[tuple[int, int, dict[str, Number]]]:
        """Each card that can be drawn, how many of it there are, and the totals of the moves after it."""
        pool = sorted(draw_pool(self.view).items())
        return [(card, count, self.holding(card, self.drawn(card))) for card, count in pool if count]

    def holding(self, card: int, gone: Gone) -> dict[str, Number]:
        return self.swaps(card, gone) | {"discard": max(self.flips(gone).values())}

    def swaps(self, card: int, gone: Gone) -> dict[str, Number]:
        return {move: self._swap(slot, card, gone) for move, slot in SWAPS.items() if slot in self.slots}

    def flips(self, gone: Gone) -> dict[str, Number]:
        """A flip shows what the reveal would. It matters only where it makes a column that can be cleared."""
        as_they_lie, totals = self.revealed(0, self.columns[0], gone), {}
        for move, slot in FLIPS.items():
            if SLOTS[slot] in self.view.grid.face_down:
                totals[move], place, pair = as_they_lie, slot % 4, self.pair(slot)
                if pair is not None and (copies := self.hands.left(pair, gone)):
                    three, rest = (pair,) * 3, also(gone, pair)
                    counted = self.revealed(place, () if pair in self.hands.cleared else three, rest)
                    totals[move] += copies * (self._equal(place, three, rest) - counted)
        return totals

    def pair(self, slot: int) -> int | None:
        """The card that the two other slots of its column both show."""
        cards = self.view.grid.cards
        return cards[slot - 4] if cards[slot - 4] == cards[slot - 8] else None

    def laid(self, slot: int, card: int) -> Column:
        return tuple(card if row == slot // 4 else held for row, held in enumerate(self.columns[slot % 4]))

    def lying(self, place: int, column: Column) -> tuple[int, int]:
        """The face-up sum and the number of face-down cards, with this column in that place."""
        old = self.columns[place]
        shown = self.shown + sum(filter(None, column)) - sum(filter(None, old))
        return shown, self.down + column.count(None) - old.count(None)

    def revealed(self, place: int, column: Column, gone: Gone) -> Number:
        """The total if all cards are then turned up."""
        shown, down = self.lying(place, column)
        columns = self._open([*self.columns[:place], column, *self.columns[place + 1 :]])
        deals, worth = self._deals(gone, down - sum(each for each, _ in columns), columns), self.worth
        return sum([count * worth(shown + added) for added, count in deals.items()])

    def _swap(self, slot: int, card: int, gone: Gone) -> Number:
        place, column, completes = slot % 4, self.laid(slot, card), self.pair(slot) == card
        if self.view.grid.cards[slot] is not None:
            return self._equal(place, column, gone) if completes else self.revealed(place, column, gone)
        if not completes:
            # The replaced card is any of those that the other face-down slots leave.
            return self.revealed(place, column, gone) * (self.size - len(gone) - self.down + 1)
        # The replaced card is seen before the choice to clear.
        seen = [(each, copies) for each in self.hands.pool if (copies := self.hands.left(each, gone))]
        return sum(copies * self._equal(place, column, also(gone, each)) for each, copies in seen)

    def _equal(self, place: int, three: Column, gone: Gone) -> Number:
        cleared = self.revealed(place, (), gone)
        return cleared if self.automatic else max(cleared, self.revealed(place, three, gone))

    def _open(self, columns: list[Column]) -> tuple[Open, ...]:
        if not self.hands.cleared:
            return ()
        found = [(column.count(None), set(column) - {None}) for column in columns]
        alike = [(down, next(iter(shown), None)) for down, shown in found if down and len(shown) < 2]
        return tuple(sorted(alike, key=lambda each: (each[0], each[1] or 0)))


def scores_with(view: View, my_sum: int) -> tuple[int, int]:
    """The mover's recorded score and the finisher's."""
    mine, theirs = recorded_scores((my_sum, view.grids[1 - view.seat].sum), 1, view.rules)
    return mine, theirs


def race(view: View, behind: int = 0) -> LastTurn[int]:
    """For the lower score, when the mover starts this many points higher. It counts in halves of a win."""

    def halves(my_sum: int) -> int:
        mine, theirs = scores_with(view, my_sum)
        return WIN if mine + behind < theirs else TIE if mine + behind == theirs else 0

    return LastTurn(view, halves)


def points_behind(view: View) -> int:
    return view.totals[view.seat] - view.totals[1 - view.seat]


def decides_game(view: View) -> bool:
    """Whether this is a last turn that is quick to solve, and the game ends with it whatever is played."""
    if not is_last_turn(view) or not is_quick(view):
        return False
    if view.round == view.rules.rounds:
        return True

    def goes_on(my_sum: int) -> int:
        mine, theirs = scores_with(view, my_sum)
        return max(view.totals[view.seat] + mine, view.totals[1 - view.seat] + theirs) < view.rules.target

    # Most rounds decide nothing, which one sum that the cards can make as they lie is enough to show.
    if view.phase != "taken":
        lowest = sorted(card for card, count in face_down_pool(view).items() for _ in range(count))
        if goes_on(view.grid.sum + sum(lowest[: len(view.grid.face_down)])):
            return False
    return not any(LastTurn(view, goes_on).totals()[0].values())


@lru_cache(256)
def game_chances(view: View) -> dict[str, Fraction] | None:
    """Each move's exact chance of winning the game, where this turn decides it. A shared win is half."""
    if not decides_game(view):
        return None
    totals, deals = race(view, points_behind(view)).totals()
    return {move: Fraction(total, WIN * deals) for move, total in totals.items()}
