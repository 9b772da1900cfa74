"""A lesson file's lines, and its keywords in every language."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, lru_cache

from ..._base.text import entry, in_every_language, listing, plain, t
from ..kinds.kind import Line as Line
from .faults import LineError, fault, reading_on

LONGEST_LINE = 5000
_SAME_LETTER = str.maketrans("يىك", "ییک", "\u0654")


@lru_cache(4096)
def folded(text: str) -> str:
    """The same for any letter case, any script's digits and any keyboard's Persian letters."""
    return plain(text).casefold().translate(_SAME_LETTER)


def _squeezed(text: str) -> str:
    return re.sub(r"[\s_-]+", "", folded(text))


@cache
def spellings(table: str) -> dict[str, str]:
    """Each spelling of a keyword in any language, with the keyword."""
    tables = in_every_language(f"keywords.{table}").values()
    return {word: key for words in tables for key in words for word in words[key].split("|")}


@cache
def _lookup(table: str) -> dict[str, str]:
    return {_squeezed(word): key for word, key in spellings(table).items()}


@lru_cache(4096)
def keyword(table: str, text: str) -> str | None:
    return _lookup(table).get(_squeezed(text))


@lru_cache(1024)
def mentioned(table: str, text: str) -> frozenset[str]:
    """The keywords whose phrases stand anywhere in the text."""
    words = " ".join(folded(text).split())
    return frozenset(key for key, phrases in _phrases(table) if phrases.search(words))


@cache
def _phrases(table: str) -> list[tuple[str, re.Pattern[str]]]:
    """A phrase must start a word. It may run into an ending, and lack its spaces, as Persian ones do."""
    found: dict[str, list[str]] = {}
    for phrase, key in spellings(table).items():
        found.setdefault(key, []).append(
            " ?".join(map(re.escape, folded(phrase.replace("\u200c", " ")).split()))
        )
    return [(key, re.compile(rf"(?<!\w)(?:{'|'.join(phrases)})")) for key, phrases in found.items()]


def spelled(table: str, key: str) -> str:
    """A keyword as the current language writes it."""
    return str(entry(f"keywords.{table}.{key}")).partition("|")[0]


def one_of(table: str, line: Line, among: Collection[str] = ()) -> str:
    """The keyword that the text is, or a fault that lists them."""
    known = among or entry(f"keywords.{table}")
    if (found := keyword(table, unquoted(line.text))) is None or found not in known:
        words = listing(spelled(table, key) for key in known)
        raise LineError(line.number, t("format.not_one_of", given=line.text[:60], known=words))
    return found


def misspelt(table: str, text: str) -> str | None:
    """The keyword that this is nearly."""
    close = get_close_matches(_squeezed(text), _lookup(table), 1, 0.75) if len(text) < 20 else []
    return spelled(table, _lookup(table)[close[0]]) if close else None


@lru_cache(1024)
def unquoted(text: str) -> str:
    found = re.fullmatch('["“”\'‘]([^"“”]*)["“”\'’]', text)
    return found[1].strip() if found else text


def name_in(line: Line) -> str:
    """An id or a block's name, which hand-ins and file names hold."""
    name = folded(unquoted(line.text))
    if not re.fullmatch(r"\w[\w-]{0,39}", name):
        raise fault(line.number, "name", given=line.text)
    return name


@dataclass
class Settings:
    """Lines such as `seed: 7`, by keyword."""

    found: dict[str, Line] = field(default_factory=dict)

    @classmethod
    def read(cls, lines: list[Line], known: Collection[str]) -> Settings:
        settings = cls()
        for line in lines:
            key, colon, value = line.text.partition(":")
            if line.text.strip():
                with reading_on(line.number):
                    if not colon:
                        raise fault(line.number, "no_colon", given=line.text.strip())
                    settings.add(one_of("fields", Line(line.number, key.strip()), known), line.number, value)
        return settings

    def add(self, key: str, number: int, value: str) -> None:
        if key in self.found:
            raise fault(number, "twice", name=spelled("fields", key), line=self.found[key].number)
        self.found[key] = Line(number, value.strip())

    def text(self, key: str) -> str:
        return unquoted(self.found[key].text) if key in self.found else ""

    def choice(self, key: str, table: str, usual: str = "") -> str:
        return one_of(table, self.found[key]) if key in self.found else usual

    def flag(self, key: str) -> bool:
        return self.choice(key, "flags") == "yes"

    def whole(self, key: str, least: int, most: int) -> int | None:
        if key not in self.found:
            return None
        text = re.sub(r"\s", "", plain(self.text(key)))
        if not re.fullmatch(r"[-+]?\d{1,20}", text) or not least <= int(text) <= most:
            raise fault(self.found[key].number, "whole", name=spelled("fields", key), least=least, most=most)
        return int(text)
