"""Someone who does lessons as pages: what each address shows her, and the parts that she has open."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from markupsafe import Markup

from ..._base.errors import DojinError
from ..._base.text import current_language, speaking, t
from ..._draw.tags import markup, tag
from ..._lesson.model import Block, Board, Code, Figure, Lesson, Prose, Toy
from ..._play.game import Game
from ..._play.puzzles.numbered import puzzle
from ..._work.work import Work
from ..lesson import part_for
from ..lesson_progress import LessonProgress
from ..part import Part
from ..puzzles import LessonLink, Puzzles
from . import frame, home
from .host import HOME, Drawn, Host, Screen, lesson_address
from .steps import steps_of

_STEP = re.compile(r"lesson/([^/]+)(?:/([0-9]{1,4}))?/?")
_PUZZLE = re.compile(r"puzzle(?:/([0-9]{1,4}))?/?")  # without a number, today's


def slot_name(block_name: str) -> str:
    """A lesson's own names can't clash with the page's."""
    return f"at-{block_name}"


@dataclass
class _Open:
    """A lesson's parts, and its games, which the languages share."""

    parts: dict[Block, Part | None] = field(default_factory=dict)
    games: dict[str, Game] = field(default_factory=dict)
    viewers: int = 0


class Learner:
    """Her parts outlive a page, so a reload or Back finds every toy as it was."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self._open: dict[str, _Open] = {}  # by the lesson's id

    def screen(self, address: str, host: Host) -> Screen | None:
        """In the current language. None for an address that leads nowhere."""
        if address == HOME:
            return self._home(host)
        if found := _PUZZLE.fullmatch(address):
            return self._puzzle(found[1], host)
        found = _STEP.fullmatch(address)
        if not found or (lesson := host.lesson(found[1])) is None:
            return None
        number = min(max(int(found[2] or 1), 1), len(steps_of(lesson)))  # the teacher may have shortened it
        return self._step(lesson, number, host)

    @contextmanager
    def viewing(self, lesson: Lesson) -> Iterator[None]:
        """Keep its parts while another tab opens another lesson."""
        opened = self._open.setdefault(lesson.id, _Open())
        opened.viewers += 1
        try:
            yield
        finally:
            opened.viewers -= 1

    def close_lessons(self) -> None:
        for id in list(self._open):
            self._close(id)

    def _close(self, id: str) -> None:
        for game in self._open.pop(id).games.values():
            self.work.boards.release(game)

    def _home(self, host: Host) -> Screen:
        work, drawn = self.work, partial(Drawn, self.work, current_language())
        parts = {
            "top": drawn(partial(frame.brand, host)),
            "welcome": drawn(partial(home.welcome, work, host), host),
            **host.at_home(work),
            "puzzles": Puzzles(work, current_language(), partial(_lesson_link, host)),
            "contents": drawn(partial(home.path, work, host), host),
            **host.at_end(work, None),
        }
        return Screen(t("board.title"), parts)

    def _puzzle(self, number: str | None, host: Host) -> Screen | None:
        try:
            chosen = puzzle(None if number is None else int(number))
        except DojinError:
            return None
        work, language = self.work, current_language()
        puzzles = Puzzles(work, language, partial(_lesson_link, host))
        puzzles.show(chosen)
        top = Drawn(work, language, partial(frame.aside, host))
        return Screen(t("puzzles.home.title"), {"top": top, "puzzles": puzzles})

    def _step(self, lesson: Lesson, number: int, host: Host) -> Screen:
        work, drawn = self.work, partial(Drawn, self.work, current_language())
        step, words = steps_of(lesson)[number - 1], list[Markup]()
        parts: dict[str, Part] = {"top": drawn(partial(frame.top, work, host, lesson, number), host)}

        def end_words() -> None:
            if words:
                prose = tag("div.prose", *words, data_tight=isinstance(step.task, Board | Toy))
                parts[f"words-{len(parts)}"] = Drawn(work, lesson.language, lambda: prose)
                words.clear()

        if step.blocks:
            words.append(tag("h1" if number == 1 else "h1.spoken", markup(lesson.title)))
        for block in step.blocks:
            if isinstance(block, Prose):
                words.append(block.linked(partial(_link_to, host)))
            elif isinstance(block, Figure):
                words.append(tag("div", block.html))
            elif part := self._part(lesson, block, host):
                end_words()
                parts[slot_name(block.name)] = part
        end_words()
        if not step.blocks:
            parts["end"] = drawn(partial(frame.ending, work, host, lesson), host)
            parts["progress"] = LessonProgress(lesson, work, current_language())
            parts |= host.at_end(work, lesson)
        parts["way-on"] = drawn(partial(frame.way_on, work, host, lesson, number), host)
        return Screen(lesson.title, parts, lesson, number)

    def _part(self, lesson: Lesson, block: Block, host: Host) -> Part | None:
        for idle in [id for id, other in self._open.items() if id != lesson.id and not other.viewers]:
            self._close(idle)
        opened = self._open.setdefault(lesson.id, _Open())
        if block not in opened.parts:
            with speaking(lesson.language):
                if isinstance(block, Code):
                    opened.parts[block] = host.code(self.work, lesson, block)
                else:
                    shared = _sharing(block, opened.games) if isinstance(block, Board) else block
                    made = part_for(lesson, shared, self.work, lesson.language, **host.board_options())
                    opened.parts[block] = made
        return opened.parts[block]


def _sharing(block: Board, games: dict[str, Game]) -> Board:
    game = games.setdefault(block.name, block.game())
    return replace(block, game=lambda: game)


def _link_to(host: Host, id: str) -> str | None:
    return host.link(lesson_address(id)) if any(each.id == id for each in host.titles()) else None


def _lesson_link(host: Host, id: str) -> LessonLink | None:
    offered = (each for each in host.titles() if each.id == id)
    return next((LessonLink(each.title, host.link(lesson_address(id))) for each in offered), None)
