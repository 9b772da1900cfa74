"""A puzzle as it is asked, and its answer."""

from collections.abc import Sequence

from markupsafe import Markup

from .._base.text import entry, isolated, number, percent, t
from .._chance.last_turn_working import steps
from .._chance.pools import face_down_pool
from .._engine.view import View
from .._play.puzzles.numbered import Puzzle, candidates
from . import layout
from .bars import track
from .cards import chip
from .colours import GOOD, GREY
from .table import view_picture
from .tags import block, h, joined, markup, tag
from .words import move_words, table_text


def names() -> tuple[str, str]:
    return t("table.you"), t("puzzles.opponent")


def title(puzzle: Puzzle) -> str:
    return t("puzzles.title", number=puzzle.number, difficulty=t(f"puzzles.difficulty.{puzzle.difficulty}"))


def prompt(puzzle: Puzzle) -> str:
    return t("puzzles.ask_last" if puzzle.exact else "puzzles.ask")


def moves_words(moves: Sequence[str]) -> str:
    """Moves that are as good as each other, such as "swap with C3 or D3"."""
    either = str(entry("puzzles.or"))
    if all(move.startswith("swap") for move in moves):
        return move_words("swap " + either.join(isolated(move.split()[1]) for move in moves))
    return either.join(map(move_words, moves))


def puzzle_text(puzzle: Puzzle) -> str:
    return "\n".join([title(puzzle), prompt(puzzle), table_text(puzzle.view, names())])


def puzzle_picture(puzzle: Puzzle) -> Markup:
    return block(layout.heading(markup(title(puzzle))), markup(prompt(puzzle)), position_picture(puzzle))


def position_picture(puzzle: Puzzle) -> Markup:
    return view_picture(puzzle.view, names()) + unseen_cards(puzzle.view)


def unseen_cards(view: View) -> Markup:
    """A table shows only the top discard, and the counting needs them all."""
    pool = face_down_pool(view)
    cells = (
        tag("span", chip(card), tag("span", number(count)), style="display:inline-grid;text-align:center")
        for card, count in pool.items()
    )
    counts = tag(
        "div", *cells, dir="ltr", style="display:inline-flex;flex-wrap:wrap;gap:.2em;font-size:.95em"
    )
    return tag("div", layout.note(h("puzzles.unseen", size=sum(pool.values()))), counts)


def chances_picture(puzzle: Puzzle) -> Markup:
    """The main moves side by side, and the count for each card that could be drawn."""
    chances, places = puzzle.chances, 1 if puzzle.exact else 0
    rows = (
        [
            markup(moves_words(moves)),
            tag("b", percent(chances[moves[0]], places)),
            track((0, float(chances[moves[0]]), GOOD if moves == puzzle.best else GREY)),
        ]
        for moves in sorted(candidates(puzzle), key=lambda moves: -chances[moves[0]])
    )
    head = ["", h("puzzles.exact" if puzzle.exact else "puzzles.simulated"), ""]
    cards = steps(puzzle.view, "draw")[1:] if puzzle.exact and "draw" in chances else []
    working = (layout.note(markup(line)) for line in cards)
    return joined(
        layout.table(head, rows),
        tag("details", tag("summary", h("puzzles.each_card")), *working) if cards else "",
    )
