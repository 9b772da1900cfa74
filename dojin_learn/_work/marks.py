"""The one marker, for her page, the teacher's tiles, the report and the gradebook. No mark is ever stored."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from .._base.errors import DojinError
from .._base.text import brief, current_language, t
from .._lesson import arithmetic
from .._lesson.model import Asked, Lesson, PracticeSet
from .._lesson.practice import Maker, Practice, practice_for
from .._lesson.question import Question
from .asked import Marked, marked_by
from .editions import Editions
from .sheet import Answer, Sheet, lesson_of
from .skill import Skill
from .standing import standing


class Item(NamedTuple):
    """One thing to do in a lesson: a question, or a practice."""

    block: Asked | PracticeSet
    marked: tuple[tuple[Answer, Marked], ...]  # her answer to it; of a practice, each that she tried
    done: bool
    right: Fraction
    out_of: int  # 0 for a prediction, a vote or an explanation; a set's worth for a practice
    secure: bool = False


class Score(NamedTuple):
    """A pupil in one lesson. `right` counts first tries, and `out_of` also what she has not done."""

    lesson: Lesson
    items: tuple[Item, ...]
    begun: bool  # of a check: sat, even if left blank
    finished: bool

    @property
    def right(self) -> Fraction:
        return sum((item.right for item in self.items), Fraction(0))

    @property
    def out_of(self) -> int:
        return sum(item.out_of for item in self.items)

    @property
    def share(self) -> Fraction:
        return self.right / self.out_of if self.out_of else Fraction(0)

    @property
    def done(self) -> int:
        return sum(item.done for item in self.items)

    @property
    def marked(self) -> list[tuple[Answer, Marked]]:
        """The answers that count, in the lesson's order."""
        return [each for item in self.items for each in item.marked]


