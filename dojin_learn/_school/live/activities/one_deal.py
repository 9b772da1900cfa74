"""Everyone plays the same cards against the same bot."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from markupsafe import Markup

from .... import bots
from ...._base.text import number
from ...._draw import layout
from ...._draw.review import quality_words
from ...._draw.tags import h, joined, markup, named, tag
from ...._parts.board import Board
from ...._parts.part import Part
from ...._play.game import Game
from ...._play.quality import Quality, quality
from ..pupil import Pupil
from ..roll import Roll
from .activity import Activity, Names, one_round, secret_seed


class OneDeal(Activity):
    kind = "deal"

    def __init__(self, roll: Roll, deck: str, seed: int | None = None) -> None:
        super().__init__(roll)
        self.deck, self.seed = deck, seed or secret_seed()
        self._games: dict[Pupil, Game] = {}
        self._verdicts: dict[Pupil, Future[Quality | None]] = {}
        self._judged = 0
        self._judge = ThreadPoolExecutor(1)  # a review takes too long for the class to wait

    def options(self) -> dict[str, Any]:
        return {"deck": self.deck, "seed": self.seed}

    def make_parts(self, pupil: Pupil) -> dict[str, Part]:
        return {"board": Board(pupil.work, pupil.language, self._game(pupil), seat=0, served=True)}

    def overview(self, names: Names) -> Markup:
        done = {pupil: self._quality(pupil) for pupil in names if self._game(pupil).over}
        rows = [
            [
                named(names[pupil]),
                number(self._game(pupil).totals[0]),
                markup(quality_words(found)) if found else "…",
            ]
            for pupil, found in sorted(done.items(), key=lambda each: each[1].per_turn if each[1] else 1)
        ]
        head = [h("live.join.name"), h("live.deal.score"), h("live.deal.play")]
        return joined(
            tag("p", h("live.deal.finished", done=len(done), all=len(names))),
            layout.table(head, rows) + tag("p.note", h("review.estimates")) if rows else "",
        )

    def tick(self) -> None:
        if (judged := sum(verdict.done() for verdict in self._verdicts.values())) != self._judged:
            self._judged = judged
            self.roll.changed.emit()

    def end(self) -> None:
        self._judge.shutdown(wait=False, cancel_futures=True)
        for pupil, game in self._games.items():
            pupil.work.boards.release(game)

    def _quality(self, pupil: Pupil) -> Quality | None:
        if pupil not in self._verdicts:
            self._verdicts[pupil] = self._judge.submit(quality, [self._game(pupil).review()])
        return self._verdicts[pupil].result() if self._verdicts[pupil].done() else None

    def _game(self, pupil: Pupil) -> Game:
        if pupil not in self._games:
            game = Game(pupil.name, bots.simple, rules=one_round(self.deck), seed=self.seed, class_deal=True)
            pupil.work.boards.follow(self._games.setdefault(pupil, game))
        return self._games[pupil]
