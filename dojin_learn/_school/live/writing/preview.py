"""A lesson as its pupils will see it, step by step, with the key to a few variants of each question."""

from markupsafe import Markup

from ...._base.sums_in_text import prose
from ...._base.text import speaking
from ...._draw.table import view_picture
from ...._draw.tags import block, h, joined, markup, tag
from ...._lesson import model
from ...._lesson.question import Question, look
from ...._parts.board.board import Board
from ...._parts.lesson import part_for
from ...._parts.pages import Step, steps_of
from ...._work.work import Work

VARIANTS, _SEEDS_TRIED = 3, 12


def preview(lesson: model.Lesson) -> Markup:
    """Each step has the line of the file at which it starts. What is around it is in her language."""
    work = Work()
    steps = (_step(lesson, step, number, work) for number, step in enumerate(steps_of(lesson)[:-1], 1))
    return joined(*steps)


def _step(lesson: model.Lesson, step: Step, number: int, work: Work) -> Markup:
    with speaking(lesson.language):
        title = tag("div.prose", tag("h1", markup(lesson.title))) if number == 1 else ""
        shown = block(title, *(_block(lesson, each, work) for each in step.blocks))
    task = step.task
    asked = (
        task.questions
        if isinstance(task, model.PracticeSet)
        else [task]
        if isinstance(task, model.Asked)
        else []
    )
    return tag(
        "section.previewed",
        tag("small.note", h("pages.end.step", step=number)),
        tag("div.stepper", tag("div", shown, data_part="at-preview"), inert=True),
        *map(_keys, asked),
        data_line=step.blocks[0].line,
    )


def _block(lesson: model.Lesson, shown: model.Block, work: Work) -> Markup:
    if isinstance(shown, model.Prose):
        return tag("div.prose", shown.linked(lambda _: None))
    if isinstance(shown, model.Code):
        return tag("pre", shown.source, dir="ltr")
    part = part_for(lesson, shown, work, lesson.language)
    if part is None:
        return Markup()
    if isinstance(part, Board):  # its still tells a notebook's reader to run the cell
        return view_picture(part.game.view(), part.state.names)
    return part.still() if isinstance(shown, model.Position) else part.html()


def _keys(asked: model.Asked) -> Markup:
    seeds = [*([] if asked.personal else [None]), *(range(_SEEDS_TRIED) if asked.varies else ())]
    variants: dict[object, Question] = {}
    for question in map(asked.make, seeds):
        variants.setdefault(look(question), question)
        if len(variants) == VARIANTS:
            break
    rows = (_key(question, with_prompt=asked.varies) for question in variants.values())
    return tag("div.keys", tag("b", h("writing.keys", name=asked.name)), *rows, data_keys=asked.name)


def _key(question: Question, *, with_prompt: bool) -> Markup:
    asked = tag("span", markup(prose(question.prompt)), dir="auto") if with_prompt else ""
    return tag("div", asked, " ", tag("b.key", markup(prose(question.on_a_key())), dir="auto"))
