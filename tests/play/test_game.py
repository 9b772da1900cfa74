"""Game, View and Grid as a program meets them."""

import copy
import gc
import subprocess
import sys
import threading

import pytest

from dojin_learn import DojinError, Game, Grid, Rules, bots, language

from ..engine.playing import ROWS, SMALL, play, state


def never_finishes(view):
    return {"choose": "draw", "drawn": f"swap {next(iter(view.grid.face_up), '')}", "triple": "keep"}.get(
        view.phase, view.legal_moves[0]
    )


def test_a_game_with_no_arguments_is_you_against_a_bot():
    game = Game()
    assert (game.players, type(game.seed)) == (("You", "Simple"), int)


@pytest.mark.parametrize(
    "text", ["flip B2", "FLIP b2", "  flip   B2 ", "flip B۲", "flip b٢", "\u200fflip\u00a0B 2"]
)
def test_a_move_may_be_typed_loosely(text):
    assert Game("a", "b", seed=7).move(text).view().grid.face_up == {"B2": 8}


def test_bots_play_until_a_person_is_to_move():
    game = Game(bots.simple, "Sara", bots.greedy, seed=7)
    assert (game.view().seat, len(game.view().grids[0].face_up)) == (1, 2)
    assert (game.flip("A1", "D1").view().seat, game.view().phase) == (1, "choose")


@pytest.mark.parametrize("slots", [("A1", "A1"), ("A1", "E9"), ("A1", "B1", "C1"), (), (5,)])
def test_a_call_with_several_flips_is_all_or_nothing(slots):
    game = Game("a", "b", seed=7)
    with pytest.raises(DojinError):
        game.flip(*slots)
    assert state(game) == state(Game("a", "b", seed=7))
    with pytest.raises(DojinError, match="nothing to undo"):
        game.undo()


@pytest.mark.parametrize("fault", [lambda: 1 / 0, lambda: "clear", lambda: None, lambda: ["draw"]])
def test_a_faulty_bot_leaves_the_game_as_it_was_and_is_named(fault):
    def shaky(view):
        return fault() if view.phase == "drawn" else view.legal_moves[0]

    game = Game("Sara", shaky, seed=7).flip("B1", "C2").draw()
    before = state(game)
    with pytest.raises(
        DojinError, match=r"(?s)shaky.*Seed 7, round 1, seat 1.*1 9 \? \?.*Legal moves: swap A1"
    ):
        game.swap("A1")
    assert state(game) == before


def test_an_interrupt_leaves_the_game_as_it_was():
    def interrupted(view):
        raise KeyboardInterrupt

    game = Game("Sara", interrupted, seed=7).flip("A1")
    with pytest.raises(KeyboardInterrupt):
        game.flip("B1")
    assert game.view().grid.face_up == {"A1": 4}


def test_a_table_of_bots_moves_one_step_at_a_time():
    game = Game(bots.simple, bots.random, bots.greedy, seed=2)
    assert [len(grid.face_up) for grid in game.view().grids] == [0, 0, 0]
    assert [len(grid.face_up) for grid in game.step().view().grids] == [2, 0, 0]
    assert (game.step().step().view().phase, game.view().turns) == ("choose", 0)
    assert (game.step().view().phase, game.view().turns) == ("choose", 1)
    with pytest.raises(DojinError, match="Only bots"):
        game.draw()
    while not game.over:
        game.step()
    assert state(game) == state(Game(bots.simple, bots.random, bots.greedy, seed=2).finish())
    with pytest.raises(DojinError, match="game is over"):
        game.step()


def test_finish_is_one_step_of_undo():
    game = Game(bots.simple, bots.simple, seed=2).step()
    before = state(game)
    after = state(game.finish())
    assert (state(game.undo()), state(game.redo())) == (before, after)


@pytest.mark.parametrize("call", [Game.step, Game.finish])
def test_step_and_finish_need_a_table_of_bots(call):
    with pytest.raises(DojinError, match="table of bots"):
        call(Game())


