"""What is left of a lesson, and that it is finished. A check ends here, with "I have finished"."""

from collections.abc import Iterable
from textwrap import shorten

from markupsafe import Markup

from .._base.signal import Signal
from .._base.sums_in_text import prose
from .._base.text import END_ISOLATE, t
from .._draw.tags import block, button, h, tag
from .._lesson.model import Asked, Lesson, PracticeSet
from .._lesson.practice import practice_for, question_for
from .._work.marks import Score
from .._work.practice import own_question
from .._work.work import Work
from .part import Event, Part


class LessonProgress(Part):
    def __init__(self, lesson: Lesson, work: Work, language: str) -> None:
        super().__init__(work, language)
        self.lesson = lesson
        self._confirming = -1  # the work's count of clearings, when she would finish with questions left

    @property
    def score(self) -> Score:
        return self.work.record.marker.score(self.work.sheet, self.lesson)

    def html(self) -> Markup:
        score, is_check = self.score, self.lesson.kind != "lesson"
        if not score.items:
            return Markup()
        left = [item for item in score.items if not item.done]
        said = h("exercises.check.finished" if is_check else "exercises.lesson.finished")
        if left:
            said = h(
                "exercises.lesson.left",
                done=score.done,
                whole=len(score.items),
                next=self._named(left[0].block),
            )
        return tag(
            "div.lesson-progress",
            tag("div.steps", *(tag("span", data_done=item.done) for item in score.items), aria_hidden="true"),
            tag("div.note" if left else "div.feedback", said, role="status", data_tone=not left and "right"),
            self._ending() if is_check and left else "",
            data_left=len(left),
            data_finished=not left,
            data_moment=self.work.clearings,
        )

    def handle(self, event: Event) -> None:
        confirmed, self._confirming = self._confirming == self.work.clearings, -1
        if event.action != "finish" or self.lesson.kind == "lesson":
            return
        if event.moment not in ("", str(self.work.clearings)):  # the last pupil's click
            return
        if confirmed or not self._blank():
            self.work.finish(self.lesson.id)
        else:
            self._confirming = self.work.clearings

    def summary(self) -> str:
        return t("exercises.lesson.holds", count=len(self.score.items))

    def still(self) -> Markup:
        return block(self.summary())

    def follows(self) -> Iterable[Signal]:
        return [self.work.answered]

    def _ending(self) -> Markup:
        finish = button(h("exercises.check.finish"), "finish", data_primary=True, data_key="finish")
        if self._confirming != self.work.clearings:
            return tag("div.row", finish)
        back = button(h("exercises.check.back"), "back", data_first=True)
        asked = tag("b", h("exercises.check.sure", count=self._blank()))
        return tag("div.offer", asked, tag("div.row", finish, back))

    def _blank(self) -> int:
        """Questions with no try, and nothing in their box."""
        answers = self.work.sheet.by_lesson.get(self.lesson.id, ())
        drafted = {each.id for each in answers if each.draft and each.draft["text"]}
        left = (item.block for item in self.score.items if not item.done)
        return sum(not isinstance(each, Asked) or each.id not in drafted for each in left)

    def _named(self, item: Asked | PracticeSet) -> str:
        if isinstance(item, PracticeSet):
            return t("exercises.practice", count=practice_for(item).size)
        start = shorten(prose(own_question(question_for(item), self.work).prompt), 70, placeholder="…")
        still_open = sum(map(start.count, "\u2066\u2068")) - start.count(END_ISOLATE)
        return start + END_ISOLATE * still_open
