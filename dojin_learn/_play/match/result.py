"""What a match shows, and how sure that is."""

from dataclasses import dataclass
from functools import cached_property
from math import comb, sqrt
from statistics import NormalDist
from typing import TYPE_CHECKING

from ..._base import door
from ..._base.text import listing, t
from ..._engine.round import winning_seats

if TYPE_CHECKING:
    from pandas import DataFrame

SHARES = 60  # a win splits evenly among up to six


def wilson(rate: float, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    z = NormalDist().inv_cdf(0.975)
    centre, spread = rate + z * z / (2 * games), z * sqrt(rate * (1 - rate) / games + (z / (2 * games)) ** 2)
    scale = 1 + z * z / games
    return (centre - spread) / scale if rate > 0 else 0.0, (centre + spread) / scale if rate < 1 else 1.0


@dataclass(frozen=True, repr=False)
class Comparison:
    """The result of `compare`. Tuples are in the order in which the bots were given."""

    names: tuple[str, ...]
    seed: int
    scores: tuple[tuple[int, ...], ...]
    rounds: int
    turns: int

    @property
    def games(self) -> int:
        return len(self.scores)

    @cached_property
    def win_rates(self) -> tuple[float, ...]:
        """The share of games won, with shared wins split."""
        shares = [0] * len(self.names)
        for winners in map(winning_seats, self.scores):
            for bot in winners:
                shares[bot] += SHARES // len(winners)
        return tuple(share / (SHARES * self.games) for share in shares)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """The 95% Wilson interval of each win rate."""
        return tuple(wilson(rate, self.games) for rate in self.win_rates)

    @cached_property
    def mean_scores(self) -> tuple[float, ...]:
        """The mean recorded score of a round."""
        return tuple(
            sum(totals[bot] for totals in self.scores) / self.rounds for bot in range(len(self.names))
        )

    @property
    def verdict(self) -> str:
        """Whether the leader's lead over each other bot could be luck."""
        rates, bots = self.win_rates, range(len(self.names))
        leader = max(bots, key=rates.__getitem__)
        # A sign test, with the 5% shared among all pairs. For two bots it agrees with the interval.
        z = NormalDist().inv_cdf(1 - 0.025 / comb(len(bots), 2))
        beaten = [
            b for b in bots if rates[leader] - rates[b] > z * sqrt((rates[leader] + rates[b]) / self.games)
        ]
        close = [bot for bot in bots if bot != leader and bot not in beaten]
        return " ".join(
            t(key, leader=self.names[leader], others=listing(self.names[bot] for bot in others))
            for key, others in (("compare.better", beaten), ("compare.could_be_luck", close))
            if others
        )

    def to_pandas(self) -> "DataFrame":
        """A row for each game, with each bot's total in a column of its name."""
        import pandas

        return pandas.DataFrame(list(self.scores), columns=list(self.names))

    __repr__ = door.words
    _repr_html_ = door.picture
