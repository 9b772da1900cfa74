"""A pupil answers, hands in and goes on, in a real browser."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dojin_learn import Exercise
from dojin_learn._base.text import speaking
from dojin_learn._lesson import Check, Prediction, arithmetic
from dojin_learn._parts.handin import HandInPart
from dojin_learn._work.database import Database
from dojin_learn._work.record import Record
from dojin_learn._work.work import Work

from ..browsing import PATIENCE, command
from ..hosts.serving import served
from ..work.files import attempts
from .pupils import Pupil, lesson_of, sums

expect.set_options(timeout=PATIENCE * 1000)


def lesson(work, language):
    with speaking(language):
        items = [
            Exercise("3 - (-2)?", -86422, mistakes={9: "MISTAKE"}, hints=["FIRST", "SECOND"], solution="HOW"),
            arithmetic.compare([-1, -2, 3]),
            arithmetic.order([3, -1, -2]),
            Prediction(arithmetic.subtract(20, -2)),
            Check(arithmetic.compare([4, -5])),
            sums("a b", size=1),
        ]
    return [
        *(Pupil(item, work, language).part for item in items),
        HandInPart(work, language, lesson_of(*items)),
    ]


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    return [
        (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("language", ["en", "fa"])
def test_answering_on_a_phone_and_by_keyboard(visitor, tmp_path, language):
    page, frames = visitor.page, []
    page.set_viewport_size({"width": 390, "height": 720})
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame))))
    typed, choice, ordering, guess, ticket, practice = (
        page.locator("[data-question]").nth(n) for n in range(6)
    )
    panel = page.locator(".dj-hand-in")
    work = Work(Record(Database(tmp_path)), shared=True)
    with served(*lesson(work, language)) as url:
        page.goto(url)
        box = typed.locator("input")
        box.fill("۹")
        box.press("Enter")
        expect(typed.get_by_role("status")).to_have_text("MISTAKE")
        expect(box).to_be_focused()
        for key in ("Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        expect(typed.locator(".dj-hint")).to_contain_text("FIRST")
        sent = "".join(frames)
        assert "FIRST" in sent and not any(secret in sent for secret in ("86422", "SECOND", "HOW"))
        choice.get_by_role("button").first.click()
        expect(choice).to_have_attribute("data-state", "wrong")
        for option in (3, 2, 1):
            ordering.locator(f'[data-option="{option}"]').press("Enter")
        expect(tray := ordering.locator(".dj-tray button")).to_have_count(3)
        places = [card.bounding_box()["x"] for card in tray.all()]
        assert places == sorted(places), "the lowest is on the left, as on a number line"
        assert serious_faults(page) == []

        box.fill("۸۶۴۲۲")
        typed.locator("[data-minus]").click()
        page.keyboard.press("Enter")
        expect(typed).to_have_attribute("data-state", "right")
        ordering.locator("[type=submit]").press("Enter")
        expect(ordering.locator('[data-tone="right"]')).to_be_focused()
        guess.locator("input").fill("18")
        guess.locator("[type=submit]").click()
        ticket.get_by_role("button").first.click()
        ticket.locator("[type=submit]").click()
        expect(ticket).to_have_attribute("data-state", "wrong")
        practice.locator("input").fill("12")
        page.locator("[data-do=another]").dblclick()
        expect(practice.locator("input")).to_have_value("")
        expect(practice.locator("input")).to_be_focused()

        panel.locator("[type=submit]").click()
        expect(panel.locator("input")).to_be_focused()
        page.keyboard.type("سارا")
        page.keyboard.press("Enter")
        expect(panel.locator('[data-do="who.keeps"][data-value=yes]')).to_be_focused()
        with page.expect_download() as download:
            page.keyboard.press("Enter")
        handed_in = json.loads(download.value.path().read_bytes())
        tries = [data["text"] for *_, kind, data in handed_in["events"] if kind == "try"]
        assert tries == ["۹", "#1", "−۸۶۴۲۲", "#3 #2 #1", "18", "#1"]
        assert handed_in["name"] == "سارا" and serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert visitor.errors == visitor.outside == []
        page.close()


def test_two_saras_take_turns_in_a_notebook_and_the_first_goes_on_after_a_restart(lab, visitor, tmp_path):
    page = visitor.page
    lab.run(
        page,
        f'import os; os.environ["DOJIN_WORK"] = {str(tmp_path)!r}\n'
        "from dojin_learn import Exercise, course; course.start(2)",
        'Exercise("What is 2 + 3?", 5)',
    )
    question = page.locator("[data-question]")

    def give(box, text):
        box.fill(text)
        box.press("Enter")

    give(page.get_by_label("Your name"), "Sara")
    expect(page.get_by_text("This is the work of Sara")).to_be_visible()
    give(question.locator("input"), "5")
    expect(question).to_have_attribute("data-state", "right")

    # The next one comes in at another notebook, and this one closes with no click.
    other = Work(Record(Database(tmp_path)), shared=True)
    other.begin()
    expect(question).to_have_attribute("data-state", "open")
    expect(question.locator("input")).to_have_value("")
    give(page.get_by_label("Your name"), "Sara")
    page.get_by_role("button", name="another Sara").click()
    expect(page.get_by_text("This is the work of Sara")).to_be_visible()
    expect(question).to_have_attribute("data-state", "open")
    give(question.locator("input"), "77")
    expect(question).to_have_attribute("data-state", "wrong")

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    command(page, "notebook:run-all-cells")
    expect(question).to_have_attribute("data-state", "open")
    page.locator(".dj-whose").get_by_role("button", name="Sara, ").last.click()
    expect(question).to_have_attribute("data-state", "right")
    expect(page.locator(".dj-offer")).to_have_count(0)
    other.record.refresh()
    sheets = [other.record.sheet(each) for each in other.record.roster.pupils]
    assert [attempts(sheet) for sheet in sheets] == [[["5"]], [["77"]]]
