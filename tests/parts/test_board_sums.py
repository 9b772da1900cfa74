"""Sums mode: the right sums are asked, none is given away, and nobody is stuck."""

import random

import pytest

from dojin_learn import Game, Rules, bots, language

from .boards import ENDING_MOVES, at_board, ending

OTHER = "5 6 ? ? / ? ? ? ? / ? ? ? ?"


def asked(hand):
    return hand.text("form .dj-equation") or hand.text(".dj-quiz form button")


def answer(hand, text):
    """Give the right answer, and go on."""
    hand.submit("answer", answer=str(text))
    assert hand.page.select("[data-correct=yes]"), hand.text(".dj-quiz")
    if hand.page.select("[data-do=next]"):
        hand.press("next")


def swapping_minus_two():
    hand = at_board(Game.from_grids("-2 1 ? ? / ? ? ? ? / ? ? ? ?", OTHER, discard=3), sums=True, odds=True)
    hand.play("take", "swap A1")
    return hand


def test_who_starts_is_worked_out_before_the_table_tells():
    game = Game("Sara", bots.simple, seed=7)  # Sara's 4 and -2, against 1 and 9
    hand = at_board(game, sums=True)
    hand.play("flip A1", "flip C3")
    assert game.view().turns == 1  # the bot has started, which the board holds back
    assert (asked(hand), hand.text(".dj-sum b"), hand.moves) == ("4 + (-2) =", "? | ?", [])
    answer(hand, 2)
    assert (asked(hand), hand.text(".dj-sum b")) == ("1 + 9 =", "2 | ?")
    answer(hand, 10)
    assert asked(hand) == "2 | 10"
    assert not hand.page.select("[aria-current], .dj-who") and hand.text(".dj-did") == " | "
    answer(hand, "#2")
    assert "Simple will start." in hand.text(".dj-quiz")
    assert (hand.moves, hand.text(".dj-sum b")) == (["draw", "take"], "? | ?")


def test_a_mistake_is_explained_then_comes_a_hint_and_then_the_worked_answer():
    hand = swapping_minus_two()
    assert asked(hand) == "3 - (-2) ="
    hand.send("move", value="draw")
    hand.submit("answer", answer="what?")  # no answer, so no miss
    hand.submit("answer", answer="1")
    explanation = hand.text(".dj-verdict")
    assert not hand.page.select(".dj-clue, [data-do=solve]")
    hand.submit("answer", answer="40")
    assert "" != hand.text(".dj-verdict") != explanation != ""
    assert hand.page.select(".dj-clue") and "5" not in hand.text(".dj-quiz") and hand.moves == []
    hand.submit("answer", answer="41")
    assert hand.text(".dj-equation") == "3 - (-2) = 3 + 2 = 5"
    assert hand.page.select(".dj-drawing > *") and hand.moves == ["draw", "take"]
    assert [answer.attempts for answer in hand.part.work.sheet.answers.values()] == [["1", "40", "41"]]


def test_after_two_misses_the_worked_answer_can_be_asked_for():
    hand = swapping_minus_two()
    hand.submit("answer", answer="1")
    hand.submit("answer", answer="2")
    hand.press("solve")
    assert hand.text(".dj-equation").endswith("= 5") and hand.moves == ["draw", "take"]


def test_after_an_undo_the_same_swap_is_not_asked_again_and_another_is():
    hand = swapping_minus_two()
    answer(hand, "۵")
    hand.press("undo")
    hand.play("swap A1")
    assert asked(hand) == ""
    hand.press("undo")
    hand.play("swap B1")
    assert asked(hand) == "3 - 1 ="


@pytest.mark.parametrize(("rules", "then"), [(Rules(), ["clear", "keep"]), (Rules.skyjo(), ["draw", "take"])])
def test_what_clearing_changes_is_asked(rules, then):
    game = Game.from_grids("-2 1 ? ? / -2 ? ? ? / ?9 ? ? ?", OTHER, discard=-2, rules=rules)
    hand = at_board(game, sums=True)
    hand.play("take", "swap A3")
    assert asked(hand) == "-2 - 9 ="
    answer(hand, -11)
    assert asked(hand) == "0 - (-6) ="
    answer(hand, 6)
    assert hand.moves == then


