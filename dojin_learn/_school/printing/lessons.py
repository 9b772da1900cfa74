"""A lesson on paper: its worksheet, its exit ticket, the key to both, and the teacher's timed plan."""

from typing import NamedTuple

from markupsafe import Markup

from ..._base.text import speaking
from ..._draw.pages import render
from ..._lesson.model import Asked, Figure, Lesson, Position, PracticeSet, Prose
from ..._lesson.question import Question

MOST_VARIANTS = 50


class Item(NamedTuple):
    role: str
    question: Question
    lead: list[Markup]  # the text and figures that stand before it


class Sheet(NamedTuple):
    """One variant. Worksheet and key are drawn from the same one, so they can't disagree."""

    variant: int
    work: list[Item]
    exit: list[Item]


def lesson_pages(lesson: Lesson, variants: range = range(1, 2)) -> dict[str, str]:
    """By file name. Names hold the variants, so that a later run never parts a sheet from its key."""
    leads, closing = _leads(lesson)
    sheets = [_sheet(lesson, variant, leads) for variant in variants]
    span = f"{variants[0]}-{variants[-1]}" if len(variants) > 1 else variants[0]
    wanted = {
        ("plan", "plan"): lesson.plan,
        ("worksheet", f"worksheet-{span}"): sheets[0].work or closing,
        ("exit", f"exit-{span}"): sheets[0].exit,
        ("key", f"key-{span}"): sheets[0].work or sheets[0].exit,
    }
    with speaking(lesson.language):
        return {
            f"{lesson.id}-{name}.html": render(
                f"_school/printing/templates/{kind}.html",
                lesson=lesson,
                sheets=sheets,
                closing=closing,
            )
            for (kind, name), content in wanted.items()
            if content
        }


def _sheet(lesson: Lesson, variant: int, leads: dict[Asked, list[Markup]]) -> Sheet:
    items = [Item(asked.role, question, leads.get(asked, [])) for asked, question in lesson.sheet(variant)]
    items.sort(key=lambda item: item.role == "challenge")  # the drill is for all, so it comes first
    work = [item for item in items if item.role != "exit"]
    return Sheet(variant, work, [item for item in items if item.role == "exit"])


def _leads(lesson: Lesson) -> tuple[dict[Asked, list[Markup]], list[Markup]]:
    """What is printed before each question, and after the last.

    A teacher's questions may lean on the text around them. The course's text is about the screen.
    """
    leads: dict[Asked, list[Markup]] = {}
    waiting: list[Markup] = []
    for block in lesson.blocks_for("paper"):
        printed = block.only == "paper" or lesson.number is None
        if isinstance(block, Asked | PracticeSet):
            leads.setdefault(block if isinstance(block, Asked) else block.questions[0], []).extend(waiting)
            waiting = []
        elif printed and isinstance(block, Figure | Position):
            waiting.append(block.html)
        elif printed and isinstance(block, Prose) and not block.title:
            waiting.append(block.linked(lambda _: None))
    return leads, waiting
