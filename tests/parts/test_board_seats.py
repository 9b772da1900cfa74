"""The board in a live class: a seat to a device, and a pupil's page that is told no secret."""

import pytest

from dojin_learn import Game, Rules, bots

from .boards import ENDING_MOVES, at_board, ending

SEED = 918273645
ACTIONS = "move panel sheet language answer solve resume review revisit turn start nonsense"


def actions(hand):
    controls = hand.page.select("[data-do], [data-file]")
    return {control.get("data-value") or control.get("data-do") or "open" for control in controls}


def test_a_device_moves_for_its_own_seat_alone_and_anyone_deals():
    game = ending()
    first, second = (at_board(game, seat=seat, served=True) for seat in range(2))
    assert second.text(".dj-now") == "Player 1 Playing now. Wait for your turn." and second.moves == []
    assert second.page.select_one("[data-near]")["aria-label"] == "Player 2"
    second.send("move", "draw", moment=second.moment)
    assert game.view().phase == "choose"
    first.play(*ENDING_MOVES[:3])
    assert (first.moves, second.moves) == ([], ["draw", "take"])
    second.play(*ENDING_MOVES[3:])
    assert first.moves == second.moves == ["deal"]
    moment = first.moment
    second.play("deal")
    first.send("move", "deal", moment=moment)
    assert (game.view().round, first.text(".dj-alert")) == (2, "")


def test_a_seat_cannot_change_or_copy_the_shared_game():
    game = Game("Sara", "Ali", seed=SEED, rules=Rules(rounds=1)).flip("A1", "B1").flip("A1").undo()
    hand, view = at_board(game, seat=0), game.view()
    assert actions(hand) == {"odds", "coach", "sums", "scores", "rules"}
    for action in ("undo", "redo", "start", "resume", "open", "save", "handin", "sheet"):
        hand.send(action, "setup", form={"kind0": "person", "kind1": "person", "name": "Sara"}, file=b"{}")
    assert (game.view(), hand.downloads, hand.text(".dj-alert, .dj-setup")) == (view, [], "")
    while not game.over:
        game.move(bots.simple(game.view()))
    assert str(SEED) not in hand.html and not actions(hand) & {"save", "setup"}


def test_a_seats_sum_waits_while_the_others_play():
    game = ending()
    mine, theirs = at_board(game, seat=0, sums=True), at_board(game, seat=1, sums=True)
    mine.play("take", "swap A1")
    theirs.play("draw", "swap B1")
    assert (mine.text("form .dj-equation"), theirs.text("form .dj-equation")) == ("9 - 1 =", "12 - 1 =")


def test_odds_and_coach_are_about_ones_own_move():
    hand = at_board(ending(), seat=1, odds=True, coach=True)
    hand.send("coach")
    assert hand.text(".dj-subtitle") == "The next draw" and not hand.page.select("[data-mark=best]")


@pytest.mark.parametrize("class_deal", [False, True])
def test_a_pupils_page_gets_a_file_or_a_seed_only_when_they_hide_nothing(class_deal):
    game = Game("Sara", bots.simple, seed=SEED, rules=Rules(rounds=1), class_deal=class_deal)
    hand = at_board(game, served=True)
    hand.play("flip A1")
    for action in ("save", "handin"):
        hand.send(action, form={"name": "Sara"})
    assert not actions(hand) & {"save", "open", "handin"} and not hand.downloads
    while not game.over:
        game.move(bots.simple(game.view()))
    assert not hand.page.select("[data-tick]")  # a review is worked out only for a click
    hand.send("save")
    assert (str(SEED) in hand.html, bool(hand.downloads)) == (not class_deal, not class_deal)
    hand.start(same_seed="on", class_deal=None)
    assert (game.seed == SEED) == (not class_deal)


def test_the_first_lessons_offer_no_odds_or_coach():
    hand = at_board(ending(), helpers=False, odds=True, coach=True)
    hand.send("coach")
    hand.start(odds="on")
    hand.press("sheet", "setup")
    assert not hand.page.select("[data-value=odds], [data-value=coach], [name=odds], .dj-odds, .dj-coach")


@pytest.mark.parametrize("value", ["", "-1", "9" * 2000, "²", "flip Z9", "<b>"], ids=lambda text: text[:9])
def test_any_text_in_an_event_leaves_the_game_and_the_board_whole(value):
    game = ending()
    hand, view = at_board(game, sums=True), game.view()
    for action in ACTIONS.split():
        hand.send(action, value, form=dict.fromkeys(["question", "answer", "deck", "rounds", "kind5"], value))
        assert "Something went wrong" not in hand.html
    assert game.view() == view and hand.moves == ["draw", "take"]
