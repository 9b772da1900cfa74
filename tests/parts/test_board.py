"""The board through its events: what it offers, what it says, and what it never tells the browser."""

import json
import random

import pytest

from dojin_learn import Game, Rules, bots, language
from dojin_learn._parts.board import helpers
from dojin_learn._parts.board.odds import odds_panel
from dojin_learn._play.coach import advise
from dojin_learn._play.game import state_of

from ..chance.test_last_turn import finished
from .boards import ENDING_MOVES, at_board, ending

SMALL = {-2: 14, 3: 14, 7: 14}  # columns come often, and the draw pile runs out


def sara(**options):
    return Game("Sara", bots.simple, seed=7, **options)


@pytest.mark.parametrize("code", ["en", "fa"])
@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (["Sara", "Ali", "Mina"], Rules(deck=SMALL, rounds=1)),
        (["Sara", bots.simple], Rules(deck=SMALL, rounds=2, clearing="automatic", clear_at_reveal=True)),
        ([bots.greedy, "Sara", *[bots.simple] * 4], Rules(rounds=1)),
    ],
)
def test_each_legal_move_has_one_control_through_a_whole_game(code, players, rules):
    language(code)
    game, rng = Game(*players, rules=rules, seed=3), random.Random(1)
    hand = at_board(game, odds=True)
    while not game.over:
        assert sorted(hand.moves) == sorted(game.legal_moves)
        assert not hand.text(".dj-alert")
        assert all(card["aria-label"] for card in hand.page.select(".dj-place"))
        hand.play(rng.choice(game.legal_moves))
    assert hand.moves == []
    assert [seat["aria-label"] for seat in hand.page.select("[data-title=winner]")] == [
        state_of(game).names[seat] for seat in game.winners
    ]


def test_tables_that_differ_only_in_hidden_cards_and_seed_tell_the_browser_the_same():
    def told(hidden, seed):
        game = Game.from_grids(
            f"1 2 ?{hidden} ? / 4 4 ? ? / ? ? ? ?",
            "5 6 ? ? / ? ? ? ? / ? ? ? ?",
            discard=3,
            draws=[9],
            seed=seed,
        )
        hand = at_board(game, odds=True, coach=True)
        states = [hand.part.still(), hand.part.summary()]
        for action, value in [("coach", ""), ("sheet", "setup"), ("move", "draw"), ("sheet", "handin")]:
            hand.send(action, value=value)
            assert not hand.text(".dj-alert")
            states.append(hand.html)
        assert not hand.downloads
        return states

    assert told(12, 111) == told(-2, 222)


def test_the_seed_is_told_when_the_game_is_over_and_not_before():
    game = Game(bots.simple, bots.simple, seed=2**70 + 1, rules=Rules(rounds=1))
    hand = at_board(game)
    hand.press("step")
    assert str(2**70 + 1) not in hand.html
    hand.press("run")
    assert f"seed was {2**70 + 1}." in hand.text(".dj-bottom")


def test_a_bots_fault_shows_without_the_seed_and_leaves_the_game():
    def broken(view):
        return 1 / 0

    game = Game("Sara", broken, seed=424242)
    hand = at_board(game)
    hand.play("flip A1", "flip B1")
    assert "broken raised ZeroDivisionError" in hand.text(".dj-alert")
    assert "424242" not in hand.html
    assert list(game.view().grid.face_up) == ["A1"] and "flip B1" in hand.moves


def test_a_panel_that_fails_leaves_the_table_to_play(monkeypatch):
    hand = at_board(sara(), odds=True)
    monkeypatch.setattr("dojin_learn.odds.column", lambda *_: 1 / 0)
    hand.play("flip A1")
    assert "ZeroDivisionError" in hand.text(".dj-alert") and len(hand.moves) == 11


def test_a_click_on_a_table_that_has_changed_is_refused():
    game = Game("Sara", "Ali", seed=7)
    hand = at_board(game)
    first = hand.moment
    for move in ["flip A1", "flip A1", "flip B1", "flip C1"]:  # all before the first repaint
        hand.send("move", value=move, moment=first)
    assert [list(grid.face_up) for grid in game.view().grids] == [["A1", "B1"], []]
    assert not hand.text(".dj-alert")


