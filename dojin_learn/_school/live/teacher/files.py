"""Work from outside the room. `templates/drop.html` sends the files."""

from markupsafe import Markup

from ...._base.text import t
from ...._draw.tags import h, joined, markup, tag
from ..activities.activity import Names
from ..arrivals import Arrival
from .view import TeacherPart

MOST_LISTED = 300


class Files(TeacherPart):
    def html(self) -> Markup:
        arrivals = sorted(self.room.arrivals, key=lambda each: not each.problems)[:MOST_LISTED]
        names = self.names() if arrivals else {}
        chooser = tag(
            "input", type="file", multiple=True, data_hand_ins=True, aria_label=t("live.files.choose")
        )
        return joined(
            tag("h2", h("live.files.title")),
            tag(
                "label.tile.drop",
                tag("span", h("live.files.drop")),
                tag("span.button", h("live.files.choose")),
                chooser,
            ),
            tag("ul.arrivals", *(self._line(each, names) for each in arrivals), aria_live="polite"),
        )

    def _line(self, arrival: Arrival, names: Names) -> Markup:
        said, intake = "", arrival.intake
        if intake and (pupil := self.room.roster.get(intake.pupil)):
            is_asked = any(doubt.pupil is pupil for doubt in self.room.roster.doubts)
            how = (
                "removed" if pupil.removed else "asked" if is_asked else "joined" if intake.added else "again"
            )
            said = t(f"live.files.{how}", name=names.get(pupil, ""))
        return tag(
            "li",
            tag("bdi", "…" if self.hides_names else arrival.file),
            ": ",
            markup(" ".join([said, *arrival.problems]).strip()),
            data_problem=bool(arrival.problems),
        )
