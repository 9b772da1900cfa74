"""A live class: how soon a pupil can play, and how the server bears 300 pupils, and a term's work."""

import asyncio
import json
import re
from collections import Counter
from html import unescape
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from urllib.parse import urljoin

import psutil
from playwright.sync_api import Page, sync_playwright
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.web import create_signed_value
from tornado.websocket import websocket_connect

from . import report

PACE, SECONDS = 2, 40  # each pupil acts every two seconds, in a lesson and then as long at a table
LESSON, QUESTIONS = "02", ("up", "down", "paired", "lift", "missing")
VISITS = 5
ROUNDS = 12  # of one answer from each of 30 pupils, in each class by turns
# She does each step as soon as she can, in the page itself: Playwright's own waits would be half of the time.
EAGER_PUPIL = """{
    const done = new Set(), find = (selector) => document.querySelector(selector);
    const once = (step, ready, act) => ready && !done.has(step) && done.add(step) && act(ready);
    setInterval(() => {
        if (document.readyState === "loading") return;
        const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
        once("run", kernel?.status === "idle", () => jupyterapp.commands.execute("notebook:run-all-cells"));
        once("join", find(".dj-door #name"), (box) => { box.value = "NAME"; box.form.requestSubmit(); });
        once("choose", find('[data-lesson="02"]'), (link) => link.click());
        once("next", find('[data-step="1"] [data-next]'), (link) => link.click());
        once("draw", find('.dj-root[tabindex] [data-move="draw"]'), (pile) => pile.click());
        once("see", find('[data-move="discard"]'), () => requestAnimationFrame(() => console.log("turned")));
    }, 10);
}"""
browsing, classes = import_module("tests.browsing"), import_module("tests.school.live.classes")


def measure() -> list[tuple[str, str]]:
    return [*_first_card(), *_crowd(30), *_crowd(300), *_term()]


def _first_card() -> list[tuple[str, str]]:
    """From asking for the address, with an empty cache and both servers up, to a card that has turned."""
    times: dict[str, list[float]] = {"page": [], "notebook": []}
    sizes: Counter[str] = Counter()
    with TemporaryDirectory() as home, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=browsing.find_chromium(), args=browsing.CHROMIUM_FLAGS
        )
        with browsing.Lab(Path(home)) as lab, classes.Class(Path(home, "class")) as room:
            for visit in range(VISITS):
                for kind, taken in times.items():
                    lab.end_kernels()
                    visitor = browsing.Visitor(browser)
                    page = _counting(visitor.page, sizes, kind)
                    page.add_init_script(EAGER_PUPIL.replace("NAME", f"Sara {visit}"))
                    page.wait_for_timeout(2000)  # until the last visit's processes have gone
                    notebook = lab.url(f"lab/workspaces/{visit}/tree/en/02-adding.ipynb")
                    with page.expect_console_message(lambda line: line.text == "turned"):
                        start = perf_counter()
                        page.goto(room.address if kind == "page" else notebook, wait_until="commit")
                    taken.append(perf_counter() - start)
                    visitor.close()
    page_time, notebook_time = (median(taken) for taken in times.values())
    return [
        *(
            (f"First card in a {k}", f"{median(v):.2f} s, after {sizes[k] / VISITS / 1000:,.0f} kB")
            for k, v in times.items()
        ),
        ("The page is sooner by", f"{notebook_time / page_time:.1f} times"),
    ]


def _counting(page: Page, sizes: Counter[str], kind: str) -> Page:
    """Counts files as sent, and the socket's messages before compression."""
    watcher = page.context.new_cdp_session(page)
    watcher.send("Network.enable")
    watcher.on("Network.loadingFinished", lambda news: sizes.update({kind: news["encodedDataLength"]}))
    watcher.on(
        "Network.webSocketFrameReceived",
        lambda news: sizes.update({kind: len(news["response"]["payloadData"])}),
    )
    return page


