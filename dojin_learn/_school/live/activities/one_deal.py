"""Everyone plays the same cards against the same bot."""

from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from .... import bots
from ...._base.errors import DojinError
from ...._base.text import number
from ...._draw import layout
from ...._draw.review import quality_words
from ...._draw.tags import h, joined, markup, named, tag
from ...._parts.board import Board
from ...._parts.part import Part
from ...._play.game import Game, state_of
from ...._play.quality import Quality, quality
from ...._work.games import KeptGame
from ...._work.roster import Pupil
from ...._work.sheet import Sheet
from ...._work.work import Work
from ..checks import is_held
from ..sitter import Sitter
from .activity import Activity, Names, Room, one_round, secret_seed

BEST_SHOWN = 3


@dataclass
class _Go:
    """A pupil's one game, which all her devices share."""

    game: Game
    keeper: Work | None = None  # of the sitting that its moves go to
    verdict: Future[Quality | None] | None = None

    def release(self) -> None:
        if self.keeper:
            self.keeper.boards.release(self.game)


class OneDeal(Activity):
    kind = "deal"

    def __init__(self, room: Room, deck: str, seed: int | None = None) -> None:
        super().__init__(room)
        self.deck, self.seed = deck, seed or secret_seed()
        self._goes: dict[str, _Go] = {}  # by the pupil's id
        self._judged = 0
        self._judge = ThreadPoolExecutor(1)  # a review takes too long for the class to wait
        room.withhold(self.seed)
        if self.seed not in (deals := room.record.settings.get("deals", [])):
            room.record.put("deals", [*deals, self.seed])

    def options(self) -> dict[str, Any]:
        return {"deck": self.deck, "seed": self.seed}

    def is_held(self, pupil: Pupil) -> bool:
        return is_held(self.room.record, pupil, lambda sheet: self._first_in(sheet) is not None)

    def make_parts(self, sitter: Sitter) -> dict[str, Part]:
        go = self._go(sitter.pupil)
        if not go.keeper or go.keeper.sitting != sitter.work.sitting:
            go.release()
            go.keeper = Work(self.room.record, sitter.work.sitting)
            go.keeper.boards.follow(go.game, seat=0)
        return {"board": Board(sitter.work, sitter.language, go.game, seat=0, served=True)}

    def playing(self) -> int:
        games = (self._go(pupil).game for pupil in self.room.record.roster.pupils)
        return sum(bool(state_of(game).marks) and not game.over for game in games)

    def overview(self, names: Names) -> Markup:
        ranked = self._ranked(names)
        rows = [
            [
                named(names[pupil]),
                number(self._go(pupil).game.totals[0]),
                markup(quality_words(found)) if found else "…",
            ]
            for pupil, found in ranked
        ]
        head = [h("live.join.name"), h("live.deal.score"), h("live.deal.play")]
        return joined(
            tag("p", h("live.deal.finished", done=len(ranked), all=len(names))),
            layout.table(head, rows) + tag("p.note", h("review.estimates")) if rows else "",
        )

    def on_screen(self, names: Names) -> Markup:
        """The best few, and never so many that it tells who came last."""
        ranked = self._ranked(names)
        best = [pupil for pupil, found in ranked if found][: min(BEST_SHOWN, len(ranked) // 2)]
        return joined(
            tag("p", h("live.deal.finished", done=len(ranked), all=len(names))),
            tag("h3", h("live.deal.best")) if best else "",
            tag("ol", *(tag("li", named(names[pupil])) for pupil in best)),
        )

    def regroup(self, pupils: Collection[str]) -> None:
        for id in self._goes.keys() & pupils:
            self._goes.pop(id).release()

    def tick(self) -> None:
        judged = sum(bool(go.verdict and go.verdict.done()) for go in self._goes.values())
        if judged != self._judged:
            self._judged = judged
            self.room.changed.emit()

    def end(self) -> None:
        self._judge.shutdown(wait=False, cancel_futures=True)
        self.regroup(list(self._goes))
        self.room.withhold(self.seed, False)

    def _ranked(self, names: Names) -> list[tuple[Pupil, Quality | None]]:
        done = [(pupil, self._quality(self._go(pupil))) for pupil in names if self._go(pupil).game.over]
        return sorted(done, key=lambda each: each[1].per_turn if each[1] else 1)

    def _quality(self, go: _Go) -> Quality | None:
        go.verdict = go.verdict or self._judge.submit(lambda: quality([go.game.review()]))
        return go.verdict.result() if go.verdict.done() else None

    def _first_in(self, sheet: Sheet) -> KeptGame | None:
        return next((kept for kept in sheet.games if kept.class_deal and kept.seed == self.seed), None)

    def _go(self, pupil: Pupil) -> _Go:
        if pupil.id not in self._goes:
            self._goes[pupil.id] = _Go(self._game(pupil))
        return self._goes[pupil.id]

    def _game(self, pupil: Pupil) -> Game:
        if kept := self._first_in(self.room.record.sheet(pupil)):
            with suppress(DojinError):  # from a file that was edited
                return kept.game()
        return Game(
            pupil.name or "?", bots.simple, rules=one_round(self.deck), seed=self.seed, class_deal=True
        )
