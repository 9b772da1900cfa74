"""What a pupil's pages have beside the lessons."""

from collections.abc import Callable, Iterable

from markupsafe import Markup

from ..._base.signal import Signal
from ..._base.text import t
from ..._draw.tags import button, flag, h, joined, markup, named, tag
from ..._parts.part import Event, Part
from ..._work.names import LONGEST_NAME, typed_name
from .classroom import TOGETHER, Classroom
from .learner import contents_html, slot_name
from .sitter import Sitter


class _PupilPart(Part):
    def __init__(self, sitter: Sitter, room: Classroom, address: Callable[[str], str]) -> None:
        super().__init__(sitter.work, sitter.language)
        self.sitter, self.room, self.address = sitter, room, address

    def summary(self) -> str:
        return t("board.title")

    def follows(self) -> Iterable[Signal]:
        return self.sitter.changed, self.work.answered, self.room.ordered


class Bar(_PupilPart):
    """Whose page this is, her hand, and the curtain of a pause."""

    def html(self) -> Markup:
        hand = self.sitter.hand
        links = tag(
            "nav.bar",
            tag("a.button", h("live.bar.lessons"), href=self.address("lessons")),
            tag("a.own-name", named(self.work.name), href=self.address(""), title=t("live.bar.not_you")),
            button(h(f"live.bar.{'lower' if hand else 'raise'}"), "hand", aria_pressed=flag(hand)),
        )
        curtain = tag("div.curtain", tag("p", h("live.bar.paused")), data_paused=True)
        return joined(
            links,
            tag("div.alert.everywhere", h("live.bar.unsaved") if self.work.unsaved else "", role="alert"),
            tag("div", curtain if self.room.paused else "", role="alert"),
        )

    def handle(self, event: Event) -> None:
        self.sitter.hand = not self.sitter.hand
        self.sitter.changed.emit()


class Barred(_PupilPart):
    """In place of a check that is shut, or of a go that may have been had. It gives way by itself."""

    def __init__(
        self, sitter: Sitter, room: Classroom, address: Callable[[str], str], page: str, reason: str
    ) -> None:
        super().__init__(sitter, room, address)
        self.page, self.reason = page, reason

    def html(self) -> Markup:
        lesson = self.room.lesson_at(self.page, self.language)
        has_ended = lesson is not None and self.work.sheet.has_finished(lesson.id)
        return tag(
            "div.door",
            tag("h1", markup(lesson.title)) if lesson else "",
            tag("p", h(f"live.barred.{'ended' if has_ended else self.reason}"), role="status"),
            tag("a.button", h("live.bar.lessons"), href=self.address("lessons")),
            data_barred=self.reason,
        )


class Contents(_PupilPart):
    def html(self) -> Markup:
        onward = (tag("a.button", words, href=to, data_primary=True) for to, words in self._onward().items())
        return joined(
            tag("h1", h("live.contents.hello", name=self.work.name)),
            tag("p.tile.asks", h("live.contents.in_doubt"), role="status") if self._is_in_doubt() else "",
            *(tag("div.row", link) for link in onward),
            contents_html(self.room.lessons(self.language), lambda id: self.address(f"lesson/{id}")),
            tag("div.row", tag("a.button", h("live.bar.not_you"), href=self.address(""))),
            self._naming("correct", self.work.name),
            self._naming("disown", "") if len(self.sitter.pupil.sittings) > 1 else "",
        )

    def handle(self, event: Event) -> None:
        name = typed_name(event.form.get("called", ""))
        with self.room.regrouping():
            if event.action == "disown" and len(self.sitter.pupil.sittings) > 1:
                self.work.disown(name)
            elif event.action == "correct":
                self.work.rename(name)

    def _is_in_doubt(self) -> bool:
        return any(each.other and each.pupil is self.sitter.pupil for each in self.room.roster.doubts)

    def _onward(self) -> dict[str, Markup]:
        room, onward = self.room, {}
        if room.activity:
            onward[self.address(TOGETHER)] = h(f"live.activities.{room.activity.kind}")
        last = f"lesson/{self.sitter.lesson or self.work.sheet.last_lesson}"
        for key, page in (("sent", room.page), ("go_on", last)):
            if lesson := room.lesson_at(page, self.language):
                score = room.score(self.sitter.pupil, lesson)
                is_shut = lesson.kind != "lesson" and lesson.id not in room.checks.opened
                if key == "sent" or not (score.finished or is_shut or page == room.page):
                    left = next((item.block.name for item in score.items if not item.done), "")
                    place = f"#{slot_name(left)}" if left and score.begun else ""
                    onward[self.address(page) + place] = h(f"live.contents.{key}", title=lesson.title)
        return onward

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
