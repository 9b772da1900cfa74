"""How far a pupil has climbed the ladder of opponents, from her recorded games, and whom to offer next."""

from collections.abc import Iterable
from contextlib import suppress
from weakref import WeakKeyDictionary

from markupsafe import Markup

from ..._base.errors import DojinError
from ..._base.text import t
from ..._draw.tags import button, h, tag
from ..._play.game import Game, state_of
from ..._play.players import LADDER, built_in_name
from ..._work.games import KeptGame
from ..._work.sheet import Sheet
from .panel import panel

WINS, OUT_OF = 2, 3  # games running against one opponent, to be ready for the next
LEVELS = {bot.__name__: level for level, bot in enumerate(LADDER, 1)}
# Whether she won, or None while it is unfinished; with the steps that it had then. A replay takes a while.
_results: WeakKeyDictionary[KeptGame, tuple[int, bool | None]] = WeakKeyDictionary()


class Climb:
    def __init__(self, sheet: Sheet) -> None:
        self.results: dict[int, list[bool]] = {level: [] for level in LEVELS.values()}
        for kept in sheet.games:
            level = _level(each.get("bot") for each in kept.players)
            if level and (won := _won(kept)) is not None:
                self.results[level].append(won)

    @property
    def beaten(self) -> int:
        """The highest level that she has passed, which later losses don't take away. 0 for none."""

        def passed(results: list[bool]) -> bool:
            return any(sum(results[at : at + OUT_OF]) >= WINS for at in range(len(results)))

        return max((level for level, results in self.results.items() if passed(results)), default=0)

    def to_go(self, level: int) -> int:
        """How many wins would do it, if they came now."""
        return WINS - sum(self.results[level][1 - OUT_OF :])


def level_name(level: int) -> str:
    return t("table.level", number=level, name=_name(level))


def offered(sheet: Sheet, game: Game) -> int | None:
    """The lowest level that she hasn't passed, or a higher one that she chose herself. None at the top."""
    level = max(Climb(sheet).beaten + 1, _played(game))
    return level if level <= len(LADDER) else None


def ladder_panel(sheet: Sheet, game: Game) -> Markup:
    title, level, climb = h("puzzles.ladder.title"), offered(sheet, game), Climb(sheet)
    if level is None:
        return panel("ladder", title, tag("p", h("puzzles.ladder.top")))
    if level == _played(game):
        words = h("puzzles.ladder.to_go", count=climb.to_go(level), name=_name(level))
    else:
        words = h("puzzles.ladder.ready" if climb.beaten else "puzzles.ladder.invite")
    play = button(h("puzzles.ladder.play", level=level_name(level)), "level", level, data_primary=True)
    return panel("ladder", title, tag("div.row", tag("p", words), play))


def against(level: int, game: Game) -> Game:
    """New cards for the same person under the same rules, against that level."""
    state = state_of(game)
    return Game(state.players[state.people[0]].name, LADDER[level - 1], rules=game.rules)


def _name(level: int) -> str:
    return t(f"table.bots.{LADDER[level - 1].__name__}")


def _played(game: Game) -> int:
    return _level(built_in_name(player.bot) for player in state_of(game).players)


def _level(bots: Iterable[object]) -> int:
    """Of a table of one person and one opponent from the ladder; otherwise 0."""
    seated = list(bots)
    named = [bot for bot in seated if isinstance(bot, str)]
    return LEVELS.get(named[0], 0) if (len(seated), len(named)) == (2, 1) else 0


def _won(kept: KeptGame) -> bool | None:
    if kept not in _results or _results[kept][0] != kept.steps:
        won = None
        with suppress(DojinError):  # from a file that was edited
            game = kept.game()
            won = game.winners == (kept.seat,) if game.over else None
        _results[kept] = kept.steps, won
    return _results[kept][1]
