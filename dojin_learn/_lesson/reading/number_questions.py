"""Builds a question whose answer is a number, or which a `skill:` supplies."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from ..._base.errors import DojinError
from ..._base.text import plain
from ..exercise import Exercise
from ..grammar import tree
from ..grammar.forms import Number, absolute, form_of
from ..grammar.numerals import GrammarError
from ..grammar.parser import parse
from ..grammar.tree import Node
from ..grammar.values import negated
from ..numbers import read_number
from ..question import Question, Words
from .calculator import parsed
from .draw import Draw, unfit
from .faults import doubt, fault, is_gathering
from .lines import Line, keyword, mentioned

_WRITTEN_NUMBER = re.compile(r"(?<![\d.])\(?-?\d+(?:\.\d+| \d+(?=/))?\)?(?: ?[/÷] ?\(?-?\d+)? ?%?")


def exercise(draw: Draw) -> Question:
    settings = draw.text.settings
    keys, within = _keys(draw, settings.found["answer"])
    draw.calculator.names["answer"] = keys[0]
    if line := settings.found.get("within"):
        within = _within(draw, line, keys[0], given=within)
    replies = _replies(draw, keys, within)
    made = Exercise(draw.prompt(), keys[0], mistakes=replies, within=within, **draw.help())
    made.keys = keys
    _set_form(draw, made)
    return made


def skill(draw: Draw) -> Question:
    line, calculator = draw.text.settings.found["skill"], draw.calculator
    if not isinstance(build := calculator.value(line), partial):
        raise fault(line.number, "not_skill", given=line.text)
    question: Question = build(prompt=draw.prompt() if draw.entries("prompt") else None)
    if not draw.defers:
        calculator.spend(200 + len(question.solution_figure) // 50)
    if isinstance(question, Exercise):
        calculator.names["answer"] = question.keys[0]
        question.replies |= _replies(draw, question.keys, 0)
        _set_form(draw, question)
    for name, own in draw.help().items():
        lines = {"hints": ("hint",), "figure": ("figure", "table")}.get(name, (name,))
        if any(draw.entries(key) for key in lines):
            setattr(question, name, own)
    return question


def _keys(draw: Draw, line: Line) -> tuple[tuple[Number, ...], Number]:
    """The right answers, and how near one is near enough."""
    if is_gathering():
        _check_is_formula(draw, line)
    node = parsed(line, slash_is_fraction=draw.text.of_fractions)
    if isinstance(node, tree.About) and node.middle:
        key = _number(draw, line, node.middle)
        if not isinstance(node.distance, tree.Literal | tree.Name | tree.Unary) or "√" in line.text:
            raise fault(line.number, "plus_or_minus", given=line.text)
        return (key,), _within(draw, line, key, node.distance)
    return tuple(dict.fromkeys(_alternatives(draw, line, node))), 0


def _check_is_formula(draw: Draw, line: Line) -> None:
    if found := re.fullmatch(r"\{([^{}]+)\}", line.text):
        raise fault(line.number, "braces", formula=found[1])
    words = re.findall(r"[^\W\d]\w*", line.text)
    if words and not re.search(r"[-\d(\[+*/×÷^²³|√]", plain(line.text)):
        with suppress(GrammarError):
            nodes = tree.walk(parse(line.text).node)
            names = {each.name for each in nodes if isinstance(each, tree.Name)}
            if names <= draw.calculator.names.keys():
                return
        raise fault(line.number, "words_as_answer", given=line.text)


def _alternatives(draw: Draw, line: Line, node: Node) -> Iterator[Number]:
    match node:
        case tree.Chain() | tree.Name():
            yield _number(draw, line, node)
        case tree.Logic("or", operands):
            for operand in operands:
                yield from _alternatives(draw, line, operand)
        case tree.Logic("and", _):
            doubt(fault(line.number, "and_in_answer", given=line.text))
            yield _number(draw, line, node)
        case tree.About(None, distance):
            yield (size := _number(draw, line, distance))
            yield negated(size)
        case tree.Comparison(tree.Literal() as top, [("in", tree.Literal() as bottom)]):  # 1 in 6
            yield _number(draw, line, tree.Chain(top, (("/", bottom),)))
        case _:
            yield _number(draw, line, node)


def _number(draw: Draw, line: Line, node: Node) -> Number:
    value = draw.calculator.value(line, node)
    if type(value) is not int and (isinstance(value, bool) or not isinstance(value, Fraction)):
        raise fault(line.number, "not_number", given=line.text)
    return value


def _within(draw: Draw, line: Line, key: Number, node: Node | None = None, given: Number = 0) -> Number:
    node = node or parsed(line)
    if isinstance(node, tree.About) and not node.middle:
        node = node.distance
    within = _number(draw, line, node)
    if given or within < 0:
        raise fault(line.number, "within")
    if form_of(within) == "percent" and form_of(key) != "percent" and absolute(key) > 1:
        raise fault(line.number, "within_percent", given=line.text)
    return within


def _replies(draw: Draw, keys: tuple[Number, ...], within: Number) -> dict[Number, Words]:
    found = {}
    for entry in draw.entries("wrong"):
        line = entry.subject_line
        for wrong in _alternatives(draw, line, parsed(line, slash_is_fraction=draw.text.of_fractions)):
            if (
                wrong in keys
                or wrong in found
                or (within and any(absolute(wrong - k) <= within for k in keys))
            ):
                raise unfit(entry.number, "same_answer", given=entry.subject)
            found[wrong] = entry
    return {wrong: draw.reply(entry) for wrong, entry in found.items()}


def _set_form(draw: Draw, made: Exercise) -> None:
    if not (line := draw.text.settings.found.get("form")):
        if not draw.in_course or made.keys[0].denominator == 1:  # the course takes any form of a fraction
            made.implied_form = partial(_form_asked_for, made)
        return
    form, key = draw.text.settings.choice("form", "forms"), made.keys[0]
    if form == "percent" and form_of(key) != "percent" and absolute(key) >= 5:
        raise fault(line.number, "form_percent")
    if form == "whole" and not made.within and any(each.denominator > 1 for each in made.keys):
        raise unfit(line.number, "form_whole")
    made.form = "" if form == "any" else form


def _form_asked_for(made: Exercise) -> str:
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
            if len(asked) == 1 and keyword("forms", form := min(asked)) and form != "lowest_terms":
                return form
            if key.denominator == 1 and shown.parts:
                return "decimal"  # and not "whole", which would give that away
            if form_of(key) in ("decimal", "percent") and form_of(key) != shown.form and not asked:
                return str(form_of(key))
    return ""
