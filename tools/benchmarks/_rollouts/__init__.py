"""Rollouts in C: an opponent that owes the expert nothing, and trials of what the expert says."""

from array import array
from collections import Counter
from ctypes import CDLL, POINTER, c_char_p, c_double, c_float, c_int, c_void_p
from functools import cache
from pathlib import Path

from dojin_learn import Rules, View, bots
from dojin_learn._chance.pools import face_down_pool
from dojin_learn._engine.slots import LETTERS, SLOTS
from dojin_learn._expert import PATIENT_TURNS
from dojin_learn._expert.deck import DOWN, GONE
from dojin_learn._expert.sight import slots_of
from tools.training.native import MOVES, PHASES, Learner, NativeRules, NativeTable, compiled, native_rules

HERE = Path(__file__).parent
MOST_NOTED = 8192  # in one game, as in the C


@cache
def _opponent() -> CDLL:
    library = compiled(HERE / "opponent.c")
    library.choose.argtypes = [POINTER(NativeTable)]
    return library


@cache
def _checks() -> CDLL:
    library = compiled(HERE / "checks.c")
    library.advantage.restype = c_double
    library.advantage.argtypes = [c_void_p, POINTER(NativeTable), c_int, c_int, c_int]
    library.quick_move.argtypes = [c_void_p, POINTER(NativeRules), c_char_p]
    library.forecasts.argtypes = [c_void_p, POINTER(NativeRules), c_int, c_void_p]
    return library


def native_table(view: View) -> NativeTable:
    """What a view shows, with the unseen cards in sorted order."""
    table = NativeTable(
        chance=view.rng.getrandbits(64),
        rules=native_rules(view.rules, len(view.grids)),
        round=view.round,
        phase=PHASES.index(view.phase),
        seat=view.seat,
        starter=-1,
        finisher=-1 if view.finisher is None else view.finisher,
        turns=view.turns,
        hand=view.hand or 0,
        triple=LETTERS.index(view.triple or "A"),
        reshuffles=view.draw_pile is not None,
        pile_size=view.draw_pile_size,
        discards_size=len(view.discards),
        totals=view.totals,
        discards=view.discards,
    )
    unseen = list(Counter(face_down_pool(view)).elements())
    for seat, grid in enumerate(view.grids):
        for at, slot in enumerate(SLOTS):
            table.grids[seat][at] = DOWN if slot in grid.face_down else grid.face_up.get(slot, GONE)
            table.deck[12 * seat + at] = unseen.pop() if slot in grid.face_down else 0
    table.pile[: view.draw_pile_size] = view.draw_pile or unseen
    return table


def rollouts(view: View) -> str:
    """The bot of opponent.c."""
    if (view.rules, len(view.grids)) != (Rules(), 2):
        raise ValueError("the rollout bot knows only the book's rules for two players")
    return MOVES[int(_opponent().choose(native_table(view)))]


@cache
def _duel() -> tuple[Learner, NativeRules]:
    return Learner.shipped("duel"), native_rules(Rules(), 2)


def quick_expert(view: View) -> str:
    """The expert for two players and the book's rules. C makes the moves of its ordinary turns."""
    reshuffles = view.draw_pile is not None or not view.draw_pile_size
    if view.finisher is not None or reshuffles or view.turns >= 2 * PATIENT_TURNS:
        return bots.expert(view)
    seen = array("i", [view.round, PHASES.index(view.phase), view.seat, view.turns, view.hand or 0])
    seen.extend([LETTERS.index(view.triple or "A"), view.draw_pile_size, len(view.discards), *view.totals])
    seen.extend([*slots_of(view.grids[0]), *slots_of(view.grids[1]), *view.discards])
    expert, rules = _duel()
    return MOVES[int(_checks().quick_move(expert.address, rules, seen.tobytes()))]


def advantage(expert: Learner, view: View, move: str, other: str, pairs: int) -> float:
    """The chance of winning that `move` gains over `other`, when experts play the round out."""
    moves = MOVES.index(move), MOVES.index(other)
    return float(_checks().advantage(expert.address, native_table(view), *moves, pairs))


def forecasts(
    expert: Learner, rules: Rules, players: int, count: int, every: int
) -> list[tuple[float, float]]:
    """Estimates from games between experts, about one turn in `every`, each with the share then won."""
    found: list[tuple[float, float]] = []
    noted, table = (c_float * 2 * MOST_NOTED)(), native_rules(rules, players)
    while len(found) < count:
        found += [
            (pair[0], pair[1]) for pair in noted[: _checks().forecasts(expert.address, table, every, noted)]
        ]
    return found[:count]
