"""A game for people and bots: checked moves, all or nothing, that can be taken back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from threading import RLock
from typing import TYPE_CHECKING, Any

from . import bots
from ._checks import instance, whole
from ._errors import DojinError
from ._grid import Grid
from ._moves import checked_move
from ._players import Bot, Player, bot_moves, play_out, seated, shown_names
from ._position import set_position
from ._record import Record, Step
from ._round import winning_seats
from ._rules import BOOK, Rules, check_table
from ._shuffle import Dealer, checked_seed
from ._text import brief, t
from ._view import View

if TYPE_CHECKING:
    from ipywidgets import DOMWidget

    from ._files import PathLike
    from ._review import Review


class Game:
    """A game of Dojin. A string is a person and a function is a bot; `Game()` is you against a bot.

    With `class_deal=True` no move can be taken back, so that nobody peeks at a deal that a class shares.
    """

    def __init__(
        self, *players: str | Bot, rules: Rules = BOOK, seed: int | None = None, class_deal: bool = False
    ) -> None:
        seats = tuple(map(seated, players or (t("table.you"), bots.simple)))
        check_table(instance(rules, Rules, "rules=Rules()"), len(seats))
        self._set_up(seats, Record(rules, len(seats), Dealer(checked_seed(seed))), bool(class_deal))
        self._let_bots_play()

    @classmethod
    def from_grids(
        cls,
        *grids: str | Grid,
        discard: int,
        draws: Iterable[int] = (),
        rules: Rules = BOOK,
        seed: int | None = None,
    ) -> Game:
        """A set position with a person in every seat, and seat 0 to choose. `draws` tops the draw pile."""
        check_table(instance(rules, Rules, "rules=Rules()"), len(grids))
        people = [Player(t("table.player", number=seat + 1), None) for seat in range(len(grids))]
        return cls._of(people, set_position(grids, discard, draws, rules, checked_seed(seed)))

    @classmethod
    def load(cls, path: PathLike) -> Game:
        """Open a saved game."""
        from ._saved import from_file

        game = from_file(path)
        game._let_bots_play()
        return game

    def save(self, path: PathLike) -> None:
        """Write the game as JSON. If that fails, the file that was there stays whole."""
        from ._saved import to_file

        to_file(self, path)

    @property
    def seed(self) -> int:
        return self._record.dealer.seed

    @property
    def rules(self) -> Rules:
        return self._record.rules

    @property
    def players(self) -> tuple[str, ...]:
        """The names, by seat."""
        return tuple(player.name for player in self._players)

    @property
    def legal_moves(self) -> tuple[str, ...]:
        return self.view().legal_moves

    @property
    def scores(self) -> tuple[tuple[int, ...], ...]:
        """The recorded scores, by finished round and then by seat."""
        with self._lock:
            return tuple(table.scores for table in self._record.rounds if table.scores)

    @property
    def totals(self) -> tuple[int, ...]:
        return self.view().totals

    @property
    def over(self) -> bool:
        return self.view().phase == "game_over"

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats; none until the game is over."""
        view = self.view()
        return winning_seats(view.totals) if view.phase == "game_over" else ()

    def view(self) -> View:
        """What the seat to move can see; once the round is over, what the finisher can."""
        with self._lock:
            return self._record.table.view()

    def move(self, text: str) -> Game:
        """Play for the person to move. Bots then play until a person is to move or the round is over."""
        return self._play([text])

    def flip(self, *slots: str) -> Game:
        return self._play([_with_slot("flip", slot) for slot in slots or ("",)])

    def draw(self) -> Game:
        return self.move("draw")

    def take(self) -> Game:
        return self.move("take")

    def swap(self, slot: str) -> Game:
        return self.move(_with_slot("swap", slot))

    def discard(self) -> Game:
        return self.move("discard")

    def clear(self) -> Game:
        return self.move("clear")

    def keep(self) -> Game:
        return self.move("keep")

    def deal(self) -> Game:
        return self.move("deal")

    def step(self) -> Game:
        """At a table of bots: play one seat's opening flips, one turn, or the deal."""
        with self._call() as record:
            seated_bots, table = self._only_bots(), record.table
            if table.scores:
                record.play(checked_move("deal", table.view()))
            else:
                seat = table.seat
                for move in bot_moves(seated_bots, table):
                    record.moves.append(move)
                    if table.seat != seat or table.phase == "choose":
                        break
        return self

    def finish(self) -> Game:
        """At a table of bots: play the rest of the game."""
        with self._call() as record:
            moves = record.moves.copy()
            play_out(record.replayed(moves).table, self._only_bots(), moves)
            self._record = record.replayed(moves)
        return self

    def undo(self) -> Game:
        """Go back to before the last call that moved."""
        with self._lock:
            if not self._can_undo:
                raise DojinError(t("errors.class_deal" if self._class_deal else "errors.no_undo"))
            moves, mark = self._record.moves, self._marks.pop()
            self._undone.append(moves[mark:])
            self._record = self._record.replayed(moves[:mark])
            self._announce()
        return self

    def redo(self) -> Game:
        """Play again what `undo` took back."""
        with self._lock:
            if not self._undone:
                raise DojinError(t("errors.no_redo"))
            self._marks.append(len(self._record.moves))
            for move in self._undone.pop():
                self._record.play(move)
            self._announce()
        return self

    def review(self, seat: int = 0, round: int | None = None) -> Review:
        """A finished round, the last unless you name one, split into choices and luck."""
        from ._review import review

        with self._lock:
            finished = len(self.scores)
            if not finished:
                raise DojinError(t("errors.no_review"))
            index = finished - 1 if round is None else whole(round, "round", 1, finished) - 1
            seat = whole(seat, "seat", 0, len(self._players) - 1)
            return review(self._record, index, seat, self._names[seat])

    def play(self, *, odds: bool = False, coach: bool = False, sums: bool = False) -> DOMWidget:
        """The board to click. The flags say which panels start open."""
        from ._board import Board

        return Board(self, odds=odds, coach=coach, sums=sums)

    def __repr__(self) -> str:
        from ._pictures.words import table_text

        return table_text(self.view(), self._names)

    def _repr_html_(self) -> str:
        from ._pictures.table import view_picture

        with self._lock:
            return view_picture(self.view(), self._names, self.scores)

    def __getstate__(self) -> dict[str, Any]:
        # A copy has its own record, and no board follows it.
        with self._lock:
            record = self._record.replayed(self._record.moves, Dealer(self.seed, self._record.dealer.orders))
            state = {name: copy(part) for name, part in vars(self).items() if name != "_lock"}
            return state | {"_record": record, "_watchers": []}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=RLock())

    # What follows is for the rest of the package.

    @classmethod
    def _of(cls, players: Sequence[Player], record: Record, class_deal: bool = False) -> Game:
        game = cls.__new__(cls)
        game._set_up(tuple(players), record, class_deal)
        return game

    def _set_up(self, players: tuple[Player, ...], record: Record, class_deal: bool) -> None:
        self._players, self._record, self._class_deal = players, record, class_deal
        self._marks: list[int] = []  # how many moves there were before each call
        self._undone: list[list[str]] = []
        self._watchers: list[Callable[[], None]] = []  # called, with the lock held, after each change
        self._lock = RLock()  # a click can arrive on another thread than a cell's

    def _become(self, other: Game) -> None:
        """Turn into another game, so that the notebook's variable and all its boards follow."""
        with self._lock:
            self._players, self._record, self._class_deal = other._players, other._record, other._class_deal
            self._marks, self._undone = other._marks, other._undone
            self._announce()

    @property
    def _names(self) -> tuple[str, ...]:
        return shown_names(self._players)

    @property
    def _can_undo(self) -> bool:
        return bool(self._marks) and not self._class_deal

    def _steps(self, index: int = -1) -> list[Step]:
        """A round's moves with the views around them. Rounds count from 0, as in a list."""
        with self._lock:
            return list(self._record.steps(range(len(self._record.rounds))[index]))

    def _announce(self) -> None:
        for watcher in self._watchers.copy():
            watcher()

    def _play(self, texts: Sequence[str]) -> Game:
        with self._call() as record:
            seat = record.table.seat
            for text in texts:
                move = checked_move(text, record.table.view())
                if move != "deal" and record.table.seat != seat:
                    raise DojinError(t("errors.too_many_flips"))
                if move != "deal" and self._players[seat].bot:
                    raise DojinError(t("errors.bot_to_move"))
                record.play(move)
            self._let_bots_play()
        return self

    @contextmanager
    def _call(self) -> Iterator[Record]:
        """One step of undo, which happens whole or not at all."""
        with self._lock:
            record, dealer = self._record, self._record.dealer
            mark, orders = len(record.moves), dealer.orders
            dealer.orders = dealer.up_to(record.table.number, record.table.reshuffles)
            try:
                yield record
            except BaseException:
                dealer.orders = orders
                self._record = record.replayed(record.moves[:mark])
                raise
            if len(self._record.moves) > mark:
                self._marks.append(mark)
                self._undone.clear()
                self._announce()

    def _let_bots_play(self) -> None:
        seated_bots = [player.bot for player in self._players]
        if None in seated_bots:
            self._record.moves += bot_moves(seated_bots, self._record.table)

    def _only_bots(self) -> list[Bot]:
        seated_bots = [player.bot for player in self._players if player.bot]
        if len(seated_bots) < len(self._players):
            raise DojinError(t("errors.person_at_table"))
        return seated_bots


def _with_slot(verb: str, slot: object) -> str:
    return f"{verb} {slot if isinstance(slot, str) else brief(slot)}"
