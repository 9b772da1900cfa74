"""The review to click, alone and on the board."""

import pickle

import pytest

from dojin_learn import Game, Rules, bots, language
from dojin_learn._base.text import current_language
from dojin_learn._parts.board.review import ReviewPart
from dojin_learn._play.game import state_of
from dojin_learn._work.work import Work

from ..draw.strokes import strokes
from ..engine.playing import play
from ..play.test_judging import BLUNDER, MINE, OTHER, first_round
from .boards import Hand, at_board


def blundered():
    return play(Game.from_grids(MINE + "5", OTHER + "1", discard=12, draws=(9, 9), seed=1), BLUNDER)


def alone(game, work=None):
    return Hand(ReviewPart(work or Work(), current_language(), game.review()))


def on_board(game, work=None, **options):
    hand = at_board(game, work, **options)
    hand.press("review")
    return hand


@pytest.mark.parametrize("shown", [alone, on_board])
def test_a_mistake_on_the_graph_opens_its_turn_and_can_be_tried_again_on_a_copy(shown):
    game, work = blundered(), Work()
    work.rename("Sara")
    hand = shown(game, work)
    moves, games = state_of(game).record.moves.copy(), len(list(work.record.store.since(0)))
    assert hand.page.select_one(".dj-line-chart button")["data-value"] == "1"
    assert len(strokes(hand.page.select_one(".dj-line-chart img")["src"])) == 2 * 3  # card, move and luck
    assert "the expert's estimates" in hand.text(".dj-review")
    hand.press("revisit", 1)
    assert "three of 12 in column D" in hand.text(".dj-now")
    assert [hand.page.select_one(f"[data-mark={how}]")["data-place"] for how in ("played", "best")] == [
        "A1",
        "D3",
    ]
    assert hand.moves == []
    hand.press("retry")
    assert sorted(hand.moves) == ["draw", "take"]  # before the turn's first choice
    hand.play("take", "swap B1")
    assert 'would choose "swap with D3"' in hand.text(".dj-now")
    hand.press("retry")
    hand.play("take", "swap D3", "clear")
    assert "This time the round scored 9." in hand.text(".dj-now")
    hand.send("move", "deal")
    assert (hand.moves, "scored 9." in hand.text(".dj-now")) == ([], True)
    assert (state_of(game).record.moves, len(list(work.record.store.since(0)))) == (moves, games)
    hand.press("revisit", 1)
    hand.press("revisit", 0)
    assert not hand.page.select(".dj-past")


@pytest.mark.parametrize("shown", [alone, on_board])
def test_a_class_deal_is_looked_at_but_never_tried_again(shown):
    game = Game("Sara", bots.simple, seed=3, class_deal=True)
    while not game.scores:
        game.move(bots.random(game.view()))
    hand = shown(game)
    hand.press("revisit")
    hand.send("retry")
    assert hand.page.select(".dj-past")
    assert (hand.moves, hand.page.select("[data-do=retry]")) == ([], [])


def test_a_review_outlives_its_game_and_holds_no_bot_of_a_user():
    game = Game(bots.random, lambda view: bots.simple(view), seed=2).finish()
    review = pickle.loads(pickle.dumps(game.review(round=2)))
    game.undo()
    hand = Hand(ReviewPart(Work(), "en", review))
    for event in ("retry", ""), ("revisit", "9" * 99), ("move", "draw"), ("revisit", "2"), ("retry", ""):
        hand.send(*event)
    trial = hand.part.trial.game.view()
    assert (trial.round, trial == review.turns[1].decisions[0].view) == (2, True)
    assert sorted(hand.moves) == sorted(trial.legal_moves)
    assert not hand.text(".dj-alert")


@pytest.mark.parametrize("code", ["en", "fa"])
def test_every_row_of_figures_adds_up(code):
    language(code)
    hand = alone(first_round(bots.random, bots.simple, seed=4))
    rows = [row.split(" | ") for row in (hand.text(f"details td:nth-child({at})") for at in (3, 4, 5, 6))]
    cards, moves, lucks, chances = ([float(cell.replace("٫", ".") or 0) for cell in row] for row in rows)
    assert len(chances) > 10
    for at in range(1, len(chances)):
        assert chances[at - 1] + cards[at] + moves[at] + lucks[at] == pytest.approx(chances[at])
        assert 0 <= round(chances[at - 1] + cards[at] + moves[at], 1) <= 100  # none gives up what it hasn't
    assert max(moves) == 0 > min(moves)


def test_without_a_verdict_there_is_no_graph_and_no_praise():
    rules = Rules(deck=dict.fromkeys(range(1, 27), 1), rounds=1)
    hand = alone(first_round(bots.random, bots.greedy, seed=1, rules=rules))
    hand.press("revisit", 1)
    assert "can't judge" in hand.text(".dj-review")
    assert not hand.page.select(".dj-line-chart")
    assert "expert" not in hand.text(".dj-now")


def test_a_notebook_gets_the_widget_with_a_still_picture_and_the_plain_line():
    review = blundered().review()
    bundle = review._repr_mimebundle_()
    assert bundle["text/plain"] == repr(review)
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert "line-chart" in bundle["text/html"]
    assert "<button" not in bundle["text/html"] + review._repr_html_()
