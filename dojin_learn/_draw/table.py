"""Grids, the whole table and the score sheet."""

from collections.abc import Collection, Mapping, Sequence

from markupsafe import Markup

from .._base.text import digits, entry, number
from .._engine.grid import Grid
from .._engine.slots import LETTERS, SLOTS
from .._engine.view import View, is_over
from . import layout
from .cards import card, gap
from .colours import GREY, MARK
from .tags import block, h, joined, markup, named, tag
from .words import seat_names, status

_GRID = (
    "display:inline-grid;grid-template-columns:repeat(5,auto);gap:.25em;"
    "align-items:center;text-align:center;font-size:1.2em;line-height:1"
)


def grid_picture(grid: Grid, marked: Collection[str] = ()) -> Markup:
    """Twelve cards, with A on the left in every language. The sum is left for the reader to work out."""

    def label(text: str) -> Markup:
        return tag("span", text, style="font-size:.7em")

    cells = [label(letter) for letter in ("", *LETTERS)]
    for slot, value in zip(SLOTS, grid.cards, strict=True):
        if slot[0] == LETTERS[0]:
            cells.append(label(digits(slot[1])))
        cleared = value is None and slot not in grid.face_down
        cells.append(gap(marked=slot in marked) if cleared else card(value, marked=slot in marked))
    return tag("div", *cells, dir="ltr", style=_GRID)


def view_picture(
    view: View, names: Sequence[str] | None = None, scores: Sequence[Sequence[int]] = (), *, sums: bool = True
) -> Markup:
    names = names or seat_names(view)
    seats = [_seat(view, seat, name, sums) for seat, name in enumerate(names)]
    return block(
        layout.heading(markup(status(view, names))),
        layout.beside(_piles(view), *seats),
        score_sheet(names, scores, view) if scores and sums else "",
    )


def score_sheet(
    names: Sequence[str],
    scores: Sequence[Sequence[int]],
    view: View,
    workings: Mapping[tuple[int, int], str] | None = None,
    rounds: int | None = None,
) -> Markup:
    """The scores up to a view, or their first `rounds`. `workings` go under them, by round and seat."""
    # An imagined game may start in a later round, with totals of rounds that it knows nothing else of.
    first = (view.round + 1 if is_over(view) else view.round) - len(scores)
    shown, left_out = scores[:rounds], scores[len(scores[:rounds]) :]

    def cell(round: int, seat: int, score: int) -> Markup:
        working = (workings or {}).get((round, seat), "")
        return joined(number(score), working and layout.note(working))

    rows = [
        [number(round), *(cell(round, seat, score) for seat, score in enumerate(line))]
        for round, line in enumerate(shown, first)
    ]
    so_far = (total - sum(line[seat] for line in left_out) for seat, total in enumerate(view.totals))
    totals = [h("table.total"), *map(number, so_far)]
    return layout.table(
        [h("table.round"), *map(named, names)], [*rows, [tag("b", total) for total in totals]]
    )


def _piles(view: View) -> Markup:
    piles = [
        (card(None) if view.draw_pile_size else gap(), h("table.draw_pile", size=view.draw_pile_size)),
        (card(view.discards[-1]) if view.discards else gap(), h("table.discard_pile")),
    ]
    if view.hand is not None:
        piles.append((card(view.hand, marked=True), h("table.hand")))
    drawn = (joined(tag("div", top, style="font-size:1.2em"), layout.note(name)) for top, name in piles)
    return tag("div.drawn-piles", *drawn, style="padding:.7em 0;text-align:center")


def _seat(view: View, seat: int, name: str, sums: bool) -> Markup:
    grid, to_move = view.grids[seat], seat == view.seat and not is_over(view)
    remarks = [h("table.sum", sum=grid.sum)] if sums else []
    remarks += [h("table.to_move")] if to_move else [h("table.finisher")] if seat == view.finisher else []
    return layout.box(
        tag("div", named(name), style="max-width:11em;overflow:hidden;font-weight:bold"),
        grid_picture(grid),
        layout.note(Markup(entry("language.comma")).join(remarks) or "\N{NO-BREAK SPACE}"),
        colour=MARK if to_move else GREY,
        strong=to_move,
    )
