"""How long the opponents think, and how long a round takes to judge beside the last release."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean, median
from tempfile import gettempdir

from dojin_learn import View, bots, compare

from ._released import COMMIT, TODAY, environment, released_tree
from .strength import SEED

GAMES, ROUNDS, RUNS = 20, 20, 3
# It uses only public names, so that the last release runs it too. The first round loads the network.
JUDGING = """
import sys, time
from dojin_learn import Game, Rules, bots
def judged(seed):
    game = Game(bots.greedy, bots.simple, seed=seed, rules=Rules(rounds=int(sys.argv[2])))
    while not game.scores:
        game.step()
    review, start = game.review(), time.process_time()
    review.chances, review.mistakes()
    return time.process_time() - start
judged(-1)
print(sum(map(judged, range(int(sys.argv[1])))))
"""


def measure(share: float = 1) -> list[tuple[str, str]]:
    """`share` scales every count."""
    games, rounds = (max(1, round(count * share)) for count in (GAMES, ROUNDS))
    figures = [thinking_time(*table, games) for table in ((8, 2), (8, 6), (6, 2))]
    with released_tree() as released:
        return figures + [judging_time(released, rounds, length) for length in (9, 1)]


def thinking_time(level: int, players: int, games: int) -> tuple[str, str]:
    turns: list[float] = []

    def timed(view: View) -> str:
        start = time.process_time()
        move = bots.level(level)(view)
        if view.phase in ("opening", "choose"):
            turns.append(0)
        turns[-1] += (time.process_time() - start) * 1000
        return move

    compare(timed, *[bots.simple] * (players - 1), games=games, seed=SEED)
    first, *rest = turns
    return (
        f"CPU time for a turn of level {level}, {players} players",
        f"mean {fmean(rest):.1f} ms, longest {max(rest):.0f} ms; first, with loading, {first:.0f} ms",
    )


def judging_time(released: Path, rounds: int, length: int) -> tuple[str, str]:
    def seconds(tree: Path) -> float:
        command = [sys.executable, "-c", JUDGING, str(rounds), str(length)]
        return float(subprocess.check_output(command, cwd=gettempdir(), env=environment(tree)))

    runs = [(seconds(TODAY), seconds(released)) for _ in range(RUNS)]
    today, ratio = median(now for now, _ in runs), median(now / then for now, then in runs)
    return (
        f"CPU time to judge {'a game of one round' if length == 1 else 'a first round'}",
        f"{today / rounds * 1000:.0f} ms, {ratio:.2f} of commit {COMMIT}'s",
    )
