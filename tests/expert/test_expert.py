"""The expert: positions worked out by hand, odd rules, and games that could go on for ever."""

import subprocess
import sys
from importlib.resources import files
from math import exp
from random import Random

import pytest

from dojin_learn import Game, Rules, bots, compare
from dojin_learn._engine.round import Round
from dojin_learn._engine.shuffle import Dealer
from dojin_learn._expert import network, rank_moves, rows
from dojin_learn._play.game import state_of

EARLY = "3 ? ? ? / ? 6 ? ? / ? ? ? ?"
ODD_RULES = {
    "one value": Rules(deck={5: 80}, rounds=2),
    "only zeros": Rules(deck={0: 80}, rounds=2),
    "one negative value": Rules(deck={-7: 80}, rounds=2),
    "all negative": Rules(deck=dict.fromkeys(range(-12, 0), 10), rounds=2),
    "every value": Rules(deck=dict.fromkeys(range(-99, 100), 5), target=10**30, rounds=2),
    "far from zero": Rules(deck=dict.fromkeys(range(90, 100), 10), target=1),
    "two extremes": Rules(deck={-99: 40, 99: 40}, rounds=2, clearing="automatic", clear_at_reveal=True),
    "one outlier": Rules(deck={0: 500, 1: 499, 99: 1}, rounds=2),
    "tiny": Rules(deck=dict.fromkeys(range(37), 2), rounds=2, double_negatives=False),
    "endless target": Rules(target=10**99, rounds=1),
}


def position(*grids, totals=None, turns=0, **options):
    game = Game.from_grids(*grids, seed=1, **options)
    state_of(game).record.table.totals, state_of(game).record.table.turns = totals or game.totals, turns
    return game


def turn(game):
    """The expert's moves for the seat to move."""
    moves, seat = [], game.view().seat
    while game.view().seat == seat and not game.scores:
        moves.append(bots.expert(game.view()))
        game.move(moves[-1])
    return moves


def never_finishes(view):
    """Plays like greedy, but leaves its last card face down."""
    if len(view.grid.face_down) > 1 or view.phase in ("choose", "triple") or not view.grid.face_up:
        return bots.greedy(view)
    return "swap " + max(view.grid.face_up, key=view.grid.face_up.get)


def test_it_completes_and_clears_a_high_column():
    assert turn(position("9 ? ? 2 / 9 ? ? ? / 4 ? ? ?", EARLY, discard=9)) == ["take", "swap A3", "clear"]


def test_it_completes_and_keeps_three_negative_cards():
    assert turn(position("-2 ? ? 2 / -2 ? ? ? / 7 ? ? ?", EARLY, discard=-2)) == ["take", "swap A3", "keep"]


def test_a_kept_triple_is_worth_more_the_lower_it_is():
    games = [position(f"{card} ? ? 2 / {card} ? ? ? / 7 ? ? ?", EARLY, discard=card) for card in (0, -1, -2)]
    estimates = [dict(rank_moves(game.take().view()))["swap A3"] for game in games]
    assert estimates == sorted(estimates)


def test_it_builds_a_pair_where_greedy_sees_no_gain():
    game = position("7 ? ? 0 / ? ? ? ? / ? ? ? ?", EARLY, discard=12, draws=[7]).draw()
    assert (bots.greedy(game.view()), bots.expert(game.view())) == ("discard", "swap A2")


def test_it_holds_back_the_card_that_would_clear_the_next_players_column():
    mine = "12 11 ? ? / 0 0 ? ? / 1 1 ? ?"
    assert turn(position(mine, "11 ? ? ? / 11 ? ? ? / 8 ? ? ?", discard=-2)) == ["take", "swap A1"]
    assert turn(position(mine, "12 ? ? ? / 12 ? ? ? / 8 ? ? ?", discard=-2))[1] != "swap A1"


@pytest.mark.parametrize(
    ("gone", "given_up", "kept"), [(10, "swap A1", "swap B1"), (9, "swap B1", "swap A1")]
)
def test_it_would_rather_give_up_the_pair_whose_third_card_is_gone(gone, given_up, kept):
    game = position("10 9 ? ? / 10 9 ? ? / 3 3 ? ?", EARLY, discard=-1, draws=[gone] * 8)
    # Buried in the discards: a card in another's grid may yet be thrown my way.
    table = state_of(game).record.table
    table.discards = (*(table.pile.pop() for _ in range(8)), *table.discards)
    estimates = dict(rank_moves(game.take().view()))
    assert estimates[given_up] > estimates[kept]


def test_it_finishes_when_well_ahead_and_not_into_the_penalty():
    low, high = "0 1 -1 2 / 1 0 2 -1 / 2 3 0 ?", "9 5 7 8 / 6 8 4 3 / 2 1 6 ?"
    assert turn(position(low, high, discard=0)) == ["take", "swap D3"]
    game = position(high, low, discard=0)
    turn(game)
    assert game.view().finisher is None


def test_a_doubled_finish_is_judged_by_the_totals():
    # My 20 will be doubled, as the other has 10 and one card to turn up. From 99, they pass 100 all the same.
    grids = "0 1 2 3 / 1 2 3 0 / 2 3 1 ?", "0 1 2 1 / 1 2 0 0 / 2 0 1 ?"
    far_ahead, level = (position(*grids, discard=2, totals=each).take() for each in ((10, 99), (70, 70)))
    assert dict(rank_moves(far_ahead.view()))["swap D3"] > 0.95
    assert dict(rank_moves(level.view()))["swap D3"] < 0.15


