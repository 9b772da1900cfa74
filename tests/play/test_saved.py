import codecs
import json
import os
from pathlib import Path

import pytest

from dojin_learn import DojinError, Game, Rules, bots
from dojin_learn._play.saved import to_data

from ..engine.playing import ROWS, SMALL, play, state

V1 = Path(__file__).parents[1] / "cases/game-v1.json"
TEXT = V1.read_text(encoding="utf-8")


@pytest.fixture
def load(tmp_path):
    def loaded(content):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return Game.load(path)

    return loaded


def test_version_1_opens_whole_and_saves_as_it_was(tmp_path):
    game = Game.load(V1)
    assert (game.players, game.scores, game.winners) == (("Sara", "علی"), ((36, 42), (88, 33)), (1,))
    game.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_bytes()) == json.loads(TEXT)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_from_notepad_or_powershell_loads_the_same(load, encoding):
    assert state(load((TEXT.replace("\n", "\r\n") + "\r\n").encode(encoding))) == state(Game.load(V1))


def test_whole_numbers_may_be_written_with_a_point(load):
    assert state(load(json.loads(TEXT, parse_int=float))) == state(Game.load(V1))


def test_big_endian_with_a_mark(load):
    assert state(load(codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"))) == state(Game.load(V1))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (TEXT.encode()[:900], "cut off .* line 4"),
        (TEXT.encode("utf-16")[:901], "cut off"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        (b"name,score\n", "damaged at line 1"),
        (b"[" * 200_000, "nested too deeply"),
        (b"[1]", "not a saved game"),
        (b'{"cells": [], "nbformat": 4}', "notebook"),
        (TEXT.encode() + b" " * 5_000_000, "larger than 5 MB"),
    ],
    ids=range(9),
)
def test_a_wrong_file_is_named(load, content, cause):
    with pytest.raises(DojinError, match=f"game.json: .*{cause}"):
        load(content)


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("version", 2, "version 2"),
        ("version", "1", "version must"),
        ("seed", "x", "seed must"),
        ("rules.target", 0, "rules: target"),
        ("rules.deck", {"x": 150}, "rules: A card"),
        ("rules.deck", {"1": 75, "01": 75}, "twice"),
        ("rules.rounds", 1, "round 2: The game was over"),
        ("players", [], "2 to 6"),
        ("players.1", "Ali", r"players\[1\]: This must be a JSON object"),
        ("players.1.name", 5, r"players\[1\]: \"name\" must be text"),
        ("rounds", [], "empty"),
        ("rounds.1", None, "round 2: This must be a JSON object"),
        ("rounds.1.deck.0", 99, "round 2: The deck is impossible"),
        ("rounds.0.deck.0", 5, "round 1: .* 9 of card 4, and the rules' deck has 10"),
        ("rounds.0.deck.3", True, r"round 1: deck\[3\]"),
        ("rounds.0.moves.5", "take", 'round 1: move 6: You can\'t play "take"'),
        ("rounds.0.moves.5", {"a": 1}, "round 1: move 6: .* is not a move"),
        ("rounds.0.moves", [], "round 2: The round before it is not finished"),
        ("rounds.0.moves", "draw", "must be a list"),
        ("rounds.0.face_up", [["A1", "A1"], []], "face_up"),
        ("rounds.1.face_up", [[], []], "Only the first round"),
    ],
)
def test_a_bad_part_is_named_by_its_place(load, place, value, cause):
    data = holder = json.loads(TEXT)
    *path, last = (int(key) if key.isdigit() else key for key in place.split("."))
    for key in path:
        holder = holder[key]
    holder[last] = value
    with pytest.raises(DojinError, match=cause):
        load(data)


def test_deal_is_not_a_move_of_a_round(load):
    data = json.loads(TEXT)
    data["rounds"][0]["moves"].append("deal")
    with pytest.raises(DojinError, match="round was over before 'deal'"):
        load(data)


