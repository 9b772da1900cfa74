"""Makes a question from its text and a seed. How a seed becomes numbers must never change."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from random import Random
from typing import Any

from ..._base.errors import DojinError
from ..._base.text import speaking
from ..kinds import every_kind
from ..kinds.kind import Kind
from ..question import Question
from . import drawn_values
from .calculator import Budget, ByZeroError, Calculator
from .draw import Draw, EqualOptionsError, UnfitError, unfit
from .faults import Findings, LineError, doubt, fault, gathering, is_gathering
from .lets import Let, Scope
from .lines import mentioned, spelled
from .question_text import QuestionText

TRIES, STEPS_A_QUESTION = 1000, 200_000
_EQUAL_IN_A_ROW = 50  # so many draws with options of one value show that it is no accident


@dataclass(eq=False)
class Maker:
    id: str
    language: str
    text: QuestionText
    scope: Scope
    manner: Callable[[Question], Question]
    pictures: dict[str, str] = field(default_factory=dict)
    in_course: bool = False
    block: str = "question"

    def __post_init__(self) -> None:
        text, self._kind = self.text, _kind_of(self.text, self.block)
        # Each let, with the names under which a try keeps its values if chance gives them.
        self._lets: list[tuple[Let, tuple[str, ...]]] = []
        taken: set[str] = set()
        for let in (each for each in text.lets if each.kind != "fixed"):
            names = let.names if let.kind == "let" and self.scope.is_random(let) else ()
            self._lets.append((let, tuple(f"{n} {len(taken)}" if n in taken else n for n in names)))
            taken.update(self._lets[-1][1])
        self.varies = bool(taken)

    def __call__(self, seed: int | None) -> Question:
        return self._shared if seed is None else self._recent(seed)

    @cached_property
    def _shared(self) -> Question:
        """The one that a whole class is asked."""
        return self._made(None)

    @lru_cache(maxsize=200)  # noqa: B019 - a page asks for its questions at every click
    def _recent(self, seed: int) -> Question:
        return self._made(seed)

    def _made(self, seed: int | None) -> Question:
        """The reader has tried the first seeds. A fault that only a later one has gives way to seed 0."""
        if self.in_course:
            return self.with_values(seed, defers=True)[0]
        if seed:
            with suppress(LineError), gathering(None):
                return self.with_values(seed)[0]
        with gathering(Findings(with_doubts=False)):
            question = self.with_values(None if seed is None else 0)[0]
        question.seed = seed
        return question

    def strictly(self, seed: int | None, budget: Budget | None = None) -> Question:
        """With all of its words worked out, and so all of its faults."""
        question = self.with_values(seed, budget)[0]
        if (
            self.text["option"]
            and is_gathering()
            and (error := self._always_equal)
            and not self._asks_for_form
        ):
            doubt(error)
        return question

    def again(self, seed: int | None, drawn: Mapping[str, str]) -> Question:
        """Today's words and key with the numbers of an earlier day, which come from a pupil's file."""
        with speaking(self.language):
            if self.varies and (seed is not None) and (usual := self(seed)).drawn == drawn:
                return usual
            given, findings = drawn_values.as_values(drawn), Findings(with_doubts=False)
            with suppress(LineError), gathering(findings):
                question = self.with_values(seed, given=given)[0]
                if not findings.count:
                    return question
            raise drawn_values.misfit(drawn)

    @cached_property
    def _asks_for_form(self) -> bool:
        words = " ".join(entry.text for entry in self.text["prompt"])
        return "form" in self.text.settings.found or bool(mentioned("about_form", words))

    @cached_property
    def _always_equal(self) -> LineError | None:
        """ "Which is in lowest terms?" has options of one value on purpose."""
        rng, budget = Random(0), Budget(STEPS_A_QUESTION // 10)
        found: list[LineError] = []
        with speaking(self.language), gathering(Findings(with_doubts=False)), suppress(DojinError):
            while len(found) < (_EQUAL_IN_A_ROW if self.varies else 1):
                try:
                    calculator = self.scope.calculator(budget)
                    self._choose(calculator, rng, fixed=not self.varies, given=None)
                    self._build(Draw(self.text, calculator, rng, self.pictures, self.in_course, defers=True))
                    return None
                except EqualOptionsError as error:
                    found.append(error)
                except (UnfitError, ByZeroError):
                    calculator.spend(50)
        return found[0] if found[_EQUAL_IN_A_ROW // 10 if self.varies else 0 :] else None

    def with_values(
        self,
        seed: int | None,
        budget: Budget | None = None,
        *,
        defers: bool = False,
        given: Mapping[str, Any] | None = None,
    ) -> tuple[Question, dict[str, Any]]:
        """The question and its names' values. With `defers`, words and pictures wait until they are read."""
        rng, budget = Random(f"dojin:{self.id}:{seed}"), budget or Budget(STEPS_A_QUESTION)
        tries = 1 if seed is None or given else TRIES
        equal = bool(self.text["option"]) and (seed is None or bool(given or self._always_equal))
        if equal and seed is None and self.varies and is_gathering() and not self._always_equal:
            self._check_fixed_options()
        with speaking(self.language):
            while True:
                calculator = self.scope.calculator(budget)
                try:
                    drawn = self._choose(calculator, rng, fixed=seed is None and not given, given=given)
                    calculator.spend(50)
                    mixing = None if seed is None else rng
                    question = self._build(
                        Draw(self.text, calculator, mixing, self.pictures, self.in_course, defers, equal)
                    )
                    break
                except (UnfitError, ByZeroError):
                    if not (tries := tries - 1):
                        raise
                except LineError:
                    raise
                except DojinError as error:
                    raise LineError(self.text.number, str(error)) from None
            question.id, question.seed = self.id, seed
            if not self.in_course and (seed is not None or given):
                question.drawn = partial(drawn_values.as_texts, drawn)
            return self.manner(question), calculator.names

    def _build(self, draw: Draw) -> Question:
        return self._kind.read(draw)

    def _check_fixed_options(self) -> None:
        calculator = self.scope.calculator(Budget(STEPS_A_QUESTION))
        try:
            self._choose(calculator, Random(f"dojin:{self.id}:None"), fixed=True, given=None)
            self._build(Draw(self.text, calculator, None, self.pictures, self.in_course, defers=True))
        except EqualOptionsError as error:
            doubt(error)

    def _choose(
        self, calculator: Calculator, rng: Random, *, fixed: bool, given: Mapping[str, Any] | None
    ) -> dict[str, Any]:
        """Give the calculator one set of numbers. The result is those that chance gave."""
        kept: dict[str, Any] = {}
        drawn: dict[str, Any] = {}
        for let in self.text.lets if fixed else ():
            if let.kind == "fixed":
                kept |= self.scope.assigned(let, calculator, rng)
                calculator.names |= kept
        for let, keys in self._lets:
            if let.kind == "where":
                if not kept and not given and not calculator.value(let.formula, let.node):
                    raise _NeverError(let)
            elif given and keys:
                if not given.keys() >= set(keys):
                    raise unfit(let.formula.number, "unknown_name", name=let.names[0])
                drawn |= {key: given[key] for key in keys}
                calculator.names.update(zip(let.names, (given[key] for key in keys), strict=True))
            elif not kept or not kept.keys() >= set(let.names):
                values = self.scope.assigned(let, calculator, rng)
                if keys:
                    drawn.update(zip(keys, (values[name] for name in let.names), strict=True))
                elif given:  # a name that was once drawn, and is now worked out or set
                    values |= {name: given[name] for name in let.names if name in given and name not in drawn}
                calculator.names |= values | kept
        return drawn


