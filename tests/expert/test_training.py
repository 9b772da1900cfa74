"""The trainer's C against the engine and against the expert's Python."""

from random import Random

import pytest

from dojin_learn import Rules
from dojin_learn._engine.round import Round
from dojin_learn._engine.shuffle import Dealer
from dojin_learn._expert import endings, network
from dojin_learn._expert.search import Search
from dojin_learn._expert.sight import slots_of
from tools.training import lessons, native
from tools.training.__main__ import main
from tools.training.native import MOVES, PHASES

from ..conftest import missing

FEW_VALUES = {-3: 24, 0: 25, 4: 25}  # columns of three, ties and reshuffles all the time
TABLES = [
    (Rules(), 2),
    (Rules(), 3),
    (Rules.skyjo(), 6),
    (Rules.integers(), 4),
    (Rules(deck=FEW_VALUES, rounds=6), 6),
    (Rules(deck=FEW_VALUES, rounds=6, clear_at_reveal=True, double_negatives=False), 5),
    (Rules(deck=FEW_VALUES, rounds=6, clearing="automatic", clear_at_reveal=True), 3),
    (Rules(deck={-99: 9, 1: 9, 99: 8}, target=400, rounds=9, next_starter="finisher"), 2),
    (Rules(deck=dict.fromkeys(range(80, 100), 2), target=9999, rounds=4), 2),  # sparse
]


@pytest.fixture(scope="module")
def library():
    if not native.find_compiler():
        missing("no C compiler for the expert's trainer; install gcc or clang")
    return native.library()


def side_by_side(library, rules, players, seed):
    """One game of random moves in C and in the engine, which is given the orders that C shuffles."""
    rng, dealer = Random(seed), Dealer(0)
    table = native.NativeTable(chance=seed, rules=native.native_rules(rules, players))
    library.start_game(table)
    dealer.orders[1, 0] = table.deck[: len(rules.cards)]
    engine = Round(rules, dealer, (0,) * players)
    yield table, engine
    while engine.legal_moves:
        move = rng.choice(engine.legal_moves)
        library.play(table, MOVES.index(move))
        if move == "deal":
            dealer.orders[table.round, 0] = table.deck[: len(rules.cards)]
            engine = engine.next_round()
        else:
            if table.reshuffles > engine.reshuffles:
                dealer.orders[table.round, table.reshuffles] = [
                    table.hand,
                    *table.pile[: table.pile_size][::-1],
                ]
            engine.play(move)
        yield table, engine


@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_the_c_rules_are_the_engines_move_by_move(library, rules, players):
    for seed in range(4):
        for table, engine in side_by_side(library, rules, players, seed):
            assert (PHASES[table.phase], table.seat, table.turns) == (engine.phase, engine.seat, engine.turns)
            assert [list(grid) for grid in table.grids[:players]] == [slots_of(grid) for grid in engine.grids]
            assert tuple(table.discards[: table.discards_size]) == engine.discards
            assert table.pile[: table.pile_size] == engine.pile
            assert tuple(table.totals[:players]) == engine.totals
            assert table.finisher == (-1 if engine.finisher is None else engine.finisher)
            legal = {move for code, move in enumerate(MOVES) if library.is_legal(table, code)}
            assert legal == set(engine.legal_moves)
        assert engine.phase == "game_over"


@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_the_trainer_and_the_expert_judge_a_position_alike(library, rules, players, monkeypatch):
    # Random weights make every feature count, also those that training leaves near zero.
    rng, learner = Random(1), native.Learner(0)
    weights = rng.choices(range(-24, 25), k=len(learner.weights))
    learner.weights[:] = [weight / network.WEIGHT_ONE for weight in weights]
    same = network.Network(weights)
    monkeypatch.setattr(endings, "shipped", lambda name: same)
    gaps = []
    for table, engine in side_by_side(library, rules, players, seed=7):
        if engine.phase in ("opening", "choose") and (engine.finisher is not None or rng.random() < 0.25):
            turns, table.turns = (
                table.turns,
                rng.choice([0, 60 * players]),
            )  # it grows impatient after 25 each
            delay_cost = (35 / 150) ** 2 if table.turns else 0
            in_python = max(Search(endings.Endings(engine.view()), 0, delay_cost).values().values())
            gaps.append(abs(in_python - learner.chance_to_win(table)))
            table.turns = turns
    # An exact tie, of two rivals say, can fall either way in C's shorter floats.
    assert len(gaps) > 15
    assert sum(gap > 0.001 for gap in gaps) <= len(gaps) // 30


@pytest.mark.usefixtures("library")
def test_a_seed_gives_one_set_of_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(lessons, "TABLES", 10)

    def trained(seed):
        main(["--seed", str(seed), "--length", "0.0002", "--out", str(tmp_path)])
        return {file.name: file.read_bytes() for file in tmp_path.iterdir()}

    first = trained(1)
    assert sorted(first) == sorted(file.name for file in native.SHIPPED.glob("*.weights"))
    assert trained(1) == first
    assert not set(trained(2).values()) & set(first.values())


@pytest.mark.usefixtures("library")
def test_a_short_course_already_beats_hasty_play():
    learner, rules = native.Learner(0), native.native_rules(Rules(), 2)
    weights = lessons.train(lessons.PRIMER._replace(turns=150_000), 0, int)
    learner.weights[:] = [weight / network.WEIGHT_ONE for weight in weights]
    assert sum(learner.contest(rules, game % 2) for game in range(200)) > 130
