"""How `compare` grows with workers and with games."""

import subprocess
import sys
import time
from statistics import mean

from dojin_learn import bots, compare

LONG_RUN = 20  # seconds with one worker
REPEATS = 5  # by turns, since a shared machine's speed drifts by a fifth within a minute
GROWTH = """
import resource, sys, time
from dojin_learn import bots, compare
start = time.process_time()
result = compare(bots.simple, bots.simple, games={games}, seed=1)
seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
scores = sys.getsizeof(result.scores) + sum(map(sys.getsizeof, result.scores))
print(seconds, peak * (1 if sys.platform == "darwin" else 1024), scores)
"""


def measure() -> list[tuple[str, str]]:
    games = round(2000 * LONG_RUN / seconds(2000, None))
    pairs = [(seconds(games, 1), seconds(games, 2)) for _ in range(REPEATS)]
    one, two = map(mean, zip(*pairs, strict=True))
    before, large = [growth(10_000) for _ in range(REPEATS)], growth(100_000)
    after = [growth(10_000) for _ in range(REPEATS)]
    small = list(map(mean, zip(*before, *after, strict=True)))
    memory, scores = ((large[part] - small[part]) / 1e6 for part in (1, 2))
    return [
        ("Two workers over one", f"{one:.1f} s over {two:.1f} s: {one / two:.2f} times as fast"),
        (
            "100,000 games over 10,000, CPU time",
            f"{large[0]:.1f} s over {small[0]:.1f} s: {large[0] / small[0]:.1f} times",
        ),
        ("The same, peak memory", f"{memory:.1f} MB more; the scores themselves take {scores:.1f} MB more"),
    ]


def seconds(games: int, workers: int | None) -> float:
    start = time.perf_counter()
    compare(bots.simple, bots.simple, games=games, seed=1, workers=workers)
    return time.perf_counter() - start


def growth(games: int) -> list[float]:
    """CPU seconds, peak bytes and the scores' bytes, in a process of its own."""
    printed = subprocess.check_output([sys.executable, "-c", GROWTH.format(games=games)])
    return [float(figure) for figure in printed.split()]
