"""The checks, which are shut until the teacher opens them."""

from markupsafe import Markup

from ...._draw.tags import button, h, joined, markup, tag
from ...._lesson.model import Lesson
from ...._parts.part import Event
from .screen import paper_counts
from .view import TeacherPart, are_you_sure


class CheckControls(TeacherPart):
    closing = ""  # the id of the check that she would close while some still write

    def html(self) -> Markup:
        checks, opened = (
            [each for each in self.lessons().values() if each.kind != "lesson"],
            self.room.checks.opened,
        )
        shut = (
            tag("div.row", button(h("live.checks.open"), "open", each.id), tag("span", markup(each.title)))
            for each in checks
            if each.id not in opened
        )
        return joined(
            tag(
                "details", tag("summary", h("live.checks.title")), tag("p.note", h("live.checks.note")), *shut
            ),
            *(self._opened(each) for each in checks if each.id in opened),
        )

    def handle(self, event: Event) -> None:
        asked, self.closing = self.closing, ""
        if event.action == "open":
            self.room.send_to(self.lesson(event.value))
        elif event.action == "close" and asked != event.value and self.room.checks.writing(event.value):
            self.closing = event.value
        elif event.action == "close":
            self.room.close_check(event.value)

    def _opened(self, check: Lesson) -> Markup:
        close = h("live.checks.close")
        if self.closing == check.id and (writing := len(self.room.checks.writing(check.id))):
            return are_you_sure(h("live.checks.sure", count=writing), close, "close", check.id)
        return tag(
            "div.row.tile.open-check",
            tag("b", h("live.checks.is_open", title=check.title)),
            tag("span", paper_counts(self.room, check)),
            button(close, "close", check.id, data_primary=True),
            data_key=f"open-{check.id}",
        )
