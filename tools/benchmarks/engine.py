"""The engine's speed in one process, and how long it takes to import."""

import runpy
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from dojin_learn import bots, compare

REPEATS = 9


def measure(yardstick: Path | None = None) -> list[tuple[str, str]]:
    bare_loop = runpy.run_path(str(yardstick))["turns_per_second"] if yardstick else None
    rows = []
    for bot, games in ((bots.simple, 1000), (bots.greedy, 200)):
        speeds, ratios = [], []
        for seed in range(REPEATS):  # by turns with the yardstick, so that both meet the same machine
            start = time.process_time()
            speeds.append(compare(bot, bot, games=games, seed=seed).turns / (time.process_time() - start))
            ratios.append(speeds[-1] / bare_loop() if bare_loop else 0)
        figure = f"{median(speeds):,.0f}" + (
            f", or {median(ratios):.3f} of the yardstick" if bare_loop else ""
        )
        rows.append((f"`compare({bot.__name__}, {bot.__name__})`, turns per CPU second", figure))
    for statement in ("import dojin_learn", "from dojin_learn import Game, bots, odds"):
        pairs = [(seconds(statement), seconds("import ipywidgets")) for _ in range(REPEATS)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        figure = f"{ours * 1000:.1f} ms over {theirs * 1000:.0f} ms: {ours / theirs:.3f}"
        rows.append((f"`{statement}` over `import ipywidgets`", figure))
    return rows


def seconds(statement: str) -> float:
    code = f"import time; start = time.perf_counter(); {statement}; print(time.perf_counter() - start)"
    return float(subprocess.check_output([sys.executable, "-c", code]))
