"""A question's text with one set of numbers. `kinds/kind.py` says what a kind may ask of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, TypeVar

from markupsafe import Markup

from ..._draw import layout
from ..._draw.tags import joined, markup
from ..grammar.tree import Node
from ..kinds.kind import Entry
from ..question import Help, Question, Words
from .calculator import ByZeroError, Calculator, parsed
from .faults import LineError, doubt, fault, is_gathering, report
from .functions import picture, shuffled
from .lines import Line, folded, mentioned
from .pictures import PICTURE, image
from .question_text import QuestionText, cells_of, is_rule
from .sentences import filled

Value = TypeVar("Value")


class UnfitError(LineError):
    """These numbers won't do, but others may."""


class EqualOptionsError(UnfitError):
    """A wrong option is the right one in another form, as 4/8 is 1/2."""


def unfit(line: int, key: str, /, **values: object) -> UnfitError:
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

    @property
    def number(self) -> int:
        return self.text.number

    @property
    def names(self) -> dict[str, Any]:
        return self.calculator.names

    @property
    def is_being_checked(self) -> bool:
        return is_gathering()

    def setting(self, key: str) -> Line | None:
        return self.text.settings.found.get(key)

    def choice(self, key: str, table: str) -> str:
        return self.text.settings.choice(key, table)

    def options(self) -> tuple[list[Entry], list[Entry]]:
        entries, how = self.text["option"], self.choice("shuffle", "shuffles")
        self.calculator.spend(10 * len(entries))
        if not self.rng or how in ("", "no"):
            return entries, entries
        kept = len(entries) - 1 if how == "all_but_the_last" else len(entries)
        # "None of the above" stays last unasked. The course's questions keep the order that they came with.
        while kept > 1 and not self.in_course and mentioned("of_the_others", entries[kept - 1].text):
            kept -= 1
        mixed = shuffled(self.rng, range(len(entries)))
        shown = [entries[place] for place in mixed if place < kept] + entries[kept:]
        return shown, [entries[place] for place in mixed]

    def filled(self, line: Line) -> str:
        return filled(line, self.calculator, may_be_false=True)

    @staticmethod
    def folded(text: str) -> str:
        return folded(text)

    @staticmethod
    def mentioned(table: str, text: str) -> frozenset[str]:
        return mentioned(table, text)

    def parsed(self, line: Line, *, as_answer: bool = False) -> Node:
        return parsed(line, slash_is_fraction=as_answer and self.text.of_fractions)

    def value(self, line: Line, node: Node | None = None) -> Any:
        return self.calculator.value(line, node)

    def pay_for(self, question: Question) -> None:
        if not self.defers:
            self.calculator.spend(200 + len(question.solution_figure) // 50)

    def fault(self, line: int, message: str, /, **values: object) -> LineError:
        return fault(line, message, **values)

    def unfit(self, line: int, message: str, /, **values: object) -> UnfitError:
        return unfit(line, message, **values)

    def equal_options(self, line: int, given: object, right: object) -> EqualOptionsError:
        return EqualOptionsError(line, str(fault(line, "equal_options", given=given, right=right)))

    def doubt(self, line: int, message: str, /, **values: object) -> None:
        doubt(fault(line, message, **values))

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
