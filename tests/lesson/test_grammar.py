"""Seeded properties of the grammar."""

import re
from fractions import Fraction
from random import Random

import pytest
import sympy

from dojin_learn import DojinError, Exercise, language
from dojin_learn._base.text import languages, speaking
from dojin_learn._lesson.grammar.forms import written
from dojin_learn._lesson.grammar.parser import parse
from dojin_learn._lesson.reading.calculator import Budget, ByZeroError, Calculator
from dojin_learn._lesson.reading.lines import Line
from dojin_learn._lesson.reading.sentences import filled

from .lessons import asked, lesson_of, question

PERSIAN = str.maketrans("0123456789.%", "۰۱۲۳۴۵۶۷۸۹٫٪")


def value(text, names=(), mode="formula"):
    try:
        return Calculator(dict(names), Budget(10**6)).value(Line(1, text), parse(text, mode).node)
    except ByZeroError:
        return None


def number(rng):
    """As a teacher writes it, and as sympy does."""
    a, b = rng.randint(1, 30), rng.randint(2, 9)
    return rng.choice(
        [
            (f"{a}", f"S({a})"),
            (f"{a}".translate(PERSIAN), f"S({a})"),
            (f"{a}.{b}", f"Rational('{a}.{b}')"),
            (f"{a}.{b}".translate(PERSIAN), f"Rational('{a}.{b}')"),
            (f"{a}½", f"({a} + S.Half)"),
            (f"({a} 1/{b})", f"({a} + S(1) / {b})"),
            (f"({a}%)", f"(S({a}) / 100)"),
            (f"√{b * b}", f"sqrt({b * b})"),
        ]
    )


def formula(rng, depth, atom):
    """Brackets stand at random, so each side must rank the operations for itself."""
    if not depth:
        return atom(rng)
    (a, x), (b, y), shape = (
        formula(rng, depth - 1, atom),
        formula(rng, rng.randrange(depth), atom),
        rng.random(),
    )
    if shape < 0.6:
        sign = rng.choice("+-*/")
        return f"{a} {rng.choice({'-': '-−–', '*': '*×·', '/': '/÷'}.get(sign, sign))} {b}", f"{x} {sign} {y}"
    if shape < 0.75:
        (base, same), (raised, power) = atom(rng), rng.choice([("²", 2), ("³", 3), ("^2", 2), ("^-1", -1)])
        return rng.choice([(f"({a}){raised}", f"({x})**{power}"), (f"{base}{raised}", f"{same}**{power}")])
    return rng.choice(
        [(f"({a})", f"({x})"), (f"(−{a})", f"(-{x})"), (f"|{a}|", f"Abs({x})"), (f"(3({a}))", f"(3*({x}))")]
    )


def test_ten_thousand_formulas_agree_with_sympy():
    rng, defined = Random(15), 0
    for _ in range(10_000):
        ours, theirs = formula(rng, rng.randint(1, 3), number)
        expected, found = eval(theirs, vars(sympy)), value(ours)
        if found is None:  # sympy goes on through infinity
            assert "/" in theirs or "**-1" in theirs
        else:
            assert found == Fraction(int(expected.p), int(expected.q)), ours
            defined += 1
    assert defined > 9900


@pytest.mark.parametrize("code", languages())
def test_a_sum_that_is_printed_and_read_again_has_its_value(code):
    rng = Random(code)
    for _ in range(1000):
        texts = {
            name: rng.choice(["", "-"]) + rng.choice(["3", "2/3", "7/2", "0.25", "15%"]) for name in "abc"
        }
        names = {name: value(text) for name, text in texts.items()}
        template, source = formula(rng, rng.randint(1, 3), lambda rng: (f"{{{(n := rng.choice('abc'))}}}", n))
        if rng.random() < 0.5:
            template = template.replace(" / ", "/") if "÷" not in template else template
        with speaking(code):
            printed = filled(Line(1, f"[[{template}]]"), Calculator(names, Budget(10**6)), may_be_false=True)
        expected = value(source.replace("Abs", "abs"), names)
        assert value(printed, mode="sum") == expected, (template, texts, printed)
        if expected is not None:
            assert value(written(expected)) == expected


SHAPES = ["#", "##", "0.#", "0.0#", "#.#", "#.##", "0.##", "#%", "##%", "#.#%", "1 in #", "1 in ##", "1/#"]
KEYS = ["20", "20%", "6.5%", "1/29", "5/2", "2/5", "4.28", "0.5", "2.5", "8/147\nwrong 8/148: x", "3 or -3"]
KEYS += ["50 ± 2", *(f"1/4\nform: {form}" for form in ("lowest terms", "decimal", "percent"))]


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("key", KEYS)
def test_a_question_back_depends_only_on_the_shape_of_what_is_typed(key, code):
    made, rng = asked(f"?\nanswer: {key}"), Random(key)
    language(code)
    for shape in SHAPES:
        typed = [re.sub("#", lambda _: rng.choice("23456789"), shape) for _ in range(30)]
        # The key's own digits, so that right answers are among them.
        own = re.sub(r"\D", "", f"{float(made.answer):.6f}").lstrip("0")
        typed.append(shape.replace("#", "{}").format(*own.replace("1", "2")))
        assert len({made.check(text).readable for text in typed}) == 1, shape


def test_a_persian_slash_gets_no_question_back_whatever_the_key():
    language("fa")
    assert {Exercise("?", key).check("۲/۵").readable for key in ("2.5", "5/2", "2/5", 3, "0.4")} == {True}


def test_within_and_a_stored_key():
    near = Exercise("?", 4.28, within=0.1, mistakes={"0.5": "no"})
    assert [bool(near.check(text)) for text in ("4.18", "4.38", "4.3", "4.39")] == [True, True, True, False]
    for made in (
        near,
        Exercise("?", 4.28),
        Exercise("?", 1 / 8),
        Exercise("?", "12.5%"),
        Exercise("?", 1 / 3),
    ):
        again = Exercise("?", **made.as_stored())
        for text in ("4.3", "4.28", "4.39", "0.5", "0.13", "13%", "12.5", "0.33"):
            assert again.check(text).correct == made.check(text).correct
    for wrong in ({"within": -1}, {"within": "x"}, {"within": 2, "mistakes": {6: "no"}}):
        with pytest.raises(DojinError):
            Exercise("?", 5, **wrong)


def test_drawn_numbers_outlast_a_change_of_the_lesson():
    lines = (
        'let a, p = 2..9, pick(0.5, 1/3, 20%)\nlet hand = sample(1..9, 2)\nlet w = "x", "y"\nlet b = 2 * a\n'
    )
    before = lesson_of(question(lines + "{a} {p} {hand} {w}\nanswer: a"))
    after = lesson_of(
        question(lines.replace("2..9", "20..90") + "where a > 30\n{a} {p} {hand} {w}!\nanswer: b")
    )
    for seed in range(20):
        old = before.question("q", seed)
        assert old.drawn.keys() == {"a", "p", "hand", "w"}
        new = after.question("q", seed, old.drawn)
        assert (new.prompt, new.answer, new.drawn) == (old.prompt + "!", 2 * old.answer, old.drawn)
    slow = "[sum(1..5000) for x in 1..5000]"
    for bad in ({"a": "9^9^9"}, {"a": slow}, {"a": '"text"'}, {"a": 5}, {"a": "b"}, {"a": "1" * 9999}):
        with pytest.raises(DojinError, match="don't fit"):
            after.question("q", 1, old.drawn | bad)
    with pytest.raises(DojinError, match="don't fit"):
        after.question("q", 1, {"a": "3"})
