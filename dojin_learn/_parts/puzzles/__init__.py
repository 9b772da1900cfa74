"""A puzzle to play, the home page's card of them, and a puzzle as a question to vote on."""

from .choice import as_choice
from .home import Puzzles
from .solving import LessonLink, PuzzlePart

__all__ = ["LessonLink", "PuzzlePart", "Puzzles", "as_choice"]