def _kind_of(text: QuestionText, block: str) -> Kind:
    kinds = every_kind()
    # Where each line stands that not every kind takes.
    found = {key: line.number for key, line in text.settings.found.items()}
    found |= {key: entries[0].number for key, entries in text.entries.items() if entries}
    found = {key: at for key, at in found.items() if any(key in (each.line, *each.takes) for each in kinds)}
    kind = next((each for each in kinds if each.block == block), None)
    if kind is None:
        asked = [each for each in kinds if each.line in found]
        if len({each.line for each in asked}) != 1:
            raise fault(text.number, "no_answer")
        kind = next(each for each in asked if each.fits(text["option"]))
    if kind.needs_prompt and not text["prompt"]:
        raise fault(text.number, "no_prompt")
    for key, at in found.items():
        if key not in (kind.line, *kind.takes) and at >= text.number:  # or else `like` has handed it on
            if any(key == each.line for each in kinds):
                doubt(fault(at, "never_marked"))
            else:
                doubt(fault(at, "no_effect", name=spelled("fields", key)))
    return kind


class _NeverError(UnfitError):
    """Most are never shown, so the message waits."""

    def __init__(self, let: Let) -> None:
        super().__init__(let.formula.number, "")
        self._formula = let.formula

    def __str__(self) -> str:
        return str(fault(self.line, "never", given=self._formula.text))
