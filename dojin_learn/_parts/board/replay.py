"""A game's past, to step through. It never changes the game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ..._base.text import t
from ..._draw.table import view_picture
from ..._draw.tags import button, flag, h, joined, markup, tag
from ..._engine.record import Step
from ..._engine.view import View
from ..._play.game import Game
from ..._work.work import Work
from ..part import Event
from . import felt
from .components import GamePart
from .scene import Scene, watched

PACE = 900  # milliseconds a turn, while it plays


class Remark(NamedTuple):
    """What a review says of a position."""

    view: View
    words: str
    marks: Mapping[str, str]  # a move, and "played" or "best"


class Frame(NamedTuple):
    view: View
    steps: Sequence[Step]  # all of its round's
    made: int  # how many of them led to the view


class Replay(GamePart):
    """It stops after all that `game.step()` would play, or, given remarks, at their positions alone."""

    def __init__(
        self, work: Work, language: str, game: Game, remarks: Sequence[Remark] = (), turn: int = 0
    ) -> None:
        super().__init__(work, language, game)
        self.remarks = {remark.view: remark for remark in remarks}
        self.wanted, self.playing = turn, False
        self._frames: list[Frame] = []
        self._changes = -1  # of the game, when the frames were found

    @property
    def frames(self) -> list[Frame]:
        with self.state.lock:
            if self._changes != self.state.changes:
                self._frames, self._changes = list(self._stops()), self.state.changes
            return self._frames

    @property
    def last(self) -> int:
        return len(self.frames) - 1

    @property
    def turn(self) -> int:
        return max(0, min(self.wanted, self.last))

    @property
    def view(self) -> View:
        return self.frames[self.turn].view

    def handle(self, event: Event) -> None:
        match event.action:
            case "turn" if event.value.isdecimal() and len(event.value) < 10:
                self.wanted, self.playing = int(event.value), False
            case "back" | "forward":
                self.wanted, self.playing = self.turn + (1 if event.action == "forward" else -1), False
            case "play":
                self.playing = not self.playing
                self.wanted = 0 if self.playing and self.turn == self.last else self.turn
            case "tick" if self.playing:
                self.wanted = self.turn + 1
                self.playing = self.turn < self.last

    def drawn(self) -> Markup:
        return tag("div.board", felt.table(self.scene(), "past"))

    def still(self) -> Markup:
        return view_picture(self.view, self.state.names)

    def scene(self) -> Scene:
        view, steps, made = self.frames[self.turn]
        scene = watched(self.state, view, steps[:made])
        scene.controls = self._controls(view)
        if remark := self.remarks.get(view):
            scene.status = markup(remark.words)
            for move, how in remark.marks.items():
                scene.mark(move, how)
        else:
            scene.near = steps[made - 1].before.seat if made else view.seat
        return scene

    def _controls(self, view: View) -> Markup:
        def stepper(action: str, at_end: bool) -> Markup:
            return button(h(f"board.replay.{action}"), action, data_repeats=True, aria_disabled=flag(at_end))

        place = t("board.replay.place", round=view.round, turn=self.turn, last=self.last)
        slider = tag(
            "input.timeline",
            type="range",
            min=0,
            max=self.last,
            value=self.turn,
            data_change="turn",
            aria_label=t("board.replay.slider"),
            aria_valuetext=place,
        )
        return joined(
            stepper("back", self.turn == 0),
            slider,
            stepper("forward", self.turn == self.last),
            button(h("board.replay.pause" if self.playing else "board.replay.play"), "play"),
            "" if self.remarks else tag("span.whereabouts", place),
            tag("span", data_tick="tick", data_wait=PACE) if self.playing else "",
        )

    def _stops(self) -> Iterator[Frame]:
        record = self.state.record
        for index in range(len(record.rounds)):
            steps = self.state.steps(index)
            views = [steps[0].before if steps else record.table.view(), *(step.after for step in steps)]
            for made, view in enumerate(views):
                between_turns = (
                    made in (0, len(steps)) or view.phase == "choose" or view.seat != views[made - 1].seat
                )
                if view in self.remarks if self.remarks else between_turns:
                    yield Frame(view, steps, made)
