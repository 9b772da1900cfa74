"""The rows of buttons above and below the felt."""

from collections.abc import Collection

from markupsafe import Markup

from ..._base.text import maths
from ..._draw.tags import button, flag, h, tag
from ..._play.game import Game, state_of
from .setup import language_menu

PANELS = ("odds", "coach", "sums", "scores")


def top(game: Game, offered: Collection[str], panels: Collection[str], sheet: str, round: int) -> Markup:
    state, of = state_of(game), game.rules.rounds
    where = h("board.round_of" if of else "board.round_number", round=round, rounds=of)
    history = (
        button(h(f"board.{action}"), action, data_repeats=True, aria_disabled=flag(not possible))
        for action, possible in (("undo", state.can_undo), ("redo", state.undone))
        if action in offered
    )
    toggles = (
        button(h(f"board.panels.{name}"), "panel", name, aria_pressed=flag(name in panels))
        for name in PANELS
        if name in offered
    )
    return tag(
        "div.tools.top",
        tag("div.brand", tag("b", h("board.title")), " ", tag("span", where), data_one_round=of == 1),
        tag("div.group", tag("span.chip", h("board.class_deal")) if state.class_deal else "", *history),
        tag("div.group.toggles", *toggles),
        tag("div.group", *(_opener(name, sheet) for name in ("rules", "setup") if name in offered)),
    )


def bottom(game: Game, offered: Collection[str], sheet: str, full_screen: bool) -> Markup:
    files = (
        button(h("board.save"), "save") if "save" in offered else "",
        button(h("board.open"), data_file="open") if "open" in offered else "",
        _opener("handin", sheet) if "handin" in offered else "",
    )
    return tag(
        "div.tools.bottom",
        tag("div.group", *files),
        tag("div.brand", h("board.seed", seed=maths(str(game.seed))) if "seed" in offered else ""),
        tag("div.group", button(h("board.fill"), data_fill=True) if full_screen else "", language_menu()),
    )


def _opener(name: str, sheet: str) -> Markup:
    return button(h(f"board.sheets.{name}"), "sheet", name, aria_expanded=flag(name == sheet))
