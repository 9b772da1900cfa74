"""Rollouts and the Gymnasium environment beside `compare`, and `compare` beside the last release's."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import gettempdir

from dojin_learn import Game, Rules, View, bots, compare
from dojin_learn.env import ACTIONS, DojinEnv

from ._released import TODAY, environment, released_tree

REPEATS = 9
ONE_ROUND = Rules(rounds=1)
COMPARE = """
import time
from dojin_learn import bots, compare
compare(bots.simple, bots.simple, games=10)
start = time.process_time()
print(compare(bots.simple, bots.simple, games=600, seed=1).turns / (time.process_time() - start))
"""


def measure() -> list[tuple[str, str]]:
    rounds = [views_of(seed) for seed in range(40)]
    episodes = [recorded(seed) for seed in range(60)]
    jobs: dict[str, Callable[[], int]] = {
        "Rollouts of one round, from every turn of it": lambda: rollouts(
            [v for each in rounds for v in each]
        ),
        "Rollouts from a round's last five turns": lambda: rollouts([v for r in rounds for v in r[-5:]] * 5),
        "The environment, with `simple` on both sides": lambda: replayed(episodes),
    }
    rows = []
    for name, job in jobs.items():  # by turns with `compare`, so that both meet the same machine
        ratio = median(speed(job) / speed(whole_games) for _ in range(REPEATS))
        rows.append((f"{name}: turns a second, over those of `compare(simple, simple)`", f"{ratio:.2f}"))
    with released_tree() as released:
        ratio = median(speed_in(TODAY) / speed_in(released) for _ in range(REPEATS))
    return [*rows, ("`compare(simple, simple)`: turns a second, over those of release 1.0.0", f"{ratio:.2f}")]


def speed(job: Callable[[], int]) -> float:
    start = time.process_time()
    return job() / (time.process_time() - start)


def speed_in(tree: Path) -> float:
    return float(
        subprocess.check_output([sys.executable, "-c", COMPARE], env=environment(tree), cwd=gettempdir())
    )


def whole_games() -> int:
    return compare(bots.simple, bots.simple, games=200, seed=1).turns


def views_of(seed: int) -> list[View]:
    game, views = Game(bots.simple, bots.simple, rules=ONE_ROUND, seed=seed), []
    while not game.over:
        views.append(game.view())
        game.step()
    return [view for view in views if view.phase == "choose"]


def rollouts(views: list[View]) -> int:
    return sum(
        Game.from_view(view, bots.simple, bots.simple, seed=seed).finish().view().turns - view.turns
        for seed, view in enumerate(views)
    )


def recorded(seed: int) -> tuple[list[int], int]:
    """The actions that `simple` takes in an episode, and the turns of both seats."""
    env, actions, turns, over = DojinEnv(), [], {}, False
    env.reset(seed=seed)
    while not over:
        table = env._table  # noqa: SLF001 - `simple` needs a view, which an agent never gets
        actions.append(ACTIONS.index(bots.simple(table.view())))
        over = env.step(actions[-1])[2]
        turns[table.number] = table.turns
    return actions, sum(turns.values())


def replayed(episodes: list[tuple[list[int], int]]) -> int:
    env = DojinEnv()
    for seed, (actions, _) in enumerate(episodes):
        env.reset(seed=seed)
        for action in actions:
            env.step(action)
    return sum(turns for _, turns in episodes)
