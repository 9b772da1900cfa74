"""Eight opponents, each of which beats the one before in about two games of three."""

from collections.abc import Mapping
from random import Random

from .._base.checks import whole
from .._engine.bot import Bot, check_turn
from .._engine.view import View
from .._expert import expert
from ._habits import Habit, Turn


class Opponent:
    """Minds each habit in its share of her turns, and thinks as the expert does in the share `insight`."""

    def __init__(self, name: str, habits: Mapping[Habit, float], insight: float = 0) -> None:
        self.__name__, self.habits, self.insight = name, habits, insight

    def __call__(self, view: View) -> str:
        check_turn(view, repr(self))
        rng = Random(f"{view.rng_key}:{view.turns}:{view.seat}")  # `view.rng` would change within a turn
        if rng.random() < self.insight:
            return expert(view)
        return Turn(view, {habit for habit, share in self.habits.items() if rng.random() < share}).move()

    def __repr__(self) -> str:
        return f"bots.level({LADDER.index(self) + 1})"

    def __reduce__(self) -> tuple[object, tuple[int]]:
        return level, (LADDER.index(self) + 1,)


_BASICS: dict[Habit, float] = {"discard pile": 1, "highest card": 1, "columns": 1}
_ALL: dict[Habit, float] = {**_BASICS, "finish": 1, "pairs": 1, "gifts": 1}
LADDER: tuple[Bot, ...] = (
    Opponent("chick", {"discard pile": 0.35, "highest card": 0.2}),
    Opponent("rabbit", {"discard pile": 0.6, "highest card": 0.35, "columns": 0.2}),
    Opponent("squirrel", {"discard pile": 0.8, "highest card": 0.55, "columns": 0.4}),
    Opponent("cat", {"discard pile": 1, "highest card": 0.85, "columns": 0.8}),
    Opponent("crow", {**_BASICS, "finish": 0.8, "pairs": 0.3}),
    Opponent("fox", _ALL),
    Opponent("hoopoe", _ALL, insight=0.5),
    expert,
)


def level(n: int) -> Bot:
    """An opponent from 1, whom a child can beat, to 8, the expert."""
    return LADDER[whole(n, "level", 1, len(LADDER)) - 1]
