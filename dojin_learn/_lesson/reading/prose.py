"""Markdown as HTML that loads nothing and runs nothing. Only inline styles survive in JupyterLab."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from ..._base.text import direction, entry, plain
from ..._draw.colours import GREY, MAIN
from ..._draw.tags import joined, markup, tag
from .filling import PIECE, figure, piece, typed, with_sums_marked
from .formula import Calculator
from .functions import picture
from .lines import Line, keyword

Mention = Callable[[int], str]  # the words for a link to the course's lesson with this id
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code"])
_CODE_OR_PIECE = re.compile(rf"`[^`\n]+`|{PIECE.pattern}")
_HELD = re.compile("\ue000([0-9]+)\ue001")
_FOLD = f"margin:.75em 0;padding:.5em .9em;border:1px solid {MAIN};border-radius:.6em"
# JupyterLab aligns each of these to the left by name, whatever the direction of the page.
_RIGHT_TO_LEFT = {
    **dict.fromkeys(["p", "li", "h1", "h2", "h3", "h4", "h5", "h6", "th", "td"], "text-align:right"),
    **dict.fromkeys(["ul", "ol"], "padding-left:0;padding-right:2em"),
    "blockquote": f"border-left:none;border-right:5px solid {GREY}",
}


def prose(lines: list[Line], calculator: Calculator, mention: Mention) -> Markup:
    """Figures are held back while the Markdown is parsed, so that no value is ever read as Markdown."""
    held: list[Markup] = []

    def hold(number: int, found: re.Match[str]) -> str:
        if found[0].startswith("`"):
            return found[0]
        held.append(_as_html(Line(number, found[0]), calculator, mention))
        return f"\ue000{len(held) - 1}\ue001"

    source, fenced = [], False
    for number, text in lines:
        fenced ^= text.lstrip().startswith("```")
        source.append(text if fenced else _CODE_OR_PIECE.sub(partial(hold, number), with_sums_marked(text)))
    tokens = _PARSER.parse("\n".join(source))
    for token in _all(tokens):
        _dress(token, held)
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return Markup(html.replace("<pre>", '<pre dir="ltr" style="text-align:left">').strip())


def fold(title: str, content: Markup) -> Markup:
    return tag(
        "details", tag("summary", tag("b", markup(title)), style="cursor:pointer"), content, style=_FOLD
    )


def _all(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from _all(token.children or [])


def _dress(token: Token, held: list[Markup]) -> None:
    if token.type == "image":  # its words stay, and nothing is fetched
        token.type, token.tag, token.children = "text", "", None
    if token.type == "text":
        parts = _HELD.split(token.content)
        pieces = (
            held[int(part)] if at % 2 and int(part) < len(held) else markup(typed(part))
            for at, part in enumerate(parts)
        )
        token.type, token.content = "html_inline", str(joined(*pieces))
    elif token.type == "link_open":
        outside = re.match("https?://|mailto:", str(token.attrs["href"]), re.IGNORECASE)
        token.attrs = (
            {"href": token.attrs["href"], "rel": "noreferrer", "target": "_blank"} if outside else {}
        )
    elif token.type == "code_inline":
        token.attrs["dir"] = "ltr"
    elif token.type == "fence":
        token.info = ""
    elif token.nesting == 1 and direction() == "rtl" and token.tag in _RIGHT_TO_LEFT:
        numbers = f";list-style-type:{entry('course.list_numbers')}" * (token.tag == "ol")
        token.attrs["style"] = _RIGHT_TO_LEFT[token.tag] + numbers


def _as_html(line: Line, calculator: Calculator, mention: Mention) -> Markup:
    link = re.fullmatch(r"\{\s*(\w+)\s*\(\s*(\d\d?)\s*\)\s*\}", plain(line.text))
    if link and keyword("kinds", link[1]) == "lesson":
        return tag("a", markup(mention(int(link[2]))), href=f"lesson:{int(link[2]):02}")
    if line.text[0] == "{" != line.text[1] and (drawn := picture(figure(line, calculator)[0])):
        return drawn
    text = piece(line, calculator)
    unbroken = line.text.startswith("[[") and direction() == "ltr" and " " in text
    return tag("span", text, style="display:inline-block") if unbroken else markup(text)
