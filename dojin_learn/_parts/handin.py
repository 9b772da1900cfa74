"""The end of a lesson: what is left, the pupil's name, and her work as a file."""

from collections.abc import Iterable
from contextlib import suppress

from markupsafe import Markup

from .._base.checks import faults_at
from .._base.errors import DojinError
from .._base.signal import Signal
from .._base.text import listing, t
from .._draw.tags import block, button, h, markup, tag
from .._lesson.model import Lesson
from .._play.game import Game, state_of
from .._work import handin
from .._work.games import KeptGame
from .._work.work import Work
from .lesson_progress import LessonProgress
from .part import Download, Event, Part
from .who import WhoPart

GAMES_LISTED = 5


class Sending:
    """Her work as a file, once it is clear whose it is. A board has one too."""

    def __init__(self, work: Work, language: str) -> None:
        self.work, self.who = work, WhoPart(work, language)
        self._waits = False  # for her answer to a question

    def download(self, name: str) -> Download | None:
        if name.strip() or not self.work.name:
            if not name.strip():
                raise DojinError(t("handin.needs_name"))
            self.who.give_name(name)
        self._waits = self.who.is_asking
        pupil = self.work.pupil
        return Download(*handin.written(self.work.record, pupil)) if pupil and not self._waits else None

    def handle(self, event: Event) -> Download | None:
        """An event of `who`. The download that raised a question follows its answer."""
        waited, self._waits = self._waits and event.action in ("who.is", "who.keeps"), False
        self.who.handle(event)
        if waited and self.who.is_asking:
            self._waits = True
        elif waited and self.work.name and not self.work.sheet.is_empty:
            return self.download("")
        return None


class HandInPart(Part):
    def __init__(self, work: Work, language: str, lesson: Lesson | None = None) -> None:
        super().__init__(work, language)
        self._sending = Sending(work, language)
        self._progress = lesson and LessonProgress(lesson, work, language)
        self._notice = "", 0
        self._reminders = 0  # to give a name: each makes the box new, so that it takes the focus
        self._replayed: dict[tuple[str, int], Game | None] = {}

    def html(self) -> Markup:
        work, who = self.work, self._sending.who
        notice = self._notice[0] if self._notice[1] == work.clearings else ""
        holds = h("handin.holds", answers=work.sheet.answered, games=len(work.sheet.games))
        kept_here = "handin.not_kept" if work.unsaved else "handin.kept" if work.record.lasts else None
        games = (
            tag("div.row", button(h("handin.labels.go_on"), "go_on", kept.id), self._described(kept, game))
            for kept, game in self._unfinished()
        )
        return tag(
            "div.panel.hand-in",
            self._progress.html() if self._progress else "",
            tag("div", who.offer()),
            tag("div.panel-title", h("handin.labels.title")),
            tag("div", h("handin.labels.why")),
            tag(
                "form.row",
                who.name_box(f"-{self._reminders}", data_first=True),
                button(h("handin.labels.download"), type="submit", data_primary=True),
                button(h("handin.labels.load"), data_file="load"),
                data_submit="download",
            ),
            tag("div.note", holds, " ", h(kept_here) if kept_here else ""),
            tag("div", who.strays(), *games),
            tag("div.feedback", markup(notice), role="status", data_tone="right"),
            who.said(),
            who.afresh(),
        )

    def handle(self, event: Event) -> Download | None:
        self._say("")
        file = None
        match event.action:
            case "download":
                name = event.form.get("name", self.work.name)
                self._reminders += not (name.strip() or self.work.name)
                file = self._sending.download(name)
            case "load":
                with faults_at(event.value):
                    self._sending.who.load(event.value, event.file)
            case "go_on":
                self._go_on(event.value)
            case action if action.startswith("who."):
                file = self._sending.handle(event)
            case _ if self._progress:
                self._progress.handle(event)
        if file:
            self._say(t("handin.downloaded", file=file.name))
        return file

    def summary(self) -> str:
        return t("handin.labels.title")

    def still(self) -> Markup:
        return block(tag("p", tag("b", h("handin.labels.title")), tag("br"), h("handin.run")))

    def follows(self) -> Iterable[Signal]:
        return [self.work.changed]

    def _say(self, notice: str) -> None:
        self._notice = notice, self.work.clearings

    def _unfinished(self) -> list[tuple[KeptGame, Game]]:
        """The latest that are on no board. Only a replay shows whether one is over, so that is kept."""
        found: list[tuple[KeptGame, Game]] = []
        for kept in sorted(self.work.boards.off_boards(), key=lambda kept: -kept.latest)[: 4 * GAMES_LISTED]:
            if (key := (kept.id, kept.steps)) not in self._replayed:
                self._replayed[key] = None
                with suppress(DojinError):
                    self._replayed[key] = None if (game := kept.game()).over else game
            if waiting := self._replayed[key]:
                found.append((kept, waiting))
        return found[:GAMES_LISTED]

    def _go_on(self, chosen: str) -> None:
        if not (boards := self.work.boards.games()):
            raise DojinError(t("handin.no_board"))
        for kept, game in self._unfinished():
            if kept.id == chosen:
                alike = (board for board in boards if board.rules == game.rules)
                self.work.boards.go_on(kept, next(alike, boards[0]))
                self._say(t("handin.on_board"))

    def _described(self, kept: KeptGame, game: Game) -> Markup:
        # The seed is left out: it would let a pupil work out the face-down cards.
        view, lesson = game.view(), self.work.record.editions.lesson(kept.board.partition(".")[0])
        facts = {"round": view.round, "turns": view.turns, "sum": view.grids[kept.seat].sum}
        about = t("handin.game", names=listing(state_of(game).names), **facts)
        return markup(t("handin.game_in", lesson=lesson.title, game=about) if lesson else about)
