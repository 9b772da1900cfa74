import re
from fractions import Fraction

import pytest
from hypothesis import given, settings

from dojin_learn import Game, Rules, bots, language, odds
from dojin_learn._chance.value import outcomes
from dojin_learn._draw.coach import advice_picture
from dojin_learn._draw.review import mistake_words
from dojin_learn._draw.tags import markup
from dojin_learn._play.coach import advise, penalty, why_better
from dojin_learn._play.coach.causes import causes
from dojin_learn._play.coach.penalty import chance_of_doubling
from dojin_learn._play.coach.plans import Plan
from dojin_learn._play.coach.reasons import reason
from dojin_learn._play.game import state_of
from dojin_learn._play.quality import mistake_of

from ..chance.test_last_turn import finished
from ..engine.playing import people, play, random_play, tables

DOWN = "? ? ? ? / ? ? ? ? / ? ? ? ?"
NEARLY = "0 1 2 3 / 1 2 3 0 / 2 3 0 ?"  # 17 showing


@pytest.mark.parametrize(
    ("mine", "other", "discard", "slot", "said"),
    [
        (
            "9 ? ? ? / ? ? ? ? / ? ? ? ?",
            DOWN,
            -2,
            "A1",
            "The −2 replaces your 9, so your sum goes down by 11.",
        ),
        ("-1 ? ? ? / ? ? ? ? / ? ? ? ?", DOWN, 3, "A1", "your sum goes up by 4."),
        ("7 ? ? ? / 7 ? ? ? / ? ? ? ?", DOWN, 7, "A3", "three of 7 in column A"),
        ("7 ? ? ? / ? ? ? ? / ? ? ? ?", DOWN, 7, "A3", "about 5.0 on average. That makes a pair"),
        ("9 ? ? ? / ? ? ? ? / ? ? ? ?", "9 ? ? ? / 9 ? ? ? / ? ? ? ?", 0, "A1", "could take the 9"),
        (NEARLY, DOWN, -1, "D3", "This finishes the round"),
        (NEARLY, DOWN, -1, "D1", "don't finish the round yet"),
    ],
)
def test_a_reason_states_the_facts_of_the_swap(mine, other, discard, slot, said):
    view = Game.from_grids(mine, other, discard=discard).view()
    assert said in reason(Plan(view, "take", f"swap {slot}"), sums=True)
    assert " by " not in reason(Plan(view, "take", f"swap {slot}"), sums=False)


def test_the_reason_to_draw_counts_the_lower_cards():
    view = Game.from_grids("0 ? ? ? / ? ? ? ? / ? ? ? ?", DOWN, discard=2).view()
    assert "39 of the 148" in reason(Plan(view, "draw"), sums=True)  # 5 + 10 + 14 + 10


def test_the_chance_of_doubling_counts_the_others_last_turn():
    # Every unseen card is a 9, so the other player lies on 11 + 9 = 20, above the finisher's 17.
    # But the swap discards a 9, which completes no column; a last turn can't bring them below 17.
    rules = Rules(deck={0: 8, 1: 6, 2: 5, 3: 4, 9: 9})
    other = "0 1 0 1 / 1 0 2 2 / 3 1 0 ?"
    view = Game.from_grids(NEARLY, other, discard=0, rules=rules).view()
    assert chance_of_doubling(Plan(view, "take", "swap D3")) == 0
    assert chance_of_doubling(Plan(view, "take", "swap D1")) is chance_of_doubling(Plan(view, "draw")) is None
    # With two 9s above the hidden one they lie on 35, and yet clear that column and end on 8.
    rules = Rules(deck={0: 8, 1: 5, 2: 4, 3: 4, 9: 9})
    view = Game.from_grids(NEARLY, "0 1 0 9 / 1 0 2 9 / 3 1 0 ?", discard=0, rules=rules).view()
    assert chance_of_doubling(Plan(view, "take", "swap D3")) == 1


