"""The top of the teacher's page: what has gone wrong, where pupils join, and orders for the whole class."""

from markupsafe import Markup

from ...._base.text import t
from ...._draw.tags import button, flag, h, joined, markup, tag
from ...._parts.part import Event
from .screen import address_shown, qr_code
from .view import TeacherPart, menu

_SWITCHES = ("paused", "hides_names", "closed")


class Notices(TeacherPart):
    def html(self) -> Markup:
        room, unsaved = self.room, self.record.unsaved
        notices = (tag("p", markup(each)) for each in room.notices)
        read = tag("div.tile.asks", *notices, button(h("live.teacher.understood"), "read"))
        return joined(
            tag(
                "div.alert.everywhere",
                h("live.teacher.unsaved", reason=unsaved) if unsaved else "",
                role="alert",
            ),
            read if room.notices else "",
        )

    def handle(self, event: Event) -> None:
        self.room.notices.clear()


class Controls(TeacherPart):
    def html(self) -> Markup:
        query = f"?language={self.language}"
        switches = (
            button(h(f"live.teacher.{name}"), name, aria_pressed=flag(self._is_on(name)))
            for name in _SWITCHES
        )
        screen = tag(
            "a.button",
            h("live.teacher.screen"),
            href=f"screen{query}",
            target="dojin-screen",
            data_screen=True,
        )
        writing = tag("a.button", h("writing.title"), href=f"write/{query}")
        files = (
            tag("a.button", h(f"live.teacher.{kind}"), href=f"report.{kind}{query}", target="_blank")
            for kind in ("html", "xlsx")
        )
        return joined(
            tag("div.row.desk-title", tag("h1", markup(self.summary())), screen, writing, *files),
            tag("p.note", h("live.teacher.private")),
            tag("div.desk", self._invitation(), tag("div.row", *switches)),
        )

    def handle(self, event: Event) -> None:
        room = self.room
        match event.action:
            case "paused":
                room.pause(not room.paused)
            case "host" if event.value in room.hosts:
                self.record.put("host", event.value)
            case name if name in _SWITCHES:
                self.record.put(name, not self._is_on(name))

    def _is_on(self, switch: str) -> bool:
        return self.room.paused if switch == "paused" else bool(self.room.settings.get(switch))

    def _invitation(self) -> Markup:
        room, words = self.room, t("live.teacher.other_address")
        hosts = menu(
            "host", words, {each: each for each in room.hosts}, room.host, data_change="host", dir="ltr"
        )
        return tag(
            "div.invitation",
            qr_code(room.address),
            tag(
                "div",
                tag("div.note", h("live.teacher.join")),
                address_shown(room.address),
                tag("label.note", markup(words), " ", hosts) if len(room.hosts) > 1 else "",
            ),
        )
