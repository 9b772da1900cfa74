"""Released generators. Hand-ins hold their seeds, so how each uses `rng` must never change."""

from random import Random

from dojin_learn._engine.rules import BOOK
from dojin_learn._engine.slots import SLOTS

target, held = BOOK.target, len(SLOTS)


def taken_and_held(rng: Random) -> tuple[int, list[int]]:
    taken, *higher = sorted(rng.sample(range(13), 4))
    return taken, rng.sample(higher, 3)


def column_and_rest(rng: Random) -> tuple[int, int]:
    card = rng.randint(2, 12)
    return card, rng.choice([rest for rest in range(5, 31) if rest not in (card, 3 * card)])


def two_sums(rng: Random) -> tuple[int, int]:
    own = rng.randint(6, 25)
    return own, own + rng.choice([-5, -3, -1, 0, 1, 2, 4])
