"""A lesson as steps: a few lines, and one thing to do.

They follow from its headings, paragraphs and blocks, and never from the length of its words. So a step has
the same number in both languages, and a teacher can send a mixed class to it.
"""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from html.parser import HTMLParser
from math import ceil

from markupsafe import Markup

from ..._lesson.model import Asked, Block, Figure, Lesson, Prose

PARAGRAPHS_A_STEP = 4  # where there is nothing to do but read
_VOID = {"br", "hr", "img", "input", "col", "wbr"}


@dataclass(eq=False)
class Step:
    section: str = ""  # the heading that it is under, as plain words
    blocks: list[Block] = field(default_factory=list)

    @property
    def task(self) -> Block | None:
        """Its one thing to do."""
        return next((block for block in self.blocks if not isinstance(block, Prose | Figure)), None)


@lru_cache(maxsize=200)
def steps_of(lesson: Lesson) -> tuple[Step, ...]:
    """The last is the lesson's end, and has no blocks."""
    steps: list[Step] = []
    section, lead = "", list[Block]()

    def read_first(blocks: list[Block]) -> None:
        """In steps of equal length. A heading is not counted, and stays with what follows it."""
        start = sum(map(_is_heading, blocks))
        size = len(blocks) - start
        count = ceil(size / PARAGRAPHS_A_STEP) or len(blocks[:1])
        ends = [start + ceil(size * (place + 1) / count) for place in range(count)]
        steps.extend(Step(section, blocks[at:end]) for at, end in zip([0, *ends], ends, strict=False))

    for block in (piece for whole in lesson.blocks_for("screen") for piece in _pieces(whole)):
        if isinstance(block, Prose) and _is_heading(block):
            if not all(map(_is_heading, lead)):
                read_first(lead)
                lead = []
            section = block.html.striptags()
            lead.append(block)
        elif (
            isinstance(block, Prose) and block.title and steps and not lead
        ):  # a fold is about what it follows
            steps[-1].blocks.append(block)
        elif isinstance(block, Prose | Figure):
            lead.append(block)
        else:
            room = 2 if isinstance(block, Asked) else 1
            words = [each for each in lead if not _is_heading(each)]
            if len(words) > room:
                read_first(lead[:-1])
                lead = lead[-1:]
            steps.append(Step(section, [*lead, block]))
            lead = []
    read_first(lead)
    return (*steps, Step())


def number_of(lesson: Lesson, block: Block) -> int:
    """The step that holds it, from 1."""
    return next(number for number, step in enumerate(steps_of(lesson), 1) if block in step.blocks)


def _is_heading(block: Block) -> bool:
    return isinstance(block, Prose) and re.match("<h[1-6]", block.html) is not None


def _pieces(block: Block) -> list[Block]:
    if not isinstance(block, Prose) or block.title:
        return [block]
    return [replace(block, html=Markup(piece)) for piece in _Paragraphs(str(block.html)).found]


class _Paragraphs(HTMLParser):
    """Each outermost element of some prose. Markdown starts each of them on a new line."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._depth, self.found, piece = 0, list[str](), ""
        for line in html.splitlines(keepends=True):
            self.feed(line)
            piece += line
            if self._depth <= 0 and not self.rawdata and piece.strip():
                self.found.append(piece.strip())
                piece = ""
        self.found += [piece] if piece.strip() else []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._depth += tag not in _VOID

    def handle_endtag(self, tag: str) -> None:
        self._depth -= tag not in _VOID
