"""The grammar's rules for one number, which formulas, sums and typed answers share.

    literal = small | digits [small | ["and"] digits "/" digits | "/" digits]     ½  2½  2 1/2  ۰/۵
    digits  = numeral {three digits}                                              5.07  22 052

The last form of `literal` is a decimal, and only where nobody would mean a fraction: see `is_slash_decimal`.
"""

import re
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ..._base.sums_in_text import is_slash_decimal, may_be_slash_decimal
from ..._base.text import in_every_language, maths, t
from .forms import from_figures
from .tokens import Mode, Token, scan
from .tree import Literal
from .values import MOST_DIGITS


class Doubt(NamedTuple):
    """Why some text can't be read, or could mean two things. It is kept as a key, for any language."""

    key: str
    numbers: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        return t(self.key, **{name: maths(text) for name, text in self.numbers})


class GrammarError(Exception):
    def __init__(self, doubt: Doubt | None = None) -> None:
        super().__init__()
        self.doubt = doubt


def doubt(key: str, **numbers: str) -> Doubt:
    return Doubt(key, tuple(numbers.items()))


@cache
def _keywords() -> dict[str, str]:
    tables = in_every_language("keywords.operators").values()
    return {word: key for table in tables for key in table for word in table[key].split("|")}


class Numerals:
    """Reads tokens from left to right. `doubts` grows with each thing that could mean another."""

    def __init__(self, text: str, mode: Mode) -> None:
        self.mode, self.tokens, self.at = mode, scan(text, mode), 0
        self.doubts: list[Doubt] = []

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def next(self) -> Token:
        token = self.peek()
        self.at += 1
        return token

    def sign(self, ahead: int = 0) -> str:
        """A token's kind, or the keyword that it spells."""
        token = self.peek(ahead)
        return _keywords().get(token.text, "word") if token.kind == "word" else token.kind

    def take(self, *signs: str) -> str:
        """Go past the next token if it is one of these."""
        if (sign := self.sign()) not in signs:
            return ""
        self.at += 1
        return sign

    def expect(self, *signs: str) -> None:
        if not self.take(*signs):
            raise GrammarError

    def literal(self) -> Literal:
        if self.sign() == "fraction":
            return self._mixed("0", *self.next().text.split("/"))
        eastern, figures = self.peek().eastern, self._digits()
        if figures.isdigit():
            if self.sign() == "fraction":
                return self._mixed(figures, *self.next().text.split("/"))
            start = 1 if self.sign() == "and" else 0
            if self._is_whole(start) and self.sign(start + 1) == "/" and self._is_whole(start + 2):
                self.take("and")
                top, _ = self._digits(), self.next()
                return self._mixed(figures, top, self._digits())
            if self.sign() == "/" and self._is_whole(1):
                figures = self._with_slash(figures, eastern)
        return Literal(from_figures(figures), figures)

    def _with_slash(self, top: str, eastern: bool) -> str:
        bottom, signs = self.peek(1).text, [self.sign(2), self.tokens[max(self.at - 2, 0)].kind]
        if not bottom.isdigit() or len(bottom) > MOST_DIGITS:
            return top
        if self.mode == "typed" or not (self.peek().spaced or self.peek(1).spaced):
            if is_slash_decimal(top, bottom, eastern=eastern, percent="%" in signs):
                self.at += 2
                return f"{top}.{bottom}"
            if eastern and self.mode == "formula" and may_be_slash_decimal(top, bottom):
                self.doubts.append(doubt("grammar.slash", decimal=f"{top}.{bottom}", sum=f"{top}÷{bottom}"))
        return top

    def _is_whole(self, ahead: int) -> bool:
        return self.sign(ahead) == "numeral" and "." not in self.peek(ahead).text

    def _mixed(self, whole: str, top: str, bottom: str) -> Literal:
        if not (top + bottom).isdigit() or len(top + bottom) > 2 * MOST_DIGITS:
            raise GrammarError(doubt("numbers.sum"))
        if not int(bottom):
            raise GrammarError(doubt("numbers.zero"))
        if int(whole) and int(top) >= int(bottom):
            self.doubts.append(doubt("numbers.sum"))
        return Literal(int(whole) + Fraction(int(top), int(bottom)), parts=(int(top), int(bottom)))

    def _digits(self) -> str:
        """In ASCII, with at most a point."""
        beside = {self.tokens[max(self.at - 1, 0)].kind, self.sign(1)}
        if (token := self.next()).kind != "numeral":
            raise GrammarError
        text = token.text
        while re.fullmatch("[1-9][0-9]{0,2}(٬[0-9]{3})*", text) and self._is_group(text):
            text += "٬" + self.next().text
        if len(text) > 2 * MOST_DIGITS:
            raise GrammarError
        if text.isdigit():
            return text
        # In a fraction or a sum, a comma before three digits marks thousands.
        alone = self.mode == "typed" and beside.isdisjoint(("/", "÷", "of"))
        if alone and re.fullmatch("[1-9][0-9]{0,2},[0-9]{3}", text):
            whole, decimal = text.replace(",", ""), text.replace(",", ".")
            raise GrammarError(doubt("numbers.comma", whole=whole, decimal=decimal))
        return _figures(text)

    def _is_group(self, before: str) -> bool:
        """Whether the next token is the 052 of "22 052". In "2 125/1000" it could be a numerator."""
        group = self.peek().text
        if self.sign() != "numeral" or not re.fullmatch(r"[0-9]{3}(\.[0-9]*)?", group):
            return False
        if self.sign(1) != "/" or group.startswith("0") or "٬" in before:
            return True
        self.doubts.append(doubt("numbers.groups", joined=before + group, whole=before, top=group))
        return False


def _figures(text: str) -> str:
    if re.fullmatch(r"[1-9][0-9]{0,2}([,٬][0-9]{3})+(\.[0-9]*)?", text):
        text = re.sub("[,٬]", "", text)
    elif re.fullmatch(r"([0-9]*|[1-9][0-9]{0,2}(\.[0-9]{3})+),[0-9]+", text):
        text = text.replace(".", "").replace(",", ".")
    if not re.fullmatch(r"[0-9]*\.?[0-9]*", text):
        raise GrammarError(doubt("numbers.points"))
    return text.removesuffix(".")
