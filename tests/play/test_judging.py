"""The review's verdicts: by the chance of winning, and from what the player could see."""

from statistics import mean

import pytest

from dojin_learn import Game, Rules, bots, language
from dojin_learn._draw.review import mistake_words, quality_words
from dojin_learn._engine.rules import BOOK
from dojin_learn._expert import verdict
from dojin_learn._play.coach import advise
from dojin_learn._play.game import state_of
from dojin_learn._play.quality import quality
from dojin_learn._play.review import worst_decision

from ..engine.playing import play

# Taking the 12 to D3 clears the column and finishes on 9. On A1 it is a blunder.
MINE, OTHER = "0 1 2 12 / 1 0 1 12 / 2 1 1 ?", "2 3 4 1 / 3 2 1 4 / 1 4 2 ?"
BLUNDER = "take,swap A1,draw,discard,flip D3,draw,discard,flip D3"


def first_round(*players, seed, rules=BOOK):
    game = Game(*players, seed=seed, rules=rules)
    while not game.scores:
        game.step()
    return game


def blundered(mine=MINE + "5", other=OTHER + "1", draws=(9, 9), totals=(0, 0)):
    game = Game.from_grids(mine, other, discard=12, draws=draws, seed=1)
    record = state_of(game).record
    play(game, BLUNDER)
    dealt = record.dealt

    def with_totals(index):
        table = dealt(index)
        table.totals = totals
        return table

    record.dealt = with_totals
    return game.review()


def test_the_expert_loses_nothing():
    review = first_round(bots.expert, bots.simple, seed=1).review()
    assert (review.lost, review.mistakes()) == (0, ())


def test_a_blunder_is_named_with_the_better_move_and_a_reason():
    review = blundered()
    assert (review.mistakes()[0].number, review.turns[0].advice) == (1, "swap D3")
    assert 0.2 < review.turns[0].lost <= review.lost == sum(turn.lost for turn in review.turns)
    worst = quality([review]).mistakes[0]
    assert "three of 12 in column D" in worst.reason
    assert mistake_words(worst).startswith('Turn 1, holding 12: "swap with A1" was played')


def test_nobody_is_blamed_for_a_hidden_card():
    lucky, unlucky = blundered(mine=MINE + "-2"), blundered(mine=MINE + "11")
    assert lucky.sum != unlucky.sum
    assert [(turn.lost, turn.advice) for turn in lucky.turns] == [(t.lost, t.advice) for t in unlucky.turns]
    assert lucky.chances[:-1] == unlucky.chances[:-1]


@pytest.mark.parametrize("totals", [(-150, 99), (99, -150)])
def test_a_blunder_still_counts_once_the_game_is_decided(totals):
    review = blundered(totals=totals)
    assert review.lost < 0.02
    assert review.turns[0] in review.mistakes()
    played = quality([review])
    assert (played.grade, played.mistakes[0].decided) == ("learning", True)
    assert "in a level game" in mistake_words(played.mistakes[0])


def test_a_small_difference_is_no_mistake_and_the_worst_comes_first():
    review = first_round(bots.random, bots.random, seed=2).review()
    small = [turn for turn in review.turns if 0 < turn.lost < 0.005]
    assert small
    assert not set(small) & set(review.mistakes())
    losses = [turn.lost for turn in review.mistakes()]
    assert losses == sorted(losses, reverse=True) != []


def test_the_coach_and_the_review_agree():
    for turn in first_round(bots.random, bots.simple, seed=3).review().turns:
        worst = worst_decision(turn)
        if len(worst.view.grid.face_down) > 1:
            advice = advise(worst.view)
            assert advice[0].move == turn.advice == bots.expert(worst.view)
            shown = {given.move: advice[0].chance - given.chance for given in advice}
            assert shown.get(worst.move, 0) <= turn.lost


@pytest.mark.parametrize("players", [2, 4])
def test_the_chances_run_from_about_even_to_the_result(players):
    game = Game(*[bots.simple] * players, rules=Rules(target=50), seed=5).finish()
    firsts = [game.review(seat, round=1) for seat in range(players)]
    assert all(len(review.chances) == len(review.turns) + 1 for review in firsts)
    assert mean(review.chances[0] for review in firsts) == pytest.approx(1 / players, abs=0.05)
    assert sum(review.chances[-1] for review in firsts) == pytest.approx(1)
    assert [game.review(seat).chances[-1] for seat in range(players)] == [
        seat in game.winners for seat in range(players)
    ]


def test_it_orders_the_bots_as_their_wins_do():
    ordered = bots.expert, bots.simple, bots.greedy, bots.random
    played = [quality(first_round(bot, bots.simple, seed=n).review() for n in range(4)) for bot in ordered]
    assert [each.per_turn for each in played] == sorted({each.per_turn for each in played})
    assert (played[0].grade, played[-1].grade) == ("excellent", "learning")
    language("fa")
    assert "عالی" in quality_words(played[0])


def test_there_is_no_verdict_where_the_expert_cannot_judge():
    rules = Rules(deck=dict.fromkeys(range(1, 27), 1), rounds=1)
    review = first_round(bots.random, bots.greedy, seed=1, rules=rules).review()
    assert (review.lost, review.mistakes(), quality([review])) == (0, (), None)


def test_the_exact_figures_never_ask_the_expert(monkeypatch):
    monkeypatch.setattr(verdict, "rank_moves", None)
    review = first_round(bots.greedy, bots.simple, seed=99).review()
    assert review.start + review.choices + review.luck == review.sum
    assert "choices" in repr(review) and "moves" in repr(review.turns)
    with pytest.raises(TypeError):
        review.mistakes()
