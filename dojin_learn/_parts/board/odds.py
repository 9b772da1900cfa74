"""The odds panel: the next draw, take against draw, and each column's chance."""

from fractions import Fraction

from markupsafe import Markup

from ... import odds
from ..._base.text import decimal, number, percent, rounded, t
from ..._chance.distribution import weights_of
from ..._chance.last_turn import is_last_turn, is_quick
from ..._chance.last_turn_working import goal, steps
from ..._draw.bars import Bar, bar_chart
from ..._draw.colours import card_colours
from ..._draw.tags import h, markup, tag
from ..._draw.words import move_words
from ..._engine.slots import LETTERS
from ..._engine.view import View, is_over
from .panel import panel

MOST_BARS = 21  # with more kinds of card than this, only some bars are labelled
MOST_MOVES = 3


def odds_panel(view: View, own_turn: bool = True, *, sums: bool = True) -> Markup:
    """Without `sums`, nothing is shown that a sum, or a swap's change, could be read from."""
    if is_over(view):
        return panel("odds", h("board.panels.odds"), tag("p.small", h("board.odds.over")))
    parts = {"next": _next_draw(view)}
    if own_turn:
        parts |= {"choice": _take_or_draw(view, sums), "columns": _columns(view)}
        if is_last_turn(view) and is_quick(view):
            parts = {"last": _last_turn(view, sums)} | parts
    blocks = (
        tag(f"div.column.odds-{key}", tag("div.subtitle", h(f"board.odds.{key}")), body)
        for key, body in parts.items()
    )
    return panel("odds", h("board.panels.odds"), tag("div.columns", *blocks))


def _next_draw(view: View) -> Markup:
    if not view.draw_pile_size and view.phase != "choose":
        return tag("p.small", h("errors.pile_empty"))
    chances = odds.next_draw(view)
    every = -(-len(chances) // MOST_BARS)
    bars = []
    for index, (card, count) in enumerate(weights_of(chances).items()):
        words = t("board.odds.bar", card=card, chance=percent(chances[card]), working=chances[card].working)
        below, above = ("", "") if index % every else (number(card), number(count))
        bars.append(Bar(count, below, above, card_colours(card)[0], title=words))
    mean = h("board.odds.mean", working=chances.working, mean=decimal(chances.mean))
    return bar_chart(bars, " ".join(bar.title for bar in bars), height=3) + tag("p.small", mean)


def _take_or_draw(view: View, sums: bool) -> Markup:
    if view.phase != "choose":
        return tag("p.small", h("board.odds.not_now"))
    take, draw = odds.after_take(view), odds.after_draw(view)
    better = "take" if take < draw else "draw" if draw < take else "equal"
    # The gap is that of the two figures as shown, with as many places as it takes to see one.
    places = next((n for n in range(2, 9) if rounded(take, n) != rounded(draw, n)), 2)
    gap = abs(Fraction(rounded(take, places)) - Fraction(rounded(draw, places)))
    verdict = tag("p", h(f"board.odds.better.{better}", gap=decimal(gap, places)))
    if not sums:
        return verdict
    options = (
        tag(
            "div.outlook",
            tag("span", h(f"board.odds.{move}", card=view.discards[-1])),
            tag("b", decimal(result, places)),
            data_better=move == better,
        )
        for move, result in (("take", take), ("draw", draw))
    )
    working = _working(take.working, *draw.working.splitlines())
    return tag("div.outlooks", *options) + tag("p.small", h("board.odds.expected")) + verdict + working


def _last_turn(view: View, sums: bool) -> Markup:
    chances = odds.last_turn(view)
    # Of moves with one chance, the first stands for all.
    shown = sorted({chances[move]: move for move in reversed(chances)}.values(), key=chances.__getitem__)
    shown = list(chances) if len(chances) == 2 else shown[::-1][:MOST_MOVES]
    cells = (
        tag(
            "div.outlook",
            tag("span", markup(move_words(move))),
            tag("b", percent(chances[move])),
            data_better=chances[move] == max(chances.values()),
        )
        for move in shown
    )
    lines = [goal(view), *(line for move in shown for line in (f"{move_words(move)}:", *steps(view, move)))]
    working = _working(*lines) if sums else ""
    return tag("div.outlooks", *cells) + tag("p.small", h("board.odds.lower_score")) + working


def _columns(view: View) -> Markup:
    chances = {letter: odds.column(view, letter) for letter in LETTERS}
    cells = (
        tag(
            "div.outlook",
            tag("span", letter),
            tag("b", percent(chance, 1 if 0 < chance < 1 else 0)),
            title=chance.working,
        )
        for letter, chance in chances.items()
    )
    lines = (
        t("board.odds.column", column=letter, working=chance.working) for letter, chance in chances.items()
    )
    return tag("div.outlooks", *cells, dir="ltr") + tag("p.small", h("board.odds.three")) + _working(*lines)


def _working(*lines: str) -> Markup:
    return tag(
        "details", tag("summary", h("board.odds.working")), *(tag("p.small", markup(line)) for line in lines)
    )
