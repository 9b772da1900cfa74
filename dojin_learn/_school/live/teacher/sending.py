"""Sending everyone to a step of a lesson, and holding them to a few."""

from textwrap import shorten

from markupsafe import Markup

from ...._base.errors import DojinError
from ...._base.text import t
from ...._draw.tags import button, h, joined, tag
from ...._lesson.model import Asked, Board, Lesson, PracticeSet
from ...._parts.pages import Step, steps_of
from ...._parts.part import Event
from ..pace import place_of
from .view import TeacherPart, menu

_REACHES = (0, 1, 2, 3, 5)  # steps after the one that they are sent to
_FREE, _WHOLE = "free", "lesson"


class Sending(TeacherPart):
    chosen = ""  # the id of the lesson whose steps the menu lists

    def html(self) -> Markup:
        lessons, sent = self.lessons(), place_of(self.room.page)[0]
        lesson = lessons.get(self.chosen) or lessons.get(sent) or next(iter(lessons.values()))
        titles = {id: each.heading() for id, each in lessons.items()}
        steps = {
            f"{lesson.id}/{number}": _named(number, step) for number, step in enumerate(steps_of(lesson), 1)
        }
        reaches = {
            str(more): t("live.pace.reach" if more else "live.pace.one_step", count=more) for more in _REACHES
        }
        holds = {_FREE: t("live.pace.free"), **reaches, _WHOLE: t("live.pace.whole")}
        return joined(
            tag(
                "form.row.sending",
                menu("lesson", t("live.teacher.lesson"), titles, lesson.id, data_change="choose"),
                menu("step", t("live.pace.step"), steps, data_key=f"steps-{lesson.id}"),
                menu("hold", t("live.pace.hold"), holds),
                button(h("live.teacher.send"), type="submit", data_primary=True),
                data_submit="send",
            ),
            self._holding(),
        )

    def handle(self, event: Event) -> None:
        room, hold = self.room, self.room.hold
        if event.action == "choose":
            self.chosen = event.value
        elif event.action == "send":
            self._send(self.lesson(event.form.get("lesson", "")), event)
        elif event.action == "more" and hold:
            room.hold_to(hold._replace(last=min(hold.last + 1, len(steps_of(self.lesson(hold.lesson))))))
        elif event.action == "release":
            room.hold_to(None)

    def _send(self, lesson: Lesson, event: Event) -> None:
        count, reach = len(steps_of(lesson)), event.form.get("hold", _FREE)
        of_lesson, step = place_of(f"lesson/{event.form.get('step', '')}")
        step = min(step, count) if of_lesson == lesson.id else 1  # the menu may still be another lesson's
        lasts = {_FREE: None, _WHOLE: count} | {str(more): min(step + more, count) for more in _REACHES}
        if reach not in lasts:
            raise DojinError(t("live.teacher.gone"))
        self.room.send_to(lesson, step, lasts[reach])

    def _holding(self) -> Markup:
        if not (hold := self.room.hold) or not (lesson := self.lessons().get(hold.lesson)):
            return Markup()
        key = "held_at" if hold.first == hold.last else "held"
        return tag(
            "div.row.tile.open-check",
            tag("span", h(f"live.pace.{key}", title=lesson.label, first=hold.first, last=hold.last)),
            button(h("live.pace.more"), "more") if hold.last < len(steps_of(lesson)) else "",
            button(h("live.pace.release"), "release"),
        )


def _named(number: int, step: Step) -> str:
    match step.task:
        case Asked(role=role):
            task = t(f"live.mistakes.roles.{role}")
        case PracticeSet():
            task = t("live.mistakes.roles.practice")
        case Board():
            task = t("live.pace.tasks.game")
        case None:
            task = t("live.pace.tasks.read" if step.blocks else "live.pace.tasks.end")
        case _:
            task = t("live.pace.tasks.other")
    section = shorten(step.section, 32, placeholder="…")
    return t(
        "live.pace.in_section" if section else "live.pace.plain", step=number, section=section, task=task
    )
