"""How many ways face-down cards can add up to each sum.

The counts for all sums are kept as the digits of one large number, so that adding a card to every hand
is one shift. A card leaves the pool by undoing that, which is far quicker than counting again.
"""

from collections.abc import Mapping
from math import comb, factorial, perm

Gone = tuple[int, ...]  # cards that have left the pool, lowest first
# A column that may come out equal: how many of its cards are face down, and the card that the rest show.
Open = tuple[int, int | None]


def also(gone: Gone, card: int, copies: int = 1) -> Gone:
    return tuple(sorted(gone + (card,) * copies))


class Hands:
    """Up to `most` cards from a pool. `cleared` are the cards whose open columns count for nothing."""

    def __init__(self, pool: Mapping[int, int], most: int, cleared: frozenset[int] = frozenset()) -> None:
        self.pool = {card: count for card, count in pool.items() if count}
        self.cleared = cleared.intersection(self.pool)
        self.digit: int = (sum(self.pool.values()) ** most).bit_length() + 1
        # The place of the sum 0. A cleared column also takes away up to two face-up cards.
        self.zero = most * max(0, -min(self.pool, default=0), 2 * max(self.cleared, default=0))
        ways = [1 << self.digit * self.zero] + [0] * most
        for card, count in self.pool.items():
            for size in range(most, 0, -1):
                for copies in range(1, min(count, size) + 1):
                    ways[size] += self._plus(ways[size - copies] * comb(count, copies), copies * card)
        self._known: dict[tuple[Gone, int], int] = {((), size): each for size, each in enumerate(ways)}
        self._known_deals: dict[tuple[Gone, int, tuple[Open, ...]], int] = {}

    def left(self, card: int, gone: Gone) -> int:
        return self.pool.get(card, 0) - gone.count(card)

    def hands(self, size: int) -> dict[int, int]:
        """The ways to pick this many cards, by their sum."""
        return self._by_sum(self._hands((), size))

    def deals(self, gone: Gone, plain: int, columns: tuple[Open, ...]) -> dict[int, int]:
        """The ways to deal cards to some plain slots and open columns, by what they add to the sum."""
        return self._by_sum(self._deals(gone, plain, columns))

    def _hands(self, gone: Gone, size: int) -> int:
        if not size:
            return self._known[(), 0]
        if (gone, size) not in self._known:
            holding_it = self._plus(self._hands(gone, size - 1), gone[-1])
            self._known[gone, size] = self._hands(gone[:-1], size) - holding_it
        return self._known[gone, size]

    def _deals(self, gone: Gone, plain: int, columns: tuple[Open, ...]) -> int:
        if not columns:
            return self._hands(gone, plain) * factorial(plain)
        if (gone, plain, columns) not in self._known_deals:
            (down, shown), rest = columns[0], columns[1:]
            # Count the column as it is, and then move the deals that make it equal to their true sum.
            ways = self._deals(gone, plain + down, rest)
            for card in self.cleared if shown is None else self.cleared & {shown}:
                if equal := perm(self.left(card, gone), down):
                    others = equal * self._deals(also(gone, card, down), plain, rest)
                    ways += self._plus(others, (down - 3) * card) - self._plus(others, down * card)
            self._known_deals[gone, plain, columns] = ways
        return self._known_deals[gone, plain, columns]

    def _plus(self, ways: int, points: int) -> int:
        return ways << self.digit * points if points >= 0 else ways >> self.digit * -points

    def _by_sum(self, ways: int) -> dict[int, int]:
        lowest = ((ways & -ways).bit_length() - 1) // self.digit
        ways >>= self.digit * lowest
        found, total, mask = {}, lowest - self.zero, (1 << self.digit) - 1
        while ways:
            if count := ways & mask:
                found[total] = count
            ways >>= self.digit
            total += 1
        return found
