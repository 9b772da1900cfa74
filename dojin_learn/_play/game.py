"""A game for people and bots: checked moves, all or nothing, that can be taken back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Any

from .. import bots
from .._base import door
from .._base.checks import instance, whole
from .._base.errors import DojinError
from .._base.text import brief, t
from .._chance.imagined import imagined
from .._engine.bot import Bot
from .._engine.grid import Grid
from .._engine.moves import checked_move
from .._engine.position import set_position
from .._engine.record import Record
from .._engine.round import winning_seats
from .._engine.rules import BOOK, Rules, check_table
from .._engine.shuffle import Dealer, checked_seed
from .._engine.view import View
from .history import history
from .players import Player, play_bots, play_round, seated
from .state import GameState

if TYPE_CHECKING:
    from ipywidgets import DOMWidget

    from .._base.files import PathLike
    from .review import Review


class Game:
    """A game of Dojin. A string is a person and a function is a bot; `Game()` is you against a bot.

    With `class_deal=True` no move can be taken back, so that nobody peeks at a deal that a class shares.
    """

    def __init__(
        self, *players: str | Bot, rules: Rules = BOOK, seed: int | None = None, class_deal: bool = False
    ) -> None:
        seats = tuple(map(seated, players or (t("table.you"), bots.simple)))
        check_table(instance(rules, Rules, "rules=Rules()"), len(seats))
        self._state = GameState(
            seats, Record(rules, len(seats), Dealer(checked_seed(seed))), bool(class_deal)
        )
        self._state.let_bots_play()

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
        record = set_position(grids, discard, draws, rules, checked_seed(seed))
        game = cls.__new__(cls)
        game._state = GameState(_people(len(grids)), record, False)
        return game

    @classmethod
    def from_view(cls, view: View, *players: str | Bot, seed: int | None = None) -> Game:
        """An imagined game: it looks like this view, and what is unseen is dealt afresh.

        With no players, a person has every seat. At a table of bots you may still move, to try a move out.
        """
        seats = len(instance(view, View, "game.view()").grids)
        if players and len(players) != seats:
            raise DojinError(t("imagined.players", seats=seats, given=len(players)))
        record = imagined(view, checked_seed(seed))
        game = cls.__new__(cls)
        game._state = GameState([*map(seated, players)] or _people(seats), record, False)
        game._state.let_bots_play()
        return game

    @classmethod
    def load(cls, path: PathLike) -> Game:
        """Open a saved game."""
        from .save_format import from_file

        state = from_file(path)
        state.let_bots_play()
        return game_around(state)

    def save(self, path: PathLike) -> None:
        """Write the game as JSON. Only a saved game is ever replaced, and a failure leaves that one whole."""
        from .save_format import to_file

        to_file(self._state, path)

    @property
    def seed(self) -> int:
        return self._state.record.dealer.seed

    @property
    def rules(self) -> Rules:
        return self._state.record.rules

    @property
    def players(self) -> tuple[str, ...]:
        """The names, by seat."""
        return tuple(player.name for player in self._state.players)

    @property
    def legal_moves(self) -> tuple[str, ...]:
        return self.view().legal_moves

    @property
    def scores(self) -> tuple[tuple[int, ...], ...]:
        """The recorded scores, by finished round and then by seat."""
        with self._state.lock:
            return tuple(table.scores for table in self._state.record.rounds if table.scores)

    @property
    def totals(self) -> tuple[int, ...]:
        return self.view().totals

    @property
    def over(self) -> bool:
        with self._state.lock:
            return self._state.record.table.phase == "game_over"

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats; none until the game is over."""
        view = self.view()
        return winning_seats(view.totals) if view.phase == "game_over" else ()

    def view(self) -> View:
        """What the seat to move can see; once the round is over, what the finisher can."""
        with self._state.lock:
            return self._state.record.table.view()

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
        with self._state.call() as record:
            seated_bots, table = self._only_bots(), record.table
            if table.scores:
                record.play(checked_move("deal", table.view()))
            elif table.phase == "opening":
                play_bots(seated_bots, table, record.moves, most_moves=2 - len(table.grid.face_up))
            else:
                play_bots(seated_bots, table, record.moves, most_turns=table.turns + 1)
        return self

    def finish(self) -> Game:
        """At a table of bots: play the rest of the game."""
        seated_bots = self._only_bots()
        if self.over:
            return self
        with self._state.call() as record:
            while play_round(seated_bots, record.table, record.moves):
                record.play("deal")
        return self

    def undo(self) -> Game:
        """Go back to before the last call that moved."""
        with self._state.changing():
            if not self._state.can_undo:
                raise DojinError(t("errors.class_deal" if self._state.class_deal else "errors.no_undo"))
            moves, mark = self._state.record.moves, self._state.marks.pop()
            self._state.undone.append(moves[mark:])
            self._state.record = self._state.record.replayed(moves[:mark])
        return self

    def redo(self) -> Game:
        """Play again what `undo` took back."""
        with self._state.changing():
            if not self._state.undone:
                raise DojinError(t("errors.no_redo"))
            self._state.marks.append(len(self._state.record.moves))
            for move in self._state.undone.pop():
                self._state.record.play(move)
        return self

    def observe(self, callback: Callable[[Game], object]) -> None:
        """Run `callback(game)` once after each call or click that changes the game, undo included."""
        if not callable(callback):
            raise DojinError(t("errors.kind", example="game.observe(print)", given=type(callback).__name__))
        with self._state.lock:
            if (callback, self) not in self._state.observers:
                self._state.observers.append((callback, self))

    def unobserve(self, callback: Callable[[Game], object]) -> None:
        with self._state.lock, suppress(ValueError):
            self._state.observers.remove((callback, self))

    def history(self) -> list[dict[str, Any]]:
        """A dict for each move but "deal", ready for `pandas.DataFrame`. It holds nothing unseen."""
        with self._state.lock:
            return list(history(self._state.record, self.players))

    def review(self, seat: int = 0, round: int | None = None) -> Review:
        """A finished round, the last unless you name one: its mistakes, and its choices and luck."""
        from .review import review

        with self._state.lock:
            finished = len(self.scores)
            if not finished:
                raise DojinError(t("errors.no_review"))
            first = self._state.record.rounds[0].number
            last = first + finished - 1
            index = (last if round is None else whole(round, "round", first, last)) - first
            seat = whole(seat, "seat", 0, len(self._state.players) - 1)
            return review(self._state, index, seat)

    def play(self, *, odds: bool = False, coach: bool = False, sums: bool = False) -> DOMWidget:
        """The board to click. The flags say which panels start open."""
        return door.widget(self, odds=odds, coach=coach, sums=sums)

    __repr__ = door.words
    _repr_html_ = door.picture

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_state": copy(self._state)}

    def _play(self, texts: Sequence[str]) -> Game:
        with self._state.call() as record:
            seat = record.table.seat
            for text in texts:
                move = checked_move(text, record.table.view())
                if move != "deal" and record.table.seat != seat:
                    raise DojinError(t("errors.too_many_flips"))
                if move != "deal" and self._state.players[seat].bot and record.start is None:
                    raise DojinError(t("errors.bot_to_move"))
                record.play(move)
            self._state.let_bots_play()
        return self

    def _only_bots(self) -> list[Bot]:
        seated_bots = [player.bot for player in self._state.players if player.bot]
        if len(seated_bots) < len(self._state.players):
            raise DojinError(t("errors.person_at_table"))
        return seated_bots


def state_of(game: Game) -> GameState:
    return game._state


def game_around(state: GameState) -> Game:
    game = Game.__new__(Game)
    game._state = state
    return game


def game_of(players: Sequence[Player], record: Record) -> Game:
    return game_around(GameState(players, record, class_deal=False))


def _people(seats: int) -> list[Player]:
    return [Player(t("table.player", number=seat + 1), None) for seat in range(seats)]


def _with_slot(verb: str, slot: object) -> str:
    return f"{verb} {slot if isinstance(slot, str) else brief(slot)}"
