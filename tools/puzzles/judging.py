"""Whether a position is a puzzle, and of which theme and difficulty."""

from collections.abc import Callable, Mapping
from math import exp

from dojin_learn import View, bots, odds
from dojin_learn._chance.last_turn import LastTurn, is_last_turn, scores_with
from dojin_learn._engine.grid import pairs
from dojin_learn._play.coach.plans import Plan, after_take, alike
from dojin_learn._play.puzzles.rows import ROLLOUTS, Row

from .trials import Players, trials

CLEAR = 0.05  # the least lead of the best move, in chance of the lower score
CLEAR_IN_GAME = 0.01  # and in chance of the whole game, so that winning the round is never bad play
MOST_BEST, MOST_TRIED = 3, 4


def judged(view: View, seed: str, is_wanted: Callable[[Row], bool]) -> Row | None:
    row = _counted(view) if is_last_turn(view) else _rolled_out(view, seed, is_wanted)
    return row if row and is_wanted(row) else None


def lead(chances: Mapping[str, float], best: tuple[str, ...]) -> float:
    others = [chance for move, chance in chances.items() if move not in best]
    return chances[best[0]] - max(others, default=1)


def _counted(view: View) -> Row | None:
    exact = odds.last_turn(view)
    best = tuple(move for move in exact if exact[move] == max(exact.values()))
    chances = {move: float(chance) for move, chance in exact.items()}
    if len(best) > MOST_BEST or lead(chances, best) < CLEAR or chances[best[0]] < 0.1:
        return None

    def game(my_sum: int) -> float:
        mine, theirs = scores_with(view, my_sum)
        return 1 / (1 + exp((mine - theirs) / 22))

    totals, deals = LastTurn(view, game).totals()
    if lead({move: total / deals for move, total in totals.items()}, best) < 0:
        return None
    swaps = odds.last_turn(after_take(view)) if view.phase == "choose" else {}
    return _row(view, best, max(swaps, key=swaps.__getitem__, default=""), lead(chances, best), {})


def _rolled_out(view: View, seed: str, is_wanted: Callable[[Row], bool]) -> Row | None:
    """Cheap tests come first. Two unlike players must agree, so that nothing hangs on one's habits."""
    estimates = bots.chances(view)
    best = alike(view, next(iter(estimates)))
    if len(best) > MOST_BEST or lead(estimates, best) < CLEAR_IN_GAME:
        return None
    put = bots.expert(after_take(view)) if view.phase == "choose" else ""
    if not is_wanted(_row(view, best, put, 0, {})):
        return None
    moves = [move for move in estimates if move == alike(view, move)[0]]
    moves.sort(key=lambda move: (move != best[0], move not in alike(view, bots.greedy(view))))
    stages: list[tuple[Players, int, float]] = [
        ("by_thumb", 200, 0.02),
        ("by_thumb", 2000, CLEAR - 0.01),
        ("by_expert", 250, CLEAR),
        ("by_expert", ROLLOUTS, CLEAR),
    ]
    for players, tries, needed in stages:
        results = trials(players, view, moves, tries, f"{seed}:{players}:{tries}")
        chances = {move: result.round for move, result in results.items()}
        in_game = lead({move: result.game for move, result in results.items()}, best)
        if lead(chances, best) < needed or in_game < CLEAR_IN_GAME * needed / CLEAR:
            return None
        if players == "by_expert":  # the moves that are far behind need no closer look
            near = [move for move in moves[2:] if chances[move] > chances[best[0]] - 3 * CLEAR]
            moves = list(dict.fromkeys([*moves[:2], *near, *moves[2:MOST_TRIED]]))
    return _row(view, best, put, lead(chances, best), chances)


def _row(view: View, best: tuple[str, ...], put: str, gap: float, chances: Mapping[str, float]) -> Row:
    obvious = Plan.of(view, bots.greedy(view), lambda _: put)
    plan = Plan(view, "take", put) if best == ("take",) else Plan(view, best[0])
    hard = gap < 2 * CLEAR or (is_last_turn(view) and len(view.grid.face_down) > 2)
    return Row(
        mine=str(view.grid),
        theirs=str(view.grids[1 - view.seat]),
        discards=" ".join(map(str, view.discards)),
        hand="" if view.hand is None else str(view.hand),
        turns=str(view.turns),
        theme=_theme(plan, obvious),
        difficulty="1" if obvious.moves[0] in best else "3" if hard else "2",
        best=";".join(best),
        put=put,
        chances=";".join(f"{move}={round(1000 * chance)}" for move, chance in chances.items()),
    )


def _theme(plan: Plan, obvious: Plan) -> str:
    view = plan.view
    wants = {card for at, card in pairs(view.grid).items() if card > 0 and view.grid.cards[at] is None}
    if plan.completes:
        return "column"
    if is_last_turn(view):
        if view.phase == "choose":
            return "last_draw"
        uncleared = [scores_with(view, view.grid.sum + card) for card in wants]
        if plan.last == "discard" and any(mine >= theirs for mine, theirs in uncleared):
            return "last_column"
        return "last_sure" if plan.slot and plan.replaced is None else "last_gamble"
    if plan.finishes != obvious.finishes or plan.waits or plan.finishes:
        return "finish" if plan.finishes else "wait"
    if obvious.gift and not plan.gift:
        return "gift"
    if plan.makes_pair or (obvious.breaks_pair and not plan.breaks_pair):
        return "pair"
    return "take_or_draw" if view.phase == "choose" else "hidden"
