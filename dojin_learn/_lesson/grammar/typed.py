"""The grammar's rules for one number by itself, as a pupil types it. What could mean two things is refused.

    typed = part [("/" | "÷" | "of") part] {"-" | "%"}
    part  = {"+" | "-" | "%"} (literal | "(" typed ")")

Typing from right to left moves signs to the other end and turns brackets round, so both ways are read.
"""

import re
from fractions import Fraction
from math import gcd
from typing import Literal, NamedTuple

from ..._base.text import rounded
from .forms import Number, absolute, as_percent, from_figures
from .numerals import Doubt, GrammarError, Numerals, doubt
from .values import negated

_DEEPEST = 10


class Reading(NamedTuple):
    """A typed number, and how it was written."""

    value: Number
    form: Literal["exact", "decimal", "percent", "one_in"] = "exact"
    figures: str = ""  # what may have been rounded, such as "5.40" of "5.40%"
    parts: tuple[Number, Number] | None = None  # of a fraction
    as_decimal: str = ""  # what a fraction with a slash is to one who writes her decimal point so
    eastern: bool = False

    @property
    def significant_digits(self) -> int:
        return len(self.figures.replace(".", "").lstrip("0"))

    @property
    def places(self) -> int:
        return len(self.figures.partition(".")[2])

    @property
    def is_reduced(self) -> bool:
        """A whole number, or a fraction in lowest terms."""
        if not self.parts:
            return self.form == "exact"
        top, bottom = self.parts
        whole = top.denominator == bottom.denominator == 1
        return whole and self.form != "percent" and bottom != 1 and gcd(int(top), int(bottom)) == 1

    def in_this_form(self, exact: Number) -> Number:
        """The size that the figures would have for another number."""
        if self.form == "one_in":
            return absolute(1 / Fraction(exact)) if exact else 0
        return absolute(100 * exact if self.form == "percent" else exact)

    def is_rounded(self, exact: Number) -> bool:
        """Whether `exact`, written in this form with as many digits, is what was typed."""
        if self.form == "exact" or not self.figures or exact * self.value <= 0:
            return False
        return Fraction(rounded(self.in_this_form(exact), self.places)) == Fraction(self.figures)


class TypedNumber(Numerals):
    def __init__(self, text: str) -> None:
        super().__init__(text, "typed")
        self._marks = ""

    def reading(self) -> Reading:
        if self.sign() == "end":
            raise GrammarError(doubt("numbers.empty"))
        try:
            reading = self._typed(0)
            self.expect("end")
        except GrammarError as error:
            raise GrammarError(error.doubt or next(iter(self.doubts), self._why_not())) from None
        if self.doubts:
            raise GrammarError(self.doubts[0])
        if self._marks.count("%") > 1 or ("%" in self._marks and reading.form == "one_in"):
            raise GrammarError(doubt("numbers.unknown"))
        if len(self._marks.replace("%", "")) > 1:
            raise GrammarError(doubt("numbers.two_signs"))
        if "%" in self._marks:
            reading = reading._replace(value=as_percent(reading.value), form="percent")
        return reading._replace(
            value=negated(reading.value) if "-" in self._marks else reading.value,
            as_decimal=self._as_decimal(),
            eastern=any(token.eastern for token in self.tokens),
        )

    def _typed(self, depth: int) -> Reading:
        reading = self._part(depth)
        if bar := self.take("/", "÷", "of"):
            reading = _quotient(reading, self._part(depth), in_words=bar == "of")
        while self.sign(1) != "numeral" and (mark := self.take("-", "%")):
            self._marks += mark
        return reading

    def _part(self, depth: int) -> Reading:
        while mark := self.take("+", "-", "%"):
            self._marks += mark
        if depth < _DEEPEST and (bracket := self.take("(", ")")):
            reading = self._typed(depth + 1)
            self.expect(")" if bracket == "(" else "(")
            return reading
        value, figures, parts = self.literal()
        return Reading(value, "decimal" if "." in figures else "exact", figures, parts)

    def _as_decimal(self) -> str:
        body = "".join(each.text for each in self.tokens if each.kind in ("numeral", "/", "fraction"))
        kinds = [each.kind for each in self.tokens if each.kind not in ("+", "-", "%", "(", ")", "end")]
        if kinds != ["numeral", "/", "numeral"] or not re.fullmatch("[0-9]+/[0-9]+", body):
            return ""
        sign, unit = ("-" if "-" in self._marks else ""), ("%" if "%" in self._marks else "")
        return sign + body.replace("/", ".") + unit

    def _why_not(self) -> Doubt:
        shape = "".join(
            {"numeral": "0", "raised": "^0", "word": "w"}.get(k.kind, k.kind) for k in self.tokens
        )
        causes = {"colon": "0:0", "sum": r"[0)][-+*^/÷=][-(0]", "two_numbers": "0[,;]?-?0"}
        if re.search("0w[-(0]", shape) and any(token.text == "x" for token in self.tokens):
            return doubt("numbers.sum")
        return doubt("numbers." + next((why for why in causes if re.search(causes[why], shape)), "unknown"))


def _quotient(top: Reading, bottom: Reading, *, in_words: bool) -> Reading:
    if not top.figures or not bottom.figures or top.parts or bottom.parts:
        raise GrammarError(doubt("numbers.sum"))
    if not bottom.value:
        raise GrammarError(doubt("numbers.zero"))
    if not in_words and "decimal" in (top.form, bottom.form):
        raise GrammarError(doubt("numbers.sum"))
    value, parts = Fraction(top.value, bottom.value), (top.value, from_figures(bottom.figures))
    if in_words:
        return Reading(value, "one_in" if top.figures == "1" else "exact", bottom.figures, parts)
    return Reading(value, parts=parts)
