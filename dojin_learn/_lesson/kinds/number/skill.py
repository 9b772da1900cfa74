"""Reads a question that a `skill:` supplies, with its own hints, mistakes and worked answer."""

from functools import partial

from ...question import Question
from ..kind import Draw, Kind
from .exercise import Exercise
from .reading import replies_of, set_form


def read(draw: Draw) -> Question:
    line = draw.setting("skill")
    assert line
    if not isinstance(build := draw.value(line), partial):
        raise draw.fault(line.number, "not_skill", given=line.text)
    question: Question = build(prompt=draw.prompt() if draw.entries("prompt") else None)
    draw.pay_for(question)
    if isinstance(question, Exercise):
        draw.names["answer"] = question.keys[0]
        question.replies |= replies_of(draw, question.keys, 0)
        set_form(draw, question)
    for name, own in draw.help().items():
        lines = {"hints": ("hint",), "figure": ("figure", "table")}.get(name, (name,))
        if any(draw.entries(key) for key in lines):
            setattr(question, name, own)
    return question


KIND = Kind(read, line="skill", takes=("form",), needs_prompt=False)
