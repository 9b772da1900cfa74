"""Why one move is worse than another: a column's chance, the finish, or the card left for the next player."""

from collections.abc import Iterator
from fractions import Fraction

from ..._base.text import decimal, percent, t
from ..._chance.last_turn import LastTurn, game_chances, is_quick
from ..._chance.pools import draw_pool, face_down_pool
from ..._chance.value import standing
from ..._engine.grid import Grid, pairs
from ..._engine.moves import FLIPS
from ..._engine.view import View
from ...odds import face_down
from .plans import Plan


def causes(plan: Plan, better: Plan, sums: bool) -> Iterator[str]:
    """What is wrong with `plan`, the weightiest first. With `sums=False` no sum is given away."""
    view = plan.view
    if view.finisher is not None:
        yield from _last_turn(plan, better, sums)
    if plan.gift and not better.gift:
        yield _said(plan, "gift", card=plan.offers)
    if plan.finishes and not better.finishes:
        yield _said(plan, "finishes") + _standings(plan, sums)
    if sums and plan.expected_sum - better.expected_sum >= 1:
        yield _said(plan, "sum", sum=decimal(plan.expected_sum), better=decimal(better.expected_sum))
    if better.finishes and not plan.finishes and better.expected_sum < _rival_sum(view):
        yield _said(plan, "lingers") + _standings(better, sums)
    if view.finisher is None and not better.finishes:
        yield from _turns_to_come(plan, better, sums)
    yield from _card_left(plan, better)
    if sums and plan.expected_sum - better.expected_sum >= Fraction(1, 100):
        yield _said(plan, "sum", sum=decimal(plan.expected_sum), better=decimal(better.expected_sum))


def unseen(view: View, card: int) -> dict[str, int]:
    """The fields of a message that counts a card among the unseen ones."""
    pool = face_down_pool(view)
    return {"card": card, "part": pool[card], "size": sum(pool.values())}


def _said(plan: Plan, key: str, **values: object) -> str:
    return t(f"coach.against.{key}", move=plan.words, **values)


def _last_turn(plan: Plan, better: Plan, sums: bool) -> Iterator[str]:
    if game_chances(plan.view):
        worse, best = ((game_chances(each.last_view) or {})[each.last] for each in (plan, better))
        if worse < best:
            yield _said(plan, "exact", chance=percent(worse), better=percent(best))
        return
    assert plan.view.finisher is not None
    theirs = plan.view.grids[plan.view.finisher].sum
    if theirs > 0 and is_quick(plan.view):
        worse, best = _chance_of_at_most(plan, theirs), _chance_of_at_most(better, theirs)
        if best - worse >= Fraction(1, 200):
            yield _said(plan, "catch", chance=percent(worse), better=percent(best))


def _chance_of_at_most(plan: Plan, most: int) -> Fraction:
    totals, deals = LastTurn(plan.last_view, lambda my_sum: int(my_sum <= most)).totals()
    return Fraction(totals[plan.last], deals)