def test_bots_that_never_finish_are_stopped_and_named():
    game = Game(never_finishes, never_finishes, seed=1)
    with pytest.raises(DojinError, match=r"never_finishes, never_finishes played 1000 turns"):
        game.finish()
    assert game.view().phase == "opening"


def test_a_game_that_never_reaches_its_target_is_stopped():
    with pytest.raises(DojinError, match="1000 rounds"):
        Game(bots.simple, bots.simple, rules=Rules(deck={-1: 40}), seed=1).finish()


def test_undo_takes_back_the_bots_replies_too_and_a_new_move_drops_redo():
    game = Game("Sara", bots.greedy, seed=7).flip("B1", "C2").draw()
    before = state(game)
    assert state(game.swap("A1").undo()) == before
    with pytest.raises(DojinError):
        game.take()
    assert game.redo().undo().swap("A2").view().grid.face_up.keys() == {"B1", "A2", "C2"}
    with pytest.raises(DojinError, match="nothing to redo"):
        game.redo()


def test_a_new_move_drops_a_reshuffle_recorded_after_it():
    def opened():
        return play(
            Game("a", "b", rules=SMALL, seed=3), "flip A1,flip B1,flip A1,flip B1" + ",draw,swap A1" * 2
        )

    game = play(opened(), "draw,swap A1,draw").undo().undo().undo()
    line = "take,swap C3,draw,discard,flip D1,draw"
    assert state(play(game, line)) == state(play(opened(), line))


def test_a_class_deal_has_no_undo():
    with pytest.raises(DojinError, match="class deal"):
        Game("Sara", bots.simple, seed=1, class_deal=True).flip("A1").undo()


def test_a_copy_plays_on_by_itself():
    game = Game("Sara", bots.simple, seed=7).flip("B1", "C2")
    for twin in (copy.copy(game), copy.deepcopy(game)):
        assert (twin.draw().view().phase, game.view().phase) == ("drawn", "choose")
        assert state(twin.undo()) == state(game)


