"""The hand-in panel."""

import json

from dojin_learn import Exercise, Game, Rules, bots
from dojin_learn._parts.handin import HandInPart
from dojin_learn._work.work import Work

from ..work.files import file_of
from .boards import Hand
from .pupils import Pupil, lesson_of


def file_with_a_game():
    (work := Work()).boards.follow(game := Game("Sara", bots.simple, rules=Rules.integers()))
    return game.flip("A1", "B1").view().grids, file_of(work)


def test_it_puts_a_loaded_game_on_a_board_with_its_rules():
    (before, file), work = file_with_a_game(), Work()
    panel = Hand(HandInPart(work, "en"))
    panel.send("load", "x", file=file)
    panel.press("go_on")
    assert "Run a cell" in panel.text(".dj-alert") and "Sara, Simple: round 1" in panel.page.text
    work.boards.follow(game := Game(seed=-1, rules=Rules.integers()))
    work.boards.follow(other := Game(seed=7))
    panel.press("go_on")
    assert game.view().grids == before and other.seed == 7 and not panel.page.select("[data-do=go_on]")


def test_it_names_bots_in_its_own_language():
    panel = Hand(HandInPart(Work(), "fa"))
    panel.send("load", "x", file=file_with_a_game()[1])
    assert "ربات ساده" in panel.page.text and "Simple" not in panel.page.text


def test_a_download_needs_a_name_and_a_bad_file_is_named():
    panel = Hand(HandInPart(Work(), "en"))
    panel.send("download", form={"name": " "})
    assert "name first" in panel.text(".dj-alert") and not panel.downloads
    panel.send("download", form={"name": "<Sara>"})
    assert json.loads(panel.downloads[0].text)["name"] == "<Sara>" and "<Sara>" not in panel.html
    panel.send("load", "notes.txt", file=b"[]")
    assert panel.text(".dj-alert").startswith("notes.txt: This is neither")


def test_starting_afresh_asks_first_and_forgets_the_name():
    pupil = Pupil(question := Exercise("?", 5))
    panel = Hand(HandInPart(pupil.work, "en", lesson_of(question)))
    pupil.type("5")
    panel.send("download", form={"name": "Sara"})
    panel.press("who.keeps")
    panel.send("who.clear")
    assert pupil.work.name == "Sara" and "finished" in panel.page.text
    panel.press("who.afresh")
    panel.press("who.clear")
    assert "Sara" not in panel.html and "0 of 1 done" in panel.page.text
    assert pupil.each("data-state") == ["open"]


def test_it_offers_only_unfinished_games_and_tells_them_apart():
    work = Work()
    for seed, moves in ((1, 3), (2, 9), (3, 1000)):
        work.boards.follow(game := Game("Sara", bots.simple, rules=Rules(rounds=1), seed=seed))
        for _ in range(moves):
            if not game.over:
                game.move(bots.simple(game.view()))
        work.boards.release(game)
    offers = [each.parent.text for each in Hand(HandInPart(work, "en")).page.select("[data-do=go_on]")]
    assert len(offers) == len(set(offers)) == 2
