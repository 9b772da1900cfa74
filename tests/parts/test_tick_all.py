"""A question with several right options."""

from itertools import permutations

from bs4 import BeautifulSoup

from dojin_learn._base.text import plain
from dojin_learn._school.printing.lessons import lesson_pages

from .test_talk import at, lesson_of

BELOW = """
::: question below
Which are less than [[-2]]?
- [x] -5
- [ ] -1
wrong: It is nearer to zero.
- [x] -3
- [ ] 4
:::
"""


def test_only_all_the_right_options_are_right_in_any_order():
    question = lesson_of(BELOW).question("below")
    tries = [" ".join(each) for size in range(1, 5) for each in permutations(["#1", "#2", "#3", "#4"], size)]
    assert [text for text in tries if question.check(text)] == ["#1 #3", "#3 #1"]
    assert plain(question.answer_text) == "-5, -3" and question.check(question.answer_text)
    assert plain(question.check("#1 #2 #3").mistake) == "-1"
    assert not any(question.check(text).readable for text in ("", "#5", "#1 #1"))


def test_she_ticks_unticks_and_checks():
    pupil = at("below", lesson_of(BELOW))
    assert "one option at least" in pupil.do("check").text
    pupil.do("pick", "2")
    assert "there is more" in pupil.do("check").text
    for option in "10":
        pupil.do("pick", option)
    assert "nearer to zero" in pupil.do("check").text and not pupil.page.select("[data-mark]")
    pupil.do("pick", "1")
    assert pupil.do("check")["data-state"] == "right"
    assert [each["data-value"] for each in pupil.page.select('[data-mark="right"]')] == ["0", "2"]
    assert pupil.work.sheet.answer("luck.below", None).attempts == ["#3", "#1 #2 #3", "#1 #3"]


def test_an_exit_ticket_keeps_her_ticks_and_they_outlast_a_new_order():
    lesson = lesson_of(BELOW.replace("question", "exit"))
    pupil = at("below", lesson)
    for option in "02":
        pupil.do("pick", option)
    assert at("below", lesson, pupil.work).do("check")["data-state"] == "right"
    moved = (
        BELOW.replace("question", "exit").replace("- [ ] 4\n", "").replace("- [x] -5", "- [ ] 4\n- [x] -5")
    )
    assert at("below", lesson_of(moved), pupil.work).each("data-state") == ["right"]


def test_on_paper():
    pages = {
        name: BeautifulSoup(html, "html.parser") for name, html in lesson_pages(lesson_of(BELOW)).items()
    }
    sheet = pages["luck-worksheet-1.html"]
    assert "Tick all" in sheet.text and len(sheet.select(".tick")) == 4
    assert plain(pages["luck-key-1.html"].select_one(".answer").text) == "-5, -3"


def test_options_with_conditions_are_still_a_choice_that_is_drawn_again():
    text = "::: question q\nlet a = 1..4\n{a} is?\n- [x] a number\n- [if a > 1] big\n- [if a > 2] huge\n:::\n"
    questions = [lesson_of(text).question("q", seed) for seed in range(5)]
    assert {(each.kind, each.prompt) for each in questions} == {("choice", "1 is?")}
