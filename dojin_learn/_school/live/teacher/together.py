"""Starting and ending what the class does together."""

import re
from collections.abc import Mapping

from markupsafe import Markup

from ...._base.errors import DojinError
from ...._base.text import digits, plain, t
from ...._draw.tags import button, h, joined, tag
from ...._engine.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ...._parts.part import Event
from ...._play.puzzles.numbered import puzzle
from ...._play.puzzles.rows import rows
from ..activities import KINDS
from ..activities.pool import EXPERIMENTS
from .view import TeacherPart, are_you_sure, menu

_DECKS = ("standard", "integers")
_SIZES = [str(size) for size in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)]


class Together(TeacherPart):
    wanted: Event | None = None  # a start or an end that would cut a game short

    def html(self) -> Markup:
        decks = {name: t(f"board.setup.decks.{name}") for name in _DECKS}
        sizes = {size: t("live.tables.of", size=int(size)) for size in _SIZES}
        experiments = {name: t(f"live.pool.{name}") for name in EXPERIMENTS}
        menus = {
            "deal": [menu("deck", t("board.setup.deck"), decks)],
            "tables": [
                menu("deck", t("board.setup.deck"), decks, data_key="tables-deck"),
                menu("size", t("live.activities.tables"), sizes),
            ],
            "pool": [menu("experiment", t("live.activities.pool"), experiments)],
            "puzzle": [_puzzle_box()],
        }
        starts = (
            tag(
                "form.tile",
                tag("p.note", h(f"live.about.{kind}")),
                tag("input", type="hidden", name="kind", value=kind),
                tag("div.row", *shown, button(h(f"live.start.{kind}"), type="submit")),
                data_submit="start",
            )
            for kind, shown in menus.items()
        )
        return joined(
            tag("h2", h("live.teacher.together")),
            tag("div.starts", *starts),
            self._question(),
            self._running(),
        )

    def handle(self, event: Event) -> None:
        room, wanted, self.wanted = self.room, self.wanted, None
        if event.action == "sure" and wanted:
            self._do(wanted)
        elif event.action in ("start", "end"):
            if room.activity and room.activity.playing():
                self.wanted = event
            else:
                self._do(event)
        elif event.action == "activity" and room.activity:
            room.activity.handle(event)
            room.announce()

    def _do(self, event: Event) -> None:
        if event.action == "end":
            return self.room.begin(None)
        options = _options(event.form)
        return self.room.begin(KINDS[event.form["kind"]](self.room, **options))

    def _question(self) -> Markup:
        if self.wanted is None or self.room.activity is None:
            return Markup()
        question = h("live.teacher.cut_short", count=self.room.activity.playing())
        return are_you_sure(question, h(f"live.teacher.sure.{self.wanted.action}"), "sure")

    def _running(self) -> Markup:
        if (activity := self.room.activity) is None:
            return Markup()
        title = tag("h3", h(f"live.activities.{activity.kind}"))
        overview = activity.overview(self.names())
        return tag(
            "section.tile",
            tag("div.row", title, button(h("live.teacher.end"), "end")),
            overview,
            data_key="running",
        )


def _puzzle_box() -> Markup:
    """With today's number. A box of the type "number" would refuse Persian digits."""
    today = digits(str(puzzle().number))
    box = tag("input", name="number", value=today, size=4, inputmode="numeric", data_key="puzzle-number")
    return tag("label", h("talk.class.puzzle"), " ", box)


def _options(form: Mapping[str, str]) -> dict[str, object]:
    match form:
        case {"kind": "pool", "experiment": experiment} if experiment in EXPERIMENTS:
            return {"experiment": experiment}
        case {"kind": "deal", "deck": deck} if deck in _DECKS:
            return {"deck": deck}
        case {"kind": "tables", "deck": deck, "size": size} if deck in _DECKS and size in _SIZES:
            return {"deck": deck, "size": int(size)}
        case {"kind": "puzzle", "number": number}:
            if not re.fullmatch(r"\d{1,6}", number := plain(number).strip()) or not 1 <= int(number) <= len(
                rows()
            ):
                raise DojinError(t("talk.class.no_puzzle", most=len(rows())))
            return {"number": int(number)}
    raise DojinError(t("live.teacher.gone"))
