"""What every host does with a part: draw it, pass it events, follow it, and show what goes wrong."""

from base64 import b64decode
from collections.abc import Callable, Mapping
from typing import Any

from markupsafe import Markup

from .._base.errors import DojinError
from .._base.text import speaking, t
from .._draw.tags import block, markup, tag
from .._parts.part import Download, Event, Part
from .._work.contents import MOST_BYTES

MOST_LETTERS, MOST_FIELDS = 2000, 200  # in one of an event's texts; in a form
MOST_MESSAGE_BYTES = MOST_BYTES * 4 // 3 + 10_000  # a file comes in base 64


def event_in(message: Mapping[str, Any]) -> Event:
    """The event in a message from the script. Raises `ValueError` at one that the script can't have sent."""
    action, value, moment, file = (message.get(key, "") for key in ("action", "value", "moment", "file"))
    form = message.get("form", {})
    if not isinstance(form, dict):
        raise ValueError("form")
    if not all(isinstance(text, str) for text in (action, value, moment, file, *form.values())):
        raise ValueError("text")
    if len(form) > MOST_FIELDS:
        raise ValueError("fields")
    fields = {_tidy(name): _tidy(text) for name, text in form.items()}
    return Event(_tidy(action), _tidy(value), fields, _tidy(moment), b64decode(file, validate=True))


def _tidy(text: str) -> str:
    """Cut to length, and without the half of an emoji that a browser can send but no file can hold."""
    return text[:MOST_LETTERS].encode(errors="replace").decode()


class Mount:
    """A part on show. `on_change` is called when something else has changed it, until `close`."""

    def __init__(self, part: Part, on_change: Callable[[], object] = lambda: None) -> None:
        self.part, self.error = part, ""
        self._on_change, self._handling = on_change, False
        self._signals = list(part.follows())
        for signal in self._signals:
            signal.connect(self._changed)

    def html(self) -> Markup:
        with self.part.work.lock, speaking(self.part.language):
            try:
                drawn = self.part.html()
            except Exception as error:  # nothing else would show it
                drawn, self.error = Markup(), _in_words(error)
            return block(tag("div.alert", markup(self.error), role="alert"), drawn)

    def handle(self, event: Event) -> Download | None:
        with self.part.work.lock, speaking(self.part.language):
            self.error, self._handling = "", True
            try:
                if self.part.work.shared:  # the next pupil may have come in at another notebook
                    self.part.work.record.keep_up()
                file = self.part.handle(event)
                self.error = self.part.work.unsaved  # shown where she is looking
                return file
            except Exception as error:
                self.error = _in_words(error)
                return None
            finally:
                self._handling = False

    def close(self) -> None:
        for signal in self._signals:
            signal.disconnect(self._changed)

    def _changed(self) -> None:
        with self.part.work.lock:
            if not self._handling:  # the host draws once, after the event
                self._on_change()


def _in_words(error: Exception) -> str:
    if isinstance(error, DojinError):
        return str(error).partition("\n")[0]  # after its first line, a bot's fault names the seed
    return t("board.fault", error=f"{type(error).__name__}: {error}")
