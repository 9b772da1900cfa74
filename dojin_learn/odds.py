"""Exact chances, given every card seen this round. Each result has a `working` that explains it."""

from fractions import Fraction
from functools import partial
from math import comb, perm

from ._base.checks import instance, whole
from ._base.errors import DojinError
from ._base.text import bracketed, brief, decimal, maths, t
from ._chance import last_turn_working
from ._chance.distribution import Distribution, counted_from
from ._chance.exact import Exact, exact
from ._chance.hands import Hands
from ._chance.last_turn import WIN, is_in_reach, is_last_turn, race
from ._chance.pools import draw_pool, draws_unseen, face_down_pool
from ._chance.value import Prospects
from ._engine.rules import BOOK, Rules
from ._engine.slots import COLUMNS
from ._engine.view import View, is_over

__all__ = [
    "after_draw",
    "after_take",
    "column",
    "dealt_column",
    "deck",
    "draw_within",
    "expected_sum",
    "face_down",
    "final_sum",
    "last_turn",
    "next_draw",
]


def deck(rules: Rules = BOOK) -> Distribution:
    """One card from a full deck."""
    return counted_from("deck", instance(rules, Rules, "Rules()").deck)


def next_draw(view: View) -> Distribution:
    """The next card drawn."""
    source = "unseen" if draws_unseen(_checked(view)) else "pile" if view.draw_pile else "discards"
    return counted_from(source, draw_pool(view))


def face_down(view: View) -> Distribution:
    """Any one face-down card."""
    if not any(grid.face_down for grid in _checked(view).grids):
        raise DojinError(t("errors.none_face_down"))
    return counted_from("unseen", face_down_pool(view))


def draw_within(view: View, value: int, draws: int) -> Exact:
    """The chance of at least one `value` among the next `draws` cards of the draw pile."""
    pool = draw_pool(_checked(view))
    size, wanted = sum(pool.values()), pool.get(whole(value, "value"), 0)
    draws = whole(draws, "draws", 0, view.draw_pile_size or size)

    def working() -> str:
        if not draws:
            return t("odds.no_draws")
        misses = _product(size - wanted, size, min(draws, size - wanted + 1))
        return t("odds.draw_within", value=value, others=size - wanted, size=size, sum=maths(f"1 - {misses}"))

    return exact(comb(size, draws) - comb(size - wanted, draws), comb(size, draws), working, chance=True)


def dealt_column(rules: Rules = BOOK) -> Exact:
    """The chance that three dealt cards are equal."""
    return _three_equal(dict(instance(rules, Rules, "Rules()").deck))


def column(view: View, letter: str) -> Exact:
    """The chance that your column, as it lies, is three equal cards."""
    grid = _checked(view).grid
    slots = COLUMNS.get(letter.strip().upper()) if isinstance(letter, str) else None
    if slots is None:
        raise DojinError(t("errors.column", given=brief(letter)))
    shown = {grid.face_up[slot] for slot in slots if slot in grid.face_up}
    hidden = sum(slot in grid.face_down for slot in slots)
    if hidden == 3:
        return _three_equal(face_down_pool(view))
    if len(shown) != 1:
        return exact(0, 1, lambda: t("odds.column_mixed" if shown else "odds.column_cleared"), chance=True)
    if not hidden:
        return exact(1, 1, lambda: t("odds.column_equal"), chance=True)
    [card], pool = shown, face_down_pool(view)
    size, left = sum(pool.values()), pool[card]

    def working() -> str:
        product = maths(_product(left, size, min(hidden, left + 1)))
        return t("odds.column_needs", count=hidden, card=card, part=left, size=size, sum=product)

    return exact(perm(left, hidden), perm(size, hidden), working, chance=True)


def expected_sum(view: View) -> Exact:
    """Your face-up sum plus the mean of each face-down card."""
    prospects = Prospects(_checked(view))

    def working() -> str:
        if not prospects.down:
            return t("odds.all_face_up", sum=prospects.sum)
        mean = Fraction(prospects.total, prospects.size)
        terms = maths(f"{prospects.sum} + {len(prospects.down)} × {bracketed(mean)}")
        return t("odds.expected_sum", shown=prospects.sum, size=prospects.size, mean=mean, sum=terms)

    return exact(prospects.standing(), prospects.size, working)


def final_sum(view: View, seat: int | None = None) -> Distribution:
    """A seat's sum if its cards were turned up now, with no column cleared."""
    grids = _checked(view).grids
    grid = view.grid if seat is None else grids[whole(seat, "seat", 0, len(grids) - 1)]
    hidden = len(grid.face_down)
    hands = Hands(face_down_pool(view), hidden).hands(hidden)
    return counted_from("hands", {grid.sum + added: count for added, count in hands.items()})


def after_take(view: View) -> Exact:
    """Your expected sum after this turn, if you take the discard and place it best."""
    prospects = Prospects(_choosing(view))
    now, result = Fraction(prospects.standing(), prospects.size), Fraction(prospects.take(), prospects.size)

    def working() -> str:
        change = decimal(result - now, signed=True)
        return t(
            "odds.after_take", now=decimal(now), card=view.discards[-1], change=change, sum=decimal(result)
        )

    return exact(result, 1, working)


def after_draw(view: View) -> Exact:
    """Your expected sum after this turn, if you draw and then swap or discard, whichever is better."""
    results, denominator = Prospects(_choosing(view)).draws()
    size = sum(count for _, count, _ in results)

    def working() -> str:
        lines = [
            t(
                "odds.after_draw_card",
                card=card,
                part=count,
                size=size,
                sum=decimal(Fraction(result, denominator)),
            )
            for card, count, result in sorted(results)
        ]
        return "\n".join([t("odds.after_draw"), *lines])

    return exact(sum(count * result for _, count, result in results), size * denominator, working)


def last_turn(view: View) -> dict[str, Exact]:
    """Each legal move's chance of the lower recorded score, with best play after it. A tie counts half.

    It is for two players, once the other has finished the round.
    """
    if len(_checked(view).grids) != 2:
        raise DojinError(t("last_turn.refused.players", players=len(view.grids)))
    if not is_last_turn(view):
        raise DojinError(t("last_turn.refused.over" if is_over(view) else "last_turn.refused.early"))
    if not is_in_reach(view):
        raise DojinError(t("last_turn.refused.reach", values=len(view.rules.deck)))
    totals, deals = race(view).totals()
    return {
        move: exact(total, WIN * deals, partial(last_turn_working.working, view, move), chance=True)
        for move, total in totals.items()
    }


def _three_equal(pool: dict[int, int]) -> Exact:
    size, equal = sum(pool.values()), sum(comb(count, 3) for count in pool.values())
    ways = comb(size, 3)
    return exact(equal, ways, lambda: t("odds.three_equal", part=equal, ways=ways, size=size), chance=True)


def _product(top: int, bottom: int, factors: int) -> str:
    """Such as "8/147 × 7/146", with the middle of a long product left out."""
    shown = [f"{top - step}/{bottom - step}" for step in range(factors)]
    return " × ".join(shown if factors <= 4 else [*shown[:2], "…", shown[-1]])


def _checked(view: View) -> View:
    return instance(view, View, "game.view()")


def _choosing(view: View) -> View:
    if _checked(view).phase != "choose":
        raise DojinError(t("errors.not_choosing", phase=view.phase))
    return view
