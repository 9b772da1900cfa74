"""A line of words, with its `{figures}` filled in and its `[[sums]]` checked."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ..._base.sums_in_text import SOME_NUMBER, sums_in, with_slashes_read, with_sums_isolated
from ..._base.text import current_language, digits, direction, entry, maths
from ..grammar.values import MOST_DIGITS, MOST_ITEMS
from .calculator import Calculator
from .faults import doubt, fault, is_gathering
from .lines import LONGEST_LINE, Line
from .sums import Place, in_ascii, put_in, why_false

_FIGURE = r"\{[^{}\n]+\}"
_SUM = r"\[\[(?:(?!\[\[).)*?\]\](?!\])"
PIECE = re.compile(rf"\{{\{{|\}}\}}|{_SUM}|{_FIGURE}")
_CODE_OR_PIECE = re.compile(rf"`[^`\n]+`|{PIECE.pattern}")
_FORM = re.compile(r"(.+?):\s*((?:[+,]|\(\))*(?:0?\.\d\d?)?(?:[+,%]|\(\))*)\s*")
_NO_NUMBER = "\ue003"
# A slot such as A1 is no number, and the dash of 3–5 no minus.
_NUMBER = re.compile(
    r"(?P<address>https?://\S+)|(?<![\w)])[-−–—]?\d+(?:[.٫]\d+)*[%٪]?|(?<=[\d)] |\b[a-z] )[-–—](?= [\d(])"
)
_TEX = re.compile(
    r"\\(?:[dt]?frac|sqrt|times|div|cdot|[lg]eq?|neq?|pm|pi|approx|left|right|text|overline|binom|begin|circ)\b"
    r"|(?<![\w$])\$\$?(?=[^\s$])[^$]*[-+=^/<>][^$]*(?<=[^\s$(])\$(?![\d{])"
)
_PROPER_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠", "==": "=", "**": "^", "*": "×"}


class Words(NamedTuple):
    text: str


class Figure(NamedTuple):
    text: str  # with its braces
    formula: str
    form: str
    place: Place = Place()

    def value(self, number: int, calculator: Calculator) -> Any:
        if not self.form and re.fullmatch(r"[^\W\d]\w*:\s*\d", self.formula):
            doubt(fault(number, "places_or_ratio", given=self.text))
        value = calculator.value(Line(number, self.formula))
        if isinstance(value, list | tuple | range):
            if len(value) > MOST_ITEMS:
                raise fault(number, "too_large", given=self.text, digits=MOST_DIGITS)
            calculator.spend(4 * len(value))
        return value


class Sum(NamedTuple):
    parts: tuple[str | Figure, ...]
    is_claim: bool = True


Piece = Words | Figure | Sum


def filled(line: Line, calculator: Calculator, *, may_be_false: bool = False) -> str:
    """Plain text in the current language."""
    if len(line.text) > LONGEST_LINE:
        raise fault(line.number, "long_line", most=LONGEST_LINE)
    calculator.line = line.number
    calculator.spend(1 + len(line.text) // 20)
    return "".join([shown(each, line.number, calculator, may_be_false) for each in pieces_of(line)])


def pieces_of(line: Line, *, markdown: bool = False) -> tuple[Piece, ...]:
    pieces, trouble = _pieces(line.text, markdown)
    if trouble:
        doubt(fault(line.number, trouble[0], given=trouble[1]))
    return pieces


@lru_cache(8192)
def _pieces(text: str, markdown: bool) -> tuple[tuple[Piece, ...], tuple[str, str] | None]:
    """`{a} − {b}` is a sum even without its double brackets, and so is `6*6`."""
    held: list[str] = []

    def hold(found: re.Match[str]) -> str:
        held.append(found[0])
        return SOME_NUMBER if re.fullmatch(_FIGURE, found[0]) and not _is_set(found[0]) else _NO_NUMBER

    outline, done = (_CODE_OR_PIECE if markdown else PIECE).sub(hold, text), 0
    pieces: list[Piece] = []
    waiting = iter(held)
    for start, end in sums_in(outline):
        found = outline[start:end]
        if SOME_NUMBER in found or ("*" in found and re.search(r"\d|\*.*\*", found)):
            pieces += _loose(outline[done:start], waiting)
            source = re.sub(SOME_NUMBER, lambda _: next(waiting), found)
            pieces.append(_sum(source)._replace(is_claim=SOME_NUMBER in found))
            done = end
    pieces += _loose(outline[done:], waiting)
    tex = _TEX.search(re.sub(r"`[^`\n]+`", "", text) if markdown else text)
    left_open = re.search(r"\{(?!\})|\[\[(?![^\[\]]*\])", outline)
    trouble = ("tex", tex[0]) if tex else ("left_open", left_open[0]) if left_open else None
    return tuple(pieces), trouble


def _loose(outline: str, waiting: Iterator[str]) -> Iterator[Piece]:
    for part in filter(None, re.split(f"([{SOME_NUMBER}{_NO_NUMBER}])", outline)):
        if part == SOME_NUMBER:
            yield _figure(next(waiting))
        elif part != _NO_NUMBER:
            yield Words(part)
        elif (source := next(waiting)).startswith("[["):
            yield _sum(source[2:-2].strip())
        elif source in ("{{", "}}"):
            yield Words(source[0])
        else:
            yield Sum((source,), is_claim=False) if source.startswith("{") else Words(source)


def _is_set(figure: str) -> bool:
    """{1, 2} and {1, 2, …} stay as they are."""
    return not re.search(r"[^\W\d]|[(\[:]", figure) and re.search("[,،]", figure) is not None


def _figure(text: str, place: Place | None = None) -> Figure:
    found = _FORM.fullmatch(in_ascii(text[1:-1]))
    if not found or not found[2]:
        return Figure(text, text[1:-1].strip(), "", place or Place())
    return Figure(text, text[1:-1].rpartition(":")[0].strip(), found[2], place or Place())


def _sum(source: str) -> Sum:
    texts = re.split(f"({_FIGURE})", source)
    for at in range(0, len(texts), 2):
        texts[at] = in_ascii(with_slashes_read(texts[at], in_sum=True))
    parts: list[str | Figure] = []
    for at, text in enumerate(texts):
        if at % 2 and not _is_set(text):
            # A value that touches another is a factor, if it has a sign or is a fraction.
            before = "0" + texts[at - 1] if at > 1 else texts[at - 1]
            parts.append(_figure(text, Place.between(before, texts[at + 1])))
        elif text:
            parts.append(re.sub(r"[<>!=]=|\*\*?", lambda sign: _PROPER_SIGNS[sign[0]], text))
    return Sum(tuple(parts))


def shown(piece: Piece, number: int, calculator: Calculator, may_be_false: bool = False) -> str:
    if isinstance(piece, Words):
        return typed(piece.text)
    if isinstance(piece, Figure):
        return in_words(piece.value(number, calculator), piece, number)
    calculator.spend(len(piece.parts))
    text = "".join(
        [part if isinstance(part, str) else _term(part, number, calculator) for part in piece.parts]
    )
    if len(text) > LONGEST_LINE:
        raise fault(number, "long_line", most=LONGEST_LINE)
    if piece.is_claim and not may_be_false and (error := why_false(Line(number, text), calculator)):
        if not is_gathering():
            raise error
        doubt(error)
    return _in_language(text)


def in_words(value: Any, figure: Figure, number: int) -> str:
    items, line = value if isinstance(value, list | tuple | range) else [value], Line(number, figure.text)
    words = [
        typed(each) if isinstance(each, str) else _in_language(put_in(each, figure.form, Place(), line))
        for each in items
    ]
    return words[0] if len(words) == 1 else str(entry("language.comma")).join(words)


def _term(figure: Figure, number: int, calculator: Calculator) -> str:
    return put_in(figure.value(number, calculator), figure.form, figure.place, Line(number, figure.text))


def _in_language(text: str) -> str:
    return maths(re.sub(r"(?<=\d),(?=\d{3})", entry("course.thousands"), text) if "," in text else text)


def typed(text: str) -> str:
    """Words, with their numbers as the language writes them, and their sums from left to right."""
    return _typed(text, current_language())


@lru_cache(8192)
def _typed(text: str, _language: str) -> str:
    read = with_slashes_read(text, in_sum=False)
    written = _NUMBER.sub(lambda found: found["address"] or digits(in_ascii(found[0])), read)
    if direction() == "ltr":
        return written
    pieces = re.split(r"(−?\d+ ?°[CF])", written)  # a unit in Latin letters belongs to its number
    return "".join(maths(each) if at % 2 else with_sums_isolated(each) for at, each in enumerate(pieces))
