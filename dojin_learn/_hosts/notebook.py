"""The notebook's host of a part.

anywidget drops every message for good when a page takes over two seconds to load a widget's script. So the
anywidget is a shell that never changes, and all that matters travels in plain models, which have no limit.
"""

from functools import cache
from pathlib import Path
from threading import Thread
from time import sleep
from typing import Any, ClassVar

import anywidget
import ipywidgets
from traitlets import Dict, Unicode

from .._base.text import speaking, t
from .._course import catalogue
from .._draw.tags import block
from .._parts.part import Part
from .._work.computer import computer_record
from .._work.record import Record
from .._work.work import Work
from . import assets
from .mount import Mount, event_in

MOST_VIEWS = 20  # of one widget: each reload of the page makes another
LOOK_EVERY = 1  # seconds


@cache
def notebook_work() -> Work:
    """The work of a notebook's one pupil, which saves itself on this computer."""
    record = computer_record(catalogue)
    if record.lasts:
        Thread(target=_follow, args=[record], daemon=True).start()
    return Work(record, shared=True)


def _follow(record: Record) -> None:
    """So that a lesson closes when the next pupil comes in at another one, and shows what she does there."""
    while True:
        sleep(LOOK_EVERY)
        record.keep_up()


class _Model(ipywidgets.Widget):  # type: ignore[misc]
    """State with no view."""

    _model_name = Unicode("WidgetModel").tag(sync=True)
    _model_module = Unicode("@jupyter-widgets/base").tag(sync=True)
    _model_module_version = Unicode(ipywidgets.__jupyter_widgets_base_version__).tag(sync=True)


class _Assets(_Model):
    script = Unicode().tag(sync=True)
    styles = Unicode().tag(sync=True)
    _shared: ClassVar["_Assets | None"] = None

    @classmethod
    def shared_id(cls, missing: str = "") -> str:
        """The one that all widgets share. It is sent anew if a page says that it is `missing`."""
        if cls._shared is not None and cls._shared.comm is not None:
            if cls._shared.model_id != missing:
                return str(cls._shared.model_id)
            cls._shared.close()
        cls._shared = cls(script=assets.script() + "\nexport { showInNotebook };", styles=assets.styles())
        return str(cls._shared.model_id)


class _Wire(_Model):
    assets = Unicode().tag(sync=True)
    html = Unicode().tag(sync=True)
    done = Dict().tag(sync=True)  # for each view, the number of its last event that `html` answers
    words = Dict().tag(sync=True)


class PartWidget(anywidget.AnyWidget):
    """A part as a widget. A subclass may add traits, and calls `_redraw` when one has changed the part."""

    _esm = (Path(__file__).parent / "shell.js").read_text(encoding="utf-8")
    _wire_id = Unicode().tag(sync=True)

    def __init__(self, part: Part, **traits: Any) -> None:
        self._part = part
        with part.work.lock, speaking(part.language):
            self._mount = Mount(part, self._redraw)
            words = {"silence": t("hosts.silent_kernel"), "restarted": t("hosts.restarted")}
            self._wire = _Wire(assets=_Assets.shared_id(), html=str(self._mount.html()), words=words)
        self._wire.on_msg(lambda _wire, message, _buffers: self._receive(message))
        super().__init__(_wire_id=self._wire.model_id, **traits)

    def _redraw(self) -> None:
        with self._part.work.lock:
            self._wire.html = str(self._mount.html())

    def _receive(self, message: dict[str, Any]) -> None:
        if "missing" in message:
            self._wire.assets = _Assets.shared_id(message["missing"])
            return
        view, done = message["view"], self._wire.done
        with self._part.work.lock, self._wire.hold_sync():
            if file := self._mount.handle(event_in(message)):
                self._wire.send({"view": view, **file._asdict()})
            others = [(other, number) for other, number in done.items() if other != view]
            self._wire.done = dict([*others[-MOST_VIEWS:], (view, message["number"])])
            self._redraw()
        self._handled()

    def _handled(self) -> None:
        """After each event, with no lock held: the place for a subclass to bring its traits up to date."""

    def close(self) -> None:
        if hasattr(self, "_wire"):  # ipywidgets also closes a widget whose arguments were refused
            self._mount.close()
            self._wire.close()
        super().close()

    def __repr__(self) -> str:
        with self._part.work.lock, speaking(self._part.language):
            return self._part.summary()

    def _repr_mimebundle_(self, **_: Any) -> Any:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        with self._part.work.lock, speaking(self._part.language):
            return {
                "text/plain": self._part.summary(),
                "text/html": str(block(self._part.still(), data_again=t("hosts.again"))),
                "application/vnd.jupyter.widget-view+json": view,
            }
