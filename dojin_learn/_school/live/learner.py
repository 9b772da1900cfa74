"""Someone who does lessons as pages: her work, and the parts of the lessons that she has open."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from markupsafe import Markup

from ..._base.text import speaking
from ..._draw.tags import joined, tag
from ..._hosts.page import slot
from ..._lesson.model import Block, Board, Code, Lesson, Prose
from ..._parts.lesson import part_for
from ..._parts.lesson_progress import LessonProgress
from ..._parts.part import Part
from ..._play.game import Game
from ..._work.work import Work
from ...course.outputs import built_output
from .serving import template

Address = Callable[[str], str | None]  # of a lesson's page, from its id


@dataclass
class _Open:
    """A lesson's parts in each language, and its games, which the languages share."""

    parts: dict[str, dict[str, Part]] = field(default_factory=dict)
    games: dict[str, Game] = field(default_factory=dict)
    viewers: int = 0

    def sharing(self, block: Block) -> Block:
        if not isinstance(block, Board):
            return block
        game = self.games.setdefault(block.name, block.game())
        return replace(block, game=lambda: game)


class Learner:
    def __init__(self, work: Work) -> None:
        self.work = work
        self._open: dict[str, _Open] = {}  # by the lesson's id

    def parts(self, lesson: Lesson, **board_options: bool) -> dict[str, Part]:
        """By slot. They outlive a page, so a reload finds every toy as it was."""
        for idle in [id for id, other in self._open.items() if id != lesson.id and not other.viewers]:
            self._close(idle)
        opened, language = self._open.setdefault(lesson.id, _Open()), lesson.language
        if language not in opened.parts:
            with speaking(language):
                made = {
                    slot_name(block.name): part_for(lesson, block, self.work, language, **board_options)
                    for block in map(opened.sharing, lesson.blocks_for("screen"))
                }
                made["progress"] = LessonProgress(lesson, self.work, language)
            opened.parts[language] = {name: part for name, part in made.items() if part}
        return opened.parts[language]

    @contextmanager
    def viewing(self, lesson: Lesson) -> Iterator[None]:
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


def contents_html(lessons: Iterable[Lesson], address: Address) -> Markup:
    return template("contents", lessons=lessons, address=address)


def slot_name(block_name: str) -> str:
    """A lesson's own names can't clash with the page's."""
    return f"at-{block_name}"


def lesson_html(lesson: Lesson, parts: Mapping[str, Part], address: Address, notebook: str = "") -> Markup:
    """The whole lesson. `notebook` is the address of its notebook, where there is one to open."""
    pieces = []
    with speaking(lesson.language):
        for block in lesson.blocks_for("screen"):
            name = slot_name(block.name)
            if isinstance(block, Prose):
                pieces.append(tag("div.prose", block.linked(address)))
            elif isinstance(block, Code):
                values = {"code": block.source, "output": built_output(lesson, block)}
                pieces.append(template("code", file=lesson.slug or lesson.id, notebook=notebook, **values))
            elif name in parts:
                pieces.append(tag("div.block-place", slot(name, parts[name]), id=name))
        return template("lesson", lesson=lesson, body=joined(*pieces, slot("progress", parts["progress"])))
