"""The labs need numpy and its kin, which the app lacks, so it hands out their notebooks."""

from collections.abc import Mapping

from markupsafe import Markup

from ..._base.text import t
from ..._draw.tags import button, h, markup, tag
from ..._parts.part import Download, Event, Part
from ..._work.work import Work


class LabsPart(Part):
    def __init__(self, work: Work, language: str, labs: Mapping[str, Mapping[str, str]]) -> None:
        """`labs` has each one's `title` and `notebook`, by the name of its file."""
        super().__init__(work, language)
        self._labs = labs

    def html(self) -> Markup:
        buttons = (button(markup(lab["title"]), "lab", name) for name, lab in self._labs.items())
        inside = tag("summary", h("tasks.labs")), tag("p", h("app.labs")), tag("div.row", *buttons)
        return tag("details.more", *inside)

    def handle(self, event: Event) -> Download | None:
        return Download(event.value, self._labs[event.value]["notebook"])

    def summary(self) -> str:
        return t("tasks.labs")
