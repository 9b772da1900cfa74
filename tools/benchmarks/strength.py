"""How often the expert wins."""

from typing import NamedTuple

from loky import ProcessPoolExecutor

from dojin_learn import Rules, bots, compare
from dojin_learn._engine.bot import Bot
from dojin_learn._play.match.result import Comparison

SEED = 1


class Pairing(NamedTuple):
    what: str
    players: tuple[Bot, ...]
    games: int
    rules: Rules = Rules()


_DUEL, _ODD = (bots.expert, bots.simple), (bots.expert, bots.greedy)
ODD_DECKS = {
    "one each of 1 to 26": dict.fromkeys(range(1, 27), 1),
    "two each of 1 to 13": dict.fromkeys(range(1, 14), 2),
    "one each of 1 to 99": dict.fromkeys(range(1, 100), 1),
    "one each of 74 to 99": dict.fromkeys(range(74, 100), 1),
    "three each of 1 to 9": dict.fromkeys(range(1, 10), 3),
}
PAIRINGS = [
    Pairing("`expert` against `greedy`", (bots.expert, bots.greedy), 400),
    Pairing("`expert` against `simple`", _DUEL, 400),
    Pairing("One `expert` among three `simple`", (bots.expert, *[bots.simple] * 3), 200),
    Pairing("One `expert` among five `simple`", (bots.expert, *[bots.simple] * 5), 200),
    Pairing("`expert` against `simple`, `Rules.skyjo()`", _DUEL, 100, Rules.skyjo()),
    Pairing("`expert` against `simple`, `Rules.no_negatives()`", _DUEL, 100, Rules.no_negatives()),
    Pairing("`expert` against `simple`, `Rules.integers()`", _DUEL, 100, Rules.integers()),
    Pairing("`greedy` against `simple`", (bots.greedy, bots.simple), 4000),
    *(
        Pairing(f"`expert` against `greedy`, one round, {what}", _ODD, 200, Rules(deck=deck, rounds=1))
        for what, deck in ODD_DECKS.items()
    ),
]


def measure(share: float = 1) -> list[tuple[str, str]]:
    """`share` scales every number of games."""

    def some(games: int) -> int:
        return max(1, round(games * share))

    figures = []
    with ProcessPoolExecutor(2) as pool:
        for what, players, games, rules in PAIRINGS:
            result = compare(*players, games=some(games), rules=rules, seed=SEED, executor=pool)
            figures.append((f"{what}, {result.games:,} games", won(result)))
    return figures


def won(result: Comparison) -> str:
    low, high = result.intervals[0]
    return f"wins {result.win_rates[0]:.1%} (95% interval {low:.1%} to {high:.1%})"
