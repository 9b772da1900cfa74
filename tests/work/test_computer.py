"""Notebooks that share a computer, and the pupils who take turns at it."""

import json
import os
import subprocess
import sys

import pytest

from dojin_learn import Exercise, Game, bots
from dojin_learn._course import catalogue
from dojin_learn._parts.handin import HandInPart
from dojin_learn._parts.who import WhoPart
from dojin_learn._work.computer import computer_record, usual_folder
from dojin_learn._work.work import Work

from ..parts.boards import Hand
from ..parts.pupils import Pupil, sums
from .files import VERSION_ONE, attempts, file_of

A, B = Exercise("A?", 5), Exercise("B?", 6)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DOJIN_WORK", str(tmp_path / "work"))
    return tmp_path / "work"


def on_board(work):
    work.boards.follow(game := Game("You", bots.simple, seed=7))
    return game


def door(work):
    return Hand(WhoPart(work, "en"))


def click(hand, words):
    (button,) = [each for each in hand.page.select("button") if words in each.text]
    hand.send(button["data-do"], button.get("data-value", ""))


def kernel(name=""):
    """A new one, whose pupil picks her name if it is offered, and else types it."""
    who = door(work := Work(computer_record(catalogue), shared=True))
    if name and f"I am {name}" in who.page.text:
        click(who, f"I am {name}")
    elif name:
        who.send("who.name", form={"name": name})
    return work


def on_disk():
    record = computer_record(catalogue)
    return {
        label: attempts(record.sheet(record.roster.get(id))) for id, label in record.roster.labels().items()
    }


def test_every_answer_and_move_is_on_the_disk_before_anyone_hears_of_it():
    work, seen = kernel("Sara"), []
    work.changed.connect(lambda: seen.append(on_disk()))
    Pupil(A, work).type("4")
    assert seen == [{"Sara": [["4"]]}]
    game = on_board(work).flip("A1")
    assert on_board(kernel("Sara")).view() == game.view()


def test_a_folder_that_cannot_be_made_is_reported(folder):
    folder.touch()
    pupil = Pupil(A, kernel())
    assert pupil.type("5")["data-state"] == "right" and str(folder) in pupil.text(".dj-alert")


def test_nothing_is_written_until_there_is_a_name_or_work(folder):
    work = kernel()
    Pupil(sums(), work)
    on_board(work)
    assert not folder.exists()


