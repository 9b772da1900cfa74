"""The marker's marks, gathered by lesson and by question."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from math import inf
from typing import NamedTuple

from ..._base.errors import DojinError
from ..._base.text import brief, t
from ..._lesson import Prediction, Question, Result
from ..._lesson.kinds.number.exercise import OWN
from ..._lesson.model import Asked, Lesson
from ..._play.puzzles import is_puzzle
from ..._work.asked import Marked
from ..._work.marks import Item, Score
from ..._work.record import Record
from ..._work.sheet import Answer, lesson_of
from ..._work.standing import Standing
from . import mistakes
from .folder import Unread
from .keys import Keys
from .mistakes import SUMS
from .roll import Pupil
from .talk import Talk

_RIGHT_AT_ONCE = Standing((), ("", Result(True, "")), revealed=False, closed=True, counts=True)


class Section(NamedTuple):
    """A lesson, the board's sums, or all other exercises."""

    title: str
    lesson: Lesson | None
    order: tuple[int, int, str]

    @property
    def kind(self) -> str:
        return self.lesson.kind if self.lesson else "lesson"


class Try(NamedTuple):
    """All that one pupil did with one question."""

    pupil: Pupil
    topic: Topic
    standing: Standing
    remake: Callable[[], Question] | None = None  # a term's questions would be most of the report's memory

    @property
    def question(self) -> Question:
        """With her own numbers, unless she was right at once."""
        assert self.topic.question
        return self.remake() if self.remake else self.topic.question


class Tally(NamedTuple):
    answered: int
    right: int
    first: int

    @property
    def share(self) -> Fraction:
        return Fraction(self.first, self.answered)

    @classmethod
    def of(cls, tries: Iterable[Try]) -> Tally:
        """A prediction is a guess, so it counts neither for nor against anyone."""
        marks = Counter(each.standing.mark for each in tries if each.standing.counts)
        return cls(marks.total(), marks["first"] + marks["later"], marks["first"])


@dataclass(eq=False)
class Topic:
    """One question, or all that came from one generator."""

    id: str
    section: Section
    prompt: str
    question: Question | None  # the first that was met; None without its key
    varies: bool
    role: str
    order: tuple[float, int]  # in its lesson or in the key, and then in its practice
    number: int = 0  # on the page and in the spreadsheets
    tries: dict[Pupil, list[Try]] = field(default_factory=dict)
    typed: list[tuple[Pupil, str]] = field(default_factory=list)  # what can't be marked without the key

    @property
    def is_taught(self) -> bool:
        """Whether a miss calls for help. In a guess, or a check before the lessons, it is expected."""
        return self.question is not None and self.role != "prediction" and self.section.kind != "before"

    @property
    def all_tries(self) -> list[Try]:
        return [each for tries in self.tries.values() for each in tries]

    @cached_property
    def missed(self) -> list[Pupil]:
        """Those who were not right at a first try."""
        return list(dict.fromkeys(each.pupil for each in self.all_tries if not each.standing.first_right))

    @cached_property
    def mistakes(self) -> list[mistakes.Mistake[Pupil]]:
        if not self.question:
            return mistakes.typed(self.typed)
        examples: dict[str, Question] = {}  # only the first who made a mistake is shown with her numbers
        missed = []
        for each in (each for each in self.all_tries if each.standing.misses):
            result = each.standing.misses[0][1]
            kind = mistakes.wording(result.message) if result.mistake else ""
            if kind not in examples or not self.varies:
                examples[kind] = each.question
            missed.append((each.pupil, examples[kind], each.standing))
        return mistakes.commonest(missed)


