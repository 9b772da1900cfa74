"""pytest runs nbval on every notebook. These show that it needs nothing else, and that it can fail."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dojin_learn
from tools.lessons.__main__ import NOTEBOOKS


def nbval(tmp_path, *lessons, change=None):
    copy = Path(shutil.copytree(NOTEBOOKS, tmp_path / "copy"))
    names = [str(next(copy.glob(f"{lesson}-*.ipynb"))) for lesson in lessons]
    if change:
        first = Path(names[0])
        first.write_text(first.read_text(encoding="utf-8").replace(*change), encoding="utf-8")
    return subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "-x", "-q", *names],
        cwd=copy,
        env=os.environ | {"PYTHONPATH": str(tmp_path), "PYTEST_ADDOPTS": ""},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )


def engine_copy(tmp_path):
    package = Path(dojin_learn.__file__).parent
    return shutil.copytree(package, tmp_path / "dojin_learn", ignore=shutil.ignore_patterns("__pycache__"))


def test_a_copy_of_the_folder_passes_alone(tmp_path):
    engine_copy(tmp_path)
    run = nbval(tmp_path, "en/04", "fa/05")
    assert run.returncode == 0, run.stdout
    assert "skipped" not in run.stdout


@pytest.mark.parametrize(
    ("module", "right", "wrong", "lesson", "complaint"),
    [
        ("_engine/rules.py", "{-2: 5, -1: 10,", "{-2: 6, -1: 9,", "fa/05", "Cell outputs differ"),
        # The lesson's own sums are checked as it is read, before any output is compared.
        ("_engine/round.py", "scores[finisher] *= 2", "scores[finisher] *= 3", "en/04", "is false"),
    ],
)
def test_a_changed_number_in_the_engine_fails(tmp_path, module, right, wrong, lesson, complaint):
    path = engine_copy(tmp_path) / module
    source = path.read_text(encoding="utf-8")
    assert source.count(right) == 1
    path.write_text(source.replace(right, wrong), encoding="utf-8")
    run = nbval(tmp_path, lesson)
    assert run.returncode == 1
    assert complaint in run.stdout


def test_a_wrong_figure_in_a_cell_fails(tmp_path):
    engine_copy(tmp_path)
    right, wrong = "tiny = [-1, 0, 0, 6]", "tiny = [-1, 0, 0, 7]"
    run = nbval(tmp_path, "en/05", change=(right, wrong))
    assert run.returncode == 1
    assert "Cell outputs differ" in run.stdout and "def distribution" in run.stdout
