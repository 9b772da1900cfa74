"""What saving a lesson would do to marks that are already given."""

from collections.abc import Sequence

from ...._base.text import percent, t
from ...._lesson.model import Lesson
from ...._work.marks import Marker, Score
from ...._work.record import Record


def changed_marks(record: Record, lessons: Sequence[Lesson]) -> list[str]:
    """A line for each pupil whose marks would differ. The lessons are one, the last in its new language."""
    new, lines = lessons[-1], []
    if (old := record.editions.lesson(new.id, new.language)) is None:
        return []
    marker = Marker(record.editions.trying(lessons))
    for id, name in record.roster.labels().items():
        sheet = record.sheet(record.roster.get(id))
        before, after = record.marker.score(sheet, old), marker.score(sheet, new)
        if before.share != after.share:
            shares = {"before": percent(before.share, 0), "after": percent(after.share, 0)}
            lines.append(t("writing.marks.share", name=name, **shares))
        elif _marks(before) != _marks(after):
            lines.append(t("writing.marks.answers", name=name))
    return lines


def _marks(score: Score) -> dict[object, object]:
    return {answer: marked.standing.mark for answer, marked in score.marked if marked.standing.counts}
