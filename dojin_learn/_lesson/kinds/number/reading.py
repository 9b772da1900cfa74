"""Reads a question with a line `answer:`."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from ...._base.errors import DojinError
from ...._base.text import plain
from ...grammar import tree
from ...grammar.forms import Number, absolute, form_of
from ...grammar.numerals import GrammarError
from ...grammar.parser import parse
from ...grammar.tree import Node
from ...grammar.values import negated
from ...numbers import read_number
from ...question import Words
from ..kind import Draw, Kind, Line
from .exercise import Exercise

_WRITTEN_NUMBER = re.compile(r"(?<![\d.])\(?-?\d+(?:\.\d+| \d+(?=/))?\)?(?: ?[/÷] ?\(?-?\d+)? ?%?")


def read(draw: Draw) -> Exercise:
    answer = draw.setting("answer")
    assert answer
    keys, within = _keys(draw, answer)
    draw.names["answer"] = keys[0]
    if line := draw.setting("within"):
        within = _within(draw, line, keys[0], given=within)
    replies = replies_of(draw, keys, within)
    made = Exercise(draw.prompt(), keys[0], mistakes=replies, within=within, **draw.help())
    made.keys = keys
    set_form(draw, made)
    return made


def _keys(draw: Draw, line: Line) -> tuple[tuple[Number, ...], Number]:
    """The right answers, and how near one is near enough."""
    if draw.is_being_checked:
        _check_is_formula(draw, line)
    node = draw.parsed(line, as_answer=True)
    if isinstance(node, tree.About) and node.middle:
        key = _number(draw, line, node.middle)
        if not isinstance(node.distance, tree.Literal | tree.Name | tree.Unary) or "√" in line.text:
            raise draw.fault(line.number, "plus_or_minus", given=line.text)
        return (key,), _within(draw, line, key, node.distance)
    return tuple(dict.fromkeys(_alternatives(draw, line, node))), 0


def _check_is_formula(draw: Draw, line: Line) -> None:
    if found := re.fullmatch(r"\{([^{}]+)\}", line.text):
        raise draw.fault(line.number, "braces", formula=found[1])
    words = re.findall(r"[^\W\d]\w*", line.text)
    if words and not re.search(r"[-\d(\[+*/×÷^²³|√]", plain(line.text)):
        with suppress(GrammarError):
            nodes = tree.walk(parse(line.text).node)
            names = {each.name for each in nodes if isinstance(each, tree.Name)}
            if names <= draw.names.keys():
                return
        raise draw.fault(line.number, "words_as_answer", given=line.text)


def _alternatives(draw: Draw, line: Line, node: Node) -> Iterator[Number]:
    match node:
        case tree.Chain() | tree.Name():
            yield _number(draw, line, node)
        case tree.Logic("or", operands):
            for operand in operands:
                yield from _alternatives(draw, line, operand)
        case tree.Logic("and", _):
            draw.doubt(line.number, "and_in_answer", given=line.text)
            yield _number(draw, line, node)
        case tree.About(None, distance):
            yield (size := _number(draw, line, distance))
            yield negated(size)
        case tree.Comparison(tree.Literal() as top, [("in", tree.Literal() as bottom)]):  # 1 in 6
            yield _number(draw, line, tree.Chain(top, (("/", bottom),)))
        case _:
            yield _number(draw, line, node)


def _number(draw: Draw, line: Line, node: Node) -> Number:
    value = draw.value(line, node)
    if type(value) is not int and (isinstance(value, bool) or not isinstance(value, Fraction)):
        raise draw.fault(line.number, "not_number", given=line.text)
    return value


def _within(draw: Draw, line: Line, key: Number, node: Node | None = None, given: Number = 0) -> Number:
    node = node or draw.parsed(line)
    if isinstance(node, tree.About) and not node.middle:
        node = node.distance
    within = _number(draw, line, node)
    if given or within < 0:
        raise draw.fault(line.number, "within")
    if form_of(within) == "percent" and form_of(key) != "percent" and absolute(key) > 1:
        raise draw.fault(line.number, "within_percent", given=line.text)
    return within


def replies_of(draw: Draw, keys: tuple[Number, ...], within: Number) -> dict[Number, Words]:
    found = {}
    for entry in draw.entries("wrong"):
        line = entry.subject_line
        for wrong in _alternatives(draw, line, draw.parsed(line, as_answer=True)):
            if (
                wrong in keys
                or wrong in found
                or (within and any(absolute(wrong - k) <= within for k in keys))
            ):
                raise draw.unfit(entry.number, "same_answer", given=entry.subject)
            found[wrong] = entry
    return {wrong: draw.reply(entry) for wrong, entry in found.items()}


def set_form(draw: Draw, made: Exercise) -> None:
    if not (line := draw.setting("form")):
        if not draw.in_course or made.keys[0].denominator == 1:  # the course takes any form of a fraction
            made.implied_form = partial(_form_asked_for, made, draw.mentioned)
        return
    form, key = draw.choice("form", "forms"), made.keys[0]
    if form == "percent" and form_of(key) != "percent" and absolute(key) >= 5:
        raise draw.fault(line.number, "form_percent")
    if form == "whole" and not made.within and any(each.denominator > 1 for each in made.keys):
        raise draw.unfit(line.number, "form_whole")
    made.form = "" if form == "any" else form


def _form_asked_for(made: Exercise, mentioned: Callable[[str, str], frozenset[str]]) -> str:
    """Where the question shows the answer itself, as 6/8 does 3/4, typing it back must not do."""
    text, key = plain(made.prompt).replace("٫", ".").replace("٪", "%"), made.keys[0]
    asked = mentioned("asks_for", text)
    if (
        "lowest_terms" in asked
        and not form_of(key)
        and (len(asked) == 1 or asked == {"lowest_terms", "fraction"})
    ):
        return "lowest_terms"
    for found in _WRITTEN_NUMBER.findall(text):
        with suppress(DojinError):
            shown = read_number(re.sub("[()]", "", found))
            if shown.value != key or (shown.form == "exact" and not shown.parts):
                continue
            if len(asked) == 1 and (form := min(asked)) != "lowest_terms":
                return form
            if key.denominator == 1 and shown.parts:
                return "decimal"  # and not "whole", which would give that away
            if form_of(key) in ("decimal", "percent") and form_of(key) != shown.form and not asked:
                return str(form_of(key))
    return ""


KIND = Kind(read, line="answer", takes=("within", "form"))
