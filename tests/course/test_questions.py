"""Every question of the course, and the pins that keep old hand-ins readable."""

import json
from hashlib import sha256
from importlib import import_module
from inspect import signature
from itertools import combinations
from pathlib import Path

import pytest

from dojin_learn import DojinError
from dojin_learn._base.text import languages, plain, speaking
from dojin_learn._course import catalogue
from dojin_learn._lesson.prediction import inner
from dojin_learn._lesson.question import look

CASES = Path(__file__).parents[1] / "cases"
PARTS = ("prompt", "options", "hints", "solution", "figure", "solution_figure", "wrong_answers")
READ_IN_FULL = 100  # sets of numbers of each question; words take most of the time
each_lesson = pytest.mark.parametrize("id", catalogue.slugs())


def assert_sound(question):
    place = question.id, question.seed
    assert question.check(question.answer_text).correct, place
    for wrong, message in question.wrong_answers.items():
        result = question.check(wrong)
        # Advice on the Persian slash may follow the message.
        assert not result.correct and result.mistake == wrong and result.message.startswith(message), place


def right_attempt(question):
    """The right answer as a hand-in stores it."""
    asked = inner(question)
    if not asked.options:
        return str(asked.answer)
    return " ".join(f"#{place}" for place in places(asked))


def places(asked):
    shown = list(asked.cards or asked.options)
    answers = asked.answer if asked.kind == "ordering" else [asked.answer]
    return [shown.index(answer) + 1 for answer in answers]


@each_lesson
@pytest.mark.parametrize("code", languages())
def test_every_question_marks_its_answer_and_its_mistakes(id, code):
    with speaking(code):
        for asked in catalogue.lesson(id).asked(retired=True):
            for seed in [*([] if asked.personal else [None]), *range(12 * asked.varies)]:
                whole, deferred = asked.make.strictly(seed), asked.make(seed)
                if asked.is_marked:
                    assert_sound(whole)
                assert [getattr(whole, part) for part in PARTS] == [getattr(deferred, part) for part in PARTS]


@each_lesson
def test_a_thousand_seeds_agree_with_another_calculation(id):
    for asked in catalogue.lesson(id, "en").asked(retired=True):
        if not asked.varies:
            continue
        worked = getattr(import_module(f"{__package__}.worked.lesson{id}"), asked.name)
        names, checked = list(signature(worked).parameters), set()
        for seed in [*([] if asked.personal else [None]), *range(1000)]:
            question, values = asked.make.with_values(seed, defers=True)
            question, given = inner(question), [values[name] for name in names]
            if (case := repr((given, question.options, question.answer))) in checked:
                continue
            checked.add(case)
            if len(checked) <= READ_IN_FULL:  # reading the words checks their sums
                assert question.prompt and all(question.hints) and all(question.wrong_answers.values()), case
                assert "{" not in question.solution, case
            expected = worked(*given)
            if isinstance(expected, str):
                assert plain(question.answer_text) == expected, case
            elif question.options:
                assert places(question) == (expected if question.kind == "ordering" else [expected]), case
                assert question.answer_text not in question.wrong_answers, case
            else:
                assert question.answer == expected and expected not in question.replies, (asked.id, seed)
            assert (
                getattr(question, "replies", None) or question.wrong_answers or asked.role == "prediction"
            ), (asked.id, seed)


@each_lesson
def test_two_variants_share_at_most_a_fifth_of_their_questions(id):
    lesson = catalogue.lesson(id, "en")
    sheets = [
        {look(q) for asked, q in lesson.sheet(variant) if asked.role != "exit"} for variant in range(1, 5)
    ]
    for one, other in combinations(sheets, 2):
        assert 5 * len(one & other) <= len(one) == len(other), [prompt for prompt, *_ in one & other]


def pins(*keys):
    """For "02.up" its answer, and for "02.up *" a digest of its answers to some seeds."""

    def pin(id, seeded):
        if not seeded:
            return right_attempt(catalogue.question(id))
        answers = [right_attempt(catalogue.question(id, seed)) for seed in [*range(20), 987_654_321]]
        return sha256(json.dumps(answers).encode()).hexdigest()[:12]

    return {key: pin(key.removesuffix(" *"), key.endswith(" *")) for key in keys}


def keys_of(id):
    """What a hand-in can hold. The seeds of a question that varies only on paper are in none."""
    marked = (each for each in catalogue.lesson(id).asked(retired=True) if each.is_marked)
    return [each.id + " *" * each.personal for each in marked]


def pinned(id):
    """The released pins, and beside its worked answers those of a lesson's later questions."""
    files = [CASES / "questions-v1.json", *Path(__file__).parent.glob(f"worked/lesson{id}.json")]
    known = {key: pin for file in files for key, pin in json.loads(file.read_bytes()).items()}
    return {key: pin for key, pin in known.items() if key.startswith(f"{id}.")}


@pytest.mark.parametrize("id", catalogue.slugs())
@pytest.mark.parametrize("code", languages())
def test_ids_and_seeds_keep_their_meaning(id, code):
    """Pupils' files hold these. Never change a pin: give a changed question a new name."""
    with speaking(code):
        assert pins(*keys_of(id)) == pinned(id), f"to pin new questions: python -m {__name__} {id}"


def test_every_released_lesson_is_still_there():
    assert {
        key[:2] for key in json.loads((CASES / "questions-v1.json").read_bytes())
    } <= catalogue.slugs().keys()


@pytest.mark.parametrize(
    ("id", "seed"),
    [("01.nothing", None), ("99.a", None), ("os.path", 1), ("", None), ("02.", None), ("02.row", None)],
)
def test_an_unknown_id(id, seed):
    with pytest.raises(DojinError, match="no question"):
        catalogue.question(id, seed)


if __name__ == "__main__":  # pins the new questions of the lessons named, and leaves the old pins
    import sys

    for id in (number.zfill(2) for number in sys.argv[1:]):
        path = Path(__file__).parent / f"worked/lesson{id}.json"
        earlier = json.loads(path.read_bytes()) if path.exists() else {}
        new = pins(*(key for key in keys_of(id) if key not in pinned(id)))
        path.write_text(json.dumps(earlier | new, indent=0) + "\n", encoding="utf-8")
