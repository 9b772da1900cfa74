"""A game's state to and from JSON. docs/save-format.md describes the format."""

import json
import os
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from .._base.checks import faults_at, whole
from .._base.errors import DojinError
from .._base.files import MOST_BYTES, PathLike, as_path, format_of, parse_json, read_bytes, write_atomically
from .._base.text import brief, plain, t
from .._engine.moves import checked_move
from .._engine.record import FaceUp, Record
from .._engine.rules import BOOK, Rules, as_dict, check_table
from .._engine.shuffle import Dealer, Orders, checked_seed
from .._engine.slots import SLOTS
from .players import BUILT_IN, Player, built_in_name, checked_name
from .state import GameState

FORMAT, VERSION = "dojin-game", 1


def to_data(state: GameState) -> dict[str, Any]:
    with state.lock:
        record, rounds = state.record, []
        if record.start is not None:
            raise DojinError(t("imagined.no_saving"))
        for index, table in enumerate(record.rounds):
            piles = [list(record.dealer.orders[table.number, n + 1]) for n in range(table.reshuffles)]
            rounds.append({"deck": list(table.deck), "reshuffles": piles, "moves": record.moves_of(index)})
        if record.face_up:
            rounds[0]["face_up"] = [list(slots) for slots in record.face_up]
        return {
            "format": FORMAT,
            "version": VERSION,
            "seed": record.dealer.seed,
            "rules": as_dict(record.rules)
            | {"deck": {str(card): n for card, n in record.rules.deck.items()}},
            "players": [{"name": name, "bot": built_in_name(bot)} for name, bot in state.players],
            **({"class_deal": True} if state.class_deal else {}),
            "rounds": rounds,
        }


