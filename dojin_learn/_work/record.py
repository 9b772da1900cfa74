"""One store, and all that follows from its events. A class, a computer and the app each have one."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from heapq import merge
from threading import RLock
from typing import Any, Protocol
from weakref import WeakSet

from .._base.errors import DojinError
from .._base.signal import Signal, call_all
from .._lesson.model import Lesson
from .editions import Course, Editions
from .events import DEEDS, LINKS, Event, happened, new_id
from .games import KeptGame
from .marks import Marker
from .roster import Pupil, Roster
from .sheet import Sheet
from .store import MemoryStore, Store


@dataclass
class News:
    """What some events changed."""

    played: set[Pupil | None] = field(default_factory=set)
    answered: set[Pupil | None] = field(default_factory=set)
    everyone: bool = False  # links, lessons or the state of saving
    arrived: str = ""  # the sitting of the last who came in at a shared device
    events: int = 0


class Follower(Protocol):
    def hear(self, news: News) -> None: ...


class Record:
    """`lock` is taken before any game's. `course` is the catalogue, for marking answers by their ids alone.

    An event is stored before anyone hears of it. If that fails it still counts, `unsaved` says why, and every
    later `save` tries again. While `deferring`, the host calls `save` itself before it shows anything.
    """

    def __init__(self, store: Store | None = None, course: Course | None = None) -> None:
        self.store, self.lasts = store or MemoryStore(), store is not None
        self.lock, self.changed = RLock(), Signal()
        self.followers: WeakSet[Follower] = WeakSet()
        self.roster, self.editions = Roster(), Editions(course)
        self.marker = Marker(self.editions)
        self.settings: dict[str, Any] = {}  # the latest value of each
        self.reviews: dict[str, dict[str, Any]] = {}  # what the report has worked out, by a game's digest
        self.unsaved, self.deferring = "", False
        self.is_led = False  # by a teacher, in a live class
        self.notices: list[str] = []  # what had to be mended or left out on opening
        self.waiting: list[Event] = []  # not yet stored
        self._position = self._order = 0
        self._ahead: set[str] = set()  # taken in before the store gave them back
        self._known: set[str] = set()  # ids, but for those of moves, which are many
        self._deeds: dict[str, list[tuple[int, Event]]] = {}  # by sitting
        self._games: dict[str, KeptGame] = {}
        self._games_in: dict[str, list[KeptGame]] = {}  # by sitting
        self._sheets: dict[Pupil, Sheet] = {}
        self.refresh()

    def add(self, *events: Event) -> None:
        with self.lock:
            fresh, news = [event for event in events if event.id not in self._known], News()
            self.waiting += fresh
            if not self.deferring:
                self._save(news)
            for event in fresh:
                if self.waiting and event.id not in self._known:
                    self._ahead.add(event.id)
                    self._take(event, news)
            self._tell(news)

    def add_whole(self, events: Sequence[Event]) -> None:
        """For a file, which can be brought again: a failure raises."""
        with self.lock:
            self.save()
            self.refresh()
            self.store.add([*self.waiting, *events])
            self.waiting = []
            self.refresh()

    def save(self) -> None:
        with self.lock:
            if self.waiting:
                self._save(news := News())
                self._tell(news)

    def refresh(self) -> int:
        """Take in what others have added to the store, and say how many events that was."""
        with self.lock:
            self._read(news := News())
            self._tell(news)
            return news.events

    def keep_up(self) -> None:
        """For a timer: save what waits, and hear of others. Her next deed is told of any failure."""
        with suppress(DojinError):
            self.save()
            self.refresh()

    @property
    def revealed(self) -> list[str]:
        """The ids of the votes and explanations whose discussion the teacher has opened."""
        return list(self.settings.get("revealed", ()))

    def knows(self, event_id: str) -> bool:
        return event_id in self._known

    def sheet(self, pupil: Pupil | None) -> Sheet:
        if pupil is None:
            return Sheet()
        with self.lock:
            if pupil not in self._sheets:
                self._sheets[pupil] = self.sheet_of(sitting.id for sitting in pupil.sittings)
            return self._sheets[pupil]

    def sheet_of(self, sittings: Iterable[str]) -> Sheet:
        """What these sittings hold by themselves."""
        sheet, sittings = Sheet(), list(sittings)
        for order, event in merge(*(self._deeds.get(sitting, ()) for sitting in sittings)):
            sheet.take(order, event)
        for sitting in sittings:
            for game in self._games_in.get(sitting, ()):
                sheet.take_game(game)
        return sheet

    def deeds_of(self, pupil: Pupil) -> list[Event]:
        """All that she did, even what could not be stored."""
        sittings = {sitting.id for sitting in pupil.sittings}
        with self.lock:
            stored = (event for _, event in self.store.since(0))
            return [
                each for each in (*stored, *self.waiting) if each.sitting in sittings and each.kind in DEEDS
            ]

    # What a teacher does. Each of the first four gives its event's id, for `undo`.

    def merge(self, pupil: str, into: str) -> str:
        return self._decide("merge", pupil=pupil, into=into)

    def split(self, sitting: str, name: str = "", *, pupil: str = "", disowned: bool = False) -> str:
        """Give a sitting to another `pupil`, or a new one of this name. `disowned` leaves them in doubt."""
        to = pupil or new_id()
        if name:
            self.rename(to, name)
        return self._decide("link", sitting=sitting, pupil=to, disowned=disowned)

    def remove(self, pupil: str) -> str:
        return self._decide("remove", pupil=pupil)

    def keep_apart(self, pupil: str, other: str = "") -> str:
        return self._decide("apart", pupil=pupil, other=other)

    def undo(self, event: str) -> None:
        self._decide("undo", event=event)

    def rename(self, pupil: str, name: str) -> None:
        self._decide("name", pupil=pupil, name=name)

    def excuse(self, pupil: str, lesson: str, excused: bool = True) -> None:
        self._decide("excuse", pupil=pupil, lesson=lesson, excused=excused)

    def put(self, name: str, value: Any) -> None:
        """Any setting, as JSON."""
        if self.settings.get(name) != value:
            self._decide("setting", name=name, value=value)

    def reveal(self, question: str, revealed: bool = True) -> None:
        others = [each for each in self.revealed if each != question]
        self.put("revealed", [*others, question] if revealed else others)

    def teach(self, lessons: Sequence[Lesson]) -> None:
        """Make these the latest of their ids. One id may come in several languages."""
        self.editions.know(lessons)
        for id in dict.fromkeys(lesson.id for lesson in lessons):
            texts = {lesson.language: lesson.text for lesson in lessons if lesson.id == id}
            if id not in self.editions.of or self.editions.of[id][-1].texts != texts:
                self._decide("lesson", id=id, texts=texts)

    def withdraw(self, lesson: str) -> None:
        """It is no longer offered, and still marks its answers."""
        self._decide("lesson", id=lesson, texts={})

    def _decide(self, kind: str, /, **data: Any) -> str:
        self.add(event := happened("", kind, **data))
        return event.id

    def _save(self, news: News) -> None:
        before = self.unsaved
        try:
            self.store.add(self.waiting)
            self._read(news)
            self.waiting, self.unsaved = [], ""
        except DojinError as error:
            self.unsaved = str(error)
        news.everyone = news.everyone or before != self.unsaved

    def _read(self, news: News) -> None:
        for position, event in self.store.since(self._position):
            self._position = position
            if event.id in self._ahead:
                self._ahead.remove(event.id)
            else:
                self._take(event, news)

    def _take(self, event: Event, news: News) -> None:
        self._order, news.events = self._order + 1, news.events + 1
        kind, data = event.kind, event.data
        if kind == "move":
            if (game := self._games.get(data["game"])) and game.sitting == event.sitting:
                game.take(self._order, event)
                news.played.add(self.roster.of(event.sitting))
            return
        self._known.add(event.id)
        if kind in DEEDS:
            self._take_deed(event, news)
        elif kind in LINKS:
            self.roster.take(event)
            if kind in ("link", "merge", "undo"):
                self._sheets.clear()
            if kind in ("sitting", "name", "excuse"):
                news.answered.add(self.roster.get(data["pupil"]))
            else:
                news.everyone = True
        elif kind == "arrive":
            news.arrived = event.sitting
        elif kind == "setting":
            self.settings[data["name"]] = data["value"]
            news.everyone = news.everyone or data["name"] == "revealed"
        elif kind == "review":
            self.reviews[data["game"]] = self.reviews.get(data["game"], {}) | data["facts"]
        elif kind == "lesson":
            self.editions.take(self._order, data["id"], data["texts"])
            news.everyone = True

    def _take_deed(self, event: Event, news: News) -> None:
        if event.sitting not in self.roster.sittings:  # damage took its start: the work shows, with no name
            self.roster.take(event._replace(kind="sitting", data={"pupil": event.sitting}))
        pupil = self.roster.of(event.sitting)
        sheet = self._sheets.get(pupil) if pupil else None
        if event.kind == "game":
            game = self._games[event.id] = KeptGame(self._order, event)
            if game.after and game.after[0] in self._games:
                game.begun = self._games[game.after[0]].begun
            self._games_in.setdefault(event.sitting, []).append(game)
            news.played.add(pupil)
            if sheet:
                sheet.take_game(game)
        else:
            self._deeds.setdefault(event.sitting, []).append((self._order, event))
            news.answered.add(pupil)
            if sheet:
                sheet.take(self._order, event)

    def _tell(self, news: News) -> None:
        if news.events or news.everyone:
            hearing = [partial(each.hear, news) for each in self.followers]
            call_all([*hearing, self.changed.emit])
