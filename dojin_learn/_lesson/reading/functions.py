"""All that a formula can call. A stranger chooses the arguments, so each function bounds its own work."""

import itertools
import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from random import Random
from typing import Any

from markupsafe import Markup

from ... import odds
from ..._base.text import bracketed, maths, rounded, t
from ..._chance.distribution import Distribution
from ..._draw import cards, charts, integers, layout, stories, table
from ..._draw.tags import markup, tag
from ..._engine.grid import Grid
from ..._engine.round import recorded_scores
from ..._engine.rules import BOOK, PRESETS, Rules
from ..._engine.view import View
from .. import arithmetic, positions
from ..grammar.forms import Number, formed, written
from ..grammar.values import MOST_ITEMS, divided, flat, number, root, size, total, whole
from .lines import Line, one_of

MOST_DRAWN = 200  # cards, jumps or counters in one picture


def _below(rng: Random, count: int) -> int:
    """Python promises only `random()` to stay the same in every version."""
    return int(rng.random() * count)


def _pick(rng: Random, *groups: Any) -> Any:
    """One of several values, of ranges, or of one list's items."""
    if len(groups) == 1:
        return groups[0][_below(rng, len(groups[0]))]
    options = [group if isinstance(group, range) else [group] for group in groups]
    place = _below(rng, sum(map(len, options)))
    for group in options:
        if place < len(group):
            return group[place]
        place -= len(group)
    raise ValueError(groups)


def _sample(rng: Random, group: Any, count: int) -> list[Any]:
    left = flat(group)
    return [left.pop(_below(rng, len(left))) for _ in range(whole(count, MOST_ITEMS))]


def shuffled(rng: Random, *groups: Any) -> list[Any]:
    return _sample(rng, flat(*groups), len(flat(*groups)))


def _round(value: Number, places: int = 0) -> Number:
    """The result is shown with all of its places."""
    if whole(places, 20) < 0:
        return int(rounded(Fraction(number(value), 10**-places), 0)) * int(10**-places)
    figures = rounded(number(value), places)
    return formed(Fraction(figures), "decimal", places, padded=True) if places else int(figures)


def _combinations(group: Any, count: int) -> list[list[Any]]:
    if math.comb(whole(len(flat(group)), MOST_DRAWN), whole(count, MOST_DRAWN)) * count > MOST_ITEMS:
        raise OverflowError
    return [list(each) for each in itertools.combinations(flat(group), count)]


def _text(value: object) -> str:
    return str.__str__(value)[:MOST_ITEMS] if isinstance(value, str) else written(number(value))


def _join(group: Any, between: str) -> str:
    whole(len(between), 20)
    return _text(between).join(map(_text, flat(group)))


@lru_cache(16)
def _rules(name: str) -> Rules:
    return PRESETS[one_of("decks", Line(0, name))]()


def _grid(*given: Any) -> Grid:
    """From its text, or from twelve cards."""
    if len(items := flat(*given)) == 1:
        return Grid(items[0])
    return Grid(" / ".join(" ".join(map(_text, items[row : row + 4])) for row in range(0, len(items), 4)))


def _position(*given: Any) -> View:
    return positions.position(*given[:-1], discard=whole(given[-1]))


def _cards(*groups: Any) -> list[int]:
    whole(len(found := flat(*groups)), MOST_DRAWN)
    return [whole(each) for each in found]


def _levels(*groups: Any) -> list[int]:
    whole(len(found := _cards(*groups)), stories.MOST_MARKS)
    return found


def _counters(*groups: Any) -> Markup:
    whole(sum(map(abs, _cards(*groups))), MOST_DRAWN)
    plus = sum(card for card in _cards(*groups) if card > 0)
    return integers.counters(plus, plus - sum(_cards(*groups)))


def _taken_away(start: int, *groups: Any) -> Markup:
    taken = _cards(*groups)
    labels = [f"- {bracketed(card)}" for card in taken]
    return integers.jumps([-card for card in taken], whole(start), labels)


def _piles(*groups: Any) -> Markup:
    """Each kind of card once, with its number of copies."""
    copies = sorted(Counter(map(whole, flat(*groups))).items())
    whole(len(copies), MOST_DRAWN)
    piles = (
        tag("span", cards.card(card), tag("br"), markup(maths(f"×{count}")), style="text-align:center")
        for card, count in copies
    )
    return cards.row(*piles)


def _table(head: Any, *rows: Any) -> Markup:
    def cells(row: Any) -> list[Markup]:
        return [markup(each if isinstance(each, str) else maths(_text(each))) for each in flat(row)]

    return layout.table(cells(head), map(cells, rows))


