import gc
import json
import re
import weakref
from pathlib import Path
from random import Random

import pytest

from dojin_learn import DojinError, Exercise, Game, bots
from dojin_learn._lesson import arithmetic
from dojin_learn._lesson import handin as format
from dojin_learn._lesson.progress import Progress
from dojin_learn._work.work import Work
from dojin_learn._play import saved as _saved
from dojin_learn._play.game import state_of

VERSION_ONE = (Path(__file__).parents[1] / "cases/hand-in-v1.json").read_bytes()


def new_kernel():
    global work
    work = Work()


@pytest.fixture(autouse=True)
def new_pupil():
    new_kernel()


def board(moves=0, seed=7, *, opponent=bots.simple, chance=0, **options):
    game = Game("Sara", opponent, seed=seed, **options)
    work.register(game)
    return play(game, moves, chance)


def play(game, moves, chance=0):
    rng = Random(chance)
    for _ in range(moves):
        game.move(rng.choice(game.legal_moves))
    return game


def answer(prompt, *attempts):
    progress = Progress(Exercise(prompt, 5), work)
    for text in attempts:
        progress.attempt(text)
    return progress


def file():
    return work.text().encode()


def stored(part):
    return json.loads(file())[part]


def test_a_pupil_goes_on_in_a_new_kernel():
    work.set_name(" سارا ")
    answer("a", "4", "5")
    answer("b", "-9")
    before = _saved.to_data(board(9))
    name, text = work.export()
    assert name == f"dojin-سارا-{stored('pupil')[:4]}.json"
    new_kernel()
    game = board()
    assert "Answers: 2. Games: 1." in work.load(text.encode())
    assert _saved.to_data(game) == before and work.name == "سارا"
    assert answer("a").standing.right[0] == "5" and answer("b").answer.attempts == ["-9"]
    play(game, 3)
    assert stored("games") == [_saved.to_data(game)]


def test_a_board_made_after_loading_goes_on_once_and_keeps_its_own_bot():
    def mine(view):
        return bots.simple(view)

    before, saved = board(9, opponent=mine).view().grids, file()
    new_kernel()
    work.load(saved)
    game = board(opponent=mine)
    assert game.view().grids == before and play(game, 6).view().seat == 0
    assert board(opponent=mine).view().phase == "opening"


def test_loading_loses_nothing_done_since():
    answer("a", "1")
    game, early = board(4), file()
    answer("a", "2")
    answer("b", "5")
    play(game, 5)
    later = stored("answers"), stored("games")
    for _ in range(2):
        work.load(early, into=game)
        assert (stored("answers"), stored("games")) == later and _saved.to_data(game) == later[1][0]
    saved = file()
    new_kernel()
    answer("a", "3")
    other = _saved.to_data(started := board(6, chance=1))
    work.load(saved)
    assert [entry["attempts"] for entry in stored("answers")] == [["1", "2", "3"], ["5"]]
    assert stored("games") == [later[1][0], other] and _saved.to_data(started) == other


def test_a_new_game_on_a_board_keeps_the_old_one_and_undo_does_not():
    game = board(8)
    first = _saved.to_data(play(game.undo().undo(), 1, chance=3))
    state_of(game).become(state_of(Game("Sara", bots.simple, seed=7)))
    assert stored("games") == [first]
    play(game, 5, chance=9)
    assert stored("games") == [first, _saved.to_data(game)]


def test_untouched_games_and_games_of_bots_are_not_work():
    board()
    work.register(spectacle := Game(bots.simple, bots.simple, seed=1))
    spectacle.step()
    assert stored("games") == []


def test_a_class_deal_still_has_no_undo_after_loading():
    board(9, class_deal=True)
    saved = file()
    new_kernel()
    work.load(saved, into=(game := board(seed=1)))
    with pytest.raises(DojinError, match="class"):
        game.undo()


def test_starting_afresh_leaves_nothing_of_the_last_pupil():
    work.set_name("Ali")
    answer("a", "5")
    game, sittings, calls = board(9), stored("sittings"), []
    work.changed.connect(lambda: calls.append(1))
    work.clear()
    assert calls and (stored("name"), stored("answers"), stored("games")) == ("", [], [])
    assert stored("sittings") != sittings and game.view().phase == "opening"
    with pytest.raises(DojinError, match="name first"):  # nor does the board's seat give it back
        work.export()


def test_a_hand_in_needs_a_name():
    with pytest.raises(DojinError, match="name first"):
        work.export()
    work.set_name("../Ali: <b>")
    assert re.fullmatch(r"dojin-Ali-b-\w{4}\.json", work.export()[0])


