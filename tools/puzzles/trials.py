"""Paired rollouts: each move on the same imagined tables, played to the end of the round."""

from collections.abc import Sequence
from ctypes import CDLL, POINTER, c_double, c_int, c_void_p
from functools import cache
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from dojin_learn import View
from tools.benchmarks._rollouts import native_table
from tools.training.native import MOVES, Learner, NativeTable, compiled

Players = Literal["by_thumb", "by_expert"]


class Result(NamedTuple):
    round: float  # the share of lower scores; a tie is half
    game: float  # the chance to win the game from the totals after it, by a rule of thumb


@cache
def _library(players: Players) -> CDLL:
    library = compiled(Path(__file__).with_name(f"{players}.c"))
    library.trials.argtypes = [c_void_p, POINTER(NativeTable), c_void_p, c_int, c_int, c_void_p]
    return library


@cache
def _expert() -> Learner:
    return Learner.shipped("duel")


def trials(players: Players, view: View, moves: Sequence[str], tries: int, seed: str) -> dict[str, Result]:
    table, results = native_table(view), (c_double * 2 * len(moves))()
    table.chance = Random(seed).getrandbits(64)
    numbers = (c_int * len(moves))(*map(MOVES.index, moves))
    player = _expert().address if players == "by_expert" else None
    _library(players).trials(player, table, numbers, len(moves), tries, results)
    return {move: Result(*result) for move, result in zip(moves, results, strict=True)}