def to_text(state: GameState) -> str:
    text = json.dumps(to_data(state), ensure_ascii=False) + "\n"
    if len(text.encode()) > MOST_BYTES:  # it could never be opened again
        raise DojinError(t("saved.too_long", megabytes=MOST_BYTES // 1_000_000))
    return text


def to_file(state: GameState, path: PathLike) -> None:
    if os.path.isfile(as_path(path)) and not _may_replace(read_bytes(path)):  # noqa: PTH113 - it never raises
        raise DojinError(t("saved.in_the_way", name=path))
    write_atomically(path, to_text(state))


def _may_replace(content: bytes) -> bool:
    with suppress(DojinError):
        return not content or format_of(parse_json(content)) == FORMAT
    return False


def from_file(path: PathLike) -> GameState:
    content = read_bytes(path)
    with faults_at(str(path)):
        return from_data(parse_json(content))


def from_data(data: Any) -> GameState:
    """The game as it was saved. No bot is called, even if one is to move."""
    if (kind := format_of(data)) != FORMAT:
        other = "notebook" if kind == "notebook" else "handin" if kind == "dojin-handin" else "other"
        raise DojinError(t(f"saved.is_{other}"))
    version = whole(data.get("version"), "version", 1)
    if version > VERSION:
        raise DojinError(t("saved.later_version", version=version, known=VERSION))
    with faults_at("rules"):
        rules = _rules(data.get("rules", {}))
    players = []
    for seat, entry in enumerate(_part(data, "players", list)):
        with faults_at(f"players[{seat}]"):
            players.append(player_from(entry))
    check_table(rules, len(players))
    rounds = _part(data, "rounds", list)
    if not rounds:
        raise DojinError(t("saved.no_rounds"))
    dealer = Dealer(checked_seed(data.get("seed")))
    marks: list[int] = []
    for number, entry in enumerate(rounds, 1):
        with faults_at(t("saved.round", number=number)):
            dealer.orders |= _orders(entry, number, rules)
            if number == 1:
                record = Record(rules, len(players), dealer, _face_up(entry, len(players)))
            elif entry.get("face_up") is not None:
                raise DojinError(t("saved.late_position"))
            elif record.table.phase != "round_over":
                raise DojinError(t("saved.after_end" if record.table.scores else "saved.round_unfinished"))
            else:
                marks.append(len(record.moves))
                record.play("deal")
            _replay(record, _part(entry, "moves", list), players, marks)
    dealer.orders = dealer.up_to(record.table.number, record.table.reshuffles)
    state = GameState(players, record, data.get("class_deal") is True)
    state.marks = marks
    return state


def _replay(record: Record, moves: list[Any], players: list[Player], marks: list[int]) -> None:
    """Play a round's moves, and mark where undo stops: at each move of a person, or each step of bots."""
    only_bots, table = all(player.bot for player in players), record.table
    for number, text in enumerate(moves, 1):
        try:
            if table.scores:
                raise DojinError(t("saved.move_after_round", given=brief(text)))
            move = text if text in table.legal_moves else checked_move(text, table.view())
            step_starts = table.phase == "choose" or not any(card is not None for card in table.grid.cards)
            if step_starts if only_bots else not players[table.seat].bot:
                marks.append(len(record.moves))
            record.play(move)
        except DojinError as error:
            raise DojinError(
                t("saved.at", place=t("saved.move", number=number), problem=str(error))
            ) from None


def _part(holder: Any, key: str, kind: type) -> Any:
    if not isinstance(holder, dict):
        raise DojinError(t("saved.not_dict", given=brief(holder)))
    if key not in holder:
        raise DojinError(t("saved.missing", key=key))
    if not isinstance(holder[key], kind):
        raise DojinError(t(f"saved.kind.{kind.__name__}", key=key, given=brief(holder[key])))
    return holder[key]


def _rules(data: Any) -> Rules:
    if not isinstance(data, dict):
        raise DojinError(t("saved.not_dict", given=brief(data)))
    given = {name: data[name] for name in as_dict(BOOK) if name in data}
    if "deck" in given:
        counts = _part(data, "deck", dict)
        deck = {_card_named(key): count for key, count in counts.items()}
        if len(deck) < len(counts):
            raise DojinError(t("saved.card_twice"))
        given["deck"] = deck
    return Rules(**given)


def _card_named(key: str) -> int | str:
    """A key of the deck as a number. Any other is left for `Rules` to refuse."""
    return int(plain(key)) if re.fullmatch(r"\s*[-+]?[0-9]{1,9}\s*", plain(key)) else key


def player_from(entry: Any) -> Player:
    name, bot = checked_name(_part(entry, "name", str)), entry.get("bot")
    return Player(name, BUILT_IN.get(bot) if isinstance(bot, str) else None)


def _orders(entry: Any, number: int, rules: Rules) -> Orders:
    deck = _cards(_part(entry, "deck", list), "deck")
    if tuple(sorted(deck)) != rules.cards:
        found = Counter(deck)
        card = min(card for card in {*found, *rules.deck} if found[card] != rules.deck.get(card, 0))
        raise DojinError(t("saved.deck", card=card, found=found[card], held=rules.deck.get(card, 0)))
    piles = _part(entry, "reshuffles", list) if "reshuffles" in entry else []
    return {(number, 0): deck} | {
        (number, n + 1): _cards(pile, f"reshuffles[{n}]") for n, pile in enumerate(piles)
    }


def _cards(cards: Any, key: str) -> list[int]:
    if not isinstance(cards, list):
        raise DojinError(t("saved.kind.list", key=key, given=brief(cards)))
    return [
        card if type(card) is int and abs(card) < 100 else whole(card, f"{key}[{at}]", -99, 99)
        for at, card in enumerate(cards)
    ]


def _face_up(entry: dict[str, Any], players: int) -> FaceUp | None:
    if entry.get("face_up") is None:
        return None
    seats = _part(entry, "face_up", list)
    if len(seats) == players and all(isinstance(slots, list) for slots in seats):
        face_up = tuple(tuple(slot for slot in SLOTS if slot in slots) for slots in seats)
        if all(len(found) == len(slots) < 12 for found, slots in zip(face_up, seats, strict=True)):
            return face_up
    raise DojinError(t("saved.face_up", given=brief(seats)))
