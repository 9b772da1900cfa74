"""Released generators. Hand-ins hold their seeds, so how each uses `rng` must never change."""

from random import Random

from dojin_learn._course.pinned import signed_cards


def one_of_each_sign(rng: Random) -> list[int]:
    return signed_cards(rng, 1, 1)


def two_negatives(rng: Random) -> list[int]:
    return signed_cards(rng, 2, 0)


def new_and_old(rng: Random) -> list[int]:
    return signed_cards(rng, *rng.choice([(1, 1), (2, 0)]))


def sum_and_column(rng: Random) -> tuple[int, int]:
    return rng.randint(-15, 20), rng.randint(-9, -2)
