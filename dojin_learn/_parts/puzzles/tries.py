"""How a pupil stands on a puzzle, from her tries in the record."""

from typing import Literal

from ..._play.puzzles import PREFIX, Solvable
from ..._play.puzzles.numbered import Puzzle
from ..._play.puzzles.rows import rows
from ..._work.sheet import Sheet

Mark = Literal["first", "later", "shown", "wrong", "open"]
DONE = ("first", "later", "shown")
BETWEEN_MOVES = ","


def mark_of(sheet: Sheet, puzzle: Solvable) -> Mark:
    answer = sheet.answer(puzzle.id, None)
    lines = (puzzle.follow(each.text.split(BETWEEN_MOVES)) for each in answer.tries if not each.late)
    states = [line.state for line in lines if line and line.state != "open"]
    if "right" in states:
        return "first" if states[0] == "right" else "later"
    return "shown" if answer.revealed else "wrong" if states else "open"


def marks(sheet: Sheet) -> dict[int, Mark]:
    """By number, for those that she has begun. A file from a later release may name more than there are."""
    begun = (each for each in range(1, len(rows()) + 1) if (f"{PREFIX}{each}", None) in sheet.answers)
    return {number: mark_of(sheet, Puzzle(number)) for number in begun}
