"""The coach and the review. Both are slow to work out, so each is found when it is wanted, and kept."""

from collections.abc import Sequence

from markupsafe import Markup

from ..._base.text import current_language
from ..._draw.coach import advice_picture
from ..._draw.tags import button, flag, h, named, tag
from ..._engine.view import View, is_over
from ..._play.coach import advise
from ..._play.game import Game, state_of
from ..._work.work import Work
from ..part import Event
from .panel import panel
from .review import ReviewPart
from .scene import Scene


class Coach:
    """It speaks when asked, until that turn is over."""

    def __init__(self) -> None:
        self._asked_in: tuple[object, ...] = ()
        self._about: tuple[object, ...] = ()  # what the advice was found for
        self._best, self._advice = "", Markup()

    def ask(self, view: View) -> None:
        self._asked_in = _turn_of(view)

    def panel(self, scene: Scene, own_turn: bool, *, sums: bool) -> Markup:
        view = scene.view
        if own_turn and self._asked_in == _turn_of(view):
            if self._about != (about := (view, sums, current_language())):
                advice = advise(view, sums=sums)
                self._best, self._advice = advice[0].move, advice_picture(advice, sums=sums)
                self._about = about
            scene.mark(self._best, "best")
            body = self._advice
        else:
            self._asked_in = ()
            ask = button(h("board.coach.ask"), "coach", aria_disabled=flag(not own_turn))
            body = tag("div.row", ask, tag("p.small", h("board.coach.about")))
        return panel("coach", h("board.panels.coach"), tag("div", body, aria_live="polite"))


def _turn_of(view: View) -> tuple[object, ...]:
    return view.round, view.turns, view.seat, view.phase == "opening"


class Reviewer:
    """The review of the round that has just ended. It comes after the round's end is drawn, or on request."""

    def __init__(self, work: Work, game: Game, *, on_request: bool) -> None:
        self.work, self.game, self.on_request = work, game, on_request
        self.forget()

    def forget(self) -> None:
        self.part: ReviewPart | None = None

    @property
    def looks_back(self) -> bool:
        """Whether the felt shows a past turn, so that a move is not meant for the game."""
        return bool(self.part and self.part.replay)

    def handle(self, event: Event, people: Sequence[int]) -> None:
        seats = {"": people[0]} | {str(seat): seat for seat in people}
        if event.action == "review" and event.value in seats and is_over(self.game.view()):
            self.part = ReviewPart(self.work, current_language(), self.game.review(seats[event.value]))
        elif self.part:
            self.part.handle(event)

    def scene(self) -> Scene | None:
        return self.part.scene() if self.part else None

    def panel(self, people: Sequence[int]) -> Markup:
        title = h("board.review.title")
        if not self.part:
            ask = button(h("board.review.ask"), "review", data_tick=None if self.on_request else "review")
            return panel("review", title, tag("div.row", ask))
        names, shown = state_of(self.game).names, self.part.review.seat
        seats = (
            button(named(names[seat]), "review", seat, aria_pressed=flag(seat == shown)) for seat in people
        )
        return panel("review", title, tag("div.row", *seats) if len(people) > 1 else "", self.part.picture())
