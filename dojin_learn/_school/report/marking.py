"""Marking every attempt again. No mark comes from a file."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import NamedTuple

from ..._base.errors import DojinError
from ..._base.text import brief, t
from ..._lesson import Prediction, Question
from ..._lesson.handin import Answer
from ..._lesson.model import Lesson
from ..._lesson.standing import Standing, standing
from . import mistakes
from .folder import Unread
from .keys import SUMS, Keys
from .pupils import Pupil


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
    question: Question
    standing: Standing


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
    order: float  # in its lesson, or in the key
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
        return mistakes.commonest((each.pupil, each.question, each.standing) for each in self.all_tries)


class Marking:
    """`topics` is all that anyone answered, in the course's order."""

    def __init__(self, pupils: Sequence[Pupil], keys: Keys) -> None:
        self._keys, self._own = keys, {id: at for at, id in enumerate(keys.exercises)}
        self._found: dict[tuple[str, bool, bool], Topic] = {}
        self.unread: list[Unread] = []
        for pupil in pupils:
            for answer in pupil.answers.values():
                try:
                    self._mark(pupil, answer)
                except Exception as error:  # whatever one answer holds, the class still gets its report
                    self.unread.append(_not_read(pupil, answer, error))
        self.topics = [topic for topic in self._found.values() if topic.tries or topic.typed]
        self.topics.sort(key=lambda each: (each.section.order, each.varies, each.order, each.id))
        self.sections: dict[Section, list[Topic]] = {}
        self.work: dict[Pupil, dict[Section, list[Try]]] = {pupil: defaultdict(list) for pupil in pupils}
        for number, topic in enumerate(self.topics, 1):
            topic.number = number
            self.sections.setdefault(topic.section, []).append(topic)
            for pupil, tries in topic.tries.items():
                self.work[pupil][topic.section] += tries

    def tally(self, pupil: Pupil, section: Section | None = None) -> Tally:
        """Of one section, or of all but the checks before a strand."""
        if section:
            return Tally.of(self.work[pupil].get(section, ()))
        return Tally.of(each for tries in self.work[pupil].values() for each in tries if each.topic.is_taught)

    def _mark(self, pupil: Pupil, answer: Answer) -> None:
        question = self._keys.question(answer)
        topic = self._topic(answer, question)
        if question is None:
            topic.typed += [(pupil, text) for text in answer.attempts]
        elif (stands := standing(question, answer)).tried:
            topic.tries.setdefault(pupil, []).append(Try(pupil, topic, question, stands))

    def _topic(self, answer: Answer, question: Question | None) -> Topic:
        id = answer.id if not question or self._keys.lesson(answer.id) else question.id.split(" ")[0]
        varies = question is not None and answer.seed is not None
        if (name := (id, varies, question is None)) not in self._found:
            lesson = self._keys.lesson(id)
            asked = lesson.find(id.partition(".")[2]) if lesson else None
            role = "prediction" if isinstance(question, Prediction) else asked.role if asked else "question"
            order = lesson.asked(retired=True).index(asked) if lesson and asked else self._own.get(id, inf)
            prompt = question.prompt if question else answer.prompt or id
            self._found[name] = Topic(id, _section(id, lesson), prompt, question, varies, role, order)
        return self._found[name]


def _section(id: str, lesson: Lesson | None) -> Section:
    if lesson is None:
        name, group = ("sums", 2) if id.startswith(SUMS) else ("own", 3)
        return Section(t(f"report.questions.{name}"), None, (group, 0, ""))
    return Section(lesson.heading(), lesson, (0 if lesson.slug else 1, lesson.order, lesson.id))


def _not_read(pupil: Pupil, answer: Answer, error: Exception) -> Unread:
    path = next(file.path for file in pupil.files if (answer.id, answer.seed) in file.work.answers)
    problem = str(error) if isinstance(error, DojinError) else brief(error)
    return Unread(path, t("report.unread.answer", id=brief(answer.id), problem=problem))
