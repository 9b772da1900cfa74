"""Each lesson's `QUESTIONS`, `PRACTICE` and `SHOWS`, in a module `lessonNN`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


@cache
def numbers() -> tuple[int, ...]:
    names = (module.name for module in iter_modules(__path__))
    return tuple(sorted(int(name.removeprefix("lesson")) for name in names if name.startswith("lesson")))


def content(number: int) -> ModuleType:
    return import_module(f".lesson{number:02}", __name__)
