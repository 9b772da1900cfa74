"""Learn negative numbers and probability by playing Dojin."""

from importlib import import_module

TYPE_CHECKING = False  # type checkers know the name, and importing `typing` would take most of our time
if TYPE_CHECKING:
    from . import bots, odds
    from ._distribution import Distribution
    from ._errors import DojinError
    from ._exercises import Exercise
    from ._game import Game
    from ._grid import Grid
    from ._match import compare
    from ._numbers import parse_number
    from ._rules import Rules
    from ._text import language
    from ._view import View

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
_HOMES = {
    "Distribution": "._distribution",
    "DojinError": "._errors",
    "Exercise": "._exercises",
    "Game": "._game",
    "Grid": "._grid",
    "Rules": "._rules",
    "View": "._view",
    "compare": "._match",
    "language": "._text",
    "parse_number": "._numbers",
}


def __getattr__(name: str) -> object:
    """Load each name when it is first used."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(_HOMES.get(name, f".{name}"), __name__)
    return globals().setdefault(name, getattr(module, name) if name in _HOMES else module)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
