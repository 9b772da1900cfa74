"""HTML in few words. A plain string is text and is escaped; only `Markup` goes into a page as it is."""

import re
from functools import lru_cache

from markupsafe import Markup, escape

from .._base.sums_in_text import split_at_sums
from .._base.text import END_ISOLATE, LEFT_TO_RIGHT, OWN_DIRECTION, current_language, direction, t
from .maths import typeset

Attribute = str | int | bool | None
FONTS = "Vazirmatn, system-ui, Tahoma, sans-serif"
_VOID = ("input", "br", "hr", "img")
_UNBROKEN = "display:inline-block"  # it still wraps if it is wider than a whole line
_INNER = f"{LEFT_TO_RIGHT}[^{LEFT_TO_RIGHT}{END_ISOLATE}]*{END_ISOLATE}"
_SUM = re.compile(f"({LEFT_TO_RIGHT}(?:{_INNER}|[^{END_ISOLATE}])*)")


def tag(selector: str, /, *children: str, **attributes: Attribute) -> Markup:
    """`tag("p.note", h("board.rules"), data_key=3)`, of class `dj-note`. None and False are left out."""
    name, start = _start(selector)
    for key, value in attributes.items():
        if value is not None and value is not False:
            start += _attribute(key, "" if value is True else str(value))
    return Markup(f"{start}>" if name in _VOID else f"{start}>{_escaped(children)}</{name}>")


def joined(*pieces: str) -> Markup:
    return Markup(_escaped(pieces))


def _escaped(pieces: tuple[str, ...]) -> str:
    return "".join([piece if isinstance(piece, Markup) else escape(piece) for piece in pieces])


# A board has a thousand attributes, nearly all of them the same after every click.
@lru_cache(maxsize=2000)
def _attribute(key: str, value: str) -> str:
    return f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"'


@lru_cache(maxsize=500)
def _start(selector: str) -> tuple[str, str]:
    name, *classes = selector.split(".")
    names = " ".join(f"dj-{each}" for each in classes if each)
    return name, f"<{name}{_attribute('class', names) if names else ''}"


def button(label: str, action: str | None = None, value: Attribute = None, /, **more: Attribute) -> Markup:
    """A button that sends its part the event `action`."""
    return tag("button.button", label, **{"type": "button", "data_do": action, "data_value": value} | more)


def flag(value: object) -> str:
    """A value for an ARIA attribute."""
    return "true" if value else "false"


def named(name: str) -> Markup:
    """A user's text, which can't reorder the sentence around it."""
    return tag("bdi", name)


def h(key: str, /, **values: object) -> Markup:
    """A message as HTML. Values are text, and stay text."""
    return markup(t(key, **values))


def markup(text: str) -> Markup:
    """Plain text as HTML, with its sums unbroken, its fractions stacked and its powers raised."""
    if isinstance(text, Markup):
        return Markup(_unbroken(text))
    if LEFT_TO_RIGHT not in text and direction() == "ltr":
        pieces = [typeset(str(escape(piece))) for piece in split_at_sums(text)]
        pieces[1::2] = [f'<span style="{_UNBROKEN}">{piece}</span>' for piece in pieces[1::2]]
        html = "".join(pieces)
    else:
        parts = _SUM.split(_unbroken(str(escape(text))))
        html = "".join(
            typeset(part) if at % 2 or direction() == "ltr" else part for at, part in enumerate(parts)
        )
    # A notebook takes what stands between two dollar signs for TeX, unless a tag parts them.
    return Markup(html.replace("$", "<span>$</span>"))


def block(*children: str, **attributes: Attribute) -> Markup:
    """The root of a picture or a part, in the current language and its direction."""
    style = f"text-align:{'right' if direction() == 'rtl' else 'left'};font-family:{FONTS}"
    return tag("div.block", *children, dir=direction(), lang=current_language(), style=style, **attributes)


def _unbroken(text: str) -> str:
    """Keep each left-to-right sum on one line: broken, its halves would swap sides in Persian."""
    if LEFT_TO_RIGHT not in text:
        return text
    pieces: list[str] = []
    depth, opened_at = 0, None
    for piece in re.split(f"([{LEFT_TO_RIGHT}{OWN_DIRECTION}{END_ISOLATE}])", text):
        if piece == LEFT_TO_RIGHT and opened_at is None:
            opened_at, start = depth, len(pieces)
        depth += (piece in (LEFT_TO_RIGHT, OWN_DIRECTION)) - (piece == END_ISOLATE)
        pieces.append(piece)
        if depth == opened_at:
            opened_at, whole = None, "".join(pieces[start:])
            pieces[start:] = [f'<span style="{_UNBROKEN}">{whole}</span>' if " " in whole else whole]
    return "".join(pieces)
