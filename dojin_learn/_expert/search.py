"""A look to the end of the turn, over every card that can come. tools/training/search.h is its twin."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate

from .._engine.moves import FLIPS, SWAPS
from .._engine.slots import LETTERS
from .deck import DOWN, GONE
from .endings import Endings
from .sight import Chances, Column, Sight

NO_CARDS = GONE, GONE, GONE
MOST_OUTCOMES = 24
TAKE_DELAY = 10  # taking costs more than drawing, since only takes can bring a position back for ever
# With a strange deck the network alone can play worse than `greedy`. So there a point costs this many times
# more, as does one that is given to the next player.
STRANGE_COST = 400
FEW_TO_DRAW, LUMPY = 20, 0.4  # cards that are not dealt; the chance that two cards match


def _median(chances: Chances) -> int:
    half = sum(chances.values()) * 0.4999
    return next(
        card for card, passed in zip(chances, accumulate(chances.values()), strict=True) if passed > half
    )


def _is_strange(sight: Sight) -> bool:
    to_draw = len(sight.rules.cards) - 12 * len(sight.view.grids)
    return to_draw < FEW_TO_DRAW or sight.deck.match > LUMPY


class Search:
    """A move is worth its chance to win, less `point_cost` a point and `delay_cost` if no card turns up."""

    def __init__(self, endings: Endings, point_cost: float, delay_cost: float) -> None:
        self.sight, self.slots, self.columns = endings.sight, endings.slots, endings.columns
        self.endings, self.point_cost, self.delay_cost = endings, point_cost, delay_cost
        self.shown, self.down = self.sight.view.grid.sum, self.slots.count(DOWN)
        self.gift_cost = STRANGE_COST * point_cost if _is_strange(self.sight) else 0
        self.sum_cost = self.gift_cost or point_cost

    def value(self, place: int, cards: Column, shown: int, down: int, top: int) -> float:
        """With these cards in that column, this face-up sum and face-down count, and this top discard."""
        gift = self.sight.gifts[top]
        cost = self.sum_cost * (shown + down * self.sight.mean) + self.gift_cost * gift
        if not down or self.sight.finisher:
            chance, penalty = self.endings.closing[shown, down, gift]
            return chance - cost - self.point_cost * penalty
        if down == self.down:
            cost += self.delay_cost
        return self.endings.running[place, cards, shown, down, top] - cost

    def values(self) -> dict[str, float]:
        """What each legal move is worth."""
        view = self.sight.view
        top = view.discards[-1] if view.discards else DOWN
        if view.phase == "choose":
            return {"draw": self.drawing(), "take": self.taking(top)}
        if view.triple:
            place = LETTERS.index(view.triple)
            cards = self.columns[place]
            cleared = self.value(place, NO_CARDS, self.shown - sum(cards), self.down, cards[0])
            return {"clear": cleared, "keep": self.value(place, cards, self.shown, self.down, top)}
        if view.hand is None:
            flips = self.flips(top)
            return {move: flips[self.alike[FLIPS[move]]] for move in view.legal_moves}
        swaps = {slot: self.laying(slot, view.hand, self.slots[slot]) for slot in self.distinct}
        values = {move: swaps[self.alike[SWAPS[move]]] for move in view.legal_moves if move in SWAPS}
        if view.phase == "drawn":
            values["discard"] = max(self.flips(view.hand).values())
        return values

    @cached_property
    def alike(self) -> list[int]:
        """For each slot, the first that holds the same card in the same company."""
        looks = [(card, self.columns[slot % 4]) for slot, card in enumerate(self.slots)]
        return [looks.index(look) for look in looks]

    @cached_property
    def distinct(self) -> list[int]:
        return [slot for slot, first in enumerate(self.alike) if slot == first and self.slots[slot] != GONE]

    def laying(self, slot: int, card: int, top: int, may_clear: bool = True) -> float:
        slots, place = self.slots, slot % 4
        cards, held = tuple(sorted((card, slots[slot - 4], slots[slot - 8]))), slots[slot]
        shown, down = (
            (self.shown + card, self.down - 1) if held == DOWN else (self.shown + card - held, self.down)
        )
        kept = self.value(place, cards, shown, down, top)
        if cards[0] != cards[2] or not may_clear:
            return kept
        cleared = self.value(place, NO_CARDS, shown - 3 * card, down, card)
        return cleared if self.sight.rules.clearing == "automatic" else max(cleared, kept)

    def flips(self, top: int) -> dict[int, float]:
        outcomes = self.grouped(self.sight.hidden).items()
        return {
            slot: sum(share * self.laying(slot, card, top) for card, share in outcomes)
            for slot in self.distinct
            if self.slots[slot] == DOWN
        }

    def taking(self, card: int) -> float:
        delay = 0 if self.sight.finisher else (TAKE_DELAY - 1) * self.delay_cost
        return max(
            self.laying(slot, card, self.slots[slot]) - (0 if self.slots[slot] == DOWN else delay)
            for slot in self.distinct
        )

    def drawing(self) -> float:
        # Flips are weighed once, under a harmless discard. One usual flip shows what other discards change.
        draws = self.grouped(self.sight.draws)
        harmless = min(reversed(draws), key=self.sight.gifts.__getitem__)
        flips, usual = self.flips(harmless), _median(self.sight.hidden)
        flip = max(flips, key=flips.__getitem__)
        offset = flips[flip] - self.laying(flip, usual, harmless, may_clear=False)
        total = 0.0
        for card, share in draws.items():
            discarding = offset + self.laying(flip, usual, card, may_clear=False)
            swaps = [self.laying(slot, card, self.slots[slot]) for slot in self.promising(card)]
            total += share * max([discarding, *swaps])
        return total

    def promising(self, card: int) -> Iterable[int]:
        """Where a card lowers my sum, turns a card up, joins its like, or puts off the finish cheaply."""
        for slot in self.distinct:
            held, cards = self.slots[slot], self.columns[slot % 4]
            if card < held or card in cards or (self.down == 1 and held == cards[2]):
                yield slot

    def grouped(self, chances: Chances) -> Chances:
        """In a deck of many values, one card stands for its neighbours, unless I hold its like."""
        if len(chances) <= MOST_OUTCOMES:
            return chances
        groups: dict[tuple[bool, int], Chances] = defaultdict(dict)
        for card, share in chances.items():
            special = card in self.slots or card in self.sight.next.completed
            groups[special, card if special else self.sight.deck.places[card]][card] = share
        return {_median(group): sum(group.values()) for group in groups.values()}
