"""The eight opponents. The benchmark has their long matches."""

import pickle
from random import Random

import pytest

from dojin_learn import DojinError, Game, bots, compare
from dojin_learn._base.text import speaking
from dojin_learn._engine.round import Round
from dojin_learn._engine.shuffle import Dealer
from dojin_learn._lesson.reading.lines import Line, one_of
from dojin_learn._play.game import state_of
from dojin_learn._play.players import BUILT_IN, LADDER, shown_names
from dojin_learn.bots._habits import Turn

from ..expert.test_expert import EARLY, ODD_RULES, never_finishes

HABITS = {"discard pile", "highest card", "columns", "finish", "pairs", "gifts"}
LOW, HIGH = "0 1 -1 2 / 1 0 2 -1 / 2 3 0 ?", "9 5 7 8 / 6 8 4 3 / 2 1 6 ?"


@pytest.mark.parametrize(
    ("habit", "grids", "card", "minding", "overlooking"),
    [
        ("highest card", ("3 ? ? ? / ? 12 ? ? / ? ? ? ?", EARLY), 0, "swap B2", "swap A2"),
        ("columns", ("9 12 ? ? / 9 ? ? ? / 4 ? ? ?", EARLY), 9, "swap A3", "swap B1"),
        ("pairs", ("3 8 ? ? / ? ? ? ? / ? ? ? ?", EARLY), 8, "swap B2", "discard"),
        ("finish", (HIGH, LOW), 11, "swap A1", "discard"),
        (
            "gifts",
            ("12 11 ? ? / 0 0 ? ? / 1 1 ? ?", "12 ? ? ? / 12 ? ? ? / 8 ? ? ?"),
            -2,
            "swap B1",
            "swap A1",
        ),
    ],
)
def test_a_habit_that_is_overlooked_leads_to_its_own_slip(habit, grids, card, minding, overlooking):
    view = Game.from_grids(*grids, discard=10, draws=[card], seed=1).draw().view()
    assert (Turn(view, HABITS).move(), Turn(view, HABITS - {habit}).move()) == (minding, overlooking)


def test_she_draws_when_she_forgets_the_discard_pile():
    view = Game.from_grids(EARLY, EARLY, discard=-2, seed=1).view()
    assert (Turn(view, HABITS).move(), Turn(view, HABITS - {"discard pile"}).move()) == ("take", "draw")


def test_a_careful_player_finishes_when_well_ahead():
    assert Turn(Game.from_grids(LOW, HIGH, discard=0, seed=1).take().view(), HABITS).move() == "swap D3"


@pytest.mark.parametrize("n", range(2, 7))
def test_each_level_beats_the_one_below(n):
    assert 0.55 < compare(bots.level(n), bots.level(n - 1), games=60, seed=1).win_rates[0] < 0.88


@pytest.mark.parametrize("rules", ODD_RULES.values(), ids=ODD_RULES)
def test_under_any_rules_every_move_is_legal_and_no_round_stalls(rules):
    rng, table = Random(1), Round(rules, Dealer(2), (0,) * 3)
    while not table.scores:
        view = table.view()
        assert {bot(view) for bot in LADDER[:6]} <= set(view.legal_moves)
        table.play(rng.choice(view.legal_moves))
    for other in bots.level(6), never_finishes:
        result = compare(bots.level(6), other, games=1, rules=rules, seed=1)
        assert result.turns <= 2 * 60 * result.rounds


@pytest.mark.parametrize("n", range(1, 9))
def test_an_opponent_comes_back_from_a_file_and_plays_on_alike(n, tmp_path):
    game = Game("Sara", bots.level(n), seed=n).flip("A1", "B1")
    game.save(tmp_path / "game.json")
    loaded = Game.load(tmp_path / "game.json")
    assert state_of(loaded).players[1].bot is bots.level(n) is pickle.loads(pickle.dumps(bots.level(n)))
    for _ in range(12):
        move = bots.simple(game.view())
        assert game.move(move).view() == loaded.move(move).view()


def test_each_has_a_name_in_both_languages():
    players = state_of(Game(*LADDER[:4])).players + state_of(Game(*LADDER[4:])).players
    english = shown_names(players)
    with speaking("fa"):
        persian = shown_names(players)
    assert (english[0], english[7], persian[0]) == ("Chick", "Expert", "جوجه")
    assert len({*english, *persian}) == 16
    assert bots.level(8) is bots.expert


@pytest.mark.parametrize("n", [0, 9, -1, 2.5, "3", True, None])
def test_a_level_is_from_1_to_8(n):
    with pytest.raises(DojinError, match=r"level.*1.*8"):
        bots.level(n)


def test_an_opponent_that_is_given_a_game_says_what_to_write():
    with pytest.raises(DojinError, match=r"bots.level\(3\)\(game.view\(\)\)"):
        bots.level(3)(Game("Sara", bots.simple))


@pytest.mark.parametrize("name", ["rabbit", "خرگوش"])
def test_a_lesson_file_can_name_one(name):
    assert BUILT_IN[one_of("bots", Line(1, name))] is bots.level(2)
