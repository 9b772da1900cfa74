"""What the parts of the teacher's page and of the screen share."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from ...._base.digest import digest
from ...._base.errors import DojinError
from ...._base.signal import Signal
from ...._base.text import t
from ...._draw.tags import button, h, tag
from ...._lesson.model import Lesson
from ...._parts.part import Part
from ...._work.roster import Pupil
from ...._work.work import Work
from ..classroom import Classroom


class TeacherPart(Part):
    def __init__(self, room: Classroom, language: str) -> None:
        super().__init__(Work(), language)
        self.room, self.record = room, room.record

    def summary(self) -> str:
        return t("live.teacher.title", name=self.room.folder.name)

    def follows(self) -> Iterable[Signal]:
        return [self.room.changed]

    @property
    def hides_names(self) -> bool:
        return bool(self.room.settings.get("hides_names"))

    def names(self) -> dict[Pupil, str]:
        """In the order to show them. Hidden names are numbers in an order that tells nothing."""
        if not self.hides_names:
            return self.room.labels()
        mixed = sorted(self.room.roster.pupils, key=lambda pupil: digest(self.room.keys.secret + pupil.id))
        return {pupil: t("live.teacher.alias", number=number) for number, pupil in enumerate(mixed, 1)}

    def lessons(self) -> dict[str, Lesson]:
        return {lesson.id: lesson for lesson in self.room.lessons(self.language)}

    def lesson(self, id: str) -> Lesson:
        if lesson := self.lessons().get(id):
            return lesson
        raise DojinError(t("live.teacher.gone"))

    def pupil(self, id: str) -> Pupil:
        if (pupil := self.room.roster.get(id)) and pupil in self.room.roster.pupils:
            return pupil
        raise DojinError(t("live.teacher.gone"))


def menu(
    name: str, label: str, options: Mapping[str, str], chosen: str | None = None, /, **more: str
) -> Markup:
    listed = (tag("option", words, value=value, selected=value == chosen) for value, words in options.items())
    attributes = {"name": name, "aria_label": label, "required": True, "data_key": f"menu-{name}", **more}
    return tag("select", *listed, **attributes)  # type: ignore[arg-type]


def are_you_sure(question: str, yes: str, action: str, value: str = "") -> Markup:
    """Its other button sends "cancel"."""
    cancel = button(h("live.teacher.cancel"), "cancel", data_first=True)
    return tag("div.row.tile.asks", tag("span", question), button(yes, action, value), cancel, role="alert")
