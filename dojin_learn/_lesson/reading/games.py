"""The blocks that set out cards: a board to play on, and a position to change."""

import re
from dataclasses import replace

from ..._base.text import plain, speaking, t
from ..._engine.position import set_position
from ..._engine.rules import LARGEST_CARD, PRESETS, check_table
from ..._play.game import Game, game_of
from ..._play.players import BUILT_IN, seated
from .faults import at, fault
from .lines import Line, Settings, one_of

POSITION = ("mine", "theirs", "discard")
OPTIONS = ("sums", "odds", "coach", "helpers", "guided")
BOARD = ("seed", "deck", "opponent", "rounds", "flip", *POSITION, "draws", *OPTIONS)


def position(settings: Settings, line: int) -> tuple[tuple[str, ...], int]:
    """The grids and the discard."""
    discard = settings.whole("discard", -LARGEST_CARD, LARGEST_CARD)
    if discard is None or not settings.text("mine") or not settings.text("theirs"):
        raise fault(line, "position")
    grids = [settings.text("mine"), *re.split("[;؛]", settings.text("theirs"))]
    return tuple(plain(grid).replace("؟", "?").strip() for grid in grids), discard


def new_game(settings: Settings, line: int, language: str) -> Game:
    with speaking(language), at(line):
        rules = PRESETS[settings.choice("deck", "decks", "standard")]()
        named = settings.found.get("opponent", Line(line, "simple"))
        others = [BUILT_IN[one_of("bots", Line(named.number, name))] for name in _items(named.text)]
        seed, rounds = settings.whole("seed", 0, 10**15), settings.whole("rounds", 1, 100)
        if settings.found.keys().isdisjoint([*POSITION, "draws"]):
            game = Game(
                t("table.you"), *others, rules=replace(rules, rounds=rounds or rules.rounds), seed=seed
            )
            slots = _items(plain(settings.text("flip")))
            return game.flip(*slots) if slots else game
        grids, discard = position(settings, line)
        check_table(rules, len(grids))
        draws = _items(plain(settings.text("draws")))
        if not all(re.fullmatch(r"[-+]?\d{1,6}", card) for card in draws):
            raise fault(settings.found["draws"].number, "draws")
        rules = replace(rules, rounds=rounds or 1)
        record = set_position(grids, discard, map(int, draws), rules, 1 if seed is None else seed)
        players = [t("table.you"), *(others * len(grids))[: len(grids) - 1]]
        return game_of([seated(player) for player in players], record)


def _items(text: str) -> list[str]:
    return re.findall(r"[^\s,،]+", text)
