"""Learn negative numbers and probability by playing Dojin."""

from importlib import import_module

TYPE_CHECKING = False  # type checkers know the name, and importing `typing` would take most of our time
if TYPE_CHECKING:
    from . import bots, odds, widgets
    from ._base.errors import DojinError
    from ._base.text import language
    from ._chance.distribution import Distribution
    from ._engine.grid import Grid
    from ._engine.rules import Rules
    from ._engine.view import View
    from ._lesson import Exercise
    from ._lesson.numbers import parse_number
    from ._play.game import Game
    from ._play.match import compare
    from ._play.match.league import tournament
    from ._play.puzzles.numbered import puzzle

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
    "puzzle",
    "tournament",
    "widgets",
]
_HOMES = {
    "Distribution": "._chance.distribution",
    "DojinError": "._base.errors",
    "Exercise": "._lesson",
    "Game": "._play.game",
    "Grid": "._engine.grid",
    "Rules": "._engine.rules",
    "View": "._engine.view",
    "compare": "._play.match",
    "language": "._base.text",
    "parse_number": "._lesson.numbers",
    "puzzle": "._play.puzzles.numbered",
    "tournament": "._play.match.league",
}


def __getattr__(name: str) -> object:
    """Load each name when it is first used."""
    if name not in __all__ and name != "env":  # `import *` must not load Gymnasium
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(_HOMES.get(name, f".{name}"), __name__)
    return globals().setdefault(name, getattr(module, name) if name in _HOMES else module)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
