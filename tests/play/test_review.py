from fractions import Fraction
from statistics import mean, stdev

import pytest
from hypothesis import given, settings

from dojin_learn import DojinError, Game, Rules, bots

from ..engine.playing import SMALL, people, play, random_play, tables


@settings(max_examples=25)
@given(tables())
def test_the_parts_add_up_exactly(table):
    game = people(*table)
    list(random_play(game))
    for seat, grid in enumerate(game.view().grids):
        review = game.review(seat)
        assert review.start + review.choices + review.luck == review.sum == grid.sum
        assert review.start == 12 * Fraction(sum(game.rules.cards), len(game.rules.cards))
        assert review.sum + review.penalty == review.score == game.scores[-1][seat]
        assert all(turn.advice in turn.view.legal_moves for turn in review.turns)


@pytest.mark.parametrize(
    ("bot", "deck"), [(bots.simple, Rules().deck), (bots.random, Rules().deck), (bots.greedy, SMALL.deck)]
)
def test_luck_averages_zero(bot, deck):
    games = (
        Game(bot, bots.simple, rules=Rules(deck=deck, rounds=1), seed=seed).finish() for seed in range(300)
    )
    luck = [float(game.review(0).luck) for game in games]
    assert abs(mean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5


def test_a_round_worked_by_hand():
    # 23 cards are seen and the three unseen are 0, 6 and 12, so a hidden card is worth 6.
    rules = Rules(deck={0: 1, 1: 8, 2: 8, 3: 6, 6: 1, 9: 1, 12: 1})
    mine, other = "9 1 2 3 / 1 2 3 1 / 2 3 1 ?12", "1 2 3 2 / 2 3 1 1 / 3 1 2 ?0"
    game = Game.from_grids(mine, other, discard=2, rules=rules)
    review = play(game, "take,swap D3,draw,discard,flip D3").review()
    # The 2 would have saved 7 on the 9, and saves 4 on the hidden card.
    assert (review.start, review.choices, review.luck, review.sum) == (34, -4, 0, 30)
    assert (review.penalty, review.score) == (30, 60)
    [turn] = review.turns
    assert turn.moves == ("take", "swap D3")
    # The other player sees the 12 go, which leaves 0 and 6: from 27 to 24, by luck. A drawn 0 would replace
    # the hidden 6, and a drawn 6 shows that the 0 is hidden. Either way the choice to draw makes 21.
    theirs = game.review(1)
    assert (theirs.start, theirs.choices, theirs.luck, theirs.sum, theirs.penalty) == (27, -3, -3, 21, 0)


def test_the_last_finished_round_is_reviewed_while_the_next_is_played():
    game = Game(bots.simple, bots.simple, seed=4)
    with pytest.raises(DojinError, match="No round has ended"):
        game.review()
    while not game.scores:
        game.step()
    first = game.review()
    assert game.step().step().review() == first == game.finish().review(round=1) != game.review()
    with pytest.raises(DojinError, match="seat"):
        game.review(2)
