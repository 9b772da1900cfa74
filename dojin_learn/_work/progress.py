"""A pupil's tries at one question, and the help that they earn."""

from typing import Any

from .._base.errors import DojinError
from .._base.text import t
from .._lesson.kinds.number.exercise import OWN, Exercise
from .._lesson.prediction import inner
from .._lesson.question import Question
from .asked import as_asked, picked
from .sheet import Answer, lesson_of
from .standing import MISSES_WHEN_STUCK, Standing
from .work import Work

MOST_MISSES = 100  # that are kept of one question


class Progress:
    """The tries live in the record, so a cell that is run again, or a loaded file, finds them."""

    def __init__(self, question: Question, work: Work) -> None:
        if not question.id:
            raise DojinError(t("exercises.no_id"))
        self.question, self.work = question, work

    @property
    def answer(self) -> Answer:
        return self.work.sheet.answer(self.question.id, self.question.seed)

    @property
    def standing(self) -> Standing:
        return self.work.marked(self.question).standing

    @property
    def may_reveal(self) -> bool:
        """After two misses, or after one and every hint."""
        stands, hinted = self.standing, 0 < len(self.question.hints) <= self.answer.hints
        return stands.stuck or (hinted and bool(stands.misses) and not stands.done)

    @property
    def is_withheld(self) -> bool:
        """In a live class, the discussion of what is not marked waits for the teacher."""
        record = self.work.record
        return record.is_led and not self.question.is_marked and self.question.id not in record.revealed

    @property
    def may_see_solution(self) -> bool:
        return self.standing.done and self.question.reveals and not self.is_withheld

    def attempt(self, text: str) -> str:
        """Record a try. Gives what to say in place of its mark, if it is no answer or no new one."""
        stands, text = self.standing, text.strip()
        if stands.closed:
            return ""
        result = self.question.check(text)
        if not result.readable:
            return result.message
        if self.question.is_rewritten:
            if self.answer.draft:
                self.draft(text)
            if text != stands.last:
                self._add("try", **self._given(text))
            return ""
        news = self._given(text) | self._exercise(known=result.correct)
        missed = {earlier for earlier, _ in stands.misses}
        hints_due = min(len(missed | {text}) + 1 - MISSES_WHEN_STUCK, len(self.question.hints))
        if not result.correct and hints_due > self.answer.hints:
            news["hints"] = hints_due
        if result.correct or len(stands.misses) < MOST_MISSES:
            self._add("try", **news)
        return t("exercises.tried", message=result.message) if text in missed else ""

    def draft(self, text: str) -> None:
        """What stands in the box of a check or an explanation. It becomes her try when a paper ends."""
        kept, text = self.answer.draft, text.strip()
        if not self.standing.closed and text != (kept["text"] if kept else ""):
            self._add("draft", **self._given(text))

    def hint(self) -> None:
        if not self.standing.closed and self.answer.hints < len(self.question.hints):
            self._add("hint", hints=self.answer.hints + 1, **self._exercise(known=False))

    def reveal(self) -> None:
        if self.may_reveal:
            self._add("reveal", **self._exercise(known=True))

    def _add(self, kind: str, **news: Any) -> None:
        seed = {} if self.question.seed is None else {"seed": self.question.seed}
        self.work.add(kind, question=self.question.id, **seed, **news)

    def _given(self, text: str) -> dict[str, Any]:
        given = {"text": text, **picked(self.question, text)}
        editions = self.work.record.editions.of.get(lesson_of(self.question.id))
        if editions and (lesson := editions[-1].lesson()):
            given["asked"] = as_asked(self.question, lesson, editions[-1])
        return given

    def _exercise(self, *, known: bool) -> dict[str, Any]:
        """An exercise made in Python goes in with its prompt, and with its key once the answer is `known`."""
        asked = inner(self.question)
        if not self.question.id.startswith(OWN) or not isinstance(asked, Exercise):
            return {}
        if not known:
            return {"prompt": asked.prompt}
        return {"prompt": asked.prompt, "key": asked.as_stored()}
