"""`dojin build` as a new process, today's beside the last release's, on the same lesson files."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from ._released import TODAY, environment, released_tree


def _cpu_seconds(tree: Path, folder: str, *words: str) -> float:
    before = os.times()
    command = [sys.executable, "-m", "dojin_learn", *words]
    compiled = {"PYTHONPYCACHEPREFIX": str(Path(folder, "compiled")), "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(command, cwd=folder, env=environment(tree) | compiled, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def _compared(released: Path, *options: str) -> tuple[float, float]:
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
    return then, now


def _preview_seconds() -> float:
    """From sending an edited copy of lesson 6 to having its preview, the server being up."""
    writing = import_module("tests.school.live.test_writing")  # by name, since the tests carry no types
    with TemporaryDirectory() as scratch, writing.Class(Path(scratch, "7B")) as room:
        editor, times = writing.Editor(room, copy="06"), []
        for edit in range(6):
            text, start = f"{editor.text}\nEdit {edit}.\n", perf_counter()
            assert f"Edit {edit}" in editor.ask("preview", text)["preview"]
            times.append(perf_counter() - start)
    return median(times[1:])


def measure() -> list[tuple[str, str]]:
    with released_tree() as released:
        short, sixth = _compared(released), _compared(released, "--from", "6")
    preview = _preview_seconds()
    figures = {
        "`dojin build`, the short lesson, two variants": short,
        "`dojin build`, a copy of lesson 6, two variants": sixth,
        "The editor's preview after an edit to that copy": (sixth[0], preview),
    }
    return [
        (what, f"{now:.2f} s, {now / then:.2f} of the release's build")
        for what, (then, now) in figures.items()
    ]
