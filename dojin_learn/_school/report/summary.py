"""All that the page and the spreadsheets say about a class."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..._base.files import PathLike
from ..._lesson.model import Lesson
from .folder import Unread
from .games import Games
from .grades import Grades
from .keys import Keys
from .marking import Marking
from .reading import read
from .roll import Pupil, roll
from .tasks import Task, tasks


@dataclass
class Summary:
    title: str
    pupils: list[Pupil]
    games: Games
    marking: Marking
    grades: Grades
    tasks: list[Task]
    unread: list[Unread]

    @property
    def failures(self) -> int:
        """How many files that someone meant to hand in could not be read, or not all of them."""
        return len({file.path for file in self.unread if not file.harmless})

    def notes(self, pupil: Pupil) -> list[str]:
        return self.games.notes(pupil) + pupil.notes


def summarise(
    path: Path,
    lessons: Iterable[Lesson] = (),
    key_paths: Iterable[PathLike] = (),
    seed: int | None = None,
    set_lessons: Sequence[str] = (),
) -> Summary:
    keys = Keys(lessons, key_paths)
    reading = read(path, keys)
    record, pupils = reading.record, roll(reading)
    marking, games = Marking(record, pupils, keys), Games(record, pupils, seed)
    grades = Grades(record, pupils, marking, set_lessons)
    unread = sorted(
        dict.fromkeys(reading.unread + marking.unread + games.unread), key=lambda file: file.harmless
    )
    title = path.resolve().name if path.is_dir() else path.stem
    return Summary(title, pupils, games, marking, grades, tasks(record, pupils), unread)
