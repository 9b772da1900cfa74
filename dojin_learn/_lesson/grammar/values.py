"""What a formula's values are, and how large they may get. Too large is an OverflowError."""

import math
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from .forms import Formed, Number, form_of, formed, in_form_of

MOST_DIGITS, MOST_ITEMS, WIDEST_RANGE = 100, 5000, 100_000
TOO_LARGE = 10**MOST_DIGITS


def weight(value: object) -> int:
    """The steps that making a value counts for."""
    match value:
        case int():
            size, most = 1, abs(value) < TOO_LARGE
        case Fraction():
            size = 8 if type(value) is Formed else 3
            most = max(abs(value.numerator), value.denominator) < TOO_LARGE
        case range():
            size, most = 1 + len(value) // 100, True
        case str():
            size, most = (
                1 + len(value) // 50,
                len(value) <= MOST_ITEMS * (40 if isinstance(value, Markup) else 1),
            )
        case list() if {int} >= set(map(type, value)):  # a deck, quickly. Its numbers have been weighed.
            size, most = 1 + len(value) // 10, len(value) <= MOST_ITEMS
        case list() | tuple():
            size = 1
            for item in value:
                size += weight(item) + (len(item) if isinstance(item, list) else 0)
                if size > 3 * MOST_ITEMS:
                    break
            most = len(value) <= MOST_ITEMS and size <= 3 * MOST_ITEMS
        case float() | complex() | bytes():
            raise TypeError(value)
        case _:
            size, most = 1, True
    if not most:
        raise OverflowError
    return size


def number(value: object) -> Number:
    if type(value) is int or isinstance(value, int | Fraction):
        return value
    raise TypeError(value)


def whole(value: object, most: int = 10**6) -> int:
    if type(value) is not int:
        if number(value).denominator != 1:
            raise TypeError(value)
        value = number(value).numerator
    if abs(value) > most:
        raise OverflowError
    return value


def flat(*groups: Any) -> list[Any]:
    """`f(1, 2)`, `f([1, 2])` and `f(1..2)` are all given the same."""
    items: list[Any] = []
    for group in groups:
        items += group[: MOST_ITEMS + 1] if isinstance(group, list | tuple | range) else [group]
        if len(items) > MOST_ITEMS:
            raise OverflowError
    return items


def total(numbers: list[Any]) -> Number:
    """Fractions can grow with each one that is added."""
    if {int} >= set(map(type, numbers)):
        return int(sum(numbers))
    found: Number = 0
    for each in numbers:
        weight(found := plus(found, number(each)))
    return found


def span(first: object, last: object) -> range:
    low, high = sorted([whole(first, 10**15), whole(last, 10**15)])
    if high - low >= WIDEST_RANGE:
        raise OverflowError
    return range(low, high + 1)


def equal(left: object, right: object) -> bool:
    """`a = 1..3` holds for each of the three."""
    if type(right) is range and isinstance(left, int | Fraction):
        return left.denominator == 1 and left.numerator in right
    return left == right


def _kept(result: Number, left: object, right: object, *, scaled: bool = False) -> Number:
    if type(left) is Formed or type(right) is Formed:
        return in_form_of(result, left, right, scaled=scaled)
    return result


def plus(left: Any, right: Any) -> Any:
    """It joins lists, texts and pictures too."""
    if isinstance(left, list | tuple | str):
        return left + right
    return _kept(number(left) + number(right), left, right)


def minus(left: object, right: object) -> Number:
    return _kept(number(left) - number(right), left, right)


def times(left: Any, right: Any) -> Any:
    """`[7] * 8` is eight sevens."""
    if isinstance(left, list):
        return left * whole(right, MOST_ITEMS // max(1, len(left)))
    return _kept(number(left) * number(right), left, right, scaled=True)


def divided(top: object, bottom: object) -> Number:
    exact = Fraction(number(top), number(bottom))
    if form_of(top) == form_of(bottom) == "percent":
        return exact
    return _kept(exact, top, bottom, scaled=True)


def remainder(top: object, bottom: object) -> Number:
    return _kept(number(top) % number(bottom), top, bottom)


def power(base: object, exponent: object) -> Number:
    exact = Fraction(number(base))
    bits = max(exact.numerator.bit_length(), exact.denominator.bit_length())
    return _kept(exact ** whole(exponent, 8 * MOST_DIGITS // bits), base, None, scaled=True)


def negated(value: object) -> Number:
    if type(value) is Formed:
        return formed(-value, value.form, value.places, padded=value.padded)
    return -number(value)


def size(value: object) -> Number:
    return negated(value) if number(value) < 0 else number(value)


def root(value: object) -> Number:
    """Exact for a square; otherwise to twelve places."""
    top, bottom = number(value).as_integer_ratio()
    found = Fraction(math.isqrt(top * bottom * 10**24), bottom * 10**12)
    return _kept(found, value, None, scaled=True) if found * found == value else formed(found, "root")
