"""`let`, `fixed` and `where`: the lines that choose a question's numbers."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import isfunction, signature
from random import Random
from typing import Any, NamedTuple

from ..grammar import tree
from ..grammar.numerals import GrammarError
from ..grammar.parser import parse
from ..grammar.tokens import Token
from ..grammar.tree import Node
from .calculator import Budget, Calculator, Generator, parsed
from .faults import doubt, fault
from .functions import RANDOM
from .lines import Line, folded, keyword

_NAMES = r"[^\W\d][\w\u200c]*(?:\s*[,،]\s*[^\W\d][\w\u200c]*)*"
_LET = re.compile(rf"\s*(\S+)\s+({_NAMES})\s*=(.*)")
_NEARLY_LET = re.compile(
    rf"\s*(?:(?P<word>[^\s:]+):?\s+)?(?P<names>{_NAMES})\s*(?:[=:∈]|\sin\s|\sbe\s)=?(?P<rest>.+)"
)
_WHERE = re.compile(r"\s*([^\s:]+)\s*(?::|\s(?=.*[=<>≠≤≥]|.* in [\[(\d-])(?!.*[?؟]))(.+)")
_SENTENCE = re.compile(r"(?<!\.)[.?!؟:]$|(?<!\.)[.?؟] +[^\W\d]")
_SEVERAL = {"=": "in", "in": "in", "≠": "not in", "not in": "not in"}


class Let(NamedTuple):
    kind: str  # "let", "fixed" or "where"
    names: tuple[str, ...]
    formula: Line
    node: Node


def read_let(line: Line, *, slash_is_fraction: bool = False) -> Let | None:
    """None for a line of any other kind, such as a question that begins "Let n = 7."."""
    if (found := _LET.fullmatch(line.text)) and (kind := keyword("lets", found[1])) in ("let", "fixed"):
        names, formula = tuple(re.findall(r"\w+", folded(found[2]))), Line(line.number, found[3].strip())
        if _is_sentence(found[1], formula.text):
            return None
        node = parsed(formula, slash_is_fraction=slash_is_fraction)
        if len(names) == 1 and isinstance(node, tree.Items):
            _check_commas(formula)
        return Let(str(kind), names, formula, _picking(node, len(names), formula if kind == "let" else None))
    if (found := _WHERE.fullmatch(line.text)) and keyword("lets", found[1]) == "where":
        formula = Line(line.number, found[2].strip())
        if _is_sentence(found[1], formula.text):
            return None
        return Let("where", (), formula, condition(formula))
    if found := _NEARLY_LET.fullmatch(line.text):
        _check_not_meant_as_let(found, line.number)
    return None


def _is_sentence(first: str, rest: str) -> bool:
    if first.islower() or not _SENTENCE.search(rest):
        return False
    try:
        return isinstance(parse(rest).node, tree.Literal)
    except GrammarError:
        return ".." not in rest


def _check_not_meant_as_let(found: re.Match[str], number: int) -> None:
    """`let a: 2..9` and `a = 2..9`."""
    is_let = keyword("lets", found["word"] or "") == "let" and not found["word"].istitle()
    try:
        node = parse(found["rest"].strip()).node
    except GrammarError:
        return
    has_range = any(isinstance(each, tree.Range) for each in tree.walk(node))
    if is_let or (
        has_range and not found["word"] and not keyword("fields", found["names"]) and "=" in found[0]
    ):
        doubt(fault(number, "write_let", name=found["names"], formula=found["rest"].strip()))


def _check_commas(formula: Line) -> None:
    """1,2,3 are three values, but 1,500..2,500 and 0,5, 1,5 are not four."""
    tokens = parse(formula.text).tokens
    if any(token.kind in ("(", "[") for token in tokens):
        return
    commas = [at for at, token in enumerate(tokens) if token.kind == ","]
    tight = [at for at in commas if _joins_digits(tokens, at)]
    for at in tight:
        whole, part = tokens[at - 1].text, tokens[at + 1].text
        thousands = len(part) == 3 and len(whole) < 3
        like_one_number = thousands or part in ("5", "25", "75")
        in_one_range = [token.kind for token in tokens].count("..") == 1 and len(tight) == 2
        if len(tight) < len(commas) or (like_one_number and len(commas) == 1) or in_one_range:
            doubt(fault(formula.number, "comma", given=f"{whole},{part}"))


def _joins_digits(tokens: tuple[Token, ...], at: int) -> bool:
    before, after = tokens[at - 1], tokens[at + 1]
    return before.kind == after.kind == "numeral" and not after.spaced and "." not in before.text + after.text


def _picking(node: Node, names: int, formula: Line | None) -> Node:
    """For one name, a range or several values are what to pick from."""
    if isinstance(node, tree.Items) and not node.listed:
        if names > 1:
            return tree.Items(tuple(_picking(each, 1, formula) for each in node.items))
        return tree.Call("pick", tuple(_dash_as_range(each, formula) for each in node.items))
    if isinstance(node, tree.Logic) and node.word == "or" and all(map(_is_constant, node.operands)):
        return tree.Call("pick", node.operands)
    node = _dash_as_range(node, formula)
    return tree.Call("pick", (node,)) if isinstance(node, tree.Range) else node


def _dash_as_range(node: Node, formula: Line | None) -> Node:
    """Nobody writes 2-9 for −7."""
    match node:
        case tree.Chain(first, [("-", last)]) if formula and "(" not in formula.text:
            low, high = _whole_number(first), _whole_number(last)
            if low is None or high is None:
                return node
            spaced = re.search(r"\d\s+[-−–]\s", formula.text)
            if low < high and not spaced:
                return tree.Range(first, last)
            if low < high or not spaced:
                doubt(
                    fault(
                        formula.number, "dash", given=formula.text, range=f"{low}..{high}", value=low - high
                    )
                )
    return node


def _whole_number(node: Node) -> int | None:
    match node:
        case tree.Literal(int(number)):
            return number
        case tree.Unary("-", tree.Literal(int(number))):
            return -number
    return None


def _is_constant(node: Node) -> bool:
    return isinstance(node.operand if isinstance(node, tree.Unary) else node, tree.Literal | tree.Range)


def condition(formula: Line) -> Node:
    """With commas all must hold. `a != 3, 4` is neither of the two, and `a = 3 or 4` either."""
    return _condition(parsed(formula), formula)


def _condition(node: Node, formula: Line) -> Node:
    if isinstance(node, tree.Items) and not node.listed:
        word, parts = ",", node.items
    elif isinstance(node, tree.Logic):
        word, parts = node.word, node.operands
    else:
        return node
    joined: list[Node] = []
    for part in parts:
        last = joined[-1] if joined else None
        is_value = _is_constant(part) or (word == "," and isinstance(part, tree.Name | tree.Chain))
        if not is_value:
            joined.append(_condition(part, formula))
        elif isinstance(last, tree.Comparison) and len(last.rest) == 1 and last.rest[0][0] in _SEVERAL:
            relation, others = last.rest[0]
            joined[-1] = tree.Comparison(
                last.first, ((_SEVERAL[relation], tree.Call("list", (others, part))),)
            )
        else:
            doubt(fault(formula.number, "condition", given=formula.text))
            return node
    return tree.Logic("or" if word == "or" else "and", tuple(joined)) if joined else node


@dataclass
class Scope:
    """What every formula of a lesson can use."""

    names: dict[str, Any] = field(default_factory=dict)
    generators: dict[str, Generator] = field(default_factory=lambda: dict(RANDOM))

    def take(self, figures: Mapping[str, Any]) -> None:
        """From a course lesson's Python: its values, and its functions that take nothing but `rng`."""
        for name, value in figures.items():
            if isfunction(value) and list(signature(value).parameters) == ["rng"]:
                self.generators[folded(name)] = value
            elif not callable(value) and type(value).__name__ != "module" and not name.startswith("_"):
                self.names[folded(name)] = value

    def calculator(self, budget: Budget) -> Calculator:
        return Calculator(self.names, budget)

    def is_random(self, let: Let) -> bool:
        called = (node.name for node in tree.walk(let.node) if isinstance(node, tree.Call))
        return any((keyword("functions", name) or name) in self.generators for name in called)

    def assigned(self, let: Let, calculator: Calculator, rng: Random) -> dict[str, Any]:
        value = calculator.drawn(let.formula, let.node, self.generators, rng)
        if len(let.names) == 1:
            return {let.names[0]: value}
        if not isinstance(value, list | tuple) or len(value) != len(let.names):
            raise fault(let.formula.number, "unpack", size=len(let.names))
        return dict(zip(let.names, value, strict=True))
