"""Where a last turn decides the game, the expert and its verdicts count instead of estimating."""

import pytest

from dojin_learn import DojinError, Game, Rules, bots, odds
from dojin_learn._expert import is_exact
from dojin_learn._expert.verdict import verdict
from dojin_learn._play.game import state_of


def last_turn(mine, discard, totals=(0, 0), **rules):
    """The other has just finished with a sum of 12."""
    game = Game.from_grids("1 0 2 1 / 2 1 0 2 / 0 2 1 ?", mine, discard=0, seed=1, rules=Rules(**rules))
    table = state_of(game.take().swap("D3")).record.table
    table.discards, table.totals = (discard,), totals
    return game


ONE_DOWN = "3 -1 4 -1 / -1 3 -1 4 / 3 -2 -2 ?"  # 9 face up


def test_a_verdict_counts_the_cards_that_win():
    # A 3 on D3 makes 12, and a tie doubles the finisher. A 3 on C1 leaves 8, and needs 4 or less under D3.
    # Of the 126 unseen cards, those from -2 to 4 are 3 + 6 + 11 + 6 + 6 + 6 + 8 = 46.
    view = last_turn(ONE_DOWN, discard=3, rounds=1).take().view()
    judged = verdict(view, "swap C1")
    assert (judged.exact, judged.chance) == (True, 1)
    assert judged.lost == judged.weight == pytest.approx(1 - 46 / 126)


@pytest.mark.parametrize(("totals", "exact"), [((0, 0), False), ((80, 95), True), ((70, 80), False)])
def test_it_is_exact_only_where_the_game_surely_ends(totals, exact):
    assert verdict(last_turn(ONE_DOWN, 3, totals).view(), "draw").exact == exact


def test_a_move_that_provably_loses_nothing_is_no_mistake():
    view = last_turn(ONE_DOWN, discard=3, totals=(0, 99)).take().view()
    assert {verdict(view, move).weight for move in view.legal_moves} == {0}
    assert bots.expert(view) == "swap A2"  # it still plays for few points, and clears its 3s


@pytest.mark.parametrize("rules", [Rules(rounds=1), Rules(rounds=1, deck=Rules.integers().deck)])
def test_in_one_round_games_it_gives_up_nothing_on_the_last_turn(rules):
    decisions = 0

    def watched(view):
        nonlocal decisions
        if view.finisher is None:
            return bots.simple(view)
        decisions += 1
        exact = {move: float(chance) for move, chance in odds.last_turn(view).items()}
        assert bots.chances(view) == exact
        assert exact[bots.expert(view)] == max(exact.values())
        return bots.expert(view)

    for seed in range(40):
        Game(watched, watched, rules=rules, seed=seed).finish()
    assert decisions >= 80


def test_chances_has_every_legal_move_until_the_game_is_over():
    game = Game(bots.simple, bots.simple, seed=3)
    while not game.scores:
        game.step()
    view = game.view()
    assert list(bots.chances(view)) == ["deal"]
    assert (bots.chances(view)["deal"] > 0.5) == (view.totals[view.seat] < view.totals[1 - view.seat])
    with pytest.raises(DojinError, match="game is over"):
        bots.chances(game.finish().view())


@pytest.mark.parametrize(
    "rules", [{"clear_at_reveal": True}, {"deck": dict.fromkeys(range(-99, 100), 5)}], ids=["reveal", "deck"]
)
def test_it_estimates_where_counting_would_take_seconds(rules):
    assert not is_exact(last_turn("3 ? ? ? / 5 ? ? ? / ? ? ? ?", 9, rounds=1, **rules).view())
