"""A guided first round: each rule is said when it first matters, and a good move is pointed at.

It follows from the table and the round's moves alone, so any other move, Undo and a reload need no care.
"""

from ..._draw.tags import h
from ..._engine.grid import slot_to_complete
from ..._engine.view import View, is_over
from ...bots import simple
from .scene import Scene, move_buttons


def guide(scene: Scene) -> None:
    view = scene.view
    if not scene.moves or is_over(view) or view.round > 1:
        return
    move = simple(view)
    said = {_rule(step.before) for step in scene.steps if step.before.seat == view.seat}
    if (rule := _rule(view)) and rule not in said:
        scene.status = h(f"guide.{rule}", card=view.discards[-1] if view.hand is None else view.hand)
    if view.triple:
        scene.controls = move_buttons(view, stands_out=move)
    else:
        scene.mark(move, "pointed")


def _rule(view: View) -> str | None:
    """The one that the move pointed at would show."""
    verb = simple(view).split()[0]
    match view.phase:
        case "opening":
            return "second_flip" if view.grid.face_up else "aim"
        case "choose":
            return _choosing(view, verb)
        case "drawn":
            return "discard" if verb == "discard" else "keep_drawn"
        case "triple":
            return "clear" if verb == "clear" else None
    return view.phase if view.phase in ("taken", "flip") else None


def _choosing(view: View, verb: str) -> str:
    top = view.discards[-1]
    if view.finisher is not None:
        return "last_turn"
    if len(view.grid.face_down) == 1:
        return "finishing"
    if top < 0:
        return "negative"
    if top > 0 and slot_to_complete(view.grid, top):
        return "third"
    return verb
