"""A lesson's prose as the Markdown of a notebook, which an instructor can edit.

It is made from the HTML that the pages show, so both say the same, with the same checked figures.
"""

import re
from typing import Any

from bs4 import Tag
from markdownify import ATX, MarkdownConverter
from markupsafe import Markup, escape

from .._base.text import END_ISOLATE, LEFT_TO_RIGHT, direction

_STANDS_ALONE = re.compile(rf"{LEFT_TO_RIGHT}(\d+(?:[٫٬]\d+)*|\$[^$]+\$){END_ISOLATE}")
_ISOLATES = re.compile(f"[{LEFT_TO_RIGHT}{END_ISOLATE}]")
_STARTS_A_BLOCK = re.compile(r"(?m)^([0-9]+(?=[.)](?:\s|$))|(?=[-+#>=]))")
_FRACTION = re.compile(r"\$(\\dfrac\{[^$]*\})\$")
_ARITHMETIC = re.compile(rf"(?:[\d\s+−×÷=≈≠≤≥(),.%٪٫٬{LEFT_TO_RIGHT}{END_ISOLATE}]|{_FRACTION.pattern})+")


def as_markdown(html: Markup) -> str:
    converter = _Converter(heading_style=ATX, bullets="-", autolinks=False)
    # A formula, or a number with no sign, needs no direction marks, which an editor shows as dots.
    return _STANDS_ALONE.sub(r"\1", converter.convert(str(html))).strip()


def _words(text: str) -> str:
    """Text that neither Markdown nor the notebook's LaTeX reads as anything else."""
    text = re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;").replace("@@", "&#64;&#64;")
    text = re.sub(r"[$\\]", lambda sign: f"<span>&#{ord(sign[0])};</span>", text)
    return re.sub(r"[*_`~\[\]]", r"\\\g<0>", text)


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        in_table = not parent_tags.isdisjoint({"td", "th"})
        return _words(text).replace("|", r"\|") if in_table else _words(text)

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        paragraph = _STARTS_A_BLOCK.sub(r"\1\\", text.strip())
        return f"\n\n{paragraph}\n\n"

    def convert_details(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n<details>\n{text.strip()}\n\n</details>\n\n"

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        title = re.sub(r"[$\\]", r"<span>\g<0></span>", str(escape(el.get_text())))
        return f"<summary><b>{title}</b></summary>\n\n"

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"<sup>{text}</sup>"

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "dj-fraction" in el.get_attribute_list("class"):
            parts = el.find_all("span", recursive=False)
            top, bottom = (_ISOLATES.sub("", part.get_text()) for part in (parts[0], parts[-1]))
            return _fraction(top, bottom)
        if text == "^":  # out of sight before a raised power
            return ""
        if "inline-block" not in str(el.get("style")):
            return text
        if _FRACTION.search(text) and _ARITHMETIC.fullmatch(text):
            return _one_formula(text)
        # Broken over two lines, the halves of a sum would swap sides in Persian.
        return text.replace(" ", "\N{NO-BREAK SPACE}") if direction() == "rtl" else text

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """A drawing in a teacher's prose, which Markdown has no way to say."""
        html = re.sub(r"[$\\](?![^<]*>)", r"<span>\g<0></span>", str(el))
        return re.sub(r"[$\\@\n]", lambda sign: f"&#{ord(sign[0])};", html)

    convert_svg: Any = convert_div


def _fraction(top: str, bottom: str) -> str:
    if re.search(r"[\\${}#&^_%~]", top + bottom):
        return _words(f"{top}/{bottom}")
    latex = rf"$\dfrac{{{_upright(top)}}}{{{_upright(bottom)}}}$"
    return latex if (top + bottom).isdigit() else _left_to_right(latex)


def _one_formula(text: str) -> str:
    """A sum whose fractions are LaTeX already."""
    pieces = _FRACTION.split(_ISOLATES.sub("", text).rstrip(".,"))
    latex = "".join(piece if at % 2 else _upright(piece) for at, piece in enumerate(pieces))
    return _left_to_right(f"${latex}$") + text[len(text.rstrip(".,")) :]


def _upright(numbers: str) -> str:
    """LaTeX takes Persian digits for letters, and a percent sign for a comment."""
    return re.sub("[۰-۹][۰-۹٫٬٪]*", r"\\text{\g<0>}", numbers).replace("%", r"\%").replace(",", "{,}")


def _left_to_right(formula: str) -> str:
    """JupyterLab lays a formula out in the direction of its paragraph, whatever marks stand around it."""
    return f'<span dir="ltr">{formula}</span>' if direction() == "rtl" else formula
