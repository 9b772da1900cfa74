"""The part for each block of a lesson, which is the same in a notebook and on a page."""

from markupsafe import Markup

from .._base.text import speaking, t
from .._lesson import model
from .._lesson.practice import practice_for, question_for
from .._play.game import Game
from .._work.work import Work
from . import board, toys
from .part import Part
from .practice import PracticePart
from .question import QuestionPart


def part_for(
    lesson: model.Lesson, block: model.Block, work: Work, language: str, **board_options: bool
) -> Part | None:
    """None for prose and code. The options, such as `served`, are laid over a board's own."""
    with speaking(language):
        match block:
            case model.Asked():
                return QuestionPart(question_for(block), work, language)
            case model.PracticeSet():
                return PracticePart(practice_for(block), work, language)
            case model.Board():
                work.boards.follow(game := block.game(), place=f"{lesson.id}.{block.name}")
                return board.Board(work, language, game, seat=None, **{**block.options, **board_options})
            case model.Position():
                return board.Position(work, language, Game.from_grids(*block.grids, discard=block.discard))
            case model.Toy():
                return toys.make(block.toy, work, language, **block.options)
            case model.Figure():
                return _Picture(block.html, work, language)
    return None


class _Picture(Part):
    def __init__(self, picture: Markup, work: Work, language: str) -> None:
        super().__init__(work, language)
        self._picture = picture

    def html(self) -> Markup:
        return self._picture

    def summary(self) -> str:
        return t("course.figure")
