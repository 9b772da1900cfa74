"""Messages by key, and numbers as each language writes them.

A language is a folder under `locales/`. The key `board.undo` is the entry `undo` of its `board.toml`.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from .errors import DojinError

LOCALES = Path(__file__).parents[1] / "locales"
LEFT_TO_RIGHT, OWN_DIRECTION, END_ISOLATE = "\u2066", "\u2068", "\u2069"

_chosen = "en"
_override: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def languages() -> tuple[str, ...]:
    """The codes of the languages that have a catalogue."""
    return tuple(sorted(path.parent.name for path in LOCALES.glob("*/language.toml")))


def _known(code: object) -> str:
    if isinstance(code, str) and code.strip().lower() in languages():
        return code.strip().lower()
    raise DojinError(t("errors.language", given=brief(code), known=listing(languages())))


def language(code: str) -> None:
    """Set the language of boards, pictures, exercises and errors: "en" or "fa"."""
    global _chosen
    _chosen = _known(code)


def current_language() -> str:
    return _override.get() or _chosen


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use a language for a while, on this thread only."""
    token = _override.set(_known(code))
    try:
        yield
    finally:
        _override.reset(token)


@cache
def catalogue(code: str, area: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads((LOCALES / code / f"{area}.toml").read_text(encoding="utf-8"))


def entry(key: str, code: str = "") -> Any:
    """A catalogue's entry as it is written: text, a list or a table."""
    return _entry(key, code or current_language())


@lru_cache(4096)
def _entry(key: str, code: str) -> Any:
    area, *path = key.split(".")
    found: Any = catalogue(code, area)
    for name in path:
        found = found[name]
    return found


def in_every_language(key: str) -> dict[str, Any]:
    """An entry by each language's code."""
    return {code: entry(key, code) for code in languages()}


def t(key: str, /, **values: object) -> str:
    """A message as plain text. An entry with `one` and `other` is chosen by the value `count`."""
    template = entry(key)
    if isinstance(template, dict):
        template = template["one" if values["count"] == 1 else "other"]
    return fill(template, **values)


def fill(template: str, /, **values: object) -> str:
    """Fill in `{name}` fields. `[[3 − {card}]]` marks a sum, which runs left to right in every language."""
    if "{" not in template and "[[" not in template and "}" not in template:
        return template
    # Sums are found before the fields are filled, so that a user's text is never read as a template.
    marked = re.sub(
        r"\[\[(.*?)\]\]", lambda found: _left_to_right(_digits_outside_fields(found[1])), template
    )
    return marked.format_map({name: _shown(value) for name, value in values.items()})


def _digits_outside_fields(template: str) -> str:
    parts = re.split(r"(\{.*?\})", template)
    return "".join(part if part.startswith("{") else digits(part) for part in parts)


def _shown(value: object) -> str:
    return number(value) if isinstance(value, int | Fraction) else isolated(str(value))


def direction() -> str:
    """ "ltr" or "rtl", for a `dir` attribute."""
    return str(entry("language.direction"))


def isolated(text: str) -> str:
    """Text that can't reorder the sentence around it, such as a Persian name in an English one."""
    if text[:1] in (LEFT_TO_RIGHT, OWN_DIRECTION) and text.find(END_ISOLATE) == len(text) - 1:
        return text
    foreign = direction() == "rtl" or re.search("[\u0590-\u08ff\u202a-\u202e]", text)
    return f"{OWN_DIRECTION}{text}{END_ISOLATE}" if foreign and text else text


def _left_to_right(text: str) -> str:
    return f"{LEFT_TO_RIGHT}{text}{END_ISOLATE}" if direction() == "rtl" else text


def digits(text: str) -> str:
    """ASCII digits, points and hyphens as the language's digits, decimal point and minus sign."""
    pointed = re.sub(r"(?<=\d)\.(?=\d)", entry("language.decimal_point"), text) if "." in text else text
    return pointed.translate(_signs(current_language()))


@cache
def _signs(code: str) -> dict[int, int]:
    signs = entry("language.digits", code) + "−" + entry("language.percent_sign", code)
    return str.maketrans("0123456789-%", signs)


def maths(text: str) -> str:
    """A number or a sum, such as "3 - (-2)", ready to stand in a sentence."""
    return _left_to_right(digits(text))


def number(value: int | Fraction) -> str:
    return maths(str(value))


def bracketed(value: int | Fraction) -> str:
    """In ASCII, as it is written after a sign."""
    return f"({value})" if value < 0 else str(value)


def rounded(value: float | Fraction, places: int) -> str:
    """ASCII digits. Halves round away from zero, as at school."""
    top, bottom = Fraction(value).as_integer_ratio()
    units = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    whole, part = divmod(units, 10**places)
    return ("-" if value < 0 and units else "") + (f"{whole}.{part:0{places}}" if places else str(whole))


def decimal(value: float | Fraction, places: int = 2, *, signed: bool = False) -> str:
    text = rounded(value, places)
    return maths(f"+{text}" if signed and float(text) > 0 else text)


def percent(chance: float | Fraction, places: int = 1) -> str:
    """A chance as a percentage. One that is only nearly impossible or certain never shows as 0% or 100%."""
    text, least = rounded(chance * 100, places), Fraction(1, 10**places)
    if float(text) == 0 < chance:
        text = f"<{rounded(least, places)}"
    elif float(text) == 100 and chance < 1:
        text = f">{rounded(100 - least, places)}"
    return maths(f"{text}%")


def plain(text: str) -> str:
    """Typed text with any script's digits and dashes as ASCII, and without invisible direction marks."""
    return text if text.isascii() else "".join(map(_plain_letter, text))


@lru_cache(1024)
def _plain_letter(letter: str) -> str:
    from unicodedata import category

    if letter.isdecimal():
        return str(int(letter))
    return "-" if letter == "−" or category(letter) == "Pd" else "" if category(letter) == "Cf" else letter


_ONLY_PERSIAN = "[«\u0621-\u064a\u067e-\u06d3][^A-Za-z\u202a-\u202e]*"


def listing(items: Iterable[object]) -> str:
    """Persian words in a Persian list stay bare: a list of nothing but isolates would run left to right."""
    is_rtl = direction() == "rtl"
    shown = (
        each if is_rtl and isinstance(each, str) and re.fullmatch(_ONLY_PERSIAN, each) else _shown(each)
        for each in items
    )
    return str(entry("language.comma")).join(shown)


def brief(value: object) -> str:
    """A user's value, short enough to quote in an error."""
    import reprlib

    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 60
    try:
        return shortener.repr(value)
    except ValueError:  # an integer too long to print
        return "…"
