"""The class's votes and explanations: what the teacher reads, and what she puts on the screen."""

from markupsafe import Markup

from ...._base.digest import digest
from ...._base.errors import DojinError
from ...._base.text import t
from ...._draw.tags import button, flag, h, joined, named, tag
from ...._lesson.model import Asked, Lesson
from ...._parts.asking import text_block
from ...._parts.part import Event
from ...._work.roster import Pupil
from ...._work.sheet import lesson_of
from ...report.talk import Talk
from ..nameless import Roll
from ..talking import on_screen, tally_for_teacher
from .view import TeacherPart


class _TalkPart(TeacherPart):
    def find(self, id: str) -> tuple[Lesson, Asked] | None:
        """Nothing of an open check goes on the screen."""
        lesson = self.lessons().get(lesson_of(id))
        if lesson is None or lesson.id in self.room.checks.opened:
            return None
        return next(((lesson, each) for each in _unmarked(lesson) if each.id == id), None)

    def talk(self, lesson: Lesson, asked: Asked) -> Talk[Pupil]:
        """In the order that they first answered, so that no button moves as she reaches for it."""
        heard = [
            (answer.tries[0].order, pupil, marked)
            for pupil in self.room.roster.pupils
            if asked.id in self.record.sheet(pupil).by_question
            for answer, marked in self.room.score(pupil, lesson).marked
            if answer.id == asked.id and answer.tries
        ]
        talk = Talk[Pupil](asked.make(None))
        for _, pupil, marked in sorted(heard, key=lambda each: each[0]):
            talk.hear(pupil, marked)
        return talk

    def roll(self) -> Roll:
        return Roll(self.room.roster.pupils)


class ClassTalk(_TalkPart):
    def html(self) -> Markup:
        under_way = {*self.room.under_way, lesson_of(self.room.projected)}
        return joined(*(self._lesson(lesson) for id, lesson in self.lessons().items() if id in under_way))

    def handle(self, event: Event) -> None:
        room, (id, _, rest) = self.room, event.value.partition(" ")
        if not (found := self.find(id)):
            raise DojinError(t("live.teacher.gone"))
        match event.action:
            case "put_up":
                room.projected = "" if room.projected == id else id
            case "reveal":
                self.record.reveal(id)
                room.projected = id
            case "withhold":
                self.record.reveal(id, False)
            case "pick":
                self._pick(id, self.talk(*found), rest)
            case "drop":
                room.picked.get(id, {}).pop(rest, None)
        room.changed.emit()

    def _pick(self, id: str, talk: Talk[Pupil], read: str) -> None:
        """The screen gets the very words that she read, whatever the pupil writes later."""
        for pupil, words in talk.said.items():
            if _name_of(pupil, words) == read:
                self.room.picked.setdefault(id, {})[pupil.id] = words
                self.room.projected = id
                return
        raise DojinError(t("talk.class.changed"))

    def _lesson(self, lesson: Lesson) -> Markup:
        tiles = [self._tile(lesson, asked) for asked in _unmarked(lesson)]
        return joined(tag("h2", h("talk.class.title", title=lesson.title)), *tiles) if tiles else Markup()

    def _tile(self, lesson: Lesson, asked: Asked) -> Markup:
        id, talk, may_project = asked.id, self.talk(lesson, asked), lesson.id not in self.room.checks.opened
        question, is_revealed = talk.question, id in self.record.revealed
        buttons = [button(h("talk.class.put_up"), "put_up", id, aria_pressed=flag(self.room.projected == id))]
        if question.options or question.solution:
            label = h("talk.class.reveal_vote" if question.options else "talk.class.reveal_explain")
            action = "withhold" if is_revealed else "reveal"
            buttons.append(button(label, action, id, aria_pressed=flag(is_revealed)))
        return tag(
            "section.tile",
            text_block("div", question.prompt),
            tag("div.row", tag("b", talk.size_in_words), *(buttons if may_project else ())),
            tally_for_teacher(talk, is_revealed=is_revealed)
            if question.options
            else self._explanations(id, talk, may_project),
            data_talk=id,
            data_key=id,
        )

    def _explanations(self, id: str, talk: Talk[Pupil], may_project: bool) -> Markup:
        names, roll = self.names(), self.roll()
        tiles = []
        for pupil, words in talk.said.items():
            shown = self.room.picked.get(id, {}).get(pupil.id)
            action, value = ("drop", pupil.id) if shown else ("pick", _name_of(pupil, words))
            project = button(h("talk.class.project"), action, f"{id} {value}", aria_pressed=flag(shown))
            note = t("talk.class.on_screen", text=roll.hidden_in(shown)) if shown else ""
            tiles.append(
                tag(
                    "div.tile",
                    tag("div.row", tag("span.note", named(names[pupil])), project if may_project else ""),
                    tag("div.said", roll.hidden_in(words) if self.hides_names else words, dir="auto"),
                    tag("div.note.said", note if shown and roll.hidden_in(shown) != words else ""),
                    data_key=f"{id}-{pupil.id}",
                )
            )
        return tag("div.tables", *tiles)


class TalkOnScreen(_TalkPart):
    def html(self) -> Markup:
        room = self.room
        if not (found := self.find(room.projected)):
            return Markup()
        here, roll = {pupil.id for pupil in room.roster.pupils}, self.roll()
        picked = (words for pupil, words in room.picked.get(room.projected, {}).items() if pupil in here)
        is_revealed = room.projected in self.record.revealed
        return on_screen(self.talk(*found), *map(roll.hidden_in, picked), is_revealed=is_revealed)


def _unmarked(lesson: Lesson) -> list[Asked]:
    return [each for each in lesson.asked("screen") if not each.is_marked]


def _name_of(pupil: Pupil, words: str) -> str:
    return digest(repr((pupil.id, words)))[:16]
