"""Dojin as a Gymnasium environment: `gymnasium.make("dojin_learn.env:Dojin-v0")`."""

from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import bots
from ._base.checks import instance, whole
from ._base.errors import DojinError
from ._base.text import brief, t
from ._chance.pools import face_down_pool
from ._draw.words import seat_names, table_text
from ._engine.bot import Bot
from ._engine.round import Round, winning_seats
from ._engine.rules import BOOK, Rules, check_table
from ._engine.shuffle import Dealer
from ._engine.slots import ALL_SLOTS, SLOT_INDEX
from ._engine.view import View
from ._play.players import MOST_ROUNDS, MOST_TURNS, bot_name, play_bots

__all__ = ["ACTIONS", "PHASES", "DojinEnv", "as_bot"]

ACTIONS = (*ALL_SLOTS.swaps, *ALL_SLOTS.flips, "draw", "take", "discard", "clear", "keep")
PHASES = ("opening", "choose", "taken", "drawn", "flip", "triple", "round_over", "game_over")
_NUMBERS = {move: number for number, move in enumerate(ACTIONS)}

Observation = dict[str, Any]
Mask = NDArray[np.int8]
Policy = Callable[[Observation, Mask], SupportsIndex]


def as_bot(policy: Policy) -> Bot:
    """A bot of `policy(observation, action_mask)`, which returns an action. It has the policy's name."""
    if not callable(policy):
        raise DojinError(t("env.policy", given=brief(policy)))

    def bot(view: View) -> str:
        if instance(view, View, "game.view()").phase == "round_over":
            return "deal"
        return _move(policy(_observation(view, view.seat), _mask(view.legal_moves)))

    bot.__name__ = bot_name(policy)  # type: ignore[arg-type]
    return bot


class DojinEnv(gymnasium.Env[Observation, np.int64]):
    """An episode is a game against one bot or a list of them, from a seat picked at random.

    The last step's reward is 1 for a win, 0 for a shared win and −1 for a loss. An illegal action loses.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 - Gymnasium's own attribute
    as_bot = staticmethod(as_bot)

    def __init__(
        self, opponent: Bot | Sequence[Bot] = bots.simple, rules: Rules = BOOK, render_mode: str | None = None
    ) -> None:
        self._opponents = list(opponent) if isinstance(opponent, list | tuple) else [opponent]
        if not all(map(callable, self._opponents)):
            raise DojinError(t("compare.not_a_bot", function="opponent", given=brief(opponent)))
        check_table(instance(rules, Rules, "rules=Rules()"), len(self._opponents) + 1)
        if render_mode not in (None, "ansi"):
            raise DojinError(t("errors.one_of", name="render_mode", known="'ansi'", given=brief(render_mode)))
        self._rules, self.render_mode = rules, render_mode
        self._is_playing = False
        self.action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = _observation_space(rules, len(self._opponents) + 1)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        players = len(self._opponents) + 1
        self._seat = int(self.np_random.integers(players))
        self._bots: list[Any] = [*self._opponents[: self._seat], None, *self._opponents[self._seat :]]
        self._table = Round(self._rules, Dealer(int(self.np_random.integers(2**62))), (0,) * players)
        self._let_bots_play()
        self._is_playing = True
        return self._seen(), {"action_mask": _mask(self._table.legal_moves)}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise DojinError(t("env.reset"))
        move = _move(action)
        self._is_playing = False  # also if an opponent fails
        if move not in self._table.legal_moves:
            return self._seen(), -1.0, True, False, {"action_mask": _mask(()), "illegal": True}
        self._table.play(move)
        self._let_bots_play()
        table = self._table
        terminated = table.phase == "game_over"
        too_long = table.turns >= MOST_TURNS * table.players or table.number > MOST_ROUNDS
        self._is_playing = not (terminated or too_long)
        reward = _reward(table.totals, self._seat) if terminated else 0.0
        info = {"action_mask": _mask(table.legal_moves)}
        return self._seen(), reward, terminated, too_long and not terminated, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        if not hasattr(self, "_table"):
            raise DojinError(t("env.reset"))
        view = self._table.view()
        return table_text(view, seat_names(view))

    def _let_bots_play(self) -> None:
        play_bots(self._bots, self._table, [])
        while self._table.phase == "round_over":
            self._table = self._table.next_round()
            play_bots(self._bots, self._table, [])

    def _seen(self) -> Observation:
        return _observation(self._table.view(), self._seat)


def _move(action: SupportsIndex) -> str:
    return ACTIONS[whole(action, "action", 0, len(ACTIONS) - 1)]


def _mask(legal_moves: Sequence[str]) -> Mask:
    mask = np.zeros(len(ACTIONS), np.int8)
    for move in legal_moves:
        mask[_NUMBERS[move]] = 1
    return mask


def _reward(totals: Sequence[int], seat: int) -> float:
    winners = winning_seats(totals)
    if seat not in winners:
        return -1.0
    return 1.0 if len(winners) == 1 else 0.0


def _observation(view: View, seat: int) -> Observation:
    """It is made of the view alone, and so can hold nothing hidden. The agent's own seat comes first."""
    grids = view.grids[seat:] + view.grids[:seat]
    face_down = np.zeros((len(grids), 12), np.int8)
    for row, grid in enumerate(grids):
        for slot in grid.face_down:
            face_down[row, SLOT_INDEX[slot]] = 1
    hand = view.grid.face_up[f"{view.triple}1"] if view.triple else view.hand
    pile = view.draw_pile or ()
    return {
        "cards": _floats([[card or 0 for card in grid.cards] for grid in grids]),
        "face_up": np.array([[card is not None for card in grid.cards] for grid in grids], np.int8),
        "face_down": face_down,
        "phase": np.int64(PHASES.index(view.phase)),
        "hand": _floats([hand or 0]),
        "discard": _floats(view.discards[-1:] or [0]),
        "unseen": _floats(list(face_down_pool(view).values())),
        "reshuffled": _floats([pile.count(card) for card in view.rules.deck]),
        "last_turn": np.int64(view.finisher is not None),
        "round": _floats([view.round]),
        "totals": _floats(view.totals[seat:] + view.totals[:seat]),
    }


def _observation_space(rules: Rules, players: int) -> spaces.Dict:
    largest = max(1, *map(abs, rules.deck))
    most_total = MOST_ROUNDS * 2 * 12 * largest
    counts = _floats(list(rules.deck.values()))
    return spaces.Dict(
        cards=spaces.Box(-largest, largest, (players, 12)),
        face_up=spaces.MultiBinary((players, 12)),
        face_down=spaces.MultiBinary((players, 12)),
        phase=spaces.Discrete(len(PHASES)),
        hand=spaces.Box(-largest, largest, (1,)),
        discard=spaces.Box(-largest, largest, (1,)),
        unseen=spaces.Box(0, counts),
        reshuffled=spaces.Box(0, counts),
        last_turn=spaces.Discrete(2),
        round=spaces.Box(0, MOST_ROUNDS + 1, (1,)),
        totals=spaces.Box(-most_total, most_total, (players,)),
    )


def _floats(numbers: Sequence[Any]) -> NDArray[np.float32]:
    return np.array(numbers, np.float32)


# It checks the order of calls itself. Without wrappers, `make` gives an object that has `as_bot`.
gymnasium.register("Dojin-v0", f"{__name__}:DojinEnv", order_enforce=False, disable_env_checker=True)
