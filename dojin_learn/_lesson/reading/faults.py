"""What is wrong with a lesson file. Reading goes on past a fault, so that a teacher gets them all at once.

A *fault* can't be read at all. A *doubt* could mean two things: it stops a file that is being written, but
a lesson that pupils have already answered is read as it always was.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from ..._base.errors import DojinError
from ..._base.text import t

MOST_FAULTS = 50


class Fault(NamedTuple):
    line: int
    message: str


class LessonError(DojinError):
    """All that is wrong with a file, as a message and, for an editor, as `faults`."""

    faults: tuple[Fault, ...] = ()


class LineError(DojinError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class KnockOnError(LineError):
    """It only follows from a fault that is known, and so goes unsaid."""


class EndOfReadingError(LineError):
    """Nothing after it can be read."""


class Findings:
    def __init__(self, *, with_doubts: bool) -> None:
        self.with_doubts = with_doubts
        self.by_line: dict[int, str] = {}
        self.count = 0  # of faults, with those that went unsaid

    def add(self, error: LineError) -> None:
        if not isinstance(error, KnockOnError):
            self.by_line.setdefault(error.line, str(error))

    def error(self, name: str) -> LessonError:
        faults = tuple(Fault(*each) for each in sorted(self.by_line.items()))
        lines = (t("format.at", file=name, line=str(line), message=message) for line, message in faults)
        error = LessonError("\n".join(lines))
        error.faults = faults
        return error


_findings: ContextVar[Findings | None] = ContextVar("findings", default=None)


@contextmanager
def gathering(findings: Findings | None) -> Iterator[None]:
    token = _findings.set(findings)
    try:
        yield
    finally:
        _findings.reset(token)


def is_gathering() -> bool:
    return _findings.get() is not None


def faults_so_far() -> int:
    return found.count if (found := _findings.get()) else 0


def fault(line: int, key: str, /, **values: object) -> LineError:
    """The message `format.KEY`. A long quotation is cut short."""
    short = {name: f"{v[:160]}…" if isinstance(v, str) and v[160:] else v for name, v in values.items()}
    return LineError(line, t(f"format.{key}", **short))


def report(error: LineError) -> None:
    """Note a fault and go on, if a file is being read."""
    if (found := _findings.get()) is None or isinstance(error, EndOfReadingError):
        raise error
    found.count += 1
    _note(found, error)


def doubt(error: LineError) -> None:
    if (found := _findings.get()) and found.with_doubts:
        _note(found, error)


def _note(found: Findings, error: LineError) -> None:
    if len(found.by_line) >= MOST_FAULTS and error.line not in found.by_line:
        raise EndOfReadingError(error.line, str(error))
    found.add(error)


@contextmanager
def at(line: int) -> Iterator[None]:
    """Blame this line for what the engine or a question refuses."""
    try:
        yield
    except LineError:
        raise
    except DojinError as error:
        raise LineError(line, str(error)) from None


@contextmanager
def reading_on(line: int) -> Iterator[None]:
    """Report a fault inside, and go on after it."""
    try:
        with at(line):
            yield
    except LineError as error:
        report(error)
