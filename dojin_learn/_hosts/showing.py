"""What lies behind `_base.door`: how each of the package's objects is shown."""

from .._base.text import current_language
from .._chance.distribution import Distribution
from .._chance.exact import Exact, is_chance
from .._draw import charts, matches, puzzles, review, table
from .._draw.words import table_text
from .._engine.grid import Grid
from .._engine.view import View
from .._play.game import Game, state_of
from .._play.match.league import League
from .._play.match.result import Comparison
from .._play.puzzles.numbered import Puzzle
from .._play.review import Review


def picture(thing: object) -> str:
    match thing:
        case Grid():
            return table.grid_picture(thing)
        case View():
            return table.view_picture(thing)
        case Game():
            with state_of(thing).lock:
                return table.view_picture(thing.view(), state_of(thing).names, thing.scores)
        case Distribution():
            return charts.distribution_picture(thing)
        case Exact():
            return charts.exact_picture(thing, thing.working, is_chance(thing))
        case Comparison():
            return matches.comparison_picture(thing)
        case League():
            return matches.league_picture(thing)
        case Review():
            return review.review_picture(thing)
        case Puzzle():
            return puzzles.puzzle_picture(thing)
    raise TypeError(type(thing))


def words(thing: object) -> str:
    match thing:
        case Game():
            return table_text(thing.view(), state_of(thing).names)
        case Comparison():
            return matches.comparison_text(thing)
        case League():
            return matches.league_text(thing)
        case Review():
            return review.review_text(thing)
        case Puzzle():
            return puzzles.puzzle_text(thing)
    raise TypeError(type(thing))


def widget(thing: object, **options: bool) -> object:
    # A terminal that only prints a game must not pay for importing ipywidgets.
    from .._course import catalogue
    from .._lesson import Practice, Question, Varied
    from .._parts.board.review import ReviewPart
    from .._parts.part import Part
    from .._parts.practice import PracticePart
    from .._parts.puzzles import LessonLink, PuzzlePart
    from .._parts.question import QuestionPart
    from .board import Board
    from .notebook import PartWidget, notebook_work

    def link(id: str) -> LessonLink:
        """Her notebook may lie anywhere, so a lesson is named by its file."""
        return LessonLink(f"{catalogue.lesson(id).title} ({catalogue.slugs()[id]}.ipynb)", "")

    match thing:
        case Part():
            return PartWidget(thing)
        case Game():
            return Board(thing, **options)
        case Question() | Varied():
            return PartWidget(QuestionPart(thing, notebook_work(), current_language()))
        case Practice():
            return PartWidget(PracticePart(thing, notebook_work(), current_language()))
        case Review():
            return PartWidget(ReviewPart(notebook_work(), current_language(), thing))
        case Puzzle():
            return PartWidget(PuzzlePart(notebook_work(), current_language(), thing, link))
    raise TypeError(type(thing))
