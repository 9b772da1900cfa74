"""Takes a typed number and marks it."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Rational, Real
from typing import Any

from markupsafe import Markup

from ...._base.digest import digest
from ...._base.errors import DojinError
from ...._base.text import brief, entry, maths, t
from ...._draw.tags import button, tag
from ...grammar.forms import (
    Formed,
    Number,
    absolute,
    form_of,
    formed,
    is_as_precise_as_written,
    places_needed,
    three_figures,
    written,
)
from ...grammar.typed import Reading
from ...numbers import LONGEST, as_typed, in_one_spelling, read_number
from ...question import Deferred, Question, Result, Showing, Words, blank, listed
from .answer_shapes import has_form, is_too_rough, percent_sign_query
from .near_misses import FLOAT_DIGITS, as_meant, is_noise, what_is_off

OWN = "own:"  # starts the id of an exercise that is not one of the course's
_TOO_LARGE = 10**LONGEST
_PLACES_OF_A_FLOAT = 2  # 4.28 was written so, but 0.125 may be what Python made of 1/8


class Exercise(Question):
    """A question with an answer box. `mistakes` maps a wrong answer to what to tell a learner who gives it.

    Hints are given one at a time. `solution` is a worked answer, shown once it is solved or asked for.
    Any number that is `within` so much of the answer is right.
    """

    kind = "number"
    lists_tries = True
    form = ""  # what a lesson's line `form:` asks for
    implied_form = Deferred("")  # what its words ask for, where it has no such line

    def __init__(
        self,
        prompt: Words,
        answer: Fraction | Decimal | float | str,
        *,
        mistakes: Mapping[Any, Words] | None = None,
        hints: Iterable[str] | Callable[[], tuple[str, ...]] = (),
        solution: Words = "",
        figure: Words = "",
        solution_figure: Words = "",
        within: Fraction | Decimal | float | str = 0,
    ) -> None:
        super().__init__(
            prompt, hints=hints, solution=solution, figure=figure, solution_figure=solution_figure
        )
        self.keys: tuple[Number, ...] = (_exactly(answer),)  # every right answer, in its own form
        self.within = _exactly(within) if within != 0 else 0
        if self.within < 0:
            raise DojinError(t("marking.negative_within", given=brief(within)))
        self.replies: dict[Number, Words] = {}
        for wrong, message in listed(mistakes):
            if self.is_right(value := _exactly(wrong)) or value in self.replies:
                raise DojinError(t("exercises.mistake_repeats", given=maths(written(value))))
            self.replies[value] = message
        self.id = lambda: OWN + digest(f"{self.prompt}\n{self.answer}")[:16]

    @property
    def answer(self) -> Fraction:
        return Fraction(self.keys[0])

    @answer.setter
    def answer(self, value: Fraction) -> None:
        self.keys = (_exactly(value),)

    @property
    def mistakes(self) -> dict[Fraction, str]:
        return {Fraction(wrong): self.said(reply) for wrong, reply in self.replies.items()}

    @property
    def answer_text(self) -> str:
        return maths(written(self.keys[0]))

    @property
    def wrong_answers(self) -> dict[str, str]:
        return {maths(written(wrong)): self.said(reply) for wrong, reply in self.replies.items()}

    def on_a_key(self) -> str:
        """Every right answer, and how near is near enough."""
        margin = f" ± {written(self.within)}" if self.within else ""
        return f" {t('marking.or')} ".join(maths(written(key) + margin) for key in self.keys)

    def in_full(self) -> str:
        """A fraction comes with its decimal, since few readers can see 60.8 in 304/5."""
        answer = self.answer
        if self.within or self.keys[1:] or answer.denominator == 1 or form_of(self.keys[0]):
            return self.on_a_key()
        figures = three_figures(answer)
        exact = Fraction(figures) == answer
        return maths(f"{answer} = {figures.rstrip('0')}" if exact else f"{answer} ≈ {figures}")

    def in_words(self, attempt: str) -> str:
        return as_typed(attempt)

    def in_one_spelling(self, attempt: str) -> str:
        return in_one_spelling(attempt)

    def take(self, held: str, action: str, value: str) -> str | None:
        return value[:LONGEST] if action == "draft" else None

    def controls(self, showing: Showing) -> Markup:
        closed, label = showing.closed, t("exercises.labels.answer")
        box = tag(
            "input",
            type="text",
            name="answer",
            value=showing.last if closed else showing.held or None,
            readonly=closed,
            maxlength=LONGEST,
            placeholder=label,
            aria_label=label,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            enterkeyhint="done",
            data_key=f"{showing.key}-box",
            data_first=showing.leads,
            data_draft="draft" if showing.drafts and not closed else None,
        )
        # Many phone and Persian keyboards hide the minus sign.
        minus = button("±", data_minus=True, aria_label=t("exercises.labels.minus"), hidden=closed)
        return tag("span.answer", minus, box, dir="ltr")

    def on_paper(self, *, is_guess: bool) -> Markup:
        return tag("div", "" if is_guess else blank("working", long=True), blank("answer"), class_="blanks")

    def as_stored(self) -> dict[str, Any]:
        """The arguments, as text, that make an exercise which marks as this one does."""
        mistakes = {_stored(wrong): self.said(reply) for wrong, reply in self.replies.items()}
        within = {"within": _stored(self.within)} if self.within else {}
        return {"answer": _stored(self.keys[0]), "mistakes": mistakes, **within}

    def is_right(self, value: Number) -> bool:
        if not self.within:
            return value in self.keys
        return any(absolute(value - key) <= self.within for key in self.keys)

    def check(self, text: str) -> Result:
        """Mark an answer. Whole numbers and fractions must be exact; decimals may be fairly rounded."""
        if not isinstance(text, str) and isinstance(text, Real | Decimal):
            text = brief(text) if isinstance(text, int) else str(text)
        try:
            typed = read_number(text)
        except DojinError as error:
            return Result(False, str(error), readable=False)
        is_whole = typed.form == "exact" and not typed.parts
        form = self.form or ("" if is_whole else self.implied_form)
        may_be_decimal = typed.as_decimal and (typed.eastern or entry("language.slash_is_decimal_point"))
        if may_be_decimal and form in ("decimal", "percent"):
            return Result(False, t("numbers.slash", decimal=maths(typed.as_decimal)), readable=False)
        if query := self._query(typed, form):
            return Result(False, t(query), readable=False)
        result = self._marked(typed)
        # If the fraction is a known slip, a fraction was meant.
        if result.correct or result.mistake or not may_be_decimal or form:
            return result
        return self._with_slash_as_point(typed.as_decimal, result)

    def _query(self, typed: Reading, form: str) -> str:
        """The key of the question that this number gets back, if any."""
        if form and not has_form(typed, form):
            return f"marking.form.{form}"
        if typed.form == "exact" and type(self.keys[0]) is not Formed:
            return ""
        mistakes = list(self.replies)
        queries = {percent_sign_query(typed, key, mistakes) for key in self.keys}
        if "" not in queries:
            return f"marking.{min(queries)}"
        rough = not self.within and all(is_too_rough(typed, key, mistakes) for key in self.keys)
        return "marking.too_rough" if rough else ""

    def _with_slash_as_point(self, decimal: str, as_fraction: Result) -> Result:
        """۲/۵ is right for 2.5. But 1/3 is not for 4/3, although that rounds to 1.3."""
        typed = read_number(decimal)
        sure = self.is_right(typed.value) or (typed.significant_digits > 2 and self._marked(typed).correct)
        if sure:
            return Result(True, t("marking.right_with_slash", decimal=maths(decimal)))
        advice = t("exercises.slash", decimal=maths(decimal), fraction=maths(decimal.replace(".", " ÷ ")))
        return Result(False, f"{as_fraction.message} {advice}")

    def _marked(self, typed: Reading) -> Result:
        if typed.significant_digits > FLOAT_DIGITS:  # pasted from Python, noise and all
            meant = (each for each in (*self.keys, *self.replies) if is_noise(typed.value - each, each))
            typed = typed._replace(value=next(meant, typed.value))
        if self.is_right(typed.value):
            return Result(True, t("exercises.right"))
        if typed.value in self.replies:
            return self._mistaken(next(wrong for wrong in self.replies if wrong == typed.value))
        alike = [wrong for wrong in self.replies if typed.is_rounded(wrong)] if typed.form != "exact" else []
        key = min(self.keys, key=lambda each: absolute(each - typed.value)) if self.keys[1:] else self.keys[0]
        if typed.is_rounded(key):
            if key.denominator == 1 or self.within:
                return Result(False, t("exercises.wrong"))
            if (
                alike
                or typed.significant_digits < 2
                or (is_as_precise_as_written(key) and typed.form != "one_in")
            ):
                return Result(False, t("marking.more_places"))
            if form_of(key) == "root":
                return Result(True, t("exercises.right"))
            return Result(True, t("exercises.right_rounded", answer=maths(written(key))))
        if alike:
            return self._mistaken(min(alike, key=lambda wrong: absolute(wrong - typed.value)))
        return Result(False, t(f"exercises.{'wrong' if self.within else what_is_off(typed, Fraction(key))}"))

    def _mistaken(self, wrong: Number) -> Result:
        return Result(False, self.said(self.replies[wrong]), maths(written(wrong)))


def _stored(value: Number) -> str:
    text = written(value)
    return (
        text if is_as_precise_as_written(value) and re.fullmatch(r"[-.\d%]+", text) else str(Fraction(value))
    )


def _exactly(value: Any) -> Number:
    """A teacher's number. A float is taken as it was meant: 1/3 as a third, and 0.1 + 0.2 as 0.3."""
    if isinstance(value, str):
        return read_number(value).value
    found: Number | None = None
    if type(value) in (int, Fraction, Formed):
        found = value
    elif isinstance(value, Rational) and not isinstance(value, bool):
        found = Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < LONGEST:
        places = max(0, -int(value.as_tuple().exponent))
        found = formed(Fraction(value), "decimal", places, padded=True) if places else Fraction(value)
    elif isinstance(value, Real) and not isinstance(value, bool) and isfinite(value):
        found = as_meant(str(value))
        if places_needed(found):
            found = formed(found, "decimal", _PLACES_OF_A_FLOAT)
    if found is None or abs(found.numerator) >= _TOO_LARGE or found.denominator >= _TOO_LARGE:
        raise DojinError(t("exercises.not_number", given=brief(value)))
    return found
