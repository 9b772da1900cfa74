"""A lesson in one language. Its notebook, page, worksheets, keys and marking all come from this."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Literal, NamedTuple

from markupsafe import Markup, escape

from .._base.checks import whole
from .._base.errors import DojinError
from .._base.text import brief, speaking, t
from .._play.game import Game
from .question import Question, look

Role = Literal["question", "prediction", "challenge", "exit", "practice", "vote", "explain"]
UNMARKED = ("vote", "explain")  # the roles that are for the class to talk about
Place = Literal["screen", "paper", "notebook"]  # a notebook shows all that a screen does, too
VARIANTS_APART = 12  # so many variants in a row share no question that has enough numbers to go round
_SEEDS_A_VARIANT = 8


@dataclass(frozen=True, kw_only=True, eq=False)
class Block:
    name: str = ""  # unique in the lesson; prose has none
    line: int = 0
    only: Place | None = None

    def is_shown(self, place: Place) -> bool:
        return self.only in (None, place) or (self.only, place) == ("screen", "notebook")


@dataclass(frozen=True, kw_only=True, eq=False)
class Prose(Block):
    """With a `title` it is folded away, and `html` is the whole fold."""

    markdown: str
    html: Markup
    title: str = ""

    def linked(self, address: Callable[[str], str | None]) -> Markup:
        """The HTML, with each link to a lesson at the address of its id, or with none as plain words."""

        def link(found: re.Match[str]) -> str:
            target = address(found[1])
            return f'<a href="{escape(target)}">{found[2]}</a>' if target else found[2]

        return Markup(re.sub(r'<a href="lesson:([^"]*)">(.*?)</a>', link, str(self.html)))


@dataclass(frozen=True, kw_only=True, eq=False)
class Asked(Block):
    """A question, before its numbers are chosen."""

    id: str  # in a hand-in, such as "02.up"
    make: Callable[[int | None], Question]  # from a seed, in the lesson's language
    remake: Callable[[int | None, Mapping[str, str]], Question] | None = None  # with a question's `drawn`
    role: Role = "question"
    varies: bool = False  # seeds give it other numbers
    personal: bool = False  # on screen each pupil has a seed; otherwise all are asked it with none
    level: int | None = None  # in practice, from 1 to 3; with none, the order of the set decides
    cell: str = ""  # what a notebook calls it, where its name would give the answer away

    @property
    def is_marked(self) -> bool:
        return self.role not in UNMARKED

    @property
    def counts(self) -> bool:
        return self.is_marked and self.role != "prediction"


@dataclass(frozen=True, kw_only=True, eq=False)
class PracticeSet(Block):
    questions: tuple[Asked, ...]
    size: int | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Board(Block):
    game: Callable[[], Game]  # a new one at each call
    options: Mapping[str, bool] = field(default_factory=dict)  # odds, coach, sums, helpers


@dataclass(frozen=True, kw_only=True, eq=False)
class Position(Block):
    """A position whose cards the pupil can change."""

    grids: tuple[str, ...]
    discard: int
    html: Markup  # as it is set out, for paper


@dataclass(frozen=True, kw_only=True, eq=False)
class Toy(Block):
    toy: str
    options: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, eq=False)
class Figure(Block):
    html: Markup


@dataclass(frozen=True, kw_only=True, eq=False)
class Code(Block):
    """Python that runs only in a notebook. `course.outputs` has what a course lesson's code gave."""

    source: str
    slow: bool = False  # nbval leaves it out


@dataclass(frozen=True, kw_only=True, eq=False)
class Task(Block):
    """Python for the learner to write, under its `name`. Only her own notebook runs the check."""

    id: str  # in a hand-in, such as "20.deal"
    starter: str
    solution: str
    check: str


