"""The panel that asks one of the game's sums, and shows how it is worked out."""

from collections.abc import Sequence

from markupsafe import Markup

from ..._base.text import digits, maths
from ..._draw.tags import Attribute, button, h, joined, markup, tag
from ..._engine.record import Step
from ..._lesson import Question
from ..._play.game import state_of
from ..._play.state import GameState
from .panel import panel
from .scene import Scene, bare
from .sums import LONGEST_ANSWER, MISSES_FOR_HINT, Quiz, Sum


def held(state: GameState, steps: Sequence[Step], quiz: Quiz, waiting: Sequence[Sum]) -> Scene:
    """The table as it was when a sum was needed, with nothing that gives away a sum yet to be asked."""
    asked = quiz.finished or waiting[0]
    before, _, view = steps[asked.steps - 1]
    scene = bare(state, view, steps[: asked.steps], sums=asked.kind in ("opening", "highest"))
    for later in waiting:
        if later.kind in ("opening", "round"):
            scene.sums[later.seat] = None
    for seat, total in enumerate(before.totals):
        if asked.kind != "total" or any(later.seat == seat for later in waiting):
            scene.totals[seat] = total
    scene.marked = {(asked.seat, slot): "asked" for slot in asked.slots}
    if asked.kind in ("highest", "lowest"):  # whose turn it is would tell the answer
        scene.lit, scene.near = None, quiz.people[0]
    else:
        scene.lit = scene.near = asked.seat
    scene.status = h("board.now.sum_done" if quiz.finished else "board.now.sum")
    return scene


def question_panel(quiz: Quiz, waiting: Sequence[Sum]) -> Markup:
    asked, names = quiz.finished or next(iter(waiting), None), state_of(quiz.game).names
    if asked is None:  # the panel keeps its place, so that the table doesn't jump at every turn
        return panel("quiz", h("board.panels.sums"), tag("p.small", h("board.sums.idle")))
    question, attempts = asked.question(names), quiz.attempts.get(asked.key, [])
    typed = quiz.unreadable.get(asked.key, attempts[-1] if attempts else None)
    result = None if typed is None else question.check(typed)
    message = "" if result is None else markup(result.message)
    if result is not None and not (result.readable or question.options):
        message = h("board.sums.whole")  # the usual help would offer fractions
    if quiz.finished and result is not None and not (result.correct or result.mistake):
        message = h("board.sums.shown")  # not "try again"
    feedback = tag(
        "p.verdict",
        message,
        role="status",
        data_correct=None if result is None else "yes" if result.correct else "no",
    )
    if quiz.finished:
        outcome = h("board.sums.starter", name=names[asked.seat]) if asked.kind == "highest" else ""
        worked = joined(
            *(tag("p.equation", markup(line), dir="ltr") for line in question.solution.splitlines())
        )
        onward = button(h("board.sums.next"), "next", data_primary=True, data_first=True) if waiting else ""
        # With no question to come, the focus rests here: on a move, a second Enter would play it.
        rest: dict[str, Attribute] = (
            {} if waiting else {"tabindex": -1, "data_first": True, "data_key": "answered"}
        )
        parts: list[str] = [
            tag("div.row", feedback, onward, **rest),
            worked,
            tag("div.drawing", Markup(question.solution_figure), data_key="worked"),
            tag("p", outcome),
        ]
    else:
        parts = [_answer_form(question, asked), feedback]
        if len(attempts) >= MISSES_FOR_HINT:
            parts += [tag("p.clue", h("board.sums.hint", hint=hint)) for hint in question.hints[:1]]
            parts.append(button(h("board.sums.solve"), "solve", asked.key))
        parts.append(tag("p.small", h("board.sums.staying")) if quiz.owed else "")
    prompt = tag("p.ask", markup(question.prompt))
    return panel("quiz", h("board.panels.sums"), tag("div", prompt, *parts, data_key=asked.key))


def _answer_form(question: Question, asked: Sum) -> Markup:
    if question.options:
        controls = [
            button(markup(option), type="submit", name="answer", value=f"#{place}")
            for place, option in enumerate(question.options, 1)
        ]
    else:
        box = tag(
            "input",
            name="answer",
            dir="ltr",
            autocomplete="off",
            maxlength=LONGEST_ANSWER,
            aria_label=f"{question.prompt} {maths(asked.written)}",
            data_first=True,
        )
        equation = tag("span.equation", digits(f"{asked.written} = "), box, dir="ltr")
        controls = [equation, button(h("board.sums.check"), type="submit", data_primary=True)]
    return tag(
        "form.row",
        tag("input", type="hidden", name="question", value=asked.key),
        *controls,
        data_submit="answer",
        data_key=f"form{asked.key}",
        # The focus waits before the options, since a stray Enter would choose the first.
        data_first=bool(question.options),
        tabindex=-1,
    )
