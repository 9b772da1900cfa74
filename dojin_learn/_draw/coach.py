"""The coach's advice, with exact figures and estimates labelled apart."""

from collections.abc import Sequence

from markupsafe import Markup

from .._base.text import decimal, percent
from .._play.coach import Advice
from . import layout
from .colours import GREY, MAIN
from .tags import block, h, markup, tag
from .words import move_words


def advice_picture(advice: Sequence[Advice], *, sums: bool = True) -> Markup:
    """With `sums=False` the expected sums are left out, for a pupil who is to work sums out."""
    if not advice:
        return block(h("coach.nothing"))
    items = []
    for place, option in enumerate(advice):
        title = h("coach.other" if place else "coach.best", move=move_words(option.move))
        lines = (
            [_labelled("exact", h("coach.expected_sum", sum=decimal(option.expected_sum)))] if sums else []
        )
        if option.exact:
            lines.append(_labelled("exact", h("coach.win_exact", chance=percent(option.chance))))
        else:
            lines.append(_labelled("estimate", h("coach.win", chance=percent(option.chance, 0))))
        if option.doubled is not None:
            lines.append(
                _labelled("simulated", tag("b", h("coach.doubled", chance=percent(option.doubled, 0))))
            )
        if option.beside_odds:
            lines.append(layout.note(markup(option.beside_odds)))
        said = (tag("b", title), tag("div", markup(option.reason)), *lines)
        items.append(layout.box(*said, colour=GREY if place else MAIN, strong=not place))
    return block(*items)


def _labelled(kind: str, content: str) -> Markup:
    border = "solid" if kind == "exact" else "dashed"
    style = f"padding:0 .4em;border:1px {border};border-radius:.6em"
    return layout.note(tag("span", h(f"coach.labels.{kind}"), style=style), " ", content)
