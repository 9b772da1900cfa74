"""All that one pupil has done in this kernel."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from threading import RLock
from weakref import WeakKeyDictionary

from .. import _saved
from .._game import Game
from .._shuffle import Dealer
from .._text import current_language
from . import format
from .format import Answer, HandIn, Saved


@dataclass(eq=False)
class Kept:
    """A game as it last stood. Its dealer tells an undo, which keeps it, from a new game."""

    saved: Saved
    dealer: Dealer | None = None  # None: loaded, and not on a board yet


class Work:
    """A game's lock is always taken before this one's, so no game is touched while `lock` is held."""

    def __init__(self) -> None:
        self.lock = RLock()
        self.watchers: list[Callable[[], None]] = []  # called after every change
        self.answer_watchers: list[Callable[[], None]] = []  # not called for moves, which must stay quick
        self._boards: WeakKeyDictionary[Game, None] = WeakKeyDictionary()  # the latest last
        self._empty()

    def _empty(self) -> None:
        self.sheet = HandIn(sittings=[os.urandom(8).hex()])
        self._kept: list[Kept] = []

    def changed(self, *, answers: bool = True) -> None:
        for watcher in [*(self.answer_watchers if answers else ()), *self.watchers]:
            watcher()

    def answer(self, id: str, seed: int | None) -> Answer:
        return self.sheet.answers.get((id, seed)) or Answer(id, seed)

    def note(self, news: Answer) -> None:
        with self.lock:
            self.sheet.answers.setdefault((news.id, news.seed), Answer(news.id, news.seed)).absorb(news)
        self.changed()

    def games(self) -> list[Kept]:
        with self.lock:
            return [self._kept[at] for at in format.furthest([kept.saved for kept in self._kept])]

    def text(self) -> str:
        with self.lock:
            self.sheet.language = current_language()
            self.sheet.saved = datetime.now(UTC).isoformat(timespec="seconds")
            return format.to_text(self.sheet, [kept.saved for kept in self.games()])

    def register(self, game: Game) -> None:
        with game._lock:
            with self.lock:
                known = game in self._boards
                self._boards.pop(game, None)
                self._boards[game] = None
            if not known:
                game._watchers.append(lambda: self._keep(game))
                self._go_on_if_untouched(game)
                self._keep(game)

    def merge(self, loaded: HandIn) -> list[Kept]:
        """Add a file's work to this one, before it in time. Gives the file's games, as far as they got."""
        games = [_saved.to_data(game) for game in loaded.games]
        with self.lock:
            sheet = self.sheet
            begun = {id for id, _ in sheet.answers}
            sheet.practice |= {
                id: seed
                for id, seed in loaded.practice.items()
                if id not in sheet.practice or begun.isdisjoint(id.split())
            }
            sheet.name = sheet.name or loaded.name
            sheet.sittings = [*dict.fromkeys(sheet.sittings + loaded.sittings)]
            sheet.answers = format.merged(loaded.answers.values(), sheet.answers.values())
            found = [self._latest(saved) or Kept(saved) for saved in games]
            self._kept = list(dict.fromkeys(found + self._kept))
        for game in self.boards():
            self._go_on_if_untouched(game)
        self.changed()
        return found

    def clear(self) -> None:
        """Forget everything, and deal each board again, for the next pupil at this computer."""
        for game in self.boards():
            with game._lock:
                dealt = game._record.replayed((), Dealer(game.seed, game._record.dealer.up_to(1, 0)))
                again = Game._of(game._players, dealt, game._class_deal)
                again._let_bots_play()
                game._become(again)
        with self.lock:
            self._empty()
        self.changed()

    def boards(self) -> list[Game]:
        """The games that have a board, the latest first."""
        with self.lock:
            return list(self._boards)[::-1]

    def go_on(self, kept: Kept, game: Game, *, same_players: bool = False) -> None:
        """Put a kept game on a board. What was on that board stays in the hand-in."""
        with game._lock:
            if kept.dealer is game._record.dealer:
                return
            opened = _saved.from_data(kept.saved)
            opened._class_deal |= same_players and game._class_deal
            if same_players:  # a file can't hold a learner's own bot
                opened._players = game._players
            opened._let_bots_play()
            kept.dealer = opened._record.dealer
            game._become(opened)

    def _latest(self, saved: Saved) -> Kept | None:
        return next((kept for kept in self.games() if format.continues(kept.saved, saved)), None)

    def _go_on_if_untouched(self, game: Game) -> None:
        """A board at an earlier point of a loaded game goes on to where that stopped."""
        with game._lock:
            now = _saved.to_data(game)
            waiting = [k for k in self.games() if k.dealer is None and format.continues(k.saved, now)]
            if waiting:
                self.go_on(waiting[-1], game, same_players=True)

    def _keep(self, game: Game) -> None:
        dealer, has_person = game._record.dealer, not all(player.bot for player in game._players)
        saved = _saved.to_data(game) if has_person and game._marks else None
        with self.lock:
            kept = next((kept for kept in self._kept if kept.dealer is dealer), None)
            if kept and saved:
                kept.saved = saved
            elif kept:
                self._kept.remove(kept)
            elif saved:
                self._kept.append(Kept(saved, dealer))
        if kept or saved:
            self.changed(answers=False)


work = Work()
