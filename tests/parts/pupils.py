"""Answering questions as the script would, with no browser."""

from functools import partial
from random import Random

from dojin_learn._course import catalogue
from dojin_learn._lesson import Practice, arithmetic, model
from dojin_learn._parts.pages import lesson_address, steps_of
from dojin_learn._parts.practice import PracticePart
from dojin_learn._parts.question import QuestionPart
from dojin_learn._work.work import Work

from .boards import Hand


def generated(id, generator, seed):
    question = generator(Random(f"dojin:{id}:{seed}"))
    question.id, question.seed = id, seed
    return question


def maker(id):
    return partial(generated, id, lambda rng: arithmetic.add([rng.randint(-999, 999), rng.randint(1, 999)]))


def sums(ids="p", **options):
    return Practice({id: maker(id) for id in ids.split()}, **options)


class Pupil(Hand):
    def __init__(self, source, work=None, language="en"):
        self.work = work or Work()
        kind = PracticePart if isinstance(source, Practice) else QuestionPart
        super().__init__(kind(source, self.work, language))

    def question(self, at=0):
        return self.page.select("[data-question]")[at]

    def each(self, attribute):
        return [question.get(attribute) for question in self.page.select("[data-question]")]

    def do(self, action, value="", at=0, **form):
        self.send(action, value, moment=self.question(at)["data-moment"], form=form)
        assert not self.mount.error or self.work.unsaved, self.mount.error
        return self.question(at)

    def type(self, text, at=0):
        return self.do("check", at=at, answer=text)


def lesson_of(*items):
    """A lesson that asks these questions and practices."""

    def block(item):
        if not isinstance(item, Practice):
            return model.Asked(id=item.id, make=lambda _: item)
        kinds = (
            model.Asked(id=id, make=make, role="practice", varies=True) for id, make in item.makers.items()
        )
        return model.PracticeSet(questions=tuple(kinds), size=item.size)

    return model.Lesson(id="mine", title="Mine", language="en", blocks=tuple(map(block, items)))


def step_of(id, lesson=None):
    """The address of the step that asks this question."""
    lesson = lesson or catalogue.lesson_of(id)
    for number, step in enumerate(steps_of(lesson), 1):
        if id in [each.id for each in getattr(step.task, "questions", [step.task]) if hasattr(each, "id")]:
            return lesson_address(lesson.id, number)
    raise LookupError(id)
