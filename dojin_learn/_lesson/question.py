"""What every kind of question has."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from types import FunctionType
from typing import Any, Generic, NamedTuple, TypedDict, TypeVar, cast

from markupsafe import Markup

from .._base import door
from .._base.errors import DojinError
from .._base.sums_in_text import prose
from .._base.text import brief, current_language, speaking, t
from .._draw.cards import card
from .._draw.tags import h, markup, tag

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


class Showing(NamedTuple):
    """How a pupil stands at a question, as far as its controls need to know."""

    key: str  # starts each `data-key`
    leads: bool  # its first control takes the focus
    held: str  # the answer that she is putting together
    last: str  # her last try
    tones: Mapping[str, str]  # of each of her tries: "right", "wrong", or "note" where she may not be told
    closed: bool
    gave_up: bool  # she asked to be shown the answer
    drafts: bool  # what she types is kept as she types it


class Shown:
    """What a notebook shows as a widget, in the language that it was made in."""

    def __init__(self) -> None:
        self._language = current_language()

    @property
    def language(self) -> str:
        return self._language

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
    """A prompt with hints in stages and a worked answer. Texts are plain; figures are trusted HTML.

    Each kind in `kinds/` fills in the methods below, and no other code asks which kind a question is.
    """

    kind = ""  # its `data-kind`
    title, send_label = "exercises.question", "exercises.labels.check"  # keys of messages
    is_marked = True  # or else it is for the class to talk about, and no try at it is right
    counts = True  # for or against her
    takes_one_try = False
    takes_one_click = False  # an event that it takes is a whole answer
    is_rewritten = False  # each try takes the place of the one before
    keeps_drafts = False
    lists_tries = False  # since its controls don't show them
    reveals = True  # the answer and its working, once it is closed
    options: tuple[str, ...] = ()
    cards: tuple[int, ...] = ()  # the options, where they are drawn as cards
    # In a hand-in of version 1, "None of the above" was shuffled too. Its "#1" is the first of these.
    places_in_version_1: tuple[int, ...] = ()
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

    def on_a_key(self) -> str:
        """The right answer for a teacher."""
        return self.answer_text

    def in_full(self) -> str:
        """The right answer for a reader who has no working before her."""
        return self.on_a_key()

    def in_words(self, attempt: str) -> str:
        """A try as a reader should see it."""
        raise NotImplementedError

    def in_one_spelling(self, attempt: str) -> str:
        """The same for all tries that are one answer."""
        return self.in_words(attempt)

    def picks(self, text: str) -> tuple[int, ...]:
        """The positions of the options that a try names, by number or in words."""
        return ()

    def option_picture(self, at: int) -> Markup:
        return card(self.cards[at]) if self.cards else markup(prose(self.options[at]))

    def controls(self, showing: Showing) -> Markup:
        """They stand in a form, before its buttons. They hold nothing of the answer."""
        raise NotImplementedError

    def take(self, held: str, action: str, value: str) -> str | None:
        """What she holds after an event from those controls. None if it is not one of theirs."""
        raise NotImplementedError

    def sent(self, typed: str, held: str) -> str:
        """Her try when she sends the form, whose field "answer" has `typed`."""
        return typed

    def after(self, attempt: str, *, is_withheld: bool) -> str:
        """What follows a try at a question that is not marked."""
        raise NotImplementedError

    def on_paper(self, *, is_guess: bool) -> Markup:
        """The place for her answer, in the classes of `paper.css`."""
        raise NotImplementedError

    def __repr__(self) -> str:
        with speaking(self._language):
            return f"{type(self).__name__}: {prose(self.prompt)}"


def look(question: Question) -> object:
    """Equal for two questions that a pupil would call the same."""
    return question.prompt, question.figure, frozenset(question.options)


def blank(label: str, *, long: bool = False) -> Markup:
    """A line to write on, on paper."""
    return h(f"print.lesson.{label}") + tag("span", class_="blank long" if long else "blank")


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
