"""What every kind of question has."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from types import FunctionType
from typing import Any, Generic, TypedDict, TypeVar, cast

from .._base import door
from .._base.errors import DojinError
from .._base.sums_in_text import prose
from .._base.text import brief, current_language, speaking, t

Value = TypeVar("Value")
Words = str | Callable[[], str]  # a function is called when its words are first needed


class Deferred(Generic[Value]):
    """A part of a question that may be given as a function. Marking a class's work needs few of them."""

    def __init__(self, usual: Value) -> None:
        self._usual = usual

    def __set_name__(self, _owner: type, name: str) -> None:
        self._name = name

    def __get__(self, question: Any, _owner: type | None = None) -> Value:
        found = vars(question).get(self._name, self._usual) if question is not None else self._usual
        if callable(found):
            found = vars(question)[self._name] = question.said(found)
        return cast("Value", found)

    def __set__(self, question: Any, value: Value | Callable[[], Value]) -> None:
        vars(question)[self._name] = value


@dataclass(frozen=True)
class Result:
    """How an answer was marked."""

    correct: bool
    message: str
    mistake: str | None = None  # the listed wrong answer that was recognised
    readable: bool = True  # False for text that is no answer yet, and so no miss

    def __bool__(self) -> bool:
        return self.correct


class Help(TypedDict, total=False):
    """The keywords that every question takes."""

    hints: Iterable[str] | Callable[[], tuple[str, ...]]
    solution: Words
    figure: Words
    solution_figure: Words


class Shown:
    """What a notebook shows as a widget, in the language that it was made in."""

    def __init__(self) -> None:
        self._language = current_language()

    def said(self, words: Value | Callable[[], Value]) -> Value:
        """Deferred words are in the language that it was made in, whenever they are asked for."""
        if not callable(words):
            return words
        with speaking(self._language):
            return words()

    def _repr_mimebundle_(self, **_: Any) -> Any:
        with speaking(self._language):
            return door.widget(self)._repr_mimebundle_()


class Question(Shown):
    """A prompt with hints in stages and a worked answer. Texts are plain; figures are trusted HTML."""

    kind = "number"
    options: tuple[str, ...] = ()
    cards: tuple[int, ...] = ()  # the options, where they are drawn as cards
    id = Deferred("")  # with `seed`, what a hand-in knows the question by
    seed: int | None = None
    drawn = Deferred[dict[str, str]]({})  # in a teacher's lesson, each value that chance gave, as a formula
    prompt = Deferred("")
    hints = Deferred[tuple[str, ...]](())
    solution = Deferred("")
    figure = Deferred("")
    solution_figure = Deferred("")

    def __init__(
        self,
        prompt: Words,
        *,
        hints: Iterable[str] | Callable[[], tuple[str, ...]] = (),
        solution: Words = "",
        figure: Words = "",
        solution_figure: Words = "",
    ) -> None:
        super().__init__()
        self.prompt = _words(prompt, "prompt")
        if not callable(hints):
            stages = hints if isinstance(hints, Iterable) and not isinstance(hints, str) else [hints]
            hints = tuple(sentence(hint, "hints") for hint in stages)
        self.hints = hints
        self.solution = solution and _words(solution, "solution")
        self.figure, self.solution_figure = figure, solution_figure

    @property
    def answer_text(self) -> str:
        """The right answer, as it is shown and as `check` accepts it."""
        raise NotImplementedError

    @property
    def wrong_answers(self) -> dict[str, str]:
        """Each listed mistake, written like `answer_text`, with its message."""
        raise NotImplementedError

    def check(self, text: str) -> Result:
        """Mark an answer. Text that can't be read is a result too."""
        raise NotImplementedError

    def __repr__(self) -> str:
        with speaking(self._language):
            return f"{type(self).__name__}: {prose(self.prompt)}"


def look(question: Question) -> object:
    """Equal for two questions that a pupil would call the same."""
    return question.prompt, question.figure, frozenset(question.options)


def sentence(text: object, name: str) -> str:
    if not isinstance(text, str) or not text.strip():
        raise DojinError(t("exercises.not_text", name=name, given=brief(text)))
    return text


def _words(text: Words, name: str) -> Words:
    return text if isinstance(text, FunctionType | partial) else sentence(text, name)


def listed(mistakes: Mapping[Any, Words] | None) -> list[tuple[Any, Words]]:
    if mistakes is not None and not isinstance(mistakes, dict | Mapping):
        raise DojinError(t("exercises.not_mapping", example='{-9: "…"}', given=brief(mistakes)))
    return [(wrong, _words(message, "mistakes")) for wrong, message in (mistakes or {}).items()]