def test_the_files_of_the_last_release_open_and_stay_and_a_damaged_one_is_named(folder):
    folder.mkdir()
    files = {
        "a.json": VERSION_ONE,
        "b.json": VERSION_ONE[:90],
        "c.json": b'{"format": "dojin-handin", "version": 9}',
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    assert (
        on_disk() == on_disk() == {"سارا": [each["attempts"] for each in json.loads(VERSION_ONE)["answers"]]}
    )
    said = door(kernel()).text(".dj-alert")
    assert "b.json: The file is cut off" in said and "version 9" in said
    assert {name: (folder / name).read_bytes() for name in files} == files


def test_a_new_kernel_asks_who_is_there_and_shows_nothing_before():
    Pupil(A, sara := kernel("Sara")).type("5")
    view = on_board(sara).flip("A1", "B1").view()
    work = kernel()
    first, second, game = Pupil(A, work), Pupil(B, work), on_board(work)
    assert "Are you Sara?" in first.text(".dj-offer") and "Sara" not in second.html + first.part.still()
    assert first.each("data-state") == ["open"] and game.view() != view and first.page.select("[data-me]")
    second.type("6")  # before she has noticed the question
    first.press("who.is")
    click(first, "Yes, that is my work")
    assert first.each("data-state") == ["right"] and game.view() == view and not first.text(".dj-offer")
    assert on_disk() == {"Sara": [["5"], ["6"]]}


@pytest.mark.parametrize("chosen", ["", "../elsewhere"])
def test_someone_else_gets_work_of_her_own(chosen):
    Pupil(A, kernel("Sara")).type("5")
    ali = Pupil(A, kernel())
    ali.send("who.is", chosen)
    ali.type("1")
    assert on_disk() == {"Sara": [["5"]], "No name": [["1"]]}
    assert "No name, today at" in Pupil(A, kernel()).text(".dj-offer")


def test_a_second_sara_types_her_name_and_gets_nothing_of_the_first():
    Pupil(A, kernel("Sara")).type("5")
    who = door(work := kernel())
    who.send("who.name", form={"name": "sara"})
    second = Pupil(A, work)
    assert second.each("data-state") == ["open"]
    click(who, "another sara")
    second.type("1")
    assert on_disk() == {"Sara (1)": [["5"]], "sara (2)": [["1"]]}


@pytest.mark.parametrize(("first", "label"), [("Sara", "Sara"), ("", "No name")])
def test_a_name_typed_over_work_asks_whose_it_is(first, label):
    Pupil(A, work := kernel(first)).type("5")
    panel = Hand(HandInPart(work, "en"))
    panel.send("download", form={"name": "Omid"})
    assert not panel.downloads and on_disk() == {label: [["5"]]}
    click(panel, "No, start")
    assert not panel.downloads and on_disk() == {label: [["5"]], "Omid": []}


def test_a_name_typed_at_the_hand_in_finds_her_other_lessons():
    Pupil(A, kernel("Sara")).type("5")
    Pupil(B, work := kernel()).type("6")
    panel = Hand(HandInPart(work, "en"))
    panel.send("download", form={"name": "Sara"})
    click(panel, "Yes, that is my work")
    click(panel, "Sara, today")
    assert [event[4]["text"] for event in json.loads(panel.downloads[0].text)["events"]] == ["5", "6"]


@pytest.mark.parametrize("comes_in", [lambda work: work.begin(), lambda work: kernel("Omid")])
def test_the_next_pupil_closes_every_lesson_of_the_last(comes_in):
    one, two = kernel("Sara"), kernel("Sara")
    old_tab, game = Pupil(B, two), on_board(two).flip("A1")
    Pupil(A, one).type("5")
    moment = old_tab.moment
    comes_in(one)
    old_tab.send("check", "1", moment=moment)
    assert two.name == "" and not game.view().grid.face_up and on_disk()["Sara"] == [["5"]]


def test_the_wrong_name_can_be_taken_back_and_so_can_that():
    Pupil(A, kernel("Sara")).type("5")
    omid = Pupil(B, work := kernel("Sara"))
    omid.type("1")
    who = door(work)
    who.press("who.afresh")
    click(who, "That wasn't me")
    assert on_disk() == {"Sara": [["5"]], "No name": [["1"]]} and Pupil(A, work).each("data-state") == [
        "open"
    ]
    click(who, "Undo")
    assert on_disk() == {"Sara": [["5"], ["1"]]}


def test_another_pupils_file_joins_only_at_her_word_and_can_be_parted():
    Pupil(A, sara := Work()).type("5")
    sara.rename("Sara")
    Pupil(B, work := kernel("Ali")).type("6")
    panel = Hand(HandInPart(work, "en"))
    panel.send("load", "sara.json", file=file_of(sara))
    assert on_disk() == {"Ali": [["6"]]}
    click(panel, "Yes, join them")
    assert on_disk() == {"Ali": [["6"], ["5"]]}
    click(panel, "Undo")
    assert on_disk() == {"Ali": [["6"]], "Sara": [["5"]]}


def test_play_outside_a_lesson_puts_nobody_on_the_list():
    on_board(kernel()).flip("A1")
    assert not door(kernel()).text(".dj-offer")


def test_two_lessons_of_one_pupil_make_one_hand_in():
    one = kernel("Sraa")
    game = on_board(one).flip("A1")
    two = kernel("Sraa")
    Pupil(B, two).type("6")
    two.rename("Sara")
    game.undo().flip("C3")
    Pupil(A, one).type("5")
    two.record.refresh()
    assert json.loads(file_of(one))["events"] == json.loads(file_of(two))["events"] and one.name == "Sara"
    assert on_disk() == {"Sara": [["6"], ["5"]]} and [kept.moves for kept in two.sheet.games] == [["flip C3"]]


def test_two_kernels_that_go_on_with_one_game_keep_both_ways():
    first = on_board(kernel("Sara")).flip("A1")
    second = on_board(work := kernel("Sara"))
    first.flip("B1")
    second.flip("C1")
    assert sorted(kept.game().history()[1]["move"] for kept in work.sheet.games) == ["flip B1", "flip C1"]


def test_kernels_that_write_at_once_lose_nothing():
    Pupil(A, kernel("Sara")).type("5")
    code = """import sys
from dojin_learn._work import computer, work
mine = work.Work(computer.computer_record(None), shared=True)
mine.begin(pupil=mine.record.roster.pupils[0].id)
print(flush=True); input()
for seed in range(40): mine.add("try", question=sys.argv[1], seed=seed, text="1")
assert not mine.unsaved"""
    options = {"env": os.environ, "stdin": -1, "stdout": -1, "bufsize": 0}
    with (
        subprocess.Popen([sys.executable, "-c", code, "a"], **options) as one,
        subprocess.Popen([sys.executable, "-c", code, "b"], **options) as two,
    ):
        assert one.stdout.readline() and two.stdout.readline()
        for each in (one, two):
            each.stdin.write(b"\n")
    assert (one.returncode, two.returncode, len(on_disk()["Sara"])) == (0, 0, 81)


def test_where_work_goes(monkeypatch):
    monkeypatch.setenv("DOJIN_WORK", "off")
    assert usual_folder() is None
    monkeypatch.delenv("DOJIN_WORK")
    assert usual_folder().parts[-2:] == ("dojin-learn", "work")
