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

WRONG = "987654"
# In the page, since a round trip from here for each click would take most of the time.
FOLLOW_PLAN = """async (plan) => {
    const one = (selector) => document.querySelector(selector);
    const until = (test) => new Promise((resolve, reject) => {
        const watch = new MutationObserver(() => test() && resolve(watch.disconnect()));
        watch.observe(document.body, { subtree: true, childList: true, attributes: true });
        setTimeout(() => reject(new Error(`${location.hash}: never ${test}`)), 120000);
    });
    const press = (control) => (control.click(), until(() => !one(".dj-waiting")));
    const states = {};
    for (const { key, typed, picks } of plan) {
        const place = () => one(`[data-question][data-moment="${key}"]`);
        const isOpen = () => !place().matches("[data-closed]");
        while (!place()) {
            const before = one("main");
            one("[data-next]").click();
            await until(() => one("main") !== before);
            const fault = one(".dj-root > .dj-block > .dj-alert:not(:empty)");
            if (fault) throw new Error(`${location.hash}: ${fault.textContent}`);
        }
        for (const text of typed) {
            if (!isOpen()) break;
            place().querySelector("input, textarea").value = text;
            await press(place().querySelector("[type=submit]"));
        }
        for (const pick of picks) await press(place().querySelector(`[data-option="${pick + 1}"]`));
        if (isOpen()) await press(place().querySelector("[type=submit]"));
        states[key] = place().dataset.state;
    }
    return states;
}"""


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
    plan = []
    with speaking(lesson.language):
        for number, asking in enumerate(askings(lesson, work)):
            question = asking.question
            if question.kind == "number":
                typed = [WRONG, question.answer_text] if number % 3 == 0 else [question.answer_text]
                plan.append({"key": asking.key, "typed": typed, "picks": []})
            elif question.kind == "explain":
                plan.append({"key": asking.key, "typed": ["It is lower."], "picks": []})
            else:
                picks = list(inner(question).picks(question.answer_text)) if question.is_marked else [0]
                plan.append({"key": asking.key, "typed": [], "picks": picks})
    return page.evaluate(FOLLOW_PLAN, plan), {each["key"] for each in plan if WRONG in each["typed"]}


def askings(lesson, work):
    for block in lesson.blocks_for("screen"):
        if isinstance(part := part_for(lesson, block, work, lesson.language), Questions):
            yield from part.asking()