def test_its_estimate_follows_the_totals():
    totals = (0, 80), (20, 50), (30, 30), (50, 20), (80, 0)
    estimates = [rank_moves(position(EARLY, EARLY, discard=8, totals=each).view())[0][1] for each in totals]
    assert estimates == sorted(estimates, reverse=True)
    assert (estimates[0] > 0.95, 0.45 < estimates[2] < 0.58, estimates[4] < 0.05) == (True, True, True)


@pytest.mark.parametrize("totals", [(0, 99), (99, 0)])
def test_it_plays_for_few_points_once_the_game_is_decided(totals):
    game = position("12 ? ? 2 / 12 ? ? ? / 11 ? ? ?", EARLY, discard=12, totals=totals)
    assert turn(game) == ["take", "swap A3", "clear"]


@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.parametrize("rules", [Rules(), Rules.integers()], ids=["book", "integers"])
def test_the_estimates_of_a_fresh_deal_share_out_one_win(rules, players):
    view = Game(*"ABCDEF"[:players], rules=rules, seed=3).view()
    assert rank_moves(view)[0][1] == pytest.approx(1 / players, abs=0.03)


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("rules", ODD_RULES.values(), ids=ODD_RULES)
def test_every_legal_move_is_ranked_under_any_rules(rules, players):
    rng, table = Random(1), Round(rules, Dealer(2), (0,) * players)
    while not table.scores:
        view = table.view()
        if table.finisher is not None or rng.random() < 0.5 / players:
            moves, estimates = zip(*rank_moves(view), strict=True)
            assert sorted(moves) == sorted(view.legal_moves)
            assert moves[0] == bots.expert(view) == bots.expert(view._replace(rng_key=0))
            assert 1 >= estimates[0] >= estimates[-1] >= 0
            assert list(estimates) == sorted(estimates, reverse=True)
        table.play(rng.choice(view.legal_moves))
    assert rank_moves(table.view()) == []


# With no triples in the deck greedy is hard to beat, so "tiny" needs many games to show the gap.
@pytest.mark.parametrize(
    ("name", "games"), [("all negative", 12), ("every value", 12), ("far from zero", 12), ("tiny", 300)]
)
def test_it_beats_the_plain_bots_with_odd_decks(name, games):
    result = compare(bots.expert, bots.greedy, bots.simple, games=games, rules=ODD_RULES[name], seed=1)
    assert result.mean_scores[0] < min(result.mean_scores[1:])


def test_it_holds_its_own_against_greedy_where_no_column_can_be_made():
    rules = Rules(deck=dict.fromkeys(range(1, 27), 1), rounds=1)
    assert compare(bots.expert, bots.greedy, games=200, rules=rules, seed=1).win_rates[0] > 0.46


@pytest.mark.parametrize("rules", ODD_RULES.values(), ids=ODD_RULES)
@pytest.mark.parametrize("other", [bots.expert, never_finishes])
def test_it_never_stalls(rules, other):
    result = compare(bots.expert, other, games=1, rules=rules, seed=1)
    assert result.turns <= 2 * 190 * result.rounds


def test_it_waits_long_before_a_sure_loss_but_not_for_ever():
    grids = "9 5 7 8 / 6 8 4 3 / 2 1 6 ?", "-2 -1 0 -2 / -1 0 -2 -1 / 0 -2 -1 ?"
    for turns, finisher in (60, None), (400, 0):
        game = position(*grids, discard=12, draws=[3], turns=turns)
        turn(game)
        assert game.view().finisher == finisher


def test_it_wins_most_games_against_simple():
    assert compare(bots.expert, bots.simple, games=30, seed=1).win_rates[0] >= 0.85


def test_big_integers_compute_the_same_network_as_plain_sums():
    rng, units = Random(1), network.UNITS
    weights = [rng.randint(-600, 600) for _ in range(8 * units)]
    for _ in range(50):
        features = [(row, rng.choice([1, rng.randint(-256, 256) / 512])) for row in rng.sample(range(8), 4)]
        hidden = [sum(weights[row * units + unit] * x for row, x in features) / 2048 for unit in range(units)]
        odds = sum(max(0, h) for h in hidden[: units // 2]) - sum(max(0, h) for h in hidden[units // 2 :])
        assert network.chance(network.Network(weights).hidden(features)) == pytest.approx(
            1 / (1 + exp(-odds))
        )


def test_the_weights_are_small_and_fit_the_rows():
    stored = [
        file.read_bytes() for file in files(network.__package__).iterdir() if file.name.endswith(".weights")
    ]
    assert (len(stored), sum(map(len, stored)) < 1_000_000) == (5, True)
    assert {len(network.decoded(data)) for data in stored} == {rows.ROWS * network.UNITS}
    assert network.decoded(network.encoded([0, 1, -1, 32767, -32768])) == [0, 1, -1, 32767, -32768]


def test_it_loads_on_first_use_and_needs_no_numpy():
    program = """
import sys
from dojin_learn import Game, bots
assert "dojin_learn._expert.network" not in sys.modules
Game(bots.expert, bots.expert).step()
assert "dojin_learn._expert.network" in sys.modules and "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
