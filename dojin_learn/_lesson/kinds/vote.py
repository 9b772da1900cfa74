"""A choice that is never marked: the class votes, and then talks about it."""

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from markupsafe import Markup

from ..._base.sums_in_text import prose
from ..._base.text import t
from ..question import Help, Result, Showing, Words, listed
from .choice import Choice
from .kind import Draw, Kind
from .picking import Listed, Option, Picking, Picks


class Vote(Picking):
    """It may have an `answer`. That, the `replies` to other options and the `solution` are its discussion."""

    kind = "vote"
    title = "talk.vote.title"
    is_marked = counts = False
    takes_one_click = takes_one_try = True

    def __init__(
        self,
        prompt: Words,
        options: Iterable[Option],
        answer: Option | None = None,
        *,
        replies: Mapping[Any, Words] | None = None,
        cards: bool = False,
        **help: Unpack[Help],
    ) -> None:
        super().__init__(prompt, options, cards, **help)
        self._answer = () if answer is None else self._positions([answer])
        self._mistakes = {self._positions([option]): reply for option, reply in listed(replies)}

    @classmethod
    def of(cls, choice: Choice) -> "Vote":
        """The same question under the same id, put to a vote."""
        help: Help = {
            "solution": choice.solution,
            "figure": choice.figure,
            "solution_figure": choice.solution_figure,
        }
        vote = cls(choice.prompt, choice.options, choice.answer_text, replies=choice.wrong_answers, **help)
        vote.id, vote.cards = choice.id, choice.cards
        return vote

    def check(self, text: str) -> Result:
        """The same for every option, so that nothing which follows from a try gives the answer away."""
        if self.is_whole(self.picks(str(text))):
            return Result(False, t("talk.vote.cast", vote=self.in_words(str(text))))
        return Result(False, t("exercises.pick.choice"), readable=False)

    def on_a_key(self) -> str:
        return self.answer_text or t("talk.vote.no_key")

    def after(self, attempt: str, *, is_withheld: bool) -> str:
        lines = [self.check(attempt).message]
        if is_withheld:
            return "\n".join([*lines, t("talk.vote.wait")])
        if self._answer:
            lines.append(t("exercises.answer_is", answer=prose(self.answer_text)))
        if reply := self._mistakes.get(self.picks(attempt)):
            lines.append(prose(self.said(reply)))
        return "\n".join(lines)

    def with_pick(self, picks: Picks, at: int) -> Picks:
        return (at,)

    def controls(self, showing: Showing) -> Markup:
        return self.pool(showing, dict.fromkeys(self.picks_shown(showing), "note"))


def read(draw: Draw) -> Vote:
    options = Listed.of(draw)
    if len(right := options.ticked()) > 1 or any(entry.subject.isdigit() for entry in options.entries):
        raise draw.unfit(options.line, "vote_ticks")
    for hint in draw.entries("hint")[:1]:
        draw.doubt(hint.number, "vote_hint")
    help, replies = draw.help() | {"hints": ()}, options.replies(but=right)
    return Vote(draw.prompt(), options.values, *right, replies=replies, cards=options.cards, **help)


KIND = Kind(read, block="vote", takes=("option", "cards"))
