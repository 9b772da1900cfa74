"""Learn negative numbers and probability by playing Dojin."""

from typing import TYPE_CHECKING

from . import bots, odds
from ._distribution import Distribution
from ._errors import DojinError
from ._game import Game
from ._grid import Grid
from ._rules import Rules
from ._text import language
from ._view import View

if TYPE_CHECKING:
    from ._exercises import Exercise
    from ._match import compare
    from ._numbers import parse_number

__all__ = [
    "Distribution",
    "DojinError",
    "Exercise",
    "Game",
    "Grid",
    "Rules",
    "View",
    "bots",
    "compare",
    "language",
    "odds",
    "parse_number",
]
_LOADED_ON_USE = {"compare": "._match", "Exercise": "._exercises", "parse_number": "._numbers"}


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LOADED_ON_USE[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
