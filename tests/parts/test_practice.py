"""Practice that adapts."""

import json
from functools import partial

from dojin_learn._lesson import Practice, arithmetic
from dojin_learn._work.practice import current_set
from dojin_learn._work.work import Work

from ..work.files import file_of, load
from .pupils import Pupil, generated, sums


def work_through(pupil, *, miss=()):
    """Answer the set, and say which kinds it held and what the pupil is told."""
    for at, question in enumerate(current_set(pupil.part.source, pupil.work)):
        if at in miss:
            pupil.type("5000", at)
        pupil.type(question.answer_text, at)
    done = "".join(pupil.each("data-question")), pupil.text(".dj-panel-foot .dj-feedback")
    pupil.do("another")
    return done


def test_it_starts_easy_rises_and_says_when_the_skill_is_secure():
    pupil = Pupil(sums("a b c d"))
    (first, harder), (second, _), (third, secure) = (work_through(pupil) for _ in range(3))
    assert set(first) == {"a", "b"} and "harder" in harder
    assert second.count("c") >= 2 and "d" not in second
    assert third.count("d") >= 2 and "secure" in secure
    assert "secure" not in work_through(pupil, miss=[0])[1]


def test_levels_can_be_given():
    assert set(Pupil(sums("a b", levels={"a": 3, "b": 1}, size=5)).each("data-question")) == {"b"}


def test_it_does_not_rise_on_misses_or_hints_or_by_skipping():
    pupil = Pupil(sums("a b c"))
    assert work_through(pupil, miss=[0, 2])[0] == "aaa"
    for at in range(3):
        pupil.do("hint", at=at)
    assert work_through(pupil)[0] == "aaa"
    pupil.do("another")
    assert pupil.each("data-question") == ["a"] * 3


def test_what_was_missed_comes_back_with_other_numbers():
    pupil = Pupil(sums("a b", levels={"a": 1, "b": 1}, size=1))
    before = pupil.text(".dj-prompt")
    kind, told = work_through(pupil, miss=[0])
    assert "brings back" in told and pupil.each("data-question") == [kind]
    assert pupil.text(".dj-prompt") != before
    assert work_through(pupil)[0] == kind and pupil.each("data-question") != [kind]


def test_a_pupil_who_is_always_right_becomes_secure_at_any_size():
    for ids in ("a", "a b", "a b c d e f g"):
        for size in (1, 2, 5):
            pupil = Pupil(sums(ids, size=size))
            assert any("secure" in work_through(pupil)[1] for _ in range(10)), (ids, size)
            assert len(pupil.each("data-question")) == size


def test_neighbours_get_other_numbers_but_the_same_still_picture():
    mine, theirs = Pupil(sums()), Pupil(sums())
    shown = mine.text(".dj-prompt")
    assert Pupil(sums(), mine.work).text(".dj-prompt") == shown != theirs.text(".dj-prompt")
    assert len(set(shown.split(" | "))) == 3
    assert (theirs.part.summary(), theirs.part.still()) == (mine.part.summary(), mine.part.still())


def test_another_set_and_a_late_click():
    pupil = Pupil(sums(seed=4))
    before, moment = pupil.text(".dj-prompt"), pupil.moment
    pupil.type(sums().questions(4)[1].answer_text, at=1)
    assert "1 of 3 right" in pupil.text(".dj-panel-foot")
    pupil.do("another")
    after = pupil.text(".dj-prompt")
    pupil.send("another", moment=moment)
    pupil.send("check", "1", moment=moment)
    assert before != after == pupil.text(".dj-prompt") and pupil.each("data-state") == ["open"] * 3


def test_a_set_has_its_size_even_when_a_generator_runs_out():
    few = Practice(
        {"p": partial(generated, "p", lambda rng: arithmetic.double(rng.choice([-1, -2])))}, size=5
    )
    questions = few.questions(1)
    assert len({question.seed for question in questions}) == 5 and questions[0].prompt != questions[1].prompt


def test_a_loaded_file_shows_its_set_and_level_even_if_another_was_begun():
    saved, today = Pupil(sums("a b c")), Pupil(sums("a b c"))
    work_through(saved)
    saved.type("5000")
    today.do("hint")
    load(today.work, file_of(saved.work))
    assert today.page.text == saved.page.text and "Level 2 of 3" in today.text(".dj-panel-foot")


def test_a_released_set_is_still_shown_once_its_lesson_has_another_kind():
    file = {"format": "dojin-handin", "version": 1, "practice": {"a b": 12}, "answers": []}
    load(work := Work(), json.dumps(file).encode())
    Pupil(sums("a b c"), work).type("5000")
    assert work.sheet.sets == {"a b c": [("a", 1200), ("b", 1201), ("a", 1202)]}


def test_a_released_hand_in_shows_the_set_that_it_saved():
    answers = [{"id": "b", "seed": 1201, "attempts": ["5000"]}]
    file = {"format": "dojin-handin", "version": 1, "practice": {"a b c": 12}, "answers": answers}
    load(work := Work(), json.dumps(file).encode())
    pupil = Pupil(sums("a b c", size=5), work)
    pupil.type("5000")
    assert pupil.each("data-state") == ["wrong", "wrong", "open"]
    assert work.sheet.sets == {"a b c": [("a", 1200), ("b", 1201), ("c", 1202)]}