def test_someone_elses_file_does_not_rename_a_pupil():
    work.set_name("Ali")
    assert "keeps the name Ali" in work.load(VERSION_ONE) and work.name == "Ali"


def test_the_same_sum_twice_is_two_answers():
    for attempts in (["18", "22"], ["22"]):
        work.note_sum(arithmetic.subtract(20, -2), attempts)
    assert [entry["attempts"] for entry in stored("answers")] == [["18", "22"], ["22"]]


def test_the_right_answer_is_kept_after_any_number_of_misses():
    assert answer("a", *map(str, range(10, 130)), "5").standing.right[0] == "5"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_version_one_loads_however_it_was_saved(encoding):
    work.load(VERSION_ONE.decode().replace("\n", "\r\n").encode(encoding))
    original = json.loads(VERSION_ONE)
    assert all(stored(part) == original[part] for part in ("name", "practice", "answers", "games"))
    assert answer("What is 2 + 3?").standing.right[0] == "۵"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "neither a hand-in"),
        ({"format": None, "cells": []}, "notebook"),
        ({"version": 2}, "version 2"),
        ({"name": 5}, '"name" must be text'),
        ({"name": "x" * 201}, "200"),
        ({"sittings": [[]]}, "list of texts"),
        ({"practice": {"a": "b"}}, "practice"),
        ({"sets": {"a": [["a"]]}}, "practice set"),
        ({"answers": {}}, '"answers" must be a list'),
        ({"answers": [{"id": "a"}] * (format.MOST_ANSWERS + 1)}, "at most"),
    ],
)
def test_a_bad_file_names_its_fault_and_changes_nothing(change, cause):
    answer("a", "1")
    before = stored("answers")
    with pytest.raises(DojinError, match=cause):
        work.load(json.dumps(json.loads(VERSION_ONE) | change).encode())
    assert (stored("answers"), stored("name")) == (before, "")


def test_one_bad_game_does_not_cost_the_answers():
    data = json.loads(VERSION_ONE)
    data["games"][0]["rounds"][0]["moves"][2] = "dance"
    assert "Game 1 was left out: round 1: move 3" in work.load(json.dumps(data).encode())
    assert stored("answers") == data["answers"]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (5, "id"),
        ({"id": "a", "attempts": [5]}, "list of texts"),
        ({"id": "a", "attempts": ["5" * 101]}, "too long"),
        ({"id": "a", "seed": 1.5}, "seed"),
    ],
)
def test_one_bad_answer_does_not_cost_the_others(entry, cause):
    data = json.loads(VERSION_ONE)
    said = work.load(json.dumps(data | {"answers": [entry, *data["answers"]]}).encode())
    assert re.search(f"Answer 1 was left out: .*{cause}", said) and stored("answers") == data["answers"]


def test_a_corrected_name_is_the_same_pupil_in_any_kernel():
    work.set_name("Sraa")
    pupil, saved = stored("pupil"), file()
    new_kernel()
    work.load(saved)
    work.set_name("Sara")
    assert (stored("name"), stored("pupil")) == ("Sara", pupil)
    new_kernel()
    work.set_name("Ali")
    work.set_name(" ")
    work.load(saved)
    assert stored("name") == "Ali" and stored("pupil") != pupil


def test_a_file_says_which_lessons_it_is_from():
    answers = [{"id": id, "attempts": ["1"]} for id in ("02.up", "cold.drop", "sums.add 1 2", "own:1")]
    said = work.load(json.dumps({"format": "dojin-handin", "version": 1, "answers": answers}).encode())
    assert said.endswith("Answers: 4. Games: 0. Its answers to lessons 2, cold show in those lessons.")


def test_a_lessons_board_goes_on_with_its_last_game_whatever_the_seed():
    work.register(game := Game(seed=1), "02.game")
    before, saved = play(game, 9).view(), file()
    new_kernel()
    work.load(saved)
    work.register(elsewhere := Game(seed=2), "03.game")
    work.register(game := Game(seed=3))
    work.register(game, "02.game")
    assert game.view() == before and elsewhere.seed == 2
    work.release(game)
    play(game, 2)
    work.register(reopened := Game(seed=4), "02.game")
    assert reopened.view() == before and len(stored("games")) == 1


def test_a_game_that_nobody_holds_is_freed_and_stays_in_the_hand_in():
    gone = weakref.ref(board(5))
    gc.collect()
    assert gone() is None and len(stored("games")) == 1


def test_a_move_serialises_only_its_own_game(monkeypatch):
    games, seen, to_data = [board(3, seed) for seed in range(5)], [], _saved.to_data
    monkeypatch.setattr(_saved, "to_data", lambda game: seen.append(game) or to_data(game))
    play(games[2], 1)
    assert len(stored("games")) == 5 and seen == [games[2]]
