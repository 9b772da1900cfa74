"""Each lesson's `QUESTIONS`, `PRACTICE` and `SHOWS`, in a module `lessonNN`."""

from importlib import import_module
from types import ModuleType


def content(number: int) -> ModuleType:
    return import_module(f".lesson{number:02}", __name__)
