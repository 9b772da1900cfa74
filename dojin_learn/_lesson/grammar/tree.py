"""A formula's tree, which works itself out exactly."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from . import values
from .forms import Number, as_percent


class Surroundings(Protocol):
    """What gives a formula its names and functions, and counts its work."""

    names: dict[str, Any]

    def named(self, name: str) -> Any: ...

    def call(self, name: str, arguments: list[Any]) -> Any: ...

    def spend(self, steps: int) -> None: ...


class Node(Protocol):
    def value(self, around: Surroundings) -> Any: ...


_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "+": values.plus,
    "-": values.minus,
    "*": values.times,
    "/": values.divided,
    "//": lambda left, right: values.number(left) // values.number(right),
    "%": values.remainder,
    "^": values.power,
}
_UNARY: dict[str, Callable[[Any], Any]] = {
    "-": values.negated,
    "+": values.number,
    "not": operator.not_,
    "%": lambda value: as_percent(values.number(value)),
    "!": lambda value: math.factorial(values.whole(value, 100)),
    "√": values.root,
    "|": values.size,
}
RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": values.equal,
    "≠": lambda left, right: not values.equal(left, right),
    "<": operator.lt,
    ">": operator.gt,
    "≤": operator.le,
    "≥": operator.ge,
    "in": lambda item, group: item in values.flat(group),
    "not in": lambda item, group: item not in values.flat(group),
}


def _weighed(value: Any, around: Surroundings) -> Any:
    """Whole numbers are paid for with the formula's length."""
    if type(value) is int and abs(value) < values.TOO_LARGE:
        return value
    around.spend(values.weight(value))
    return value.numerator if type(value) is Fraction and value.denominator == 1 else value


class Literal(NamedTuple):
    number: Number
    figures: str = ""  # of a whole number or a decimal
    parts: tuple[int, int] | None = None  # of the fraction in ½ or 2 1/2

    def value(self, around: Surroundings) -> Any:
        number = self.number
        return number if type(number) is int and number < values.TOO_LARGE else _weighed(number, around)


class Text(NamedTuple):
    text: str

    def value(self, around: Surroundings) -> Any:
        return self.text


class Name(NamedTuple):
    name: str

    def value(self, around: Surroundings) -> Any:
        return around.named(self.name)


class Unary(NamedTuple):
    sign: str
    operand: Node

    def value(self, around: Surroundings) -> Any:
        return _weighed(_UNARY[self.sign](self.operand.value(around)), around)


class Chain(NamedTuple):
    """Operations of one rank, from left to right."""

    first: Node
    rest: tuple[tuple[str, Node], ...]

    def value(self, around: Surroundings) -> Any:
        result = self.first.value(around)
        for sign, operand in self.rest:
            result = _weighed(_BINARY[sign](result, operand.value(around)), around)
        return result


class Comparison(NamedTuple):
    first: Node
    rest: tuple[tuple[str, Node], ...]

    def value(self, around: Surroundings) -> Any:
        left = self.first.value(around)
        for relation, operand in self.rest:
            right = operand.value(around)
            if type(right) is not int:
                around.spend(len(right) // 4 if isinstance(right, range) else values.weight(right))
            if not RELATIONS[relation](left, right):
                return False
            left = right
        return True


class Logic(NamedTuple):
    word: str  # "and" or "or"
    operands: tuple[Node, ...]

    def value(self, around: Surroundings) -> Any:
        for operand in self.operands:
            if bool(result := operand.value(around)) == (self.word == "or"):
                break
        return result


class Conditional(NamedTuple):
    then: Node
    condition: Node
    otherwise: Node

    def value(self, around: Surroundings) -> Any:
        return (self.then if self.condition.value(around) else self.otherwise).value(around)


class Range(NamedTuple):
    first: Node
    last: Node

    def value(self, around: Surroundings) -> Any:
        return values.span(self.first.value(around), self.last.value(around))


class About(NamedTuple):
    """`50 ± 2` or `±3`. Only an answer can be one, and it is taken apart there."""

    middle: Node | None
    distance: Node

    def value(self, around: Surroundings) -> Any:
        raise TypeError(self)


class Items(NamedTuple):
    items: tuple[Node, ...]
    listed: bool = False  # between square brackets

    def value(self, around: Surroundings) -> Any:
        found = [item.value(around) for item in self.items]
        return _weighed(found if self.listed else tuple(found), around)


class Call(NamedTuple):
    name: str
    arguments: tuple[Node, ...]

    def value(self, around: Surroundings) -> Any:
        return _weighed(around.call(self.name, [each.value(around) for each in self.arguments]), around)


class Index(NamedTuple):
    group: Node
    places: tuple[Node | None, ...]  # more than one make a slice

    def value(self, around: Surroundings) -> Any:
        group = self.group.value(around)
        places = [None if each is None else each.value(around) for each in self.places]
        return _weighed(group[slice(*places) if len(places) > 1 else places[0]], around)


class Loop(NamedTuple):
    names: tuple[str, ...]
    group: Node
    conditions: tuple[Node, ...]


class Comprehension(NamedTuple):
    item: Node
    loops: tuple[Loop, ...]
    steps: int  # for each turn

    def value(self, around: Surroundings) -> Any:
        outer = around.names
        around.names = dict(outer)
        around.spend(len(outer) // 50)
        try:
            return _weighed([self.item.value(around) for _ in self._turns(self.loops, around)], around)
        finally:
            around.names = outer

    def _turns(self, loops: tuple[Loop, ...], around: Surroundings) -> Iterator[None]:
        (names, group, conditions), inner = loops[0], loops[1:]
        items = group.value(around)
        if not isinstance(items, list | tuple | range | str):
            raise TypeError(items)
        item: Any
        for item in items:
            around.spend(self.steps)
            around.names.update(zip(names, item if len(names) > 1 else [item], strict=True))
            if all(condition.value(around) for condition in conditions):
                yield from self._turns(inner, around) if inner else [None]


def walk(node: object) -> Iterator[object]:
    """A node and all that it holds."""
    yield node
    if isinstance(node, tuple):
        for part in node:
            yield from walk(part)
