"""Pupils' tries at tasks. Their code is only ever text here, and the verdicts are their own computers'."""

from collections.abc import Sequence
from typing import NamedTuple

from ..._course import catalogue
from ..._work.record import Record
from ..._work.sheet import TaskTry
from .roll import Pupil


class Task(NamedTuple):
    lesson: str  # its title, or its id if the report was not given the lesson
    name: str
    tries: dict[Pupil, list[TaskTry]]

    @property
    def passed(self) -> int:
        """How many were right at their last try."""
        return sum(tries[-1].passed for tries in self.tries.values())


def tasks(record: Record, pupils: Sequence[Pupil]) -> list[Task]:
    """By lesson, and in each lesson's order."""
    by_lesson: dict[str, dict[str, dict[Pupil, list[TaskTry]]]] = {}
    for pupil in pupils:
        for id, tries in pupil.sheet.tasks.items():
            lesson_id, _, name = id.partition(".")
            by_lesson.setdefault(lesson_id, {}).setdefault(name, {})[pupil] = tries
    found = []
    for id, tried in sorted(by_lesson.items()):
        lesson = catalogue.lab(id) if id in catalogue.lab_slugs() else record.editions.lesson(id)
        names = dict.fromkeys([*(lesson.tasks() if lesson else ()), *tried])
        found += [Task(lesson.title if lesson else id, name, tried[name]) for name in names if name in tried]
    return found
