"""One go at a check or a class deal: the teacher opens and closes it, and another name gives no second."""

from collections.abc import Callable

from ..._work.record import Record
from ..._work.roster import Pupil
from ..._work.sheet import Sheet
from ..._work.work import Work


class Checks:
    def __init__(self, record: Record) -> None:
        self._record = record

    @property
    def opened(self) -> list[str]:
        return list(self._record.settings.get("open checks", ()))

    def open(self, id: str) -> None:
        if id not in self.opened:
            self._record.put("open checks", [*self.opened, id])

    def close(self, id: str) -> None:
        """It ends the paper of all who sat it. Opened again, it is for those who were absent."""
        for pupil in self.writing(id):
            Work(self._record, self._record.sheet(pupil).papers[id].sitting).finish(id)
        self._record.put("open checks", [each for each in self.opened if each != id])

    def writing(self, id: str) -> list[Pupil]:
        """Those who have the paper, and have not ended it."""
        papers = ((pupil, self._record.sheet(pupil).papers.get(id)) for pupil in self._record.roster.pupils)
        return [pupil for pupil, paper in papers if paper and not paper.finished]

    def is_held(self, pupil: Pupil, id: str) -> bool:
        return is_held(self._record, pupil, lambda sheet: id in sheet.papers or id in sheet.by_lesson)


def is_held(record: Record, pupil: Pupil, has_sat: Callable[[Sheet], bool]) -> bool:
    """Whether she has yet to begin, while someone who may be herself has had the go."""
    maybe_her = [pupil]
    for each in maybe_her:  # it grows: Sara may be another Sara, who disowned the sitting with the paper
        maybe_her += [other for other in record.roster.doubted_with(each) if other not in maybe_her]
    others = maybe_her[1:]
    return any(has_sat(record.sheet(other)) for other in others) and not has_sat(record.sheet(pupil))