def test_missing_rules_have_their_defaults_and_unknown_keys_are_ignored(load):
    game = load(json.loads(TEXT) | {"rules": {"rounds": 2, "colour": "red"}, "comment": "hi"})
    assert (game.rules, game.scores) == (Rules(rounds=2), ((36, 42), (88, 33)))


def reshuffled():
    return play(Game("a", "b", rules=SMALL, seed=3), "flip A1,flip B1,flip A1,flip B1" + ",draw,swap A1" * 4)


def test_recorded_orders_win_over_the_seed(load):
    game = reshuffled()
    loaded = load(to_data(game) | {"seed": 99})
    assert (loaded.seed, loaded.draw().view()) == (99, game.draw().view())


def test_a_reshuffle_must_hold_the_discards(load):
    data = to_data(reshuffled())
    data["rounds"][0]["reshuffles"][0].append(9)
    with pytest.raises(DojinError, match="round 1: move 11: Reshuffle 1"):
        load(data)


def test_a_set_position_comes_back(load):
    game = Game.from_grids("1 7 ? -1 / 6 7 ? 2 / 3 ?7 -2 10", ROWS, discard=4, draws=[12]).draw()
    assert to_data(game)["rounds"][0]["face_up"][0] == ["A1", "B1", "D1", "A2", "B2", "D2", "A3", "C3", "D3"]
    assert state(load(to_data(game)).discard().flip("B3")) == state(game.discard().flip("B3"))


def test_only_a_built_in_bot_itself_comes_back_as_a_bot(load):
    def greedy(view):
        return bots.greedy(view)

    data = to_data(Game("Sara", greedy, bots.greedy, seed=1))
    assert [player["bot"] for player in data["players"]] == [None, None, "greedy"]
    data["players"][1]["bot"] = "__class__"
    game = load(data).flip("A1", "B1")
    assert game.view().seat == 1
    assert len(game.flip("A1", "B1").view().grids[2].face_up) >= 2


def test_loading_calls_no_bot_and_undo_goes_on_working(load, monkeypatch):
    game = Game("Sara", bots.greedy, seed=7).flip("B1", "C2").draw().swap("A1")
    data = to_data(game)
    monkeypatch.setattr(bots, "greedy", lambda view: 1 / 0)
    loaded = load(data)
    assert loaded.view() == game.view()
    assert loaded.undo().view() == game.undo().view()


def test_a_class_deal_stays_one(load):
    with pytest.raises(DojinError, match="class deal"):
        load(to_data(Game("Sara", bots.simple, class_deal=True).flip("A1"))).undo()


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text(TEXT, encoding="utf-8")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(DojinError, match="No space left"):
        Game().save(path)
    assert [(file.name, file.read_text("utf-8")) for file in tmp_path.iterdir()] == [("game.json", TEXT)]


def test_a_bad_path_is_named(tmp_path):
    for call, path, cause in [
        (Game.load, tmp_path / "none.json", "no file"),
        (Game.load, tmp_path, "folder"),
        (Game.load, 3, "not the name"),
        (Game().save, tmp_path / "none/game.json", "Can't write"),
        (Game().save, tmp_path, "Can't write"),
    ]:
        with pytest.raises(DojinError, match=cause):
            call(path)


@pytest.mark.parametrize(
    ("content", "mode", "cause"),
    [
        ('{"cells": []}', 0o644, "not a saved game"),
        ("notes", 0o644, "not a saved game"),
        (TEXT, 0o444, "read-only"),
    ],
    ids=range(3),
)
def test_only_a_saved_game_that_may_be_written_is_replaced(tmp_path, content, mode, cause):
    path = tmp_path / "lesson.ipynb"
    path.write_text(content, encoding="utf-8")
    path.chmod(mode)
    with pytest.raises(DojinError, match=cause):
        Game().save(path)
    assert path.read_text(encoding="utf-8") == content
