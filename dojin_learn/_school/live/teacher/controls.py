"""The teacher's controls: the address to project, orders for the whole class, and activities."""

from functools import cache

import segno
from markupsafe import Markup

from ...._base.errors import DojinError
from ...._base.text import t
from ...._draw.colours import BLACK, WHITE
from ...._draw.tags import button, flag, h, joined, markup, tag
from ...._engine.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ...._parts.part import Event
from ..activities import KINDS
from ..activities.pool import EXPERIMENTS
from .view import TeacherPart, menu

_SWITCHES = ("paused", "hides_names", "closed")
_DECKS = ("standard", "integers")


class Controls(TeacherPart):
    def html(self) -> Markup:
        room = self.room
        faults = sorted({room.fault, *(pupil.work.unsaved for pupil in room.roll)} - {""})
        switches = (
            button(h(f"live.teacher.{name}"), name, aria_pressed=flag(getattr(room, name)))
            for name in _SWITCHES
        )
        files = (
            tag(
                "a.button",
                h(f"live.teacher.{kind}"),
                href=f"report.{kind}?language={self.language}",
                target="_blank",
            )
            for kind in ("html", "xlsx")
        )
        lessons = {id: lesson.heading() for id, lesson in self.lessons().items()}
        sending = tag(
            "form.row",
            menu("lesson", t("live.teacher.lesson"), lessons, room.page.removeprefix("lesson/")),
            button(h("live.teacher.send"), type="submit", data_primary=True),
            data_submit="send",
        )
        return joined(
            tag(
                "div.alert.everywhere",
                h("live.teacher.unsaved", reason=faults[0]) if faults else "",
                role="alert",
            ),
            tag(
                "div.desk",
                tag("details", tag("summary", h("live.teacher.join")), self._invitation(), open=True),
                tag(
                    "div",
                    tag("div.row", tag("h1", markup(self.summary())), *files),
                    sending,
                    tag("div.row", *switches),
                ),
            ),
        )

    def handle(self, event: Event) -> None:
        if event.action in _SWITCHES:
            setattr(self.room, event.action, not getattr(self.room, event.action))
            self.room.announce()
        elif event.form.get("lesson") in self.lessons():
            self.room.send_all(f"lesson/{event.form['lesson']}")

    def _invitation(self) -> Markup:
        first, *others = self.room.addresses
        return tag(
            "div.invitation",
            tag("img", src=_qr_code(first), alt=t("live.teacher.qr")),
            tag(
                "div",
                tag("p.address", first.removeprefix("http://").rstrip("/"), dir="ltr"),
                *(tag("p.note", h("live.teacher.other_address", address=other)) for other in others),
            ),
        )


class Together(TeacherPart):
    def html(self) -> Markup:
        sizes = {str(n): t("live.tables.of", size=n) for n in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)}
        menus = {
            "deal": [],
            "tables": [menu("size", t("live.activities.tables"), sizes)],
            "pool": [
                menu("experiment", t("live.activities.pool"), {e: t(f"live.pool.{e}") for e in EXPERIMENTS})
            ],
        }
        starts = (
            tag("span.row", *shown, button(h(f"live.start.{kind}"), type="submit", name="kind", value=kind))
            for kind, shown in menus.items()
        )
        deck = menu("deck", t("board.setup.deck"), {name: t(f"board.setup.decks.{name}") for name in _DECKS})
        return joined(
            tag("h2", h("live.teacher.together")),
            tag("form.row.starts", deck, *starts, data_submit="start"),
            self._running(),
        )

    def handle(self, event: Event) -> None:
        room, form = self.room, event.form
        if event.action == "start" and form.get("kind") in KINDS:
            room.begin(KINDS[form["kind"]](room.roll, **self._options(event)))
        elif event.action == "end":
            room.begin(None)
        elif room.activity:
            room.activity.handle(event)
            room.announce()

    def _options(self, event: Event) -> dict[str, object]:
        match event.form:
            case {"kind": "pool", "experiment": experiment} if experiment in EXPERIMENTS:
                return {"experiment": experiment}
            case {"kind": "deal", "deck": deck} if deck in _DECKS:
                return {"deck": deck}
            case {"kind": "tables", "deck": deck, "size": size} if deck in _DECKS:
                return {"deck": deck, "size": int(size)}
        raise DojinError(t("live.teacher.gone"))

    def _running(self) -> Markup:
        if (activity := self.room.activity) is None:
            return Markup()
        title = tag("h3", h(f"live.activities.{activity.kind}"))
        overview = activity.overview(self.names())
        return tag("section.tile", tag("div.row", title, button(h("live.teacher.end"), "end")), overview)


@cache
def _qr_code(address: str) -> str:
    return segno.make_qr(address).svg_data_uri(dark=BLACK, light=WHITE, border=3, omitsize=True)
