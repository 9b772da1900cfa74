"""The pages that pupils use. Every one is behind the class code and the door."""

from collections.abc import Mapping
from contextlib import ExitStack
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode, urlsplit

from ..._base.digest import digest
from ..._base.text import current_language, speaking
from ..._hosts.page import PartsSocket, slot
from ..._lesson.model import Lesson
from ..._parts.pages import HOME
from ..._parts.part import Download, Event, Part
from .class_lessons import ClassLessons
from .classroom import TOGETHER
from .door import PAGES, ClassPage, Door, Front
from .serving import MOST_REQUEST_BYTES
from .sitter import Sitter

PAGES_A_SITTING = 8


def _edition(lessons: ClassLessons, page: str) -> str:
    """It changes when a page needs more than its parts drawn again."""
    lesson, activity = lessons.room.lesson_at(page, current_language()), lessons.room.activity
    if reason := lessons.barred(page):
        return reason
    return _version(lesson) if lesson else activity.kind if page == TOGETHER and activity else ""


@lru_cache(maxsize=200)
def _version(lesson: Lesson) -> str:
    return digest(lesson.text)[:8]


class PupilPage(ClassPage):
    def get(self, page: str) -> None:
        if not self._is_from_inside() or not (sitter := self.room.sitter(self.sitting())):
            return self.redirect(self.door_to(page))
        language = sitter.language = self.device_language()
        lessons = ClassLessons(self.room, sitter, self.address)
        self.remember(sitter)
        with speaking(language):
            if (instead := lessons.instead_of(page)) or not (screen := lessons.screen(page)):
                return self.redirect(self.address(instead or HOME))
            self.room.save()
            body = screen.html(lambda name: slot(name, screen.parts[name]), slot("bar", lessons.bar()))
            about = {"sitting": sitter.work.sitting, "at": page, "language": language}
            socket = f"{self.address('socket')}?{urlencode(about | {'edition': _edition(lessons, page)})}"
        return self.show(language, screen.title, body, socket, stepped=True)

    def _is_from_inside(self) -> bool:
        """By one of our links, or a reload. An address that was typed or sent may be the next pupil's."""
        headers = self.request.headers
        is_reload = headers.get("Cache-Control") in ("max-age=0", "no-cache")
        return is_reload or urlsplit(headers.get("Referer", "")).netloc == self.request.host


class PupilSocket(PartsSocket, ClassPage):
    own: Sitter | None = None
    repeats_safely = True

    @property
    def max_message_size(self) -> int:
        return MOST_REQUEST_BYTES  # no file is opened on these pages

    def parts(self) -> Mapping[str, Part]:
        room, self.at, self._edition = (
            self.room,
            self.get_argument("at", ""),
            self.get_argument("edition", ""),
        )
        # After another pupil has come in by another tab, this page must not become hers.
        sitting = self.sitting()
        if sitting != self.get_argument("sitting", "") or not (sitter := room.sitter(sitting)):
            self.turn_away()
            return {}
        sitter.language = self._language = self.device_language()
        self._lessons = ClassLessons(room, sitter, self.address)
        with speaking(self._language):
            is_changed, screen = self._has_changed(), self._lessons.screen(self.at)
            if not screen or (is_changed and not screen.lesson):
                self.go(self.address(self.at))  # it changed while she was away
                return {}
            onward = self._lessons.instead_of(self.at) or (self.at if is_changed else "")
            parts = {**screen.parts, "bar": self._lessons.bar()}
        self.own, self.activity, self._leaving = sitter, room.activity, ExitStack()
        self._place = (screen.lesson.id, screen.step) if screen.lesson else None
        if screen.lesson:
            self._leaving.enter_context(sitter.viewing(screen.lesson))
        self._note_place(sitter)
        sitter.pages.append(self)
        self._leaving.callback(sitter.leave, self)
        room.ordered.connect(self._obey)
        self._leaving.callback(room.ordered.disconnect, self._obey)
        if len(sitter.pages) > PAGES_A_SITTING:
            sitter.pages[0].turn_away()
        sitter.changed.emit()
        if (
            onward
        ):  # the class or lesson changed while she was away, and what she did meanwhile comes in first
            self.only_listens = True
            self.go(self.address(onward))
        else:
            self._obey()
        sitter.called = False
        return parts

    def holds_events(self) -> bool:
        return self.own is not None and self.room.paused

    def handle(self, name: str, event: Event) -> Download | None:
        if (sitter := self.own) is None:
            return None
        self._note_place(sitter)
        try:
            return super().handle(name, event) if sitter.work.caused_by(self.click) else None
        finally:
            sitter.work.caused_by("")

    def save(self) -> None:
        self.room.save()

    def reload(self) -> None:
        self._leave_for(self.address(self.at))

    def turn_away(self) -> None:
        self._leave_for(self.address())
        self.close()

    def on_close(self) -> None:
        super().on_close()
        self._leave()

    def _leave_for(self, address: str) -> None:
        self.drop_parts()
        self.go(address)
        self._leave()

    def _leave(self) -> None:
        if self.own:
            self.own = None
            self._leaving.close()

    def _note_place(self, sitter: Sitter) -> None:
        if self._place:
            sitter.lesson, sitter.step = self._place

    def _has_changed(self) -> bool:
        with speaking(self._language):
            return self._edition != _edition(self._lessons, self.at)

    def _is_outdated(self) -> bool:
        return self._has_changed() or bool(self._lessons.instead_of(self.at))

    def _obey(self) -> None:
        if (sitter := self.own) is None:
            return
        is_over = self.at == TOGETHER and self.activity is not self.room.activity
        # It stands until a page of hers opens, since this one may be on a dead line, or just closing.
        called = sitter.called = sitter.called and self.at != self.room.page
        with speaking(self._language):
            if not (is_over or self._lessons.barred(self.at)):
                self.release_events()
        if is_over or (called and self._is_outdated()):
            self._leave_for(self.address(self.room.page or HOME))
        elif self._is_outdated():
            self.reload()
        elif called:  # the page first sends what she has typed
            self.go(self.address(self.room.page or HOME))


ROUTES: list[Any] = [
    ("/", Front),
    (r"/(?P<code>\d+)/?", Door),
    (r"/(?P<code>\d+)/socket", PupilSocket),
    (rf"/(?P<code>\d+)/(?P<page>{PAGES})", PupilPage),
]
