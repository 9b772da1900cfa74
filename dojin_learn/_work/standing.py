"""How a pupil stands on one question, from her tries at it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from .._lesson.prediction import OneTry, Prediction
from .._lesson.question import Question, Result
from .sheet import Answer

MISSES_WHEN_STUCK = 2
Checked = tuple[str, Result]


class Standing(NamedTuple):
    misses: tuple[Checked, ...]  # in order, up to the right answer
    right: Checked | None
    revealed: bool  # she asked to be shown the answer before she found it
    closed: bool  # it takes no more tries
    counts: bool  # for or against her, which a prediction doesn't

    @property
    def solved(self) -> bool:
        return self.right is not None

    @property
    def tried(self) -> bool:
        return bool(self.misses or self.right or self.revealed)

    @property
    def first_right(self) -> bool:
        return self.solved and not self.misses

    @property
    def stuck(self) -> bool:
        return not self.closed and len(self.misses) >= MISSES_WHEN_STUCK

    @property
    def mistake(self) -> Checked | None:
        """The first of the question's listed mistakes that she made."""
        return next((miss for miss in self.misses if miss[1].mistake), None)

    @property
    def state(self) -> Literal["open", "wrong", "right"]:
        return "right" if self.solved else "wrong" if self.tried and self.counts else "open"

    @property
    def mark(self) -> Literal["first", "later", "shown", "wrong"] | None:
        if self.solved:
            return "later" if self.misses else "first"
        return "shown" if self.revealed else "wrong" if self.misses else None


def standing(question: Question, answer: Answer, attempts: Iterable[str]) -> Standing:
    """In the current language. Text that is no answer is no try."""
    misses: list[Checked] = []
    right, closed = None, False
    for text in attempts:
        result = question.check(text)
        if result.correct:
            right = text, result
        elif result.readable:
            misses.append((text, result))
        if closed := bool(right or (misses and isinstance(question, OneTry))):
            break
    revealed, counts = answer.revealed and not right, not isinstance(question, Prediction)
    return Standing(tuple(misses), right, revealed, closed or revealed or answer.ended, counts)
