"""A game in the record: one event holds it as it stood, and each move after that costs one more."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from sys import intern
from typing import Any

from .._engine.shuffle import shuffled
from .._play import saved as _saved
from .._play.game import Game
from .events import Event

Saved = dict[str, Any]  # a saved game, as JSON


def deal_of(saved: Saved) -> tuple[object, ...]:
    """Equal for two games that the same moves would play alike."""
    first, rules = saved["rounds"][0], json.dumps(saved.get("rules"), sort_keys=True)
    return tuple(first["deck"]), str(first.get("face_up")), len(saved["players"]), rules


def moves_of(saved: Saved) -> list[str]:
    """With "deal" between the rounds."""
    moves: list[str] = []
    for entry in saved["rounds"]:
        moves += ["deal", *map(intern, entry["moves"])]
    return moves[1:]


class KeptGame:
    """Nothing is replayed until `game` is called, which raises `DojinError` if a file held a false move."""

    def __init__(self, order: int, event: Event) -> None:
        data = event.data
        self.id, self.sitting = event.id, event.sitting
        self.begun = self.latest = order
        self.board: str = data.get("board", "")  # such as "02.game", or "" outside the lessons
        self.seat: int = data.get("seat", 0)
        self.unplayed = bool(data.get("unplayed"))  # all her moves were taken back
        # A board that goes on with a game writes it anew, so two boards can never mix their moves.
        self.after: Sequence[Any] = data.get("after", ())  # that game's id, and its `steps` then
        self.steps, self.moves = 0, moves_of(data["game"])
        self._least = len(self.moves)
        self._start: Saved = data["game"] | {
            "rounds": [each | {"moves": []} for each in data["game"]["rounds"]]
        }

    @cached_property
    def deal(self) -> tuple[object, ...]:
        return deal_of(self._start)

    @property
    def seed(self) -> Any:
        return self._start.get("seed")

    @property
    def class_deal(self) -> bool:
        return self._start.get("class_deal") is True

    @property
    def rules(self) -> dict[str, Any]:
        rules = self._start.get("rules")
        return rules if isinstance(rules, dict) else {}

    @property
    def players(self) -> list[Any]:
        return list(self._start["players"])

    @property
    def saved(self) -> Saved:
        known, rounds = self._start["rounds"], list[dict[str, Any]]()
        for move in ["deal", *self.moves]:
            if move != "deal":
                rounds[-1]["moves"].append(move)
            elif len(rounds) < len(known):
                rounds.append(known[len(rounds)] | {"moves": []})
            else:
                rounds.append(
                    {"deck": shuffled(known[0]["deck"], self.seed, len(rounds) + 1, 0), "moves": []}
                )
        return self._start | {"rounds": rounds}

    def game(self) -> Game:
        return _saved.from_data(self.saved)

    def continues(self, deal: tuple[object, ...], moves: list[str]) -> bool:
        """Whether this is that game, or that game played on."""
        return self.deal == deal and self.moves[: len(moves)] == moves

    def take(self, order: int, event: Event) -> None:
        """`at` is how many moves stay, which is fewer than all after an undo."""
        if self._least <= event.data["at"] <= len(self.moves):
            self.moves[event.data["at"] :] = map(intern, event.data["moves"])
            self.steps, self.latest = self.steps + 1, order


def furthest(games: Iterable[KeptGame]) -> list[KeptGame]:
    """Without those that another one goes on from."""
    games = list(games)
    gone_on = {tuple(game.after) for game in games}
    kept: list[KeptGame] = []
    by_deal: dict[object, list[int]] = {}  # places in `kept`: only games of one deal need comparing
    for game in sorted(games, key=lambda game: game.begun):
        if game.unplayed or (game.id, game.steps) in gone_on:
            continue
        alike = by_deal.setdefault(game.deal, [])
        if any(kept[at].continues(game.deal, game.moves) for at in alike):
            continue
        shorter = next((at for at in alike if game.continues(game.deal, kept[at].moves)), None)
        if shorter is None:
            alike.append(len(kept))
            kept.append(game)
        else:
            kept[shorter] = game
    return kept
