"""The file of puzzles: a line each, which tools/puzzles writes. A puzzle's number is its line's."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..._engine.grid import Grid, face_down_slots, slots_in_play
from ..._engine.rules import BOOK
from ..._engine.view import Phase, View

FILE = Path(__file__).with_name("puzzles.csv")
ROLLOUTS = 2000  # for each move that a line gives a chance for


class Row(NamedTuple):
    """The first round of two players under the book's rules, with seat 0 to move."""

    mine: str
    theirs: str
    discards: str  # the top one last
    hand: str  # a card that was drawn, or nothing
    turns: str
    theme: str
    difficulty: str
    best: str  # moves, parted by semicolons
    put: str  # the swap that follows "take"
    chances: str  # such as "draw=612;take=540", in thousandths; nothing where they are counted exactly


@cache
def rows() -> tuple[Row, ...]:
    with FILE.open(encoding="utf-8", newline="") as file:
        return tuple(Row(**line) for line in csv.DictReader(file))


def view_of(row: Row) -> View:
    mine, theirs = Grid(row.mine), Grid(row.theirs)
    discards, hand = tuple(map(int, row.discards.split())), int(row.hand) if row.hand else None
    on_table = len(slots_in_play(mine).names) + len(slots_in_play(theirs).names) + len(discards)
    phase: Phase = "choose" if hand is None else "drawn"
    return View(
        seat=0,
        phase=phase,
        legal_moves=("draw", "take") if hand is None else slots_in_play(mine).swaps_or_discard,
        grid=mine,
        grids=(mine, theirs),
        hand=hand,
        discards=discards,
        draw_pile_size=len(BOOK.cards) - on_table - len(row.hand.split()),
        draw_pile=None,
        finisher=None if face_down_slots(theirs).names else 1,
        triple=None,
        turns=int(row.turns),
        round=1,
        totals=(0, 0),
        rules=BOOK,
        rng_key=0,
    )
