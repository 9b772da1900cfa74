"""What a pupil's pages have beside the lessons."""

from collections.abc import Callable, Iterable

from markupsafe import Markup

from ..._base.signal import Signal
from ..._base.text import current_language, t
from ..._draw.tags import button, flag, h, joined, named, tag
from ..._parts.part import Event, Part
from ..._work.names import LONGEST_NAME, typed_name
from .classroom import TOGETHER, Classroom
from .sitter import Sitter


class _PupilPart(Part):
    def __init__(self, sitter: Sitter, room: Classroom, address: Callable[[str], str]) -> None:
        super().__init__(sitter.work, current_language())
        self.sitter, self.room, self.address = sitter, room, address

    def summary(self) -> str:
        return t("board.title")

    def follows(self) -> Iterable[Signal]:
        return self.sitter.changed, self.work.answered, self.room.ordered


class Bar(_PupilPart):
    """Whose page this is, her hand, and the curtain of a pause."""

    def html(self) -> Markup:
        name = tag("a.own-name", named(self.work.name), href=self.address(""), title=t("live.bar.not_you"))
        hand = button(
            h("live.bar.help"), "hand", aria_label=t("live.bar.raise"), aria_pressed=flag(self.sitter.hand)
        )
        curtain = tag("div.curtain", tag("p", h("live.bar.paused")), data_paused=True)
        return joined(
            tag("div.bar", name, hand),
            tag("div.alert.everywhere", h("live.bar.unsaved") if self.work.unsaved else "", role="alert"),
            tag("div", curtain if self.room.paused else "", role="alert"),
        )

    def handle(self, event: Event) -> None:
        self.sitter.hand = not self.sitter.hand
        self.sitter.changed.emit()


class Orders(_PupilPart):
    """On her home page: where the class is, and that the teacher has yet to say who she is."""

    def html(self) -> Markup:
        room, onward = self.room, {}
        if lesson := room.lesson_at(room.page, self.language):
            onward[room.page] = h("live.contents.sent", title=lesson.title)
        if room.activity:
            onward[TOGETHER] = h(f"live.activities.{room.activity.kind}")
        in_doubt = any(
            each.other and each.pupil is self.sitter.pupil and not room.roster.is_disowned(each)
            for each in room.roster.doubts
        )
        links = (
            tag("a.button", words, href=self.address(to), data_primary=True) for to, words in onward.items()
        )
        return joined(
            tag("p.tile.asks", h("live.contents.in_doubt"), role="status") if in_doubt else "",
            *(tag("div.row", link) for link in links),
        )


class Naming(_PupilPart):
    """At the foot of her home page: someone else, a misspelt name, and "that wasn't me"."""

    def html(self) -> Markup:
        return joined(
            tag("div.row", tag("a.button", h("live.bar.not_you"), href=self.address(""))),
            self._naming("correct", self.work.name),
            self._naming("disown", "") if len(self.sitter.pupil.sittings) > 1 else "",
        )

    def handle(self, event: Event) -> None:
        name = typed_name(event.form.get("called", ""))
        with self.room.regrouping():
            if event.action == "disown" and len(self.sitter.pupil.sittings) > 1:
                self.room.record.split(self.work.sitting, name, disowned=True)
            elif event.action == "correct":
                self.work.rename(name)

    def _naming(self, action: str, name: str) -> Markup:
        box = tag(
            "input",
            name="called",
            value=name,
            aria_label=t("live.join.name"),
            dir="auto",
            maxlength=LONGEST_NAME,
            required=True,
        )
        return tag(
            "details",
            tag("summary", h(f"live.contents.{action}.offer", name=self.work.name)),
            tag("p.note", h(f"live.contents.{action}.note", name=self.work.name)),
            tag("form.row", box, button(h(f"live.contents.{action}.do"), type="submit"), data_submit=action),
            data_key=action,
        )
