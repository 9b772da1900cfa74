"""What differs between the places that show these pages, and what they get back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ..._base.signal import Signal
from ..._base.text import t
from ..._draw.tags import tag
from ..._lesson.model import Code, Lesson
from ..._work.work import Work
from ..part import Part

HOME = "lessons"


def lesson_address(id: str, step: int = 1) -> str:
    return f"lesson/{id}" if step == 1 else f"lesson/{id}/{step}"


class Host(ABC):
    """Every method is called in the pupil's language."""

    @abstractmethod
    def link(self, address: str) -> str:
        """The `href` for an address such as "lessons" or "lesson/02/3"."""

    @abstractmethod
    def titles(self) -> Sequence[Lesson]:
        """All that is offered, in order. They need no blocks, so that none has to be read yet."""

    @abstractmethod
    def lesson(self, id: str) -> Lesson | None: ...

    @abstractmethod
    def code(self, work: Work, lesson: Lesson, block: Code) -> Part: ...

    @abstractmethod
    def other_languages(self) -> Markup:
        """A link or a button for each."""

    def board_options(self) -> dict[str, bool]:
        return {}

    def homework(self) -> Sequence[str]:
        """The ids of the lessons that were set."""
        return ()

    def is_shut(self, lesson: Lesson) -> bool:
        return False

    def allows(self, lesson: str, step: int) -> bool:
        """False for a step outside the range that a teacher holds her class to."""
        return True

    def follows(self) -> Iterable[Signal]:
        """What tells that one of the last three has changed."""
        return ()

    def at_home(self, work: Work) -> dict[str, Part]:
        """More parts for her home page, above the path, by slot."""
        return {}

    def at_end(self, work: Work, lesson: Lesson | None) -> dict[str, Part]:
        """More parts for the foot of a lesson's last step, or with no lesson of her home page."""
        return {}


class Screen(NamedTuple):
    title: str
    parts: Mapping[str, Part]  # by slot, in order
    lesson: Lesson | None = None
    step: int = 0

    def html(self, slot: Callable[[str], Markup], beside: str = "", above: str = "") -> Markup:
        """`slot` gives a part's place by its name. The host may add to the top bar, and under it."""
        top, way_on = (slot(name) if name in self.parts else "" for name in ("top", "way-on"))
        middle = (slot(name) for name in self.parts if name not in ("top", "way-on"))
        return tag(
            "div.stepper",
            tag("header.stepper-top", top, beside),
            tag("main.stepper-main", above, *middle),
            tag("nav.stepper-foot", way_on, aria_label=t("pages.steps")) if way_on else "",
            data_step=self.step or None,
        )


class Drawn(Part):
    """A part with nothing to click but links. It is drawn again when her work or the host's orders change."""

    def __init__(
        self, work: Work, language: str, draw: Callable[[], Markup], host: Host | None = None
    ) -> None:
        super().__init__(work, language)
        self._draw, self._host = draw, host

    def html(self) -> Markup:
        return self._draw()

    def summary(self) -> str:
        return t("board.title")

    def follows(self) -> Iterable[Signal]:
        return [self.work.answered, *self._host.follows()] if self._host else []
