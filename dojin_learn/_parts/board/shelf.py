"""Putting another game on a board, and keeping the one that was there."""

from copy import copy
from itertools import count

from ..._base.checks import faults_at
from ..._base.files import format_of, parse_json
from ..._base.text import t
from ..._play.game import Game, state_of
from ..._play.saved import from_data
from ..._work import handin
from ..._work.contents import MOST_BYTES
from ..who import WhoPart

MOST_KEPT = 20


class Shelf:
    """Each way to change the game gives what to tell the pupil."""

    def __init__(self, who: WhoPart, game: Game) -> None:
        self.who, self.game = who, game
        self.games: dict[str, Game] = {}  # a number is never used again, so a stale click finds nothing
        self._numbers = count()

    def switch_to(self, other: Game) -> str:
        before = copy(self.game)
        state_of(self.game).become(state_of(other))
        return self._keep(before)

    def resume(self, number: str) -> str:
        return self.switch_to(self.games.pop(number)) if number in self.games else ""

    def open(self, name: str, content: bytes) -> str:
        """A saved game or a hand-in."""
        with faults_at(name):
            if format_of(data := parse_json(content, MOST_BYTES)) == handin.FORMAT:
                before, dealer = copy(self.game), state_of(self.game).record.dealer
                self.who.load(name, content, self.game)
                replaced = dealer is not state_of(self.game).record.dealer
                return self._keep(before) if replaced else ""
            opened = from_data(data)
            state_of(opened).let_bots_play()
            return self.switch_to(opened)

    def _keep(self, before: Game) -> str:
        begun = bool(state_of(before).marks)
        if begun:
            self.games[str(next(self._numbers))] = before
        # Going back to a class deal after another look at its cards would be an undo.
        self.games = {
            number: game
            for number, game in list(self.games.items())[-MOST_KEPT:]
            if not (state_of(game).class_deal and game.seed == self.game.seed)
        }
        if not begun or before.over:
            return ""
        return t("board.kept" if before in self.games.values() else "board.first_try_kept")
