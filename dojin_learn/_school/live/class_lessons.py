"""The live class as a host of one pupil's pages."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from markupsafe import Markup

from ..._base.signal import Signal
from ..._base.text import current_language, t
from ..._draw.tags import h, markup, tag
from ..._lesson.model import Lesson
from ..._parts.pages import HOME, Drawn, Screen, lesson_address
from ..._parts.part import Part
from ..._work.work import Work
from .classroom import TOGETHER, Classroom
from .pace import place_of
from .pupil_parts import Bar, Naming, Orders
from .served_lessons import ServedLessons
from .sitter import Sitter


class ClassLessons(ServedLessons):
    def __init__(self, room: Classroom, sitter: Sitter, address: Callable[[str], str]) -> None:
        self.room, self.sitter, self._address = room, sitter, address

    def link(self, address: str) -> str:
        return self._address(address)

    def titles(self) -> Sequence[Lesson]:
        return [*self.room.record.editions.offered(), *super().titles()]

    def lesson(self, id: str) -> Lesson | None:
        return self.room.lesson_at(lesson_address(id), current_language())

    def board_options(self) -> dict[str, bool]:
        return {"served": True}

    def homework(self) -> Sequence[str]:
        return [id for id in self.room.set_lessons if id not in self.sitter.pupil.excused]

    def is_shut(self, lesson: Lesson) -> bool:
        return lesson.kind != "lesson" and lesson.id not in self.room.checks.opened

    def allows(self, lesson: str, step: int) -> bool:
        return (hold := self.room.hold) is None or hold.allows(lesson, step)

    def follows(self) -> Iterable[Signal]:
        return [self.room.ordered]

    def at_home(self, work: Work) -> dict[str, Part]:
        return {"orders": Orders(self.sitter, self.room, self.link)}

    def at_end(self, work: Work, lesson: Lesson | None) -> dict[str, Part]:
        return {} if lesson else {"naming": Naming(self.sitter, self.room, self.link)}

    def bar(self) -> Part:
        return Bar(self.sitter, self.room, self.link)

    def instead_of(self, page: str) -> str:
        """Where she is sent from a step that the class is held back from, or nothing."""
        hold, (lesson, step) = self.room.hold, place_of(page)
        if hold is None or page in (HOME, TOGETHER) or hold.allows(lesson, step):
            return ""
        return hold.nearest(lesson, step)

    def barred(self, page: str) -> str:
        """Why she can't have this page now: "shut", "held", or nothing."""
        room, pupil = self.room, self.sitter.pupil
        if (lesson := room.lesson_at(page, current_language())) and lesson.kind != "lesson":
            return "shut" if self.is_shut(lesson) else "held" if room.checks.is_held(pupil, lesson.id) else ""
        return "held" if page == TOGETHER and room.activity and room.activity.is_held(pupil) else ""

    def screen(self, page: str) -> Screen | None:
        """None for a page that is not there, or no longer."""
        sitter, activity = self.sitter, self.room.activity
        if reason := self.barred(page):
            return self._plain(
                t("board.title"), {"barred": self._drawn(partial(self._refusal, page, reason))}
            )
        if page == TOGETHER and activity:
            return self._plain(t(f"live.activities.{activity.kind}"), activity.parts(sitter))
        screen = sitter.screen(page, self)
        if screen and screen.lesson and screen.lesson.kind != "lesson":
            sitter.work.sit(screen.lesson.id)
        return screen

    def _plain(self, title: str, parts: dict[str, Part]) -> Screen:
        home = tag("a.button", h("live.bar.lessons"), href=self.link(HOME), data_home=True)
        top = tag("div.whereabouts", home, self.other_languages(), tag("h1.spoken", markup(title)))
        return Screen(title, {"top": self._drawn(lambda: top), **parts})

    def _drawn(self, draw: Callable[[], Markup]) -> Part:
        return Drawn(self.sitter.work, current_language(), draw, self)

    def _refusal(self, page: str, reason: str) -> Markup:
        """The page gives way by itself once the reason is gone."""
        lesson = self.room.lesson_at(page, current_language())
        has_ended = lesson is not None and self.sitter.work.sheet.has_finished(lesson.id)
        return tag(
            "div.door",
            tag("h2", markup(lesson.title)) if lesson else "",
            tag("p", h(f"live.barred.{'ended' if has_ended else reason}"), role="status"),
            data_barred=reason,
        )
