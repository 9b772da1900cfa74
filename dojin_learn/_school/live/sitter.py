"""Someone at one device of a live class, from the door until the next person comes in there."""

import time
from typing import Protocol

from ..._base.signal import Signal
from ..._parts.pages import Learner
from ..._work.roster import Pupil
from ..._work.work import Work

_TURNING = 3  # seconds


class OpenPage(Protocol):
    at: str  # its address within the class, such as "lesson/02/3"

    @property
    def is_live(self) -> bool: ...
    def reload(self) -> None: ...
    def turn_away(self) -> None: ...


class Sitter(Learner):
    """Her work is in the record. All else here may be forgotten at a restart."""

    def __init__(self, work: Work, language: str) -> None:
        super().__init__(work)
        self.language = language
        self.lesson, self.step = "", 0  # the last that she opened
        self.hand = False
        self.called = False  # the teacher has sent everyone somewhere, and she has yet to go
        self.pages: list[OpenPage] = []  # the oldest first
        self.changed = Signal()
        self._expected = 0.0
        self._count_afresh()

    @property
    def pupil(self) -> Pupil:
        assert self.work.pupil  # a sitting is written at the door, and always has one
        return self.work.pupil

    @property
    def is_here(self) -> bool:
        is_turning = not self.pages and time.monotonic() < self._expected
        return is_turning or any(page.is_live for page in self.pages)

    def leave(self, page: OpenPage) -> None:
        """She is still here while the next step's page loads."""
        self.pages.remove(page)
        self._expected = time.monotonic() + _TURNING if page.is_live else 0.0

    def start_over(self) -> None:
        """Her links have changed, so no board or box may hold what is no longer hers."""
        self.close_lessons()
        self._count_afresh()
        for page in self.pages.copy():
            page.reload()

    def _count_afresh(self) -> None:
        """A click names its question by this count, so it must be what a restarted server would have.

        It has nothing to guard here, where a page never outlasts its pupil.
        """
        self.work.clearings = 0
