"""The board's parts, each on its own. All follow one game, whoever moves it."""

from abc import abstractmethod
from collections.abc import Iterable

from markupsafe import Markup

from ..._base.checks import instance, whole
from ..._base.signal import Signal
from ..._base.text import t
from ..._draw.table import grid_picture, view_picture
from ..._engine.view import is_over
from ..._play.game import Game, state_of
from ..._play.players import MOST_TURNS
from ..._work.work import Work
from ..part import Download, Event, Part
from . import felt
from .odds import odds_panel
from .results import scores_panel
from .scene import live, moment


class GamePart(Part):
    """A part that draws a game, and never while another thread changes it."""

    def __init__(self, work: Work, language: str, game: Game) -> None:
        super().__init__(work, language)
        self.game = instance(game, Game, "game=Game()")
        self.state = state_of(game)

    @abstractmethod
    def drawn(self) -> Markup: ...

    def html(self) -> Markup:
        with self.state.lock:
            return self.drawn()

    def summary(self) -> str:
        return t(f"board.summaries.{type(self).__name__}")

    def follows(self) -> Iterable[Signal]:
        return [self.state.changed]


class Playable(GamePart):
    """A part whose clicks move the game."""

    def handle(self, event: Event) -> Download | None:
        with self.state.together():
            if event.action == "move" and self.may_move(event):
                self.game.move(event.value)
            elif event.action in ("step", "run"):
                self._let_bots_play(1 if event.action == "step" else MOST_TURNS)
        return None

    def may_move(self, event: Event) -> bool:
        """Not on a table that has changed since the click."""
        view = self.game.view()
        return event.value in view.legal_moves and event.moment in ("", moment(view))

    def _let_bots_play(self, most_turns: int) -> None:
        for _ in range(most_turns):
            if is_over(self.game.view()):
                break
            self.game.step()


class Cards(Playable):
    def __init__(self, work: Work, language: str, game: Game, seat: int = 0) -> None:
        super().__init__(work, language, game)
        self.seat = whole(seat, "seat", 0, len(game.players) - 1)
        work.boards.follow(game)

    def drawn(self) -> Markup:
        scene = live(self.state, self.state.steps())
        seated = self.seat < len(scene.names)  # New game can bring a smaller table
        cards = felt.seat_cards(scene, self.seat) if seated else t("board.setup.nobody")
        return felt.felt(scene, "alone", cards)

    def still(self) -> Markup:
        grids = self.game.view().grids
        return grid_picture(grids[self.seat]) if self.seat < len(grids) else self.html()


class Piles(Playable):
    """With the sentence on what to do, and the moves that have no card to click."""

    def __init__(self, work: Work, language: str, game: Game) -> None:
        super().__init__(work, language, game)
        work.boards.follow(game)

    def drawn(self) -> Markup:
        scene = live(self.state, self.state.steps())
        return felt.felt(scene, "alone", felt.status(scene), felt.piles(scene))

    def still(self) -> Markup:
        return view_picture(self.game.view(), self.state.names)


class Odds(GamePart):
    def drawn(self) -> Markup:
        return odds_panel(self.game.view())


class Scores(GamePart):
    def drawn(self) -> Markup:
        return scores_panel(self.game, len(self.game.scores))
