"""A lesson one step at a time, and her home page."""

import pytest
from bs4 import BeautifulSoup
from markupsafe import Markup

from dojin_learn import puzzle
from dojin_learn._base.text import speaking
from dojin_learn._course import catalogue
from dojin_learn._lesson.model import Prose
from dojin_learn._parts.pages import HOME, Host, Learner, steps_of
from dojin_learn._parts.part import Event
from dojin_learn._work.work import Work

TEXT = """---
id: cold
title: Cold <b>nights</b>
language: en
goal: Take away below zero.
---

## Night

One.

Two.

- a list

- with a gap

Four.

::: question fall
What is [[2 - 5]]?
answer: -3
:::

::: fold Why
Because.
:::

## Morning

::: question rise
What is [[-3 + 4]]?
answer: 1
:::

Goodbye.
"""


class Plain(Host):
    held = range(1, 99)

    def __init__(self, homework=()):
        self.own, self.set = catalogue.read_lesson(TEXT.encode()), homework

    def link(self, address):
        return f"#{address}"

    def titles(self):
        return [self.own, *catalogue.titles("en")]

    def lesson(self, id):
        return self.own if id == "cold" else catalogue.lesson_of(id)

    def code(self, work, lesson, block):
        raise AssertionError("this lesson has none")

    def other_languages(self):
        return Markup()

    def homework(self):
        return self.set

    def allows(self, lesson, step):
        return step in self.held


def shown(learner, address, host):
    screen = learner.screen(address, host)
    return BeautifulSoup(screen.html(lambda name: screen.parts[name].html()), "html.parser")


def answer(learner, address, host, text):
    (part,) = [part for name, part in learner.screen(address, host).parts.items() if name.startswith("at-")]
    part.handle(Event("check", form={"answer": text}))


def test_a_teachers_file_becomes_steps_with_one_thing_to_do():
    words = [
        [block.html.striptags() if isinstance(block, Prose) else block.name for block in step.blocks]
        for step in steps_of(Plain().own)
    ]
    assert words == [
        ["Night", "One.", "Two.", "a list with a gap"],
        ["Four.", "fall", "WhyBecause."],
        ["Morning", "rise"],
        ["Goodbye."],
        [],
    ]


@pytest.mark.parametrize("id", catalogue.slugs())
def test_a_step_has_one_number_in_both_languages_and_no_word_is_lost(id):
    lessons = [catalogue.lesson(id, code) for code in ("en", "fa")]
    english, persian = ([step.task and step.task.name for step in steps_of(each)] for each in lessons)
    assert english == persian
    for lesson in lessons:
        whole, pieces = lesson.blocks_for("screen"), [b for step in steps_of(lesson) for b in step.blocks]
        texts = ("".join(b.html for b in blocks if isinstance(b, Prose)) for blocks in (whole, pieces))
        assert len({"".join(text.split()) for text in texts}) == 1
        (title,) = [each for each in catalogue.titles(lesson.language) if each.id == id]
        with speaking(lesson.language):
            assert (title.heading(), title.kind, title.strand) == (
                lesson.heading(),
                lesson.kind,
                lesson.strand,
            )


def test_next_leads_to_the_end_answered_or_not_and_the_end_says_what_is_left():
    learner, host, address, walked = Learner(Work()), Plain(), "lesson/cold", []
    while (page := shown(learner, address, host)).select("[data-next]"):
        walked.append(address := page.select_one("[data-next]")["href"][1:])
    assert walked == [f"lesson/cold/{number}" for number in (2, 3, 4, 5)]
    answer(learner, "lesson/cold/3", host, "1")
    assert [link["href"] for link in shown(learner, address, host).select(".dj-ending a")] == [
        "#lesson/cold/2"
    ]
    assert shown(learner, HOME, host).select_one(".dj-go-on")["href"] == "#lesson/cold/2"
    answer(learner, "lesson/cold/2", host, "3")
    answer(learner, "lesson/cold/2", host, "-3")
    end = shown(learner, "lesson/cold/99", host)
    assert "What you learned: Take away below zero." in end.text and "1 of 2 right" in end.text
    home = shown(learner, HOME, host)
    assert home.select_one("[data-lesson=cold]")["data-progress"] == "finished"
    assert home.select_one(".dj-go-on")["href"] == "#lesson/00" and "Cold <b>nights</b>" in home.text


def test_the_end_shows_that_more_is_left_than_it_lists():
    learner, host = Learner(Work()), Plain()
    long, short = (
        shown(learner, f"lesson/{id}/99", host).select_one(".dj-ending .dj-row") for id in ("02", "cold")
    )
    assert long.text.endswith("…") and "…" not in short.text


def test_what_was_set_comes_first_and_once():
    home = shown(Learner(Work()), HOME, Plain(homework=["03", "02"]))
    ids = [link["data-lesson"] for link in home.select("[data-lesson]")]
    assert ids[:2] == ["02", "03"] and sorted(ids) == [*catalogue.slugs(), "cold"]
    assert home.select_one(".dj-go-on")["href"] == "#lesson/02"


def test_a_class_that_is_held_has_no_link_out_of_its_range():
    learner, host = Learner(Work()), Plain()
    host.held = range(2, 4)
    first, last = (shown(learner, f"lesson/cold/{number}", host) for number in host.held)
    assert [bool(page.select(hook)) for page in (first, last) for hook in ("[data-back]", "[data-next]")] == [
        *(False, True),
        *(True, False),
    ]


@pytest.mark.parametrize("address", ["", "lesson/none", "lesson/cold/x", "lesson/cold/2/3"])
def test_an_address_that_leads_nowhere(address):
    assert Learner(Work()).screen(address, Plain()) is None


def test_home_has_the_puzzles_and_each_has_an_address():
    learner, host = Learner(Work()), Plain()
    assert "puzzles" in learner.screen(HOME, host).parts
    assert learner.screen("puzzle/0", host) is learner.screen("puzzle/9999", host) is None
    for address, expected in ("puzzle/12", puzzle(12)), ("puzzle", puzzle()):
        assert f'data-question="{expected.id}"' in learner.screen(address, host).parts["puzzles"].html()