def test_code_and_two_boards_stay_in_step():
    game = sara()
    one, other = at_board(game), at_board(game)
    game.flip("A1")
    one.play("flip B1")
    other.play("draw")
    assert game.view().phase == "drawn"
    assert one.page == other.page
    other.press("undo")
    assert one.moves == ["draw", "take"]
    one.press("redo")
    assert "discard" in other.moves
    other.mount.close()
    game.discard()
    assert "discard" in other.moves and "discard" not in one.moves


def test_the_table_shows_cards_sums_and_what_each_player_did():
    hand = at_board(ending())
    assert hand.text(".dj-now") == "Player 1 Draw a new card, or take the 9."
    assert hand.text(".dj-sum b") == "5 | 3"
    hand.play("take", "swap A1", "draw", "discard", "flip D3")
    assert hand.text(".dj-did") == "Took 9. Swapped out the 1 at A1. | Drew 12. Discarded it. Turned up D3."
    assert hand.text(".dj-sum b") == "13 | 2"
    assert [card["aria-label"] for card in hand.page.select("[data-mark=latest]")] == [
        "A1, card 9",
        "D3, card −1",
    ]


@pytest.mark.parametrize(
    ("mine", "theirs", "rules", "words", "scores"),
    [
        (8, 6, Rules(), "8 is not lower than 6 (Player 2). So it is doubled: 2 × 8 = 16.", "16 2 × 8 | 6"),
        (8, 8, Rules(), "8 is not lower than 8 (Player 2). So it is doubled: 2 × 8 = 16.", "16 2 × 8 | 8"),
        (6, 8, Rules(), "with 6, lower than every other sum. No doubling!", "6 | 8"),
        (-1, -2, Rules(), "2 × (-1) = -2. Doubling a negative sum makes it lower!", "-2 2 × (-1) | -2"),
        (-1, -2, Rules(double_negatives=False), "only a sum above 0 is doubled.", "-1 | -2"),
    ],
)
def test_the_end_of_a_round_is_explained_before_the_deal(mine, theirs, rules, words, scores):
    row = "1 -1 2 0 / -1 1 0 -2 / 0 0 0 ?"  # these add up to 0
    hand = at_board(Game.from_grids(row + str(mine), row + str(theirs), discard=9, rules=rules))
    hand.play(*["draw", "discard", "flip D3"] * 2)
    last = f"({mine})" if mine < 0 else mine
    assert hand.text(".dj-penalty").endswith(words)
    assert f"1 + (-1) + 2 + 0 + (-1) + 1 + 0 + (-2) + 0 + 0 + 0 + {last} = {mine}" in hand.text(".dj-summed")
    assert hand.text(".dj-scores tbody tr:first-child td") == f"1 | {scores}"
    assert hand.moves == ["deal"] and not hand.page.select(".dj-seat .dj-back")


def test_the_odds_panel_counts_what_was_seen():
    # Two 7s and one other card are seen in the first grid; with the rest that leaves 144 cards, 8 of them 7s.
    game = Game.from_grids("7 1 ? ? / 7 ? ? ? / ? ? ? ?", "2 3 ? ? / ? ? ? ? / ? ? ? ?", discard=-2)
    hand = at_board(game, odds=True)
    assert "Card 7: 5.6%, 8 of the 144 unseen cards" in [
        bar["title"] for bar in hand.page.select(".dj-odds-next [title]")
    ]
    assert hand.text(".dj-odds-columns .dj-outlook").startswith("A 5.6% | B 0.3%")  # 9/144 × 8/143
    # The unseen cards add up to 760 - 18. Taking: 15 - 7 - 2 + 9 × 742/144 = 52.375.
    assert hand.text("[data-better]") == "Take the -2 52.38"


def test_a_table_of_bots_is_stepped_through_and_stops_at_the_end_of_the_round():
    game, twin = (Game(bots.simple, bots.greedy, seed=7) for _ in range(2))
    hand = at_board(game)
    for _ in range(4):
        assert hand.moves == []
        hand.press("step")
        assert game.view() == twin.step().view()
    hand.press("run")
    hand.send("step")
    assert game.view().phase == "round_over"
    hand.play("deal")
    assert game.view().round == 2


