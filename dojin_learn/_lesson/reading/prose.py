"""Markdown as HTML that loads nothing and runs nothing. Only inline styles survive in JupyterLab."""

import re
from collections.abc import Callable, Iterator, Mapping

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from ..._base.text import direction, entry, plain
from ..._draw.colours import GREY, MAIN
from ..._draw.tags import joined, markup, tag
from .calculator import Calculator
from .faults import reading_on
from .functions import picture
from .lines import Line, keyword
from .pictures import image
from .sentences import Figure, Piece, Sum, Words, in_words, pieces_of, shown, typed

Mention = Callable[[int], str]  # the words for a link to the course's lesson with this id
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code"])
_HELD = re.compile("\ue000([0-9]+)\ue001")
_FOLD = f"margin:.75em 0;padding:.5em .9em;border:1px solid {MAIN};border-radius:.6em"
# JupyterLab aligns each of these to the left by name, whatever the direction of the page.
_RIGHT_TO_LEFT = {
    **dict.fromkeys(["p", "li", "h1", "h2", "h3", "h4", "h5", "h6", "th", "td"], "text-align:right"),
    **dict.fromkeys(["ul", "ol"], "padding-left:0;padding-right:2em"),
    "blockquote": f"border-left:none;border-right:5px solid {GREY}",
}


def prose(lines: list[Line], calculator: Calculator, mention: Mention, pictures: Mapping[str, str]) -> Markup:
    """Figures are held back while the Markdown is parsed, so that no value is ever read as Markdown."""
    held: list[Markup] = []

    def hold(piece: Piece, number: int) -> str:
        if isinstance(piece, Words):
            return piece.text
        held.append(_as_html(piece, number, calculator, mention))
        return f"\ue000{len(held) - 1}\ue001"

    source, fenced = [], False
    for line in lines:
        fenced ^= line.text.lstrip().startswith("```")
        if fenced:
            source.append(line.text)
            continue
        with reading_on(line.number):
            calculator.line = line.number
            source.append("".join([hold(each, line.number) for each in pieces_of(line, markdown=True)]))
    text = "\n".join(source)
    calculator.spend(20 * text.count("[") + 60 * text.count("!["))  # each is a search for its end
    tokens = _PARSER.parse(text)
    for token in _all(tokens):
        _dress(token, held, pictures)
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


def _dress(token: Token, held: list[Markup], pictures: Mapping[str, str]) -> None:
    if token.type == "image":
        words = _HELD.sub(lambda found: held[int(found[1])].striptags(), token.content)
        html = image(words, str(token.attrs["src"]), pictures)
        token.type, token.content, token.children = "html_inline", str(html), None
    elif token.type == "text":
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


def _as_html(piece: Figure | Sum, number: int, calculator: Calculator, mention: Mention) -> Markup:
    if isinstance(piece, Sum):
        text = shown(piece, number, calculator)
        html = markup(text)
        unbroken = direction() == "ltr" and " " in text
        return tag("span", html, style="display:inline-block") if unbroken else html
    link = re.fullmatch(r"(\w+)\s*\(\s*(\d\d?)\s*\)", plain(piece.formula))
    if link and keyword("kinds", link[1]) == "lesson":
        return tag("a", markup(mention(int(link[2]))), href=f"lesson:{int(link[2]):02}")
    value = piece.value(number, calculator)
    return picture(value) or markup(in_words(value, piece, number))
