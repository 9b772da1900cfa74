"""The benchmark's own tools, on positions that can be worked by hand."""

import pytest

from dojin_learn import Game, Rules, bots
from tools.benchmarks import _rollouts, calibration
from tools.training import native

from ..conftest import missing

OTHER = "3 ? ? ? / ? 6 ? ? / ? ? ? ?"


@pytest.fixture(scope="module")
def expert():
    if not native.find_compiler():
        missing("no C compiler for the rollouts; install gcc or clang")
    return native.Learner.shipped("duel")


def test_rollouts_find_a_column_and_favour_it(expert):
    game = Game.from_grids("12 ? ? 2 / 12 ? ? ? / 11 ? ? ?", OTHER, discard=12, seed=1)
    assert _rollouts.rollouts(game.view()) == "take"
    view = game.take().view()
    assert _rollouts.rollouts(view) == "swap A3"
    assert _rollouts.advantage(expert, view, "swap A3", "swap D1", 400) > 0.05  # its standard error is 0.01
    assert _rollouts.advantage(expert, view, "swap D1", "swap D1", 100) == pytest.approx(0, abs=1e-9)


def test_forecasts_are_sorted_into_tenths(expert):
    pairs = [(0.1, 0), (0.15, 1), (0.125, 0), (0.125, 0), (1.0, 1), (0.9, 0.5)]
    assert calibration.by_tenth(pairs) == [(0.125, 0.25, 4), (0.95, 0.75, 2)]
    lowest, *_, highest = calibration.by_tenth(_rollouts.forecasts(expert, Rules(), 2, 600, every=10))
    assert lowest[1] < 0.25 < 0.75 < highest[1]


@pytest.mark.usefixtures("expert")
def test_the_quick_expert_makes_nearly_all_of_the_experts_moves():
    agreed = []

    def both(view):
        move = bots.expert(view)
        agreed.append(move == _rollouts.quick_expert(view))
        return move

    Game(both, bots.level(6), seed=1).finish()
    assert len(agreed) > 100
    assert sum(agreed) > 0.93 * len(agreed)
