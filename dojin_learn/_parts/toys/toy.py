"""What the toys share: a picture, sliders and buttons to move it, a sentence, and goals to reach."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from markupsafe import Markup

from ..._base.text import entry, maths, number, t
from ..._draw import layout
from ..._draw.colours import GREY
from ..._draw.tags import Attribute, button, flag, h, markup, tag
from ..._work.work import Work
from ..part import Event, Part

_FRAME = f"max-width:44em;padding:.6em .8em;border:1px solid {GREY};border-radius:.8em"


class Setting(NamedTuple):
    values: Sequence[int]
    start: int
    shown: Callable[[int], str] = number


SWITCH = Setting((0, 1), 0)


class Toy(Part):
    """Its words are the table `topic` of toys.toml: `title`, perhaps `how`, and a label for each control."""

    topic: ClassVar[str]
    sliders: ClassVar[dict[str, Setting]] = {}
    unseen: ClassVar[dict[str, Setting]] = {}  # what only a lesson can set
    buttons: ClassVar[tuple[str, ...]] = ()

    def __init__(self, work: Work, language: str, **settings: int) -> None:
        super().__init__(work, language)
        self.settings = {name: slider.start for name, slider in self.sliders.items()} | settings
        self.reached: set[str] = set()
        self.reply = self.praise = ""
        self.begin()

    def begin(self) -> None:
        """Set up what the toy has besides its settings."""

    @abstractmethod
    def picture(self) -> Markup: ...

    def act(self, action: str, value: int | None) -> str | None:
        """Do what was asked, if it can be done, and reply to it."""
        return None

    def sentence(self) -> str:
        """What the picture shows now. A screen reader says it after each change."""
        return self.reply

    def goals(self) -> dict[str, bool]:
        """Each goal in words, and whether it holds now."""
        return {}

    def is_running(self) -> bool:
        """Whether the page should ask for the action "run"."""
        return False

    def say(self, key: str, /, **values: object) -> str:
        return t(f"toys.{self.topic}.{key}", **values)

    def summary(self) -> str:
        return self.say("title")

    def handle(self, event: Event) -> None:
        if slider := self.sliders.get(event.action):
            place = whole(event.value or "0")  # a box that is off sends no text
            if place is not None and 0 <= place < len(slider.values):
                self.settings[event.action] = slider.values[place]
        elif (reply := self.act(event.action, whole(event.value))) is not None:
            self.reply, self.praise = reply, self._praise()

    def html(self) -> Markup:
        buttons = (
            button(markup(self.say(name)), name, data_key=name, data_repeats=True) for name in self.buttons
        )
        running = self.is_running()
        said = markup(f"{self.sentence()} {self.praise}".strip())
        return self._framed(
            tag("div.row", *map(self._slider, self.sliders)) if self.sliders else "",
            tag("div.row", *buttons) if self.buttons else "",
            tag("div.stage", self.picture(), data_tick="run" if running else None),
            tag("p.said", said, role="status", aria_busy=flag(running)),
        )

    def still(self) -> Markup:
        return self.still_of(self.picture(), self.sentence())

    def still_of(self, picture: Markup, sentence: str) -> Markup:
        settings = (
            layout.note(self._reading(name)) for name, one in self.sliders.items() if one is not SWITCH
        )
        return self._framed(*settings, picture, tag("p", markup(sentence)), tag("i", h("toys.still")))

    def _praise(self) -> str:
        goals = self.goals()
        if not (new := {goal for goal, holds in goals.items() if holds} - self.reached):
            return ""
        self.reached |= new
        return t("toys.all_reached" if self.reached == goals.keys() else "toys.one_reached")

    def _framed(self, *content: str) -> Markup:
        goals = (
            tag("div.goal", "✓ " if done else "☐ ", markup(goal), data_reached=done)
            for goal in self.goals()
            for done in [goal in self.reached]
        )
        how = entry(f"toys.{self.topic}").get("how") and self.say("how")
        title = tag("div.toy-title", layout.heading(markup(self.summary())))
        top = (title, tag("div.how", markup(how or "")), tag("div.goals", *goals) if self.goals() else "")
        return tag("div.toy", *top, *content, style=_FRAME, role="group", aria_label=self.summary())

    def _reading(self, name: str) -> Markup:
        return tag(
            "span", markup(self.say(name)), ": ", tag("b", self.sliders[name].shown(self.settings[name]))
        )

    def _slider(self, name: str) -> Markup:
        slider, value = self.sliders[name], self.settings[name]
        if slider is SWITCH:
            box = tag("input", type="checkbox", checked=bool(value), data_change=name, data_key=name)
            return tag("label.switch", box, markup(self.say(name)))
        field = tag(
            "input",
            type="range",
            max=len(slider.values) - 1,
            value=slider.values.index(value),
            dir="ltr",
            aria_label=self.say(name),
            aria_valuetext=slider.shown(value),
            data_change=name,
            data_key=name,
        )
        return tag("label.slider", self._reading(name), field)


def whole(text: str) -> int | None:
    return int(text) if re.fullmatch(r"-?[0-9]{1,20}", text) else None


def grouped(count: int) -> str:
    """A large count, with a mark between its thousands."""
    return maths(f"{count:,}".replace(",", t("toys.thousands")))


def control(picture: str, action: str, value: int | None, words: str, **more: Attribute) -> Markup:
    """A button with no look of its own."""
    style = "padding:0;border:none;background-color:transparent;font-size:1em"
    more |= {"data_key": f"{action}:{value}", "aria_label": words, "style": style}
    return tag("button.handle", picture, type="button", data_do=action, data_value=value, **more)
