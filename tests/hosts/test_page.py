"""The web host: its socket's guards, and a page that loses its line."""

import asyncio
import gzip
import json
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from urllib.parse import urlsplit
from urllib.request import Request

import pytest
from playwright.sync_api import expect
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

from dojin_learn._hosts import page as host
from dojin_learn._hosts.mount import MOST_MESSAGE_BYTES

from ..browsing import DIRECT, Visitor
from .probe import Probe
from .serving import routes_for, running, served


def awaited(test):
    """On a thread of its own, since Playwright may be running an event loop on this one."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor() as pool:
            pool.submit(asyncio.run, asyncio.wait_for(test(**fixtures), 60)).result()

    return run


class Line:
    @classmethod
    async def to(cls, url, page=None, **options):
        line = cls()
        request = HTTPRequest(f"ws{url[4:]}socket?page={page or secrets.token_hex()}", **options)
        line.socket = await websocket_connect(request, compression_options={})
        line.hello = await line.next()
        return line

    async def next(self):
        text = await self.socket.read_message()
        return text and json.loads(text)

    async def ask(self, number, action="add", **more):
        await self.socket.write_message(json.dumps({"part": "0", "number": number, "action": action, **more}))
        return await self.next()


@awaited
async def test_only_what_changed_is_sent_and_changes_are_gathered():
    first, second = Probe(), Probe()
    with served(first, second) as url:
        line = await Line.to(url)
        assert list(line.hello["parts"]) == ["0", "1"]
        assert "server_max_window_bits=12" in line.socket.headers["Sec-WebSocket-Extensions"]
        answer = await line.ask(1)
        assert (list(answer["parts"]), answer["done"]) == (["0"], 1)
        with second.work.lock:
            first.signal.emit()  # and draws the same
            for number in range(50):
                second.tell(f"news {number}")
        [(name, html)] = (await line.next())["parts"].items()
        assert name == "1" and "news 49" in html
        line.socket.close()
        while second.signal.listeners:
            await asyncio.sleep(0.01)


@awaited
async def test_an_event_that_is_sent_again_is_applied_once():
    part, page = Probe(), secrets.token_hex()
    with served(part) as url:
        await (await Line.to(url, page)).ask(1, value="once")
        line = await Line.to(url, page)
        assert line.hello["done"] == 1
        await line.ask(1, value="twice")
        assert (await line.ask(2, value="perhaps saved before a crash", run="an earlier one"))["done"] == 2
        await line.ask(3, value="\ud83d" + "x" * 5000, run=line.hello["run"])
    assert [event.value for event in part.events] == ["once", "?" + "x" * 1999]


@pytest.mark.parametrize(
    "message",
    [
        "not JSON",
        "[]",
        '{"part": "0"}',
        '{"part": [], "number": 1}',
        '{"part": "0", "number": 1, "value": 7}',
        '{"part": "0", "number": 1, "form": {"a": null}}',
        '{"part": "0", "number": 1, "file": "not base 64"}',
        pytest.param("[" * 100_000, id="deep"),
        pytest.param(json.dumps({"part": "0", "number": 1, "file": "A" * MOST_MESSAGE_BYTES}), id="huge"),
    ],
)
@awaited
async def test_a_bad_message_ends_only_its_own_line(message, caplog):
    part = Probe()
    with served(part) as url:
        bad, good = await Line.to(url), await Line.to(url)
        await bad.socket.write_message(message)
        assert await bad.next() is None
        assert (await good.ask(1))["done"] == len(part.events) == 1
    assert "Traceback" not in caplog.text


@awaited
async def test_a_flood_and_another_sites_page_are_turned_away(monkeypatch):
    monkeypatch.setattr(host, "EVENTS_A_SECOND", 0)
    monkeypatch.setattr(host, "EVENTS_AT_ONCE", 5)
    with served(Probe()) as url:
        line = await Line.to(url, headers={"Origin": url.rstrip("/")})
        assert [bool(await line.ask(number)) for number in range(1, 7)] == [True] * 5 + [False]
        with pytest.raises(HTTPClientError, match="403"):
            await Line.to(url, headers={"Origin": "http://another.example"})


def test_the_script_styles_and_font_are_small_files_that_a_browser_keeps():
    with served(Probe()) as url:
        names = re.findall(r'"(assets/[^"]+)"', DIRECT.open(url).read().decode())
        asking = [Request(url + name, headers={"Accept-Encoding": "gzip"}) for name in names]
        answers = [DIRECT.open(request) for request in [*asking, url + "assets/font.woff2"]]
        styles, script, font = (answer.read() for answer in answers)
    assert all("immutable" in answer.headers["Cache-Control"] for answer in answers)
    assert b"url(font.woff2)" in gzip.decompress(styles) and font.startswith(b"wOF2")
    assert len(styles + script + font) < 100_000
    # Firefox 78 and Safari 14.1 stop at these.
    assert not re.findall(rb"\?\?=|\|\|=|&&=|\.at\(|structuredClone|\(\?<[=!]", gzip.decompress(script))
    assert b":has(" not in gzip.decompress(styles)


def test_a_page_reconnects_loses_no_click_and_goes_where_it_is_sent(visitor):
    part, page, lines = Probe(), visitor.page, []

    class Socket(host.PartsSocket):
        def handle(self, name, event):
            lines.append(self)
            if event.action == "open":
                self.go("/?moved")
            if event.action == "run":  # the line drops between an event and its answer
                self.ws_connection.stream.close()
            return super().handle(name, event) if event.action != "run" else part.events.append(event)

        def prepare(self):
            if refusing:
                self.send_error(503)

    refusing = False
    with running(routes_for(part, socket=Socket)) as url:
        page.goto(url)
        page.get_by_label("Answer").fill("typed")
        page.get_by_text("add").click()
        expect(page.locator("output")).to_have_text("1")
        refusing = True
        page.get_by_text("run", exact=True).click()
        expect(page.locator(".dj-offline")).to_contain_text("The connection is lost")
        page.get_by_text("add").click()
        refusing = False
        expect(page.locator("output")).to_have_text("3")
        assert [event.action for event in part.events] == ["add", "run", "add"] and lines[0] is not lines[-1]
        expect(page.locator(".dj-offline")).to_be_empty()
        expect(page.get_by_label("Answer")).to_have_value("typed")
        page.get_by_text("open").click()
        page.wait_for_url(lambda address: urlsplit(address).query == "moved")
        page.close()


def test_a_browser_that_cannot_run_the_script_says_so(browser):
    old = Visitor(browser, java_script_enabled=False)
    with served(Probe("fa")) as url:
        old.page.goto(url)
        assert "مرورگر شما قدیمی است" in old.page.locator("body").inner_text()
        old.close()
