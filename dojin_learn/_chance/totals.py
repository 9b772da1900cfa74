"""In how many ways several draws make each sum. What would take more than a few seconds is refused first."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from math import comb, gcd, lcm, log10

from .._base.errors import DojinError
from .._base.text import t
from .weights import Value, as_value

MOST_SUMS = 1_000_000  # different ones
MOST_STEPS = 20_000_000
MOST_DIGITS = 1000  # in the count of all ways
Ways = Mapping[int, int]


def ways_to_total(weights: Mapping[Value, int], n: int, replace: bool) -> dict[Value, int]:
    # Whole steps above the lowest value are much quicker to add than fractions.
    lowest, scale = min(weights), lcm(*(value.denominator for value in weights))
    unit = Fraction(gcd(*(int((value - lowest) * scale) for value in weights)) or 1, scale)
    steps = {int((value - lowest) / unit): weight for value, weight in weights.items()}
    ways = _with_replacement(steps, n) if replace else _without_replacement(steps, n)
    return {as_value(n * lowest + step * unit): count for step, count in ways.items()}


def _with_replacement(weights: Ways, n: int) -> Ways:
    _refuse_if_huge(weights, n, passes=n * len(weights))
    ways = {0: 1}
    for _ in range(n):
        longer: dict[int, int] = defaultdict(int)
        for value, weight in weights.items():
            for total, count in ways.items():
                longer[total + value] += count * weight
        ways = longer
    return ways


def _without_replacement(counts: Ways, n: int) -> Ways:
    size = sum(counts.values())
    if n > size - n:  # choosing the cards to leave is less work
        everything = sum(value * count for value, count in counts.items())
        return {everything - left: ways for left, ways in _without_replacement(counts, size - n).items()}
    _refuse_if_huge(counts, n, passes=n * sum(min(count, n) for count in counts.values()))
    hands: list[dict[int, int]] = [defaultdict(int) for _ in range(n + 1)]  # by size, then by sum
    hands[0][0] = 1
    for value, count in counts.items():
        choices = [comb(count, copies) for copies in range(min(count, n) + 1)]
        for held in range(n, 0, -1):
            for copies in range(1, min(count, held) + 1):
                for total, ways in hands[held - copies].items():
                    hands[held][total + copies * value] += ways * choices[copies]
    return hands[n]


def _refuse_if_huge(weights: Ways, n: int, passes: int) -> None:
    """`passes` is how often a table of sums is gone through. On average it is at most half full."""
    if n * log10(sum(weights.values())) < MOST_DIGITS:
        sums = min(n * max(weights) + 1, comb(n + len(weights) - 1, n))
        if sums <= MOST_SUMS and passes * sums // 2 <= MOST_STEPS:
            return
    raise DojinError(t("distribution.total_large", n=n))
