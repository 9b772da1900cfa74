"""Positions from first rounds between bots, and the puzzles among them."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random

from dojin_learn import Rules, View, bots
from dojin_learn._chance.last_turn import is_last_turn
from dojin_learn._engine.bot import Bot
from dojin_learn._engine.round import Round
from dojin_learn._engine.shuffle import Dealer
from dojin_learn._play.puzzles.rows import Row, view_of

from .judging import judged

PLAYERS = [bots.simple, bots.simple, bots.greedy, bots.greedy, bots.level(4), bots.level(6), bots.expert]
MOST_DOWN = 5  # more are too many to think about
# How many each obvious way of playing may get right. Some, so that it is never safe to rule its move out.
GREEDY_SHARE, SIMPLE_SHARES = 0.15, {True: 0.36, False: 0.6}
HIGH_CARD = 7  # nobody needs a puzzle to leave one of these on the discard pile
THEME_SHARE = 0.4  # the most that one theme may have


def positions(seed: int) -> list[View]:
    chance, table, found = Random(seed), Round(Rules(), Dealer(seed), (0, 0)), []
    players = chance.choices(PLAYERS, k=2)
    while not table.scores and len(table.pile) > 1:
        view = table.view()
        if view.phase in ("choose", "drawn") and len(view.grid.face_down) <= MOST_DOWN:
            found.append(view)
        table.play(players[view.seat](view))
    chance.shuffle(found)
    return found


class Mix:
    """Keeps any theme, and any rule of thumb, from solving too many."""

    def __init__(self, wanted: int, exact: bool) -> None:
        self.shares = {bots.greedy: GREEDY_SHARE, bots.simple: SIMPLE_SHARES[exact]}
        self.wanted, self.themes, self.solved = wanted, Counter[str](), Counter[Bot]()

    def wants(self, row: Row) -> bool:
        solvers = _solvers(row)
        crowded = any(self.solved[bot] > self.shares[bot] * self.themes.total() for bot in solvers)
        trivial = row.best == "draw" and row.difficulty == "1" and view_of(row).discards[-1] >= HIGH_CARD
        return not (crowded or trivial) and self.themes[row.theme] < THEME_SHARE * self.wanted

    def add(self, row: Row) -> None:
        self.themes[row.theme] += 1
        self.solved.update(_solvers(row))


def _solvers(row: Row) -> list[Bot]:
    return [bot for bot in (bots.greedy, bots.simple) if bot(view_of(row)) in row.best.split(";")]


def mined(exact: bool, wanted: int, first_seed: int) -> Iterator[Row]:
    """One at most from each game."""
    mix = Mix(wanted, exact)
    for seed in count(first_seed):
        views = (view for view in positions(seed) if is_last_turn(view) == exact)
        if row := next(filter(None, (judged(view, str(seed), mix.wants) for view in views)), None):
            mix.add(row)
            yield row
        if mix.themes.total() == wanted:
            return
