"""`dojin build` as a new process, today's beside the last release's, on the same lesson files."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from ._released import TODAY, environment, released_tree


def _cpu_seconds(tree: Path, folder: str, *words: str) -> float:
    before = os.times()
    command = [sys.executable, "-m", "dojin_learn", *words]
    compiled = {"PYTHONPYCACHEPREFIX": str(Path(folder, "compiled")), "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(command, cwd=folder, env=environment(tree) | compiled, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def _compared(released: Path, *options: str) -> str:
    with TemporaryDirectory() as scratch:
        _cpu_seconds(released, scratch, "new", "mine.md", *options)
        runs = [
            [
                _cpu_seconds(tree, scratch, "build", "mine.md", f"out{run}-{at}", "--variants", "2")
                for at, tree in enumerate((released, TODAY))
            ]
            for run in range(6)
        ][1:]  # the first compiles the sources
    then, now = (median(times) for times in zip(*runs, strict=True))
    return f"{now:.2f} s, {now / then:.2f} of the release's"


def measure() -> list[tuple[str, str]]:
    with released_tree() as released:
        return [
            ("`dojin build`, the short lesson, two variants", _compared(released)),
            ("`dojin build`, a copy of lesson 6, two variants", _compared(released, "--from", "6")),
        ]
