"""A period, as it should go: a teacher and three pupils in real browsers."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from ...browsing import Visitor
from ...parts.pupils import step_of
from .classes import GAME, Class
from .test_who import homework


@pytest.fixture
def people(browser):
    opened = [
        Visitor(browser),
        Visitor(browser),
        Visitor(browser),
        Visitor(browser, 390, 720, has_touch=True),
    ]
    yield opened
    for visitor in opened:
        visitor.close()


def question(page, id, state=None):
    return page.locator(f'[data-question="{id}"]' + (f'[data-state="{state}"]' if state else ""))


def turn_to(page, address):
    """As by a link of the class's own."""
    page.goto(f"{'/'.join(page.url.split('/')[:4])}/{address}", referer=page.url)


def answer(page, id, text, state):
    if not page.url.endswith(step_of(id)):
        turn_to(page, step_of(id))
    box = question(page, id).locator("input:visible").first
    box.fill(text)
    box.press("Enter")
    question(page, id, state).wait_for()


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    return [
        (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
    ]


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_period(people, tmp_path):
    teacher, sara, nima, ali = (visitor.page for visitor in people)
    pupils = {"Sara": sara, "نیما": nima, "Ali": ali}
    with Class(tmp_path / "7B") as room:
        teacher.goto(room.teachers_address)
        assert teacher.url.endswith("/teacher/")  # the projector doesn't show the secret
        for name, page in pupils.items():
            page.goto(room.address)
            if page is nima:
                page.get_by_role("link", name="فارسی").click()
            page.fill("input[name=name]", name)
            page.press("input[name=name]", "Enter")
            page.wait_for_selector('[data-lesson="02"]')
        teacher.get_by_text("Connected: 3 of 3").wait_for()
        teacher.select_option("[name=lesson]", "02")
        teacher.get_by_role("button", name="Send everyone").click()
        for page in pupils.values():
            page.wait_for_url("**/lesson/02")
        assert nima.get_attribute("html", "dir") == "rtl" and fits(ali)

        ali.tap('[data-move="draw"]')
        ali.wait_for_selector('[data-move="discard"]')
        answer(sara, "02.up", "5", "right")  # −2 + 7
        answer(nima, "02.up", "۹", "wrong")
        answer(nima, "02.up", "۴", "wrong")
        answer(ali, "02.down", "−3", "right")  # −1 + (−2)
        teacher.wait_for_selector('[data-pupil="نیما"][data-stuck] [data-question="02.up"][data-state=wrong]')
        teacher.wait_for_selector('[data-pupil="Sara"]:not([data-stuck]) [data-state=right]')
        ali.get_by_role("button", name="I need help").tap()
        teacher.wait_for_selector('[data-pupil="Ali"][data-stuck]')
        assert serious_faults(teacher) == serious_faults(nima) == []

        teacher.get_by_role("button", name="Pause").click()
        for page in pupils.values():
            page.wait_for_selector("[data-paused]")
        teacher.get_by_role("button", name="Pause").click()
        sara.wait_for_selector("[data-paused]", state="detached")

        addresses = room.address, room.teachers_address
        answer(sara, "02.down", "3", "wrong")
        room.kill()
        sara.locator(".dj-offline:not(:empty)").wait_for()
        question(sara, "02.down").locator("input:visible").first.fill("-3")
        sara.keyboard.press("Enter")  # typed while the server is down, and sent when it is back
        sara.click("[data-next]")  # which waits for that answer
        room.start()
        assert (room.address, room.teachers_address) == addresses
        sara.wait_for_url("**/lesson/02/7")
        answer(nima, "02.up", "۵", "right")
        teacher.wait_for_selector('[data-pupil="نیما"]:not([data-stuck]) [data-state=right]')
        ali.reload()
        assert question(ali, "02.down", "right").count() == 1
        turn_to(ali, GAME)
        assert ali.locator('[data-move="discard"]').count() == 1
        saved = {name: list(tries.values()) for name, tries in room.tries().items()}
        assert saved == {"Sara": [["5"], ["3", "-3"]], "نیما": [["۹", "۴", "۵"]], "Ali": [["−3"]]}

        teacher.get_by_text("Connected: 3 of 3").wait_for()
        teacher.select_option("[name=size]", "3")
        teacher.get_by_role("button", name="Seat everyone").click()
        for page in pupils.values():
            page.wait_for_url("**/together")
            page.wait_for_selector(".dj-seat")
        waiting = list(pupils.values())
        while waiting:  # each turns up two cards, in the order of the seats
            for page in [page for page in waiting if page.locator('[data-move="flip A1"]').count()]:
                page.click('[data-move="flip A1"]')
                page.click('[data-move="flip B2"]')
                waiting.remove(page)
        while not any(page.locator('[data-move="draw"]').count() for page in pupils.values()):
            teacher.wait_for_timeout(50)
        tables = [sheet.games[-1].moves for sheet in room.sheets().values()]
        assert tables == [["flip A1", "flip B2"] * 3] * 3 and fits(ali)

        teacher.get_by_role("button", name="Start the experiment").click()
        teacher.get_by_text("3 pupils are still playing").wait_for()
        teacher.get_by_role("button", name="Start the new one").click()
        for page, handful in ((sara, 100), (nima, 10), (ali, 1)):
            page.click(f'[data-do="deal"][data-value="{handful}"]')
        for page in (teacher, sara, ali):
            page.get_by_text("of 111 columns").wait_for()
            assert re.search(r"81\W+22052", page.inner_text("main"))  # as a stacked fraction
    assert [visitor.outside for visitor in people] == [[]] * 4
    assert [error for visitor in people for error in visitor.errors if "WebSocket" not in error] == []


def test_two_saras_take_turns_at_one_computer(browser, tmp_path):
    desk, computer = Visitor(browser), Visitor(browser)
    teacher, first = desk.page, computer.page

    def come_in(page):
        assert "4321" not in page.content()
        page.fill("input[name=name]", "Sara")
        page.get_by_role("button", name="Go in").dblclick()

    with Class(tmp_path / "7B") as room:
        first.goto(room.address)
        come_in(first)
        first.click('[data-lesson="02"]')
        first.wait_for_selector("[data-step]")
        answer(first, "02.up", "4321", "wrong")
        first.reload()
        question(first, "02.up", "wrong").wait_for()

        second = first.context.new_page()
        second.goto(first.url)  # the lesson's own address, as from the class's chat
        come_in(second)
        question(second, "02.up", "open").wait_for()
        first.wait_for_selector("[data-me]")
        assert "4321" not in first.content() + second.content()
        first.go_back()
        assert "4321" not in first.content()
        answer(second, "02.up", "5", "right")

        teacher.goto(room.teachers_address)
        teacher.get_by_role("button", name="No, another pupil").click()
        teacher.wait_for_selector("[data-doubt]", state="detached")
        teacher.wait_for_selector('[data-pupil="Sara (1)"] [data-mark="wrong"]')
        teacher.wait_for_selector('[data-pupil="Sara (2)"] [data-mark="first"]')
        teacher.set_input_files(
            "[data-hand-ins]", {"name": "o.json", "mimeType": "", "buffer": homework("Omid", up="9")}
        )
        teacher.get_by_role("button", name="It is a new pupil").click()

        teacher.get_by_text("Checks: closed").click()
        teacher.click('[data-do="open"][data-value="16"]')
        second.wait_for_url("**/lesson/16")
        second.click("[data-next]")
        box = second.locator('[data-question^="16."][data-kind="number"]').first
        id = box.get_attribute("data-question")
        box.locator("input").press_sequentially("12")
        teacher.select_option("[name=lesson]", "03")
        teacher.get_by_role("button", name="Send everyone").click()
        second.wait_for_url("**/lesson/03")
        teacher.click('[data-do="close"]')
        teacher.click('.dj-asks [data-do="close"]')  # although one has not finished
        teacher.wait_for_selector('[data-do="close"]', state="detached")
        assert room.tries() == {
            "Omid": {"02.up": ["9"]},
            "Sara (1)": {"02.up": ["4321"]},
            "Sara (2)": {"02.up": ["5"], id: ["12"]},
        }
    assert [error for each in (desk, computer) for error in each.errors if "WebSocket" not in error] == []
    desk.close(), computer.close()
