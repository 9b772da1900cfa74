"""When a typed number gets a question back instead of a mark.

Only how it is written decides that, and never whether it is right, or a check could be probed for its key.
"""

from collections.abc import Sequence
from fractions import Fraction

from ...._base.text import rounded
from ...grammar.forms import Number, absolute, form_of
from ...grammar.typed import Reading


def has_form(typed: Reading, form: str) -> bool:
    """`form` is a keyword of a lesson's line `form:`."""
    match form:
        case "lowest_terms":
            return typed.is_reduced
        case "fraction":
            return typed.form == "exact"
        case "decimal":
            return typed.form in ("decimal", "exact") and not typed.parts
        case "percent":
            return typed.form == "percent"
        case "whole":
            return typed.form == "exact" and not typed.parts
    return True


def percent_sign_query(typed: Reading, key: Number, mistakes: Sequence[Number]) -> str:
    """For 20% where the key counts percents as 20, and the reverse. A listed mistake may be just that."""
    if typed.form == "percent" and form_of(key) != "percent" and absolute(key) > 1:
        most = 10 if absolute(key) >= 10 else 1
        listed = any(form_of(each) == "percent" for each in mistakes)
        return (
            "without_percent"
            if absolute(typed.value) <= most and absolute(typed.value) < 10 and not listed
            else ""
        )
    if typed.form != "percent" and form_of(key) == "percent" and absolute(key) < 10:
        least = 1 if absolute(key) < 1 else 10
        listed = any(absolute(each) >= least and form_of(each) != "percent" for each in mistakes)
        return "with_percent" if absolute(typed.value) >= least and not listed else ""
    return ""


def is_too_rough(typed: Reading, key: Number, mistakes: Sequence[Number]) -> bool:
    """Whether no number with these few digits could be told from its neighbours, as 3% can't for 1/29."""
    if typed.form == "exact" or not typed.figures or not typed.value or key.denominator == 1:
        return False
    shown = typed.in_this_form(key)
    if _has_at_most(shown, typed.places) or _significant(shown) == 1:
        return False
    others = [typed.in_this_form(each) for each in mistakes]
    if any(
        _has_at_most(each, typed.places) and _significant(each) == typed.significant_digits for each in others
    ):
        return False  # the teacher expects answers of this shape, and has a reply to one
    if typed.significant_digits == 1 and shown < (1 if typed.form == "decimal" else 10):
        return True
    rivals = (each for each, wrong in zip(others, mistakes, strict=True) if wrong * key > 0)
    return any(rounded(each, typed.places) == rounded(shown, typed.places) for each in rivals)


def _has_at_most(value: Number, places: int) -> bool:
    return not 10**places % value.denominator


def _significant(value: Number) -> int | None:
    """None for a decimal that has no end."""
    scaled = Fraction(value) * 10**20
    return len(str(scaled).strip("0")) if scaled.denominator == 1 else None
