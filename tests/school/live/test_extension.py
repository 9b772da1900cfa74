"""The lessons as pages in Jupyter's own server."""

import json

import pytest
import websocket

from dojin_learn._work.computer import computer_record
from dojin_learn._work.work import Work

from ...browsing import Lab
from ...parts.pupils import step_of
from .classes import Device
from .test_period import answer, question


def walk_to(page, selector):
    while not page.locator(selector).count():
        with page.expect_navigation():
            page.click("[data-next]")


def go_to(page, id):
    with page.expect_navigation():
        page.evaluate("to => location.assign(to)", f"/dojin/{step_of(id)}?language=en")
    return page.url


def test_the_contents_lead_to_a_page_that_needs_no_kernel_and_hands_in(lab, visitor):
    lab.open(visitor.page, "index.ipynb")
    with visitor.context.expect_page() as opened:
        visitor.page.click('a.dj-no-code[href*="lesson/06"][href$="en"]')
    page = opened.value
    page.wait_for_load_state()
    assert "import" not in page.inner_text("h1")
    walk_to(page, ".dj-code .dj-output")
    notebook = page.get_by_role("link", name="notebook").first.get_attribute("href")
    assert notebook == "/lab/tree/en/06-column-of-three.ipynb"
    second = go_to(page, "06.second")
    answer(page, "06.second", "9/149", "right")  # nine 7s are left among 149 cards
    page.reload()
    assert question(page, "06.second", "right").count() == 1
    page.click("[data-next]")
    page.wait_for_url(lambda url: url != second)
    page.go_back()
    assert question(page, "06.second", "right").count() == 1
    walk_to(page, '[data-part="hand-in"]')

    page.fill('[data-part="hand-in"] [name=name]', "Sara")
    page.press('[data-part="hand-in"] [name=name]', "Enter")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Yes, that is my work").click()
    hand_in = json.loads(saved.value.path().read_bytes())
    assert (hand_in["name"], hand_in["events"][0][4]["text"]) == ("Sara", "9/149")
    page.goto(second)  # as the next pupil does, from a bookmark
    assert question(page, "06.second", "open").count() == 1
    page.click("[data-home]")
    page.wait_for_selector('[data-part="labs"] a[href="/lab/tree/en/20-how-sure.ipynb"]')
    assert visitor.outside == []


def test_the_pages_are_behind_jupyters_token(lab):
    stranger, user = Device(f"http://127.0.0.1:{lab.port}/"), Device(lab.url(f"dojin/{step_of('02.up')}"))
    assert "/login" in stranger.get("dojin/lesson/02").url
    socket = user.socket_of("")
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        stranger.connect(socket)
    assert user.connect(socket).answer("02.up", "5").select('[data-question="02.up"][data-state="right"]')


class Binder(Lab):
    def url(self, path):
        return super().url(f"user/sara/{path}")


def test_under_a_base_url_a_page_and_a_notebook_share_one_hand_in(tmp_path, monkeypatch):
    monkeypatch.setenv("DOJIN_WORK", str(tmp_path / "work"))
    (tmp_path / "config").mkdir()
    (tmp_path / "config/jupyter_server_config.json").write_text('{"ServerApp": {"base_url": "/user/sara/"}}')
    with Binder(tmp_path) as binder:
        device = Device(binder.url(f"dojin/{step_of('02.up')}"))
        device.open(binder.url("dojin/lesson/02")).send("who", "who.name", name="Sara")
        device.open("").answer("02.up", "5")
        notebook = Work(computer_record(None), shared=True)
        notebook.begin(pupil=notebook.record.roster.pupils[0].id)
        notebook.add("try", question="02.down", text="-3")
        for id in ("02.up", "02.down"):
            page = device.open(binder.url(f"dojin/{step_of(id)}"))
            assert page.select(f'[data-question="{id}"][data-state="right"]')
