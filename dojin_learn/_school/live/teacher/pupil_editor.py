"""What the teacher can do about one pupil."""

from datetime import datetime

from markupsafe import Markup

from ...._base.errors import DojinError
from ...._base.text import digits, listing, maths, t
from ...._draw.tags import button, h, joined, markup, named, tag
from ...._parts.part import Event
from ...._work.names import LONGEST_NAME, typed_name
from ...._work.roster import Pupil, Sitting
from .view import TeacherPart, menu

_NEW = "new"


class Editor:
    """Its menus are fixed as it opens, since a newcomer or an answer would reset one that is open."""

    def __init__(self, part: TeacherPart, pupil: Pupil) -> None:
        self.part, self.record, self.id = part, part.record, pupil.id
        self.others = {other.id: name for other, name in part.names().items() if other is not pupil}
        self.sittings = {each.id: self._in_words(each) for each in reversed(pupil.sittings)}

    def html(self) -> Markup:
        names, pupil = self.part.names(), self.record.roster.get(self.id)
        if pupil is None or pupil not in names:
            return Markup()
        hidden = self.part.hides_names
        name = tag(
            "input",
            name="name",
            value="" if hidden else pupil.name,
            aria_label=t("live.join.name"),
            dir="auto",
            maxlength=LONGEST_NAME,
        )
        former = h("live.editor.former", names=listing(pupil.former_names))
        same_as = t("live.editor.same_as")
        return tag(
            "section.tile.editor",
            tag(
                "div.row", tag("h3", named(names[pupil])), button(h("board.close"), "cancel", data_first=True)
            ),
            tag("p.note", former) if pupil.former_names and not hidden else "",
            self._form("rename", name),
            self._form("merge", menu("into", same_as, {"": same_as} | self.others)) if self.others else "",
            self._excuses(pupil),
            self._splitting() if len(self.sittings) > 1 else "",
            _folded("removing", self._form("remove")),
            aria_label=names[pupil],
            data_key=f"editor-{self.id}",
        )

    def handle(self, event: Event) -> None:
        record, form = self.record, event.form
        if event.action == "excuse":
            _, excused, lesson = event.value.split(" ", 2)
            return record.excuse(self.id, self.part.lesson(lesson).id, excused == "1")
        with self.part.room.regrouping():
            match event.action:
                case "rename":
                    record.rename(self.id, typed_name(form.get("name", "")))
                case "merge":
                    record.merge(self.id, self.part.pupil(form.get("into", "")).id)
                case "remove":
                    record.remove(self.id)
                case "split":
                    self._split(form.get("sitting", ""), form.get("to", ""))
        return None

    def _split(self, sitting: str, to: str) -> None:
        if sitting not in self.sittings:
            raise DojinError(t("live.teacher.gone"))
        if to != _NEW:
            self.record.split(sitting, pupil=self.part.pupil(to).id)
            return
        self.record.split(sitting, self.part.pupil(self.id).name)
        if new := self.record.roster.of(sitting):
            self.record.keep_apart(new.id, self.id)

    def _form(self, action: str, *fields: str) -> Markup:
        submit = button(h(f"live.editor.{action}"), type="submit")
        return tag("form.row", *fields, submit, data_submit=action, data_value=self.id)

    def _excuses(self, pupil: Pupil) -> Markup:
        lessons, rows = self.part.lessons(), []
        for id in filter(lessons.__contains__, self.part.room.set_lessons):
            is_excused = id in pupil.excused
            words = h("live.editor.count_again" if is_excused else "live.editor.excuse")
            title = lessons[id].heading()
            said = h("live.editor.is_excused", title=title) if is_excused else markup(title)
            rows.append(
                tag(
                    "div.row",
                    button(words, "excuse", f"{self.id} {int(not is_excused)} {id}"),
                    tag("span", said),
                )
            )
        return _folded("excusing", *rows) if rows else Markup()

    def _splitting(self) -> Markup:
        whose = {"": t("live.editor.whose"), _NEW: t("live.editor.new_pupil")} | self.others
        menus = menu("sitting", t("live.editor.sitting"), self.sittings), menu("to", whose[""], whose)
        return _folded("splitting", self._form("split", *menus))

    def _in_words(self, sitting: Sitting) -> str:
        sheet = self.record.sheet_of([sitting.id])
        when = maths(digits(f"{datetime.fromtimestamp(sitting.time):%Y/%m/%d %H:%M}"))
        file = "…" if self.part.hides_names else sitting.file
        where = t("live.editor.in_file", file=file) if sitting.file else t("live.editor.in_class")
        return t("live.editor.holds", when=when, where=where, answers=sheet.answered, games=len(sheet.games))


def _folded(topic: str, *content: Markup) -> Markup:
    note = tag("p.note", h(f"live.editor.notes.{topic}"))
    return tag("details", tag("summary", h(f"live.editor.{topic}")), note, joined(*content), data_key=topic)
