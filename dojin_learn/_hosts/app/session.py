"""One tab of the app. `script/tab.js` is its other end, and sends one message at a time.

| A message has | Meaning |
|---|---|
| `stored` | The events that the browser has stored since the last message. |
| `start` | In the first: whether work `lasts`, the tab's `sitting`, what was `set`, and `earlier` hand-ins. |
| `open`, `language` | Show this address, or this language. |
| `page`, `part`, `event` | A part's event, on the page of that number. |
| `ran` | What the code of `run` printed and showed. |

A reply has the `events` to store first. Then it may have a new `page`, the `parts` that have changed, a
`download`, and code to `run` or `stop`. With `worked`, she has answers that are worth lasting storage.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ..._base.digest import digest
from ..._base.errors import DojinError
from ..._base.files import format_of
from ..._base.text import speaking
from ..._course import catalogue
from ..._parts.board import Board
from ..._parts.pages import HOME, Learner, Screen
from ..._parts.part import Part
from ..._play.game import Game
from ..._work import handin
from ..._work.events import new_id
from ..._work.intake import take_file
from ..._work.record import Record
from ..._work.work import Work
from ..mount import Mount, event_in
from . import archives, pages
from .code import CodePart
from .mirror import Mirror

Message = Mapping[str, Any]


class Session:
    def __init__(self, contents: str, first: Message) -> None:
        start = first["start"]
        self.mirror = Mirror()
        self.mirror.take_in(first["stored"])
        self.record = Record(self.mirror, catalogue)
        self.record.lasts = start["lasts"]
        self._take_earlier(start["earlier"])
        if start["set"]:  # it stays, since the app may next be opened from the home screen
            self.record.put("homework", start["set"])
        self.pages = pages.AppPages(contents, self.record.settings.get("homework", ()))
        self.work = Work(self.record, self._still_open(start["sitting"]), shared=True)
        self.learner = Learner(self.work)
        self.address, self.language = "", first["language"]
        self.mounts: dict[str, Mount] = {}
        self._page, self._at_door = 0, False  # the number of the page on show, and whether it is the door
        with speaking(self.language):
            self._game = Game()  # the front page's, which also takes a game that she goes on with from home
        self.work.boards.follow(self._game, place=".front")  # in no lesson
        self._shown: dict[str, str] = {}
        self._stale: set[str] = set()
        self._turned: dict[Part, str] = {}  # a board that speaks another language now, and its own
        self._runs, self._running = 0, ""  # the number of the last run, and its part

    def receive(self, message: Message) -> dict[str, Any]:
        self.mirror.take_in(message["stored"])
        self.record.refresh()
        language, reply = self.language, dict[str, Any]()
        self.address, self.language = message.get("open", self.address), message.get("language", language)
        with speaking(self.language):
            if "ran" in message and message["ran"]["number"] == self._runs:
                self._end_run(message["ran"]["printed"], message["ran"].get("shown"))
            if "event" in message and (message["page"], self._is_nobody) == (self._page, self._at_door):
                reply = self._handle(message["part"], message["event"])
            self._let_in()
        if "open" in message or (language, self._at_door) != (self.language, self._is_nobody):
            with speaking(self.language):
                reply |= {"page": self._open(), "stop": True}
        events = self.mirror.give_out()
        worked = "event" in message and bool(events and self.work.sheet.answered)
        return reply | {
            "parts": self._changes(),
            "events": events,
            "worked": worked,
            "sitting": self.work.sitting,
        }

    @property
    def _is_nobody(self) -> bool:
        return self.work.pupil is None

    def _still_open(self, sitting: str) -> str:
        """A tab that is loaded again goes on as it was, unless someone else has come in since."""
        roster = self.record.roster
        arrivals = [event.sitting for _, event in self.mirror.since(0) if event.kind == "arrive"]
        return (
            sitting
            if arrivals and roster.of(sitting) and roster.of(sitting) is roster.of(arrivals[-1])
            else ""
        )

    def _let_in(self) -> None:
        """Nobody is asked who she is until there is a name here, or a second child's work."""
        pupils = self.record.roster.pupils
        if self._is_nobody and not self.record.lasts:
            self.work.begin(pupil=new_id())
        elif self._is_nobody and not self.work.is_new and not any(pupil.name for pupil in pupils):
            answering = [pupil for pupil in pupils if self.record.sheet(pupil).answered]
            if len(answering) < 2:
                self.work.begin(pupil=next((pupil.id for pupil in (*answering, *pupils)), new_id()))

    def _take_earlier(self, rows: Sequence[Message]) -> None:
        """The hand-ins that the released site kept at this address. They stay there too."""
        for row in rows:
            if self.record.settings.get(name := f"earlier {row['tag']}") != digest(row["text"]):
                with suppress(DojinError):  # the released site could not read it either
                    take_file(
                        self.record, handin.read(row["text"].encode(errors="replace")), "", by_name=False
                    )
                    self.record.put(name, digest(row["text"]))

    def _handle(self, name: str, sent: Message) -> dict[str, Any]:
        mount, event = self.mounts[name], event_in(sent)
        if isinstance(mount.part, CodePart):  # code may be longer than an answer
            event = replace(event, value=sent["value"], form=sent.get("form", {}))
        spoken, file = mount.part.language, mount.handle(event)
        self._stale.add(name)
        if mount.part.language != spoken:  # by a board's own menu
            self._turned.setdefault(mount.part, spoken)
        # The page follows it, but not under a form that she is filling in.
        if mount.part in self._turned and not (isinstance(mount.part, Board) and mount.part.sheet == "setup"):
            self.language = mount.part.language
            self._turn_back()
        if isinstance(mount.part, CodePart) and event.action == "run":
            if self._running != name:
                self._end_run("", None)
            self._runs, self._running = self._runs + 1, name
            return {"run": {"job": mount.part.job, "number": self._runs}}
        if file and format_of(json.loads(file.text)) == handin.FORMAT:
            pages.note_sent(self.work)
            self._stale.update(self.mounts)
        stop = (name, event.action) == (self._running, "stop")
        return {"download": file and file._asdict(), "stop": stop}

    def _turn_back(self) -> None:
        """A part is kept for its language's pages."""
        for part, language in self._turned.items():
            part.language = language
        self._turned.clear()

    def _end_run(self, printed: str, shown: str | None) -> None:
        name, self._running = self._running, ""
        if name and isinstance(part := self.mounts[name].part, CodePart):
            part.ran(printed, shown)
            self._stale.add(name)

    def _open(self) -> dict[str, Any]:
        self._end_run("", None)
        self._turn_back()
        for mount in self.mounts.values():
            mount.close()
        screen = self._screen()
        self._page, self._at_door = self._page + 1, self._is_nobody
        self.mounts = {
            name: Mount(part, partial(self._stale.add, name)) for name, part in screen.parts.items()
        }
        self._shown = {name: str(mount.html()) for name, mount in self.mounts.items()}
        self._stale.clear()
        html = pages.html_of(screen, self._shown)
        return {"number": self._page, "title": screen.title, "html": html, "language": self.language}

    def _screen(self) -> Screen:
        """An address that leads nowhere shows her home."""
        if self._is_nobody:
            return pages.door(self.work)
        if not self.address:
            return pages.front(self.work, self._game)
        self.record.teach(self.pages.own)
        screen = self.learner.screen(self.address, self.pages) or self.learner.screen(HOME, self.pages)
        assert screen
        return screen

    def _changes(self) -> dict[str, str]:
        drawn = {name: str(mount.html()) for name, mount in self.mounts.items() if name in self._stale}
        changed = {name: html for name, html in drawn.items() if html != self._shown[name]}
        self._shown |= changed
        self._stale.clear()
        return changed


_session: Session | None = None


def receive(text: str) -> str:
    """What `worker.js` calls."""
    global _session
    message = json.loads(text)
    if _session is None:
        _session = Session((archives.ROOT / pages.CONTENTS).read_text("utf-8"), message)
    return json.dumps(_session.receive(message))