def test_the_coach_speaks_only_when_asked_and_for_one_turn():
    game = Game.from_grids("12 1 ? ? / 7 ? ? ? / ? ? ? ?", "2 3 ? ? / ? ? ? ? / ? ? ? ?", discard=-2)
    hand = at_board(game, coach=True)
    assert not hand.page.select("[data-mark=best]")
    hand.press("coach")
    assert hand.page.select_one("[data-mark=best]")["data-move"] == "take"
    assert "Exact" in hand.text(".dj-coach") and "estimate" in hand.text(".dj-coach")
    hand.play("take")
    assert hand.page.select_one("[data-mark=best]")["data-move"].startswith("swap")
    hand.play("swap A1")
    assert not hand.page.select("[data-mark=best]")


def test_the_review_steps_back_to_a_mistake_of_either_person_and_returns():
    game = ending(draws=[-2, -1])
    hand = at_board(game)
    hand.play(*ENDING_MOVES)
    hand.tick()
    before, moves = hand.page, state_of(game).record.moves.copy()
    for seat, card in [(1, -1), (0, -2)]:
        hand.press("review", seat)
        hand.press("revisit", 1)
        assert hand.page.select_one("[aria-current]")["aria-label"] == f"Player {seat + 1}"
        assert hand.text(".dj-hand") == str(card)
        assert hand.page.select_one("[data-mark=played]")["data-place"] == "discards"
        assert hand.page.select_one(".dj-seat [data-mark=best]")
        assert hand.moves == []
    hand.press("revisit", 0)
    assert hand.page == before and state_of(game).record.moves == moves


def test_the_form_changes_the_same_game():
    game = sara()
    hand = at_board(game)
    seed = "۹" * 30
    hand.start(
        name0=" مینا ", kind1="person", kind3="greedy", deck="integers", rounds="2", seed=seed, odds="on"
    )
    assert game.players == ("مینا", "Player 2", "Greedy")
    assert game.seed == int("9" * 30) and game.rules == Rules(deck=Rules.integers().deck, rounds=2)
    assert hand.page.select(".dj-odds") and not hand.page.select(".dj-setup")
    hand.start(same_seed="on")
    assert (game.seed, game.rules.rounds, len(game.players)) == (int("9" * 30), 2, 3)


def test_the_form_keeps_a_learners_own_bot_and_rules():
    def mine(view):
        return bots.simple(view)

    game = Game("Sara", mine, rules=Rules(deck=SMALL, target=30), seed=1)
    at_board(game).start(seed="2")
    assert (game.seed, state_of(game).players[1].bot, game.rules) == (2, mine, Rules(deck=SMALL, target=30))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"seed": "7.5"}, "A seed is a whole number"),
        ({"seed": "7", "same_seed": "on"}, "not both"),
        ({"class_deal": "on"}, "needs the seed"),
        ({"name0": "x" * 201}, "1 to 200 letters"),
    ],
)
def test_a_bad_form_is_explained_and_changes_nothing(changes, words):
    game = sara().flip("A1")
    hand, view = at_board(game), game.view()
    hand.start(**changes)
    assert words in hand.text(".dj-alert")
    assert game.view() == view and hand.page.select(".dj-setup")


def test_a_game_in_progress_is_kept_when_another_takes_its_place():
    game = sara().flip("A1", "B1").draw()
    hand, view = at_board(game), game.view()
    hand.start(seed="8")
    assert game.seed == 8 and "unfinished game is kept" in hand.text(".dj-notice")
    hand.press("sheet", "setup")
    hand.press("resume")
    assert (game.seed, game.view()) == (7, view)
    assert game.undo().view().phase == "choose"


def test_a_download_opens_again_even_after_notepad():
    game = sara().flip("A1", "B1").draw()
    hand = at_board(game)
    hand.press("save")
    other = Game(seed=1)
    at_board(other).send("open", "game.json", file=hand.downloads[0].text.encode("utf-16"))
    assert (other.players, other.view()) == (game.players, game.view())


def test_a_wrong_file_is_named_and_changes_nothing():
    game = sara().flip("A1")
    hand, view = at_board(game), game.view()
    hand.send("open", "<b>half</b>.json", file=b'{"format": "dojin-game", "ver')
    assert hand.text(".dj-alert").startswith("<b>half</b>.json") and game.view() == view


def test_names_stay_text():
    name = '<img src=x>" data-move="deal'
    game = Game(name, bots.simple, seed=7, rules=Rules(rounds=1))
    hand = at_board(game)
    while not game.over:
        game.move(bots.simple(game.view()))
    for sheet in ("setup", "handin", "rules"):
        hand.press("sheet", sheet)
        assert not hand.page.select("img, [data-move]") and hand.text(".dj-name").startswith(name)


