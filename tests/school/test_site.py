"""The app, in browsers that can reach no other host. `DOJIN_EVERY_LESSON=1` works every lesson through."""

import io
import json
import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from marionette_driver import By
from marionette_driver.keys import Keys
from openpyxl import load_workbook

from dojin_learn._base.errors import DojinError
from dojin_learn._base.text import speaking
from dojin_learn._course import catalogue
from dojin_learn._parts.pages.steps import number_of
from dojin_learn._school import site as app
from dojin_learn._school.site import folder, runtime
from dojin_learn._work.work import Work

from ..browsing import CHROMIUM_FLAGS, Visitor, find_chromium
from ..conftest import missing
from .apps import (
    STORED,
    any_server,
    askings,
    find,
    give_name,
    go,
    ready,
    send,
    type_answer,
    work_in,
    work_through,
)
from .live.classes import Class
from .live.test_firefox import firefox  # noqa: F401

# A made-up name for this machine. To the browser it is another computer's plain http: no secure context.
TEACHER = "teacher.test"
CASES = Path(__file__).parents[1] / "cases"
OWN = catalogue.read_lesson(CASES / "lesson-v1.md")
EVERY_LESSON = [(id, code) for id in catalogue.slugs() for code in ("en", "fa")]
WORKED = EVERY_LESSON if os.environ.get("DOJIN_EVERY_LESSON") else [("01", "en"), ("16", "fa")]


@pytest.fixture(scope="module")
def browser(playwright):
    chromium = find_chromium() or missing(
        "no Chromium or Chrome on PATH; install one, or name it in DOJIN_BROWSER"
    )
    flags = [flag.replace("MAP *", f"MAP {TEACHER} 127.0.0.1, MAP *") for flag in CHROMIUM_FLAGS]
    with playwright.chromium.launch(executable_path=chromium, args=[*flags, "--no-proxy-server"]) as launched:
        yield launched


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("www") / "our school/dojin"
    try:
        app.make(site, [OWN], use_npm=True)
    except DojinError as error:
        if runtime.is_here():
            raise
        missing(str(error))
    return site


@pytest.fixture(scope="module")
def port(site, tmp_path_factory):
    with any_server(site.parents[1], tmp_path_factory.mktemp("log") / "log") as port:
        yield port


@pytest.fixture
def phone(browser):
    visitor = Visitor(browser, 390, 720)
    yield visitor
    visitor.close()
    assert visitor.errors == []
    assert {urlsplit(address).hostname for address in visitor.outside} <= {TEACHER}


def attempts(path):
    return {each.id: [one.text for one in each.tries] for each in work_in(path).sheet.answers.values()}


def serious(page):
    found = Axe().run(page).response["violations"]
    return [each["id"] for each in found if each["impact"] in ("serious", "critical")]


def test_the_one_file_is_small_and_has_its_first_screen_before_python(site):
    assert (site / "dojin.html").stat().st_size < 12_000_000
    assert max(len(str(path.relative_to(site))) for path in site.rglob("*")) <= folder.DEEPEST
    page = BeautifulSoup((site / "index.html").read_text("utf-8"), "html.parser")
    assert [bool(each.select(".dj-felt")) for each in page.select("template[lang]")] == [True, True]
    assert not page.select("[data-move]")
    assert bool(json.loads(page.select_one("[data-settings]").string)["uncompiled"]) == (
        not shutil.which("node")
    )


def test_two_sittings_and_two_tabs_from_a_disk_end_in_one_file(site, phone, tmp_path):
    first, address = phone.page, (site / "dojin.html").as_uri()
    first.goto(address)
    first.click('[data-move="flip A1"]')
    first.click('[data-move="flip B2"]')
    first.wait_for_selector('[data-move="draw"]')
    assert not first.locator("input[name=name]").count() and serious(first) == []
    first.click("[data-home]")
    first.wait_for_selector(f'[data-lesson="{OWN.id}"]')
    first.click('[data-lesson="02"]')
    first.wait_for_selector("[data-lesson]", state="detached")
    type_answer(first, "02.up", "9", "wrong")

    second = phone.context.new_page()
    second.goto(f"{address}#lesson/02")
    ready(second)
    type_answer(first, "02.up", "5", "right")
    first.close()  # just after the mark
    type_answer(second, "02.down", "-3", "right")
    file = send(second, "Sara", tmp_path)
    assert attempts(file) == {"02.up": ["9", "5"], "02.down": ["-3"]}
    assert [game.moves[:2] for game in work_in(file).sheet.games] == [["flip A1", "flip B2"]]

    second.close()
    later = phone.context.new_page()
    later.goto(f"{address}#lesson/02")
    later.wait_for_selector("[data-me]")
    assert not later.locator("[data-next]").count() and serious(later) == []
    later.click("[data-me]")
    later.wait_for_selector("[data-me]", state="detached")
    assert find(later, '[data-question="02.up"]').get_attribute("data-state") == "right"


