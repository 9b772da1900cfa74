"""Values with exact chances. Whole-number weights inside, fractions only at the edge."""

from __future__ import annotations

import operator
import sys
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import accumulate, pairwise
from math import isfinite, isinf, sqrt
from numbers import Number
from random import Random
from typing import TYPE_CHECKING, Any, NoReturn

from .._base import door
from .._base.checks import instance, whole
from .._base.errors import DojinError
from .._base.text import brief, t
from .._engine.shuffle import checked_seed
from .exact import Exact, exact
from .printable import AsTyped
from .totals import MOST_DIGITS, ways_to_total
from .weights import MOST_VALUES, as_value, as_weights
from .weights import Value as Value

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.random import Generator
    from pandas import Series

MOST_PAIRS = 2_000_000  # of values to combine
MOST_DRAWS = 10_000  # in a total
MOST_BARS = 10_000
MOST_POWER = 100


class Distribution(Mapping[Value, Fraction]):
    """Each possible value with its chance, from a list of values or a mapping of value to count or chance."""

    def __init__(self, weights: Mapping[Any, float | Fraction] | Iterable[Any]) -> None:
        if isinstance(weights, Distribution):
            self._fill(weights._weights, weights._has_counts)
        else:
            self._fill(*as_weights(weights))

    def _fill(self, weights: Mapping[Value, int], has_counts: bool, source: str = "outcomes") -> None:
        self._weights = {value: weights[value] for value in sorted(weights) if weights[value]}
        self._total: int = sum(weights.values())
        self._has_counts: bool = has_counts
        self._source = source  # what is counted: a table of the odds catalogue

    def __getitem__(self, value: Value) -> Exact:
        """The chance of a value; 0 for one that can't come up."""
        return self._share(self._weights.get(self._key(value), 0))

    def __contains__(self, value: object) -> bool:
        return isinstance(value, Number) and self._key(value) in self._weights

    def get(self, value: Value, /, default: Any = None) -> Any:
        return default if value not in self else self._share(self._weights[self._key(value)])

    def __iter__(self) -> Iterator[Value]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def chance(self, predicate: Callable[[Value], object]) -> Exact:
        """The chance of a value for which `predicate` is true, such as `lambda card: card < 0`."""
        return self._share(sum(self._where(predicate).values()))

    def cdf(self, x: float | Fraction) -> Exact:
        """The chance of `x` or less."""
        most = x if isinstance(x, float) and isinf(x) else as_value(self._key(x))
        return self._share(sum(weight for value, weight in self._weights.items() if value <= most))

    @property
    def mean(self) -> Exact:
        total = sum(value * weight for value, weight in self._weights.items())
        return exact(total, self._total, lambda: t(f"odds.{self._source}.mean", sum=total, size=self._total))

    @property
    def variance(self) -> Exact:
        mean = self.mean
        squares = sum((value - mean) ** 2 * weight for value, weight in self._weights.items())
        return exact(
            squares, self._total, lambda: t("odds.variance", mean=mean, sum=squares, size=self._total)
        )

    @property
    def std(self) -> float:
        """The standard deviation."""
        return sqrt(self.variance)

    @property
    def working(self) -> str:
        """What is counted, in the current language. Each chance and the mean have a `working` too."""
        return t(f"odds.{self._source}.whole", size=self._total)

    def map(self, f: Callable[[Value], Any]) -> Distribution:
        """The distribution of `f(value)`."""
        weights: Counter[Value] = Counter()
        for value, result in self._results(f, "lambda card: card * card"):
            weights[as_value(result)] += self._weights[value]
        return _made(weights, self._has_counts)

    def given(self, predicate: Callable[[Value], object]) -> Distribution:
        """The chances once it is known that `predicate` is true of the value."""
        weights = self._where(predicate)
        if not weights:
            raise DojinError(t("distribution.impossible"))
        return _made(weights, self._has_counts)

    def total(self, n: int, replace: bool = True) -> Distribution:
        """The sum of `n` draws. With `replace=False`, what is drawn is not put back."""
        n = self._draws(n, replace, MOST_DRAWS)
        return _made(ways_to_total(self._weights, n, replace), self._has_counts)

    def sample(self, n: int, seed: int | Generator | None = None, replace: bool = True) -> list[Value]:
        """`n` draws. With `replace=False`, what is drawn is not put back."""
        n, chance = self._draws(n, replace, MOST_VALUES), _random(seed)
        values, bounds = list(self._weights), list(accumulate(self._weights.values()))
        places: Iterable[int]
        if replace:
            places = (chance.randrange(self._total) for _ in range(n))
        elif self._total <= sys.maxsize:
            places = chance.sample(range(self._total), n)
        else:  # more than `sample` can count
            places = picked = dict[int, None]()
            while len(picked) < n:
                picked[chance.randrange(self._total)] = None
        return [values[bisect(bounds, place)] for place in places]

    # Two distributions are independent draws, and a number is a draw that is certain.

    def __add__(self, other: Distribution | float | Fraction) -> Distribution:
        return self._combined(other, operator.add)

    def __sub__(self, other: Distribution | float | Fraction) -> Distribution:
        return self._combined(other, operator.sub)

    def __rsub__(self, other: float | Fraction) -> Distribution:
        return (-self)._combined(other, operator.add)

    def __mul__(self, other: Distribution | float | Fraction) -> Distribution:
        return self._combined(other, operator.mul)

    def __truediv__(self, other: Distribution | float | Fraction) -> Distribution:
        try:
            return self._combined(other, Fraction)
        except ZeroDivisionError:
            raise DojinError(t("distribution.by_zero")) from None

    def __rtruediv__(self, other: float | Fraction) -> Distribution:
        return Distribution([other]) / self

    def __pow__(self, exponent: int) -> Distribution:
        """One draw to a power. `X * X` is the product of two draws."""
        power = whole(exponent, "exponent", 0, MOST_POWER)
        if any(
            max(abs(value.numerator), value.denominator) >= 10 ** (MOST_DIGITS // (power or 1))
            for value in self
        ):
            raise DojinError(t("distribution.power_large", digits=MOST_DIGITS))
        return self.map(lambda value: value**power)

    def __lt__(self, other: object) -> NoReturn:
        raise DojinError(t("distribution.compared"))

    __le__ = __gt__ = __ge__ = __lt__

    def __neg__(self) -> Distribution:
        return self.map(operator.neg)

    def __abs__(self) -> Distribution:
        return self.map(abs)

    __radd__, __rmul__ = __add__, __mul__

    def to_pandas(self) -> Series:
        """The chances as floats, by value."""
        import pandas

        values = [value if isinstance(value, int) else float(value) for value in self]
        chances = [weight / self._total for weight in self._weights.values()]
        return pandas.Series(chances, index=pandas.Index(values, name="value"), name="chance")

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """A bar for each value, on these axes or the current ones. `style` goes to matplotlib's `bar`."""
        from matplotlib import pyplot
        from matplotlib.axes import Axes
        from matplotlib.ticker import MaxNLocator

        if len(self) > MOST_BARS:
            raise DojinError(t("distribution.plot_large", most=MOST_BARS, size=len(self)))
        ax = pyplot.gca() if ax is None else instance(ax, Axes, "ax=plt.gca()")
        gap = min((higher - lower for lower, higher in pairwise(self)), default=1)
        chances = [weight / self._total for weight in self._weights.values()]
        ax.bar([float(value) for value in self], chances, **{"width": 0.8 * float(gap), **style})
        if all(isinstance(value, int) for value in self):
            ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
        return ax

    __array_ufunc__ = None  # so that numpy leaves `numpy.int64(2) * X` to us

    def __array__(self, *_: object, **__: object) -> NoReturn:
        # numpy would take the values and drop their chances, and so give a wrong median without a word.
        raise DojinError(t("distribution.array"))

    def __repr__(self) -> str:
        return f"Distribution({self._weights})"

    _repr_html_ = door.picture

    def _results(self, f: Callable[[Value], Any], example: str) -> Iterator[tuple[Value, Any]]:
        if not callable(f):
            raise DojinError(t("errors.kind", example=example, given=type(f).__name__))
        return ((value, f(value if isinstance(value, int) else AsTyped(value))) for value in self)

    def _where(self, predicate: Callable[[Value], object]) -> dict[Value, int]:
        results = self._results(predicate, "lambda card: card < 0")
        return {value: self._weights[value] for value, holds in results if holds}

    def _draws(self, n: int, replace: bool, most: int) -> int:
        if replace not in (True, False):
            raise DojinError(t("errors.one_of", name="replace", known="True, False", given=brief(replace)))
        n = whole(n, "n", 0, most)
        if not replace and not self._has_counts:
            raise DojinError(t("distribution.needs_counts"))
        if not replace and n > self._total:
            raise DojinError(t("distribution.too_few", n=n, size=self._total))
        return n

    def _combined(self, other: object, operation: Callable[[Value, Value], Value]) -> Distribution:
        if isinstance(other, Number):
            other = Distribution([other])
        if not isinstance(other, Distribution):
            return NotImplemented  # type: ignore[no-any-return]
        if len(self) * len(other) > MOST_PAIRS or self._total * other._total >= 10**MOST_DIGITS:
            raise DojinError(t("errors.distribution_sum", pairs=MOST_PAIRS, digits=MOST_DIGITS))
        results: Counter[Value] = Counter()
        for value, weight in self._weights.items():
            for other_value, other_weight in other._weights.items():
                results[operation(value, other_value)] += weight * other_weight
        weights = {as_value(value): weight for value, weight in results.items()}
        return _made(weights, self._has_counts and other._has_counts)

    def _key(self, value: object) -> object:
        """The value that is meant: 0.1 is 1/10, and 1 / 3 is 1/3."""
        if not isinstance(value, Number):
            raise DojinError(t("errors.distribution_value", given=brief(value)))
        if not isinstance(value, float) or not isfinite(value):
            return value
        typed = as_value(value)
        return (
            typed if typed in self._weights else next((own for own in self if AsTyped(own) == value), typed)
        )

    def _share(self, weight: int) -> Exact:
        key = f"odds.{self._source}.part"
        return exact(weight, self._total, lambda: t(key, part=weight, size=self._total), chance=True)


def counted_from(source: str, weights: Mapping[int, int]) -> Distribution:
    """A distribution of the engine's own counts, whose working says what they count."""
    return _made(weights, True, source)


def weights_of(distribution: Distribution) -> Mapping[Value, int]:
    """How many times each value is counted, lowest value first."""
    return distribution._weights


def counts_cards(distribution: Distribution) -> bool:
    """Whether the values are cards of the game, and not sums or a user's own numbers."""
    return distribution._source not in ("outcomes", "hands")


def _made(weights: Mapping[Value, int], has_counts: bool, source: str = "outcomes") -> Distribution:
    made = Distribution.__new__(Distribution)
    made._fill(weights, has_counts, source)
    return made


def _random(seed: Any) -> Random:
    """A numpy `Generator` moves on, so that each call with it gives other draws."""
    if hasattr(seed, "bit_generator"):
        return Random(seed.bytes(16))
    return Random(f"dojin:sample:{checked_seed(seed)}")
