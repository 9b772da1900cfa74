"""A live class: who is in it, what the teacher has asked of them, and the folder that keeps it all."""

import json
import secrets
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..._base.digest import digest
from ..._base.errors import DojinError
from ..._base.files import parse_json, read_bytes, write_atomically
from ..._base.signal import Signal
from ..._base.text import current_language, t
from ..._course import catalogue
from ..._lesson.model import Lesson
from .activities import KINDS, Activity
from .roll import Roll

FORMAT, VERSION = "dojin-class", 1
TOGETHER = "together"  # the page of an activity
_KEPT = ("code", "secret", "cookie_key", "port", "paused", "hides_names", "closed", "page")


class Classroom:
    """FOLDER holds a hand-in for each pupil. All else is in its `.dojin`, which the report passes over."""

    def __init__(self, folder: Path, own_lessons: Iterable[Lesson] = ()) -> None:
        self.folder, self.own_lessons, self.language = folder, list(own_lessons), current_language()
        for (id, _), count in Counter((each.id, each.language) for each in self.own_lessons).items():
            if count > 1:
                raise DojinError(t("live.same_id", id=id))
        self.code = f"{secrets.randbelow(900_000) + 100_000}"
        self.secret, self.cookie_key = secrets.token_urlsafe(32), secrets.token_hex(32)
        self.port: int | None = None
        self.addresses: list[str] = []  # for pupils, the likeliest first
        self.paused = self.hides_names = self.closed = False
        self.page = ""  # where the teacher last sent everyone
        self.activity: Activity | None = None
        self.fault = ""  # why the class's own file could not be written
        self.changed = Signal()  # for the teacher's page
        self.ordered = Signal()  # for every pupil's
        self.roll = Roll(folder, self.changed)
        self._file, self._written = folder / ".dojin" / "class.json", ""
        if self._file.exists():
            self._restore()
        for lesson in self.own_lessons:  # so that `dojin class FOLDER` needs no key
            name = digest(f"{lesson.id} {lesson.language}")[:12]
            write_atomically(folder / ".dojin" / "lessons" / f"{name}.md", lesson.text)

    def lessons(self, language: str) -> list[Lesson]:
        """The teacher's own, in this language where she wrote them in it, and then the course's."""
        own = sorted(self.own_lessons, key=lambda lesson: lesson.language == language)
        return [*{lesson.id: lesson for lesson in own}.values(), *catalogue.lessons(language)]

    def lesson_at(self, page: str, language: str) -> Lesson | None:
        return next((lesson for lesson in self.lessons(language) if page == f"lesson/{lesson.id}"), None)

    def send_all(self, page: str) -> None:
        """A pupil whose Wi-Fi is down just now follows when it is back."""
        self.page, self.paused = page, False
        for pupil in self.roll:
            pupil.called = True
        self.announce()

    def begin(self, activity: Activity | None) -> None:
        if self.activity:
            self.activity.end()
        self.activity = activity
        if activity:
            self.send_all(TOGETHER)
        else:
            self.page = "" if self.page == TOGETHER else self.page
            self.announce()

    def announce(self) -> None:
        self.save()
        self.ordered.emit()
        self.changed.emit()

    def save(self) -> None:
        """A failure is for the teacher's page to show. The class goes on, and the next call tries again."""
        data = {"format": FORMAT, "version": VERSION} | {name: getattr(self, name) for name in _KEPT}
        data |= {"pupils": self.roll.to_data(), "activity": self.activity and self.activity.to_data()}
        text, fault = json.dumps(data), ""
        try:
            if text != self._written:
                write_atomically(self._file, text)
                self._written = text
        except DojinError as error:
            fault = str(error)
        if fault != self.fault:
            self.fault = fault
            self.changed.emit()

    def _restore(self) -> None:
        try:
            data: dict[str, Any] = parse_json(read_bytes(self._file))
            if data["version"] > VERSION:
                raise DojinError(t("live.later_version"))
            vars(self).update({name: data[name] for name in _KEPT})
            self.roll.restore(data["pupils"])
            if saved := data["activity"]:
                self.activity = KINDS[saved["kind"]](self.roll, **saved["options"])
        except (DojinError, KeyError, TypeError) as error:
            raise DojinError(t("live.damaged", name=self._file, problem=str(error))) from None
