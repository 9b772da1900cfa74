"""A pupil at the app, in a real Chromium."""

import json
import sys
from contextlib import contextmanager

from dojin_learn._base.text import speaking
from dojin_learn._course import catalogue
from dojin_learn._lesson.prediction import inner
from dojin_learn._parts.lesson import part_for
from dojin_learn._parts.question import Questions
from dojin_learn._work import handin
from dojin_learn._work.intake import take_file
from dojin_learn._work.record import Record
from dojin_learn._work.work import Work

from ..browsing import free_port, serving

STORED = """() => new Promise((resolve) => {
    indexedDB.open("dojin-record").onsuccess = ({ target: { result: database } }) => {
        database.transaction("events").objectStore("events").getAll().onsuccess = ({ target }) => {
            database.close();
            resolve(target.result.map((row) => row.text));
        };
    };
})"""


@contextmanager
def any_server(root, log):
    """Python's own web server. Gives its port."""
    port = free_port()
    command = [sys.executable, "-m", "http.server", str(port), "--bind", "127.0.0.1"]
    with serving(command, f"http://127.0.0.1:{port}/", log, cwd=root):
        yield port


def ready(page):
    page.wait_for_selector("[data-screen] .dj-root:not([inert])", state="attached")


def go(page, address):
    """Within the app, and wait for the new page."""
    page.evaluate("document.querySelector('[data-screen] main').dataset.left_behind = ''")
    page.evaluate("address => { location.hash = address }", address)
    page.wait_for_selector("[data-screen] main:not([data-left_behind])", state="attached")


def find(page, selector):
    """In this lesson, from this step on."""
    ready(page)
    while not page.locator(selector).count():
        go(page, page.locator("[data-next]").first.get_attribute("href"))
    return page.locator(selector).first


def type_answer(page, id, text, state):
    box = find(page, f'[data-question="{id}"]').locator("input")
    box.fill(text)
    box.press("Enter")
    page.wait_for_selector(f'[data-question="{id}"][data-state="{state}"]')


def give_name(page, name):
    """At the hand-in, which asks whether nameless answers are hers."""
    box = find(page, ".dj-hand-in").locator("input[name=name]")
    is_nameless = not box.input_value()
    box.fill(name)
    box.press("Enter")
    if is_nameless:
        page.click('[data-do="who.keeps"][data-value="yes"]')


def send(page, name, folder):
    """From the page on show, which has the hand-in. Gives the file."""
    with page.expect_download() as download:
        give_name(page, name)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def work_in(path):
    """A hand-in, as CPython reads it."""
    record = Record(course=catalogue)
    work = Work(record)
    work.begin(pupil=take_file(record, handin.read(path.read_bytes()), path.name).pupil)
    return work


def work_through(page, lesson):
    """Answer all, every third number wrongly at first. Gives how each question then stands, by its key."""
    go(page, f"lesson/{lesson.id}")
    rows = [json.loads(text) for text in page.evaluate(STORED)]
    work = Work(Record(course=catalogue))
    work.begin(pupil=[data["pupil"] for *_, kind, data in rows if kind == "sitting"][-1])
    states, missed = {}, set()
    with speaking(lesson.language):
        for number, asking in enumerate(askings(lesson, work)):
            question, place = asking.question, find(page, f'[data-question][data-moment="{asking.key}"]')
            if question.kind == "number" and number % 3 == 0:
                _type(place, "987654")
                missed.add(asking.key)
                page.wait_for_function("!document.querySelector('.dj-waiting')")
            if place.get_attribute("data-closed") is None:
                _answer(place, question)
            place.and_(page.locator("[data-closed]")).wait_for()
            states[asking.key] = place.get_attribute("data-state")
    return states, missed


def askings(lesson, work):
    for block in lesson.blocks_for("screen"):
        if isinstance(part := part_for(lesson, block, work, lesson.language), Questions):
            yield from part.asking()


def _type(place, text):
    place.locator("input").fill(text)
    place.locator("input").press("Enter")


def _answer(place, question):
    if question.kind == "number":
        return _type(place, question.answer_text)
    for pick in inner(question).picks(question.answer_text):
        place.locator(f'[data-option="{pick + 1}"]').click()
        place.locator(f'[data-option="{pick + 1}"][aria-pressed=true]').wait_for()
    if (check := place.locator("[type=submit]")).count():
        check.click()
