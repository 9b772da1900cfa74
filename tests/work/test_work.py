"""One pupil's answers and games, and her file."""

import gc
import json
import re
import weakref
from pathlib import Path
from random import Random

import pytest

from dojin_learn import DojinError, Exercise, Game, Rules, bots
from dojin_learn._course import catalogue
from dojin_learn._lesson import arithmetic
from dojin_learn._play import saved as _saved
from dojin_learn._play.game import state_of
from dojin_learn._work import handin, handin_v1
from dojin_learn._work.progress import Progress
from dojin_learn._work.record import Record
from dojin_learn._work.work import Work

from .files import VERSION_ONE, attempts, file_of, load


def new_kernel():
    global work
    work = Work(Record(course=catalogue))


@pytest.fixture(autouse=True)
def new_pupil():
    new_kernel()


def board(moves=0, seed=7, *, opponent=bots.simple, chance=0, **options):
    game = Game("Sara", opponent, seed=seed, **options)
    work.boards.follow(game)
    return play(game, moves, chance)


def play(game, moves, chance=0):
    rng = Random(chance)
    for _ in range(moves):
        if not game.over:
            game.move(rng.choice(game.legal_moves))
    return game


def answer(prompt, *texts):
    progress = Progress(Exercise(prompt, 5), work)
    for text in texts:
        progress.attempt(text)
    return progress


def games():
    return [_saved.to_data(kept.game()) for kept in work.sheet.games]


def test_a_pupil_goes_on_in_a_new_kernel():
    work.rename("سارا")
    answer("a", "4", "5")
    answer("b", "-9")
    before = _saved.to_data(board(9))
    name, text = handin.written(work.record, work.pupil)
    assert name == f"dojin-سارا-{work.pupil.id[:4]}.json"
    new_kernel()
    game = board()
    assert "Answers: 2. Games: 1." in load(work, text.encode())
    assert _saved.to_data(game) == before and work.name == "سارا"
    assert answer("a").standing.right[0] == "5" and answer("b").answer.attempts == ["-9"]
    play(game, 3)
    assert games() == [_saved.to_data(game)]


@pytest.mark.parametrize("seed", range(6))
def test_the_record_follows_any_mix_of_moves_undos_and_reopenings(seed):
    """A small deck, so that there are reshuffles, and some of the cards are not the seed's."""
    rng, rules = Random(seed), Rules(deck=dict.fromkeys(range(10), 3), target=150)
    game = Game("Sara", bots.simple, seed=seed, rules=rules)
    if seed % 2:
        data = _saved.to_data(play(game, 70))
        game = _saved.from_data(data | {"seed": 999})
    work.boards.follow(game, "02.game")
    for _ in range(250):
        state, roll = state_of(game), rng.random()
        if roll < 0.25 and len(state.marks) > 1:
            game.undo()
        elif roll < 0.35 and state.undone:
            game.redo()
        elif roll < 0.38 and state.marks:
            work.boards.release(game)
            work.boards.follow(game := Game(seed=1234), "02.game")
        else:
            play(game, 1, rng.random())
        assert games() == [_saved.to_data(game)] or not state.marks


def test_a_move_costs_one_small_event():
    game = board(1)
    before = len(list(work.record.store.since(0)))
    play(game, 20)
    added = [event for _, event in work.record.store.since(before)]
    assert [event.kind for event in added] == ["move"] * 20 and all(len(str(e.data)) < 150 for e in added)


def test_a_board_made_after_loading_goes_on_once_and_keeps_its_own_bot():
    def mine(view):
        return bots.simple(view)

    before, saved = board(9, opponent=mine).view().grids, file_of(work)
    new_kernel()
    load(work, saved)
    game = board(opponent=mine)
    assert game.view().grids == before and play(game, 6).view().seat == 0
    assert board(opponent=mine).view().phase == "opening"


def test_loading_loses_nothing_done_since_and_comes_after_what_is_there():
    answer("a", "1")
    game, early = board(4), file_of(work)
    answer("a", "2")
    answer("b", "5")
    play(game, 5)
    later = attempts(work.sheet), games()
    for _ in range(2):
        load(work, early, game)
        assert (attempts(work.sheet), games()) == later and _saved.to_data(game) == later[1][0]
    saved = file_of(work)
    new_kernel()
    answer("a", "3")
    other = _saved.to_data(started := board(6, chance=1))
    load(work, saved)
    assert attempts(work.sheet) == [["3", "1", "2"], ["5"]]
    assert games() == [other, later[1][0]] and _saved.to_data(started) == other


