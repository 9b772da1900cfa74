"""How a device comes into a class. It remembers its last sitting, and nobody else's."""

import re
import secrets
import time
from collections import deque
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from tornado.web import Finish, HTTPError

from ..._base.errors import DojinError
from ..._base.text import languages, plain, speaking, t
from ..._parts.pages import HOME
from .classroom import TOGETHER, Classroom
from .earlier import sitting_of
from .serving import Page, template
from .sitter import Sitter

PAGES = f"{HOME}|{TOGETHER}|(?:lesson/[^/]+|puzzle)(?:/[0-9]{{1,4}})?"
WRONG_CODES_A_MINUTE = 100  # from all devices together; pupils who have joined are never kept out by it
SITTING_DAYS, DEVICE_DAYS = 2 / 24, 365  # before a device asks who is there; before it forgets her


class ClassPage(Page):
    @property
    def room(self) -> Classroom:
        room: Classroom = self.settings["room"]
        return room

    def prepare(self) -> None:
        origin = self.request.headers.get("Origin")
        if origin and urlsplit(origin).netloc != self.request.host:
            raise HTTPError(403)
        if "code" in self.path_kwargs:
            self.check_code(self.path_kwargs.pop("code"))

    def finish(self, chunk: Any = None) -> Any:
        self.room.save()
        return super().finish(chunk)

    def check_code(self, code: str) -> None:
        misses: deque[float] = self.settings.setdefault("misses", deque(maxlen=WRONG_CODES_A_MINUTE))
        crowded = len(misses) == misses.maxlen and misses[0] > time.monotonic() - 60
        if crowded and not self.room.pupil_in(self.sitting(DEVICE_DAYS)):
            self.refuse(429, "class_code", "live.too_many_codes")
        if not secrets.compare_digest(code.encode(), self.room.keys.code.encode()):
            misses.append(time.monotonic())
            self.refuse(404, "class_code", "live.wrong_code")

    def refuse(self, status: int, form: str, key: str) -> None:
        self.set_status(status)
        with speaking(self.device_language()):
            self.form(form, problem=t(key))
        raise Finish

    def form(self, name: str, /, **values: object) -> None:
        with speaking(language := self.device_language()):
            query = f"&{urlencode({'to': to})}" if (to := self.get_argument("to", "")) else ""
            self.show(language, t("board.title"), template(name, **{"problem": ""} | values), query=query)

    def device_language(self) -> str:
        kept = self.get_cookie(f"dojin-language-{self.room.keys.code}", "")
        return self.language_or(kept if kept in languages() else self.room.language)

    def sitting(self, days: float = SITTING_DAYS) -> str:
        cookie = self.get_signed_cookie(f"dojin-{self.room.keys.code}", max_age_days=days)
        return sitting_of(self.room.record, cookie.decode()) if cookie else ""

    def remember(self, sitter: Sitter) -> None:
        code, sitting = self.room.keys.code, sitter.work.sitting
        self.set_signed_cookie(f"dojin-{code}", sitting, DEVICE_DAYS, httponly=True, samesite="Lax")
        self.set_cookie(f"dojin-language-{code}", sitter.language, expires_days=DEVICE_DAYS, samesite="Lax")

    def address(self, page: str = "") -> str:
        return f"/{self.room.keys.code}/{quote(page)}"

    def door_to(self, page: str) -> str:
        query = {"to": "" if page == HOME else page, "language": self.get_argument("language", "")}
        return f"{self.address()}?{urlencode({k: v for k, v in query.items() if v})}".rstrip("?")


class Front(ClassPage):
    """For someone who typed the address without its code."""

    def get(self) -> None:
        if code := "".join(plain(self.get_argument("code", "")).split()):
            self.check_code(code)
            return self.redirect(self.address())
        return self.form("class_code")


class Door(ClassPage):
    def get(self) -> None:
        self.ask()

    def post(self) -> None:
        room, last, language = self.room, self.sitting(DEVICE_DAYS), self.device_language()
        try:
            with speaking(language):
                if not (me := self.get_argument("me", "")):
                    sitter = room.admit(self.get_argument("name", ""), language)
                elif room.pupil_in(last) and room.pupil_in(me) is room.pupil_in(last):
                    sitter = room.readmit(last, language)
                else:  # an old door, in a tab that stayed open while another pupil came in
                    raise DojinError(t("live.join.someone_else"))
        except DojinError as error:
            self.set_status(400)
            return self.ask(str(error))
        room.end_sitting(last)
        self.remember(sitter)
        return self.redirect(self.address(self._onward() or HOME), status=303)

    def ask(self, problem: str = "") -> None:
        last = self.sitting(DEVICE_DAYS)
        pupil = self.room.pupil_in(last)
        action = "?" + urlencode({"language": self.device_language(), "to": self._onward()})
        self.form("join", problem=problem, last=pupil and pupil.name, sitting=last, action=action)

    def _onward(self) -> str:
        page = self.get_argument("to", "")
        return page if re.fullmatch(PAGES, page) else ""
