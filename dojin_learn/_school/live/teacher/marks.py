"""What counts towards the mark, and which of her own lessons are on offer."""

from markupsafe import Markup

from ...._base.text import listing, t
from ...._draw.tags import button, h, joined, markup, tag
from ...._lesson.model import Lesson
from ...._parts.part import Event
from .view import TeacherPart

_TICK = "set "  # and the lesson's id


class WhatWasSet(TeacherPart):
    def html(self) -> Markup:
        lessons = [lesson for lesson in self.lessons().values() if lesson.kind != "before"]
        chosen = [lesson.label for lesson in lessons if lesson.id in self.room.set_lessons]
        return joined(
            tag("h2", h("live.set.title")),
            tag("p", h("live.set.counted", lessons=listing(chosen)) if chosen else h("live.set.nothing")),
            tag(
                "details",
                tag("summary", h("live.set.choose")),
                tag("p.note", h("live.set.note")),
                *map(self._row, lessons),
            ),
        )

    def handle(self, event: Event) -> None:
        if event.action.startswith(_TICK):
            self.room.set_lesson(self.lesson(event.action.removeprefix(_TICK)).id, bool(event.value))
            self.room.announce()
        elif event.action == "withdraw" and not self.lesson(event.value).slug:
            self.room.set_lesson(event.value, False)
            self.record.withdraw(event.value)
            self.room.announce()

    def _row(self, lesson: Lesson) -> Markup:
        is_set = lesson.id in self.room.set_lessons
        box = tag(
            "input",
            type="checkbox",
            checked=is_set,
            data_change=_TICK + lesson.id,
            data_key=f"box-{lesson.id}",
        )
        withdraw = button(h("live.set.withdraw"), "withdraw", lesson.id, title=t("live.set.withdrawn"))
        return tag(
            "div.row",
            tag("label", box, " ", markup(lesson.heading())),
            "" if lesson.slug or is_set else withdraw,
        )
