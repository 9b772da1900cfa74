"""How a pupil stands on one question, from her tries at it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from .._lesson.question import Question, Result
from .sheet import Answer

MISSES_WHEN_STUCK = 2
Checked = tuple[str, Result]


class Standing(NamedTuple):
    misses: tuple[Checked, ...]  # in order, up to the right answer
    right: Checked | None
    revealed: bool  # she asked to be shown the answer before she found it
    closed: bool  # it takes no more tries
    counts: bool  # for or against her, which a prediction, a vote and an explanation don't

    @property
    def solved(self) -> bool:
        return self.right is not None

    @property
    def tried(self) -> bool:
        return bool(self.misses or self.right or self.revealed)

    @property
    def done(self) -> bool:
        """Nothing more is asked of her, though she may still rewrite an explanation."""
        return self.closed or (self.tried and not self.counts)

    @property
    def last(self) -> str:
        return self.right[0] if self.right else self.misses[-1][0] if self.misses else ""

    @property
    def first_right(self) -> bool:
        return self.solved and not self.misses

    @property
    def stuck(self) -> bool:
        return self.counts and not self.closed and len(self.misses) >= MISSES_WHEN_STUCK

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
        if closed := bool(right or (misses and question.takes_one_try)):
            break
    revealed = answer.revealed and not right
    return Standing(tuple(misses), right, revealed, closed or revealed or answer.ended, question.counts)
