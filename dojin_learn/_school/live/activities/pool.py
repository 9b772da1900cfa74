"""An experiment whose trials the whole class shares."""

import time
from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup

from ...._base.signal import Signal
from ...._base.text import current_language, t
from ...._draw.cards import card_row
from ...._draw.tags import button, h, joined, markup, tag
from ...._parts.part import Event, Part
from ...._parts.toys import experiment
from ...._work.roster import Pupil
from ..sitter import Sitter
from .activity import Activity, Names, Room

EXPERIMENTS = {kind.topic: kind for kind in (experiment.Columns, experiment.Cards)}
HANDFULS = ("1", "10", "100")
_KEPT_EVERY = 10  # seconds; the trials are nobody's work, and each keeping is an event
_FINEST_STEP = 1.05  # the chart keeps a point whenever the trials have grown by this factor


class Pool(Activity):
    kind = "pool"

    def __init__(
        self, room: Room, experiment: str, points: Sequence[Any] = (), shares: dict[str, Any] | None = None
    ) -> None:
        super().__init__(room)
        self.run = EXPERIMENTS[experiment]()
        self.shares = dict(shares or {})  # each pupil's trials and total, by id
        self.run.totals = dict(points)
        self.run.trials, self.run.total = points[-1] if points else (0, 0)
        self.grown = Signal()
        self._pictures: dict[str, Markup] = {}  # by language: drawn once a tick, not once a pupil
        self._drawn_at, self._kept_at = self.run.trials, 0.0

    def options(self) -> dict[str, Any]:
        points = [list(point) for point in self.run.totals.items()]
        return {"experiment": self.run.topic, "points": points, "shares": dict(self.shares)}

    def make_parts(self, sitter: Sitter) -> dict[str, Part]:
        return {"pool": Share(sitter, self)}

    def overview(self, names: Names) -> Markup:
        return joined(self.picture(), tag("p.note", h("live.pool.who", count=len(self.shares))))

    def on_screen(self, names: Names) -> Markup:
        return self.overview(names)

    def deal(self, pupil: Pupil, trials: int) -> Sequence[int]:
        """Gives the last trial's cards."""
        total, before = self.run.play(trials), self.shares.get(pupil.id, (0, 0))
        self.shares[pupil.id] = [before[0] + trials, before[1] + total]
        last_two = list(self.run.totals)[-2:]
        if len(last_two) == 2 and last_two[1] < last_two[0] * _FINEST_STEP:
            del self.run.totals[last_two[1]]
        self.run.absorb(trials, total)
        return self.run.last

    def picture(self) -> Markup:
        if (language := current_language()) not in self._pictures:
            said = tag("p", tag("b", h("live.pool.class")), " ", markup(experiment.sentence(self.run)))
            self._pictures[language] = said + experiment.chart(self.run, exact=True)
        return self._pictures[language]

    def tick(self) -> None:
        if time.monotonic() - self._kept_at > _KEPT_EVERY:
            self._kept_at = time.monotonic()
            self.keep()
        if self._drawn_at != self.run.trials:
            self._drawn_at, self._pictures = self.run.trials, {}
            self.grown.emit()
            self.room.changed.emit()


class Share(Part):
    """One pupil's buttons and count, above the class's chart."""

    def __init__(self, sitter: Sitter, pool: Pool) -> None:
        super().__init__(sitter.work, sitter.language)
        self.sitter, self.pool = sitter, pool
        self.last: Sequence[int] = ()

    def summary(self) -> str:
        return t(f"toys.{self.pool.run.topic}.title")

    def follows(self) -> Iterable[Signal]:
        return [self.pool.grown]

    def html(self) -> Markup:
        own = type(self.pool.run)()
        own.absorb(*self.pool.shares.get(self.sitter.pupil.id, (0, 0)))
        buttons = (
            button(
                h(f"live.pool.more_{own.topic}", count=int(n)),
                "deal",
                n,
                data_primary=True,
                data_repeats=True,
            )
            for n in HANDFULS
        )
        return joined(
            tag("p", markup(self.summary())),
            tag("div.row", *buttons, card_row(self.last)),
            tag("p", tag("b", h("live.pool.you")), " ", markup(experiment.sentence(own)), role="status"),
            self.pool.picture(),
        )

    def handle(self, event: Event) -> None:
        if event.value in HANDFULS:
            self.last = self.pool.deal(self.sitter.pupil, int(event.value))
