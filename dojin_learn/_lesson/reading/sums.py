"""Writes values into a sum with the brackets that they need, and checks the sum as a pupil will read it."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from ..._base.sums_in_text import RAISED
from ..._base.text import maths, percent, plain, rounded
from ..grammar import tree
from ..grammar.forms import Number, absolute, form_of, written
from ..grammar.numerals import GrammarError
from ..grammar.parser import parse
from ..grammar.tokens import scan
from ..grammar.values import flat
from .calculator import Calculator
from .faults import LineError, fault
from .lines import Line

_POWERS = f"{RAISED}⁻^!"
_FUNCTIONS = ("sqrt", "abs", "gcd", "comb", "perm")
_ARITHMETIC = {"numeral", "fraction", "raised", "end", *"+-*/÷^()%|"}
_UNIT = re.compile(
    r"(?<=[\d)]) ?°\w?|(?<=[\d)]) ?(?!x\d)[^\W\d²³¼-¾]{2,}\b(?!\(| ?\d)|[$€£](?=\d)|(?<=\d) m\b"
)
_NOT_ARITHMETIC = (tree.Name, tree.Items, tree.Range, tree.About, tree.Logic, tree.Comparison)
_CLOCK = re.compile(r"(?<![\d:])\d\d?:[0-5]\d(?![\d:])")


class Place(NamedTuple):
    """The letters that touch a value in a sum, or for a sign the nearest."""

    before: str = ""
    after: str = ""

    @classmethod
    def between(cls, before: str, after: str) -> "Place":
        if re.search(r"[\d)}] x $", before):
            before = "×"
        touching = before[-1:] if before[-1:].isalnum() or before[-1:] == ")" else ""
        sign = re.search(r"[-+×*·÷/:^√]\s*$", before)
        following = re.match(rf"\s*([×*·÷/:{_POWERS}])|([(%√]|[^\W\d])", after.replace("**", "^"))
        return cls(
            ("^" if before.rstrip().endswith("**") else sign[0][0]) if sign else touching and "×",
            (following[1] or ("%" if following[2] == "%" else "×")) if following else "",
        )

    def needs_brackets(self, text: str, *, is_sum: bool = False) -> bool:
        if is_sum:
            return self.before not in ("", "+") or bool(self.after)
        raised = bool(self.after) and self.after in _POWERS
        if text.startswith(("-", "+")) and (self.before or raised):
            return True
        return "/" in text and (raised or self.after in ("/", "%") or self.before in ("/", "^", "√"))


def put_in(value: Any, form: str, place: Place, line: Line) -> str:
    """In ASCII. A list is written as the sum of its numbers."""
    if isinstance(value, list | tuple | range):
        terms = [put_in(each, form, Place("+" if at else ""), line) for at, each in enumerate(flat(value))]
        text = " + ".join(terms)
        return f"({text})" if place.needs_brackets(text, is_sum=len(terms) > 1) else text
    if isinstance(value, str):
        return in_ascii(value)
    if not isinstance(value, int | Fraction):
        raise fault(line.number, "not_words", given=line.text)
    text = _formatted(value, form)
    return f"({text})" if ("()" in form and value < 0) or place.needs_brackets(text) else text


def _formatted(value: Number, form: str) -> str:
    if not form:
        return written(value)
    places = re.search(r"\.(\d\d?)", form)
    if "%" in form:
        text = in_ascii(percent(value, int(places[1]) if places else 1))
    else:
        text = rounded(value, int(places[1])) if places else written(value)
    if "," in form and "/" not in text:
        text = re.sub(r"(?<![.\d])\d{4,}", lambda whole: f"{int(whole[0]):,}", text)
    return f"+{text}" if "+" in form and value > 0 else text


def in_ascii(text: str) -> str:
    return text if text.isascii() else plain(text).translate(str.maketrans("٫٪٬", ".%,"))


def why_false(claim: Line, calculator: Calculator) -> LineError | None:
    """Each relation between two sides of plain arithmetic must hold."""
    for relations, sides in _statements(claim.text):
        if broken := next(filter(_is_broken, sides), None):
            return fault(claim.number, "formula", given=broken)
        worth = [_worth(Line(claim.number, side), calculator) for side in sides]
        for relation, texts, (left, right) in zip(relations, pairwise(sides), pairwise(worth), strict=True):
            if left is None or right is None:
                continue
            if relation == "≈":
                holds = absolute(left - right) <= max(map(_last_place, texts)) / 2
            else:
                holds = tree.RELATIONS[relation](left, right)
            if not holds:
                stated, values = maths(f" {relation} ".join(texts)), (_exact(left), _exact(right))
                return fault(claim.number, "false_sum", given=stated, left=values[0], right=values[1])
    return None


def _exact(value: Number) -> str:
    return maths(f"{rounded(value, 6)}…" if form_of(value) == "root" else written(value))


@lru_cache(4096)
def _statements(text: str) -> list[tuple[list[str], list[str]]]:
    """The relations and sides of each, without a unit that they share. Times of day are no arithmetic."""
    found = []
    statements = re.split(r"[,،] |[;؛]", text.removesuffix("."))
    for statement in statements if all(each.count("(") == each.count(")") for each in statements) else [text]:
        parts = [part.strip() for part in re.split(r"([=≠<>≤≥≈])", statement)]
        sides = parts[::2]
        if (len(sides) == 1 and "^" not in statement) or all(map(_CLOCK.search, sides)):
            continue
        units = [{unit.strip() for unit in _UNIT.findall(side)} for side in sides]
        if len(set().union(*units)) == 1 and all(units):
            sides = [_UNIT.sub("", side) for side in sides]
        elif len(sides) > 1 and re.search(r"\d\)?\s*[-+×÷]", sides[-2]) and len(units[-1]) == 1:
            sides[-1] = _UNIT.sub("", sides[-1])
        found.append((parts[1::2], sides))
    return found


def _worth(side: Line, calculator: Calculator) -> Number | None:
    """None for a side with an unknown, a gap or words in it."""
    with suppress(GrammarError):
        node = parse(side.text, "sum").node
        if not _is_plain(side.text):
            return None
        value = calculator.value(side, node)
        return value if isinstance(value, int | Fraction) else None
    return None


def _is_broken(side: str) -> bool:
    """Nothing but numbers and signs, and yet no arithmetic."""
    with suppress(GrammarError):
        return not parse(side, "sum")
    kinds = {token.kind for token in scan(side, "sum")}
    return "numeral" in kinds and kinds <= _ARITHMETIC and "," not in side


@lru_cache(4096)
def _is_plain(side: str) -> bool:
    """A ratio of three, such as 2:3:4, is no division."""
    for node in tree.walk(parse(side, "sum").node):
        unknown_call = isinstance(node, tree.Call) and node.name not in _FUNCTIONS
        if unknown_call or isinstance(node, _NOT_ARITHMETIC):
            return False
    return not re.search(r":\s*[\d.]+\s*:", side)


def _last_place(side: str) -> Fraction:
    """The worth of a lone number's last digit; 0 for anything else, which is taken as exact."""
    found = re.fullmatch(r"[-+]?\d+(?:,\d{3})*(?:[.,](\d+))?( ?%)?", side)
    return Fraction(1, 10 ** (len(found[1] or "") + 2 * bool(found[2]))) if found else Fraction(0)
