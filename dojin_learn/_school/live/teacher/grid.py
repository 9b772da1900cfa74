"""Every pupil at a glance: where she is, how her first tries went, and whether she needs help."""

from collections.abc import Collection, Mapping

from markupsafe import Markup

from ...._base.sums_in_text import prose
from ...._base.text import t
from ...._draw.tags import button, h, joined, markup, named, tag
from ...._lesson.model import Lesson
from ...._parts.part import Event
from ..classroom import TOGETHER
from ..learner import slot_name
from ..pupil import Pupil, Try
from .view import TeacherPart, menu

# A sign says the same as the colour.
_SIGNS = {"first": "✓", "later": "↻", "shown": "○", "wrong": "✗", "guess": "?"}


class Grid(TeacherPart):
    editing = ""  # a pupil's id
    others: Collection[Pupil] = ()  # to merge her with; fixed, since a newcomer would reset the open menu

    def html(self) -> Markup:
        names, lessons = self.names(), self.lessons()
        tries = {
            pupil: pupil.tries(lessons[pupil.lesson]) if pupil.lesson in lessons else [] for pupil in names
        }
        needy = [pupil for pupil in names if pupil.hand or any(each.stuck for each in tries[pupil])]
        counts = {"here": sum(bool(pupil.pages) for pupil in names), "all": len(names), "needy": len(needy)}
        tiles = (
            self._tile(pupil, names, lessons.get(pupil.lesson), tries[pupil], pupil in needy)
            for pupil in names
        )
        count = h("live.teacher.count" if names else "live.teacher.nobody", **counts)
        key = (tag("span", _cell(mark), " ", h(f"live.marks.{mark}")) for mark in _SIGNS)
        return joined(
            tag("div.row.roll-call", tag("h2", h("live.teacher.pupils")), count),
            tag("div.knocks", *self._knocks(names), role="status"),
            tag("div.tiles", *tiles),
            tag("div.row.note", *key) if names else "",
        )

    def handle(self, event: Event) -> None:
        roll = self.room.roll
        if event.action in ("admit", "refuse"):
            for knock in [
                knock for knock in roll.knocks if f"{knock.pupil.id} {knock.number}" == event.value
            ]:
                knock.admitted = event.action == "admit"
                if not knock.admitted:
                    roll.knocks.remove(knock)
            return self.room.announce()
        pupil = self.pupil(event.value)
        match event.action:
            case "helped":
                pupil.hand = False
            case "rename":
                roll.rename(pupil, event.form["name"])
            case "merge":
                roll.merge(pupil, self.pupil(event.form.get("into", "")))
            case "remove":
                roll.remove(pupil)
        self.editing = pupil.id if event.action == "edit" and self.editing != pupil.id else ""
        self.others = set(roll) - {pupil}
        return self.room.announce()

    def _knocks(self, names: Mapping[Pupil, str]) -> list[Markup]:
        return [
            tag(
                "div.row.tile.knock",
                tag("span", h("live.teacher.knock", name=names[knock.pupil], number=knock.number)),
                button(h("live.teacher.admit"), "admit", value, data_primary=True),
                button(h("live.teacher.refuse"), "refuse", value),
                data_key=f"knock-{value}",
            )
            for knock in self.room.roll.knocks
            if not knock.admitted
            for value in [f"{knock.pupil.id} {knock.number}"]
        ]

    def _tile(
        self, pupil: Pupil, names: Mapping[Pupil, str], lesson: Lesson | None, tries: list[Try], needy: bool
    ) -> Markup:
        hand = button(h("live.teacher.hand"), "helped", pupil.id, title=t("live.teacher.helped"))
        stuck = next((prose(each.question.prompt) for each in reversed(tries) if each.stuck), "")
        return tag(
            "div.tile",
            tag("div.row", button(named(names[pupil]), "edit", pupil.id), hand if pupil.hand else ""),
            tag("div.note", markup(_place(pupil, lesson))),
            tag("div.cells", *(_cell(_mark(each), each) for each in tries)),
            tag("div.stuck-at", h("live.teacher.stuck", question=stuck), title=stuck) if stuck else "",
            self._editor(pupil, names) if self.editing == pupil.id else "",
            data_pupil=names[pupil],
            data_stuck=needy,
            data_away=not pupil.pages,
            data_key=pupil.id,
        )

    def _editor(self, pupil: Pupil, names: Mapping[Pupil, str]) -> Markup:
        def form(action: str, *fields: str) -> Markup:
            submit = button(h(f"live.teacher.{action}"), type="submit")
            return tag("form.row", *fields, submit, data_submit=action, data_value=pupil.id)

        shown = "" if self.room.hides_names else pupil.name
        name = tag(
            "input", name="name", value=shown, aria_label=t("live.join.name"), dir="auto", data_first=True
        )
        others = {other.id: name for other, name in names.items() if other in self.others}
        return joined(
            form("rename", name),
            form("merge", menu("into", t("live.teacher.same_as"), {"": t("live.teacher.same_as")} | others)),
            tag(
                "details", tag("summary", h("live.teacher.removing")), h("live.teacher.kept"), form("remove")
            ),
        )


def _mark(tried: Try) -> str:
    return (tried.standing.counts and tried.standing.mark) or "guess"


def _cell(mark: str, tried: Try | None = None) -> Markup:
    if tried is None:
        return tag("span.cell", _SIGNS[mark], data_mark=mark, aria_hidden="true")
    hooks = {"data_question": tried.id, "data_state": tried.standing.state}
    return tag("span.cell", _SIGNS[mark], data_mark=mark, title=tried.question.prompt[:80], **hooks)


def _place(pupil: Pupil, lesson: Lesson | None) -> str:
    if pupil.pages and pupil.pages[-1].at == TOGETHER:
        return t("live.teacher.together")
    if lesson is None:
        return t("live.teacher.no_lesson" if pupil.pages else "live.teacher.away")
    steps = [slot_name(block.name) for block in lesson.blocks_for("screen") if block.name]
    step = steps.index(pupil.place) + 1 if pupil.place in steps else 0
    place = t(
        "live.teacher.place" if step else "live.teacher.opened",
        title=lesson.label,
        step=step,
        of=len(steps),
    )
    return place if pupil.pages else t("live.teacher.was", place=place)
