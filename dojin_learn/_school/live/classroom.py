"""A live class: its record, who is sitting in it, and what the teacher has asked of them."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..._base.errors import DojinError
from ..._base.signal import Signal
from ..._base.text import current_language, speaking, t
from ..._course import catalogue
from ..._lesson.model import Lesson
from ..._parts.pages import lesson_address
from ..._work.database import Database
from ..._work.marks import Score
from ..._work.names import typed_name
from ..._work.record import News, Record
from ..._work.roster import Pupil
from ..._work.work import Work
from .activities import KINDS, Activity
from .arrivals import take_folder
from .checks import Checks
from .keys import keys_of
from .lesson_folder import LessonFolder
from .pace import LONGEST_HOLD, Hold, place_of
from .sitter import Sitter

TOGETHER = "together"  # the page of an activity
MOST_PUPILS = 500
LONGEST_PAUSE = 3600  # seconds, so that the next period doesn't begin paused
_PATIENCE = 0.25  # seconds for which the class waits for another program that holds the record


class Classroom:
    """What must outlive a restart is a setting of the record, and is read from there."""

    def __init__(self, folder: Path, own_lessons: Sequence[Lesson] = ()) -> None:
        for (id, _), count in Counter((each.id, each.language) for each in own_lessons).items():
            if count > 1:
                raise DojinError(t("live.same_id", id=id))
        self.folder, self.language = folder, current_language()
        self.database = Database(folder, patience=_PATIENCE)
        self.record = Record(self.database, catalogue)
        self.record.deferring = self.record.is_led = True
        self.roster, self.settings = self.record.roster, self.record.settings
        self.notices = self.record.notices  # for the teacher, until she has read them
        self.notices += [self.database.notice] if self.database.notice else []
        self.keys = keys_of(folder, self.notices)
        self.arrivals = take_folder(self.record, folder)
        self.own_lessons = LessonFolder(folder, self.record)
        self.notices += self.own_lessons.take_changes(own_lessons)
        self.hosts: list[str] = []  # this computer's addresses for pupils, the likeliest first
        self.sitters: dict[str, Sitter] = {}  # by sitting, the latest last
        self.checks = Checks(self.record)
        self.projected = ""  # the id of the question that is on the screen
        self.picked: dict[str, dict[str, str]] = {}  # explanations to show with it, by question and pupil
        self.changed = Signal()  # for the teacher's page and the screen
        self.ordered = Signal()  # for every pupil's page
        self.activity: Activity | None = None
        self.has_played = True  # since games were last reviewed
        self._seeds_in_play: set[int] = set()
        self._labelled: list[Pupil] = []
        self._labels: dict[str, dict[Pupil, str]] = {}  # by language
        self._scores: dict[Pupil | None, dict[Lesson, Score]] = {}
        self._orders, self._were_here = (self.paused, self.hold), set[Sitter]()
        self.record.followers.add(self)
        if kept := self.settings.get("activity"):
            try:
                self.activity = KINDS[kept["kind"]](self, **kept["options"])
            except (DojinError, LookupError, TypeError) as error:
                self.notices.append(t("live.no_activity", problem=str(error)))
                self.begin(None)
        self.record.save()

    # Lessons, and the teacher's orders

    def lessons(self, language: str) -> list[Lesson]:
        """The teacher's own, in this language where she wrote them in it, and then the course's."""
        return [*self.record.editions.offered(language), *catalogue.lessons(language)]

    def lesson_at(self, page: str, language: str) -> Lesson | None:
        id = place_of(page)[0]
        if editions := self.record.editions.of.get(id):
            return editions[-1].lesson(language)
        return catalogue.lesson(id, language) if id in catalogue.slugs() else None

    @property
    def hold(self) -> Hold | None:
        kept = self.settings.get("hold")
        return Hold(*kept) if kept and abs(time.time() - Hold(*kept).since) < LONGEST_HOLD else None

    @property
    def page(self) -> str:
        """Where the teacher last sent everyone."""
        return str(self.settings.get("page", ""))

    @property
    def under_way(self) -> set[str]:
        """The ids of the lessons that she has sent them to, or that anyone has open."""
        return {place_of(self.page)[0], *(each.lesson for each in self.sitters.values())}

    @property
    def paused(self) -> bool:
        return bool(abs(time.time() - self.settings.get("paused", 0)) < LONGEST_PAUSE)

    @property
    def set_lessons(self) -> list[str]:
        """The ids of those that count towards the mark."""
        return list(self.settings.get("set", ()))

    @property
    def host(self) -> str:
        return str(self.settings["host"]) if self.settings.get("host") in self.hosts else self.hosts[0]

    @property
    def address(self) -> str:
        """For pupils."""
        return f"http://{self.host}:{self.keys.port}/{self.keys.code}/"

    def pause(self, paused: bool) -> None:
        if paused or self.paused:
            self.record.put("paused", int(time.time()) if paused else 0)
        self.announce()

    def set_lesson(self, id: str, is_set: bool = True) -> None:
        others = [each for each in self.set_lessons if each != id]
        if is_set != (id in self.set_lessons):
            self.record.put("set", [*others, id] if is_set else others)

    def send_to(self, lesson: Lesson, step: int = 1, last: int | None = None) -> None:
        """That sets it, and opens it if it is a check. With `last`, they are held to these steps."""
        if lesson.kind != "before":
            self.set_lesson(lesson.id)
        if lesson.kind != "lesson":
            self.checks.open(lesson.id)
        hold = None if last is None else Hold(lesson.id, step, last, int(time.time()))
        self.send_all(lesson_address(lesson.id, step), hold)

    def send_all(self, page: str, hold: Hold | None = None) -> None:
        """A pupil whose Wi-Fi is down just now follows when it is back."""
        self.record.put("page", page)
        self.record.put("hold", hold and list(hold))
        self.projected = ""
        for sitter in self.sitters.values():
            sitter.called = True
        self.pause(False)

    def hold_to(self, hold: Hold | None) -> None:
        self.record.put("hold", hold and list(hold))
        self.announce()

    def close_check(self, id: str) -> None:
        self.pause(False)  # so that what was typed just before a pause comes in first
        self.checks.close(id)
        if place_of(self.page)[0] == id:
            self.record.put("page", "")
            self.record.put("hold", None)
        self.announce()

    def begin(self, activity: Activity | None) -> None:
        if self.activity:
            self.activity.end()
        self.activity = activity
        self.record.put("activity", activity and activity.to_data())
        if activity:
            return self.send_all(TOGETHER)
        if self.page == TOGETHER:
            self.record.put("page", "")
        return self.announce()

    def withhold(self, seed: int, withheld: bool = True) -> None:
        """A game that is being played together is offered on no other board, where its cards would show."""
        if withheld:
            self._seeds_in_play.add(seed)
        else:
            self._seeds_in_play.discard(seed)

    def announce(self) -> None:
        self._orders = self.paused, self.hold
        self.ordered.emit()
        self.changed.emit()

    # Who is here

    def admit(self, typed: str, language: str) -> Sitter:
        """A typed name is always a new pupil's. If another has it, the teacher is asked."""
        name = typed_name(typed)
        if self.settings.get("closed") and not self.roster.named(name):
            raise DojinError(t("live.closed"))
        if len(self.roster.pupils) >= MOST_PUPILS:
            raise DojinError(t("live.full", most=MOST_PUPILS))
        (work := Work(self.record)).begin(name=name)
        return self._seat(work.sitting, language)

    def readmit(self, last_sitting: str, language: str) -> Sitter:
        (work := Work(self.record)).begin(pupil=self.roster.sittings[last_sitting].pupil)
        return self._seat(work.sitting, language)

    def pupil_in(self, sitting: str) -> Pupil | None:
        pupil = self.roster.of(sitting)
        return pupil if pupil and not pupil.removed else None

    def sitter(self, sitting: str) -> Sitter | None:
        if not self.pupil_in(sitting):
            return None
        return self.sitters.get(sitting) or self._seat(sitting, self.language)

    def end_sitting(self, sitting: str) -> None:
        if sitter := self.sitters.pop(sitting, None):
            for page in sitter.pages.copy():
                page.turn_away()
            sitter.close_lessons()
            if self.activity:
                self.activity.forget(sitter)
            self.record.followers.discard(sitter.work)
            self.changed.emit()

    def labels(self) -> dict[Pupil, str]:
        """What to call each, in alphabetical order. Namesakes are numbered."""
        pupils = self.roster.pupils  # another list after any change
        if self._labelled is not pupils:
            self._labelled, self._labels = pupils, {}
        if (language := current_language()) not in self._labels:
            by_id = {pupil.id: pupil for pupil in pupils}
            self._labels[language] = {by_id[id]: label for id, label in self.roster.labels().items()}
        return self._labels[language]

    def sitters_by_pupil(self) -> dict[Pupil, list[Sitter]]:
        found: dict[Pupil, list[Sitter]] = {}
        for sitter in self.sitters.values():
            found.setdefault(sitter.pupil, []).append(sitter)
        return found

    def here(self) -> dict[Pupil, Sitter]:
        """Those who are connected, each at her latest device."""
        return {sitter.pupil: sitter for sitter in self.sitters.values() if sitter.is_here}

    @contextmanager
    def regrouping(self) -> Iterator[None]:
        """Around whatever changes links. The pages and games of those whom it touches start over."""
        before = self._groups()
        try:
            yield
        finally:
            after = self._groups()
            touched = {id for id in (*before, *after) if before.get(id) != after.get(id)}
            if self.activity:
                self.activity.regroup(touched)
            for sitting, sitter in list(self.sitters.items()):
                if sitter.pupil.removed:
                    self.end_sitting(sitting)
                elif sitter.pupil.id in touched:
                    if self.activity:
                        self.activity.forget(sitter)
                    sitter.start_over()
            self.announce()

    # The record

    def score(self, pupil: Pupil, lesson: Lesson) -> Score:
        """The marker's, which is kept until she answers again."""
        scores = self._scores.setdefault(pupil, {})
        if lesson not in scores:
            with speaking(lesson.language):
                scores[lesson] = self.record.marker.score(self.record.sheet(pupil), lesson)
        return scores[lesson]

    def hear(self, news: News) -> None:
        self.has_played = self.has_played or bool(news.played)
        if news.everyone:
            self._scores.clear()
        for pupil in news.answered:
            self._scores.pop(pupil, None)
        self.changed.emit()

    def save(self) -> None:
        """Before anything is shown. While saving fails only `tick` tries again, so no click waits for it."""
        if not self.record.unsaved:
            self.record.save()

    def tick(self) -> None:
        """Twice a second."""
        if self.activity:
            self.activity.tick()
        self.record.save()
        here = {sitter for sitter in self.sitters.values() if sitter.is_here}
        for sitter in here ^ self._were_here:
            sitter.changed.emit()
        self._were_here = here
        if (self.paused, self.hold) != self._orders:  # its time is up
            self.announce()

    def _seat(self, sitting: str, language: str) -> Sitter:
        """With a work that has no past, just as after a restart, so that a page's clicks fit both."""
        work = Work(self.record, sitting)
        work.boards.withheld = self._seeds_in_play
        sitter = self.sitters[work.sitting] = Sitter(work, language)
        sitter.changed.connect(self.changed.emit)
        return sitter

    def _groups(self) -> dict[str, set[str]]:
        return {
            pupil.id: {each.id for each in pupil.sittings if not each.file} for pupil in self.roster.pupils
        }