def test_the_simulated_chance_is_near_the_exact_one():
    # Of the 40 unseen cards 10 are 50 and 30 are 0. The other player shows 22, and can end between 19 and 22
    # by taking the discarded 0, so the flip is doubled exactly when it shows a 50.
    rules = Rules(deck={0: 35, 1: 5, 2: 8, 3: 6, 50: 10})
    other = "3 2 1 2 / 2 3 2 1 / 1 2 3 ?"
    game = Game.from_grids(NEARLY, other, discard=0, draws=[0], rules=rules).draw().discard()
    assert (
        abs(chance_of_doubling(Plan(game.view(), "flip D3")) - Fraction(1, 4)) < 0.065
    )  # three standard errors


@settings(max_examples=12)
@given(tables())
def test_advice_is_legal_led_by_the_expert_and_drawn_in_both_languages(table):
    game = people(*table)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(penalty, "ENDINGS", 3)
        for count, _ in enumerate(random_play(game)):
            view = game.view()
            if view.phase == "round_over":
                break
            if count % 7 == 0 or view.triple or len(view.grid.face_down) < 2:
                language(["en", "fa"][count % 2])
                advice = advise(view)
                assert advice[0].move == bots.expert(view)
                assert all(given.move in view.legal_moves and given.reason for given in advice)
                assert "{" not in advice_picture(advice)
    assert advise(game.view()) == ()


def test_exact_figures_and_estimates_are_labelled_apart():
    view = Game.from_grids(NEARLY, "0 0 -1 -1 / -1 -1 0 0 / 1 1 1 ?", discard=-2).take().view()
    assert advise(view)[0].doubled is None  # finishing is a bad move here, and is shown all the same
    picture = advice_picture(advise(view))
    assert "Exact</span> Expected sum after this turn: 15.00" in picture
    assert "estimate</span> Chance to win" in picture
    assert "Simulated estimate</span> <b>Chance of being doubled" in picture


def test_the_figure_is_that_of_the_slot_that_the_reason_names():
    # A pair of 7s is worth more to the expert than being rid of the 9. The 145 unseen cards add up to 728.
    view = Game.from_grids("7 ? ? 9 / ? ? ? ? / ? ? ? ?", "3 ? ? ? / ? 6 ? ? / ? ? ? ?", discard=7).view()
    [take] = [given for given in advise(view) if given.move == "take"]
    assert take.reason.startswith("Put it on A2")
    assert take.expected_sum == 7 + 7 + 9 + 9 * Fraction(728, 145)
    # Here the unseen cards add up to 720, and the lowest sum comes from replacing the 11 on C2.
    view = Game("Sara", bots.simple, seed=7).flip("B1", "C2").view()
    [take] = [given for given in advise(view) if given.move == "take"]
    replaced = view.grid.face_up.get(take.reason.removeprefix("Put it on ")[:2], Fraction(720, 145))
    assert take.expected_sum == 21 + 10 * Fraction(720, 145) + 9 - replaced


@pytest.mark.parametrize("sums", [True, False])
def test_against_odds_the_reason_speaks_for_its_move_and_the_note_stays(sums):
    against, disagreements = re.compile("goes up|stays the same|Careful|raises? your sum"), 0
    for step in state_of(Game(bots.expert, bots.simple, rules=Rules(rounds=1), seed=7).finish()).steps():
        view, results = step.before, outcomes(step.before)
        if len(view.grid.face_down) > 1 and results[bots.expert(view)] > min(results.values()):
            advice, disagreements = advise(view, sums=sums), disagreements + 1
            assert not against.search(advice[0].reason)
            note = advice[0].beside_odds
            assert "Odds favours" in note or view.phase == "choose"
            assert str(markup(note)) in advice_picture(advice, sums=sums)
    assert disagreements > 5


def test_a_pair_that_costs_points_is_not_argued_against():
    game = Game.from_grids("7 ? ? 0 / ? ? ? ? / ? ? ? ?", DOWN, discard=12, draws=[7]).draw()
    assert advise(game.view())[0].reason.startswith(
        "That makes a pair in column A: one more 7 and the column can go. That is 8 of the 146 unseen cards."
    )


