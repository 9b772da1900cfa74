"""The games of a match. Each depends on the seed and its own number alone, so any process can play it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from typing import Any

from ..._base.errors import DojinError
from ..._base.text import brief, current_language, speaking, t
from ..._engine.bot import Bot
from ..._engine.round import Round
from ..._engine.rules import Rules
from ..._engine.shuffle import Dealer, checked_seed, offshoot
from ..players import play_out

MOST_GAMES = 10_000_000
Played = tuple[list[tuple[int, ...]], int, int]  # each game's totals by bot; rounds; turns


@lru_cache(maxsize=8)
def seatings(players: int, seed: int) -> list[tuple[int, ...]]:
    """Every seating order, shuffled so that each is equally likely even in a few games."""
    return sorted(permutations(range(players)), key=lambda order: offshoot(seed, order))


@dataclass(frozen=True)
class Match:
    bots: tuple[Bot, ...]
    rules: Rules
    seed: int
    language: str

    def game(self, number: int) -> tuple[tuple[int, ...], Round]:
        """The bots' indexes by seat, and the first round."""
        orders = seatings(len(self.bots), self.seed)
        first = Round(self.rules, Dealer(offshoot(self.seed, number)), (0,) * len(self.bots))
        return orders[number % len(orders)], first

    def __reduce__(self) -> tuple[Any, ...]:
        # Plain pickle can't send a bot from a notebook cell, and an executor may know no other kind.
        import cloudpickle

        return _unpacked, (cloudpickle.dumps(self.bots), self.rules, self.seed, self.language)


def check_bots(bots: Sequence[object], function: str) -> None:
    for bot in bots:
        if isinstance(bot, list | tuple | set):
            raise DojinError(t("compare.a_list", call=f"{function}(a, b)", starred=f"{function}(*my_bots)"))
        if not callable(bot):
            raise DojinError(t("compare.not_a_bot", function=function, given=brief(bot)))


def match_of(bots: tuple[Bot, ...], rules: Rules, seed: int | None) -> Match:
    return Match(bots, rules, checked_seed(seed), current_language())


def play_match(match: Match, numbers: range) -> Played:
    scores, rounds, turns = [], 0, 0
    with speaking(match.language):
        for number in numbers:
            order, first = match.game(number)
            last, game_turns = play_out(first, [match.bots[bot] for bot in order])
            scores.append(tuple(last.totals[order.index(bot)] for bot in range(len(order))))
            rounds, turns = rounds + last.number, turns + game_turns
    return scores, rounds, turns


def _unpacked(bots: bytes, rules: Rules, seed: int, language: str) -> Match:
    import cloudpickle

    return Match(cloudpickle.loads(bots), rules, seed, language)
