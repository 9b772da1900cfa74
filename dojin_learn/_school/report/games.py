"""Which of the class's games are compared. Only those that the report shows are replayed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from math import inf
from statistics import median
from typing import NamedTuple

from ..._base.errors import DojinError
from ..._base.text import t
from ..._play.quality import Mistake
from ..._work.events import Event
from ..._work.record import Record
from .folder import Unread
from .played import Fault, Played
from .roll import Pupil

MOST_SLIPS = 5
Deal = tuple[object, ...]


class Slip(NamedTuple):
    """A mistake, and all who made it in that position."""

    mistake: Mistake
    pupils: list[Pupil]


class Ranking:
    """One game of each pupil's."""

    def __init__(self, games: Iterable[Played]) -> None:
        self.games = list(games)

    @property
    def seed(self) -> int | None:
        return next((game.seed for game in self.games if game.seed is not None), None)

    @cached_property
    def finished(self) -> list[Played]:
        """Those that finished round 1, best played first. Where the expert can't judge, by their scores."""
        return sorted(
            (game for game in self.games if game.finished_rounds),
            key=lambda game: (game.quality.per_turn if game.quality else inf, game.first_round.score),
        )

    @property
    def median(self) -> Fraction:
        return median(Fraction(game.first_round.score) for game in self.finished)


class Games:
    """`deal` is the class deal of the spreadsheets, and `counted` has each pupil's game there."""

    def __init__(self, record: Record, pupils: Sequence[Pupil], seed: int | None) -> None:
        self.of = {
            pupil: [Played(pupil, kept, record.reviews) for kept in pupil.sheet.games] for pupil in pupils
        }
        self.unread: list[Unread] = []
        self._tries: dict[Deal, dict[Pupil, list[Played]]] = defaultdict(dict)
        for pupil, games in self.of.items():
            for game in games:
                self._tries[game.deal].setdefault(pupil, []).append(game)
        dealt = self._dealt(record.settings.get("deals") or [])
        self.deal = self._class_deal(seed, dealt)
        self._shared = self._tries[self.deal] if self.deal else {}
        counted = (
            self._counted(self._shared.get(pupil, [])) or self._counted(self.of[pupil]) for pupil in pupils
        )
        self.counted = {game.pupil: game for game in counted if game}
        self.shared = [game for game in self.counted.values() if game.deal == self.deal]
        self.main = Ranking(self.shared or self.counted.values())
        self.apart = Ranking(game for game in self.counted.values() if self.shared and game.deal != self.deal)
        self.others = [
            Ranking(filter(None, map(self._counted, self._tries[deal].values())))
            for deal in dealt
            if deal != self.deal
        ]

    def notes(self, pupil: Pupil) -> list[str]:
        if not (game := self.counted.get(pupil)):
            return [t("report.notes.no_game")] if self.counted else []
        tries, rounds = len(self._tries[game.deal][pupil]), game.finished_rounds
        notes = {
            "other_deal": self.deal is not None and game.deal != self.deal,
            "not_the_seed": game.is_stacked,
            "tries": tries > 1,
            "left": game.is_left,
            "no_round": not rounds and not game.is_left,
            "unfinished": rounds > 0 and game.result == "open",
        }
        return [t(f"report.notes.{key}", tries=tries, round=rounds) for key in notes if notes[key]]

    def slips(self) -> list[Slip]:
        """The heaviest mistakes of the main ranking."""
        made: dict[str, list[tuple[Played, Fault]]] = defaultdict(list)
        for game in self.main.finished:
            for fault in game.quality.mistakes if game.quality else ():
                made[fault.position].append((game, fault))
        worst = sorted(made.values(), key=lambda alike: -alike[0][1].weight)[:MOST_SLIPS]
        return [Slip(alike[0][0].mistake(alike[0][1]), [game.pupil for game, _ in alike]) for alike in worst]

    def to_keep(self) -> list[Event]:
        """The reviews of the ranked games that the record lacks."""
        ranked = (game for ranking in (self.main, self.apart, *self.others) for game in ranking.finished)
        return [event for game in ranked if game.rounds and (event := game.to_keep())]

    def _dealt(self, seeds: Sequence[object]) -> list[Deal]:
        """The deals that the teacher gave to all, or that several pupils' games say were a class's."""
        begun = {}
        for deal, tries in self._tries.items():
            games = [game.kept for own in tries.values() for game in own if game.kept.class_deal]
            if any(len(tries) > 1 or game.seed in seeds for game in games):
                begun[deal] = min(game.begun for game in games)
        return sorted(begun, key=begun.__getitem__)

    def _class_deal(self, seed: int | None, dealt: Sequence[Deal]) -> Deal | None:
        """The one that most pupils played, among the class deals if there are any."""
        pupils: Counter[Deal] = Counter()
        moves: Counter[Deal] = Counter()
        for deal in dealt if dealt and seed is None else self._tries:
            for own in self._tries[deal].values():
                if fitting := [game for game in own if seed is None or self._has_seed(game, seed)]:
                    pupils[deal] += 2 if any(game.kept.class_deal for game in fitting) else 1
                    moves[deal] += len(fitting[-1].kept.moves)
        if seed is not None and not pupils and self.of:
            raise DojinError(t("report.no_such_seed", seed=str(seed)))
        best = max(pupils, key=lambda deal: (pupils[deal], moves[deal]), default=None)
        is_alone = sum(map(bool, self.of.values())) == 1
        return (
            best if best and (dealt or seed is not None or is_alone or len(self._tries[best]) > 1) else None
        )

    def _has_seed(self, game: Played, seed: int) -> bool:
        return game.kept.seed == seed and self._replays(game) and game.seed == seed

    def _counted(self, tries: list[Played]) -> Played | None:
        """The first try that finished a round, since a later try has seen the cards."""
        unfinished = []
        for game in filter(self._replays, tries):
            if game.finished_rounds:
                return game
            unfinished.append(game)
        return max(unfinished, key=lambda game: len(game.kept.moves), default=None)

    def _replays(self, game: Played) -> bool:
        try:
            game.seed  # noqa: B018 - reading it replays the game
        except DojinError as error:
            path = game.pupil.unread_at(game.kept.sitting)
            self.unread.append(Unread(path, t("report.unread.game", problem=str(error))))
            return False
        return True
