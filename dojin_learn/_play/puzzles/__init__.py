"""Positions to solve: the numbered puzzles, and a pupil's own mistakes.

A move is judged by what could be seen, and never by the card that then turns up.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..._engine.view import View

State = Literal["open", "wrong", "right"]
PREFIX = "puzzle."


def is_puzzle(id: str) -> bool:
    """Whether a question in the record is one. It belongs to no lesson, and counts towards no mark."""
    return re.match(rf"{re.escape(PREFIX)}([0-9]|own-)", id) is not None


class Line(NamedTuple):
    """Where some moves lead."""

    view: View  # on which the next move is to be made, or the last one was
    state: State


class Solution(NamedTuple):
    view: View
    best: tuple[str, ...]
    paragraphs: list[str]
    played: str = ""  # in her own game


class Solvable(ABC):
    @property
    @abstractmethod
    def id(self) -> str:
        """What the record knows it by."""

    @abstractmethod
    def follow(self, moves: Sequence[str]) -> Line | None:
        """None if they can't be played."""

    @abstractmethod
    def solution(self) -> Solution: ...
