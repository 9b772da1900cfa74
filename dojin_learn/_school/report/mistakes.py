"""Which wrong answers are the same mistake."""

from collections.abc import Hashable, Iterable
from typing import Generic, NamedTuple, TypeVar

from ..._lesson import Question, Result
from ..._lesson.numbers import in_one_spelling
from ..._work.standing import Standing

SUMS = "sums."  # starts the id of a sum that the board asked
Who = TypeVar("Who", bound=Hashable)


class Mistake(NamedTuple, Generic[Who]):
    answer: str
    message: str  # "" for a wrong answer that the question doesn't list
    question: Question | None  # with the numbers of the first who made it
    pupils: list[Who]


def commonest(tries: Iterable[tuple[Who, Question, Standing]]) -> list[Mistake[Who]]:
    """The wrong first tries at one question, the one that most pupils made first."""
    found: dict[str, Mistake[Who]] = {}
    for who, question, standing in tries:
        if standing.misses:
            _note(found, who, question, *standing.misses[0])
    return _ranked(found)


def typed(tries: Iterable[tuple[Who, str]]) -> list[Mistake[Who]]:
    """All that was typed for a question that can't be marked."""
    found: dict[str, Mistake[Who]] = {}
    for who, text in tries:
        _note(found, who, None, text, Result(False, ""))
    return _ranked(found)


def wording(message: str) -> str:
    """Pupils with different numbers made the same mistake if they were told the same words."""
    return "".join(filter(str.isalpha, message))


def _note(
    found: dict[str, Mistake[Who]], who: Who, question: Question | None, text: str, result: Result
) -> None:
    spelled = question.in_one_spelling if question else in_one_spelling
    answer, message = (result.mistake, result.message) if result.mistake else (spelled(text), "")
    varies = question is not None and (question.seed is not None or question.id.startswith(SUMS))
    if message or not varies:
        kind = wording(message) if varies else answer
        found.setdefault(kind, Mistake(answer, message, question, [])).pupils.append(who)


def _ranked(found: dict[str, Mistake[Who]]) -> list[Mistake[Who]]:
    once_each = (made._replace(pupils=list(dict.fromkeys(made.pupils))) for made in found.values())
    return sorted(once_each, key=lambda made: (-len(made.pupils), not made.message))
