"""Cuts text into numerals, words and signs, whichever keyboard it was typed on."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from ..._base.sums_in_text import RAISED
from ..._base.text import in_every_language, plain

# In a formula a comma parts values. In a sum or a typed number, one between digits belongs to the number.
Mode = Literal["formula", "sum", "typed"]
_SAME_LETTER = {
    **dict.fromkeys("➖˗⁃⁒−", "-"),
    **dict.fromkeys("⧸➗", "÷"),
    **dict.fromkeys("·⋅∙∗✕✖⨯", "×"),
    **{"➕": "+", "٪": "%", "٫": ".", "،": ",", "؛": ";", "؟": "?", "∶": ":", "⩽": "≤", "⩾": "≥"},
    **{"ي": "ی", "ى": "ی", "ك": "ک", "\u0654": "", "\u2009": "\u2009", "\u202f": "\u2009"},
}
_SAME_SIGN = {"**": "^", "×": "*", "==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "⁄": "/", "∕": "/", "+/-": "±"}
_QUOTED = re.compile("([\"“”„«][^\"“”»]*[\"“”»]|['‘’][^'‘’]*['‘’])")
_NO_LETTER = rf"\W{RAISED}¼-¾⅐-⅟↉₀-₉"
_NUMERAL = {
    "formula": r"\d+(?:[٬_\u2009]\d{3})*(?:\.\d+)?|\.\d+",
    "sum": r"\.?\d+(?:[.,٬]\d+|\u2009\d{3})*",
    "typed": r"[.,٬]*\d(?:[\d.٬]|,(?! )|\u2009\d{3}(?!\d))*",
}
_TYPED_SIGNS = {"minus": "-", "plus": "+", "percent": "%", "out_of": "of", "and": "and"}


class Token(NamedTuple):
    kind: str  # "numeral", "fraction" (as ½), "raised", "word", "text", "end", or the sign itself
    text: str  # with ASCII digits
    spaced: bool = False  # a space comes before it
    eastern: bool = False  # in Persian or Arabic digits


def scan(text: str, mode: Mode) -> list[Token]:
    tokens: list[Token] = []
    for at, piece in enumerate(_QUOTED.split(text) if mode == "formula" else [text]):
        if at % 2:
            tokens.append(Token("text", piece[1:-1]))
            continue
        letters = piece.lower() if piece.isascii() else "".join(map(_letter, piece))
        if mode == "typed":
            letters = letters.replace("ـ", "-")  # the stretching stroke stands in for a minus key
        tokens += [_token(found, mode) for found in _pattern(mode).finditer(letters.rstrip())]
    return [*tokens, Token("end", "")]


@lru_cache(1024)
def _letter(letter: str) -> str:
    if letter in _SAME_LETTER:
        return _SAME_LETTER[letter]
    if letter.isdecimal() or unicodedata.category(letter) == "No" or letter in "⁻⁺":
        return letter  # NFKC would turn 2² into 22
    return plain(unicodedata.normalize("NFKC", letter)).casefold()


def _token(found: re.Match[str], mode: Mode) -> Token:
    kind, spaced = str(found.lastgroup), bool(found["space"])
    text = found[kind]
    match kind:
        case "numeral":
            return Token(
                kind, plain(re.sub("[_\u2009]", "٬", text)), spaced, "\u0660" <= max(text) <= "\u06f9"
            )
        case "fraction" | "raised":
            return Token(kind, re.sub("[⁄∕]", "/", plain(unicodedata.normalize("NFKC", text))), spaced)
        case "word" if mode == "typed":
            return Token(_typed_words().get(" ".join(text.split()), kind), text, spaced)
        case "word":
            return Token(kind, plain(text), spaced)
        case "times":
            return Token("*", text, spaced)
    return Token(".." if text.startswith("..") else _SAME_SIGN.get(text, text), text, spaced)


@cache
def _typed_words() -> dict[str, str]:
    """Every language's words for signs, since a pupil may type in any of them."""
    tables = in_every_language("numbers.words").values()
    return {word: _TYPED_SIGNS[key] for table in tables for key in table for word in table[key].split("|")}


@cache
def _pattern(mode: Mode) -> re.Pattern[str]:
    word = rf"[^{_NO_LETTER}\d][^{_NO_LETTER}]*"
    if mode == "typed":
        phrases = [each.replace(" ", r"\s+") for each in _typed_words() if " " in each]
        word = "|".join([*phrases, rf"[^{_NO_LETTER}\d]+"])
    kinds = {
        "fraction": f"[{RAISED}]+[⁄/∕][₀-₉]+|⅟[₀-₉]+|⅟\\d+|[¼-¾⅐-⅞↉]",
        "raised": f"[⁻⁺]?[{RAISED}]+",
        "numeral": _NUMERAL[mode],
        "times": r"(?:(?<=[\d)])|(?<=[\d)] ))x(?=\d)",
        "word": word,
        "sign": r"\.{2,}|\*\*|//|[=!<>]=|\+/-|\S",
    }
    return re.compile(r"(?P<space>\s*)(?:" + "|".join(f"(?P<{k}>{rule})" for k, rule in kinds.items()) + ")")
