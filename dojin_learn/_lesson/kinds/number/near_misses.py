"""Numbers that are nearly what was meant: a float with its noise, and an answer that is a little off."""

from decimal import Decimal
from fractions import Fraction
from math import isclose

from ...grammar.forms import Number, absolute
from ...grammar.typed import Reading

FLOAT_DIGITS = 12  # nobody writes more significant digits than these, but Python prints up to 17


def is_noise(error: Number, value: Number) -> bool:
    """Subtracting loses digits, so this is far above a float's own precision."""
    return absolute(error) <= (absolute(value) / 10**8 if value else Fraction(1, 10**13))


def as_meant(printed: str) -> Fraction:
    """The number behind a float: a third for 1/3, and a tenth for 5.1 - 5."""
    written = Fraction(printed)
    if isclose(simple := written.limit_denominator(10**7), written, rel_tol=1e-15):
        return simple
    if len(Decimal(printed).as_tuple().digits) <= FLOAT_DIGITS:
        return written
    # What is left of 0.1 + 0.2 - 0.3 is a float's last few bits. A tiny chance has all 53.
    if is_noise(written, Fraction(0)) and abs(Fraction(float(printed)).numerator) < 2**10:
        return Fraction(0)
    for simple in (written.limit_denominator(10**power) for power in range(8)):
        # Some fraction p/q is within 1/q² of any number. One that is far closer is no accident.
        error = abs(simple - written)
        if simple and is_noise(error, simple) and error * simple.denominator**2 < 1e-4:
            return simple
    short = Fraction(f"{float(printed):.7g}")
    return short if isclose(short, written, rel_tol=1e-11) else written


def what_is_off(typed: Reading, answer: Fraction) -> str:
    """The name of the reply to a wrong answer that the question doesn't list. None of them gives it away."""
    value = typed.value
    if not value or not answer:
        return "wrong"
    if typed.form == "exact" and answer.denominator == 1:
        return "sign" if value == -answer else "wrong"
    if value == -answer or (answer.denominator > 1 and _stands_for(typed, -answer)):
        return "sign"
    if typed.form == "exact" and typed.figures and typed._replace(form="decimal").is_rounded(answer):
        return "not_whole"
    if typed.form == "percent":
        if _stands_for(typed, answer / 100):
            return "percent_of_decimal" if abs(answer) < 1 else "extra_percent"
    elif typed.form != "one_in" and typed.figures and 0 < answer < 1 and _stands_for(typed, answer * 100):
        return "no_percent"
    if answer.denominator == 1:
        return "wrong"
    if _stands_for(typed, 1 / answer) and (answer.numerator != 1 or answer > 0):
        return "upside_down"
    if typed.form == "exact":
        return _inexact_fraction(value, answer)
    return _last_digit(typed, answer)


def _stands_for(typed: Reading, exact: Fraction) -> bool:
    as_decimal = typed._replace(form="decimal") if typed.form == "exact" and typed.figures else typed
    return typed.value == exact or (typed.significant_digits > 1 and as_decimal.is_rounded(exact))


def _inexact_fraction(value: Number, answer: Fraction) -> str:
    if value.numerator == 1 and value.denominator >= 10 and abs(1 / answer - value.denominator) <= 0.5:
        return "one_in"
    return "inexact" if value.denominator > 1 and abs(value - answer) <= abs(answer) / 100 else "wrong"


def _last_digit(typed: Reading, answer: Fraction) -> str:
    if typed.significant_digits < 2 or typed.value * answer < 0:
        return "wrong"
    short_by = (typed.in_this_form(answer) - Fraction(typed.figures)) * 10**typed.places
    if 0 < short_by < 1:
        return "cut_off"
    close = abs(typed.value - answer) <= abs(answer) / 200
    return "last_digit" if close or (typed.significant_digits > 2 and abs(short_by) < 2) else "wrong"