class Screen:
    """A page without a browser."""

    def __init__(self) -> None:
        self.parts: dict[str, str] = {}
        self.sent, self.answered, self.hands = 0, asyncio.Event(), dict[str, float]()

    async def open(self, device: Any, path: str) -> "Screen":
        headers = {"Cookie": device.cookie, "Referer": device.address}
        page = await AsyncHTTPClient(max_clients=300).fetch(
            urljoin(device.address, path), headers=headers, request_timeout=120
        )
        found = re.search('data-socket="(.*?)"', page.body.decode())
        assert found, f"{path} did not open"
        socket = urljoin(device.address, unescape(found[1])).replace("http", "ws", 1)
        request = HTTPRequest(
            socket, headers={"Cookie": device.cookie}, connect_timeout=120, request_timeout=120
        )
        self.parts, self.sent = {}, 0
        self.answered.clear()
        self.line = await websocket_connect(request, on_message_callback=self.hear, compression_options={})
        await self.answered.wait()
        return self

    def hear(self, text: str | bytes | None) -> None:
        news = json.loads(text or "{}")
        self.parts |= news.get("parts", {})
        if news.get("done") == self.sent:
            self.answered.set()
        for tile in news.get("parts", {}).get("pupils", "").split('data-pupil="')[1:]:
            if '"helped"' in tile:  # the button of a raised hand
                self.hands.setdefault(tile.partition('"')[0], perf_counter())

    async def act(self, part: str, action: str, value: str = "", **form: str) -> float:
        self.sent, start = self.sent + 1, perf_counter()
        self.answered.clear()
        moment = re.search('data-moment="(.*?)"', self.parts[part])
        event = {"part": part, "number": self.sent, "action": action, "value": value, "form": form}
        await self.line.write_message(json.dumps(event | {"moment": moment[1] if moment else ""}))
        await self.answered.wait()
        return perf_counter() - start

    async def play(self, part: str, chance: Random) -> float:
        moves = re.findall('data-move="(.*?)"', self.parts[part])
        return await (
            self.act(part, "move", chance.choice(moves)) if moves else self.act(part, "panel", "scores")
        )


def _crowd(size: int) -> list[tuple[str, str]]:
    with TemporaryDirectory() as home, classes.Class(Path(home)) as room:
        return asyncio.run(_period(room, size))


