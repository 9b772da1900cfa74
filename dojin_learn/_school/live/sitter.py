"""Someone at one device of a live class, from the door until the next person comes in there."""

from typing import Protocol

from ..._base.signal import Signal
from ..._work.roster import Pupil
from ..._work.work import Work
from .learner import Learner


class OpenPage(Protocol):
    at: str  # its address within the class, such as "lesson/02"

    @property
    def is_live(self) -> bool: ...
    def reload(self) -> None: ...
    def turn_away(self) -> None: ...


class Sitter(Learner):
    """Her work is in the record. All else here may be forgotten at a restart."""

    def __init__(self, work: Work, language: str) -> None:
        super().__init__(work)
        self.language = language
        self.lesson = ""  # the id of the last that she opened
        self.hand = False
        self.called = False  # the teacher has sent everyone somewhere, and she has yet to go
        self.pages: list[OpenPage] = []  # the oldest first
        self.changed = Signal()

    @property
    def pupil(self) -> Pupil:
        assert self.work.pupil  # a sitting is written at the door, and always has one
        return self.work.pupil

    @property
    def is_here(self) -> bool:
        return any(page.is_live for page in self.pages)

    def start_over(self) -> None:
        """Her links have changed, so no board or box may hold what is no longer hers."""
        self.close_lessons()
        for page in self.pages.copy():
            page.reload()
