"""Where in a lesson an address leads, and the steps that the teacher holds her class to."""

import re
from typing import NamedTuple

from ..._parts.pages import lesson_address

LONGEST_HOLD = 2 * 3600  # seconds, so that the next day doesn't begin held


class Hold(NamedTuple):
    lesson: str
    first: int
    last: int
    since: int  # seconds since 1970

    def allows(self, lesson: str, step: int) -> bool:
        return lesson == self.lesson and self.first <= step <= self.last

    def nearest(self, lesson: str, step: int) -> str:
        """The address of the step that she gets in place of this one."""
        step = min(max(step, self.first), self.last) if lesson == self.lesson else self.first
        return lesson_address(self.lesson, step)


def place_of(page: str) -> tuple[str, int]:
    """A lesson's id and step. Nothing, for a page of no lesson."""
    found = re.fullmatch(r"lesson/([^/]+)(?:/([0-9]{1,4}))?/?", page)
    return (found[1], max(int(found[2] or 1), 1)) if found else ("", 0)