def test_the_end_of_a_round_shows_each_figure_only_once_it_is_worked_out():
    hand = at_board(ending(rules=Rules(rounds=1)), sums=True, odds=True, coach=True)
    hand.press("panel", "scores")
    hand.play(*ENDING_MOVES)
    for question, right, sums, totals in [
        ("1 + 2 + 0 + (-1) + 2 + 0 + 1 + (-2) + 0 + 3 + (-1) + 3 =", 8, "? | ?", "0 | 0"),
        ("0 + 1 + (-1) + 0 + 1 + (-2) + 2 + 0 + 2 + 0 + 4 + (-1) =", 6, "8 | ?", "0 | 0"),
        ("8 | 6", "#2", "8 | 6", "0 | 0"),
        ("2 × 8 =", 16, "8 | 6", "0 | 0"),
        ("0 + 16 =", 16, "8 | 6", "0 | 0"),
        ("0 + 6 =", 6, "8 | 6", "16 | 0"),
    ]:
        assert (asked(hand), hand.text(".dj-sum b"), hand.text(".dj-total b")) == (question, sums, totals)
        assert not hand.page.select(".dj-round, .dj-review, .dj-odds, tbody tr + tr, [data-title=winner]")
        answer(hand, right)
    assert hand.text(".dj-scores td + td b") == "16 | 6" and hand.page.select("[data-title=winner]")


def test_no_panel_label_or_picture_gives_a_sum_away():
    # The face-up sum is 57, and taking the 0 in place of the 12 changes it by 12.
    game = Game.from_grids("12 11 10 9 / 8 7 ? ? / ? ? ? ?", OTHER, discard=0)
    for sums in (False, True):
        hand = at_board(game, sums=sums, odds=True, coach=True)
        hand.press("coach")
        page, picture = hand.html, hand.part.still()
        # 57 - 12 + 6 × 692/141 = 74.45 is the expected sum after taking.
        leaks = [">57<" in page, "74.4" in page, " 57" in picture]
        hand.play("take")
        leaks.append("goes down by" in hand.text(".dj-coach"))
        assert leaks == [not sums] * 4
        hand.press("undo")


@pytest.mark.parametrize("code", ["en", "fa"])
def test_whole_games_ask_true_sums_and_most_have_a_negative_number(code):
    language(code)
    questions = []
    for seed in range(2):
        game, rng = Game("Sara", bots.simple, rules=Rules.integers(), seed=seed), random.Random(seed)
        hand = at_board(game, sums=True)
        while (question := asked(hand)) or not game.over:
            if not question:
                hand.play(rng.choice(hand.moves))
                continue
            questions.append(question)
            if question.endswith("="):
                answer(hand, eval(question[:-1].replace("×", "*")))
            else:
                options = [int(option) for option in question.split("|")]
                answer(hand, f"#{options.index((min if game.scores else max)(options)) + 1}")
    assert sum("(-" in question or question[0] == "-" for question in questions) > len(questions) / 2


def test_switching_off_and_on_at_a_question_does_not_show_its_answer():
    hand = swapping_minus_two()
    for _ in range(3):
        hand.press("panel", "sums")
        assert (asked(hand), hand.text(".dj-sum b"), hand.moves) == ("3 - (-2) =", "? | ?", [])
    assert "goes off once" in hand.text(".dj-quiz")
    answer(hand, 5)
    assert (hand.text(".dj-sum b"), hand.moves) == ("4 | 11", ["draw", "take"])


def test_a_sum_that_was_on_show_is_not_asked_on_switching_on():
    hand = at_board(ending())
    hand.play("take", "swap A1")
    hand.press("panel", "sums")
    assert asked(hand) == ""
    hand.play("draw", "swap B1")
    assert asked(hand) == "12 - 1 ="


def test_the_same_wrong_answer_sent_twice_is_one_miss():
    hand = swapping_minus_two()
    for _ in range(3):
        hand.submit("answer", answer="1")
    assert asked(hand) == "3 - (-2) =" and not hand.page.select(".dj-clue")


@pytest.mark.parametrize("typed", ["dunno", "3 + 4", "1/0"])
def test_the_help_for_a_whole_sum_offers_no_fraction(typed):
    hand = at_board(Game("Sara", bots.simple, seed=7), sums=True)
    hand.play("flip A1", "flip B1")
    hand.submit("answer", answer=typed)
    assert hand.text(".dj-verdict") == "Write the result as one whole number, such as 7 or -2."
