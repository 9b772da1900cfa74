"""Which numbers a pupil has before her: in a question of her own, and in a practice set."""

from itertools import cycle, islice

from .._lesson.practice import Practice, Varied
from .._lesson.question import Question
from .skill import Skill
from .work import Work


def own_question(source: Question | Varied, work: Work) -> Question:
    """As she was first asked it, if she has been."""
    marker, sheet = work.record.marker, work.sheet
    if isinstance(source, Varied):
        answer, make = marker.own_answer(sheet, source.id, personal=True), source.question
        return marker.mark(answer, make).question if answer else make(work.seed_for(source.id))
    is_teachers = source.id.partition(".")[0] in work.record.editions.of
    answer = marker.own_answer(sheet, source.id, personal=False) if is_teachers else None
    return marker.mark(answer, lambda _: source).question if answer else source


def current_set(practice: Practice, work: Work) -> list[Question]:
    return [work.marked(question).question for question in _drawn_set(practice, work)]


def set_number(practice: Practice, work: Work) -> int:
    if practice.seed is None:
        return work.seed_for(practice.id)
    return work.sheet.practice.get(practice.id, practice.seed)


def keep_set(practice: Practice, work: Work, number: int, questions: list[Question]) -> None:
    places = [(question.id, question.seed or 0) for question in questions]
    if work.sheet.sets.get(practice.id) != places:
        work.add("practice", id=practice.id, number=number, questions=places)


def move_on(practice: Practice, work: Work) -> None:
    """Give the pupil the set that she needs next."""
    number = set_number(practice, work) + 1
    kinds = work.record.marker.skill(work.sheet, practice).next_kinds(practice.size)
    keep_set(practice, work, number, practice.drawn(number, kinds, _drawn_set(practice, work)))


def _drawn_set(practice: Practice, work: Work) -> list[Question]:
    sheet, makers = work.sheet, practice.makers
    places = sheet.sets.get(practice.id)
    if places and all(id in makers for id, _ in places):
        return [makers[id](seed) for id, seed in places]
    # A hand-in from before sets adapted or had a size, and perhaps before this one had its last kinds.
    for count in range(len(makers), 0, -1):
        kinds = [*makers][:count]
        id = practice.id.replace(" ".join(makers), " ".join(kinds))
        if id in sheet.practice and (id == practice.id or id not in sheet.sets):
            return practice.drawn(sheet.practice[id], islice(cycle(kinds), max(3, count)))
    return practice.drawn(set_number(practice, work), Skill(practice.levels, ()).next_kinds(practice.size))
