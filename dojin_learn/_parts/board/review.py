"""A review to click: a mistake opens the table as it was, where the turn can be tried again on a copy."""

from markupsafe import Markup

from ..._base.text import current_language, t
from ..._draw.review import mistake_words, review_picture, review_text
from ..._draw.tags import button, h, joined, markup, tag
from ..._draw.words import move_words
from ..._engine.view import View, is_over
from ..._expert.verdict import can_judge, least_mistake, verdict
from ..._play.game import game_of
from ..._play.quality import mistake_of
from ..._play.review import Review, Turn, is_mistake, past_of, worst_decision
from ..._work.work import Work
from ..part import Event, Part
from . import felt
from .components import Playable
from .panel import panel
from .replay import Remark, Replay
from .scene import Scene, live


class ReviewPart(Part):
    """It works on copies, so it never changes the game or a hand-in. The board lends it its own felt."""

    def __init__(self, work: Work, language: str, review: Review) -> None:
        super().__init__(work, language)
        self.review, self.past = review, past_of(review)
        self.replay: Replay | None = None
        self.trial: Trial | None = None
        self._openings = 0
        self._picture = "", Markup()  # with its language

    def handle(self, event: Event) -> None:
        numbers = [str(turn.number) for turn in self.review.turns]
        if event.action == "revisit":
            self.replay = self._replay(numbers.index(event.value)) if event.value in numbers else None
            self.trial = None
        elif event.action == "retry" and self.replay and not self.past.class_deal:
            # In a class deal, other moves would turn up cards that classmates have yet to meet.
            start = self.review.turns[self.replay.turn].decisions[0].view
            self.trial = Trial(self.work, self.language, self.review, start)
        elif child := self.trial or self.replay:
            child.handle(event)

    def scene(self) -> Scene | None:
        """The turn that is looked at or tried again."""
        if not self.replay:
            return None
        if self.trial:
            scene = self.trial.scene()
            again = button(h("review.start_over"), "retry")
            leave = button(
                h("review.leave"), "revisit", self.replay.turn + 1, data_key="leave", data_first=True
            )
        else:
            scene = self.replay.scene()
            again = (
                Markup() if self.past.class_deal else button(h("review.retry"), "retry", data_primary=True)
            )
            # With a key for each opening, the focus follows a click in the list up to the table.
            key = f"close-{self._openings}"
            leave = button(h("review.close"), "revisit", 0, data_key=key, data_first=True)
        scene.controls = joined(scene.controls, again, leave)
        return scene

    def picture(self) -> Markup:
        if self._picture[0] != current_language():
            self._picture = current_language(), review_picture(self.review, action="revisit")
        return self._picture[1]

    def html(self) -> Markup:
        scene = self.scene()
        panes = tag("div.panes", panel("review", h("board.review.title"), self.picture()))
        return tag("div.board", felt.table(scene, "past") if scene else "", panes)

    def summary(self) -> str:
        return review_text(self.review)

    def still(self) -> Markup:
        return review_picture(self.review)

    def _replay(self, place: int) -> Replay:
        self._openings += 1
        game = game_of(self.past.players, self.past.record())
        return Replay(self.work, self.language, game, [_remark(turn) for turn in self.review.turns], place)


class Trial(Playable):
    """The rest of a round once more, with the same cards."""

    def __init__(self, work: Work, language: str, review: Review, view: View) -> None:
        past = past_of(review)
        super().__init__(work, language, game_of(past.seated_for(review.seat), past.record(view)))
        self.review = review

    def handle(self, event: Event) -> None:
        if event.action == "move" and event.value != "deal":  # the next deal is the real game's secret
            super().handle(event)

    def drawn(self) -> Markup:
        return felt.table(self.scene(), "past")

    def scene(self) -> Scene:
        steps = self.state.steps()
        scene = live(self.state, steps)
        if is_over(scene.view):
            score = self.game.scores[-1][self.review.seat]
            scene.status = h("review.tried", score=score, before=self.review.score)
            scene.moves, scene.controls, scene.winners = (), "", ()
        if self.state.marks and can_judge(self.game.rules):
            before, move, _ = steps[self.state.marks[-1] - self.state.record.starts[-1]]
            scene.outcome = joined(markup(_feedback(before, move)), " ", scene.outcome)
        elif not is_over(scene.view):
            scene.outcome = h("review.only_a_copy")
        return scene


def _feedback(view: View, move: str) -> str:
    judged = verdict(view, move)
    kind = "good" if judged.weight < least_mistake(len(view.grids)) else "mistake"
    words = {"move": move_words(move), "advice": move_words(judged.advice)}
    return t(f"review.feedback.{kind}", **words)


def _remark(turn: Turn) -> Remark:
    worst = worst_decision(turn)
    if not is_mistake(turn):
        key = "review.no_mistake" if can_judge(worst.view.rules) else "review.played"
        return Remark(
            worst.view, t(key, number=turn.number, move=move_words(worst.move)), {worst.move: "played"}
        )
    mistake = mistake_of(turn)
    marks = {mistake.move: "played", mistake.advice: "best"}
    return Remark(mistake.view, f"{mistake_words(mistake)} {mistake.reason}", marks)
