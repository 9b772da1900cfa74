"""The rules in motion: the only place where a move changes the table."""

from __future__ import annotations

from collections.abc import Sequence
from operator import add

from .grid import FACE_DOWN, Grid, face_down_slots, is_triple, slots_in_play, with_card, without_column
from .moves import FLIPS, SWAPS
from .rules import Rules
from .shuffle import Dealer, offshoot
from .slots import ALL_SLOTS, SLOT_INDEX, SLOTS
from .view import Phase, View, is_over, quickly_made


def recorded_scores(sums: Sequence[int], finisher: int, rules: Rules) -> tuple[int, ...]:
    """The sums as they go on the score sheet: the finisher's is doubled unless it alone is lowest."""
    scores = list(sums)
    if is_doubled(sums, finisher, rules):
        scores[finisher] *= 2
    return tuple(scores)


def is_doubled(sums: Sequence[int], finisher: int, rules: Rules) -> bool:
    own = sums[finisher]
    return own >= min([*sums[:finisher], *sums[finisher + 1 :]]) and (own > 0 or rules.double_negatives)


class Round:
    """One deal, played out. Its moves trust their caller to choose among `legal_moves`; `Game` checks."""

    def __init__(
        self,
        rules: Rules,
        dealer: Dealer,
        totals: tuple[int, ...],
        number: int = 1,
        starter: int | None = None,
    ) -> None:
        self.rules, self.dealer, self.totals = rules, dealer, totals
        self.number, self.starter, self.players = number, starter, len(totals)
        # Twelve cards each, one to start the discard pile, and the rest is the draw pile.
        self.deck, dealt = dealer.order(rules.cards, number, 0), 12 * self.players
        self.grids = (FACE_DOWN,) * self.players
        self.discards: tuple[int, ...] = (self.deck[dealt],)  # top last
        self.pile = list(reversed(self.deck[dealt + 1 :]))  # top last
        self.known_pile: tuple[int, ...] | None = None  # after a reshuffle, everyone knows what is in it
        self.reshuffles = self.turns = 0
        self.seat, self.grid = 0, FACE_DOWN  # who is to move, and that player's cards
        self.phase: Phase = "opening"
        self.legal_moves = ALL_SLOTS.flips
        self.hand: int | None = None
        self.triple: str | None = None
        self.finisher: int | None = None
        self.sums: tuple[int, ...] = ()
        self.scores: tuple[int, ...] = ()  # empty until the round is over
        self.rng_key = offshoot(dealer.seed, f"bots:{number}")

    def play(self, move: str) -> None:
        if move == "draw":
            self.draw()
        elif move in SWAPS:
            self.swap(SLOTS[SWAPS[move]])
        elif move in FLIPS:
            self.flip(SLOTS[FLIPS[move]])
        elif move == "discard":
            self.discard()
        elif move == "take":
            self.take()
        elif move == "clear":
            self.clear()
        else:
            self.keep()

    # The moves of a turn

    def take(self) -> None:
        """Take the top discard. It must then be swapped."""
        self.hand, self.discards = self.discards[-1], self.discards[:-1]
        self.phase, self.legal_moves = "taken", slots_in_play(self.grid).swaps

    def draw(self) -> None:
        """Draw a card and look at it. It is then swapped or discarded."""
        if not self.pile:
            self._reshuffle()
        self.hand = self.pile.pop()
        if self.known_pile is not None:
            self.known_pile = tuple(sorted(self.pile))
        self.phase, self.legal_moves = "drawn", slots_in_play(self.grid).swaps_or_discard

    def swap(self, slot: str) -> None:
        """The card in hand lies face up in the slot, and the one that was there goes on the discard pile."""
        assert self.hand is not None
        replaced = self.grid.cards[SLOT_INDEX[slot]]
        self.discards += (self.dealt_card(self.seat, slot) if replaced is None else replaced,)
        self._lay(with_card(self.grid, slot, self.hand))
        self.hand = None
        if is_triple(self.grid, slot):
            self._offer_to_clear(slot[0])
        else:
            self._end_turn()

    def discard(self) -> None:
        """The drawn card goes on the discard pile. A face-down card must then be flipped."""
        assert self.hand is not None
        self.discards += (self.hand,)
        self.hand = None
        self.phase, self.legal_moves = "flip", face_down_slots(self.grid).flips

    def flip(self, slot: str) -> None:
        """Turn up one of your own cards."""
        self._lay(with_card(self.grid, slot, self.dealt_card(self.seat, slot)))
        if self.phase == "opening":
            self._go_on_opening()
        elif is_triple(self.grid, slot):
            self._offer_to_clear(slot[0])
        else:
            self._end_turn()

    def clear(self) -> None:
        """The column of three goes on the discard pile."""
        assert self.triple is not None
        self._discard_column(self.triple)
        self.triple = None
        self._end_turn()

    def keep(self) -> None:
        """The column of three stays."""
        self.triple = None
        self._end_turn()

    # What follows from them

    def _lay(self, grid: Grid) -> None:
        """The player's cards now lie like this. Views share grids, so one is replaced and never changed."""
        grids = list(self.grids)
        grids[self.seat] = self.grid = grid
        self.grids = tuple(grids)

    def _reshuffle(self) -> None:
        """All discards but the top one become the new draw pile."""
        self.reshuffles += 1
        self.pile = list(reversed(self.dealer.order(self.discards[:-1], self.number, self.reshuffles)))
        self.discards, self.known_pile = self.discards[-1:], ()

    def _go_on_opening(self) -> None:
        """Each player flips two cards. Then the highest sum starts, unless the last round named a starter."""
        if len(self.grid.face_down) > 10:
            self.legal_moves = face_down_slots(self.grid).flips
        elif self.seat + 1 < self.players:
            self.seat, self.grid, self.legal_moves = self.seat + 1, FACE_DOWN, ALL_SLOTS.flips
        elif self.starter is None:
            sums = [grid.sum for grid in self.grids]
            self._begin_turn(sums.index(max(sums)))
        else:
            self._begin_turn(self.starter)

    def _offer_to_clear(self, letter: str) -> None:
        """A player who makes a column of three may clear it; under automatic clearing, must."""
        self.phase, self.legal_moves, self.triple = "triple", ("clear", "keep"), letter
        if self.rules.clearing == "automatic":
            self.clear()

    def _discard_column(self, letter: str) -> None:
        self.discards += (self.grid.face_up[f"{letter}1"],) * 3
        self._lay(without_column(self.grid, letter))

    def _begin_turn(self, seat: int) -> None:
        self.seat, self.grid = seat, self.grids[seat]
        self.phase, self.legal_moves = "choose", ("draw", "take")

    def _end_turn(self) -> None:
        """The first with no face-down card is the finisher. Every other player gets one more turn."""
        self.turns += 1
        if self.finisher is None and not self.grid.face_down:
            self.finisher = self.seat
        following = (self.seat + 1) % self.players
        if following == self.finisher:
            self._reveal()
            self._score(following)
        else:
            self._begin_turn(following)

    def _reveal(self) -> None:
        """All cards are turned up, seat by seat and column by column."""
        for seat, grid in enumerate(self.grids):
            self.seat, self.grid = seat, grid
            for slot in sorted(grid.face_down):
                card = self.dealt_card(seat, slot)
                self._lay(with_card(self.grid, slot, card))
                clears = self.rules.clear_at_reveal and (card > 0 or self.rules.clearing == "automatic")
                if clears and is_triple(self.grid, slot):
                    self._discard_column(slot[0])

    def _score(self, finisher: int) -> None:
        self.seat, self.grid = finisher, self.grids[finisher]
        self.sums = tuple(grid.sum for grid in self.grids)
        self.scores = recorded_scores(self.sums, finisher, self.rules)
        self.totals = tuple(map(add, self.totals, self.scores))
        if max(self.totals) >= self.rules.target or self.number == self.rules.rounds:
            self.phase, self.legal_moves = "game_over", ()
        else:
            self.phase, self.legal_moves = "round_over", ("deal",)

    def next_round(self) -> Round:
        """The last round's winner starts the next, or its finisher if the rules say so."""
        winner = self.sums.index(min(self.sums))
        starter = winner if self.rules.next_starter == "winner" else self.finisher
        return Round(self.rules, self.dealer, self.totals, self.number + 1, starter)

    # Looking at the table, and starting in the middle

    def view(self) -> View:
        return quickly_made(View, (
            self.seat, self.phase, self.legal_moves, self.grid, self.grids, self.hand, self.discards,
            len(self.pile), self.known_pile, self.finisher, self.triple, self.turns, self.number,
            self.totals, self.rules, self.rng_key,
        ))  # fmt: skip

    def dealt_card(self, seat: int, slot: str) -> int:
        """The card that was dealt to this slot. While face down it never moves, so it is read in the deck."""
        return self.deck[12 * seat + SLOT_INDEX[slot]]

    def set_position(self, face_up: Sequence[Sequence[str]]) -> None:
        """Skip the opening: these slots lie face up, and seat 0 is to choose."""
        for seat, slots in enumerate(face_up):
            self.seat, self.grid = seat, FACE_DOWN
            for slot in slots:
                self._lay(with_card(self.grid, slot, self.dealt_card(seat, slot)))
        self._begin_turn(0)

    def resume(self, view: View) -> None:
        """Go on from the position in a view, with this round's deck for the cards that it hides."""
        self.seat, self.phase, self.legal_moves = view.seat, view.phase, view.legal_moves
        self.grid, self.grids, self.hand, self.discards = view.grid, view.grids, view.hand, view.discards
        self.known_pile, self.finisher = view.draw_pile, view.finisher
        self.triple, self.turns = view.triple, view.turns
        if view.finisher is not None and is_over(view):
            self.sums = tuple(grid.sum for grid in self.grids)
            self.scores = recorded_scores(self.sums, view.finisher, self.rules)


def winning_seats(totals: Sequence[int]) -> tuple[int, ...]:
    lowest = min(totals)
    return tuple(seat for seat, total in enumerate(totals) if total == lowest)