@pytest.mark.parametrize(
    ("mine", "other", "advice", "move", "said"),
    [
        ("9 8 ? ? / ? ? ? ? / ? ? ? ?", "9 ? ? ? / 9 ? ? ? / ? ? ? ?", "B1", "A1", "the 9 that completes"),
        (NEARLY, DOWN, "D1", "D3", '"swap with D3" finishes the round'),
        ("9 2 ? ? / ? ? ? ? / ? ? ? ?", DOWN, "A1", "B1", "sum is 59.95, and this way it is 52.95"),
        ("9 9 ? ? / 9 ? ? ? / ? ? ? ?", DOWN, "B1", "A1", "breaks up your pair of 9 in column A"),
    ],
)
def test_a_move_is_faulted_by_a_fact_on_the_table(mine, other, advice, move, said):
    view = Game.from_grids(mine, other, discard=0).take().view()
    assert said in why_better(view, f"swap {advice}", f"swap {move}")


def test_every_reason_in_a_round_names_a_cause_with_its_numbers(monkeypatch):
    monkeypatch.setattr(penalty, "ENDINGS", 1)
    game = Game("Sara", bots.simple, rules=Rules(rounds=1), seed=12).flip("A1", "A2")
    play(game, "draw,swap B1,draw")
    reasons = []
    while not game.over:
        best = advise(game.view())[0]
        reasons.append(best.reason)
        game.move(best.move)
    assert len(reasons) > 15
    assert all(re.search(r"\d", each) for each in reasons)
    assert sum("No single fact" in each for each in reasons) <= 1


@pytest.mark.parametrize(
    ("mine", "other", "better", "worse", "said"),
    [
        # Their 11 would become a 1.
        ("1 2 ? ? / ? ? ? ? / ? ? ? ?", "11 ? ? ? / ? ? ? ? / ? ? ? ?", "C1", "A1", "lower by about 10.0"),
        ("8 8 ? ? / 8 ? ? ? / ? ? ? ?", DOWN, "B1", "A1", "7 of the 146 unseen cards would complete"),
        (NEARLY, DOWN, "D1", "D3", "Your expected sum would be 17.0, and the lowest of the others is 64.6"),
    ],
)
def test_a_cause_has_numbers_that_can_be_checked(mine, other, better, worse, said):
    view = Game.from_grids(mine, other, discard=0).take().view()
    assert any(
        said in each for each in causes(Plan(view, f"swap {worse}"), Plan(view, f"swap {better}"), True)
    )


def test_the_coach_and_a_mistake_both_say_why_odds_differs():
    view = Game.from_grids("7 ? ? 9 / ? ? ? ? / ? ? ? ?", "3 ? ? ? / ? 6 ? ? / ? ? ? ?", discard=7).view()
    draw, take = f"{odds.after_draw(view):.2f}", f"{odds.after_take(view):.2f}"
    [taking] = [given for given in advise(view) if given.move == "take"]
    assert (
        f"Odds shows {take} for taking, with the card on D1. The figure here is for A2." in taking.beside_odds
    )
    assert f'Odds favours "draw" for its lower expected sum: {draw}' in why_better(view, "take", "draw")


def test_a_last_turn_that_decides_the_game_is_counted():
    game = finished("0 0 1 2 / 4 5 0 1 / 2 5 -1 ?", Rules(rounds=1)).draw()
    best = advise(game.view())[0]
    assert (best.move, best.exact, best.chance) == ("discard", True, pytest.approx(35 / 125))
    assert "35 of the 125 unseen cards" in best.reason
    assert "Exact</span> Chance to win the game: 28.0%" in advice_picture([best])
    assert not re.search("21|19", advise(game.view(), sums=False)[0].reason)
    words = mistake_words(mistake_of(game.swap("D3").review(1).turns[0]))
    assert "could have been 28.0%. The turn left it at 0.0%. These figures are exact." in words
    assert not advise(finished("0 0 1 2 / 4 5 0 1 / 2 5 -1 ?").view())[0].exact
