"""A position to edit: click a card, then say what it should be."""

from collections.abc import Sequence

from markupsafe import Markup

from ..._base.errors import DojinError
from ..._base.text import t
from ..._draw.cards import card
from ..._draw.table import view_picture
from ..._draw.tags import button, h, markup, tag
from ..._draw.words import seat_names
from ..._engine.rules import Rules
from ..._engine.slots import SLOTS
from ..._engine.view import View
from ..._play.game import Game, state_of
from ..._work.work import Work
from ..part import Event, Part
from . import felt
from .scene import bare


class Position(Part):
    """It starts from what shows in `game`, which `Game.from_grids` made."""

    def __init__(self, work: Work, language: str, game: Game) -> None:
        super().__init__(work, language)
        self.game, self.refusal = game, ""
        self.picked: tuple[int, str] | None = None  # a seat, and a slot or "discards"

    @property
    def view(self) -> View:
        return self.game.view()

    def show(self, view: View) -> None:
        """Take on another position."""
        game = self._laid([grid.cards for grid in view.grids], (view.discards or (0,))[-1], view.rules)
        if game.view() != view:
            raise DojinError(t("board.position.not_start"))
        self.game, self.picked = game, None

    def handle(self, event: Event) -> None:
        self.refusal = ""
        if event.action == "pick":
            places = [(seat, slot) for seat in range(len(self.view.grids)) for slot in SLOTS]
            named = {f"{seat} {place}": (seat, place) for seat, place in [*places, (0, "discards")]}
            self.picked = None if named.get(event.value) == self.picked else named.get(event.value)
        elif event.action == "put" and self.picked and event.value in self._choices():
            try:
                self._put(*self.picked, self._choices()[event.value])
            except DojinError as error:
                self.refusal = str(error)

    def html(self) -> Markup:
        scene = bare(state_of(self.game), self.view, ())
        scene.names = seat_names(self.view)
        scene.editable, scene.lit, scene.status = True, None, h("board.position.pick")
        if self.picked:
            scene.near, place = self.picked
            scene.marked = {self.picked: "asked"}
            key = "board.position.discard" if place == "discards" else "board.position.slot"
            scene.status = h(key, slot=place, name=scene.names[scene.near])
        if self.refusal:
            scene.outcome = markup(self.refusal)
        scene.controls = tag("div.palette", *map(self._choice, self._choices().items()), dir="ltr")
        return tag("div.board", felt.table(scene, "editor"))

    def still(self) -> Markup:
        return view_picture(self.view)

    def summary(self) -> str:
        return t("board.summaries.Position")

    def _choices(self) -> dict[str, int | None]:
        values: dict[str, int | None] = {str(value): value for value in sorted(self.game.rules.deck)}
        return values if self.picked == (0, "discards") else values | {"?": None}

    def _choice(self, choice: tuple[str, int | None]) -> Markup:
        word, value = choice
        label = t("board.position.down") if value is None else t("board.position.card", card=value)
        return button(card(value), "put", word, aria_label=label, disabled=not self.picked)

    def _put(self, seat: int, place: str, value: int | None) -> None:
        grids, discard = [list(grid.cards) for grid in self.view.grids], self.view.discards[-1]
        if place in SLOTS:
            grids[seat][SLOTS.index(place)] = value
        elif value is not None:
            discard = value
        self.game = self._laid(grids, discard, self.game.rules)

    def _laid(self, grids: Sequence[Sequence[int | None]], discard: int, rules: Rules) -> Game:
        """These cards, with None for a face-down one. It raises if the deck can't make them."""
        words = [["?" if value is None else str(value) for value in grid] for grid in grids]
        texts = (" / ".join(" ".join(grid[row : row + 4]) for row in (0, 4, 8)) for grid in words)
        return Game.from_grids(*texts, discard=discard, rules=rules, seed=self.game.seed)
