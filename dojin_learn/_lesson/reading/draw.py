"""A question's text with one set of numbers. Each kind of question is built from one of these."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TypeVar

from markupsafe import Markup

from ..._draw import layout
from ..._draw.tags import joined, markup
from ..question import Help, Words
from .calculator import ByZeroError, Calculator
from .faults import LineError, fault, report
from .functions import picture
from .lines import Line
from .pictures import PICTURE, image
from .question_text import Entry, QuestionText, cells_of, is_rule
from .sentences import filled

Value = TypeVar("Value")


class UnfitError(LineError):
    """These numbers won't do, but others may."""


def unfit(line: int, key: str, **values: object) -> UnfitError:
    return UnfitError(line, str(fault(line, key, **values)))


@dataclass
class Draw:
    text: QuestionText
    calculator: Calculator
    rng: Random | None
    pictures: dict[str, str]
    in_course: bool
    # In a teacher's lesson a hint that divides by zero has the numbers drawn again, so all is worked out at
    # once. The course's tests show that its words never do, and so they can wait until they are read.
    defers: bool = False
    allows_equal_options: bool = False

    def later(self, make: Callable[[Calculator], Value]) -> Value | Callable[[], Value]:
        if not self.defers:
            return make(self.calculator)
        return lambda: make(Calculator(self.calculator.names, self.calculator.budget))

    def holds(self, entry: Entry, calculator: Calculator | None = None) -> bool:
        return not entry.condition or bool((calculator or self.calculator).value(*entry.condition))

    def entries(self, key: str, calculator: Calculator | None = None) -> list[Entry]:
        return [entry for entry in self.text[key] if self.holds(entry, calculator)]

    def reply(self, entry: Entry) -> Words:
        return self.later(partial(_filled, entry.line))

    def prompt(self) -> Words:
        return self.later(partial(self._words, "prompt"))

    def help(self) -> Help:
        return {
            "hints": self.later(partial(self._lines, "hint")),
            "solution": self.later(partial(self._words, "solution")),
            "figure": self.later(self._figure),
            "solution_figure": self.later(partial(self._pictures, "solution_figure")),
        }

    def _lines(self, key: str, calculator: Calculator) -> tuple[str, ...]:
        return tuple(_filled(entry.line, calculator) for entry in self.entries(key, calculator))

    def _words(self, key: str, calculator: Calculator) -> str:
        return "\n".join(self._lines(key, calculator))

    def _pictures(self, key: str, calculator: Calculator) -> Markup:
        return joined(
            *(drawn(each.line, calculator, self.pictures) for each in self.entries(key, calculator))
        )

    def _figure(self, calculator: Calculator) -> Markup:
        rows = [
            [markup(_filled(Line(row.number, cell), calculator)) for cell in cells_of(row.text)]
            for row in self.text["table"]
            if not is_rule(row.text)
        ]
        return joined(layout.table(rows[0], rows[1:]) if rows else "", self._pictures("figure", calculator))


def _filled(line: Line, calculator: Calculator) -> str:
    """A fault in one line's words doesn't hide those of the next."""
    try:
        return filled(line, calculator)
    except ByZeroError:
        raise
    except LineError as error:
        report(error)
        return "…"


def drawn(line: Line, calculator: Calculator, pictures: dict[str, str]) -> Markup:
    if own := PICTURE.fullmatch(line.text.strip()):
        return image(own["words"], own["target"], pictures)
    found = picture(calculator.value(line))
    if found is None:
        raise fault(line.number, "not_picture", given=line.text)
    return found
