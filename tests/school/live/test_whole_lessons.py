"""Lessons as pages on a phone, from the first question to "finished"."""

import pytest

from dojin_learn._base.text import speaking
from dojin_learn._course import catalogue
from dojin_learn._lesson.prediction import inner
from dojin_learn._parts.lesson import part_for
from dojin_learn._parts.question import Questions
from dojin_learn._work.work import Work

from ...browsing import Visitor
from .classes import Class


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with Class(tmp_path_factory.mktemp("class")) as room:
        yield room


def questions_of(lesson, pupil):
    """Each question on her page, by the key that the page knows it by."""
    work = Work()
    work.begin(pupil=pupil.id)
    for block in lesson.blocks_for("screen"):
        part = part_for(lesson, block, work, lesson.language)
        if isinstance(part, Questions):
            yield from ((each.key, each.question) for each in part.asking())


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
    room.teacher().send("controls", "send", lesson=id)
    page.goto(f"{room.address}?language={language}")
    page.fill("input[name=name]", name)
    page.press("input[name=name]", "Enter")
    page.tap(f'[data-lesson="{id}"]')
    page.wait_for_selector(".dj-root[tabindex] [data-left]")
    assert page.get_attribute("html", "lang") == language
    with speaking(language):
        for key, question in questions_of(lesson, room.record().roster.named(name)[0]):
            assert not page.locator("[data-finished]").count()
            place = page.locator(f'[data-question][data-moment="{key}"]')
            answer(place, question)
            place.and_(page.locator("[data-closed]")).wait_for()
            assert place.get_attribute("data-state") == ("open" if lesson.kind == "before" else "right")
    page.wait_for_selector("[data-finished]")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    visitor.close()
    assert visitor.errors == visitor.outside == []