def test_code_runs_over_plain_http_and_an_endless_loop_is_stopped(port, phone):
    page = phone.page
    page.goto(f"http://{TEACHER}:{port}/our%20school/dojin/#lesson/05")
    ready(page)
    assert page.evaluate("isSecureContext") is False
    code = find(page, ".dj-root:has([data-code])")
    box, endless = code.locator("textarea"), "print('<b>begun')\nwhile True: pass"
    box.fill("odds.deck().mean * 15")
    code.locator("[type=submit]").click()
    code.locator(".dj-result", has_text="76").wait_for()
    box.fill(endless)
    code.locator("[type=submit]").click()
    code.locator("[data-running]").wait_for()
    page.wait_for_timeout(1000)
    code.locator('[data-do="stop"]').click()
    code.locator(".dj-result", has_text="Stopped").wait_for()
    assert code.locator(".dj-result pre").inner_text().strip() == "<b>begun" and serious(page) == []
    page.reload()
    ready(page)
    assert box.input_value() == endless


def test_a_site_that_was_visited_opens_with_no_network_and_keeps_the_released_sites_work(
    site, phone, tmp_path
):
    page, stored = phone.page, json.loads((CASES / "site-storage-v1.json").read_text("utf-8"))
    with any_server(site.parent, tmp_path / "log") as port:
        page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=BLANK))
        page.goto(f"http://127.0.0.1:{port}/blank")
        for database in stored:
            page.evaluate(FILL_DATABASE, database)
        page.goto(f"http://127.0.0.1:{port}/dojin/lab/index.html?path=fa/02-adding.ipynb")
        page.click("[data-me]")
        page.wait_for_selector("[data-next]")
        page.wait_for_function("navigator.serviceWorker.controller")
    page.reload()
    ready(page)
    assert page.get_attribute("html", "dir") == "rtl"
    assert find(page, '[data-question="02.up"]').get_attribute("data-state") == "right"
    go(page, "lessons")
    page.click("[data-earlier-files] summary")
    with page.expect_download() as download:
        page.click("[data-earlier-files] button:has-text('en/02-adding.ipynb')")
    assert "my own note" in download.value.path().read_text("utf-8")