def test_the_language_of_one_board_changes_and_no_other():
    game = sara()
    hand, other = at_board(game), at_board(game)
    hand.send("language", value="fa")
    game.flip("A1")
    assert (hand.page.div["dir"], other.page.div["dir"]) == ("rtl", "ltr")
    assert "۴" in hand.page.select_one("[data-place=A1]").text


def test_the_rules_page_follows_the_games_rules():
    def page(rules):
        hand = at_board(sara(rules=rules))
        hand.press("sheet", "rules")
        return hand.text(".dj-rules")

    assert "you may clear it" in page(Rules()) and "5 of each of: -2." in page(Rules())
    assert "it is cleared" in page(Rules.skyjo()) and "if it is above 0" in page(Rules.skyjo())
    assert "after 3 rounds" in page(Rules.integers())


def test_a_class_deal_has_no_undo_or_coach_and_hands_in_its_first_try():
    game = Game()
    hand = at_board(game, coach=True)
    hand.start(name0="Sara", seed="7", class_deal="on")
    hand.play("flip A1", "flip B1")
    hand.send("undo")
    hand.send("coach")
    assert game.view().phase == "choose"
    assert not hand.page.select("[data-do=undo], [data-value=coach], .dj-coach, [data-mark=best]")
    hand.start(seed="7")
    assert "earlier try" in hand.text(".dj-notice")
    hand.play("flip C3", "flip D3")
    hand.press("sheet", "setup")
    assert not hand.page.select("[data-do=resume]")
    hand.press("sheet", "handin")
    hand.submit("handin")
    handed_in = json.loads(hand.downloads[0].text)
    assert [
        data["game"]["rounds"][0]["moves"][0] for *_, kind, data in handed_in["events"] if kind == "game"
    ] == ["flip A1", "flip C3"]


def test_a_hand_in_needs_a_name_and_opens_again_on_the_board():
    game = Game(seed=7).flip("A1", "B1")
    hand, view = at_board(game), game.view()
    hand.press("sheet", "handin")
    hand.submit("handin")
    assert hand.text(".dj-alert") and not hand.downloads
    hand.submit("handin", name="Mina")
    later = at_board(Game(seed=1))
    later.send("open", "mina.json", file=hand.downloads[0].text.encode())
    assert (later.part.game.view(), later.part.work.name) == (view, "Mina")


def test_the_coach_asked_during_the_opening_speaks_for_those_flips_alone():
    game = Game("Sara", "Ali", seed=7)
    hand, spoke = at_board(game, coach=True), []
    hand.press("coach")
    for move in ["flip A1", "flip B1", "flip A1", "flip B1", "draw", "swap A1", "draw"]:
        hand.play(move)
        spoke.append(bool(hand.page.select("[data-mark=best]")))
    assert spoke == [True] + [False] * 6


def test_advice_is_worked_out_once_for_a_table(monkeypatch):
    asked = []
    monkeypatch.setattr(helpers, "advise", lambda view, **how: asked.append(view) or advise(view, **how))
    hand = at_board(ending(), coach=True)
    hand.press("coach")
    hand.press("panel", "odds")
    hand.press("sheet", "rules")
    assert len(asked) == 1


def test_you_are_spoken_to_and_a_default_name_is_no_value_that_a_language_could_replace():
    game = Game("You", bots.random, rules=Rules(rounds=1), seed=1)
    while not game.over:
        game.move(bots.greedy(game.view()))
    hand = at_board(game)
    assert hand.text(".dj-words").startswith("You win, with a total of")
    hand.press("sheet", "setup")
    for code, you in ("fa", "شما"), ("en", "You"):
        hand.send("language", code)
        box = hand.page.select_one("[name=name0]")
        assert (box["value"], box["placeholder"]) == ("", you)
    hand.start()
    assert game.players[0] == "You"


def test_the_odds_of_a_last_turn_are_exact_and_give_no_sum_away():
    game = finished("0 0 1 2 / 4 5 0 1 / 2 5 -1 ?").draw()
    assert "discard 28.0%" in (shown := at_board(game, odds=True).text(".dj-odds-last"))
    assert "35 of the 125" in shown
    assert "add up" not in odds_panel(game.view(), sums=False).partition("dj-odds-next")[0]
