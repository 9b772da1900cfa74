import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from dojin_learn import DojinError, Exercise, language
from dojin_learn._base.sums_in_text import prose

MEAN, SEVEN, COLUMN = Fraction(76, 15), Fraction(8, 147), Fraction(81, 22052)


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        # 5.0666…
        (
            MEAN,
            "76/15|152/30|5 1/15|5.1|5.07|5.067|5,07|۵٫۰۷|507%",
            "5|5.|5.0|5.06|5.070|507/100|51/10|-5.07",
        ),
        # 0.054421…, 1 in 18.375
        (SEVEN, "0.054|.0544|5.4%|1 in 18|1 in 18.4|1 in 18.38|۱ از ۱۸", "0.05|5%|0.1|1/18|2 in 37|1 in 20"),
        # 0.0036731…, 1 in 272.25
        (
            COLUMN,
            "0.0037|0.37%|1 in 272|1 out of 272|1 in 272.2",
            "0.004|0.4%|0.00|0|1/272|1 in 270|1 in 273",
        ),
        (Fraction(1, 10), "0.1|10%|1 in 10|0.100|15/150", "0.11|1 in 11"),
        (Fraction(1, 8), "0.13|13%|12.5%|1 in 8", "0.12|0.1"),  # a half rounds up, as at school
        (Fraction(-1, 8), "-0.13|-0.125", "0.13|-0.12"),
        (Fraction(3, 10), "0.3|1 in 3.3", "1 in 3"),  # N needs two digits too
        (Fraction(13, 125), "0.10|10%", "0.1"),  # a typed zero is a digit
        (Fraction(128, 3), "42.7", "43|43.|43.0"),
        (52, "52|52.0|104/2|5200%", "52.04|51.96|1 in 0.019"),  # 1/52 is 0.0192, but 52 is whole
    ],
)
def test_rounding(answer, right, wrong):
    exercise = Exercise("?", answer)
    assert [text for text in right.split("|") if not exercise.check(text).correct] == []
    assert [text for text in wrong.split("|") if exercise.check(text).correct] == []


def test_a_mistake_is_recognised_when_rounded():
    exercise = Exercise("?", SEVEN, mistakes={Fraction(10, 150): "seen", "1/3375": "put back"})
    for text in ("1/15", "10/150", "0.067", "6.7%", "1 in 15"):
        result = exercise.check(text)
        assert (result.correct, result.message, result.mistake) == (False, "seen", "1/15"), text
    assert exercise.check("0.00030").message == "put back"
    for text in ("67/1000", "0.066", "0.0"):
        assert exercise.check(text).mistake is None


def test_rounding_that_fits_a_mistake_too_is_neither():
    exercise = Exercise("?", SEVEN, mistakes={Fraction(8, 148): "one too many"})  # 0.05442, 0.05405
    for text in ("0.054", "5.4%"):
        result = exercise.check(text)
        assert (result.correct, result.mistake) == (False, None) and "more digits" in result.message
    assert exercise.check("0.0544").correct and exercise.check("1 in 18.4").correct
    assert exercise.check("0.0541").message == "one too many"
    assert not Exercise("?", Fraction(1, 3), mistakes={"0.33": "cut short"}).check("0.33").correct
    assert Exercise("?", "0.25", mistakes={"0.251": "near"}).check("0.25").correct


def test_a_right_rounded_answer_is_told_the_exact_one_and_a_wrong_one_is_not():
    exercise = Exercise("?", MEAN)
    assert "76/15" in exercise.check("5.07").message
    assert "not a whole number" in exercise.check("5").message
    assert "sign" in exercise.check("-76/15").message
    assert not any("76" in exercise.check(text).message for text in ("5", "4", "x", "-76/15"))


@pytest.mark.parametrize("text", ["", "seven", "1/0", "1,000", None, [1], True, "9" * 10**6])
def test_unreadable_text_is_a_result(text):
    result = Exercise("?", 1).check(text)
    assert (result.correct, result.readable, bool(result)) == (False, False, False) and result.message


def test_the_persian_slash():
    language("fa")
    for text in ("۲/۵", "2/5"):
        assert Exercise("?", Fraction(5, 2)).check(text).correct
        assert Exercise("?", Fraction(2, 5)).check(text).correct
        result = Exercise("?", 3).check(text)
        assert (result.correct, result.readable) == (False, True) and "۲٫۵" in result.message
    half = Exercise("?", Fraction(5, 2), mistakes={Fraction(2, 5): "upside down"})
    assert half.check("۲٫۵").correct and half.check("۵/۲").correct
    assert half.check("۲/۵").message == "upside down"
    assert "۵٫۰۷" in Exercise("?", MEAN).check("۵/۰۷").message
    assert Exercise("?", "14/3").check("۴/۶۷").correct and not Exercise("?", "4/3").check("۱/۳").correct
    language("en")
    assert Exercise("?", "5/2").check("۲/۵").correct and not Exercise("?", "5/2").check("2/5").correct


