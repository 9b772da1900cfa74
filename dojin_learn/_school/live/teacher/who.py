"""Who is who: what only the teacher can settle, and how she takes a decision back."""

from collections import Counter

from markupsafe import Markup

from ...._base.errors import DojinError
from ...._base.text import t
from ...._draw.tags import button, h, joined, tag
from ...._parts.part import Event
from ...._work.events import Event as Decision
from ...._work.names import name_key
from ...._work.roster import Doubt, Pupil
from ..activities.activity import Names
from .view import TeacherPart, menu

MOST_ASKED, MOST_CHANGES = 6, 50  # that are shown at once
_MANY = 3


class Doubts(TeacherPart):
    def html(self) -> Markup:
        if not (doubts := self.room.roster.doubts):
            return Markup()
        names, plain, unseen = self.names(), self._plain(), len(doubts) - MOST_ASKED
        at_once = button(h("live.doubts.all", count=len(plain)), "all", len(plain))
        return tag(
            "section",
            tag("h2", h("live.doubts.title")),
            *(self._asked(doubt, names) for doubt in doubts[:MOST_ASKED]),
            tag("p.note", h("live.doubts.more", count=unseen)) if unseen > 0 else "",
            tag("div.row", at_once) if len(plain) >= _MANY else "",
            role="status",
        )

    def handle(self, event: Event) -> None:
        with self.room.regrouping():
            if event.action == "all":
                if event.value != str(len(plain := self._plain())):  # another has come since she looked
                    raise DojinError(t("live.teacher.gone"))
                for later, earlier in plain:
                    self.record.merge(later.id, earlier.id)
                return
            one, _, other = event.value.partition(" ")
            pupil, other = self.pupil(one), other or event.form.get("into", "")
            if event.action == "apart":
                self.record.keep_apart(pupil.id, other and self.pupil(other).id)
            elif self.pupil(other) is not pupil:
                self.record.merge(pupil.id, other)

    def _plain(self) -> list[tuple[Pupil, Pupil]]:
        """Pairs in which neither may be anyone else, as when the whole class comes in at a new address."""
        doubts, here = self.room.roster.doubts, self.room.here()
        times = Counter(pupil for doubt in doubts for pupil in doubt)
        return [
            (later, earlier)
            for later, earlier in doubts
            if earlier and times[later] == times[earlier] == 1 and earlier not in here
            if not self.room.roster.is_disowned(Doubt(later, earlier))
        ]

    def _asked(self, doubt: Doubt, names: Names) -> Markup:
        pupil, other = doubt
        if other is None:
            return self._stranger(pupil, names)
        pair = f"{pupil.id} {other.id}"
        return tag(
            "div.row.tile.asks",
            tag(
                "div",
                tag("b", h("live.doubts.same", later=names[pupil], earlier=names[other])),
                tag("div", self._why(pupil, other)),
                tag("div.note", self._about(pupil, names), " ", self._about(other, names)),
            ),
            button(h("live.doubts.yes"), "same", pair),
            button(h("live.doubts.no"), "apart", pair),
            data_doubt=True,
            data_key=pair,
        )

    def _why(self, pupil: Pupil, other: Pupil) -> Markup:
        """Two of one name need no reason."""
        if self.room.roster.is_disowned(Doubt(pupil, other)):
            return h("live.doubts.why.disowned")
        return Markup() if name_key(pupil.name) == name_key(other.name) else h("live.doubts.why.renamed")

    def _stranger(self, pupil: Pupil, names: Names) -> Markup:
        whose = t("live.doubts.whose")
        others = {"": whose} | {each.id: name for each, name in names.items() if each is not pupil}
        join = button(h("live.doubts.join"), type="submit")
        return tag(
            "div.row.tile.asks",
            tag(
                "div",
                tag("b", h("live.doubts.stranger", name=names[pupil])),
                tag("div.note", self._about(pupil, names)),
            ),
            tag(
                "form.row",
                menu("into", whose, others, data_key=f"into-{pupil.id}"),
                join,
                data_submit="same",
                data_value=pupil.id,
            ),
            button(h("live.doubts.new"), "apart", pupil.id),
            data_doubt=True,
            data_key=pupil.id,
        )

    def _about(self, pupil: Pupil, names: Names) -> Markup:
        where = "here" if pupil in self.room.here() else "file" if pupil.only_in_files else "away"
        file = "…" if self.hides_names else "".join(pupil.files[-1:])
        return h(
            f"live.doubts.about.{where}",
            name=names[pupil],
            file=file,
            count=self.record.sheet(pupil).answered,
        )


class Changes(TeacherPart):
    def html(self) -> Markup:
        if not (latest := self.room.roster.undoable[::-1][:MOST_CHANGES]):
            return Markup()
        rows = [
            tag(
                "div.row",
                button(h("live.changes.undo"), "undo", each.id),
                tag("span", self._said(each)),
                data_key=each.id,
            )
            for each in latest
        ]
        return tag("details", tag("summary", h("live.changes.title")), joined(*rows))

    def handle(self, event: Event) -> None:
        if event.value in (each.id for each in self.room.roster.undoable):
            with self.room.regrouping():
                self.record.undo(event.value)

    def _said(self, decision: Decision) -> Markup:
        data, kind = decision.data, decision.kind
        if kind == "merge" and data.get("file"):
            kind = "file"
        elif kind == "link" and data.get("disowned"):
            kind = "disowned"
        elif kind == "apart" and not data.get("other"):
            kind = "new"
        other = self._name(data.get("into") or data.get("other") or "")
        file = "…" if self.hides_names else data.get("file", "")
        return h(f"live.changes.{kind}", name=self._name(data["pupil"]), other=other, file=file)

    def _name(self, id: str) -> str:
        """The last that she had by this id, which a merge has since led to another."""
        if self.hides_names:
            return "…"
        named = (each.data for each in reversed(self.room.roster.events) if each.kind == "name")
        return next((str(data["name"]) for data in named if data["pupil"] == id), t("record.nameless"))
