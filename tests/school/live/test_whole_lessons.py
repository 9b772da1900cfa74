"""Lessons as pages on a phone, from the first question to "finished"."""

import pytest

from dojin_learn._base.text import speaking
from dojin_learn._course import catalogue
from dojin_learn._lesson.prediction import inner
from dojin_learn._parts.lesson import part_for
from dojin_learn._parts.pages import steps_of
from dojin_learn._parts.question import Questions
from dojin_learn._work.work import Work

from ...browsing import Visitor
from .classes import Class


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with Class(tmp_path_factory.mktemp("class")) as room:
        yield room


def questions_of(lesson, step, work):
    """The questions of her step, with her own numbers."""
    part = step.task and part_for(lesson, step.task, work, lesson.language)
    asking = part.asking() if isinstance(part, Questions) else []
    return [each.question for each in asking]


def answer(place, question):
    """By clicks, since two of Playwright's taps come soon enough to be one double tap."""
    if question.kind == "number":
        place.locator("input").fill(question.answer_text)
        return place.locator("input").press("Enter")
    for pick in inner(question).picks(question.answer_text):
        place.locator(f'[data-option="{pick + 1}"]').click()
        place.locator(f'[data-option="{pick + 1}"][aria-pressed=true]').wait_for()
    if (check := place.locator("[type=submit]")).count():
        check.click()


@pytest.mark.parametrize(("id", "language"), [("01", "en"), ("15", "fa"), ("16", "fa")])
def test_a_pupil_finishes(browser, room, id, language):
    visitor, name = Visitor(browser, 390, 720, has_touch=True), f"Sara {id} {language}"
    page, lesson = visitor.page, catalogue.lesson(id, language)
    room.teacher().send("sending", "send", lesson=id)
    page.goto(f"{room.address}?language={language}")
    page.fill("input[name=name]", name)
    page.press("input[name=name]", "Enter")
    page.tap(f'[data-lesson="{id}"]')
    (work := Work()).begin(pupil=room.record().roster.named(name)[0].id)
    with speaking(language):
        for number, step in enumerate(steps_of(lesson)[:-1], 1):
            page.wait_for_selector(f'[data-step="{number}"] .dj-root[tabindex]')
            assert page.get_attribute("html", "lang") == language
            for at, question in enumerate(questions_of(lesson, step, work)):
                place = page.locator("[data-question]").nth(at)
                assert place.get_attribute("data-question") == question.id
                answer(place, question)
                place.and_(page.locator("[data-closed]")).wait_for()
                shows_a_mark = question.is_marked and lesson.kind != "before"
                assert place.get_attribute("data-state") == ("right" if shows_a_mark else "open")
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            page.click("[data-next]")
    page.wait_for_selector(".dj-ending[data-done]")
    visitor.close()
    assert visitor.errors == visitor.outside == []
