"""One pupil's work as her parts have it: her state to read, and her sitting to add to."""

from random import SystemRandom
from typing import Any

from .._base.digest import digest
from .._base.signal import Signal
from .._base.text import t
from .._lesson.question import Question
from .asked import Marked, picked
from .boards import Boards
from .events import Event, happened, id_from, new_id
from .record import News, Record
from .roster import Pupil
from .sheet import Sheet


class Work:
    """It goes on with a `sitting`, or begins one that is nobody's yet and is written with its first deed.

    At a `shared` device, whose record has one person before it at a time, it closes when another comes in.
    """

    def __init__(self, record: Record | None = None, sitting: str = "", *, shared: bool = False) -> None:
        self.record, self.shared = record or Record(), shared
        self.lock = self.record.lock
        self.sitting, self._pupil_id = sitting or new_id(), new_id()
        self.changed = Signal()  # after every change
        self.answered = Signal()  # not for moves, which must stay quick
        self.boards = Boards(self)
        self.clearings = 0  # so that a part can drop what the last pupil left half typed
        self.is_new = False  # she has said that she is none of those who have worked here
        self.first_asked = ""  # the id of the question that asks who is there
        self._cause, self._caused = "", 0
        self.record.followers.add(self)

    @property
    def pupil(self) -> Pupil | None:
        return self.record.roster.of(self.sitting)

    @property
    def name(self) -> str:
        return self.pupil.name if self.pupil else ""

    @property
    def sheet(self) -> Sheet:
        return self.record.sheet(self.pupil)

    @property
    def unsaved(self) -> str:
        """What to tell her while saving fails."""
        return self.record.unsaved and t("handin.unsaved", problem=self.record.unsaved)

    def add(self, kind: str, /, **data: Any) -> str:
        """Gives the event's id."""
        with self.lock:
            event = happened(self.sitting, kind, **data)
            if self._cause and kind not in ("game", "move"):
                self._caused += 1
                event = event._replace(id=id_from(self.sitting, self._cause, self._caused))
            self.record.add(*self._opening(), event)
            return event.id

    def caused_by(self, click: str) -> bool:
        """Name the click that is being handled, or none. False for one that is in the record already."""
        self._cause, self._caused = click, 0
        return not self.record.knows(id_from(self.sitting, click, 1))

    def marked(self, question: Question) -> Marked:
        return self.record.marker.on_page(self.sheet, question)

    def seed_for(self, id: str) -> int:
        """Her own seed for a question or a practice set that she has not begun."""
        pupil = self.pupil.id if self.pupil else self._pupil_id
        return self.sheet.practice.get(id, int(digest(f"{pupil} {id}"), 16) % 10**7)

    def note_sum(self, question: Question, attempts: list[str], revealed: bool = False) -> None:
        """Keep a finished question of sums mode. A sum can come up again, so each time has its own seed."""
        place = {"question": question.id, "seed": SystemRandom().randrange(10**9)}
        for text in attempts:
            self.add("try", **place, text=text, **picked(question, text))
        if revealed:
            self.add("reveal", **place)

    def sit(self, check: str) -> None:
        """She has the paper before her, and so has sat it even if it stays blank."""
        if check not in self.sheet.papers:
            self.add("paper", lesson=check)

    def finish(self, check: str) -> None:
        """End her paper. What stands in its boxes becomes her tries."""
        with self.lock:
            if self.sheet.has_finished(check):
                return
            drafts = [each.draft for each in self.sheet.by_lesson.get(check, ()) if not each.tries]
            tries = [happened(self.sitting, "try", **draft) for draft in drafts if draft and draft["text"]]
            self.record.add(*self._opening(), *tries, happened(self.sitting, "finish", lesson=check))

    def begin(self, *, pupil: str = "", name: str = "") -> None:
        """A new sitting: of that `pupil`, or of someone new, who may have a `name`."""
        with self.lock:
            self._leave()
            self._pupil_id, self.is_new = pupil or self._pupil_id, True
            if pupil or name:
                naming = [happened("", "name", pupil=self._pupil_id, name=name)] if name else []
                self.record.add(*self._opening(), *naming)
                self.boards.resume_all()
            self.arrive()

    def rename(self, name: str) -> None:
        with self.lock:
            self.record.add(*self._opening())
            self.record.rename(self.record.roster.sittings[self.sitting].pupil, name)
            self.arrive()

    def join(self, pupil: str) -> str:
        """She and that pupil are one. Gives the event to undo."""
        with self.lock:
            self.record.add(*self._opening())
            mine = self.record.roster.sittings[self.sitting].pupil
            event = self.record.merge(pupil, mine) if self.name else self.record.merge(mine, pupil)
            self.boards.resume_all()
            self.arrive()
            return event

    def disown(self, name: str = "") -> str:
        """ "That wasn't me": this sitting goes to a new pupil. Gives the event to undo."""
        with self.lock:
            self.record.add(*self._opening())
            event = self.record.split(self.sitting, name, disowned=not self.shared)
            self.start_over()
            self.arrive()
            return event

    def start_over(self) -> None:
        """After her links have changed, so that no board or box holds what is no longer hers."""
        self.clearings += 1
        self.boards.clear()
        self.boards.resume_all()
        self._announce()

    def arrive(self) -> None:
        """Tell the device's other notebooks and pages who is here now."""
        if self.shared and self.record.roster.sittings:
            self.record.add(happened(self.sitting, "arrive"))
        self._announce()

    def hear(self, news: News) -> None:
        pupil = self.pupil
        if self.shared and news.arrived and pupil and self.record.roster.of(news.arrived) is not pupil:
            self._leave()
        if news.everyone or news.arrived or (pupil and pupil in news.answered):
            self._announce()
        elif pupil and pupil in news.played:
            self.changed.emit()

    def _announce(self) -> None:
        self.answered.emit()
        self.changed.emit()

    def _leave(self) -> None:
        was_begun = self.pupil is not None
        self.sitting, self._pupil_id, self.is_new = new_id(), new_id(), False
        self.clearings += 1
        if was_begun:
            self.boards.clear()

    def _opening(self) -> list[Event]:
        return [] if self.pupil else [happened(self.sitting, "sitting", pupil=self._pupil_id)]
