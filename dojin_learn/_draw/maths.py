"""Fractions over a bar and raised powers, in plain HTML: the oldest browsers that we serve have no MathML.

The slash and the ^ stay in the text, out of sight, for a screen reader and for copying.
"""

import re
import unicodedata

from .._base.sums_in_text import RAISED
from .._base.text import END_ISOLATE, LEFT_TO_RIGHT, digits

_NUMBER = rf"{LEFT_TO_RIGHT}\d+{END_ISOLATE}|\d+(?:[,٬]\d{{3}})*(?:[.٫]\d+)?"
_BRACKETED = r"\((?:[-−+×÷\d .٫]|\b[a-z]\b|(?<=\d)[a-z]\b){1,40}\)"
_PART = rf"{_NUMBER}|{_BRACKETED}|□"
_FRACTION = (
    rf"(?<![\w/\\^√])(?<!\d[.,:٫٬])(?<![a-z]{{2}}-)(?P<top>{_PART}|[a-z](?=/\d))"
    rf"/(?![0۰]\d)(?P<bottom>{_PART}|(?<=\d/)[a-z])(?![\w/^⁻]|[.,٫٬]\d)"
)
_POWER = rf"(?<=[\w)|])\^(?P<power>[-−]?(?:{_NUMBER}|[a-z]\b)|{_BRACKETED})(?!\^)"
_SET_APART = re.compile(rf"https?://\S+|{_FRACTION}|{_POWER}|(?P<raised>⁻?[{RAISED}]+)")
_STACK = "display:inline-block;vertical-align:middle;text-align:center;font-size:90%;line-height:1.2"
_LINE = '<span style="display:block;padding:0 2px">'
_BAR = '<span style="display:block;height:1px;line-height:9;overflow:hidden;border-top:1px solid">/</span>'
_CARET = '<span style="display:inline-block;width:1px;height:1px;line-height:9;overflow:hidden">^</span>'


def typeset(html: str) -> str:
    """From text that is escaped already."""
    return _SET_APART.sub(_set, html) if re.search(f"[/^{RAISED}]", html) else html


def _set(found: re.Match[str]) -> str:
    if found["top"]:
        parts = f"{_LINE}{found['top']}</span>{_BAR}{_LINE}{found['bottom']}</span>"
        # Each line of the stack is out of reach of the direction marks around the sum.
        return f'<span class="dj-fraction" dir="ltr" style="{_STACK}">{parts}</span>'
    if found["power"]:
        return f"{_CARET}<sup>{found['power']}</sup>"
    if found["raised"] and digits("2") != "2":  # Unicode has raised digits only in Latin script
        return f"{_CARET}<sup>{digits(unicodedata.normalize('NFKC', found['raised']))}</sup>"
    return found[0]
