"""Turns the sections of a lesson file into its blocks."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from keyword import iskeyword
from random import Random
from typing import Any, cast

from ..._base.text import plain
from ..._draw.tags import joined
from .. import model, positions
from ..practice import LEVELS, MOST_IN_A_SET
from ..prediction import Check, Prediction
from ..question import Question
from . import games
from .calculator import UNREAD, Budget, Calculator
from .draw import drawn
from .faults import KnockOnError, fault, faults_so_far, reading_on
from .functions import picture
from .lets import Scope, read_let
from .lines import Line, Settings, folded, keyword, name_in, one_of
from .prose import Mention, fold, prose
from .question_maker import Maker
from .question_text import read_question
from .sections import Section, sections
from .sentences import filled

MOST_BLOCKS, STEPS_A_FILE, STEPS_A_BOARD = 300, 600_000, 10_000
ToyOptions = Callable[[str, Mapping[str, object]], Mapping[str, int]]  # it refuses what a toy lacks
_PLACING = ("only", "retired")


@dataclass
class Body:
    id: str
    language: str
    kind: str
    scope: Scope
    toy_options: ToyOptions
    mention: Mention
    pictures: dict[str, str]
    in_course: bool
    budget: Budget = field(default_factory=lambda: Budget(STEPS_A_FILE))
    blocks: list[model.Block] = field(default_factory=list)
    retired: list[model.Block] = field(default_factory=list)
    makers: dict[str, Maker] = field(default_factory=dict)
    plan: list[model.Step] = field(default_factory=list)
    watch_for: list[str] = field(default_factory=list)
    setup: list[str] = field(default_factory=list)
    _asked: dict[str, model.Asked] = field(default_factory=dict)
    _named: dict[str, int] = field(default_factory=dict)  # each name, with its line

    @property
    def calculator(self) -> Calculator:
        return self.scope.calculator(self.budget)

    def spend(self, steps: int, line: Line) -> None:
        calculator = self.calculator
        calculator.line = line.number
        calculator.spend(steps)

    def read(self, parts: list[Section]) -> None:
        if len(parts) > MOST_BLOCKS:
            raise fault(parts[MOST_BLOCKS].label.number, "many_blocks", most=MOST_BLOCKS)
        for section in sorted(parts, key=lambda each: each.kind != "numbers"):
            with reading_on(section.label.number):
                BLOCKS[section.kind](self, section)

    def name(self, label: Line, usual: str) -> str:
        numbered = (f"{usual}_{number}" if number > 1 else usual for number in count(1))
        name = name_in(label) if label.text else next(each for each in numbered if each not in self._named)
        if name in self._named:
            raise fault(label.number, "twice", name=name, line=self._named[name])
        self._named[name] = label.number
        return name

    def add(self, block: model.Block, label: Line, usual: str, settings: Settings) -> None:
        only: Any = settings.choice("only", "places") or block.only
        placed = replace(block, name=block.name or self.name(label, usual), line=label.number, only=only)
        (self.retired if settings.flag("retired") else self.blocks).append(placed)

    def question(self, section: Section) -> None:
        role, label, faults = cast("model.Role", section.kind), section.label, faults_so_far()
        text = read_question(label.number, section.lines)
        settings = text.settings
        if role == "practice" and not label.text and not text.entries:
            self._practise(self._listed(settings.found.get("questions"), label.number), label, settings)
            return
        if not label.text:  # a name by position would change its meaning when a question is put before it
            raise fault(label.number, "no_name")
        name = self.name(label, role)
        if faults_so_far() > faults:
            return
        if like := settings.found.get("like"):
            text = text.like(self.makers[self._earlier(like).name].text)
        maker = self.makers[name] = Maker(
            f"{self.id}.{name}",
            self.language,
            text,
            self.scope,
            self._manner(role),
            self.pictures,
            self.in_course,
            role,
        )
        fixed = any(let.kind == "fixed" for let in text.lets)
        if role in model.UNMARKED and maker.varies and not fixed:
            raise fault(label.number, "not_shared")
        asked = self._asked[name] = model.Asked(
            name=name,
            line=label.number,
            only=cast("model.Place | None", settings.choice("only", "places") or None),
            id=maker.id,
            make=maker,
            remake=maker.again,
            role=role,
            varies=maker.varies,
            personal=maker.varies and not fixed,
            level=settings.whole("level", 1, LEVELS),
            cell=self.name(settings.found["cell"], role) if "cell" in settings.found else "",
        )
        if settings.flag("retired"):
            self.retired.append(asked)
        elif role == "practice":
            self._practise([asked], label, settings)
        else:
            self.blocks.append(asked)

    def _manner(self, role: model.Role) -> Callable[[Question], Question]:
        """A guess, an exit ticket and the questions of a check take one try."""
        if role == "prediction":
            return Prediction
        if role == "exit" or (self.kind != "lesson" and role not in model.UNMARKED):
            return partial(Check, reveals=self.kind != "before")
        return lambda question: question

    def _earlier(self, line: Line) -> model.Asked:
        if (name := folded(line.text)) not in self._asked:
            if name in self._named and faults_so_far():
                raise KnockOnError(line.number, "")
            raise fault(line.number, "no_such_question", name=line.text)
        return self._asked[name]

    def _listed(self, names: Line | None, number: int) -> list[model.Asked]:
        if names:
            return [self._earlier(Line(names.number, name)) for name in re.findall(r"[^\s,،]+", names.text)]
        return [each for each in self._asked.values() if each.varies and each.role == "question"]

    def _practise(self, questions: list[model.Asked], label: Line, settings: Settings) -> None:
        """Practice blocks with nothing between them are one set."""
        if not questions and faults_so_far():
            return
        if unmarked := next((each for each in questions if not each.is_marked), None):
            raise fault(label.number, "not_practice", name=unmarked.name)
        if not questions or not all(each.varies for each in questions):
            raise fault(label.number, "not_varying")
        if not self.blocks or not isinstance(self.blocks[-1], model.PracticeSet):
            name = self.name(Line(label.number, ""), "practice")
            self.blocks.append(model.PracticeSet(name=name, line=label.number, questions=()))
        so_far = cast("model.PracticeSet", self.blocks[-1])
        size = settings.whole("size", 1, MOST_IN_A_SET) or so_far.size
        self.blocks[-1] = replace(
            so_far, questions=(*dict.fromkeys([*so_far.questions, *questions]),), size=size
        )


def _prose(body: Body, section: Section) -> None:
    kind, label, lines = section
    html = prose(lines, body.calculator, body.mention, body.pictures)
    title = filled(label, body.calculator) if kind == "fold" else ""
    if kind == "fold" and not title:
        raise fault(label.number, "no_title")
    markdown = "\n".join(line.text for line in lines).strip()
    only: Any = kind if kind in ("screen", "paper") else None
    html = fold(title, html) if title else html
    body.blocks.append(model.Prose(line=label.number, only=only, markdown=markdown, html=html, title=title))


def _python(body: Body, section: Section) -> None:
    _, label, lines = section
    source = "\n".join(each.text for each in lines)
    if keyword("fields", label.text) == "setup":
        body.setup.append(source)
    else:
        name = body.name(Line(label.number, ""), "code")
        slow = keyword("code", label.text) == "slow"
        body.blocks.append(model.Code(name=name, line=label.number, only="screen", source=source, slow=slow))


def _notebook(body: Body, section: Section) -> None:
    first = len(body.blocks)
    body.read(list(sections(section.lines)))
    body.blocks[first:] = [replace(block, only="notebook") for block in body.blocks[first:]]


def _task(body: Body, section: Section) -> None:
    _, label, lines = section
    if not label.text.isidentifier() or iskeyword(label.text) or label.text != folded(label.text):
        raise fault(label.number, "task_name", given=label.text)
    name, parts, first = body.name(label, "task"), list(sections(lines)), len(body.blocks)
    fences = [part for part in parts if part.kind == "python"]
    kinds = [keyword("code", fence.label.text) if fence.label.text else "starter" for fence in fences]
    if len(kinds) != 3 or set(kinds) != {"starter", "solution", "check"}:
        raise fault(label.number, "task_parts")
    starter, solution, check = (
        fences[kinds.index(k)].lines[0].text for k in ("starter", "solution", "check")
    )
    body.read([part for part in parts if part.kind != "python"])
    id = f"{body.id}.{name}"
    body.blocks.append(
        model.Task(name=name, line=label.number, id=id, starter=starter, solution=solution, check=check)
    )
    body.blocks[first:] = [replace(block, only="notebook") for block in body.blocks[first:]]


def _numbers(body: Body, section: Section) -> None:
    for line in filter(lambda each: each.text, section.lines):
        names = re.findall(r"\w+", folded(line.text.partition("=")[0]))[1:]
        values = dict.fromkeys(names, UNREAD)
        with reading_on(line.number):
            let = read_let(line)
            if not let or let.kind != "let" or body.scope.is_random(let):
                raise fault(line.number, "not_constant", given=line.text)
            values = body.scope.assigned(let, body.calculator, Random(0))
        body.scope.names |= values


def _plan(body: Body, section: Section) -> None:
    for line in filter(lambda each: each.text, section.lines):
        with reading_on(line.number):
            label, _, words = line.text.partition(":")
            minutes = re.fullmatch(r"[-*\s]*(\d{1,3})\s*[^\W\d]*", plain(label).rstrip())
            if not words or not (minutes or keyword("fields", label) == "watch_for"):
                raise fault(line.number, "plan")
            text = filled(Line(line.number, words.strip()), body.calculator)
            if minutes:
                body.plan.append(model.Step(int(minutes[1]), text))
            else:
                body.watch_for.append(text)


def _board(body: Body, section: Section) -> None:
    _, label, lines = section
    settings = Settings.read(lines, (*games.BOARD, "retired"))
    game = partial(games.new_game, settings, label.number, body.language)
    body.spend(STEPS_A_BOARD, label)
    game()
    options = {key: settings.flag(key) for key in games.OPTIONS if key in settings.found}
    body.add(model.Board(game=game, options=options, only="screen"), label, "game", settings)


def _position(body: Body, section: Section) -> None:
    _, label, lines = section
    settings = Settings.read(lines, (*games.POSITION, *_PLACING))
    grids, discard = games.position(settings, label.number)
    html = picture(positions.position(*grids, discard=discard)) or joined()
    body.add(model.Position(grids=grids, discard=discard, html=html), label, "position", settings)


def _toy(body: Body, section: Section) -> None:
    """Every line but those that name and place the toy is one of its options."""
    _, label, lines = section
    own = [line for line in lines if keyword("fields", line.text.partition(":")[0]) in ("toy", "retired")]
    settings = Settings.read(own, ("toy", "retired"))
    options: dict[str, int] = {}
    toy = one_of("toys", settings.found.get("toy", label))
    for line in lines:
        if line.text and line not in own:
            key, _, value = line.text.partition(":")
            name = keyword("toy_options", key) or folded(key).strip().replace(" ", "_")
            with reading_on(line.number):
                options |= body.toy_options(toy, {name: value.strip()})
    own_name = label if "toy" in settings.found else Line(label.number, "")
    body.add(model.Toy(toy=toy, options=options, only="screen"), own_name, toy, settings)


def _figure(body: Body, section: Section) -> None:
    _, label, lines = section
    placing = [line for line in lines if keyword("fields", line.text.partition(":")[0]) in _PLACING]
    drawings = [line for line in lines if line.text and line not in placing]
    html = joined(*(drawn(line, body.calculator, body.pictures) for line in drawings))
    body.add(model.Figure(html=html), label, "figure", Settings.read(placing, _PLACING))


# What reads each kind of block, by its keyword in `keywords.blocks`.
BLOCKS: dict[str, Callable[[Body, Section], None]] = {
    **dict.fromkeys(["prose", "screen", "paper", "fold"], _prose),
    **dict.fromkeys(["question", "prediction", "challenge", "exit", "practice"], Body.question),
    **dict.fromkeys(model.UNMARKED, Body.question),
    "python": _python,
    "notebook": _notebook,
    "task": _task,
    "numbers": _numbers,
    "plan": _plan,
    "board": _board,
    "position": _position,
    "toy": _toy,
    "figure": _figure,
}