def picture(value: object) -> Markup | None:
    """How a value is drawn, if it is no number, list or text."""
    if isinstance(value, Grid):
        return table.grid_picture(value)
    if isinstance(value, View):
        return table.view_picture(value, [t("table.you"), *[t("course.opponent")] * (len(value.grids) - 1)])
    return value if isinstance(value, Markup) else None


def _some_cards(*groups: Any) -> list[int]:
    if not (found := _cards(*groups)):
        raise ValueError(groups)
    return found


def _skill(build: Callable[..., Any], *numbers: Any, **more: Any) -> partial[Any]:
    """It lacks only the question's words and figure."""
    return partial(build, *numbers, **more)


RANDOM: dict[str, Callable[..., Any]] = {"pick": _pick, "sample": _sample, "shuffled": shuffled}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": size,
    "min": lambda *groups: min(flat(*groups)),
    "max": lambda *groups: max(flat(*groups)),
    "sum": lambda *groups: total(flat(*groups)),
    "mean": lambda *groups: divided(total(flat(*groups)), len(flat(*groups))),
    "round": _round,
    "floor": math.floor,
    "sqrt": root,
    "gcd": math.gcd,
    "comb": lambda items, count: math.comb(whole(items, 10_000), whole(count, 500)),
    "perm": lambda items, count: math.perm(whole(items, 10_000), whole(count, 100)),
    "factorial": lambda items: math.factorial(whole(items, 100)),
    "count": lambda group, *value: flat(group).count(*value) if value else len(flat(group)),
    "list": flat,
    "sorted": lambda *groups: sorted(flat(*groups)),
    "distinct": lambda *groups: list(dict.fromkeys(flat(*groups))),
    "differ": lambda *groups: len(set(flat(*groups))) == len(flat(*groups)),
    "any": lambda *groups: any(flat(*groups)),
    "all": lambda *groups: all(flat(*groups)),
    "combinations": _combinations,
    "text": lambda *pieces: _join(pieces, ""),
    "join": _join,
    # The game
    "deck": lambda name="standard": list(_rules(name).cards),
    "dealt_column": lambda name="standard": odds.dealt_column(_rules(name)),
    "recorded": lambda own, *others: recorded_scores(tuple(_cards(own, *others)), 0, BOOK)[0],
    "grid": _grid,
    "face_up": lambda grid: list(grid.face_up.values()),
    "position": _position,
    "unseen": positions.unseen,
    "draw_within": lambda view, card, draws: odds.draw_within(view, whole(card), whole(draws, 200)),
    "column_chance": odds.column,
    "expected_sum": odds.expected_sum,
    "after_take": odds.after_take,
    "after_draw": odds.after_draw,
    "risk": lambda view, own: positions.risk(view, whole(own)),
    # Pictures
    "cards": lambda *groups: cards.card_row(_cards(*groups)),
    "piles": _piles,
    "marked": lambda grid, *slots: table.grid_picture(grid, [slot.upper() for slot in flat(*slots)]),
    "number_line": lambda *groups: integers.number_line(_cards(*groups)),
    "jumps": lambda start, *steps: integers.jumps(_cards(*steps), whole(start)),
    "taken_away": _taken_away,
    "zero_pairs": lambda *groups: integers.zero_pairs(_cards(*groups)),
    "counters": _counters,
    "bars": lambda *groups: charts.distribution_picture(Distribution(map(whole, flat(*groups)))),
    "table": _table,
    "thermometer": lambda *groups: stories.thermometers(_levels(*groups)),
    "lift": lambda floor: stories.lift(whole(floor)),
    "sea": lambda *groups: stories.sea(_levels(*groups)),
    "well": lambda *groups: stories.well(_levels(*groups)),
    "hill": lambda *groups: stories.hill(_levels(*groups)),
    # Skills: a question's answer, usual mistakes, hints and working
    "add": lambda *groups: _skill(arithmetic.add, _some_cards(*groups)),
    "subtract": lambda left, right: _skill(arithmetic.subtract, whole(left), whole(right)),
    "multiply": lambda times, each: _skill(arithmetic.multiply, whole(times, 20), whole(each)),
    "lowest": lambda *groups: _skill(arithmetic.compare, _some_cards(*groups)),
    "highest": lambda *groups: _skill(arithmetic.compare, _some_cards(*groups), lowest=False),
    "order": lambda *groups: _skill(arithmetic.order, _some_cards(*groups)),
}
# About how many steps a call is worth, where its result doesn't show it.
COSTLY = {
    "bars": 500,
    "risk": 5000,
    "position": 300,
    "after_draw": 300,
    "after_take": 100,
    "column_chance": 100,
}
COSTLY |= dict.fromkeys(["deck", "dealt_column", "draw_within", "expected_sum", "unseen", "comb"], 50)
