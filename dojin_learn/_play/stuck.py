"""A user's bot that doesn't answer: say where it is while it runs, and again when it is interrupted.

It is never stopped, since a bot may think for long or wait for a person.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import contextmanager
from contextvars import Context, copy_context
from dataclasses import dataclass
from types import FrameType

from .._base.text import t

PATIENCE = 4.0  # seconds for a move; longer than a tournament waits, which speaks for itself


@dataclass(eq=False)
class _Watch:
    name: Callable[[], str]  # of the bot that is to move
    moves: Sized
    thread: int
    context: Context  # has the language, and a notebook's cell
    seen: int = -1
    since: float = 0


_watches: list[_Watch] = []
_watching = threading.Lock()
_told: set[str] = set()  # once in a run is enough for a bot that is only slow


@contextmanager
def watched(name: Callable[[], str], moves: Sized) -> Iterator[None]:
    """Say so if `moves` stops growing."""
    _watches.append(watch := _Watch(name, moves, threading.get_ident(), copy_context()))
    try:
        if sys.platform != "emscripten" and _watching.acquire(blocking=False):
            threading.Thread(target=_look_on, daemon=True).start()
        yield
    except KeyboardInterrupt as interrupt:
        _explain(interrupt, t("stuck.interrupted_bot", bot=name()))
        _told.clear()
        raise
    finally:
        _watches.remove(watch)


@contextmanager
def interruptible() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt as interrupt:
        _explain(interrupt, t("stuck.interrupted"))
        raise


def _explain(interrupt: KeyboardInterrupt, what: str) -> None:
    """A notebook shows this in place of a traceback through code that the learner didn't write."""
    from traceback import walk_tb

    if not hasattr(interrupt, "_render_traceback_"):
        message = "\n".join([what, *_own_line(list(walk_tb(interrupt.__traceback__)))])
        interrupt.add_note(message)
        interrupt._render_traceback_ = lambda: [message]  # type: ignore[attr-defined]


def _look_on() -> None:
    _told.clear()
    while True:
        time.sleep(PATIENCE / 8)
        if not _watches:
            _watching.release()
            if not (_watches and _watching.acquire(blocking=False)):  # one may have come just now
                return
        for watch in _watches.copy():
            if watch.seen != len(watch.moves):
                watch.seen, watch.since = len(watch.moves), time.monotonic()
            elif time.monotonic() - watch.since > PATIENCE and watch.name() not in _told:
                _told.add(watch.name())
                watch.context.run(_tell, watch)


def _tell(watch: _Watch) -> None:
    from traceback import walk_stack

    frame = sys._current_frames().get(watch.thread)  # noqa: SLF001 - it is documented
    stack = list(walk_stack(frame))[::-1] if frame else []
    slow = t("stuck.slow", bot=watch.name(), seconds=round(PATIENCE))
    print(slow, *_own_line(stack), sep="\n", file=sys.stderr, flush=True)


def _own_line(stack: Sequence[tuple[FrameType, int]]) -> list[str]:
    """The line that a bot of the user's is at, if one is running. The stack's outermost frame is first."""
    from linecache import getline

    modules = [frame.f_globals.get("__name__", "") for frame, _ in stack]
    called = max((at for at, name in enumerate(modules) if name == "dojin_learn._play.players"), default=None)
    theirs = [] if called is None else [at for at in range(called, len(stack)) if not _is_ours(modules[at])]
    if not theirs:
        return []
    frame, number = stack[max(at for at in theirs if modules[at] == modules[theirs[0]])]
    line = getline(frame.f_code.co_filename, number or 0).strip()
    return [t("stuck.at", function=frame.f_code.co_name, line=line)] if line else []


def _is_ours(module: str) -> bool:
    return module.startswith("dojin_learn.")
