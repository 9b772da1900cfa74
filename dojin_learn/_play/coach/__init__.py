"""The expert's best moves, each with a reason that a child can check on the table."""

from dataclasses import dataclass
from fractions import Fraction

from ..._base.text import decimal, t
from ..._chance.last_turn import game_chances, points_behind
from ..._chance.last_turn_working import goal
from ..._engine.view import View
from ..._expert import expert, rank_moves
from ...bots import greedy
from .penalty import chance_of_doubling
from .plans import Plan
from .reasons import reason, reason_over

MOST_SHOWN = 3


@dataclass(frozen=True)
class Advice:
    move: str
    reason: str
    expected_sum: Fraction  # exact: after this turn, with a taken card in the slot that the reason names
    chance: float  # of winning the game
    exact: bool  # whether that is counted, and not the expert's estimate
    doubled: Fraction | None  # simulated; None unless the move finishes the round
    beside_odds: str  # where the odds panel says something else, why


def advise(view: View, *, sums: bool = True) -> tuple[Advice, ...]:
    """The best moves, best first, and always one that finishes the round if there is one.

    Of moves that come to the same thing, only the first is given.
    With `sums=False` no reason says by how much a sum changes, since the pupil is about to be asked.
    """
    if view.phase in ("round_over", "game_over"):
        return ()
    lowest, advice, told = Plan.of(view, greedy(view), greedy), list[Advice](), set[object]()
    exact = game_chances(view) is not None
    for move, chance in rank_moves(view):
        plan = Plan.of(view, move, expert)
        warned = any(given.doubled is not None for given in advice)
        if len(advice) >= MOST_SHOWN and (warned or not plan.finishes):
            continue
        why = reason(plan, sums)
        if (why, plan.expected_sum) in told:
            continue
        told.add((why, plan.expected_sum))
        notes = [_other_place(plan, sums)]
        if not advice and plan.expected_sum > lowest.expected_sum:
            why = reason_over(plan, lowest, sums)
            notes.insert(0, _odds_prefers(lowest, plan, sums))
        elif not advice and exact and sums:
            why = f"{goal(view, points_behind(view))} {why}"
        note = " ".join(filter(None, notes))
        advice.append(Advice(move, why, plan.expected_sum, chance, exact, chance_of_doubling(plan), note))
    return tuple(advice)


def why_better(view: View, advice: str, move: str) -> str:
    """The reason to prefer the expert's move to the one that was played."""
    better, played = Plan.of(view, advice, expert), Plan.of(view, move, expert)
    # The odds panel gives each move its least sum, wherever the expert would put a card that is taken.
    least = Plan.of(view, move, greedy)
    odds = _odds_prefers(least, better, True) if least.expected_sum < better.expected_sum else ""
    return f"{reason_over(better, played, sums=True)} {odds}".strip()


def _odds_prefers(lowest: Plan, better: Plan, sums: bool) -> str:
    if lowest.moves[0] == better.moves[0]:  # both take the card, and differ in where it goes
        return ""
    figures = {"sum": decimal(lowest.expected_sum), "other": decimal(better.expected_sum)}
    prefers = t("coach.odds.lower" if sums else "coach.odds.prefers", move=lowest.words, **figures)
    return f"{prefers} {t('coach.odds.later' if better.view.finisher is None else 'coach.odds.last')}"


def _other_place(plan: Plan, sums: bool) -> str:
    """Why the odds panel has another figure for taking the same card."""
    least = Plan.of(plan.view, plan.moves[0], greedy)
    if not sums or least.expected_sum == plan.expected_sum:
        return ""
    return t("coach.odds.place", sum=decimal(least.expected_sum), least=least.slot, slot=plan.slot)
