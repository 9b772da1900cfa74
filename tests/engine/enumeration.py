"""Odds by trying every case, from the true cards of the plain copy of the rules."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

from .reference import column_of


def chances(values):
    counts = Counter(values)
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}


def mean(values):
    values = list(values)
    return Fraction(sum(values)) / len(values)


def without(cards, card):
    rest = list(cards)
    rest.remove(card)
    return rest


class Knowledge:
    """A player's cards, and the piles that hidden cards can come from."""

    def __init__(self, table):
        self.up, self.down = dict(table.up[table.seat]), list(table.down[table.seat])
        self.automatic = table.rules.clearing == "automatic"
        self.shared = bool(table.pile) and not table.reshuffles
        self.hidden = [card for down in table.down for card in down.values()] + table.pile * self.shared
        self.drawable = self.hidden if self.shared else table.pile or table.discards[:-1]

    def hands(self, size):
        return permutations(self.hidden, size)

    def settled(self, up, down, hidden, slot):
        """The expected sum once a card lies on `slot`, clearing its column if that is forced or better."""
        value = sum(up.values()) + (len(down) * mean(hidden) if down else 0)
        if len({up.get(other) for other in column_of(slot)}) > 1:
            return value
        return value - 3 * up[slot] if self.automatic else min(value, value - 3 * up[slot])

    def swap(self, slot, card, hidden):
        up = self.up | {slot: card}
        if slot in self.up:
            return self.settled(up, self.down, hidden, slot)
        return mean(self.settled(up, without(self.down, slot), without(hidden, old), slot) for old in hidden)

    def flip(self, slot, hidden):
        down = without(self.down, slot)
        return mean(
            self.settled(self.up | {slot: card}, down, without(hidden, card), slot) for card in hidden
        )

    def best(self, card, hidden, may_discard):
        swaps = [self.swap(slot, card, hidden) for slot in [*self.up, *self.down]]
        return min(swaps + [self.flip(slot, hidden) for slot in self.down if may_discard])

    def after_draw(self):
        pool = lambda card: without(self.hidden, card) if self.shared else self.hidden  # noqa: E731
        return sum(
            chance * self.best(card, pool(card), True) for card, chance in chances(self.drawable).items()
        )
