"""Released generators. Hand-ins hold their seeds, so how each uses `rng` must never change."""

from random import Random

from dojin_learn._course.pinned import signed_cards
from dojin_learn._lesson.arithmetic import add


def one_of_each_sign(rng: Random) -> list[int]:
    return signed_cards(rng, 1, 1)


def two_negatives(rng: Random) -> list[int]:
    return signed_cards(rng, 2, 0)


def five_with_a_pair(rng: Random) -> list[int]:
    while True:
        pair, *rest = signed_cards(rng, 2, 2)
        cards = rng.sample([pair, -pair, *rest], 5)
        if len(add(cards).wrong_answers) == 4:
            return cards


def sum_and_card(rng: Random) -> list[int]:
    return signed_cards(rng, *rng.choice([(1, 1), (2, 0)]))