def _turns_to_come(plan: Plan, better: Plan, sums: bool) -> Iterator[str]:
    view, mean = plan.view, face_down(plan.view).mean
    if (pair := pairs(view.grid).get(FLIPS.get(plan.last, -1), 0)) > 0 and unseen(view, pair)["part"]:
        yield _said(plan, "awaited", column=plan.last[-2], **unseen(view, pair))
    broken = [each.replaced or 0 if each.breaks_pair else 0 for each in (plan, better)]
    if broken[0] > broken[1] and unseen(view, broken[0])["part"]:
        yield _said(plan, "breaks", column=plan.slot[0], **unseen(view, broken[0]))
    if better.completes or better.makes_pair:
        return
    if _gain_left(plan) >= _gain_left(better) + 3:
        yield from _card_left(plan, better)
    if plan.replaced is not None and mean - 1 < plan.card < plan.replaced and plan.card not in plan.mates:
        yield _said(plan, "still_high", card=plan.card, replaced=plan.replaced)
    yield from _pace(plan, better, sums)
    if plan.slot and not (plan.makes_pair or plan.breaks_pair) and plan.card not in plan.mates:
        # The highest card of the column that could still have become three.
        mate = max(card or 0 for card in (*plan.mates, plan.replaced))
        if mate > 0 and None in (*plan.mates, plan.replaced) and plan.slot[0] != better.slot[:1]:
            key = "replaces" if mate == plan.replaced else "mixes"
            if (count := unseen(view, mate))["part"] > 1:
                yield _said(plan, key, new=plan.card, column=plan.slot[0], **count)
    if better.last == "discard" and plan.slot and plan.replaced is None:
        pool = face_down_pool(view)
        if lower := sum(count for card, count in pool.items() if card < plan.card):
            yield _said(plan, "covers", card=plan.card, part=lower, size=sum(pool.values()))
    if "draw" in (plan.last, better.last):
        pool = draw_pool(view)
        lower = sum(count for card, count in pool.items() if card < plan.card)
        counts = {"card": plan.card, "part": lower, "size": sum(pool.values())}
        if better.last == "draw" and lower:
            yield _said(plan, "settles", **counts)
        elif plan.last == "draw" and 2 * lower < counts["size"]:
            yield _said(plan, "gambles", **counts)


def _pace(plan: Plan, better: Plan, sums: bool) -> Iterator[str]:
    """Whoever is ahead gains by an early end, and whoever is behind by a late one."""
    view = plan.view
    if "draw" in (plan.last, better.last) or plan.turns_up == better.turns_up:
        return
    mine, theirs = len(view.grid.face_down), min(len(grid.face_down) for grid in _others(view).values())
    ahead = better.expected_sum < _rival_sum(view)
    if better.turns_up and ahead:
        yield _said(plan, "dawdles") + _standings(better, sums)
    elif better.turns_up and mine >= theirs:
        yield _said(plan, "blind", mine=mine, theirs=theirs)
    elif plan.turns_up and not ahead:
        yield _said(plan, "hurries", mine=mine) + _standings(better, sums)
    elif plan.turns_up and better.replaced is not None and better.card < better.replaced:
        yield _said(plan, "leaves_high", card=better.replaced)


def _card_left(plan: Plan, better: Plan) -> Iterator[str]:
    if _gain_left(plan) > _gain_left(better):
        if plan.offers is not None:
            yield _said(plan, "low_card", card=plan.offers, gain=decimal(_gain_left(plan), 1))
        elif better.offers is not None:
            yield _said(plan, "unknown_card", card=better.offers)
    elif plan.offers is not None and plan.offers != better.offers and plan.offers > 0:
        wanted = plan.view.grids[plan.following].cards
        if plan.offers in wanted and better.offers not in set(wanted) - {None}:
            yield _said(plan, "their_pair", card=plan.offers)


def _gain_left(plan: Plan) -> Fraction:
    """How far the card left on the discard pile can lower the next player's sum, in place of their worst."""
    view = plan.view
    if plan.following == view.finisher or not any(grid.face_down for grid in view.grids):
        return Fraction(0)
    grid, cards = view.grids[plan.following], face_down(view)
    held = [Fraction(card) for card in grid.face_up.values()]
    if grid.face_down:
        held.append(cards.mean)
    worst = max(held, default=Fraction(0))
    if plan.offers is not None:
        return max(Fraction(0), worst - plan.offers)
    if plan.slot:  # a face-down card, which may be any
        return sum((cards[card] * (worst - card) for card in cards if card < worst), Fraction(0))
    return Fraction(0)


def _others(view: View) -> dict[int, Grid]:
    return {seat: grid for seat, grid in enumerate(view.grids) if seat != view.seat}


def _rival_sum(view: View) -> Fraction:
    """The lowest expected sum of the other players."""
    return min(standing(view._replace(seat=seat, grid=grid)) for seat, grid in _others(view).items())


def _standings(plan: Plan, sums: bool) -> str:
    mine, theirs = decimal(plan.expected_sum, 1), decimal(_rival_sum(plan.view), 1)
    return " " + t("coach.against.standings", mine=mine, theirs=theirs) if sums else ""
