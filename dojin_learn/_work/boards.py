"""The boards that a pupil has open: their moves go into the record, and her games come back onto them."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from threading import RLock
from typing import Any, Protocol
from weakref import WeakKeyDictionary, ref

from .._base.errors import DojinError
from .._base.signal import Listener
from .._base.text import t
from .._engine.shuffle import Dealer, shuffled
from .._play import saved as _saved
from .._play.game import Game, state_of
from .._play.players import Player
from .._play.state import GameState
from .games import KeptGame, deal_of
from .names import name_key
from .sheet import Sheet


class Keeper(Protocol):
    lock: RLock

    @property
    def sheet(self) -> Sheet: ...
    @property
    def name(self) -> str: ...
    def add(self, kind: str, /, **data: Any) -> str: ...


@dataclass
class _Kept:
    """How far the record has the game that is on a board."""

    dealer: Dealer  # a new game has another, and an undo keeps it
    players: Sequence[Player] = ()
    id: str = ""  # of the event that holds its start; "" until someone has moved
    steps: int = 0
    moves: list[str] = field(default_factory=list)
    least: int | None = None  # how many moves that event holds; None if this board has yet to write one
    shuffles: object = None  # the round and reshuffle, where the cards are not those of the seed


@dataclass
class _Board:
    listener: Listener
    kept: _Kept
    place: str = ""
    seat: int | None = None


class Boards:
    """The keeper's lock is always taken before a game's."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._boards: WeakKeyDictionary[Game, _Board] = WeakKeyDictionary()  # the latest last
        self.withheld: Container[object] = ()  # the seeds of games that she may go on with only elsewhere

    def games(self) -> list[Game]:
        """The latest first."""
        with self._keeper.lock:
            return list(self._boards)[::-1]

    def off_boards(self) -> list[KeptGame]:
        with self._keeper.lock:
            shown = {board.kept.id for board in self._boards.values()}
            games = self._keeper.sheet.games
            return [kept for kept in games if kept.id not in shown and kept.seed not in self.withheld]

    def follow(self, game: Game, place: str = "", seat: int | None = None) -> None:
        """Keep its moves from now on. A lesson's board has a `place`, and goes on with its last game."""
        if state_of(game).record.start is not None:  # an imagined game is nobody's work
            return
        with self._keeper.lock:
            known, weak = self._boards.pop(game, None), ref(game)
            fresh = _Board(lambda: self._keep(weak()), _Kept(state_of(game).record.dealer), seat=seat)
            board = self._boards[game] = known or fresh
            if not known:
                state_of(game).changed.connect(board.listener)
            if not known or place not in ("", board.place):
                board.place = place
                self._resume(game)
                self._keep(game)

    def release(self, game: Game) -> None:
        """Its board is closed. The record has the game as far as it got."""
        with self._keeper.lock:
            if board := self._boards.pop(game, None):
                state_of(game).changed.disconnect(board.listener)

    def resume_all(self) -> None:
        for game in self.games():
            self._resume(game)

    def go_on(self, kept: KeptGame, game: Game, *, same_players: bool = False) -> None:
        """Put a kept game on a board. What was on that board stays in the record."""
        state = state_of(game)
        with self._keeper.lock:
            opened = state_of(kept.game())
            if same_players:  # the record can't hold a learner's own bot
                opened.players, opened.class_deal = state.players, opened.class_deal or state.class_deal
            if game in self._boards:
                so_far = _Kept(opened.record.dealer, opened.players, kept.id, kept.steps, list(kept.moves))
                self._boards[game].kept = so_far
            opened.let_bots_play()
            state.become(opened)

    def clear(self) -> None:
        """Deal each board again, without the names of the people who sat there."""
        for game in self.games():
            state = state_of(game)
            with state.lock:
                dealt = state.record.replayed((), Dealer(game.seed, state.record.dealer.up_to(1, 0)))
            again = GameState(_nameless(state.players), dealt, state.class_deal)
            again.let_bots_play()
            state.become(again)

    def _resume(self, game: Game) -> None:
        """A board goes on with a waiting game of its deal. An untouched one also takes its place's last."""
        state = state_of(game)
        deal, place = deal_of(_saved.to_data(game)), "" if state.marks else self._boards[game].place
        for kept in sorted(self.off_boards(), key=lambda kept: -kept.latest):
            same_deal = kept.continues(deal, state.record.moves)
            if same_deal or (place and kept.board == place):
                try:
                    return self.go_on(kept, game, same_players=same_deal)
                except DojinError:  # from a file that was edited: the report names it
                    continue
        return None

    def _keep(self, game: Game | None) -> None:
        with self._keeper.lock:
            if game is None or game not in self._boards:
                return
            state, board = state_of(game), self._boards[game]
            with state.lock:
                if board.kept.dealer is not state.record.dealer:
                    board.kept = _Kept(state.record.dealer)
                kept, moves = board.kept, list(state.record.moves)
                is_played = bool(state.marks and state.people)
                if (moves, state.players) == (kept.moves, kept.players) or not (is_played or kept.id):
                    return
                at = _shared_start(kept.moves, moves)
                goes_on = kept.least is not None and kept.least <= at and state.players == kept.players
                if goes_on and is_played and kept.shuffles in (None, _shuffles(state)):
                    kind, data = "move", {"game": kept.id, "at": at, "moves": moves[at:]}
                else:
                    kind, data = "game", self._whole(game, board, is_played)
                    kept.least = len(moves) if is_played else None
                    kept.shuffles = None if _is_seeded(kept.dealer) else _shuffles(state)
                kept.moves, kept.players = moves, state.players
            id = self._keeper.add(kind, **data)
            kept.id, kept.steps = (id, 0) if kind == "game" else (kept.id, kept.steps + 1)

    def _whole(self, game: Game, board: _Board, is_played: bool) -> dict[str, Any]:
        saved = _saved.to_data(game)
        seat = seat_of(self._keeper.name, saved) if board.seat is None else board.seat
        data: dict[str, Any] = {"game": saved, "board": board.place, "seat": seat}
        if board.kept.id:
            data["after"] = [board.kept.id, board.kept.steps]
        return data if is_played else data | {"unplayed": True}


def seat_of(name: str, saved: dict[str, Any]) -> int:
    """The person of that name, or else the first."""
    people = [(seat, each["name"]) for seat, each in enumerate(saved["players"]) if not each.get("bot")]
    named = (seat for seat, theirs in people if name_key(theirs) == name_key(name))
    return next(named, people[0][0] if people else 0)


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (mine, theirs) in pairs if mine != theirs), min(len(one), len(other)))


def _shuffles(state: GameState) -> tuple[int, int]:
    return state.record.table.number, state.record.table.reshuffles


def _is_seeded(dealer: Dealer) -> bool:
    return all(list(cards) == shuffled(cards, dealer.seed, *when) for when, cards in dealer.orders.items())


def _nameless(players: Iterable[Player]) -> list[Player]:
    seats = list(players)
    alone = sum(not player.bot for player in seats) == 1
    return [
        player if player.bot else Player(t("table.you") if alone else t("table.player", number=seat), None)
        for seat, player in enumerate(seats, 1)
    ]
