"""The board's parts on their own."""

import random
from itertools import cycle

import pytest

from dojin_learn import Game, Rules, bots
from dojin_learn._parts.board import Cards, Odds, Piles, Position, Replay, Scores
from dojin_learn._play.game import state_of
from dojin_learn._work.work import Work

from .boards import ENDING_MOVES, Hand, ending

SEVENS = "7 ? ? ? / 7 ? ? ? / ? ? ? ?", "? ? ? ? / ? ? ? ? / ? ? ? ?"


def shown(kind, game, *more):
    return Hand(kind(Work(), "en", game, *more))


def test_cards_and_piles_play_a_whole_game():
    game = Game("Sara", "Ali", rules=Rules(deck={-2: 14, 3: 14, 7: 14}, rounds=2), seed=3)
    hands, rng = [shown(Cards, game, 0), shown(Cards, game, 1), shown(Piles, game)], random.Random(1)
    answers = cycle(["clear", "keep"])
    while not game.over:
        owners = [(move, hand) for hand in hands for move in hand.moves]
        assert sorted(move for move, _ in owners) == sorted(game.legal_moves)
        assert not hands[1 - game.view().seat].moves
        move, hand = rng.choice(owners)
        if game.view().phase == "triple":
            move = next(answers)
        hand.play(move)
    assert {"clear", "keep", "deal"} <= set(state_of(game).record.moves)
    assert "The winner is" in hands[2].text(".dj-now")


def test_odds_and_scores_follow_the_game():
    game = ending()
    odds, scores = shown(Odds, game), shown(Scores, game)
    # Eleven and ten cards lie face up, and one on the discard pile.
    assert "128 unseen cards" in odds.html and scores.text("td") == "Total | 0 | 0"
    for move in ENDING_MOVES:
        game.move(move)
    assert "round is over" in odds.html and scores.text("td") == "1 | 16 2 × 8 | 6 | Total | 16 | 6"


def test_cards_of_a_seat_that_a_new_game_lacks_say_so():
    game = Game("Sara", "Ali", "Mina")
    hand = shown(Cards, game, 2)
    state_of(game).become(state_of(Game("Sara", "Ali")))
    assert hand.text(".dj-block") == "Empty seat"


@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_replay_stops_where_step_does_and_shows_no_card_early(players):
    rules = Rules(deck={-2: 30, 3: 30, 7: 30}, rounds=2)
    game, twin = (Game(*[bots.simple] * players, rules=rules, seed=4) for _ in range(2))
    hand, changes = shown(Replay, game.finish()), state_of(game).changes
    while not twin.over:
        assert hand.part.view == twin.view() and "data-move" not in hand.html
        face_down = sum(len(grid.face_down) for grid in twin.view().grids)
        assert hand.html.count(", face down") == face_down
        hand.send("forward")
        twin.step()
    assert (hand.part.turn, hand.part.view) == (hand.part.last, game.view())
    assert state_of(game).changes == changes


def test_a_replay_plays_to_its_end_and_follows_a_game_that_goes_on_or_back():
    game = Game(bots.simple, bots.greedy, seed=1)
    hand = shown(Replay, game)
    hand.send("back")
    assert (hand.part.turn, hand.part.last) == (0, 0)
    game.step().step().step()
    hand.press("play")
    for turn in (1, 2, 3):
        hand.tick()
        assert hand.part.turn == turn
    assert not hand.page.select("[data-tick]")
    game.undo()
    assert hand.text(".dj-whereabouts") == "Round 1, step 2 of 2"
    for text, turn in [("1", 1), ("x", 1), ("-1", 1), ("99", 2)]:
        hand.send("turn", text)
        assert hand.part.turn == turn


def test_a_position_is_edited_and_an_impossible_one_is_refused_with_the_reason():
    rules = Rules(deck={4: 30, 5: 30, 7: 2})
    hand = shown(Position, Game.from_grids(*SEVENS, discard=4, rules=rules))
    hand.press("pick", "1 B2")
    hand.press("put", 7)
    assert "7" in hand.text(".dj-penalty") and hand.part.view.grids[1].face_up == {}
    for place, card in [("0 A1", "?"), ("1 B2", 7), ("0 discards", 5)]:
        hand.press("pick", place)
        hand.press("put", card)
    wanted = "? ? ? ? / 7 ? ? ? / ? ? ? ?", "? ? ? ? / ? 7 ? ? / ? ? ? ?"
    assert hand.part.view == Game.from_grids(*wanted, discard=5, rules=rules).view()
    assert not hand.page.select(".dj-penalty, [data-move], [data-value='?']")
