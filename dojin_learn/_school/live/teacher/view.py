"""What the parts of the teacher's page share."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from ...._base.digest import digest
from ...._base.errors import DojinError
from ...._base.signal import Signal
from ...._base.text import t
from ...._draw.tags import tag
from ...._lesson.model import Lesson
from ...._parts.part import Part
from ...._work.work import Work
from ...names import alphabetical
from ..classroom import Classroom
from ..pupil import Pupil


class TeacherPart(Part):
    def __init__(self, room: Classroom, language: str) -> None:
        super().__init__(Work(), language)
        self.room = room

    def summary(self) -> str:
        return t("live.teacher.title", name=self.room.folder.name)

    def follows(self) -> Iterable[Signal]:
        return [self.room.changed]

    def names(self) -> dict[Pupil, str]:
        """In the order to show them. Hidden names are numbers in an order that tells nothing."""
        if not self.room.hides_names:
            return {
                pupil: pupil.name
                for pupil in sorted(self.room.roll, key=lambda each: alphabetical(each.name.casefold()))
            }
        mixed = sorted(self.room.roll, key=lambda pupil: digest(self.room.secret + pupil.id))
        return {pupil: t("live.teacher.alias", number=number) for number, pupil in enumerate(mixed, 1)}

    def lessons(self) -> dict[str, Lesson]:
        return {lesson.id: lesson for lesson in self.room.lessons(self.language)}

    def pupil(self, id: str) -> Pupil:
        if pupil := self.room.roll.get(id):
            return pupil
        raise DojinError(t("live.teacher.gone"))


def menu(name: str, label: str, options: Mapping[str, str], chosen: str | None = None) -> Markup:
    listed = (tag("option", words, value=value, selected=value == chosen) for value, words in options.items())
    return tag("select", *listed, name=name, aria_label=label, required=True, data_key=f"menu-{name}")
