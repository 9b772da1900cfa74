"""Play by rules of thumb, as a person does. What a player overlooks in a turn is what makes her weaker."""

from collections.abc import Collection
from functools import lru_cache
from statistics import fmean, pstdev
from typing import Literal

from .._engine.grid import Grid, slots_in_play
from .._engine.rules import Rules
from .._engine.slots import COLUMNS
from .._engine.view import View

Habit = Literal[
    "discard pile",  # looks at it before she draws
    "highest card",  # swaps that out; otherwise she hurries to turn up her face-down cards
    "columns",  # sees that a card would make three of a kind
    "finish",  # compares the sums before she turns up her last card
    "pairs",  # builds them, and keeps them
    "gifts",  # holds back the card that completes the next player's column
]
PATIENT_TURNS = 40  # a player, in one round; after these she turns up a card every turn
# These three are in standard deviations of the deck, so that they hold for any deck.
FLIP_WORTH, DRAW_WORTH, SAFE_LEAD = 0.3, 0.75, 1.0
PAIR_HOPE = 0.06  # the chance of a pair's third card, for each turn that is surely left


@lru_cache(16)
def _mean_and_spread(rules: Rules) -> tuple[float, float]:
    return fmean(rules.cards), pstdev(rules.cards) or 1


class Turn:
    """One player's thoughts about her move. She knows the deck, and counts no cards."""

    def __init__(self, view: View, habits: Collection[Habit]) -> None:
        self.view, self.habits = view, habits
        self.mean, self.spread = _mean_and_spread(view.rules)
        self.others = view.grids[view.seat + 1 :] + view.grids[: view.seat]
        self.is_last = view.finisher is not None
        self.turns_left = 0 if self.is_last else min(len(grid.face_down) for grid in view.grids)
        self.impatient = view.turns >= PATIENT_TURNS * len(view.grids)

    def move(self) -> str:
        view = self.view
        if view.phase == "choose":
            return "take" if self.wants(view.discards[-1]) else "draw"
        if view.hand is not None:
            gain, slot = self.best_swap(view.hand)
            if view.phase == "drawn" and gain < self.turning_up(0) - self.gift(view.hand):
                return "discard"
            return f"swap {slot}"
        if view.phase == "triple":
            return "clear" if view.grid.face_up[f"{view.triple}1"] > 0 else "keep"
        return view.legal_moves[0]

    def wants(self, card: int) -> bool:
        if "discard pile" not in self.habits:
            return False
        highest = max([self.mean, *self.view.grid.face_up.values()])
        # The higher her highest card, the more a draw is likely to gain too.
        return self.best_swap(card)[0] > DRAW_WORTH * self.spread + (highest - self.mean) / 2

    def best_swap(self, card: int) -> tuple[float, str]:
        grid, gains = self.view.grid, {}
        face_up, in_play = grid.face_up, slots_in_play(grid).names
        hurries = self.impatient or "highest card" not in self.habits
        for slots in COLUMNS.values():
            if slots[0] not in in_play:
                continue
            cards = [face_up.get(slot) for slot in slots]
            cost = self.cost(cards)
            for row, held in enumerate(cards):
                if held is None or not hurries:
                    gain = cost - self.cost([*cards[:row], card, *cards[row + 1 :]])
                    gains[slots[row]] = gain + (self.turning_up(gain) if held is None else -self.gift(held))
        slot = max(gains, key=gains.__getitem__)
        return gains[slot], slot

    def cost(self, column: list[int | None]) -> float:
        """The points that she expects a column to leave her with."""
        points = sum([self.mean if card is None else card for card in column])
        shown = [card for card in column if card is not None]
        repeats = len(shown) - len(set(shown))
        if repeats == 2 and "columns" in self.habits:
            return 0 if self.view.rules.clearing == "automatic" else min(0, points)
        if repeats and "pairs" in self.habits and points > 0:
            return points * (1 - PAIR_HOPE) ** self.turns_left
        return points

    def turning_up(self, gain: float) -> float:
        """What one more face-up card is worth, beyond the points that the move gains."""
        if self.is_last:
            return 0
        if len(self.view.grid.face_down) > 1 or "finish" not in self.habits or self.impatient:
            return FLIP_WORTH * self.spread
        mine = self.expected_sum(self.view.grid) - gain
        if mine < min(map(self.expected_sum, self.others)) - SAFE_LEAD * self.spread:
            return FLIP_WORTH * self.spread
        return -mine if self.view.rules.double_negatives else -max(0, mine)

    def gift(self, card: int) -> float:
        """The points that this discard would clear for the next player."""
        if "gifts" not in self.habits or card <= 0 or not self.others[0].face_down:
            return 0
        cards = self.others[0].cards
        return 2 * card if any(cards[column::4].count(card) == 2 for column in range(4)) else 0

    def expected_sum(self, grid: Grid) -> float:
        return grid.sum + len(grid.face_down) * self.mean
