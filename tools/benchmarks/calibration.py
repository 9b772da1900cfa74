"""Whether the expert's chances come true."""

from dataclasses import replace
from statistics import fmean

from dojin_learn import Rules
from tools.training.native import Learner

from . import _rollouts

POSITIONS = 20_000
FEWEST_IN_A_TENTH = 400  # with fewer, the share of wins is itself unsure by more than 2.5 points
CALIBRATED = [
    ("Two players", "duel", Rules(), 2),
    ("Four players", "table", Rules(), 4),
    ("Two players, `Rules.integers()`", "integers", Rules.integers(), 2),
    ("The same, in one round", "integers", replace(Rules.integers(), rounds=1), 2),
    ("Four players, `Rules.integers()`", "integers", Rules.integers(), 4),
    ("Two players, `Rules.no_negatives()`", "variant", Rules.no_negatives(), 2),
]


def measure(share: float = 1) -> list[tuple[str, str]]:
    """`share` scales the number of positions."""
    return [calibration(*table, max(1, round(POSITIONS * share))) for table in CALIBRATED]


def calibration(what: str, network: str, rules: Rules, players: int, count: int) -> tuple[str, str]:
    tenths = by_tenth(_rollouts.forecasts(Learner.shipped(network), rules, players, count, every=15))
    shown = (f"{said:.1%} → {won:.1%}" for said, won, size in tenths if size >= FEWEST_IN_A_TENTH)
    return f"{what}: mean estimate → share won, by tenth, {count:,} positions", ", ".join(shown)


def by_tenth(pairs: list[tuple[float, float]]) -> list[tuple[float, float, int]]:
    """For each tenth of estimates that has any: their mean, the share of wins, and how many there are."""
    tenths = [[pair for pair in pairs if min(int(pair[0] * 10), 9) == tenth] for tenth in range(10)]
    return [(fmean(p[0] for p in each), fmean(p[1] for p in each), len(each)) for each in tenths if each]
