"""Turns the sections of a lesson file into its blocks."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from random import Random
from typing import Any, cast

from ..._base.text import plain
from ..._draw.tags import joined
from .. import model, positions
from ..practice import LEVELS, MOST_IN_A_SET
from ..prediction import Check, Prediction
from ..question import Question
from . import games
from .filling import filled
from .formula import Budget, Calculator
from .letting import Scope, read_let
from .lines import Line, Settings, at, fault, folded, keyword, name_in, one_of
from .prose import Mention, fold, prose
from .question_maker import Maker, drawn
from .question_text import QuestionText, read_question
from .sections import Section, sections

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

    def read(self, parts: list[Section]) -> None:
        if len(parts) > MOST_BLOCKS:
            raise fault(parts[MOST_BLOCKS].label.number, "many_blocks", most=MOST_BLOCKS)
        for section in sorted(parts, key=lambda each: each.kind != "numbers"):
            with at(section.label.number):
                self._section(section)

    def _section(self, section: Section) -> None:
        kind, label, lines = section
        match kind:
            case "prose" | "screen" | "paper" | "fold":
                self._prose(section)
            case "python" if keyword("fields", label.text) == "setup":
                self.setup.append(lines[0].text)
            case "python":
                name, source = (
                    self._name(Line(label.number, ""), "code"),
                    "\n".join(each.text for each in lines),
                )
                self.blocks.append(model.Code(name=name, line=label.number, only="screen", source=source))
            case "notebook":
                first = len(self.blocks)
                self.read(list(sections(lines)))
                self.blocks[first:] = [replace(block, only="notebook") for block in self.blocks[first:]]
            case "numbers":
                self._numbers(lines)
            case "plan":
                self._plan(lines)
            case "board":
                settings = Settings.read(lines, (*games.BOARD, "retired"))
                game = partial(games.new_game, settings, label.number, self.language)
                self.budget.steps -= STEPS_A_BOARD
                if self.budget.steps < 0:
                    raise fault(label.number, "too_much_work")
                game()
                options = {key: settings.flag(key) for key in games.OPTIONS if key in settings.found}
                self._add(model.Board(game=game, options=options, only="screen"), label, "game", settings)
            case "position":
                settings = Settings.read(lines, (*games.POSITION, *_PLACING))
                grids, discard = games.position(settings, label.number)
                positions.position(*grids, discard=discard)
                self._add(model.Position(grids=grids, discard=discard), label, "position", settings)
            case "toy":
                self._toy(label, lines)
            case "figure":
                placing = [
                    line for line in lines if keyword("fields", line.text.partition(":")[0]) in _PLACING
                ]
                pictures = [
                    drawn(line, self.calculator) for line in lines if line.text and line not in placing
                ]
                self._add(
                    model.Figure(html=joined(*pictures)), label, "figure", Settings.read(placing, _PLACING)
                )
            case _:
                self._question(cast("model.Role", kind), label, read_question(label.number, lines))

    def _name(self, label: Line, usual: str) -> str:
        numbered = (f"{usual}_{number}" if number > 1 else usual for number in count(1))
        name = name_in(label) if label.text else next(each for each in numbered if each not in self._named)
        if name in self._named:
            raise fault(label.number, "twice", name=name, line=self._named[name])
        self._named[name] = label.number
        return name

    def _add(self, block: model.Block, label: Line, usual: str, settings: Settings) -> None:
        only: Any = settings.choice("only", "places") or block.only
        placed = replace(block, name=block.name or self._name(label, usual), line=label.number, only=only)
        (self.retired if settings.flag("retired") else self.blocks).append(placed)

    def _prose(self, section: Section) -> None:
        kind, label, lines = section
        html = prose(lines, self.calculator, self.mention)
        title = filled(label, self.calculator) if kind == "fold" else ""
        if kind == "fold" and not title:
            raise fault(label.number, "no_title")
        markdown = "\n".join(line.text for line in lines).strip()
        only: Any = kind if kind in ("screen", "paper") else None
        html = fold(title, html) if title else html
        self.blocks.append(
            model.Prose(line=label.number, only=only, markdown=markdown, html=html, title=title)
        )

    def _numbers(self, lines: list[Line]) -> None:
        for line in filter(lambda each: each.text, lines):
            let = read_let(line)
            if not let or let.kind != "let" or self.scope.is_random(let):
                raise fault(line.number, "not_constant", given=line.text)
            self.scope.names |= self.scope.assigned(let, self.calculator, Random(0))

    def _plan(self, lines: list[Line]) -> None:
        for line in filter(lambda each: each.text, lines):
            label, _, words = line.text.partition(":")
            minutes = re.fullmatch(r"[-*\s]*(\d{1,3})\s*[^\W\d]*\s*", plain(label))
            if not words or not (minutes or keyword("fields", label) == "watch_for"):
                raise fault(line.number, "plan")
            text = filled(Line(line.number, words.strip()), self.calculator)
            if minutes:
                self.plan.append(model.Step(int(minutes[1]), text))
            else:
                self.watch_for.append(text)

    def _toy(self, label: Line, lines: list[Line]) -> None:
        """Every line but those that name and place the toy is one of its options."""
        own = [line for line in lines if keyword("fields", line.text.partition(":")[0]) in ("toy", "retired")]
        settings = Settings.read(own, ("toy", "retired"))
        options: dict[str, int] = {}
        toy = one_of("toys", settings.found.get("toy", label))
        for line in lines:
            if line.text and line not in own:
                key, _, value = line.text.partition(":")
                name = keyword("toy_options", key) or folded(key).strip().replace(" ", "_")
                with at(line.number):
                    options |= self.toy_options(toy, {name: value.strip()})
        own_name = label if "toy" in settings.found else Line(label.number, "")
        self._add(model.Toy(toy=toy, options=options, only="screen"), own_name, toy, settings)

    def _question(self, role: model.Role, label: Line, text: QuestionText) -> None:
        settings = text.settings
        if role == "practice" and not label.text and not text.entries:
            self._practise(self._listed(settings.found.get("questions"), label.number), label, settings)
            return
        if not label.text:  # a name by position would change its meaning when a question is put before it
            raise fault(label.number, "no_name")
        if like := settings.found.get("like"):
            text = text.like(self.makers[self._earlier(like).name].text)
        name = self._name(label, role)
        maker = self.makers[name] = Maker(
            f"{self.id}.{name}", self.language, text, self.scope, self._manner(role)
        )
        fixed = any(let.kind == "fixed" for let in text.lets)
        asked = self._asked[name] = model.Asked(
            name=name,
            line=label.number,
            only=cast("model.Place | None", settings.choice("only", "places") or None),
            id=maker.id,
            make=maker,
            role=role,
            varies=maker.varies,
            personal=maker.varies and not fixed,
            level=settings.whole("level", 1, LEVELS),
            cell=self._name(settings.found["cell"], role) if "cell" in settings.found else "",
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
        if role == "exit" or self.kind != "lesson":
            return partial(Check, reveals=self.kind != "before")
        return lambda question: question

    def _earlier(self, line: Line) -> model.Asked:
        if (name := folded(line.text)) not in self._asked:
            raise fault(line.number, "no_such_question", name=line.text)
        return self._asked[name]

    def _listed(self, names: Line | None, number: int) -> list[model.Asked]:
        if names:
            return [self._earlier(Line(names.number, name)) for name in re.findall(r"[^\s,،]+", names.text)]
        return [each for each in self._asked.values() if each.varies and each.role == "question"]

    def _practise(self, questions: list[model.Asked], label: Line, settings: Settings) -> None:
        """Practice blocks with nothing between them are one set."""
        if not questions or not all(each.varies for each in questions):
            raise fault(label.number, "not_varying")
        if not self.blocks or not isinstance(self.blocks[-1], model.PracticeSet):
            name = self._name(Line(label.number, ""), "practice")
            self.blocks.append(model.PracticeSet(name=name, line=label.number, questions=()))
        so_far = cast("model.PracticeSet", self.blocks[-1])
        size = settings.whole("size", 1, MOST_IN_A_SET) or so_far.size
        self.blocks[-1] = replace(
            so_far, questions=(*dict.fromkeys([*so_far.questions, *questions]),), size=size
        )