class Step(NamedTuple):
    minutes: int
    text: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Lesson:
    """All `str` here is plain text, for `markup`."""

    id: str  # "02", or a teacher's "cold"
    title: str
    language: str
    slug: str = ""  # a course lesson's folder and notebook, such as "02-adding"
    kind: Literal["lesson", "lab", "before", "after"] = "lesson"  # the last two are a strand's checks
    strand: str = ""
    order: int = 0  # its place in the whole course, lowest first
    place: int | None = None  # the number that pupils see: a course lesson's place in its unit
    goal: str = ""
    needs: str = ""
    standards: str = ""
    textbook: str = ""
    plan: tuple[Step, ...] = ()
    watch_for: tuple[str, ...] = ()
    setup: str = ""  # imports for the notebook's first cell
    blocks: tuple[Block, ...] = ()
    retired: tuple[Block, ...] = ()  # shown nowhere, but old notebooks and hand-ins name them
    text: str = ""  # the file, with its pictures in it

    @property
    def number(self) -> int | None:
        """A course lesson's id, as commands and `course.start` take it. Pupils see `label`."""
        return int(self.id) if self.slug else None

    @property
    def label(self) -> str:
        """What a teacher calls it aloud: "Probability, lesson 2", or the title of one that has no place."""
        if self.place is None:
            return self.title
        if self.place == 0:  # the rules, which come before every unit
            return t("course.name.rules", place=self.place)
        return t("course.name.label", unit=t(f"course.strand.{self.strand}"), place=self.place)

    def heading(self, *, under_unit: bool = False) -> str:
        """The title with its number, and with its unit unless it stands under the unit's name."""
        if self.place is None:
            return self.title
        if under_unit:
            return t("course.name.under_unit", place=self.place, title=self.title)
        return t("course.name.heading", label=self.label, title=self.title)

    def blocks_for(self, place: Place) -> list[Block]:
        return [block for block in self.blocks if block.is_shown(place)]

    def asked(self, place: Place | None = None, *, retired: bool = False) -> list[Asked]:
        """The questions in order, those of practice sets too."""
        blocks = [*(self.blocks_for(place) if place else self.blocks), *(self.retired if retired else ())]
        groups = [block.questions if isinstance(block, PracticeSet) else [block] for block in blocks]
        found = dict.fromkeys(each for group in groups for each in group if isinstance(each, Asked))
        return [each for each in found if not place or each.is_shown(place)]

    def tasks(self) -> dict[str, Task]:
        return {block.name: block for block in self.blocks if isinstance(block, Task)}

    def find(self, name: str) -> Asked | None:
        """A question by its name or its cell's, even a retired one."""
        return self._by_name.get(name) if isinstance(name, str) else None

    @cached_property
    def _by_name(self) -> dict[str, Asked]:
        return {name: each for each in self.asked(retired=True) for name in (each.name, each.cell) if name}

    def question(
        self, name: str, seed: int | None = None, drawn: Mapping[str, str] | None = None
    ) -> Question:
        """What a hand-in means by this name and seed. With `drawn`, today's question with those numbers."""
        asked = self.find(name)
        if asked and asked.remake and drawn:
            return asked.remake(None if seed is None else whole(seed, "seed"), drawn)
        if asked is None or (asked.personal if seed is None else not asked.varies):
            raise DojinError(t("exercises.unknown_id", given=brief(f"{self.id}.{name}")))
        return asked.make(None if seed is None else whole(seed, "seed"))

    def sheet(self, variant: int) -> list[tuple[Asked, Question]]:
        """The questions of one variant on paper, exit ticket included, with none twice."""
        drawn: dict[object, tuple[Asked, Question]] = {}
        with speaking(self.language):
            for asked in self.asked("paper"):
                choices = _for_variant(asked, variant) if asked.varies else [asked.make(None)]
                if question := next((each for each in choices if look(each) not in drawn), None):
                    drawn[look(question)] = asked, question
        return list(drawn.values())


def _for_variant(asked: Asked, variant: int) -> Iterator[Question]:
    """The variant's own draw first: for the third variant, the third that differs. Then others."""
    run, place = divmod(variant - 1, VARIANTS_APART)
    seeds = VARIANTS_APART * _SEEDS_A_VARIANT
    found: dict[object, Question] = {}
    for _, seed in zip(range(seeds), count((run + 1) * seeds)):
        question = asked.make(seed)
        if found.setdefault(look(question), question) is question and len(found) > place:
            yield question
    questions = list(found.values())
    yield from questions[place % len(questions) :] + questions
