"""What the released generators of several lessons share. How it uses `rng` must never change."""

from random import Random


def signed_cards(rng: Random, negatives: int, positives: int) -> list[int]:
    """Cards in any order. No two have one size, which keeps the usual mistakes apart from the answer."""
    signs = rng.sample([-1] * negatives + [1] * positives, negatives + positives)
    return [sign * size for sign, size in zip(signs, rng.sample(range(1, 11), len(signs)), strict=True)]
