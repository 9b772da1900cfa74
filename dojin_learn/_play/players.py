"""Who sits at the table, and how a bot is asked for its moves."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from .. import bots
from .._base.errors import DojinError
from .._base.text import brief, digits, in_every_language, t
from .._engine.bot import Bot, unchecked
from .._engine.moves import spelled
from .._engine.round import Round
from .stuck import watched

LONGEST_NAME = 200
MOST_TURNS = MOST_ROUNDS = 1000
LADDER = tuple(bots.level(n) for n in range(1, 9))
# By the names that saved games, forms and messages know them by.
BUILT_IN = {bot.__name__: bot for bot in (*LADDER, bots.random, bots.greedy, bots.simple)}
_BUILT_IN_NAMES = {id(bot): name for name, bot in BUILT_IN.items()}  # a user's bot need not be hashable


class Player(NamedTuple):
    name: str
    bot: Bot | None


def built_in_name(bot: Bot | None) -> str | None:
    return _BUILT_IN_NAMES.get(id(bot))


def bot_name(bot: Bot) -> str:
    named = getattr(bot, "func", bot)  # a functools.partial has no name of its own
    return str(getattr(named, "__name__", type(named).__name__))[:LONGEST_NAME]


def checked_name(name: object) -> str:
    broken = isinstance(name, str) and name.encode(errors="ignore").decode() != name
    if not isinstance(name, str) or not name.strip() or len(name) > LONGEST_NAME or broken:
        raise DojinError(t("errors.name", most=LONGEST_NAME, given=brief(name)))
    return name


def seated(player: object) -> Player:
    if isinstance(player, str):
        return Player(checked_name(player), None)
    if not callable(player):
        raise DojinError(t("errors.player", given=brief(player)))
    known = built_in_name(player)
    return Player(known.capitalize() if known else bot_name(player), player)


def shown_names(players: Sequence[Player]) -> tuple[str, ...]:
    """Names for a page: built-in bots' and "You" in the current language, and equal names numbered."""
    names = []
    for name, bot in players:
        known = built_in_name(bot)
        if known and name == known.capitalize():
            name = t(f"table.bots.{known}")
        names.append(t("table.you") if name in in_every_language("table.you").values() else name)
    return numbered(names)


def is_default_name(name: str) -> bool:
    """Whether this is what some language calls a person who gave no name."""
    you, player = (in_every_language(f"table.{key}").values() for key in ("you", "player"))
    return name in you or re.sub(r"\d+", "{number}", name) in player


def numbered(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        f"{name} {digits(str(names[: seat + 1].count(name)))}" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    )


def play_bots(
    seated_bots: Sequence[Bot | None],
    table: Round,
    moves: list[str],
    most_turns: int = 10**9,
    most_moves: int = 10**9,
) -> None:
    """Let bots play, noting their moves, until a person is to move or the round is over."""
    choosers = [None if bot is None else unchecked(bot) for bot in seated_bots]
    if any(bot is not None and unchecked(bot) is bot for bot in seated_bots):  # a user's own
        with watched(lambda: bot_name(bot) if (bot := choosers[table.seat]) else "", moves):
            _play_moves(choosers, table, moves, most_turns, most_moves)
    else:
        _play_moves(choosers, table, moves, most_turns, most_moves)


def _play_moves(
    choosers: Sequence[Bot | None], table: Round, moves: list[str], most_turns: int, most_moves: int
) -> None:
    for _ in range(most_moves):
        bot = choosers[table.seat]
        if bot is None or table.scores or table.turns >= most_turns:
            return
        try:
            move = bot(table.view())
        except (Exception, SystemExit) as error:
            raise _fault(t("errors.bot_raised", bot=bot_name(bot), error=_described(error)), table) from error
        if type(move) is not str or move not in table.legal_moves:
            move = _respelled(move, bot, table)
        table.play(move)
        moves.append(move)


def _respelled(given: object, bot: Bot, table: Round) -> str:
    move = spelled(given)
    if move is None or move not in table.legal_moves:
        raise _fault(t("errors.bot_illegal", bot=bot_name(bot), given=brief(given)), table)
    return move


def _described(error: BaseException) -> str:
    from traceback import extract_tb

    ours = Path(__file__).parents[1]
    frames = [each for each in extract_tb(error.__traceback__) if ours not in Path(each.filename).parents]
    place = f" ({frames[0].name}: {frames[0].line})" if frames and frames[0].line else ""
    return f"{type(error).__name__}: {error}{place}"


def _fault(what: str, table: Round) -> DojinError:
    """An error with all that is needed to see a bot's fault again."""
    where = t(
        "errors.bot_position",
        seed=str(table.dealer.seed),
        round=table.number,
        seat=table.seat,
        phase=table.phase,
        grid=str(table.grid),
        hand=str(table.hand),
        discard=str(table.discards[-1] if table.discards else None),
    )
    return DojinError(f"{what}\n{where}\n{t('errors.legal_moves', moves=', '.join(table.legal_moves))}")


def stalled(seated_bots: Sequence[Bot], table: Round) -> DojinError:
    key = "errors.endless_game" if table.scores else "errors.endless_round"
    names = ", ".join(map(bot_name, seated_bots))
    return DojinError(t(key, bots=names, turns=MOST_TURNS, rounds=MOST_ROUNDS, seed=str(table.dealer.seed)))


def play_round(seated_bots: Sequence[Bot], table: Round, moves: list[str]) -> bool:
    """Let bots play the rest of a round, noting their moves. Gives whether another round follows."""
    play_bots(seated_bots, table, moves, MOST_TURNS * table.players)
    if table.phase == "game_over":
        return False
    if not table.scores or table.number >= MOST_ROUNDS:
        raise stalled(seated_bots, table)
    return True


def play_out(table: Round, seated_bots: Sequence[Bot]) -> tuple[Round, int]:
    """Let bots play the rest of a game. Gives its last round and those rounds' turns."""
    turns = 0
    while play_round(seated_bots, table, []):
        turns += table.turns
        table = table.next_round()
    return table, turns + table.turns
