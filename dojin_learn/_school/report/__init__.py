"""What a class did, from the record and the files in its folder: a page, a CSV and a gradebook."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path

from ..._base.files import PathLike
from ..._base.text import current_language, speaking
from ..._lesson.model import Lesson
from ..._work.record import Record
from . import spreadsheets
from .games import Games
from .page import page
from .reading import Reading
from .roll import roll
from .summary import Summary, summarise


class Report:
    """Each form is made when first read, in the language that the folder was read in."""

    def __init__(self, summary: Summary, *, hide_names: bool = False) -> None:
        self.summary, self._language, self._hide_names = summary, current_language(), hide_names

    @property
    def stem(self) -> str:
        return "-".join(["dojin-class", *re.findall(r"\w+", self.summary.title)])[:60]

    def file_name(self, kind: str) -> str:
        """For a download, such as "dojin-class-7B-2026-03-02.xlsx"."""
        return f"{self.stem}-{date.today()}.{kind}"

    @cached_property
    def html(self) -> str:
        """The slow one: the expert judges a round of each pupil's."""
        with speaking(self._language):
            return page(self.summary, hide_names=self._hide_names)

    @cached_property
    def csv(self) -> bytes:
        with speaking(self._language):
            return spreadsheets.as_csv(self.summary)

    @cached_property
    def xlsx(self) -> bytes:
        with speaking(self._language):
            return spreadsheets.gradebook(self.summary)


def class_report(
    folder: Path,
    lessons: Iterable[Lesson] = (),
    keys: Iterable[PathLike] = (),
    seed: int | None = None,
    *,
    set_lessons: Sequence[str] = (),
    hide_names: bool = False,
) -> Report:
    """`lessons` are a teacher's own. `keys` are her lesson files and hand-ins; `seed` is the class deal's."""
    return Report(summarise(folder, lessons, keys, seed, set_lessons), hide_names=hide_names)


def keep_reviews(record: Record) -> None:
    """Keep in the record a review of each game that a report ranks. Too slow for a server's thread."""
    record.add(*Games(record, roll(Reading(record)), None).to_keep())
