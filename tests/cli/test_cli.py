import os
import subprocess
import sys
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from dojin_learn import Game
from dojin_learn._base.files import lessons_folder
from dojin_learn._cli import main

V1 = str(Path(__file__).parents[1] / "cases/game-v1.json")


@pytest.fixture
def launches(monkeypatch, tmp_path):
    """The options of each JupyterLab that would have started."""
    started = []
    monkeypatch.setattr(LabApp, "launch_instance", started.append)
    monkeypatch.chdir(tmp_path)
    return started


def test_replay_prints_the_score_sheet(capsys):
    assert main(["replay", V1]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert lines[1:4] == [["1", "36", "42"], ["2", "88", "33"], ["Total", "124", "75"]]
    assert "علی" in lines[4][-1]


def test_replay_keeps_a_name_from_steering_the_terminal(tmp_path, capsys):
    Game("\x1b[2JAli\n", "b").save(tmp_path / "game.json")
    assert main(["replay", str(tmp_path / "game.json")]) == 0
    printed = capsys.readouterr().out
    assert "\x1b" not in printed and "not finished" in printed and len(printed.splitlines()) == 3


def test_replay_survives_a_console_with_no_persian():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert b"124" in subprocess.check_output(
        [sys.executable, "-m", "dojin_learn", "replay", V1], env=environment
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["replay", "none.json"], "no file none.json"),
        (["replay", "none.json", "--language", "fa"], "پیدا نشد"),
        (["replay"], "FILE"),
        (["replay", V1, "--loud"], "--loud"),
        (["lessons"], "lessons"),
        (["lab", V1], "Can't make the folder"),
    ],
)
def test_bad_input_gets_one_message_and_exit_code_2(words, cause, capsys, launches):
    assert main(words) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), launches) == ("", 1, [])
    assert cause in printed.err


def test_dojin_copies_the_lessons_but_never_over_a_learners_work(tmp_path, launches):
    assert main([]) == 0
    folder = tmp_path / "dojin-lessons"
    first, second = sorted((folder / "fa").iterdir())[:2]
    first.write_text("my work")
    second.unlink()
    assert main(["lab"]) == 0
    assert first.read_text() == "my work"
    assert second.read_bytes() == (lessons_folder() / "fa" / second.name).read_bytes()
    assert f"--ServerApp.root_dir={folder}" in launches[0]


@pytest.mark.parametrize(
    ("words", "folder"),
    [
        (["--port", "9000"], "dojin-lessons"),
        (["lab", "--port", "9000"], "dojin-lessons"),
        (["lab", "my class", "--port", "9000"], "my class"),
    ],
)
def test_jupyters_options_go_to_jupyter(words, folder, tmp_path, launches):
    assert main([*words, "--LabApp.default_url=/lab"]) == 0
    assert launches[0][:3] == ["--port", "9000", "--LabApp.default_url=/lab"]
    assert sum("default_url" in option for option in launches[0]) == 1
    assert [path.name for path in tmp_path.iterdir()] == [folder]


def test_widgets_too_old_for_jupyterlab_are_named_with_the_cure(monkeypatch, capsys, launches):
    monkeypatch.setattr("dojin_learn._cli.lab.version", lambda name: "7.7.1")
    assert (main(["lab"]), launches) == (2, [])
    assert "pip install --upgrade ipywidgets" in capsys.readouterr().err
