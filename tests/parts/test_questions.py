"""Questions as parts: what they draw, and when."""

import pytest

from dojin_learn import Exercise, language
from dojin_learn._base.text import speaking
from dojin_learn._lesson import Check, Choice, Prediction, Varied, arithmetic
from dojin_learn._parts.lesson_progress import LessonProgress
from dojin_learn._parts.question import QuestionPart
from dojin_learn._work.practice import own_question
from dojin_learn._work.work import Work

from ..work.files import file_of, load
from .boards import Hand
from .pupils import Pupil, lesson_of, maker, sums


def secret():
    return Exercise(
        "How <b>many</b>?",
        987654321,
        mistakes={1234: "MISTAKE"},
        hints=["FIRST", "SECOND"],
        solution="WORKING",
        solution_figure="<i>PICTURE</i>",
    )


def told(pupil):
    sent = pupil.html + pupil.part.still() + pupil.part.summary()
    return [
        word for word in ("987654321", "MISTAKE", "FIRST", "SECOND", "WORKING", "PICTURE") if word in sent
    ]


def test_help_comes_in_stages_and_nothing_early():
    pupil = Pupil(secret())
    assert told(pupil) == [] and "<b>many" not in pupil.html + pupil.part.still()
    pupil.do("reveal")
    assert pupil.type("no idea")["data-state"] == "open" and told(pupil) == []
    assert not pupil.type("1234").select("[data-do=reveal]") and told(pupil) == ["MISTAKE"]
    assert "tried that one" in pupil.type("1234").text
    assert pupil.type("7").select("[data-do=reveal]") and told(pupil) == ["FIRST"]
    pupil.do("hint")
    assert told(pupil) == ["FIRST", "SECOND"] and "987654321" not in file_of(pupil.work).decode()
    assert pupil.do("reveal").has_attr("data-closed") and told(pupil) == ["987654321", "WORKING", "PICTURE"]
    assert pupil.type("987654321")["data-state"] == "wrong"
    (answer,) = pupil.work.sheet.answers.values()
    assert (answer.attempts, answer.hints, answer.revealed) == (["1234", "1234", "7"], 2, True)


def test_a_cell_run_again_keeps_the_attempts():
    first = Pupil(secret())
    first.type("1234")
    again = Pupil(secret(), first.work)
    assert again.html == first.html and again.text(".dj-feedback") == "MISTAKE"
    again.type("987654321")
    assert first.each("data-state") == ["right"]
    assert Pupil(Exercise("How <b>many</b>?", 5), first.work).each("data-state") == ["open"]


def test_two_pupils_in_two_languages_share_a_process():
    question = secret()
    sara, ali = Pupil(question, language="fa"), Pupil(question)
    untouched = ali.html
    sara.type("۹۸۷۶۵۴۳۲۱")
    assert sara.text(".dj-feedback") == "درست است." and ali.mount.html() == untouched
    ali.type("3")
    sara.work.begin()
    assert ali.text(".dj-feedback") == "Not yet. Have another try." and sara.each("data-state") == ["open"]
    assert [answer.attempts for answer in ali.work.sheet.answers.values()] == [["3"]]


def test_the_text_that_nbval_compares_changes_with_the_answer():
    one, same, other = (QuestionPart(Exercise("?", answer), Work(), "en").summary() for answer in (5, 5, 6))
    assert one == same != other


def test_a_prediction_takes_one_guess_and_is_never_wrong():
    pupil = Pupil(Prediction(secret()))
    assert not pupil.type("?").has_attr("data-closed") and told(pupil) == []
    pupil.type("1234")
    assert told(pupil) == ["987654321", "MISTAKE", "WORKING", "PICTURE"] and "wrong" not in pupil.html
    assert pupil.type("987654321").input["value"] == "1234"
    picked = Pupil(Prediction(arithmetic.compare([1, 2])))
    assert picked.do("pick", "1").has_attr("data-closed") and "wrong" not in picked.html


def test_an_exit_ticket_takes_one_try_and_gives_no_hint():
    pupil = Pupil(Check(secret()))
    pupil.do("hint")
    assert told(pupil) == [] and not pupil.page.select("[data-do=hint]")
    pupil.type("1234")
    assert pupil.type("987654321")["data-state"] == "wrong" and "WORKING" in told(pupil)


def test_a_check_before_a_strand_looks_the_same_right_or_wrong():
    def after(answer):
        choice = Choice("?", ["a", "b"], answer, solution="WORKING")
        choice.id = "before.one"
        pupil = Pupil(Check(choice, reveals=False))
        pupil.do("pick", "1")
        assert not pupil.do("pick", "0").has_attr("data-closed")  # a pick alone is no try
        assert pupil.do("check").has_attr("data-closed")
        assert pupil.work.sheet.answer("before.one", None).attempts == ["#1"]
        return pupil.html

    assert after("a") == after("b") and "WORKING" not in after("a")


def test_an_ordering_is_picked_one_by_one():
    pupil = Pupil(arithmetic.order([3, -1, -2]))
    for at in ("0", "2", "9", "x", "0", "1"):
        pupil.do("pick", at)
    assert pupil.text(".dj-tray button") == "-2 | -1" and "all of them" in pupil.do("check").text
    pupil.do("pick", "0")
    assert pupil.do("check")["data-state"] == "right"


def test_a_varied_question_is_each_pupils_own_and_comes_back_with_her_file():
    varied = Varied("cold.fall", maker("cold.fall"))
    sara, later = Pupil(varied), Pupil(varied)
    assert len({Pupil(varied).text(".dj-prompt") for _ in range(5)}) > 1
    assert (sara.part.still(), sara.part.summary()) == (later.part.still(), later.part.summary())
    sara.type(own_question(varied, sara.work).answer_text)
    later.work.rename("Sara")
    load(later.work, file_of(sara.work))
    assert later.text(".dj-prompt") == sara.text(".dj-prompt") and later.each("data-state") == ["right"]


def test_a_lesson_says_what_is_left_and_that_it_is_finished():
    work, items = Work(), [Exercise("One?", 1), Prediction(Exercise("Two?", 2)), sums(size=2)]
    lesson = Hand(LessonProgress(lesson_of(*items), work, "en"))
    one, two, practice = (Pupil(item, work) for item in items)
    one.type("7")
    assert lesson.text("[role=status]") == "0 of 3 done. Next: One?"
    one.type("1")
    two.type("9")
    practice.type("5000")
    assert lesson.text("[role=status]") == "2 of 3 done. Next: Practice: 2 questions"
    practice.type("5000", at=1)
    assert lesson.text("[data-finished]") == "You have finished this lesson."


def test_a_question_keeps_its_language():
    language("fa")
    exercise = secret()
    language("en")
    bundle = exercise._repr_mimebundle_()
    assert 'dir="rtl"' in bundle["text/html"] and "98765" not in bundle["text/html"] + bundle["text/plain"]


@pytest.mark.parametrize("code", ["en", "fa"])
def test_marked_sums_never_show_their_brackets(code):
    text = "[[1 - 2]]"
    pupil = Pupil(Exercise(text, 5, mistakes={1: text}, hints=[text], solution=text), language=code)
    with speaking(code):
        drawn = [pupil.part.still(), pupil.part.summary()]
    drawn += [pupil.type("1").text, pupil.do("hint").text, pupil.type("5").text]
    assert [each for each in drawn if "[[" in each] == []
