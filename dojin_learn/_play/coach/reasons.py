"""What a move does, as facts that can be checked on the table."""

from collections.abc import Iterator

from ..._base.text import decimal, t
from ..._chance.last_turn import game_chances, points_behind
from ..._chance.last_turn_working import goal, steps
from ..._chance.pools import draw_pool, face_down_pool
from ..._engine.grid import pairs
from ..._engine.moves import FLIPS
from ..._engine.slots import COLUMNS, LETTERS, SLOTS
from ..._engine.view import View
from ...odds import face_down
from .causes import causes, unseen
from .plans import Plan

Facts = Iterator[tuple[bool, str]]  # whether each speaks for the move, and its sentence


def reason(plan: Plan, sums: bool) -> str:
    """What a move does, for better or worse. With `sums=False` no sum is given away."""
    if sums and game_chances(plan.view):
        return counted(plan, points_behind(plan.view))
    return " ".join([*_where(plan), *(sentence for _, sentence in _facts(plan, sums))])


def reason_over(plan: Plan, other: Plan, sums: bool) -> str:
    """Only what speaks for a move, and then the weightiest cause to prefer it to another."""
    cause = next(causes(other, plan, sums), "")
    if sums and game_chances(plan.view):
        behind = points_behind(plan.view)
        return f"{goal(plan.view, behind)} {counted(plan, behind)} {cause}".strip()
    merits = [sentence for good, sentence in _facts(plan, sums) if good]
    if not (cause or plan.completes or plan.makes_pair):
        cause = t("coach.why.no_cause", move=other.words)
    return " ".join(filter(None, [*_where(plan), *merits, cause]))


def counted(plan: Plan, behind: int = 0) -> str:
    """The cards that win a last turn."""
    return " ".join([*_where(plan), steps(plan.last_view, plan.last, behind)[0]])


def _where(plan: Plan) -> list[str]:
    return [t("coach.why.take", slot=plan.slot)] if len(plan.moves) > 1 else []


def _facts(plan: Plan, sums: bool) -> Facts:
    view = plan.view
    if plan.slot:
        yield from _swap(plan, sums)
    elif plan.last == "discard":
        yield True, t("coach.why.discard", card=plan.card, mean=decimal(face_down(view).mean, 1))
    elif plan.last == "draw":
        yield from _draw(view, plan.card)
    elif view.triple:
        three = view.grid.cards[LETTERS.index(view.triple)] or 0
        sign = "positive" if three > 0 else "negative" if three < 0 else "zero"
        good = three >= 0 if plan.last == "clear" else three <= 0
        yield good, t(f"coach.why.{plan.last}_{sign}", by=_by(3 * three, sums))
    else:
        yield True, _flip(view, FLIPS[plan.last])
    if plan.gift:
        yield False, t("coach.why.gift", card=plan.offers)
    if plan.finishes or plan.waits:
        yield True, t("coach.why.finishes" if plan.finishes else "coach.why.waits")


def _swap(plan: Plan, sums: bool) -> Facts:
    card, replaced, column = plan.card, plan.replaced, plan.slot[0]
    if plan.completes:
        yield True, t("coach.why.completes", card=card, column=column)
    elif replaced is None:
        mean = face_down(plan.view).mean
        yield card < mean, t("coach.why.for_hidden", card=card, mean=decimal(mean, 1))
    else:
        kind = "lowers" if card < replaced else "raises" if card > replaced else "same"
        by = _by(card - replaced, sums)
        yield card < replaced, t(f"coach.why.{kind}", card=card, replaced=replaced, by=by)
    if plan.makes_pair:
        yield True, t("coach.why.pairs", column=column, **unseen(plan.view, card))


def _draw(view: View, top: int) -> Facts:
    pool = draw_pool(view)
    size, lower = sum(pool.values()), sum(count for card, count in pool.items() if card < top)
    yield 2 * lower >= size, t("coach.why.draw", part=lower, size=size, card=top)
    wanted = {card for at, card in pairs(view.grid).items() if 0 < card != view.grid.cards[at]}
    if part := sum(pool.get(card, 0) for card in wanted):
        yield True, t("coach.why.draw_completes", part=part, size=size)
    yield True, t("coach.why.draw_is_free")


def _flip(view: View, index: int) -> str:
    column, pool, mean = SLOTS[index][0], face_down_pool(view), face_down(view).mean
    if view.phase == "opening":
        return t("coach.why.opening", mean=decimal(mean, 1))
    if (pair := pairs(view.grid).get(index, 0)) > 0:
        return t("coach.why.flip_pair", **unseen(view, pair))
    if view.finisher is not None or len(view.grid.face_down) == 1:
        return t("coach.why.flip_last", mean=decimal(mean, 1))
    if (mate := max(view.grid.face_up.get(slot, 0) for slot in COLUMNS[column])) > 0:
        return t("coach.why.flip_mate", column=column, **unseen(view, mate))
    high = [card for card, count in pool.items() if count and card >= mean]
    return t("coach.why.flip", card=min(high), part=sum(pool[card] for card in high), size=sum(pool.values()))


def _by(change: int, sums: bool) -> str:
    return t("coach.why.by", points=abs(change)) if sums else ""
