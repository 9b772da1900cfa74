"""Each question of the lessons under way: how first tries went, and the commonest mistake to project."""

from markupsafe import Markup

from ...._base.text import t
from ...._draw.bars import track
from ...._draw.colours import BAD, GOOD
from ...._draw.tags import button, flag, h, joined, tag
from ...._lesson.model import Lesson
from ...._parts.asking import text_block
from ...._parts.part import Event
from .tallies import Tally, tallies
from .view import TeacherPart


class Mistakes(TeacherPart):
    def html(self) -> Markup:
        under_way = self.room.under_way
        return joined(*(self._lesson(lesson) for id, lesson in self.lessons().items() if id in under_way))

    def handle(self, event: Event) -> None:
        self.room.projected = "" if self.room.projected == event.value else event.value
        self.room.changed.emit()

    def _lesson(self, lesson: Lesson) -> Markup:
        may_project = lesson.id not in self.room.checks.opened
        tiles = [self._question(id, tally, may_project) for id, tally in tallies(self.room, lesson).items()]
        title = tag("h2", h("live.mistakes.title", title=lesson.title))
        return title + tag("div.tables", *tiles) if tiles else Markup()

    def _question(self, id: str, tally: Tally, may_project: bool) -> Markup:
        share, mistake = tally.right / tally.tried, Markup()
        if tally.mistake:
            project = button(
                h("live.mistakes.project"), "project", id, aria_pressed=flag(self.room.projected == id)
            )
            reply = text_block("div.note", tally.mistake.message)
            mistake = joined(tag("b", tally.commonest_in_words()), reply, project if may_project else "")
        first = "first_of_tries" if tally.role == "practice" else "first"
        return tag(
            "div.tile",
            tag("div.note", t(f"live.mistakes.roles.{tally.role}")),
            text_block("div", tally.question.prompt),
            track(*(span for span in ((0, share, GOOD), (share, 1, BAD)) if span[0] < span[1]), width=10),
            tag("div", h(f"live.mistakes.{first}", right=tally.right, all=tally.tried)),
            mistake,
            data_mistakes=id,
            data_key=id,
        )
