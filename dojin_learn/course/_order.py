"""Which lesson this kernel is in, and what to tell a pupil who runs its cells out of order."""

from __future__ import annotations

import sys
from traceback import extract_tb
from types import TracebackType
from typing import Any

from .._errors import DojinError
from .._html import block, markup
from .._text import languages, speaking, t

_started: int | None = None


class Notice:
    """A coloured line of text under a cell."""

    def __init__(self, text: str, colour: str) -> None:
        self._text = text
        self._html = block(
            f'<div style="padding:8px 14px;margin:2px 0;border:2px solid {colour};border-radius:10px;'
            f'font-size:16px;line-height:1.6">{markup(text)}</div>'
        )

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._html


class NotStartedError(DojinError):
    """Its message is in every language, since the first cell is also the one that chooses the language."""


def begin(number: int) -> Notice:
    global _started
    _started = number
    _explain_errors()
    return Notice(t("course.started", number=number), "#0f766e")


def lesson() -> int:
    if _started is None:
        _explain_errors()
        raise NotStartedError("\n".join(map(repr, _first_cell_notices())))
    return _started


def _first_cell_notices() -> list[Notice]:
    notices = []
    for code in languages():
        with speaking(code):
            notices.append(Notice(t("course.first_cell"), "#d97706"))
    return notices


def _explain_errors() -> None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None:
        shell.set_custom_exc((NameError, NotStartedError), _explain)


def _explain(shell: Any, kind: type, error: Exception, trace: TracebackType, **_: object) -> None:
    """Show a notice in place of a traceback. The cell still fails, so "Run All" stops at it."""
    display = sys.modules["IPython.display"].display
    if isinstance(error, NotStartedError):
        display(*_first_cell_notices())
    elif name := getattr(error, "name", None):
        line = extract_tb(trace)[-1].line or name
        display(Notice(t("course.unknown_name", name=name, line=line), "#d97706"))
    else:
        shell.showtraceback((kind, error, trace))
