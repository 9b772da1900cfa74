"""What the reader hands to a kind of question. The reader imports the kinds, so they can't import it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from ..grammar.tree import Node
from ..question import Help, Question, Words


class Line(NamedTuple):
    number: int
    text: str


@dataclass(eq=False)
class Entry:
    """An option, or a line such as `wrong a + b if a > 0: words`."""

    number: int
    text: str
    subject: str = ""  # the wrong answer, or what stands in an option's box
    condition: tuple[Line, Node] | None = None
    reply: Entry | None = None  # an option's

    @cached_property
    def line(self) -> Line:
        return Line(self.number, self.text)

    @cached_property
    def subject_line(self) -> Line:
        return Line(self.number, self.subject)


class Draw(Protocol):
    """A question's text with one set of numbers. A `key` is a keyword of `keywords.fields`, or "option"."""

    in_course: bool
    allows_equal_options: bool

    # Its lines

    @property
    def number(self) -> int:
        """That of the block's first line."""

    def setting(self, key: str) -> Line | None: ...

    def choice(self, key: str, table: str) -> str:
        """The keyword of that table which a setting names, or "" if there is no such line."""

    def entries(self, key: str) -> list[Entry]:
        """Those whose condition holds."""

    def options(self) -> tuple[list[Entry], list[Entry]]:
        """As they are shown, and as they are before any is kept for the end. It shuffles, so call it once."""

    def holds(self, entry: Entry) -> bool: ...

    # Its words. A `Words` may wait until it is read, which is what makes marking a class quick.

    def prompt(self) -> Words: ...

    def help(self) -> Help: ...

    def reply(self, entry: Entry) -> Words: ...

    def filled(self, line: Line) -> str:
        """An option's words, whose sums may be false."""

    @staticmethod
    def folded(text: str) -> str:
        """The same for any letter case, digits and keyboard."""

    @staticmethod
    def mentioned(table: str, text: str) -> frozenset[str]:
        """The keywords of that table whose phrases stand in the text."""

    # Its formulas

    @property
    def names(self) -> dict[str, Any]: ...

    def parsed(self, line: Line, *, as_answer: bool = False) -> Node: ...

    def value(self, line: Line, node: Node | None = None) -> Any: ...

    def pay_for(self, question: Question) -> None:
        """Count a question that something else has made against the file's budget."""

    # What is wrong with it. A `message` is a key of `format.toml`.

    @property
    def is_being_checked(self) -> bool:
        """The file is being read, so checks that only give a better message are worth their time."""

    def fault(self, line: int, message: str, /, **values: object) -> Exception: ...

    def unfit(self, line: int, message: str, /, **values: object) -> Exception:
        """These numbers won't do, but others may."""

    def equal_options(self, line: int, given: object, right: object) -> Exception:
        """As `unfit`, unless all numbers give two options of one value."""

    def doubt(self, line: int, message: str, /, **values: object) -> None:
        """It stops a file that is being written, but not one that pupils have answered."""


class Kind(NamedTuple):
    read: Callable[[Draw], Question]
    line: str = ""  # the line that asks for it in a question's block,
    block: str = ""  # or else its own block
    takes: tuple[str, ...] = ()  # of the lines that not every kind takes
    fits: Callable[[Sequence[Entry]], bool] = lambda options: True  # where kinds share their `line`
    needs_prompt: bool = True