class Marking:
    """`topics` is all that anyone answered, and `scores` each lesson begun, in the course's order."""

    def __init__(self, record: Record, pupils: Sequence[Pupil], keys: Keys) -> None:
        self._marker, self._keys = record.marker, keys
        self._own = {id: at for at, id in enumerate(keys.exercises)}
        self._found: dict[tuple[str, bool, bool], Topic] = {}
        begun = {id for pupil in pupils for id in (*pupil.sheet.by_lesson, *pupil.sheet.papers)}
        lessons = sorted(filter(None, map(record.editions.lesson, begun)), key=in_order)
        self._lessons = {lesson.id: lesson for lesson in lessons}
        self.scores: dict[Lesson, dict[Pupil, Score]] = {lesson: {} for lesson in lessons}
        self.in_files: set[tuple[Pupil, Lesson]] = set()  # where a first try came in a file
        self.unread: list[Unread] = []
        self._talks: dict[str, Talk[Pupil]] = {}
        for pupil in pupils:
            scores = [self._score(pupil, lesson) for lesson in lessons]
            self._gather(pupil, scores)
            self._keep_figures(pupil, scores)
        self.topics = [topic for topic in self._found.values() if topic.tries or topic.typed]
        self.topics.sort(key=lambda each: (each.section.order, each.order, each.id))
        self.sections: dict[Section, list[Topic]] = {}
        self.work: dict[Pupil, dict[Section, list[Try]]] = {pupil: defaultdict(list) for pupil in pupils}
        for number, topic in enumerate(self.topics, 1):
            topic.number = number
            self.sections.setdefault(topic.section, []).append(topic)
            for pupil, tries in topic.tries.items():
                self.work[pupil][topic.section] += tries

    @property
    def talks(self) -> list[tuple[Lesson, Talk[Pupil]]]:
        """The votes and explanations that anyone answered. Being unmarked, they are no topics."""
        asked = ((lesson, each) for lesson in self._lessons.values() for each in lesson.asked(retired=True))
        return [(lesson, self._talks[each.id]) for lesson, each in asked if each.id in self._talks]

    def tally(self, pupil: Pupil, section: Section | None = None) -> Tally:
        """Of one section, or of all but the checks before a strand."""
        if section:
            return Tally.of(self.work[pupil].get(section, ()))
        return Tally.of(each for tries in self.work[pupil].values() for each in tries if each.topic.is_taught)

    def _score(self, pupil: Pupil, lesson: Lesson) -> Score:
        if lesson.kind != "before":
            return self._marker.score(pupil.sheet, lesson)
        unit = [each for each in self._lessons.values() if unit_of(each) == unit_of(lesson)]
        score = self._marker.score_before(pupil.sheet, lesson, unit)
        if len(score.marked) < len(self._marker.score(pupil.sheet, lesson).marked):
            pupil.notes.append(t("report.notes.late_check", title=lesson.heading()))
        return score

    def _gather(self, pupil: Pupil, scores: list[Score]) -> None:
        """What her scores count, and then her answers that no lesson asks on screen today."""
        counted, on_screen = set(), set()
        for score in scores:
            for place, item in enumerate(score.items):
                ids = _ids(item)
                on_screen.update(ids)
                for answer, marked in item.marked:
                    if answer not in counted:
                        counted.add(answer)
                        self._add(pupil, answer, marked, (place, ids.index(answer.id)))
        for answer in pupil.sheet.answers.values():
            if answer in counted or is_puzzle(answer.id):
                continue
            try:
                found = self._marked(answer)
                if answer.id not in on_screen:  # or else it is a second go, which counts for nothing
                    self._add(pupil, answer, found, (self._own.get(answer.id, inf), 0))
            except Exception as error:  # whatever one answer holds, the class still gets its report
                self.unread.append(_not_read(pupil, answer, error))

    def _keep_figures(self, pupil: Pupil, scores: list[Score]) -> None:
        """Without her questions, which for a term would be most of the report's memory."""
        for score in scores:
            if any(each.sitting in pupil.file_of for answer, _ in score.marked for each in answer.tries[:1]):
                self.in_files.add((pupil, score.lesson))
            items = tuple(item._replace(marked=()) for item in score.items)
            self.scores[score.lesson][pupil] = score._replace(items=items)
        for answer in pupil.sheet.answers.values():
            answer.marked = None

    def _marked(self, answer: Answer) -> Marked | None:
        """None for a teacher's question whose key was not given. An id that no key could explain raises."""
        if answer.id.startswith(OWN):
            exercise = self._keys.exercise(answer)
            return self._marker.mark_as(exercise, answer) if exercise else None
        lesson = lesson_of(answer.id)
        is_ours = lesson in self._lessons or lesson.isdecimal() or answer.id.startswith(SUMS)
        return self._marker.mark(answer) if is_ours else None

    def _add(self, pupil: Pupil, answer: Answer, marked: Marked | None, order: tuple[float, int]) -> None:
        if marked is None:
            self._topic(answer, None, order).typed += [(pupil, text) for text in answer.attempts]
        elif marked.standing.tried and not marked.question.is_marked:
            if answer.id not in self._talks:
                lesson = self._lessons[lesson_of(answer.id)]
                asked = lesson.find(answer.id.partition(".")[2])
                today = asked.make(None) if asked and not asked.is_marked else marked.question
                self._talks[answer.id] = Talk(today)
            self._talks[answer.id].hear(pupil, marked)
        elif marked.standing.tried:
            topic = self._topic(answer, marked.question, order)
            if marked.standing.first_right and marked.standing.counts:  # nothing is shown of it but its mark
                tried = Try(pupil, topic, _RIGHT_AT_ONCE)
            else:
                tried = Try(
                    pupil,
                    topic,
                    marked.standing,
                    partial(self._again, answer, marked if answer.seed is None else None),
                )
            topic.tries.setdefault(pupil, []).append(tried)

    def _again(self, answer: Answer, kept: Marked | None) -> Question:
        marked = kept or self._marked(answer)
        assert marked
        return marked.question

    def _topic(self, answer: Answer, question: Question | None, order: tuple[float, int]) -> Topic:
        lesson = self._lessons.get(lesson_of(answer.id))
        id = answer.id if lesson or not question else question.id.split(" ")[0]
        varies = question is not None and answer.seed is not None
        if (name := (id, varies, question is None)) not in self._found:
            asked = lesson.find(id.partition(".")[2]) if lesson else None
            role = "prediction" if isinstance(question, Prediction) else asked.role if asked else "question"
            prompt = question.prompt if question else answer.prompt or id
            self._found[name] = Topic(id, _section(id, lesson), prompt, question, varies, role, order)
        return self._found[name]


def in_order(lesson: Lesson) -> tuple[int, int, str]:
    """The course's lessons, and then the teacher's."""
    return 0 if lesson.slug else 1, lesson.order, lesson.id


def unit_of(lesson: Lesson) -> str:
    """The title under which its two checks are paired."""
    return t(f"course.strand.{lesson.strand}") if lesson.slug else lesson.strand or t("report.checks.own")


def _ids(item: Item) -> list[str]:
    return [item.block.id] if isinstance(item.block, Asked) else [each.id for each in item.block.questions]


def _section(id: str, lesson: Lesson | None) -> Section:
    if lesson is None:
        name, group = ("sums", 2) if id.startswith(SUMS) else ("own", 3)
        return Section(t(f"report.questions.{name}"), None, (group, 0, ""))
    return Section(lesson.heading(), lesson, in_order(lesson))


def _not_read(pupil: Pupil, answer: Answer, error: Exception) -> Unread:
    path = pupil.unread_at(answer.tries[0].sitting if answer.tries else "")
    problem = str(error) if isinstance(error, DojinError) else brief(error)
    return Unread(path, t("report.unread.answer", id=brief(answer.id), problem=problem))
