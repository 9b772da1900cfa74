"""The set positions that lessons 7, 8 and 10 share with their interactives."""

from functools import cache

from ..._game import Game
from ..._view import View

FACE_DOWN = "? ? ? ? / ? ? ? ? / ? ? ? ?"
TWO_SEVENS = "7 ? ? ? / 7 ? ? ? / ? ? ? ?"
NINE_AND_TWELVE = "? 9 ? ? / ? ? ? 12 / ? ? ? ?"
ONE_LEFT = "0 2 -1 3 / 1 0 4 2 / 3 -1 0 ?"


@cache
def position(*grids: str, discard: int) -> View:
    return Game.from_grids(*grids, discard=discard, seed=0).view()


def two_sevens() -> View:
    """Two 7s and one other card seen."""
    return position(TWO_SEVENS, FACE_DOWN, discard=4)


def first_turn(highest: int = 6, discard: int = 4) -> View:
    """Your face-up cards are a 1 and `highest`, in different columns."""
    return position(f"{highest} ? ? ? / ? ? 1 ? / ? ? ? ?", NINE_AND_TWELVE, discard=discard)


def last_turn(hidden: int = 2) -> View:
    """You can finish. Your opponent's face-up sum is the same with 1 to 4 cards face down."""
    second, third, fourth = ("?" if hidden >= place else "0" for place in (2, 3, 4))
    return position(ONE_LEFT, f"1 -2 3 {third} / 2 4 -1 {second} / {fourth} 1 0 ?", discard=2)
