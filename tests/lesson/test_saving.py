"""Work that saves itself: in one file for a server, and on a shelf that notebooks share."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from dojin_learn import DojinError, Exercise, Game, bots
from dojin_learn._lesson.shelf import Shelf, usual_folder
from dojin_learn._lesson.store import Store
from dojin_learn._work.work import Work
from dojin_learn._parts.who import WhoPart

from ..parts.boards import Hand
from ..parts.pupils import Pupil, sums

A, B = Exercise("A?", 5), Exercise("B?", 6)


def read(path):
    return json.loads(path.read_bytes())


def attempts(path):
    return [answer["attempts"] for answer in read(path)["answers"]]


def moves(path):
    return [game["rounds"][0]["moves"] for game in read(path)["games"]]


def on_board(work):
    work.register(game := Game("You", bots.simple, seed=7))
    return game


def kernel(folder, name=""):
    """A new one, whose pupil picks her name if it is offered, and else types it."""
    Shelf(work := Work(), folder)
    who = Hand(WhoPart(work, "en"))
    if offered := who.page.find("button", string=f"I am {name}"):
        who.send("who.is", offered["data-value"])
    elif name:
        who.send("who.name", form={"name": name})
    return work


def files(folder):
    return {read(path)["name"]: path for path in folder.glob("*.json")}


def test_every_answer_and_move_is_on_the_disk_before_anyone_hears_of_it(tmp_path):
    store, seen = Store(path := tmp_path / "sara.json"), []
    store.work.changed.connect(lambda: seen.append((attempts(path), len(moves(path)))))
    Pupil(A, store.work).type("4")
    game = on_board(store.work).flip("A1")
    store.flush()
    assert seen == [([["4"]], 0), ([["4"]], 1)]
    again = Store(path).work
    assert on_board(again).view() == game.view() and again.sheet.pupil == store.work.sheet.pupil
    assert again.sheet.sittings == store.work.sheet.sittings


@pytest.mark.parametrize("keep", [lambda folder: Store(folder / "a.json").work, kernel])
def test_a_full_disk_is_shown_and_the_next_write_catches_up(tmp_path, monkeypatch, keep):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    pupil = Pupil(A, keep(tmp_path))
    pupil.type("1")
    (path,) = files(tmp_path).values()
    with monkeypatch.context() as patched:
        patched.setattr(Path, "replace", full)
        pupil.type("2")
    assert "could not be saved" in pupil.text(".dj-alert") and "No space left" in pupil.work.unsaved
    assert attempts(path) == [["1"]] and not list(tmp_path.glob("*.tmp"))
    pupil.type("3")
    assert attempts(path) == [["1", "2", "3"]] and not pupil.text(".dj-alert")


def test_a_folder_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "taken").touch()
    pupil = Pupil(A, kernel(tmp_path / "taken"))
    assert pupil.type("5")["data-state"] == "right" and "taken" in pupil.text(".dj-alert")


def test_what_cannot_be_read_is_never_lost(tmp_path):
    (path := tmp_path / "a.json").write_text('{"format": "dojin-handin", "version": 9}')
    with pytest.raises(DojinError, match="version 9"):
        Store(path)
    assert kernel(tmp_path).others.offered() == []
    path.write_text(damaged := '{"format": "dojin-handin", "version": 1, "games": [5]}')
    Store(path).work.set_name("Sara")
    assert (tmp_path / ".a.json.damaged").read_text() == damaged


def test_nothing_is_written_until_there_is_work(tmp_path):
    work = kernel(tmp_path / "work", "Sara")
    Pupil(sums(), work)
    on_board(work)
    assert not (tmp_path / "work").exists()


def test_a_new_kernel_asks_who_is_there_and_shows_nothing_before(tmp_path):
    Pupil(A, sara := kernel(tmp_path, "Sara")).type("5")
    view = on_board(sara).flip("A1", "B1").view()
    work = kernel(tmp_path)
    first, second, game = Pupil(A, work), Pupil(B, work), on_board(work)
    assert "Are you Sara?" in first.text(".dj-offer") and "Sara" not in second.html + first.part.still()
    assert first.each("data-state") == ["open"] and game.view() != view
    second.type("6")  # before she has noticed the question
    first.press("who.is")
    assert first.each("data-state") == ["right"] and game.view() == view and not first.text(".dj-offer")
    assert [*files(tmp_path)] == ["Sara"] and attempts(files(tmp_path)["Sara"]) == [["5"], ["6"]]


@pytest.mark.parametrize("chosen", ["", "../elsewhere"])
def test_someone_else_gets_a_file_of_her_own(tmp_path, chosen):
    Pupil(A, kernel(tmp_path, "Sara")).type("5")
    ali = Pupil(A, kernel(tmp_path))
    ali.send("who.is", chosen)
    ali.type("1")
    assert "Sara" not in ali.html
    assert {name: attempts(path) for name, path in files(tmp_path).items()} == {"Sara": [["5"]], "": [["1"]]}
    assert "No name, today at" in Pupil(A, kernel(tmp_path)).text(".dj-offer")


def test_starting_afresh_keeps_the_last_pupils_file(tmp_path):
    pupil = Pupil(A, work := kernel(tmp_path, "Sara"))
    pupil.type("5")
    game = on_board(work).flip("A1")
    work.clear()
    pupil.type("1")
    game.flip("C3")
    assert "Are you Sara?" in pupil.text(".dj-offer")
    assert {name: (attempts(path), moves(path)) for name, path in files(tmp_path).items()} == {
        "Sara": ([["5"]], [["flip A1"]]),
        "": ([["1"]], [["flip C3"]]),
    }


def test_two_lessons_of_one_pupil_make_one_hand_in(tmp_path):
    one = kernel(tmp_path, "Sraa")
    game = on_board(one).flip("A1")
    two = kernel(tmp_path, "Sraa")
    Pupil(B, two).type("6")
    two.set_name("Sara")
    game.undo().flip("C3")  # the other kernel's copy of it must not live on
    Pupil(A, one).type("5")
    name, text = two.export()
    assert name == one.export()[0] and name.startswith("dojin-Sara-")
    assert [answer["attempts"] for answer in json.loads(text)["answers"]] == [["6"], ["5"]]
    assert [*files(tmp_path)] == ["Sara"] and moves(files(tmp_path)["Sara"]) == [["flip C3"]]


def test_kernels_that_write_at_once_lose_nothing(tmp_path):
    Pupil(A, kernel(tmp_path, "Sara")).type("5")
    code = """import sys, pathlib
from dojin_learn._lesson import handin, shelf, work
mine = shelf.Shelf(work.Work(), shelf.usual_folder())
mine.choose(mine.offered()[0].pupil)
print(flush=True); input()
for seed in range(40): mine.work.note(handin.Answer(sys.argv[1], seed, ["1"]))
assert not mine.work.unsaved"""
    options = {"env": os.environ | {"DOJIN_WORK": str(tmp_path)}, "stdin": -1, "stdout": -1, "bufsize": 0}
    with (
        subprocess.Popen([sys.executable, "-c", code, "a"], **options) as one,
        subprocess.Popen([sys.executable, "-c", code, "b"], **options) as two,
    ):
        assert one.stdout.readline() and two.stdout.readline()
        for each in (one, two):
            each.stdin.write(b"\n")
    assert (one.returncode, two.returncode, len(attempts(files(tmp_path)["Sara"]))) == (0, 0, 81)


def test_where_work_goes(monkeypatch):
    assert usual_folder() is None
    monkeypatch.delenv("DOJIN_WORK")
    assert usual_folder().parts[-2:] == ("dojin-learn", "work")
