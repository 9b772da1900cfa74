"""Steps at 390 × 720, with the real stylesheet and script.

`python -m tests.parts.test_steps_on_a_phone [ID ...]` lists every step that needs scrolling.
"""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe

from dojin_learn._base.text import direction, languages, plain, speaking
from dojin_learn._course import catalogue
from dojin_learn._hosts import assets
from dojin_learn._hosts.app.pages import AppPages, output_key
from dojin_learn._hosts.mount import Mount, event_in
from dojin_learn._hosts.page import slot
from dojin_learn._lesson.model import Board, Code, Toy
from dojin_learn._parts.pages import Learner, steps_of
from dojin_learn._work.work import Work
from dojin_learn.course.outputs import built_output

from ..browsing import CHROMIUM_FLAGS, Visitor, find_chromium

WIDTH, HEIGHT = 390, 720
SHOW = """async ([html, lang, dir]) => {
  Object.assign(document.documentElement, { lang, dir });
  document.body.innerHTML = html;
  scrollTo(0, 0);
  Object.assign(window, { sent: [], parts: {} });
  for (const root of document.querySelectorAll("[data-part]")) {
    const send = (event) => sent.push({ ...event, part: root.dataset.part });
    parts[root.dataset.part] = attach(root, { send, silence: () => "" });
  }
  await document.fonts.ready;
  if (document.querySelector(".dj-felt")) for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  return document.documentElement.scrollHeight - innerHeight;
}"""
IN_VIEW = """(node) => {
  const [top, foot] = [".dj-stepper-top", ".dj-stepper-foot"].map((bar) => document.querySelector(bar));
  const box = node.getBoundingClientRect();
  return top.getBoundingClientRect().bottom <= box.top && box.bottom <= foot.getBoundingClientRect().top;
}"""


class Phone(Visitor):
    """One page that shows any step, and passes its events to the parts when asked."""

    def __init__(self, browser, width=WIDTH):
        super().__init__(browser, width, HEIGHT, reduced_motion="reduce")
        self.learner = Learner(Work())
        self.page.set_content(
            '<!doctype html><html class="dj-document"><title>Steps</title>'
            f"<style>{assets.app_styles()}</style><script>{assets.script()}</script>"
            '<body class="dj-page dj-stepped">'
        )

    def show(self, id, step, code="en"):
        """By how many pixels the step is too long. It may be given by the name of its block."""
        lesson = catalogue.lesson(id, code)
        if isinstance(step, str):
            step = [each.task and each.task.name for each in steps_of(lesson)].index(step) + 1
        blocks = [each for each in steps_of(lesson)[step - 1].blocks if isinstance(each, Code)]
        outputs = {output_key(lesson, block): built_output(lesson, block) for block in blocks}
        host = AppPages(json.dumps({"course": list(catalogue.slugs()), "own": [], "outputs": outputs}))
        with speaking(code):
            self.screen = self.learner.screen(f"lesson/{id}/{step}", host)
            html = self.screen.html(lambda name: slot(name, self.screen.parts[name]))
            return self.page.evaluate(SHOW, [html, code, direction()])

    def click(self, selector):
        self.page.locator(selector).first.click()
        for message in self.page.evaluate("sent.splice(0)"):
            mount = Mount(self.screen.parts[message["part"]])
            mount.handle(event_in(message))
            mount.close()
            self.page.evaluate(
                "([name, html]) => parts[name].show(html, true)", [message["part"], mount.html()]
            )

    def too_long(self, id, code):
        steps = enumerate(steps_of(catalogue.lesson(id, code)), 1)
        return [(number, step, over) for number, step in steps if (over := self.show(id, number, code)) > 0]


@pytest.fixture(scope="module")
def phone(browser):
    opened = Phone(browser)
    yield opened
    opened.close()
    assert not opened.errors


@pytest.mark.parametrize(("id", "code"), [("00", "fa"), ("02", "en"), ("03", "fa")])
def test_nine_steps_in_ten_fit_and_so_does_every_board_and_toy(phone, id, code):
    long = phone.too_long(id, code)
    assert 10 * len(long) <= len(steps_of(catalogue.lesson(id, code))), long
    assert not [number for number, step, _ in long if isinstance(step.task, Board | Toy)]


def test_a_reply_below_the_screen_comes_into_view(phone):
    phone.page.set_viewport_size({"width": WIDTH, "height": 500})
    phone.show("02", "paired")
    for text in ("1", "-4"):
        phone.page.fill("[name=answer]", text)
        phone.click(".dj-question [type=submit]")
        reply = phone.page.locator(".dj-question .dj-feedback")
        assert reply.text_content() and reply.evaluate(IN_VIEW) and phone.page.evaluate("scrollY")
    phone.page.set_viewport_size({"width": WIDTH, "height": HEIGHT})


@pytest.mark.parametrize(
    ("id", "step", "code"), [("00", 1, "fa"), ("02", "lift", "en"), ("02", "jumps", "fa")]
)
def test_axe_finds_nothing_serious(phone, id, step, code):
    phone.show(id, step, code)
    found = Axe().run(phone.page).response["violations"]
    assert not [(each["id"], each["nodes"]) for each in found if each["impact"] in ("serious", "critical")]


def test_a_step_is_read_aloud_only_by_a_voice_on_the_device(phone):
    phone.page.evaluate(
        """() => {
          window.said = [];
          window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
          const voices = [{ lang: "fa-IR", localService: false }, { lang: "en-GB", localService: true }];
          const value = { getVoices: () => voices, cancel() {}, speak: (words) => said.push(words) };
          Object.defineProperty(window, "speechSynthesis", { value });
        }"""
    )

    def heard(id, step):
        phone.show(id, step)
        phone.click("[data-aloud]")
        said = phone.page.evaluate("said.splice(0)")
        assert {words["lang"] for words in said} == {"en-GB"}
        return " ".join(plain(words["text"]) for words in said)

    phone.show("02", "lift", "fa")
    assert phone.page.locator("[data-aloud]").is_hidden()
    assert "A lift starts in a car park on floor -3." in heard("02", "lift")
    assert "Tap a card" in heard("00", 1)
    assert "Land on -4" in heard("02", "jumps")
    assert heard("02", "practice").count("What ") == 1  # not those that are still to come


if __name__ == "__main__":
    import sys

    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = Phone(playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS))
        for code in languages():
            fitting = total = 0
            for id in sys.argv[1:] or catalogue.slugs():
                count, long = len(steps_of(catalogue.lesson(id, code))), tab.too_long(id, code)
                fitting, total = fitting + count - len(long), total + count
                named = (f"{at} {step.task.name if step.task else '-'} +{over}" for at, step, over in long)
                print(code, id, ", ".join(named), flush=True)
            print(f"{code}: {fitting} of {total} steps fit")