BLANK = '<link rel="icon" href="data:,">'
FILL_DATABASE = """({ name, store, keyPath, rows }) => new Promise((resolve) => {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => {
        const made = opening.result.createObjectStore(store, { keyPath });
        for (const row of rows) made.put(row, keyPath ? undefined : row.path);
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""


def test_the_teachers_button_makes_the_homework_file(site, tmp_path):
    with Class(tmp_path / "7B") as room:
        room.teacher().send("set", "set 02", "1")
        made = room.teachers_device().get("dojin.html?language=fa")
    assert made.headers.get("Content-Disposition") == 'attachment; filename="dojin.html"'
    assert 5_000_000 < len(made.content) < 12_000_000


def test_homework_with_no_storage_warns_first_and_leaves_by_the_share_sheet(site, phone, tmp_path):
    page, file = phone.page, tmp_path / "homework.html"
    file.write_text(app.homework_file(["02", "03", "16", OWN], ["03"]), encoding="utf-8")
    page.add_init_script("""
        indexedDB.open = () => { throw new DOMException("", "SecurityError"); };
        navigator.canShare = () => true;
        navigator.share = async ({ files }) => { window.shared = [files[0].name, await files[0].text()]; };
    """)
    page.goto(file.as_uri())
    page.wait_for_selector('[data-notice]:has-text("can\'t keep")')
    ready(page)
    offered = page.locator("[data-lesson]").evaluate_all("all => all.map(one => one.dataset.lesson)")
    assert offered[0] == "03" and set(offered) == {"00", "02", "03", OWN.id}
    assert page.inner_text('[data-lesson="03"] .dj-stop-card') == "3"
    go(page, "lesson/02")
    type_answer(page, "02.up", "5", "right")
    give_name(page, "Omid")
    page.click("[data-share]")
    name, text = page.wait_for_function("window.shared").json_value()
    assert name.endswith(".txt")
    with Class(tmp_path / "7B") as room:
        room.teacher().send("set", "set 02", "1")
        (desk := room.teachers_device()).drop(name, text.encode())
        assert room.tries() == {"Omid": {"02.up": ["5"]}}
        rows = list(load_workbook(io.BytesIO(desk.get("report.xlsx").content)).worksheets[0].values)
    mark = next(at for row in rows for at, cell in enumerate(row) if at and str(cell).startswith("Mark"))
    asked = len([each for each in askings(catalogue.lesson("02"), Work()) if each.question.counts])
    assert [round(row[mark]) for row in rows if row[0] == "Omid"] == [round(100 / asked)]


def test_without_node_the_first_visit_compiles_for_the_later_ones(site, phone, tmp_path, monkeypatch):
    page, file = phone.page, tmp_path / "homework.html"
    monkeypatch.setenv("PATH", str(tmp_path))
    file.write_text(app.homework_file(["02"]), encoding="utf-8")
    page.add_init_script("""{
        const post = Worker.prototype.postMessage, put = IDBObjectStore.prototype.put;
        Worker.prototype.postMessage = function (message) {
            window.libraryBytes ??= message.library.size;
            post.call(this, message);
        };
        IDBObjectStore.prototype.put = function (value, key) {
            const note = () => (window.keptBytes = value.content?.byteLength);
            this.transaction.addEventListener("complete", note);
            return put.call(this, value, key);
        };
    }""")
    page.goto(file.as_uri())
    page.click('[data-move="flip A1"]')
    kept = page.wait_for_function("window.keptBytes").json_value()
    assert kept != page.evaluate("libraryBytes")
    page.reload()
    page.click('[data-move="flip B1"]')
    page.wait_for_selector('[data-move="draw"]')
    assert kept == page.evaluate("libraryBytes")


def test_work_that_a_full_device_refused_is_said_and_stored_later(site, phone):
    page = phone.page
    page.goto(f"{(site / 'dojin.html').as_uri()}#lesson/02")
    ready(page)
    page.evaluate("""() => {
        window.add = IDBObjectStore.prototype.add;
        IDBObjectStore.prototype.add = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    type_answer(page, "02.up", "5", "right")
    assert "could not be kept" in page.inner_text("[data-notice]")
    page.evaluate("() => { IDBObjectStore.prototype.add = window.add; }")
    type_answer(page, "02.down", "-3", "right")
    assert page.inner_text("[data-notice]") == ""
    assert sum('"try"' in text for text in page.evaluate(STORED)) == 2


@pytest.mark.parametrize("language", sorted({language for _, language in WORKED}))
def test_lessons_get_the_marks_that_cpython_gives(port, phone, tmp_path, language):
    page = phone.page
    page.goto(f"http://{TEACHER}:{port}/our%20school/dojin/?language={language}")
    ready(page)
    for lesson in (catalogue.lesson(id, code) for id, code in WORKED if code == language):
        states, missed = work_through(page, lesson)
        find(page, ".dj-ending[data-done]")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        work = work_in(send(page, "Sara", tmp_path))
        with speaking(language):
            here = list(askings(lesson, work))
            drawn = {
                each.key: BeautifulSoup(each.html(), "html.parser").select_one("[data-state]")
                for each in here
            }
            assert {key: place["data-state"] for key, place in drawn.items()} == states
            marked = [each for each in here if each.question.counts]
            first = {each.key: work.marked(each.question).standing.first_right for each in marked}
            assert first == {each.key: each.key not in missed for each in marked}
            assert work.record.marker.score(work.sheet, lesson).finished


@pytest.mark.parametrize("place", ["disk", "sub-path"])
def test_two_sittings_in_firefox(site, port, firefox, place, tmp_path):  # noqa: F811
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    address = (
        (site / "dojin.html").as_uri() if place == "disk" else f"http://127.0.0.1:{port}/our%20school/dojin/"
    )
    step = number_of(lesson := catalogue.lesson("02"), lesson.find("up"))
    firefox.set_window_rect(width=390, height=800)  # it goes no narrower than 500
    firefox.navigate(address)
    find('[data-move="flip A1"]').click()
    find("[data-home]").click()
    find('[data-lesson="02"]').click()
    find("[data-next]")
    firefox.navigate(f"{address}#lesson/02/{step}")
    find('[data-question="02.up"] input').send_keys("5", Keys.ENTER)
    find('[data-question="02.up"][data-state="right"]')
    firefox.navigate("about:blank")
    firefox.navigate(f"{address}#lesson/02/{step}")
    assert find('[data-question="02.up"]').get_attribute("data-state") == "right"
    find("[data-home]").click()
    find("[data-to-hand-in]").click()
    firefox.execute_script(CATCH_DOWNLOAD, sandbox=None)
    find(".dj-hand-in input[name=name]").send_keys("Sara", Keys.ENTER)
    find('[data-do="who.keeps"][data-value="yes"]').click()
    (file := tmp_path / "sent.json").write_text(find("[data-sent]").get_attribute("data-sent"), "utf-8")
    assert attempts(file) == {"02.up": ["5"]}


CATCH_DOWNLOAD = """document.addEventListener("click", async (event) => {
    if (!event.target.download) return;
    event.preventDefault();
    document.body.dataset.sent = await (await fetch(event.target.href)).text();
})"""
