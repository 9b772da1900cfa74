"""How the class's first tries at each question went."""

from collections import defaultdict
from typing import NamedTuple

from markupsafe import Markup

from ...._draw.tags import h
from ...._lesson.model import Lesson
from ...._lesson.question import Question
from ...._work.asked import Marked
from ...._work.roster import Pupil
from ...report.mistakes import Mistake, commonest
from ..classroom import Classroom


class Tally(NamedTuple):
    role: str
    question: Question  # with the numbers of the first who made the commonest mistake
    right: int
    tried: int  # a practice question counts each time that it was asked
    mistake: Mistake[Pupil] | None

    def commonest_in_words(self) -> Markup:
        assert self.mistake
        return h("live.mistakes.commonest", count=len(self.mistake.pupils), answer=self.mistake.answer)


def tallies(room: Classroom, lesson: Lesson) -> dict[str, Tally]:
    """By id, in the lesson's order, of those that someone has tried."""
    tries: dict[str, list[tuple[Pupil, Marked]]] = defaultdict(list)
    for pupil in room.roster.pupils:
        if lesson.id in room.record.sheet(pupil).by_lesson:
            for answer, marked in room.score(pupil, lesson).marked:
                tries[answer.id].append((pupil, marked))
    asked = (each for each in lesson.asked() if each.is_marked and each.id in tries)
    return {each.id: _tally(each.role, tries[each.id]) for each in asked}


def _tally(role: str, tries: list[tuple[Pupil, Marked]]) -> Tally:
    mistake = next(iter(commonest((pupil, *marked) for pupil, marked in tries)), None)
    right = sum(marked.standing.first_right for _, marked in tries)
    return Tally(role, (mistake and mistake.question) or tries[0][1].question, right, len(tries), mistake)
