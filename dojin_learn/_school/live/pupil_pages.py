"""The pages that pupils use. Every one is behind the class code and the door."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any
from urllib.parse import urlencode, urlsplit

from ..._base.digest import digest
from ..._base.text import speaking, t
from ..._draw.tags import h, joined, tag
from ..._hosts.page import PartsSocket, slot
from ..._parts.part import Download, Event, Part
from .classroom import TOGETHER
from .door import CONTENTS, PAGES, ClassPage, Door, Front
from .learner import lesson_html
from .pupil_parts import Bar, Barred, Contents
from .serving import MOST_REQUEST_BYTES
from .sitter import Sitter

PAGES_A_SITTING = 8


class _SittersPage(ClassPage):
    def barred(self, sitter: Sitter, page: str) -> str:
        """Why she can't have this page now: "shut", "held", or nothing."""
        room, lesson = self.room, self.room.lesson_at(page, sitter.language)
        if lesson and lesson.kind != "lesson":
            if lesson.id not in room.checks.opened:
                return "shut"
            return "held" if room.checks.is_held(sitter.pupil, lesson.id) else ""
        return "held" if page == TOGETHER and room.activity and room.activity.is_held(sitter.pupil) else ""

    def parts_at(self, sitter: Sitter, page: str) -> dict[str, Part]:
        """Nothing for a page that is not there, or no longer."""
        room, bar = self.room, {"bar": Bar(sitter, self.room, self.address)}
        if page == CONTENTS:
            return {**bar, "contents": Contents(sitter, room, self.address)}
        if reason := self.barred(sitter, page):
            return {**bar, "barred": Barred(sitter, room, self.address, page, reason)}
        if page == TOGETHER and room.activity:
            with speaking(sitter.language):
                return {**bar, **room.activity.parts(sitter)}
        if not (lesson := room.lesson_at(page, sitter.language)):
            return {}
        if lesson.kind != "lesson":
            sitter.work.sit(lesson.id)
        return {**bar, **sitter.parts(lesson, served=True)}

    def edition(self, sitter: Sitter, page: str) -> str:
        """It changes when a page needs more than its parts drawn again."""
        lesson, activity = self.room.lesson_at(page, sitter.language), self.room.activity
        if reason := self.barred(sitter, page):
            return reason
        return digest(lesson.text)[:8] if lesson else activity.kind if page == TOGETHER and activity else ""


class PupilPage(_SittersPage):
    def get(self, page: str) -> None:
        if not self._is_from_inside() or not (sitter := self.room.sitter(self.sitting())):
            return self.redirect(self.door_to(page))
        language = sitter.language = self.device_language()
        if not (parts := self.parts_at(sitter, page)):
            return self.redirect(self.address(CONTENTS))
        self.remember(sitter)
        self.room.save()
        lesson = None if "barred" in parts else self.room.lesson_at(page, language)
        with speaking(language):
            bar = slot("bar", parts.pop("bar"))
            if lesson:
                title = lesson.title
                body = lesson_html(lesson, parts, lambda id: self.address(f"lesson/{id}"))
            else:
                title, body = t("board.title"), joined(*(slot(*each) for each in parts.items()))
            if page == TOGETHER and self.room.activity:
                body = tag("h1.spoken", h(f"live.activities.{self.room.activity.kind}")) + body
        about = {"sitting": sitter.work.sitting, "at": page, "language": language}
        socket = f"{self.address('socket')}?{urlencode(about | {'edition': self.edition(sitter, page)})}"
        return self.show(language, title, body, socket, bar=bar)

    def _is_from_inside(self) -> bool:
        """By one of our links, or a reload. An address that was typed or sent may be the next pupil's."""
        headers = self.request.headers
        is_reload = headers.get("Cache-Control") in ("max-age=0", "no-cache")
        return is_reload or urlsplit(headers.get("Referer", "")).netloc == self.request.host


class PupilSocket(PartsSocket, _SittersPage):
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
        if self._edition != self.edition(sitter, self.at) or not (parts := self.parts_at(sitter, self.at)):
            self.go(self.address(self.at))  # it changed while she was away
            return {}
        self.own, self.activity, self._leaving = sitter, room.activity, ExitStack()
        if "barred" not in parts and (lesson := room.lesson_at(self.at, sitter.language)):
            self._leaving.enter_context(sitter.viewing(lesson))
            sitter.lesson = lesson.id
        sitter.pages.append(self)
        self._leaving.callback(sitter.changed.emit)
        self._leaving.callback(sitter.pages.remove, self)
        room.ordered.connect(self._obey)
        self._leaving.callback(room.ordered.disconnect, self._obey)
        if len(sitter.pages) > PAGES_A_SITTING:
            sitter.pages[0].turn_away()
        sitter.changed.emit()
        self._obey()
        return parts

    def holds_events(self) -> bool:
        return self.own is not None and self.room.paused

    def handle(self, name: str, event: Event) -> Download | None:
        if (sitter := self.own) is None:
            return None
        if name.startswith("at-"):
            sitter.lesson = self.at.removeprefix("lesson/")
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

    def _obey(self) -> None:
        if (sitter := self.own) is None:
            return
        is_over = self.at == TOGETHER and self.activity is not self.room.activity
        sitter.language = self._language  # another tab of hers may be in another
        is_changed = self._edition != self.edition(sitter, self.at)
        called, sitter.called = sitter.called and self.at != self.room.page, False
        if is_over or (called and is_changed):
            self._leave_for(self.address(self.room.page or CONTENTS))
        elif is_changed:
            self.reload()
        else:
            self.release_events()
            if called:  # the page first sends what she has typed
                self.go(self.address(self.room.page or CONTENTS))


ROUTES: list[Any] = [
    ("/", Front),
    (r"/(?P<code>\d+)/?", Door),
    (r"/(?P<code>\d+)/socket", PupilSocket),
    (rf"/(?P<code>\d+)/(?P<page>{PAGES})", PupilPage),
]
