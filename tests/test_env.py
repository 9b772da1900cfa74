"""The Gymnasium environment."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from dojin_learn import DojinError, Game, Rules, bots, tournament
from dojin_learn.env import ACTIONS, PHASES, as_bot

from .engine.playing import SMALL

NAME = "dojin_learn.env:Dojin-v0"


def last_legal(observation, mask):
    return np.flatnonzero(mask)[-1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"opponent": [bots.random] * 3, "rules": Rules.integers()}])
def test_gymnasiums_own_check_passes(options):
    check_env(gymnasium.make(NAME, render_mode="ansi", **options))


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_play_whole_games(mode):
    envs = gymnasium.make_vec(NAME, 2, vectorization_mode=mode, opponent=bots.simple, rules=Rules(rounds=1))
    _, info = envs.reset(seed=1)
    envs.action_space.seed(1)
    ended = 0
    for _ in range(150):
        seen, _, terminated, _, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        assert seen in envs.observation_space and "illegal" not in info
        ended += terminated.sum()
    envs.close()
    assert ended >= 4


def test_the_reward_is_for_the_lowest_total():
    env, rewards = gymnasium.make(NAME, opponent=bots.random, rules=Rules(deck=SMALL.deck, rounds=2)), set()
    env.action_space.seed(1)
    for seed in range(20):
        (seen, info), reward, over = env.reset(seed=seed), 0, False
        while not over:
            assert reward == 0 and seen in env.observation_space
            seen, reward, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        assert reward == np.sign(seen["totals"][1] - seen["totals"][0])
        rewards.add(reward)
    assert {1, -1} <= rewards


def test_an_observation_shows_the_table_from_the_own_seat_and_nothing_hidden():
    seen = []
    bot = as_bot(lambda observation, mask: seen.append(observation) or last_legal(observation, mask))
    for hidden in (-2, 12):
        grids = f"7 ?{hidden} ? ? / ? ? ? ? / ? ? ? ?", f"0 -1 ?{hidden} ? / ? ? ? ? / ? ? ? ?"
        game = Game.from_grids(*grids, discard=4, draws=[hidden], seed=hidden).take().swap("A1")
        assert bot(game.view()) == "take"
    assert data_equivalence(*seen)
    shown = {key: value.tolist() for key, value in seen[0].items()}
    assert [row[:3] for row in shown["cards"]] == [[0, -1, 0], [4, 0, 0]]
    assert [row[:3] for row in shown["face_up"]] == [[1, 1, 0], [1, 0, 0]]
    assert [row[:3] for row in shown["face_down"]] == [[0, 0, 1], [0, 1, 1]]
    assert (shown["discard"], PHASES[shown["phase"]]) == ([7], "choose")
    assert shown["unseen"] == [5, 9, 14, 10, 10, 10, 9, 10, 10, 9, 10, 10, 10, 10, 10]


def test_an_illegal_action_loses_and_a_new_game_needs_a_reset():
    env = gymnasium.make(NAME)
    env.reset(seed=1)
    with pytest.raises(DojinError, match="from 0 to 28"):
        env.step(29)
    _, reward, terminated, _, info = env.step(ACTIONS.index("keep"))
    assert (reward, terminated, info["illegal"]) == (-1, True, True)
    with pytest.raises(DojinError, match="reset"):
        env.step(0)


def test_a_game_that_nobody_ends_is_cut_off():
    def first_legal(observation, mask):  # swaps A1 for ever
        return np.flatnonzero(mask)[0]

    env = gymnasium.make(NAME, opponent=as_bot(first_legal))
    (seen, info), terminated, truncated = env.reset(seed=1), False, False
    while not (terminated or truncated):
        seen, _, terminated, truncated, info = env.step(first_legal(seen, info["action_mask"]))
    assert (terminated, truncated) == (False, True)


def test_a_policy_enters_a_tournament_under_its_name():
    def flipper(observation, mask):
        return ACTIONS.index("draw") if mask[ACTIONS.index("draw")] else last_legal(observation, mask)

    league = tournament(gymnasium.make(NAME).as_bot(flipper), bots.simple, games=4, seed=1)
    assert (league.names, league.failures) == (("flipper", "simple"), {})


def test_a_policys_fault_is_shown_with_its_own_line():
    def policy(observation, action_mask):
        return observation["crads"]

    with pytest.raises(DojinError, match=r"policy: return observation\["):
        Game(as_bot(policy), bots.simple).finish()


def test_the_package_and_the_live_class_load_none_of_the_labs_libraries():
    code = """
import sys
from dojin_learn import *
import dojin_learn._cli, dojin_learn._school.live.teach, dojin_learn._school.report, dojin_learn.course
(odds.deck().total(2) - 1)._repr_html_()
print({"numpy", "pandas", "matplotlib", "gymnasium"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