def test_a_new_game_on_a_board_keeps_the_old_one_and_undo_does_not():
    game = board(8)
    first = _saved.to_data(play(game.undo().undo(), 1, chance=3))
    state_of(game).become(state_of(Game("Sara", bots.simple, seed=7)))
    assert games() == [first]
    play(game, 5, chance=9)
    assert games() == [first, _saved.to_data(game)]


def test_untouched_games_and_games_of_bots_are_not_work():
    board(1).undo()
    work.boards.follow(spectacle := Game(bots.simple, bots.simple, seed=1))
    spectacle.step()
    assert games() == []


def test_a_class_deal_still_has_no_undo_after_loading():
    board(9, class_deal=True)
    saved = file_of(work)
    new_kernel()
    load(work, saved, game := board(seed=1))
    with pytest.raises(DojinError, match="class"):
        game.undo()


def test_starting_afresh_leaves_nothing_of_the_last_pupil():
    work.rename("Ali")
    answer("a", "5")
    game, ali, calls = board(9), work.pupil, []
    work.changed.connect(lambda: calls.append(1))
    work.begin()
    assert calls and (work.name, attempts(work.sheet), games()) == ("", [], [])
    assert game.view().phase == "opening" and game.players[0] == "You"
    assert attempts(work.record.sheet(ali)) == [["5"]] and len(work.record.sheet(ali).games) == 1


def test_a_files_name_is_safe():
    work.rename("../Ali: <b>")
    assert re.fullmatch(r"dojin-Ali-b-\w{4}\.json", handin.written(work.record, work.pupil)[0])


def test_the_same_sum_twice_is_two_answers():
    for texts in (["18", "22"], ["22"]):
        work.note_sum(arithmetic.subtract(20, -2), texts)
    assert attempts(work.sheet) == [["18", "22"], ["22"]]


def test_the_right_answer_is_kept_after_any_number_of_misses():
    assert answer("a", *map(str, range(10, 130)), "5").standing.right[0] == "5"


def test_one_wrong_answer_given_again_and_again_is_being_stuck():
    assert answer("a", "4", "4", "4").standing.stuck


def test_a_click_that_is_sent_again_adds_nothing():
    for _ in range(2):
        work.caused_by("page 7")
        answer("a", "4")
    assert attempts(work.sheet) == [["4"]]


def test_a_school_year_fits_in_a_file():
    work.rename("Sara")
    for seed in range(5001):
        work.add("try", question="01.best", seed=seed, text="#1")
    for seed in range(501):
        board(1, seed)
    saved = file_of(work)
    new_kernel()
    assert "Answers: 5001. Games: 501." in load(work, saved)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("version", [1, 2])
def test_each_version_loads_however_it_was_saved(encoding, version):
    text = (Path(__file__).parents[1] / f"cases/hand-in-v{version}.json").read_text(encoding="utf-8")
    load(work, text.replace("\n", "\r\n").encode(encoding))
    original = json.loads(VERSION_ONE)
    assert (work.name, work.sheet.practice, games()) == tuple(
        map(original.get, ("name", "practice", "games"))
    )
    assert [(each.id, each.seed, each.attempts, each.hints) for each in work.sheet.answers.values()] == [
        (each["id"], each.get("seed"), each["attempts"], each["hints"]) for each in original["answers"]
    ]
    assert answer("What is 2 + 3?").standing.right[0] == "۵"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "neither a hand-in"),
        ({"format": None, "cells": []}, "notebook"),
        ({"version": 3}, "version 3"),
        ({"version": 2}, "pupil"),
        ({"version": 2, "pupil": "0" * 16, "events": [0] * (handin.MOST_EVENTS + 1)}, "at most"),
        ({"name": 5}, '"name" must be text'),
        ({"name": "x" * 201}, "200"),
        ({"sittings": [[]]}, "list of texts"),
        ({"practice": {"a": "b"}}, "practice"),
        ({"sets": {"a": [["a"]]}}, "practice set"),
        ({"answers": {}}, '"answers" must be a list'),
        ({"answers": [{"id": "a"}] * (handin_v1.MOST_ANSWERS + 1)}, "at most"),
    ],
)
def test_a_bad_file_names_its_fault_and_changes_nothing(change, cause):
    answer("a", "1")
    with pytest.raises(DojinError, match=cause):
        load(work, json.dumps(json.loads(VERSION_ONE) | change).encode())
    assert (attempts(work.sheet), work.name) == ([["1"]], "")


