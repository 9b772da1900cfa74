"""A learner's text as a number, or a message that says how to write it."""

from fractions import Fraction
from functools import lru_cache

from .._base.errors import DojinError
from .._base.text import brief, maths, number, plain, t
from .grammar.numerals import GrammarError
from .grammar.typed import Reading, TypedNumber

LONGEST = 100


def parse_number(text: str) -> Fraction:
    """What a learner typed, such as "−2", "5.07", "۷۶/۱۵", "10%" or "1 in 272", as a `Fraction`."""
    return Fraction(read_number(text).value)


def read_number(text: str) -> Reading:
    if not isinstance(text, str):
        raise DojinError(t("numbers.not_text", given=brief(text)))
    if len(text) > LONGEST:
        raise DojinError(t("numbers.too_long", most=LONGEST))
    try:
        reading = _read(text)
    except GrammarError as error:
        raise DojinError(str(error.doubt)) from None
    if reading.as_decimal and not reading.parts:  # a teacher may write ۰/۵, but a pupil is asked
        raise DojinError(t("numbers.slash", decimal=maths(reading.as_decimal)))
    return reading


@lru_cache(8192)  # a class types the same few answers
def _read(text: str) -> Reading:
    return TypedNumber(text).reading()


def as_typed(text: str) -> str:
    """For a reader. Words run in their own direction, and a bare number keeps its minus on the left."""
    typed = plain(text).strip()
    if any(map(str.isalpha, typed)):
        return text
    return maths("-" + typed[:-1] if typed.endswith("-") else typed)


def in_one_spelling(text: str) -> str:
    """So that "-3" and "۳-" count as one wrong answer."""
    try:
        value = parse_number(text)
    except DojinError:
        return as_typed(text)
    return number(value) if value.denominator == 1 else as_typed(text)
