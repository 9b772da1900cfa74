"""Checks the arithmetic that prose states, such as "3 − (−2) = 5" or "76/15 ≈ 5.07"."""

import operator
import re
from fractions import Fraction

from . import SourceError

_EXACT = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "≤": operator.le,
    "≥": operator.ge,
}
_NUMBER = r"\d+(?:\.\d+)?"


def check(statement: str) -> bool:
    """Whether this is a claim of plain arithmetic. One that is false is an error."""
    parts = re.split(r"([=≠<>≤≥≈])", statement)
    sides, relations = parts[::2], parts[1::2]
    if not relations or not all(re.fullmatch(r"[-−+×÷/().%²³\d\s]*\d[)%²³\s]*", side) for side in sides):
        return False
    for left, relation, right in zip(sides, relations, sides[1:], strict=False):
        if relation == "≈":
            holds = abs(_value(left) - _value(right)) <= max(_last_place(left), _last_place(right)) / 2
        else:
            holds = _EXACT[relation](_value(left), _value(right))
        if not holds:
            raise SourceError(f"{left.strip()} {relation} {right.strip()} is false")
    return True


def _value(side: str) -> Fraction:
    def exact(found: re.Match[str]) -> str:
        return f"(F('{found[1]}') / F('{found[2] or 1}') / {100 if found[3] else 1})"

    code = re.sub(rf"({_NUMBER})(?:/({_NUMBER}))?(%)?", exact, side)
    for sign, python in {"−": "-", "×": "*", "÷": "/", "²": "**2", "³": "**3"}.items():
        code = code.replace(sign, python)
    try:
        return Fraction(eval(code.strip(), {"F": Fraction}))
    except (SyntaxError, TypeError, ZeroDivisionError) as error:
        raise SourceError(f"can't work out {side.strip()}: {error}") from None


def _last_place(side: str) -> Fraction:
    """The worth of a lone number's last digit; 0 for anything else, which is taken as exact."""
    found = re.fullmatch(r"[-−+]?\d+(?:\.(\d+))?(%)?", side.strip())
    return Fraction(1, 10 ** (len(found[1] or "") + 2 * bool(found[2]))) if found else Fraction(0)
