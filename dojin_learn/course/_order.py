"""Which lesson this kernel is in, and what to tell a pupil who runs its cells out of order."""

from __future__ import annotations

import sys
from traceback import extract_tb
from types import TracebackType
from typing import Any

from .._base.errors import DojinError
from .._base.text import current_language, in_every_language, speaking, t
from .._course import catalogue
from .._lesson.model import Lesson

_started: Lesson | None = None


class NotStartedError(DojinError):
    """Its message is in every language, since the first cell is also the one that chooses the language."""


def begin(lesson: Lesson) -> None:
    global _started
    _started = lesson
    _explain_errors()


def has_begun() -> bool:
    return _started is not None


def lesson() -> Lesson:
    """A course lesson follows the language, if that is changed on the way."""
    if _started is None:
        _explain_errors()
        raise NotStartedError("\n".join(in_every_language("course.first_cell").values()))
    if _started.kind == "lab":
        return catalogue.lab(_started.id)
    return catalogue.lesson(_started.id) if _started.slug else _started


def _explain_errors() -> None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None:
        shell.set_custom_exc((NameError, NotStartedError), _explain)


def _explain(shell: Any, kind: type, error: Exception, trace: TracebackType, **_: object) -> None:
    """Show a notice in place of a traceback. The cell still fails, so "Run All" stops at it."""
    from ._notice import notice

    if isinstance(error, NotStartedError) or not has_begun():
        words = in_every_language("course.first_cell")
    elif name := getattr(error, "name", None):
        line = extract_tb(trace)[-1].line or name
        words = {current_language(): t("course.unknown_name", name=name, line=line)}
    else:  # such as a local name used too early, which is no matter of order
        shell.showtraceback((kind, error, trace))
        return
    for code, text in words.items():
        with speaking(code):
            shell.display_pub.publish({"text/plain": text, "text/html": notice(text)})
