"""Homework to send to the class's chat: one file, or a link to her own site."""

from urllib.parse import urlsplit

from markupsafe import Markup

from ...._base.errors import DojinError
from ...._base.text import listing, t
from ...._draw.tags import button, h, joined, markup, tag
from ...._lesson.model import Lesson
from ...._parts.part import Event
from ...site import homework_link, what_is_missing
from ..classroom import Classroom
from .view import TeacherPart


class Homework(TeacherPart):
    def __init__(self, room: Classroom, language: str) -> None:
        super().__init__(room, language)
        self._missing: str | None = None  # looked up once, since it reads the disk

    def html(self) -> Markup:
        title, lessons = tag("h2", h("live.homework.title")), for_home(self.room, self.language)
        if not lessons:
            return title + tag("p", h("live.homework.nothing"))
        self._missing = what_is_missing() if self._missing is None else self._missing
        make = tag(
            "a.button", h("live.homework.make"), href=f"dojin.html?language={self.language}", target="_blank"
        )
        return joined(
            title,
            tag("p", h("live.homework.holds", lessons=listing(each.label for each in lessons))),
            tag("p.tile.asks", markup(self._missing))
            if self._missing
            else tag("div.row", make, tag("span.note", h("live.homework.how"))),
            tag("details", tag("summary", h("live.homework.or_link")), self._link(lessons)),
        )

    def handle(self, event: Event) -> None:
        site = event.form.get("site", "").strip()
        try:
            address = urlsplit(site)
        except ValueError:
            address = urlsplit("")
        if address.scheme not in ("http", "https") or not address.netloc:
            raise DojinError(t("live.homework.bad_site"))
        self.record.put("site", site)

    def _link(self, lessons: list[Lesson]) -> Markup:
        site, ids = self.room.settings.get("site", ""), [each.id for each in lessons]
        box = tag(
            "input",
            name="site",
            value=site,
            aria_label=t("live.homework.site"),
            placeholder="https://",
            dir="ltr",
        )
        return joined(
            tag("p.note", h("live.homework.site_note")),
            tag("form.row", box, button(h("live.homework.link"), type="submit"), data_submit="site"),
            tag("p.tile.link", homework_link(site, ids, self.language), dir="ltr") if site else "",
        )


def for_home(room: Classroom, language: str) -> list[Lesson]:
    """What was set, but for the checks, since the file holds its answers."""
    return [each for each in room.lessons(language) if each.id in room.set_lessons and each.kind == "lesson"]
