"""After a round: each sum and the penalty explained, and the score sheet."""

from collections.abc import Sequence

from markupsafe import Markup

from ..._base.text import bracketed, digits, maths, t
from ..._draw.table import score_sheet
from ..._draw.tags import h, named, tag
from ..._engine.round import Round, is_doubled
from ..._lesson.arithmetic import written
from ..._play.game import Game, state_of
from .panel import panel


def round_panel(game: Game) -> Markup:
    table, names = state_of(game).record.table, state_of(game).names
    lines = []
    for name, grid in zip(names, table.grids, strict=True):
        terms = f"{written(list(grid.face_up.values()))} = " if grid.face_up else ""
        lines.append(tag("div.summed", named(name), tag("span", digits(f"{terms}{grid.sum}"), dir="ltr")))
    return panel("round", h("board.round.title", round=table.number), *lines)


def penalty(table: Round, names: Sequence[str]) -> Markup:
    finisher, sums = table.seat, table.sums
    rival = min((seat for seat in range(len(sums)) if seat != finisher), key=sums.__getitem__)
    own = sums[finisher]
    if own < sums[rival]:
        outcome = "lowest"
    elif not is_doubled(sums, finisher, table.rules):
        outcome = "spared"
    else:
        outcome = "doubled_negative" if own < 0 else "doubled"
    return h(
        f"board.round.{outcome}",
        name=names[finisher],
        sum=own,
        rival=names[rival],
        other=sums[rival],
        product=maths(f"2 × {bracketed(own)} = {table.scores[finisher]}").replace(" ", "\xa0"),
    )


def scores_panel(game: Game, rounds: int) -> Markup:
    """The score sheet of the first `rounds` rounds."""
    doublings = {
        (table.number, table.seat): maths(f"2 × {bracketed(table.sums[table.seat])}")
        for table in state_of(game).record.rounds[:rounds]
        if is_doubled(table.sums, table.seat, table.rules)
    }
    sheet = score_sheet(state_of(game).names, game.scores, game.view(), doublings, rounds)
    scrolling = tag("div.scrolls", sheet, tabindex=0, role="group", aria_label=t("board.panels.scores"))
    return panel("scores", h("board.panels.scores"), scrolling, tag("p.small", game_end(game)))


def game_end(game: Game) -> Markup:
    rules = game.rules
    return h(
        "board.rules.end_rounds" if rules.rounds else "board.rules.end",
        target=rules.target,
        count=rules.rounds,
    )