@pytest.mark.parametrize(
    ("answer", "meant"),
    [
        (0.1 + 0.2, "3/10"),
        (76 / 15, "76/15"),
        (81 / 22052, "81/22052"),
        (1e-9, "1/1000000000"),
        (Decimal("5.07"), "507/100"),
        ("۱۰٪", "1/10"),
        (np.int64(-2), "-2"),
        (np.float32(0.1), "1/10"),
    ],
)
def test_a_teachers_number_is_taken_as_meant(answer, meant):
    assert Exercise("?", answer).answer == Fraction(meant)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"prompt": 5}, "prompt must be text"),
        ({"prompt": " "}, "prompt must be text"),
        ({"answer": None}, "must be a number"),
        ({"answer": True}, "must be a number"),
        ({"answer": float("nan")}, "must be a number"),
        ({"answer": 10**5000}, "must be a number"),
        ({"answer": "five"}, "can't be read"),
        ({"mistakes": [1]}, "must map"),
        ({"mistakes": {1: 2}}, "mistakes must be text"),
        ({"mistakes": {"10/2": "no"}}, "same as the right answer"),
        ({"mistakes": {1: "a", "1": "b"}}, "another mistake"),
        ({"hints": 3}, "hints must be text"),
    ],
)
def test_a_bad_exercise_names_its_fault(arguments, cause):
    with pytest.raises(DojinError, match=cause):
        Exercise(**{"prompt": "?", "answer": 5} | arguments)


def test_a_revealed_fraction_comes_with_its_decimal():
    shown = [Exercise("?", answer).in_full() for answer in (MEAN, COLUMN, "-304/5", 20)]
    assert shown == ["76/15 ≈ 5.07", "81/22052 ≈ 0.00367", "−304/5 = −60.8", "20"]


def test_one_hint_is_not_split_into_letters():
    assert Exercise("?", 5, hints="Count.").hints == ("Count.",)


def test_marking_imports_no_widget():
    code = (
        "import sys, dojin_learn; dojin_learn.Exercise('?', 1).check('1'); print('ipywidgets' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("noisy", "meant"),
    [
        (5.1 - 5, "1/10"),
        (60.8 - 60, "4/5"),
        (1 - 149 / 150, "1/150"),
        (1 - 21971 / 22052, "81/22052"),
        (76 / 15 - 5, "1/15"),
        (1000000.1 - 1000000, "1/10"),
        (12.345678 - 12, "0.345678"),
        (0.1 + 0.2 - 0.3, "0"),
        (2**0.5, "1.4142135623730951"),  # no fraction is meant
        (0.33333333, "0.33333333"),
    ],
)
def test_a_floats_noise_is_no_part_of_an_answer(noisy, meant):
    assert Exercise("?", noisy).answer == Fraction(meant)


def test_every_difference_of_two_prices_is_exact():
    for cents in range(1, 20000, 37):
        assert Exercise("?", (cents + 6000) / 100 - 60).answer == Fraction(cents, 100)


def test_what_python_prints_can_be_pasted():
    for top in range(1, 300, 7):
        for bottom in (3, 15, 147, 150, 7001):
            exercise = Exercise("?", Fraction(top, bottom))
            assert exercise.check(str(top / bottom)) and exercise.check(f"{100 * top / bottom}%")
    assert Exercise("?", 22).check("21.999999999999996") and Exercise("?", "0.1").check(5.1 - 5)
    assert Exercise("?", 5, mistakes={MEAN: "no"}).check("5.066666666666666").message == "no"
    assert not Exercise("?", MEAN).check("5.066666000000001") and not Exercise("?", 22).check("21.9999999")


@pytest.mark.parametrize(
    ("answer", "typed", "reply"),
    [
        ("14/3", "4.66", "cut off"),
        ("-14/3", "-4.6", "cut off"),
        ("2/3", "66%", "cut off"),
        ("14/3", "4.68", "last digits"),
        (MEAN, "5.070", "last digits"),
        (COLUMN, "1/272", "1 in"),
        (MEAN, "507/100", "must be exact"),
        ("9/149", "6.04", "add the % sign"),
        ("1/4", "25", "add the % sign"),
        ("9/149", "0.0604%", "multiply by 100"),
        (1, "1%", "without it"),
        (SEVEN, "147/8", "upside down"),
        (COLUMN, "272", "upside down"),
        (MEAN, "-5.07", "sign"),
        ("14/3", "4.2", "Not yet"),
        ("14/3", "9/2", "Not yet"),
        (COLUMN, "1/300", "Not yet"),
        (100, "101", "Not yet"),
        (2, "200", "Not yet"),
        (0, "1", "Not yet"),
    ],
)
def test_a_nearly_right_answer_is_told_what_is_off(answer, typed, reply):
    result = Exercise("?", answer).check(typed)
    assert (result.correct, result.readable) == (False, True) and reply in result.message


@pytest.mark.parametrize(
    ("code", "written", "shown"),
    [
        ("fa", "حاصل 3 - (-2) چیست؟", "حاصل «3 - (-2)» چیست؟"),
        ("fa", "دما -۵ بود (یعنی ۰ − ۵).", "دما «-۵» بود (یعنی «۰ − ۵»)."),
        ("fa", "(2x + 1 = ؟ را حل کنید)", "(«2x + 1 = ؟» را حل کنید)"),
        ("fa", "حاصل [[3 - (-2)]] و 4 + 1", "حاصل «۳ − (−۲)» و «4 + 1»"),
        ("fa", "۳ کارت - هر کدام ۵", "۳ کارت - هر کدام ۵"),
        ("en", "حاصل 3 - 5 چیست؟", "حاصل «3 - 5» چیست؟"),
        ("en", "Is [[3 - 5]] in [[1], [2]]? 3 - 5", "Is 3 − 5 in [[1], [2]]? 3 - 5"),
    ],
)
def test_a_teachers_sums_run_left_to_right(code, written, shown):
    language(code)
    assert prose(written) == shown.translate(str.maketrans("«»", "\u2066\u2069"))
    assert prose(prose(written)) == prose(written)
