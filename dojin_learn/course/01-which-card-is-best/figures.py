"""Released generators. Hand-ins hold their seeds, so how each uses `rng` must never change."""

from random import Random

from dojin_learn._course.pinned import signed_cards
from dojin_learn._lesson.arithmetic import order


def four_cards(rng: Random) -> list[int]:
    """The card of least size is not the highest, so that each of the two mistakes has a card of its own."""
    small, positive, *large = sorted(rng.sample(range(1, 11), 4))
    return rng.sample([-small, positive, *(-size for size in large)], 4)


def five_to_order(rng: Random) -> list[int]:
    while True:
        cards = signed_cards(rng, 3, 2)
        if len(order(cards).wrong_answers) == 3 and cards != sorted(cards):
            return cards


def any_but_zero(rng: Random) -> int:
    return rng.choice([card for card in range(-10, 11) if card])
