"""One game of one pupil's, and its review. No score comes from a file.

A review takes long, so the record keeps it under the digest of the game. A hand-in can't hold such an event.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from ..._base.digest import digest
from ..._base.text import rounded
from ..._engine.shuffle import shuffled
from ..._play.game import Game, state_of
from ..._play.quality import Mistake, mistake_of, quality
from ..._play.review import Review
from ..._work.events import Event, happened, id_from
from ..._work.games import KeptGame
from .roll import Pupil

METHOD = 1  # raise it when the expert or the split changes, and every kept review is worked out again


class Split(NamedTuple):
    """`start + choices + luck + penalty` is `score`."""

    start: Fraction
    choices: Fraction
    luck: Fraction
    penalty: int
    score: int

    @classmethod
    def of(cls, rounds: Sequence[Split], places: int) -> Split:
        """Their total as it is shown. Luck takes the rounding, so that it still adds up."""
        start = Fraction(rounded(sum(each.start for each in rounds), places))
        choices = Fraction(rounded(sum(each.choices for each in rounds), places))
        penalty, score = sum(each.penalty for each in rounds), sum(each.score for each in rounds)
        return cls(start, choices, score - penalty - start - choices, penalty, score)


class Fault(NamedTuple):
    turn: int
    weight: float
    position: str  # equal for all who made this move in this position


class Verdict(NamedTuple):
    """On round 1, by the expert."""

    per_turn: float
    grade: str
    mistakes: list[Fault]


class Played:
    """Each part is worked out when it is first read. A false move in a file then raises `DojinError`."""

    def __init__(self, pupil: Pupil, kept: KeptGame, reviews: Mapping[str, Any]) -> None:
        self.pupil, self.kept, self._reviews = pupil, kept, reviews

    @cached_property
    def deal(self) -> tuple[object, ...]:
        """Equal for pupils whose first round began alike, however long their games were to be."""
        rules = self.kept.rules.items()
        options = sorted(str(rule) for rule in rules if rule[0] not in ("deck", "target", "rounds"))
        return *self.kept.deal[:3], self.kept.seat, *options

    @property
    def is_left(self) -> bool:
        """A bot took her seat, so the score is not hers."""
        return bool(self.kept.players[self.kept.seat].get("bot"))

    @property
    def opponents(self) -> list[str]:
        return [each["name"] for seat, each in enumerate(self.kept.players) if seat != self.kept.seat]

    @property
    def result(self) -> str:
        return "left" if self.is_left else str(self._outcome["result"])

    @property
    def finished_rounds(self) -> int:
        return 0 if self.is_left else int(self._outcome["rounds"])

    @property
    def seed(self) -> int | None:
        """None if its cards are not the ones that its seed deals."""
        return self.kept.seed if self._outcome["seeded"] else None

    @property
    def is_stacked(self) -> bool:
        """Its cards are not its seed's, and no lesson laid them out."""
        return self.seed is None and not self._outcome["laid_out"]

    @cached_property
    def rounds(self) -> list[Split]:
        """The finished ones."""
        if "splits" not in self._facts:
            reviews = map(self._review, range(1, self.finished_rounds + 1))
            self._facts["splits"] = [
                [str(r.start), str(r.choices), str(r.luck), r.penalty, r.score] for r in reviews
            ]
        return [
            Split(Fraction(start), Fraction(choices), Fraction(luck), penalty, score)
            for start, choices, luck, penalty, score in self._facts["splits"]
        ]

    @cached_property
    def first_round(self) -> Split:
        return Split.of(self.rounds[:1], 1)

    @cached_property
    def quality(self) -> Verdict | None:
        """None if the expert can't judge this deck."""
        if "verdict" not in self._facts:
            found = quality([self._review(1)])
            self._facts["verdict"] = found and [
                found.per_turn,
                found.grade,
                list(map(_fault, found.mistakes)),
            ]
        if self._facts["verdict"] is None:
            return None
        per_turn, grade, faults = self._facts["verdict"]
        return Verdict(per_turn, grade, [Fault(*each) for each in faults])

    def mistake(self, fault: Fault) -> Mistake:
        return mistake_of(self._review(1).turns[fault.turn - 1])

    def to_keep(self) -> Event | None:
        """What has been worked out, unless the record has it."""
        if self._facts.keys() <= self._reviews.get(self._digest, {}).keys():
            return None
        event = happened("", "review", game=self._digest, facts=self._facts)
        return event._replace(id=id_from("review", self._digest, sorted(self._facts)))

    @cached_property
    def _digest(self) -> str:
        return digest(json.dumps([METHOD, self.kept.seat, self.kept.saved]))[:32]

    @cached_property
    def _facts(self) -> dict[str, Any]:
        return dict(self._reviews.get(self._digest, {}))

    @property
    def _outcome(self) -> dict[str, Any]:
        if "outcome" not in self._facts:
            game, record = self._game, state_of(self._game).record
            orders = record.dealer.orders.items()
            self._facts["outcome"] = {
                "rounds": len(game.scores),
                "result": "open" if not game.over else "won" if self.kept.seat in game.winners else "lost",
                "seeded": all(list(cards) == shuffled(cards, game.seed, *when) for when, cards in orders),
                "laid_out": bool(record.face_up),
            }
        outcome: dict[str, Any] = self._facts["outcome"]
        return outcome

    @cached_property
    def _game(self) -> Game:
        return self.kept.game()

    def _review(self, round: int) -> Review:
        return self._game.review(self.kept.seat, round)


def _fault(mistake: Mistake) -> Fault:
    view = mistake.view
    position = str(view.grid), view.hand, view.discards[-1:], mistake.move, mistake.weight
    return Fault(mistake.turn, mistake.weight, id_from(*position))
