"""How often each level beats the one below."""

from unittest.mock import patch

from dojin_learn import bots, compare

from ._rollouts import quick_expert
from .strength import SEED, won

GAMES = 1000


def measure(share: float = 1) -> list[tuple[str, str]]:
    """`share` scales the number of games."""
    return [step(level, max(1, round(GAMES * share))) for level in range(2, 9)]


def step(level: int, games: int) -> tuple[str, str]:
    higher = quick_expert if bots.level(level) is bots.expert else bots.level(level)
    with patch("dojin_learn.bots._ladder.expert", quick_expert):
        result = compare(higher, bots.level(level - 1), games=games, seed=SEED)
    return f"Level {level} against level {level - 1}, {games:,} games", won(result)
