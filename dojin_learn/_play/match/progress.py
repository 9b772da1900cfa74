"""A progress bar that appears only on a long run, and leaves nothing behind."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from ..._base.text import t
from ..stuck import interruptible

PATIENCE = 1.0  # seconds before the bar shows


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[int], object]]:
    from tqdm import tqdm

    ipython = sys.modules.get("IPython")
    screen: Any = _Cell() if ipython and hasattr(ipython.get_ipython(), "kernel") else sys.stderr
    bar = tqdm(
        total=games, desc=t("compare.progress"), delay=PATIENCE, leave=False, disable=None, file=screen
    )
    with interruptible(), bar:
        yield bar.update


class _Cell:
    """A notebook's output as a terminal of one line.

    The text comes only as updates to an empty output, or nbval would fail on a slow machine.
    """

    encoding = "utf-8"
    _output: Any = None

    def write(self, text: str) -> None:
        self._output = self._output or sys.modules["IPython.display"].display({}, raw=True, display_id=True)
        # JupyterLab doesn't wipe text that is updated to nothing, but does wipe an output of another kind.
        line = {"text/html": f"<pre>{escape(text.strip())}</pre>"} if text.strip() else {"text/plain": ""}
        self._output.update(line, raw=True)
