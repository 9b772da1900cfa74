"""The one mark to report for each pupil, over the lessons that were set."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ..._base.errors import DojinError
from ..._base.text import brief, current_language, listing, plain, rounded, t
from ..._course import catalogue
from ..._lesson.model import Lesson
from ..._work.marks import Score, overall
from ..._work.record import Record
from .marking import Marking, in_order
from .roll import Pupil


class Scale(NamedTuple):
    top: int = 100
    places: int = 0

    def of(self, share: Fraction) -> Decimal:
        return Decimal(rounded(self.top * share, self.places))


SCALES = {"fa": Scale(20, 2)}  # as schools that teach in the language report marks


class Grades:
    """`named` is what the teacher typed as set, which goes before what the record says."""

    def __init__(
        self, record: Record, pupils: Sequence[Pupil], marking: Marking, named: Sequence[str]
    ) -> None:
        self.scale = SCALES.get(current_language(), Scale())
        self._has_room = not all(pupil.only_in_files for pupil in record.roster.pupils)
        self._in_files = marking.in_files
        said = [_named(record, name) for name in named] or _kept(record)
        self._how, lessons = ("said", said) if said else _begun(marking, len(pupils))
        scores = {
            lesson: marking.scores.get(lesson)
            or {each: record.marker.score(each.sheet, lesson) for each in pupils}
            for lesson in sorted(set(lessons), key=in_order)
        }
        self.scores = {lesson: own for lesson, own in scores.items() if _counts(own)}

    def mark(self, pupil: Pupil) -> Decimal | None:
        """None if she is excused from all, or nothing was set."""
        share = overall([own[pupil] for lesson, own in self.scores.items() if lesson.id not in pupil.excused])
        return None if share is None else self.scale.of(share)

    def in_lesson(self, pupil: Pupil, lesson: Lesson) -> Decimal | None:
        """None if she is excused."""
        return None if lesson.id in pupil.excused else self.scale.of(self.scores[lesson][pupil].share)

    def from_home(self, pupil: Pupil) -> list[Lesson]:
        """Those in which a first try came in a file, in a class that also worked in the room."""
        return [lesson for lesson in self.scores if self._has_room and (pupil, lesson) in self._in_files]

    @property
    def sentence(self) -> str:
        if not self.scores:
            return t("report.grades.nothing")
        titles = listing([t("report.grades.quoted", title=lesson.heading()) for lesson in self.scores])
        return f"{t('report.grades.how', top=self.scale.top)} {t(f'report.grades.{self._how}')} {titles}."


def _counts(scores: dict[Pupil, Score]) -> bool:
    """A check before a unit gives no mark, and nor does a lesson with no question."""
    return overall(list(scores.values())[:1]) is not None


def _begun(marking: Marking, pupils: int) -> tuple[str, list[Lesson]]:
    begun = {
        lesson: sum(score.begun for score in own.values())
        for lesson, own in marking.scores.items()
        if _counts(own)
    }
    by_half = [lesson for lesson, count in begun.items() if 2 * count >= pupils]
    return ("half", by_half) if by_half else ("any", [lesson for lesson, count in begun.items() if count])


def _kept(record: Record) -> list[Lesson]:
    return list(filter(None, map(record.editions.lesson, record.settings.get("set") or ())))


def _named(record: Record, name: str) -> Lesson:
    id = f"{int(name):02}" if name.isdecimal() and len(name) < 3 else plain(name)
    if lesson := record.editions.lesson(id):
        return lesson
    known = [*catalogue.lessons(), *filter(None, map(record.editions.lesson, record.editions.of))]
    lines = (f"  {each.id}  {each.heading()}" for each in known)
    raise DojinError("\n".join([t("report.no_such_lesson", given=brief(name)), *lines]))
