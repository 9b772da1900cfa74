"""The kinds of question, and how a pupil stands on one."""

import pytest

from dojin_learn import DojinError, Exercise
from dojin_learn._lesson import Check, Choice, Ordering, Prediction
from dojin_learn._work.sheet import Answer
from dojin_learn._work.standing import standing


def test_choice():
    choice = Choice("?", ["Take it", "Take it, then wait", 1], "Take it, then wait", mistakes={1: "no"})
    assert choice.check("#2").correct and choice.check(" take it,  then WAIT").correct
    assert (choice.check("#3").message, choice.check("۱").mistake) == ("no", "1")
    assert choice.check("#1").readable and not choice.check("Take it").correct
    assert not any(choice.check(text).readable for text in ("", "#0", "#4", "#1 #2", "2", "Take", None))


def test_ordering():
    ordering = Ordering("?", [1, -1, 11], [-1, 1, 11], mistakes={(11, 1, -1): "backwards"})
    assert all(ordering.check(text).correct for text in ("#2 #1 #3", "−۱، ۱، ۱۱", "-1<1<11", "-1 1 11"))
    assert ordering.check("#3 #1 #2").message == "backwards"
    assert not any(ordering.check(text).readable for text in ("#2 #1", "#2 #2 #3", "-1, 1, 111"))


@pytest.mark.parametrize(
    "make",
    [
        lambda: Choice("?", ["a"], "a"),
        lambda: Choice("?", ["a", "A"], "a"),
        lambda: Choice("?", ["a", "b"], 0),
        lambda: Choice("?", ["a", "b"], "a", mistakes={"a": "no"}),
        lambda: Ordering("?", [1, 2, 3], [1, 2]),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(make):
    with pytest.raises(DojinError):
        make()


@pytest.mark.parametrize(
    ("wrap", "attempts", "revealed", "state", "mark", "stuck", "mistake"),
    [
        (None, "", False, "open", None, False, None),
        (None, "what 5", False, "right", "first", False, None),
        (None, "1", False, "wrong", "wrong", False, None),
        (None, "1 9", False, "wrong", "wrong", True, "nine"),
        (None, "9 1 5 7", False, "right", "later", False, "nine"),
        (None, "1 2", True, "wrong", "shown", False, None),
        (Prediction, "9 5", False, "open", "wrong", False, "nine"),
        (Prediction, "5", False, "right", "first", False, None),
        (Check, "1 9 5", False, "wrong", "wrong", False, None),
    ],
)
def test_standing(wrap, attempts, revealed, state, mark, stuck, mistake):
    question = Exercise("?", 5, mistakes={9: "nine"})
    found = standing(wrap(question) if wrap else question, Answer("a", revealed=revealed), attempts.split())
    assert (found.state, found.mark, found.stuck) == (state, mark, stuck)
    assert (found.mistake[1].message if found.mistake else None) == mistake
