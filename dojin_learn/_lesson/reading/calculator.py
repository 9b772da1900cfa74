"""Works a lesson's formulas out. They come from a stranger, so the work is all bounded."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from ..._base.errors import DojinError
from ..grammar import values
from ..grammar.forms import Formed
from ..grammar.numerals import GrammarError
from ..grammar.parser import parse
from ..grammar.tree import Node
from .faults import EndOfReadingError, KnockOnError, LineError, doubt, fault
from .functions import COSTLY, FUNCTIONS, RANDOM
from .lines import Line, keyword

Generator = Callable[..., object]  # it takes a Random first
UNREAD = object()  # the value of a name whose line has a fault
_TRUTHS = {"true": True, "false": False}


def parsed(line: Line, *, slash_is_fraction: bool = False) -> Node:
    try:
        formula = parse(line.text)
    except GrammarError as error:
        if error.doubt and error.doubt.key != "numbers.sum":
            raise LineError(line.number, str(error.doubt)) from None
        raise fault(line.number, "formula", given=line.text) from None
    for each in formula.doubts:
        if not (slash_is_fraction and each.key == "grammar.slash"):
            doubt(LineError(line.number, str(each)))
    return formula.node


@dataclass
class Budget:
    """Steps of work that are left. They are counted, not timed, so that every computer refuses the same."""

    steps: int


class ByZeroError(LineError):
    """With drawn numbers it is no fault: others are drawn."""


class Calculator:
    """`names` grows as `let` lines are worked out."""

    def __init__(self, names: Mapping[str, Any], budget: Budget) -> None:
        self.names, self.budget, self.line = dict(names), budget, 0
        self._generators: Mapping[str, Generator] = {}
        self._rng: Random | None = None

    def value(self, line: Line, node: Node | None = None) -> Any:
        self.line = line.number
        self.spend(1 + len(line.text) // 6)
        try:
            return (node or parsed(line)).value(self)
        except LineError:
            raise
        except DojinError as error:
            raise LineError(line.number, str(error)) from None
        except ZeroDivisionError:
            raise ByZeroError(line.number, str(fault(0, "by_zero", given=line.text))) from None
        except (OverflowError, RecursionError):
            raise fault(line.number, "too_large", given=line.text, digits=values.MOST_DIGITS) from None
        except (TypeError, ValueError, LookupError, AttributeError):
            raise fault(line.number, "misfit", given=line.text) from None

    def drawn(self, line: Line, node: Node, generators: Mapping[str, Generator], rng: Random) -> Any:
        """The value of a `let`, which alone may use chance."""
        self._generators, self._rng = generators, rng
        try:
            return self.value(line, node)
        finally:
            self._generators = {}

    def spend(self, steps: int) -> None:
        self.budget.steps -= steps
        if self.budget.steps < 0:
            raise EndOfReadingError(self.line, str(fault(0, "too_much_work")))

    def named(self, name: str) -> Any:
        if name not in self.names:
            if name in _TRUTHS:
                return _TRUTHS[name]
            if "answer" not in self.names or keyword("fields", name) != "answer":  # in any language
                raise fault(self.line, "unknown_name", name=name)
            name = "answer"
        value = self.names[name]
        if type(value) is not int:
            if value is UNREAD:
                raise KnockOnError(self.line, "")
            self.spend(1 + (len(value) // 10 if isinstance(value, list | tuple | range) else 0))
        return value

    def call(self, name: str, arguments: list[Any]) -> Any:
        name = keyword("functions", name) or name
        if name == "pick" and self._generators:  # it doesn't list its ranges
            return RANDOM[name](self._rng, *arguments)
        steps = COSTLY.get(name, 2)
        for at, each in enumerate(arguments):
            if type(each) is not int:
                steps += len(each) // 2 if isinstance(each, range) else values.weight(each)
                if type(each) is Formed and each.form != "percent" and each.denominator == 1:
                    arguments[at] = each.numerator
        self.spend(steps)
        if name in self._generators:
            return self._generators[name](self._rng, *arguments)
        if name not in FUNCTIONS:
            raise fault(self.line, "unknown_function", name=name)
        return FUNCTIONS[name](*arguments)
