"""Every version of a teacher's lessons, so that a try can be marked by what it was asked."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Protocol

from .._base.digest import digest
from .._base.errors import DojinError
from .._base.text import current_language
from .._lesson.model import Lesson


class Course(Protocol):
    """What the record needs of the catalogue, which lies above it."""

    def lesson_of(self, question_id: str) -> Lesson | None: ...
    def read_lesson(self, source: bytes, name: str = "", *, stored: bool = False) -> Lesson: ...


class Edition:
    """A lesson as it stood at one time, in each language that she wrote it in. With none, it is withdrawn."""

    def __init__(self, id: str, texts: Mapping[str, str], order: int, read: Callable[[str], Lesson]) -> None:
        self.id, self.texts, self.order, self._read = id, texts, order, read

    @cached_property
    def version(self) -> str:
        return digest(repr(sorted(self.texts.items())))[:12]

    def lesson(self, language: str = "") -> Lesson | None:
        """In this language or else another. None if today's reader refuses it, and `problem` says why."""
        wanted = language or current_language()
        for code in sorted(self.texts, key=lambda code: code != wanted):
            with suppress(DojinError):
                return self._read(self.texts[code])
        return None

    @property
    def problem(self) -> str:
        try:
            for text in self.texts.values():
                self._read(text)
        except DojinError as error:
            return str(error)
        return ""


class Editions:
    def __init__(self, course: Course | None) -> None:
        self.course = course
        self.of: dict[str, list[Edition]] = {}  # by the lesson's id, the oldest first
        self._lessons: dict[str, Lesson | DojinError] = {}  # by their text

    def offered(self, language: str = "") -> list[Lesson]:
        """The latest of each, unless it is withdrawn."""
        latest = (editions[-1].lesson(language) for editions in self.of.values())
        return [lesson for lesson in latest if lesson]

    def lesson(self, id: str, language: str = "") -> Lesson | None:
        """The course's, or the latest that can be read of the teacher's."""
        if id not in self.of:
            return self.course.lesson_of(id) if self.course else None
        return next(filter(None, (each.lesson(language) for each in reversed(self.of[id]))), None)

    def trying(self, lessons: Sequence[Lesson]) -> "Editions":
        """As they would be with these, the languages of one lesson, as its latest. Nothing is recorded."""
        other, id = Editions(self.course), lessons[0].id
        other.of = self.of | {id: list(self.of.get(id, ()))}
        other.know(lessons)
        other.take(sys.maxsize, id, {lesson.language: lesson.text for lesson in lessons})
        return other

    def know(self, lessons: Iterable[Lesson]) -> None:
        """These are read already."""
        self._lessons |= {lesson.text: lesson for lesson in lessons}

    def take(self, order: int, id: str, texts: Mapping[str, str]) -> None:
        self.of.setdefault(id, []).append(Edition(id, texts, order, lambda text: self._read(id, text)))

    def _read(self, id: str, text: str) -> Lesson:
        if text not in self._lessons and self.course:
            try:
                self._lessons[text] = self.course.read_lesson(text.encode(), f"{id}.md", stored=True)
            except DojinError as error:
                self._lessons[text] = error
        found = self._lessons.get(text) or DojinError(id)
        if isinstance(found, DojinError):
            raise found.with_traceback(None)
        return found