class Marker:
    def __init__(self, editions: Editions) -> None:
        self._editions = editions

    def mark(self, answer: Answer, make: Maker | None = None) -> Marked:
        """Without `make`, the question is found by its id. Raises `DojinError` if nothing here asks it."""
        editions = self._editions.of.get(lesson_of(answer.id), ())
        key = current_language(), editions[-1] if editions else None
        if answer.marked is None or answer.marked[0] != key:
            found = marked_by(editions, answer) if editions else None
            if found is None and editions and not make and any(not each.late for each in answer.tries):
                raise DojinError(t("record.other_version", id=brief(answer.id)))
            if found is None:
                found = self.mark_as(make(answer.seed) if make else self._question(answer), answer)
            elif found.question.is_rewritten:  # her latest words stand, whichever version they answer
                found = self.mark_as(found.question, answer)
            answer.marked = key, found
        marked: Marked = answer.marked[1]
        return marked

    def mark_as(self, question: Question, answer: Answer) -> Marked:
        """For a question that no lesson holds, such as an `Exercise` in a teacher's key."""
        attempts = (each.text for each in answer.tries if not each.late)
        return Marked(question, standing(question, answer, attempts))

    def on_page(self, sheet: Sheet, question: Question) -> Marked:
        answer = sheet.answer(question.id, question.seed)
        if lesson_of(question.id) in self._editions.of:
            return self.mark(answer, lambda _: question)
        return self.mark_as(question, answer)

    def own_answer(self, sheet: Sheet, id: str, *, personal: bool) -> Answer | None:
        """The one that counts, where a merge or a file has brought the question with other numbers too."""
        answers = sheet.by_question.get(id, [])
        if lesson_of(id) not in self._editions.of:  # a teacher may have made hers personal since
            answers = [each for each in answers if (each.seed is not None) == personal]
        tried = [each for each in answers if each.tries]
        return min(tried, key=lambda each: each.tries[0].order) if tried else next(iter(answers), None)

    def skill(self, sheet: Sheet, practice: Practice) -> Skill:
        return _skill(practice, self._practised(sheet, practice))

    def score(self, sheet: Sheet, lesson: Lesson) -> Score:
        blocks = [each for each in lesson.blocks_for("screen") if isinstance(each, Asked | PracticeSet)]
        items = tuple(
            self._question_item(sheet, block)
            if isinstance(block, Asked)
            else self._practice_item(sheet, block)
            for block in blocks
        )
        begun = lesson.id in sheet.papers or any(item.marked for item in items)
        finished = sheet.has_finished(lesson.id) or (begun and all(item.done for item in items))
        return Score(lesson, items, begun, finished)

    def score_before(self, sheet: Sheet, check: Lesson, unit: Iterable[Lesson]) -> Score:
        """A check before a unit, without what she answered after an exit ticket of it or its last check."""
        taught = [
            (each.time, each.order)
            for lesson in unit
            if not (check.slug and lesson.order < check.order)  # the rules come before the first check
            for asked in lesson.asked("screen")
            if asked.role == "exit" or lesson.kind == "after"
            for answer in sheet.by_question.get(asked.id, ())
            for each in answer.tries
        ]
        score = self.score(sheet, check)
        if not taught:
            return score
        items = tuple(
            item._replace(marked=(), right=Fraction(0)) if _began(item) > min(taught) else item
            for item in score.items
        )
        paper = sheet.papers.get(check.id)
        begun = any(item.marked for item in items) or bool(paper and paper.began < min(taught))
        return Score(check, items, begun, score.finished)

    def _question_item(self, sheet: Sheet, asked: Asked) -> Item:
        out_of = 1 if asked.counts else 0
        with suppress(DojinError):  # a file can hold a seed that the question refuses
            if answer := self.own_answer(sheet, asked.id, personal=asked.personal):
                marked = self.mark(answer, asked.make)
                stands = marked.standing
                right = Fraction(out_of if stands.first_right else 0)
                return Item(asked, ((answer, marked),) if stands.tried else (), stands.done, right, out_of)
        return Item(asked, (), sheet.has_finished(lesson_of(asked.id)), Fraction(0), out_of)

    def _practice_item(self, sheet: Sheet, block: PracticeSet) -> Item:
        """It weighs one set, however much she does, and she has the share of it that she got right."""
        practice = practice_for(block)
        tried = self._practised(sheet, practice)
        right = sum(marked.standing.first_right for _, marked in tried)
        share, secure = Fraction(right, max(len(tried), practice.size)), _skill(practice, tried).secure
        done = secure or len(tried) >= practice.size
        return Item(block, tuple(tried), done, share * practice.size, practice.size, secure)

    def _practised(self, sheet: Sheet, practice: Practice) -> list[tuple[Answer, Marked]]:
        found = []
        for id, make in practice.makers.items():
            for answer in sheet.by_question.get(id, ()):
                if answer.seed is not None and answer.tries:
                    with suppress(DojinError):  # a seed that the question refuses
                        found.append((answer, self.mark(answer, make)))
        tried = [each for each in found if each[1].standing.tried]
        return sorted(tried, key=lambda each: each[0].tries[0].order)

    def _question(self, answer: Answer) -> Question:
        if question := arithmetic.from_id(answer.id):
            return question
        if lesson := self._editions.lesson(lesson_of(answer.id)):
            return lesson.question(answer.id.partition(".")[2], answer.seed)
        raise DojinError(t("exercises.unknown_id", given=brief(answer.id)))


def overall(scores: Sequence[Score]) -> Fraction | None:
    """The mark to report, from 0 to 1, for the lessons that were set to her. Each weighs the same."""
    counted = [score.share for score in scores if score.out_of and score.lesson.kind != "before"]
    return sum(counted, Fraction(0)) / len(counted) if counted else None


def _skill(practice: Practice, tried: Iterable[tuple[Answer, Marked]]) -> Skill:
    """A question went well if it was right at the first try, with no hint."""
    went_well = ((each.id, marked.standing.first_right and not each.tries[0].hints) for each, marked in tried)
    return Skill(practice.levels, went_well)


def _began(item: Item) -> tuple[int, int]:
    """A hand-in of version 1 doesn't say when, and so is never late."""
    tries = (each for answer, _ in item.marked for each in answer.tries)
    return min(
        ((0, 0) if "migrated" in each.data else (each.time, each.order) for each in tries), default=(0, 0)
    )
