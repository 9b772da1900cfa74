"""Every bot against every other."""

from collections import defaultdict, deque
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING

from ..._base import door
from ..._base.checks import instance, whole
from ..._base.errors import DojinError
from ..._base.text import t
from ..._engine.bot import Bot
from ..._engine.rules import BOOK, Rules
from ..players import bot_name, numbered
from .clock import MOST_SECONDS
from .duel import MOST_TURNS, Duel, play_duel
from .games import MOST_GAMES, check_bots, match_of
from .progress import progress_bar
from .result import wilson
from .running import Batch, results

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_BOTS = 300
BATCH = 100
AHEAD = 16  # batches; few, because each one that is out with an endless loop waits for the clock
TRIAL = range(3)  # a bot's games against itself
Pair = tuple[int, int]


@dataclass(frozen=True, repr=False)
class League:
    """The result of `tournament`. Tuples are in the order in which the bots were given."""

    names: tuple[str, ...]
    seed: int
    games: int  # of each pair
    win_rates: tuple[float, ...]
    failures: dict[int, str]

    @cached_property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """The 95% Wilson interval of each win rate."""
        return tuple(wilson(rate, self.games * (len(self.names) - 1)) for rate in self.win_rates)

    @property
    def ranking(self) -> tuple[int, ...]:
        """The bots' indexes, best first."""
        return tuple(sorted(range(len(self.names)), key=lambda bot: -self.win_rates[bot]))

    def to_pandas(self) -> "DataFrame":
        """A row for each bot, by name: its win rate, the ends of its interval, and its fault if any."""
        import pandas

        low, high = zip(*self.intervals, strict=True)
        failures = [self.failures.get(bot) for bot in range(len(self.names))]
        columns = {"win_rate": self.win_rates, "low": low, "high": high, "failure": failures}
        return pandas.DataFrame(columns, index=pandas.Index(self.names, name="bot"))

    __repr__ = door.words
    _repr_html_ = door.picture


def tournament(
    *bots: Bot,
    games: int = 200,
    rules: Rules = BOOK,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> League:
    """Let every pair of bots play `games` games, and rank them. A bot that fails loses, and the rest go on.

    It runs in this process, in `workers` processes or on an `executor`; a seed gives one result in all three.
    """
    check_bots(bots, "tournament")
    if not 2 <= len(bots) <= MOST_BOTS:
        raise DojinError(t("compare.league_size", most=MOST_BOTS, given=len(bots)))
    # Neighbours first, so that the batches that are out at one time seldom share a bot.
    pairs = sorted(combinations(range(len(bots)), 2), key=lambda pair: pair[1] - pair[0])
    games = whole(games, "games", 1, MOST_GAMES // len(pairs))
    everyone = match_of(bots, instance(rules, Rules, "rules=Rules()"), seed)
    tally = _Tally(numbered([bot_name(bot) for bot in bots]), games)
    # Any opponent that ends its rounds hides a bot that never does, so each first plays itself.
    fixtures = [((bot, bot), TRIAL) for bot in range(len(bots))]
    fixtures += [(pair, range(games)[at : at + BATCH]) for pair in pairs for at in range(0, games, BATCH)]
    sent: deque[tuple[Pair, range]] = deque()

    with progress_bar(sum(len(numbers) for _, numbers in fixtures)) as advance:

        def batches() -> Iterator[Batch[Duel]]:
            for pair, numbers in fixtures:
                if tally.out.isdisjoint(pair):
                    sent.append((pair, numbers))
                    yield play_duel, replace(everyone, bots=(bots[pair[0]], bots[pair[1]])), numbers
                else:
                    advance(len(numbers))

        with closing(results(batches(), everyone, workers, executor, AHEAD)) as duels:
            for duel in duels:
                pair, numbers = sent.popleft()
                tally.add(pair, duel)
                advance(len(numbers))
    return League(tally.names, everyone.seed, games, tally.win_rates(), dict(sorted(tally.failures.items())))


class _Tally:
    """Takes results in the order of the fixtures, so that it ends the same wherever they were played."""

    def __init__(self, names: tuple[str, ...], games: int) -> None:
        self.names, self.games = names, games
        self.wins: dict[Pair, float] = defaultdict(float)  # of the first against the second
        self.failures: dict[int, str] = {}
        self.never_end: set[int] = set()  # those that can't end a round against themselves
        self.out: set[int] = set()  # those that never answered: waiting for each game would take hours

    def add(self, pair: Pair, duel: Duel) -> None:
        if not self.out.isdisjoint(pair):
            return
        if duel.overtime is not None:
            self.out.add(bot := pair[duel.overtime])
            self.failures[bot] = t("compare.overtime", bot=self.names[bot], seconds=MOST_SECONDS)
        elif pair[0] != pair[1]:
            self._add_games(pair, duel)
        elif duel.unended:
            self.never_end.add(pair[0])
            self._blame_for_unended(pair[0])

    def _add_games(self, pair: Pair, duel: Duel) -> None:
        to_blame = self.never_end.intersection(pair) or set(pair)
        for side, bot in enumerate(pair):
            self.wins[bot, pair[1 - side]] += duel.wins[side] + (0 if bot in to_blame else duel.unended)
            if side in duel.faults:
                self.failures.setdefault(bot, duel.faults[side])
            if duel.unended and bot in to_blame:
                self._blame_for_unended(bot)

    def _blame_for_unended(self, bot: int) -> None:
        self.failures.setdefault(bot, t("compare.never_ends", bot=self.names[bot], turns=MOST_TURNS))

    def win_rates(self) -> tuple[float, ...]:
        def wins(bot: int, other: int) -> float:
            if bot in self.out:
                return 0
            return self.games if other in self.out else self.wins[bot, other]

        bots = range(len(self.names))
        return tuple(sum(wins(bot, other) for other in bots) / (self.games * (len(bots) - 1)) for bot in bots)
