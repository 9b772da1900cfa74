"""A table as it is shown: the game's own, one held at a question, or one from the past."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from zlib import crc32

from markupsafe import Markup

from ..._base.text import listing, t
from ..._draw.tags import button, h, joined
from ..._engine.record import Step
from ..._engine.round import winning_seats
from ..._engine.view import View, is_over
from ..._play.state import GameState
from .results import penalty


@dataclass
class Scene:
    view: View
    names: tuple[str, ...]
    bots: tuple[bool, ...]
    steps: Sequence[Step]  # the round's moves that led to the view
    sums: list[int | None]  # None where the pupil is to work it out
    totals: list[int]
    lit: int | None  # the seat that all eyes are on
    near: int  # the seat that a small screen shows large
    winners: tuple[int, ...] = ()
    status: str = ""
    outcome: str = ""  # of the round, under the status
    controls: str = ""  # buttons beside the status
    moves: tuple[str, ...] = ()  # those that a click may make
    marked: dict[tuple[int, str], str] = field(default_factory=dict)  # by seat and slot or pile
    editable: bool = False

    def mark(self, move: str, how: str) -> None:
        """Point at the control that makes a move."""
        place = {"take": "discards", "discard": "discards"}.get(move, move.split()[-1])
        self.marked[self.view.seat, place] = how


def moment(view: View) -> str:
    """What a click names its table by. The second opening flip may be clicked before the first is seen."""
    cards = None if view.phase == "opening" else (view.grids, view.hand)
    return str(crc32(repr((view.round, view.turns, view.seat, view.phase, view.discards, cards)).encode()))


def bare(state: GameState, view: View, steps: Sequence[Step], *, sums: bool = True) -> Scene:
    """A table with nothing said and nothing to click."""
    bots = tuple(bool(player.bot) for player in state.players)
    return Scene(
        view,
        state.names,
        bots,
        steps,
        [grid.sum if sums or is_over(view) else None for grid in view.grids],
        list(view.totals),
        lit=None if is_over(view) else view.seat,
        near=bots.index(False) if bots[view.seat] and not all(bots) else view.seat,
    )


def watched(state: GameState, view: View, steps: Sequence[Step], *, sums: bool = True) -> Scene:
    """A table for someone who is not to move."""
    scene = bare(state, view, steps, sums=sums)
    scene.status = h("table.status.round_over", round=view.round) if is_over(view) else h("board.now.bots")
    if is_over(view):
        rounds = state.record.rounds
        scene.outcome = penalty(rounds[view.round - rounds[0].number], scene.names)
    if view.phase == "game_over":
        scene.winners = winning_seats(view.totals)
        names = listing(scene.names[seat] for seat in scene.winners)
        key = "you_win" if [scene.names[seat] for seat in scene.winners] == [t("table.you")] else "game_over"
        scene.status = h(f"board.now.{key}", count=len(scene.winners), names=names, total=min(view.totals))
    return scene


def live(state: GameState, steps: Sequence[Step], seat: int | None = None, *, sums: bool = True) -> Scene:
    """The table as it stands, for the device of one seat or of all."""
    view = state.record.table.view()
    scene = watched(state, view, steps, sums=sums)
    if not is_over(view) and all(scene.bots):
        step = button(h("board.step"), "step", data_primary=True, data_repeats=True)
        scene.controls = step + button(h("board.run"), "run")
    elif not is_over(view) and seat not in (None, view.seat):
        scene.status = h("board.now.waiting")
    elif view.legal_moves:
        scene.moves, scene.status = view.legal_moves, what_to_do(view)
        scene.controls = move_buttons(view)
    return scene


def move_buttons(view: View, stands_out: str = "deal") -> Markup:
    """For the moves that have no card to click."""
    return joined(
        *(
            _move_button(move, view, stands_out)
            for move in view.legal_moves
            if move in ("clear", "keep", "deal")
        )
    )


def _move_button(move: str, view: View, stands_out: str) -> Markup:
    label = h(f"board.moves.{move}", column=view.triple)
    return button(label, data_move=move, data_key=move, data_primary=move == stands_out)


def what_to_do(view: View) -> Markup:
    key: str = view.phase
    if key == "opening" and view.grid.face_up:
        key = "second_flip"
    elif key == "choose" and view.finisher is not None:
        key = "last_turn"
    return h(
        f"board.now.{key}",
        card=view.grid.face_up[f"{view.triple}1"] if view.triple else view.hand,
        top=view.discards[-1] if view.discards else "",
        column=view.triple,
        round=view.round,
    )
