"""A part with one of every control, which notes the events that it gets."""

import threading

from dojin_learn._base.errors import DojinError
from dojin_learn._base.signal import Signal
from dojin_learn._draw.tags import button, joined, tag
from dojin_learn._parts.part import Download, Part
from dojin_learn._work.work import Work


class Probe(Part):
    def __init__(self, language="en"):
        super().__init__(Work(), language)
        self.events, self.news, self.signal = [], "", Signal()
        self.level, self.text, self.ticks, self.moves, self.opened = 0, "", 0, ["draw", "take"], False
        self.gate = threading.Event()  # a test clears it to hold an answer back
        self.gate.set()

    def html(self):
        moves = [
            tag("button", move, data_key=move, data_move=move if move in self.moves else None)
            for move in ("draw", "take", "flip")
        ]
        return joined(
            tag("p", self.news, data_key="news") if self.news else "",
            tag("output", str(len(self.events))),
            *(button(name, name, "v") for name in ("add", "refuse", "crash", "save", "run", "open")),
            button("more", "add", data_repeats=True),
            button("off", "add", aria_disabled="true"),
            button("load", data_file="load"),
            button("card", "pick", data_drag=True),
            button("place", "put", data_drop=True),
            tag("div", *moves, data_moment=len(self.events)),
            tag("input", type="range", max=100, value=self.level, data_change="level"),
            tag("input", type="checkbox", data_change="never"),
            tag(
                "form",
                tag("label", "Answer", for_="answer"),
                tag("input", name="answer", value=self.text, data_key="answer"),
                tag("select", tag("option", "a"), tag("option", "b"), name="letter"),
                tag("button", "check", name="how", value="check"),
                tag("button", "skip", name="how", value="skip"),
                data_submit="answer",
            ),
            tag("input", name="late", data_first=True, data_key="late") if self.opened else "",
            tag("span", data_tick="tick") if self.ticks else "",
        )

    def summary(self):
        return "a probe"

    def handle(self, event):
        self.gate.wait(60)
        self.events.append(event)
        match event.action:
            case "refuse":
                raise DojinError("Not <b>now</b>.")
            case "crash":
                raise KeyError("lost")
            case "save":
                return Download("کار.json", "{}")
            case "level":
                self.level = int(event.value)
            case "move":
                self.moves = ["flip"] if event.value == "draw" else ["draw", "take"]
            case "run" | "tick":
                self.ticks = 3 if event.action == "run" else self.ticks - 1
            case "open":
                self.opened = True

    def follows(self):
        return [self.signal]

    def tell(self, news):
        self.news = news
        self.signal.emit()
