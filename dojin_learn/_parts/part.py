"""The one protocol of all that can be clicked. A part knows no browser and no kernel.

Its HTML asks for events with these attributes, which the hosts' one script reads:

| Attribute | Event |
|---|---|
| `data-do`, `data-value` on a button | That action and value; twice on a double click if `data-repeats`. |
| `data-move` on a button | The action "move". The script takes it away once a click has made it stale. |
| `data-submit` on a form | That action, with the fields and the pressed button's name and value as `form`. |
| `data-change` on a field | That action, with the field's value, as it changes. A box gives "1" or "". |
| | Typed text comes on Enter, or on leaving its field. |
| `data-draft` on a box | That action, with what she has typed so far. The box is never set back to it. |
| `data-file` on a button | That action, with a chosen file's name as `value` and its bytes as `file`. |
| `data-tick` on anything | That action, a moment after each drawing. Without threads, a long run moves so. |
| | `data-wait` beside it sets that moment, in milliseconds. |
| `data-drag`, `data-drop` on buttons | Dragging the one onto the other clicks both. |
| `data-moment` around a control | Sent along as `moment`, so that a part can refuse a click on an old page. |

A page is patched in place. A field keeps what was typed in it unless its `value` attribute changes or its
`data-key` does, which is unique in the part and stands for `id`, also in `for` and ARIA's attributes.
A `data-first` that appears after the user's event takes the focus. An `aria-disabled` button sends nothing.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup

from .._base.signal import Signal
from .._work.work import Work


@dataclass(frozen=True)
class Event:
    """A click or a typed answer. It comes from a browser, so it can hold any text."""

    action: str
    value: str = ""
    form: Mapping[str, str] = field(default_factory=dict)
    moment: str = ""
    file: bytes = b""


class Download(NamedTuple):
    name: str
    text: str


class Part(ABC):
    """A host calls every method in the part's language, with its work's lock held."""

    def __init__(self, work: Work, language: str) -> None:
        self.work, self.language = work, language

    @abstractmethod
    def html(self) -> Markup:
        """The whole of it, from its state. It holds nothing that the pupil may not know yet."""

    @abstractmethod
    def summary(self) -> str:
        """Plain text that is the same in every run, which nbval compares."""

    def handle(self, event: Event) -> Download | None:
        """Do what a control asks. The host shows on the part whatever this raises."""
        return None

    def still(self) -> Markup:
        """The picture in a saved notebook. A part whose `html` differs from run to run fixes it here."""
        return self.html()

    def follows(self) -> Iterable[Signal]:
        """What can change it from outside. A host draws it again at each, for as long as it is shown."""
        return ()
