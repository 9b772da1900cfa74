"""What a user gives to a `Distribution`, from Python, numpy or pandas, as exact numbers."""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from math import inf, isclose, isfinite, lcm, ulp
from numbers import Rational, Real
from typing import Any

from .._base.errors import DojinError
from .._base.text import brief, t

Value = Any  # an int, or a Fraction where it is not whole
MOST_VALUES = 10_000_000
ROUNDINGS = 4  # how many steps a few operations on floats may stray from the number that is meant
TALLIES = ("count", "proportion", "chance")  # the names of a Series from `value_counts` and from `to_pandas`


def as_value(given: object, largest_denominator: int = 1000) -> Value:
    """The number that is meant: 0.1 is 1/10, 1 / 3 is 1/3, and 3 * 0.1 is 3/10."""
    if type(given) is int:
        return given
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(given, numpy.bool_):
        return int(given)
    if isinstance(given, Rational):
        number = Fraction(int(given.numerator), int(given.denominator))
    elif isinstance(given, Real | Decimal) and isfinite(given):
        number = Fraction(str(given))
        if isinstance(given, float) and len(str(given)) > 15:  # nobody typed it, so it may be rounded
            simple = number.limit_denominator(largest_denominator)
            number = simple if abs(float(simple) - given) <= ROUNDINGS * ulp(given) else number
    else:
        raise DojinError(t("errors.distribution_value", given=brief(given)))
    return number.numerator if number.denominator == 1 else number


def as_weights(given: object) -> tuple[dict[Value, int], bool]:
    """A whole-number weight for each value, and whether those are counts and not only in proportion."""
    tally = _tally(given)
    weights: dict[Value, Value] = {}
    has_decimals = False
    for key, amount in tally:
        value, weight = as_value(key), _weight(key, amount)
        weights[value] = weights.get(value, 0) + weight
        has_decimals = has_decimals or (weight.denominator != 1 and not isinstance(amount, Rational))
    if not any(weights.values()):
        raise DojinError(t("errors.distribution_empty"))
    if has_decimals and not isclose(total := sum(weights.values()), 1, abs_tol=1e-6):
        raise DojinError(t("distribution.not_one", sum=f"{float(total):.7g}"))
    scale = lcm(*(weight.denominator for weight in weights.values()))
    return {value: int(weight * scale) for value, weight in weights.items()}, scale == 1


def _weight(key: object, amount: Any) -> Value:
    is_number = isinstance(amount, Real | Decimal) and not isinstance(amount, bool)
    if not is_number or not 0 <= amount < inf:
        raise DojinError(t("distribution.weight", value=brief(key), given=brief(amount)))
    return as_value(amount, 10**6 if amount < 1 else 1)


def _tally(given: Any) -> Iterable[tuple[Any, Any]]:
    pandas = sys.modules.get("pandas")  # whoever has a Series has loaded pandas
    if pandas and isinstance(given, pandas.DataFrame):
        raise DojinError(t("distribution.frame"))
    if isinstance(given, Mapping) or (pandas and isinstance(given, pandas.Series) and _is_tally(given)):
        return given.items()
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise DojinError(t("errors.distribution_kind", given=brief(given)))
    try:
        counts = Counter(islice(given, MOST_VALUES + 1))
    except TypeError:
        raise DojinError(t("errors.distribution_kind", given=brief(given))) from None
    if counts.total() > MOST_VALUES:
        raise DojinError(t("errors.distribution_large", most=MOST_VALUES))
    return counts.items()


def _is_tally(series: Any) -> bool:
    """Whether a Series has the values in its index, or is a column of them. If it could be either, ask."""
    index = series.index
    plain_index = index.names == [None]
    numbered_rows = (
        plain_index and type(index).__name__ == "RangeIndex" and (index.start, index.step) == (0, 1)
    )
    if series.name in TALLIES:
        if not numbered_rows:  # else it may be a table's column that happens to have that name
            return True
    elif (numbered_rows or (plain_index and series.name is not None)) and not _could_be_chances(series):
        return False
    raise DojinError(t("distribution.series"))


def _could_be_chances(series: Any) -> bool:
    in_range = all(isinstance(each, Real) and 0 <= float(each) < 1 for each in series)
    return in_range and isclose(series.sum(), 1, abs_tol=1e-6)
