"""The teacher's page, the screen to project, and the report. Every route is behind the class's secret.

Each page is a list of parts. To add one, write a `TeacherPart` and name it in `DESK` or `SCREEN`.
"""

import asyncio
import secrets
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote

from markupsafe import Markup
from tornado.ioloop import IOLoop
from tornado.web import RedirectHandler, stream_request_body

from ...._base.errors import DojinError
from ...._base.text import speaking, t
from ...._draw.tags import joined, markup, tag
from ...._hosts.page import PartsSocket, slot
from ...._parts.part import Part
from ...report.folder import MOST_UNPACKED
from .. import arrivals
from ..aside import done_aside, homework_page, report_file
from ..classroom import Classroom
from ..door import ClassPage
from ..serving import template
from .checks import CheckControls
from .controls import Controls, Notices
from .files import Files
from .homework import Homework, for_home
from .marks import WhatWasSet
from .mistakes import Mistakes
from .screen import ActivityOnScreen, ChecksOnScreen, Invitation, Spotlight
from .sending import Sending
from .talk import ClassTalk, TalkOnScreen
from .tiles import Tiles
from .together import Together
from .who import Changes, Doubts

Parts = Mapping[str, Callable[[Classroom, str], Part]]  # by slot, from the top of the page
DESK: Parts = {
    "notices": Notices,
    "controls": Controls,
    "sending": Sending,
    "checks": CheckControls,
    "doubts": Doubts,
    "pupils": Tiles,
    "changes": Changes,
    "talk": ClassTalk,
    "together": Together,
    "mistakes": Mistakes,
    "set": WhatWasSet,
    "homework": Homework,
    "files": Files,
}
SCREEN: Parts = {
    "invitation": Invitation,
    "spotlight": Spotlight,
    "talk": TalkOnScreen,
    "checks": ChecksOnScreen,
    "together": ActivityOnScreen,
}
ADDRESS = "/teacher/"
_BETWEEN_FILES = 0.01  # seconds, in which the pupils are served
_FILES = {
    "html": "text/html; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
# Her address bar may be seen, so the secret leaves it for a cookie.
_HIDE_SECRET = Markup(f'<script>history.replaceState(null, "", "{ADDRESS}" + location.search)</script>')


class Guarded(ClassPage):
    def prepare(self) -> None:
        super().prepare()
        keys = self.room.keys
        cookie = f"dojin-teacher-{keys.code}"
        given = self.path_kwargs.pop("secret", None) or self.get_cookie(cookie) or ""
        if not secrets.compare_digest(given.encode(), keys.secret.encode()):
            self.refuse(404, "not_yours", "live.teacher.no_secret")
        self.set_cookie(cookie, keys.secret, path=ADDRESS, httponly=True, samesite="Strict")
        self.language = self.language_or(self.room.language)

    def made(self, parts: Parts) -> dict[str, Part]:
        return {name: make(self.room, self.language) for name, make in parts.items()}

    def slots(self, parts: Parts) -> Markup:
        self.room.save()
        return joined(*(slot(*each) for each in self.made(parts).items()))


class TeacherPage(Guarded):
    def get(self) -> None:
        with speaking(self.language):
            title = t("live.teacher.title", name=self.room.folder.name)
            body = joined(
                _HIDE_SECRET,
                self.slots(DESK),
                template("drop", sending=t("live.files.sending"), failed=t("live.files.failed")),
            )
            self.show(self.language, title, body, f"{ADDRESS}socket?language={self.language}", wide=True)


class ScreenPage(Guarded):
    def get(self) -> None:
        with speaking(self.language):
            socket = f"{ADDRESS}socket?language={self.language}&screen=1"
            self.show(
                self.language,
                t("live.screen.title"),
                tag("div.screen", self.slots(SCREEN)),
                socket,
                wide=True,
            )


class TeacherSocket(Guarded, PartsSocket):
    pause = 0.3

    def parts(self) -> Mapping[str, Part]:
        return self.made(SCREEN if self.get_argument("screen", "") else DESK)

    def save(self) -> None:
        self.room.save()


class Report(Guarded):
    async def get(self, kind: str) -> None:
        room = self.room
        room.save()
        try:
            with speaking(self.language):
                hides_names = bool(room.settings.get("hides_names"))
                name, content = await done_aside(report_file, room.folder, kind, hides_names)
        except DojinError as error:
            return self.show(self.language, room.folder.name, tag("p.alert", markup(str(error))))
        way = "inline" if kind == "html" else "attachment"
        self.set_header("Content-Disposition", f"{way}; filename*=UTF-8''{quote(name)}")
        self.set_header("Content-Type", _FILES[kind])
        self.set_header("Cache-Control", "no-store")
        return self.write(content)


class HomeworkFile(Guarded):
    async def get(self) -> None:
        room, ids = self.room, [each.id for each in for_home(self.room, self.language)]
        editions = room.record.editions.of
        own = [text for id in ids if id in editions for text in editions[id][-1].texts.values()]
        try:
            with speaking(self.language):
                content = await done_aside(homework_page, ids, own)
        except DojinError as error:
            return self.show(self.language, room.folder.name, tag("p.alert", markup(str(error))))
        self.set_header("Content-Disposition", 'attachment; filename="dojin.html"')
        self.set_header("Cache-Control", "no-store")
        return self.write(content)


@stream_request_body
class Dropped(Guarded):
    """One file or zip, as the request's body. What became of it shows in `Files`."""

    def prepare(self) -> None:
        super().prepare()
        self.request.connection.set_max_body_size(MOST_UNPACKED)  # type: ignore[union-attr]
        self._pieces: list[bytes] = []

    def data_received(self, chunk: bytes) -> None:
        self._pieces.append(chunk)

    async def post(self) -> None:
        room, name = self.room, self.get_argument("name", "")[:200]

        def read() -> list[arrivals.Read]:
            with speaking(self.language):
                return arrivals.hand_ins(name, b"".join(self._pieces))

        if self.get_argument("first", ""):
            room.arrivals.clear()
        for file in await IOLoop.current().run_in_executor(None, read):
            with speaking(self.language), room.regrouping():
                room.arrivals.append(arrivals.take(room.record, *file))
            await asyncio.sleep(_BETWEEN_FILES)


ROUTES: list[Any] = [
    (f"{ADDRESS}socket", TeacherSocket),
    (f"{ADDRESS}screen", ScreenPage),
    (rf"{ADDRESS}dojin\.html", HomeworkFile),
    (f"{ADDRESS}files", Dropped),
    (rf"{ADDRESS}report\.(?P<kind>{'|'.join(_FILES)})", Report),
    (f"{ADDRESS}(?P<secret>[^/]*)", TeacherPage),
    (ADDRESS.rstrip("/"), RedirectHandler, {"url": ADDRESS}),
]
