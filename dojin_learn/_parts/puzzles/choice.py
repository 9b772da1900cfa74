"""A numbered puzzle as a plain choice, for a class to vote on."""

from ..._base.text import percent, t
from ..._draw import puzzles as drawn
from ..._lesson import Choice
from ..._play.puzzles.numbered import Puzzle, candidates


def as_choice(puzzle: Puzzle) -> Choice:
    """In the current language. Equal moves are one option, so one is right, and their order tells nothing."""
    groups = sorted(candidates(puzzle), key=lambda moves: puzzle.view.legal_moves.index(moves[0]))
    chances, places = puzzle.chances, 1 if puzzle.exact else 0
    mistakes = {
        drawn.moves_words(moves): t(
            "puzzles.wins", move=drawn.moves_words(moves), chance=percent(chances[moves[0]], places)
        )
        for moves in groups
        if moves != puzzle.best
    }
    choice = Choice(
        f"{drawn.title(puzzle)}\n{drawn.prompt(puzzle)}",
        map(drawn.moves_words, groups),
        drawn.moves_words(puzzle.best),
        mistakes=mistakes,
        hints=[t(f"puzzles.hints.{puzzle.theme}")],
        solution=puzzle.reason,
        figure=drawn.position_picture(puzzle),
        solution_figure=drawn.chances_picture(puzzle),
    )
    choice.id = f"{puzzle.id}-vote"
    return choice
