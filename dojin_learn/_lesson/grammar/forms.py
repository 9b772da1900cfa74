"""Numbers that keep the form they were written in. Each is a `Fraction`, so arithmetic stays exact."""

from fractions import Fraction
from itertools import count
from typing import Literal

from ..._base.text import rounded

Number = int | Fraction
Form = Literal["decimal", "percent", "root"]  # a root has no end, so it is only ever shown rounded
MOST_PLACES = 12


class Formed(Fraction):
    form: Form = "decimal"
    places = 0  # the most that were written, here or in a number that this one was worked out from
    padded = False  # written with a zero at its end, as a price is


def formed(value: Number, form: Form, places: int = 0, *, padded: bool = False) -> Formed:
    made = Formed(value)
    made.form, made.places, made.padded = form, places, padded
    return made


def absolute(value: Number) -> Number:
    """As `abs`, whose result a type checker loses for a union."""
    return -value if value < 0 else value


def form_of(value: object) -> Form | None:
    return value.form if type(value) is Formed else None


def from_figures(figures: str) -> Number:
    """ASCII digits, with a point or none."""
    places = figures.partition(".")[2]
    if not places:
        return int(figures)
    return formed(Fraction(figures), "decimal", len(places), padded=places.endswith("0"))


def as_percent(value: Number) -> Number:
    """So many hundredths."""
    if type(value) is Formed and value.form == "root":
        return formed(value / 100, "root")
    places, padded = (value.places, value.padded) if type(value) is Formed else (0, False)
    return formed(Fraction(value) / 100, "percent", places + 2, padded=padded)


def in_form_of(result: Number, *operands: object, scaled: bool = False) -> Number:
    """The result of arithmetic, in its operands' form. 20% + 5% is 25%, but 20% `scaled` by 7 is 1.4."""
    sources = [each for each in operands if type(each) is Formed]
    forms = {each.form for each in sources}
    if "root" in forms:
        near = round(Fraction(result), 4)  # √2 × √8 is 4, though each was cut off
        if not near or absolute(result - near) > abs(near) / 10**10:
            return formed(result, "root") if absolute(result) > Fraction(1, 10**10) else 0
        result = near
    places = max((each.places for each in sources), default=0)
    padded = any(each.padded for each in sources)
    if forms == {"percent"} and (len(sources) == len(operands) or not scaled):
        return formed(result, "percent", places, padded=padded)
    if result.denominator == 1:
        return result.numerator
    if not sources or places_needed(result) is None:
        return result
    return formed(result, "decimal", places, padded=padded)


def places_needed(value: Number) -> int | None:
    """None for a decimal that goes on too long to write."""
    return next((places for places in range(MOST_PLACES + 1) if not 10**places % value.denominator), None)


def is_as_precise_as_written(value: Number) -> bool:
    """True of 4.28 and of 3 × 0.75, but not of 0.95⁵, which one would round."""
    return type(value) is Formed and value.form != "root" and not 10**value.places % value.denominator


def three_figures(value: Number) -> str:
    """Rounded to two places, or to more if it is small."""
    return rounded(value, next(places for places in count(2) if abs(value) * 10**places >= 100 or not value))


def written(value: Number) -> str:
    """In ASCII, and in its own form."""
    if type(value) is not Formed:
        return str(+value)  # True counts as 1
    if value.form == "root":
        return three_figures(value)
    is_percent = value.form == "percent"
    shown, places = (100 * value, value.places - 2) if is_percent else (value, value.places)
    needed = places if not 10 ** max(places, 0) % shown.denominator and value.padded else places_needed(shown)
    if needed is not None:
        return rounded(shown, max(needed, 0)) + ("%" if is_percent else "")
    if not is_percent:
        return rounded(shown, places) if is_as_precise_as_written(value) else str(Fraction(shown))
    whole, part = divmod(abs(shown), 1)
    return f"{'-' if shown < 0 else ''}{whole} {part}%"