async def _period(room: Any, size: int) -> list[tuple[str, str]]:
    devices = {f"Pupil {number}": room.pupil(f"Pupil {number}") for number in range(size)}
    screens = {name: await Screen().open(device, classes.GAME) for name, device in devices.items()}
    teacher = await Screen().open(room.teachers_device(), "")
    times: list[float] = []
    typed: dict[str, set[str]] = {name: set() for name in devices}
    raised: dict[str, float] = {}

    async def work(name: str, at_table: bool) -> None:
        screen, chance, part = screens[name], Random(name), ""
        asking = chance.randrange(0, SECONDS // PACE, 2)
        await asyncio.sleep(chance.random() * PACE)
        for step in range(SECONDS // PACE):
            if step == asking:
                raised[name] = perf_counter()
                taken = await screen.act("bar", "hand")
            elif at_table or step < SECONDS // PACE // 2:
                taken = await screen.play("board" if at_table else "at-game", chance)
            elif step % 2 == 0 or part not in screen.parts:
                question = QUESTIONS[step // 2 % len(QUESTIONS)]
                part, start = f"at-{question}", perf_counter()
                screen.line.close()
                screen = screens[name] = await Screen().open(
                    devices[name], classes.step_of(f"{LESSON}.{question}")
                )
                taken = perf_counter() - start
            else:
                taken = await screen.act(part, "check", answer=(text := str(1000 + step)))
                typed[name].add(text)
            times.append(taken)
            await asyncio.sleep(max(0, PACE - taken))

    async def longest_lag(at_table: bool) -> float:
        teacher.hands.clear()
        await asyncio.gather(*(work(name, at_table) for name in screens))
        while len(teacher.hands) < size:
            await asyncio.sleep(0.1)
        return max(teacher.hands[name] - at for name, at in raised.items())

    in_lesson = await longest_lag(False)
    for screen in screens.values():
        await screen.act("bar", "hand")  # down again
    await teacher.act("together", "start", kind="tables", deck="standard", size="3")
    for table in range(size // 3):  # an expert sits in for every third pupil, who goes on clicking
        await teacher.act("together", "activity", f"{table} 2 1")
    for name, screen in screens.items():
        screen.line.close()
        screens[name] = await Screen().open(devices[name], "together")
    at_tables = await longest_lag(True)
    status = Path(f"/proc/{room.process.pid}/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    memory = int(peak[1]) * 1024 if peak else psutil.Process(room.process.pid).memory_info().rss
    room.kill()
    kept = {name: {text for texts in own.values() for text in texts} for name, own in room.tries().items()}
    lost = sum(len(texts - kept[name]) for name, texts in typed.items())
    slow = quantiles(times, n=20)[-1]
    return [
        (
            f"{size} pupils: an action",
            f"median {1000 * median(times):.0f} ms, 95% within {1000 * slow:.0f} ms, of {len(times)}",
        ),
        (f"{size} pupils: the server's most memory", f"{memory / 1e6:.0f} MB"),
        (
            f"{size} pupils: the teacher's page is behind by at most",
            f"{in_lesson:.2f} s in the lesson, {at_tables:.2f} s at tables",
        ),
        (f"{size} pupils: answers lost after SIGKILL", f"{lost} of {sum(map(len, typed.values()))}"),
    ]


def _term() -> list[tuple[str, str]]:
    with TemporaryDirectory() as home:
        report.write_files(Path(home, "files"), report.PUPILS)
        report.write_record(Path(home, "term"), Path(home, "files"))
        with classes.Class(Path(home, "new")) as new, classes.Class(Path(home, "term")) as term:
            return asyncio.run(_first_day_and_term(new, term))


def _devices_of(room: Any) -> list[Any]:
    """One for each pupil of the record, with the cookie that she would have."""
    keys, devices = json.loads((room.folder / ".dojin/secrets.json").read_bytes()), []
    for pupil in room.record().roster.pupils:
        devices.append(device := classes.Device(room.address))
        name = f"dojin-{keys['code']}"
        cookie = create_signed_value(keys["cookie_key"], name, pupil.sittings[0].id)
        device.session.cookies.set(name, cookie.decode(), domain="127.0.0.1")
    return devices


class _Practising(Screen):
    """A term has answered every question, but there is always another practice set."""

    async def answer(self, text: str) -> float:
        part = next(name for name, html in self.parts.items() if 'data-do="another"' in html)
        await self.act(part, "another")
        taken = await self.act(part, "check", answer=text)
        assert 'data-state="wrong"' in self.parts[part], "the answer was not marked"
        return taken


async def _first_day_and_term(new: Any, term: Any) -> list[tuple[str, str]]:
    devices = {
        new: [new.pupil(f"Pupil {number}") for number in range(report.PUPILS)],
        term: _devices_of(term),
    }
    screens: dict[Any, list[_Practising]] = {
        room: [_Practising() for _ in own] for room, own in devices.items()
    }
    teachers = [await Screen().open(room.teachers_device(), "") for room in devices]
    for room, own in devices.items():
        for screen, device in zip(screens[room], own, strict=True):
            await screen.open(device, classes.step_of(f"{LESSON}.mixed"))
    times: dict[Any, list[float]] = {new: [], term: []}
    for turn in range(ROUNDS):
        for pair in zip(*screens.values(), strict=True):
            for room, screen in zip(screens, pair, strict=True):
                times[room].append(await screen.answer(str(1000 + turn)))
    first_day, after_term = (median(times[room]) for room in (new, term))

    start, waits = perf_counter(), []
    gradebook = asyncio.create_task(asyncio.to_thread(term.teachers_device().get, "report.xlsx"))
    while not gradebook.done():
        waits.append(await screens[term][len(waits) % report.PUPILS].answer("999"))
        await asyncio.sleep(0.01)
    assert (
        gradebook.result().content.startswith(b"PK") and "not being saved" not in teachers[1].parts["notices"]
    )
    ratio = f"{after_term / first_day:.2f} times"
    return [
        (
            "An answer on the first day; after a term",
            f"{1000 * first_day:.1f} ms; {1000 * after_term:.1f} ms, {ratio}",
        ),
        (
            "Gradebook, and the longest that an answer waits meanwhile",
            f"{perf_counter() - start:.1f} s; {1000 * max(waits):.0f} ms, of {len(waits)} answers",
        ),
    ]