def test_one_bad_game_does_not_cost_the_answers():
    data = json.loads(VERSION_ONE)
    data["games"][0]["rounds"][0]["moves"][2] = "dance"
    assert "Game 1 was left out: round 1: move 3" in load(work, json.dumps(data).encode())
    assert attempts(work.sheet) == [each["attempts"] for each in data["answers"]]
    assert board().view().phase == "opening"


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (5, "id"),
        ({"id": "a", "attempts": [5]}, "list of texts"),
        ({"id": "a", "attempts": ["5" * 101]}, "at most 100"),
        ({"id": "a", "seed": 1.5}, "seed"),
    ],
)
def test_one_bad_answer_does_not_cost_the_others(entry, cause):
    data = json.loads(VERSION_ONE)
    said = load(work, json.dumps(data | {"answers": [entry, *data["answers"]]}).encode())
    assert re.search(f"Answer 1 was left out: .*{cause}", said)
    assert attempts(work.sheet) == [each["attempts"] for each in data["answers"]]


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("excuse", {"pupil": "0" * 16, "lesson": "02", "excused": True}),
        ("setting", {"name": "set", "value": []}),
        ("lesson", {"id": "02", "texts": {}}),
        ("try", {"question": "02.up", "text": 5}),
        ("try", {"question": "02.up", "text": "5", "seed": [1]}),
        ("try", {"question": "cold.up", "text": "5", "asked": {"words": 1}}),
        ("game", {"game": {}}),
        ("move", {"game": "a", "at": "0", "moves": []}),
    ],
)
def test_a_file_can_bring_only_what_a_pupil_does(kind, data):
    answer("a", "5")
    file = json.loads(file_of(work))
    file["events"].insert(0, ["1" * 16, "2" * 16, 0, kind, data])
    new_kernel()
    assert "Entry 1 was left out" in load(work, json.dumps(file).encode())
    assert attempts(work.sheet) == [["5"]] and not work.record.settings and not work.record.editions.of


def test_a_corrected_name_is_the_same_pupil_in_any_kernel():
    work.rename("Sraa")
    pupil, saved = work.pupil.id, file_of(work)
    new_kernel()
    load(work, saved)
    work.rename("Sara")
    load(work, saved)
    assert (work.name, work.pupil.id) == ("Sara", pupil)


def test_a_file_says_which_lessons_it_is_from():
    answers = [{"id": id, "attempts": ["1"]} for id in ("02.up", "cold.drop", "sums.add 1 2", "own:1")]
    said = load(work, json.dumps({"format": "dojin-handin", "version": 1, "answers": answers}).encode())
    assert said.endswith(
        f"Answers: 4. Games: 0. Its answers show in their lesson: {catalogue.lesson(2).title}."
    )


def test_a_lessons_board_goes_on_with_its_last_game_whatever_the_seed():
    work.boards.follow(game := Game(seed=1), "02.game")
    before, saved = play(game, 9).view(), file_of(work)
    new_kernel()
    load(work, saved)
    work.boards.follow(elsewhere := Game(seed=2), "03.game")
    work.boards.follow(game := Game(seed=3))
    work.boards.follow(game, "02.game")
    assert game.view() == before and elsewhere.seed == 2
    work.boards.release(game)
    play(game, 2)
    work.boards.follow(reopened := Game(seed=4), "02.game")
    assert reopened.view() == before and len(games()) == 1


def test_a_game_that_nobody_holds_is_freed_and_stays_in_the_record():
    gone = weakref.ref(board(5))
    gc.collect()
    assert gone() is None and len(games()) == 1


def test_a_file_whose_keys_were_sorted_is_the_same_file():
    load(work, VERSION_ONE)
    before = attempts(work.sheet), games()
    load(work, json.dumps(json.loads(VERSION_ONE), sort_keys=True).encode())
    assert (attempts(work.sheet), games()) == before
