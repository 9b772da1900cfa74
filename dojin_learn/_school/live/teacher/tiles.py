"""Every pupil at a glance: where she is, how her first tries went, and whether she needs help."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ...._base.sums_in_text import prose
from ...._base.text import t
from ...._draw.tags import button, h, joined, markup, named, tag
from ...._lesson.model import Lesson, PracticeSet
from ...._parts.part import Event
from ...._work.asked import Marked
from ...._work.marks import Score
from ...._work.roster import Pupil
from ..classroom import TOGETHER, Classroom
from ..sitter import Sitter
from .pupil_editor import Editor
from .view import TeacherPart

# A sign says the same as the colour.
_SIGNS = {"first": "✓", "later": "↻", "shown": "○", "wrong": "✗", "guess": "?"}


class _State(NamedTuple):
    """All that a tile shows. Most are as they were, so a tile is drawn only when this changes."""

    name: str
    score: Score | None
    step: int  # 0 if she has opened none since the class started
    stuck: str  # the question's words
    hand: bool
    here: bool
    together: bool

    @property
    def needy(self) -> bool:
        return self.hand or bool(self.stuck)


class Tiles(TeacherPart):
    def __init__(self, room: Classroom, language: str) -> None:
        super().__init__(room, language)
        self.editor: Editor | None = None
        self._drawn: dict[Pupil, tuple[_State, Markup]] = {}

    def html(self) -> Markup:
        names, lessons, sitters = self.names(), self.lessons(), self.room.sitters_by_pupil()
        states = {pupil: self._state(pupil, names[pupil], sitters.get(pupil, []), lessons) for pupil in names}
        self._drawn = {pupil: self._kept(pupil, state) for pupil, state in states.items()}
        count = h(
            "live.teacher.count" if names else "live.teacher.nobody",
            here=sum(state.here for state in states.values()),
            all=len(names),
            needy=sum(state.needy for state in states.values()),
        )
        key = (tag("span", _sign(mark), " ", h(f"live.marks.{mark}")) for mark in _SIGNS)
        return joined(
            tag("div.row.roll-call", tag("h2", h("live.teacher.pupils")), count),
            tag("div.tiles", *(tile for _, tile in self._drawn.values())),
            tag("div.row.note", *key, tag("b", h("live.teacher.click_name"))) if names else "",
            tag("div", self.editor.html() if self.editor else ""),
        )

    def handle(self, event: Event) -> None:
        if event.action == "cancel":
            self.editor = None
            return
        pupil = self.pupil(event.value.partition(" ")[0])
        if event.action == "helped":
            for sitter in self.room.sitters_by_pupil().get(pupil, []):
                sitter.hand = False
                sitter.changed.emit()
        elif event.action == "edit":
            self.editor = Editor(self, pupil)
        else:
            Editor(self, pupil).handle(event)
            self.editor = self.editor if event.action == "excuse" else None

    def _state(
        self, pupil: Pupil, name: str, sitters: Sequence[Sitter], lessons: Mapping[str, Lesson]
    ) -> _State:
        here = [sitter for sitter in sitters if sitter.is_here]
        opened, step = next(
            ((each.lesson, each.step) for each in reversed(here or sitters) if each.lesson), ("", 0)
        )
        lesson = lessons.get(opened or self.record.sheet(pupil).last_lesson)
        score = self.room.score(pupil, lesson) if lesson else None
        return _State(
            name,
            score,
            step,
            self._stuck_at(pupil, score) if score and here else "",
            hand=any(sitter.hand for sitter in here),
            here=bool(here),
            together=any(page.at == TOGETHER for sitter in here for page in sitter.pages[-1:]),
        )

    def _stuck_at(self, pupil: Pupil, score: Score) -> str:
        """Not at a question of a practice set that she has left behind."""
        sets = self.record.sheet(pupil).sets.values()
        stuck = [
            (answer.tries[-1].order, marked.question.prompt)
            for item in score.items
            for answer, marked in item.marked
            if marked.standing.stuck
            if not isinstance(item.block, PracticeSet)
            or any((answer.id, answer.seed) in each for each in sets)
        ]
        return max(stuck)[1] if stuck else ""

    def _kept(self, pupil: Pupil, state: _State) -> tuple[_State, Markup]:
        known = self._drawn.get(pupil)
        return known if known and known[0] == state else (state, _tile(pupil, state))


def _tile(pupil: Pupil, state: _State) -> Markup:
    hand = button(h("live.teacher.hand"), "helped", pupil.id, title=t("live.teacher.helped"))
    cells = (_cell(answer.id, marked) for answer, marked in (state.score.marked if state.score else ()))
    stuck = state.stuck and prose(state.stuck)
    return tag(
        "div.tile",
        tag("div.row", button(named(state.name), "edit", pupil.id), hand if state.hand else ""),
        tag("div.note", markup(_place(state))),
        tag("div.cells", *cells),
        tag("div.stuck-at", h("live.teacher.stuck", question=stuck), title=stuck) if stuck else "",
        data_pupil=state.name,
        data_stuck=state.needy,
        data_away=not state.here,
        data_key=pupil.id,
    )


def _sign(mark: str) -> Markup:
    return tag("span.cell", _SIGNS[mark], data_mark=mark, aria_hidden="true")


def _cell(id: str, marked: Marked) -> Markup:
    stands = marked.standing
    mark = (stands.counts and stands.mark) or "guess"
    hooks = {"data_mark": mark, "data_question": id, "data_state": stands.state}
    return tag("span.cell", _SIGNS[mark], title=marked.question.prompt[:80], **hooks)


def _place(state: _State) -> str:
    if state.together:
        return t("live.teacher.together")
    if (score := state.score) is None:
        return t("live.teacher.no_lesson" if state.here else "live.teacher.away")
    key = "finished" if score.finished else "at_step" if state.step else "place"
    counts = {"step": state.step, "done": score.done, "of": len(score.items)}
    place = t(f"live.teacher.{key}", title=score.lesson.label, **counts)
    return place if state.here else t("live.teacher.was", place=place)
