"""Fractions that behave as a learner expects, where Python's own don't."""

import math
import sys
from collections.abc import Callable
from decimal import Context
from fractions import Fraction
from functools import partialmethod
from numbers import Integral
from typing import Any


class Printable(Fraction):
    """Takes formats such as `:.2f` on every Python, and so does the result of arithmetic on it."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        if not spec.endswith(tuple("eEfFgG%")):
            return format(str(self), spec)
        if sys.version_info >= (3, 12):
            return format(Fraction(self), spec)
        exactly = Context(prec=200).divide(self.numerator, self.denominator)
        return format(exactly if spec[-1] in "fF%" else float(self), spec)

    def __repr__(self) -> str:
        return repr(Fraction(self))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """To numpy it is a float, where a `Fraction` is an object that few of its functions take."""
        return sys.modules["numpy"].array(float(self), dtype)

    # Above numpy's single numbers and below its arrays: times a numpy integer, it stays exact.
    __array_priority__ = -1


class AsTyped(Printable):
    """Equal to the float that it is typed as: 3/10 is not above 0.3, though that float is 0.2999…"""

    __slots__ = ()
    __hash__ = Fraction.__hash__  # type: ignore[assignment]


def _keeping_its_kind(operation: Callable[..., Any]) -> Callable[..., Any]:
    def method(self: Printable, *others: Any) -> Any:
        result = operation(self, *(int(other) if isinstance(other, Integral) else other for other in others))
        kind = AsTyped if isinstance(self, AsTyped) else Printable
        return kind(result) if isinstance(result, Fraction) else result

    return method


def _as_float_to_floats(comparison: str) -> Callable[..., Any]:
    def method(self: AsTyped, other: object) -> Any:
        return getattr(float(self) if isinstance(other, float) else Fraction(self), comparison)(other)

    return method


for _name in "add radd sub rsub mul rmul truediv rtruediv pow neg abs round".split():  # noqa: SIM905
    setattr(Printable, f"__{_name}__", _keeping_its_kind(getattr(Fraction, f"__{_name}__")))
for _name in ("__eq__", "__lt__", "__le__", "__gt__", "__ge__"):
    setattr(AsTyped, _name, _as_float_to_floats(_name))
# pandas keeps a list of fractions as objects, and numpy then looks for its function among their methods.
for _name in ("sqrt", "exp", "log", "log2", "log10"):
    setattr(Printable, _name, partialmethod(getattr(math, _name)))