def test_of_two_threads_that_play_one_move_only_one_succeeds():
    game, played = Game("a", "b", seed=7).flip("A1", "B1").flip("A1", "B1"), []

    def draw():
        try:
            played.append(game.draw())
        except DojinError:
            played.append(None)

    threads = [threading.Thread(target=draw) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert played.count(game) == 1


@pytest.mark.parametrize(
    ("players", "options", "cause"),
    [
        (["a"], {}, "2 to 6 players, not 1"),
        ("abcdefg", {}, "not 7"),
        (["a", 3], {}, "name in quotes"),
        (["a", " "], {}, "A name"),
        (["a", "x" * 201], {}, "A name"),
        (["a", "\udc80"], {}, "A name"),
        ("ab", {"seed": "7"}, "seed"),
        ("ab", {"seed": 1.5}, "seed"),
        ("ab", {"seed": 10**5000}, "100 digits"),
        ("ab", {"rules": Rules.skyjo}, r"Rules\(\)"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_bad_table_is_refused(players, options, cause):
    with pytest.raises(DojinError, match=cause):
        Game(*players, **options)


def test_a_set_position_hides_its_written_cards_until_they_are_turned():
    game = Game.from_grids("1 7 ? -1 / 6 7 ? 2 / 3 ?7 -2 10", Grid(ROWS), discard=4, draws=[12, -1], seed=1)
    assert game.view().grid == Grid("1 7 ? -1 / 6 7 ? 2 / 3 ? -2 10")
    assert (game.draw().view().hand, game.discard().flip("B3").view().triple) == (12, "B")
    assert game.keep().draw().discard().flip("D3").view().grids[1].face_up["D3"] == 2


@pytest.mark.parametrize(
    ("grid", "options", "cause"),
    [
        ("1 2 3 4 / 1 2 3 4 / 5 5 5 5", {}, "seat 0 needs a face-down"),
        (". ? ? ? / . ? ? ? / . ? ? ?", {}, "cleared column"),
        ("-2 -2 -2 -2 / -2 ?-2 ? ? / ? ? ? ?", {}, "6 of card −2, but the deck has 5"),
        (ROWS, {"discard": 13}, "card 13"),
        (ROWS, {"discard": "4"}, "whole number"),
        (ROWS, {"draws": 7}, "draws="),
        (ROWS, {"draws": iter(int, 1)}, "draws is too long"),
        ("1 2 3 4 / 1 2 3 4", {}, "3 rows"),
        ("1 2 3 4 / 1 2 3 / 1 2 3 ?", {}, "row 2 has 3"),
        ("1 2 3 4 / 1 2 3 x / 1 2 3 ?", {}, "'x' is not a card"),
        (". 2 3 4 / 1 2 3 4 / 1 2 3 ?", {}, "whole column"),
        (None, {}, "A grid is text"),
    ],
)
def test_a_bad_position_is_refused(grid, options, cause):
    with pytest.raises(DojinError, match=cause):
        Game.from_grids(grid, ROWS, **{"discard": 4} | options)


def test_a_grid_reads_persian_digits_and_real_minus_signs():
    assert Grid("۱ ۷ ؟ −۱ / ۶ ۷ ؟ ۲ / ۳ ؟۷ –۲ ۱۰") == Grid("1 7 ? -1 / 6 7 ? 2 / 3 ? -2 10")


def test_views_and_grids_cannot_be_changed():
    view = Game.from_grids(ROWS, ROWS, discard=4).view()
    for target, name in [
        (view, "hand"),
        (view, "rng"),
        (view, "notes"),
        (view.grid, "sum"),
        (view.rules, "target"),
    ]:
        with pytest.raises(AttributeError):
            setattr(target, name, 1)
    with pytest.raises(TypeError):
        view.grid.face_up["A1"] = 0


def test_nothing_reachable_from_a_view_is_a_hidden_card_the_game_or_its_seed():
    rules = Rules(deck={**Rules().deck, 77: 1})
    view = Game.from_grids("?77 ? ? ? / ? ? ? ? / ? ? ? 1", ROWS, discard=4, rules=rules, seed=987654).view()
    found, waiting = [], [view]
    while waiting:
        thing = waiting.pop()
        if not isinstance(thing, type | Rules):
            found.append(thing)
            waiting += gc.get_referents(thing)
    assert {type(thing).__name__ for thing in found} <= {
        "View",
        "Grid",
        "SlotSet",
        "tuple",
        "int",
        "str",
        "NoneType",
        "dict",
    }
    assert 77 not in found and 987654 not in found


def test_a_views_chance_repeats_with_the_seed_and_leaves_the_shuffles_alone():
    first, second, other = (Game("a", "b", seed=seed) for seed in (5, 5, 6))
    view = first.view()
    numbers = [view.rng.random(), view.rng.random()]
    assert numbers[0] == second.view().rng.random() != numbers[1]
    assert numbers[0] not in (other.view().rng.random(), first.flip("A1").view().rng.random())
    assert state(first) == state(second.flip("A1"))


def test_errors_speak_the_chosen_language():
    language("fa")
    with pytest.raises(DojinError, match="حرکت‌های مجاز"):
        Game().draw()
    with pytest.raises(ValueError, match="زبانی"):
        language("xx")


def test_importing_loads_no_heavy_library():
    heavy = {"ipywidgets", "numpy", "IPython", "tqdm", "loky"}
    code = "import sys; from dojin_learn import Game, Exercise, bots, compare, odds"
    code += f"; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("name", ["chances", "expert", "greedy", "random", "simple"])
def test_a_bot_that_is_given_no_move_to_make_says_what_to_write(name):
    game = Game(bots.simple, bots.simple, seed=1).finish()
    with pytest.raises(DojinError, match=rf"bots.{name}\(game.view\(\)\)"):
        getattr(bots, name)(game)
    with pytest.raises(DojinError, match="game is over"):
        getattr(bots, name)(game.view())
