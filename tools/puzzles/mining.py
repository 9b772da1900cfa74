"""Positions from first rounds between bots, and the puzzles among them."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random

from dojin_learn import Rules, View, bots
from dojin_learn._chance.last_turn import is_last_turn
from dojin_learn._engine.round import Round
from dojin_learn._engine.shuffle import Dealer
from dojin_learn._play.puzzles.rows import Row

from .judging import judged

PLAYERS = [bots.simple, bots.simple, bots.greedy, bots.greedy, bots.level(4), bots.level(6), bots.expert]
MOST_DOWN = 5  # more are too many to think about
EASY_SHARE = 0.2  # of puzzles in which the obvious move is right, so that it is never safe to rule it out
THEME_SHARE = 0.33  # the most that one theme may have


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


def mined(exact: bool, wanted: int, first_seed: int) -> Iterator[Row]:
    """One at most from each game, with no theme or difficulty crowding out the others."""
    themes, easy = Counter[str](), 0

    def is_wanted(row: Row) -> bool:
        too_easy = row.difficulty == "1" and easy > EASY_SHARE * themes.total()
        return not too_easy and themes[row.theme] < THEME_SHARE * wanted

    for seed in count(first_seed):
        views = (view for view in positions(seed) if is_last_turn(view) == exact)
        if row := next(filter(None, (judged(view, str(seed), is_wanted) for view in views)), None):
            themes[row.theme] += 1
            easy += row.difficulty == "1"
            yield row
        if themes.total() == wanted:
            return
