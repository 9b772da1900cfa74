"""The app on a phone's screen, beside the released site, which ran JupyterLite. Building that downloads.

Each first visit is a new browser's, from asking for the page until a card that was clicked lies face up. The
server is `dojin site --serve`. A class then fetches that visit's files at once, each over six connections.
"""

import http.client
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext, suppress
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Barrier, Event
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import psutil

from ._released import TODAY, environment, released_tree

PUPILS, CONNECTIONS, VISITS, CLICKS, SLOWED = 30, 6, 3, 30, 4
RELEASED_BOARD = "lab/index.html?path=en/00-how-to-play.ipynb"
# JupyterLab draws only the cells in view, so it is told to draw all, in place of a pupil's scrolling.
_HAS_A_CARD = """() => {
    const book = window.jupyterapp?.shell.currentWidget?.content, settings = book?.notebookConfig;
    const windowingMode = "none";
    if (settings && settings.windowingMode !== "none") book.notebookConfig = { ...settings, windowingMode };
    return Boolean(document.querySelector(".dj-root [data-move]"));
}"""
_TURN_A_CARD = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const move = document.querySelector(".dj-root [data-move]");
    const [root, began] = [move.closest(".dj-root"), performance.now()];
    move.click();
    while (root.matches(".dj-waiting")) await frame();
    return performance.now() - began;
}"""


class Visit(NamedTuple):
    seconds: float
    paths: set[str]


def load_together(port: int, files: dict[str, bytes], clients: int) -> int:
    """How many of the clients got every one of these paths, byte for byte."""
    start = Barrier(clients * CONNECTIONS)

    def fetch(connection_number: int) -> bool:
        start.wait()
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            try:
                for path in list(files)[connection_number % CONNECTIONS :: CONNECTIONS]:
                    connection.request("GET", path)
                    if connection.getresponse().read() != files[path]:
                        return False
            except (OSError, http.client.HTTPException):
                return False
        return True

    with ThreadPoolExecutor(start.parties) as pool:
        whole = list(pool.map(fetch, range(start.parties)))
    return sum(all(whole[at : at + CONNECTIONS]) for at in range(0, len(whole), CONNECTIONS))


@contextmanager
def _phone() -> Iterator[Any]:
    from playwright.sync_api import sync_playwright

    browsing = import_module("tests.browsing")
    with sync_playwright() as playwright:
        options = {"executable_path": browsing.find_chromium(), "args": browsing.CHROMIUM_FLAGS}
        with playwright.chromium.launch(**options) as browser:
            yield browsing.Visitor(browser, 390, 720).page


def _first_card(page: Any, address: str) -> Visit:
    paths: set[str] = set()
    page.context.on("response", lambda answer: paths.add(urlsplit(answer.url).path))
    began = time.perf_counter()
    page.goto(address, wait_until="commit")
    page.wait_for_function(_HAS_A_CARD, timeout=600_000)
    page.evaluate(_TURN_A_CARD)
    return Visit(time.perf_counter() - began, set(paths))


def _first_visit(address: str) -> Visit:
    with _phone() as page:
        return _first_card(page, address)


@contextmanager
def _slowed() -> Iterator[None]:
    """Let the page's process run one millisecond in `SLOWED`. Chromium's throttle leaves workers alone."""
    pages = [
        each
        for each in psutil.Process().children(recursive=True)
        if "--type=renderer" in " ".join(each.cmdline())
    ]
    over = Event()

    def hold_back() -> None:
        while not over.is_set():
            for act, seconds in (
                (psutil.Process.suspend, (SLOWED - 1) / 1000),
                (psutil.Process.resume, 1 / 1000),
            ):
                for each in pages:
                    with suppress(psutil.NoSuchProcess):
                        act(each)
                time.sleep(seconds)

    with ThreadPoolExecutor(1) as pool:
        holding = pool.submit(hold_back)
        try:
            yield
        finally:
            over.set()
            holding.result()


def _clicks(address: str) -> list[float]:
    """The middle and the slowest of a game's clicks, with the bot's turns and the storing. Then slowed."""
    figures = []
    with _phone() as page:
        _first_card(page, address)
        for pace in (nullcontext, _slowed):
            times = []
            for _ in range(CLICKS):
                page.wait_for_function(_HAS_A_CARD)
                page.wait_for_timeout(150)
                with pace():
                    times.append(page.evaluate(_TURN_A_CARD))
            figures += [median(times), max(times)]
    return figures


@contextmanager
def _served(tree: Path, site: Path) -> Iterator[int]:
    browsing = import_module("tests.browsing")
    port, options = browsing.free_port(), {"cwd": site.parent, "env": environment(tree)}
    command = [sys.executable, "-m", "dojin_learn", "site", str(site)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=site.parent, env=environment(tree))
    command += ["--serve", "--ip=127.0.0.1", f"--port={port}"]
    with browsing.serving(command, f"http://127.0.0.1:{port}/", site.with_suffix(".log"), **options):
        yield port


def _fetched(site: Path, visit: Visit) -> dict[str, bytes]:
    sources = {path: site / (unquote(path).lstrip("/") or "index.html") for path in sorted(visit.paths)}
    return {path: source.read_bytes() for path, source in sources.items() if source.is_file()}


def measure() -> list[tuple[str, str]]:
    with TemporaryDirectory() as scratch, released_tree() as released:
        site, earlier = Path(scratch, "today"), Path(scratch, "released")
        with _served(TODAY, site) as port, _served(released, earlier) as earlier_port:
            addresses = (
                f"http://127.0.0.1:{port}/",
                f"http://127.0.0.1:{earlier_port}/{RELEASED_BOARD}",
                (site / "dojin.html").as_uri(),
            )
            turns = [[_first_visit(address) for address in addresses] for _ in range(VISITS)]
            now, before, from_disk = (
                median(each.seconds for each in visits) for visits in zip(*turns, strict=True)
            )
            files, earlier_files = _fetched(site, turns[0][0]), _fetched(earlier, turns[0][1])
            usual, slowest, usual_slowed, slowest_slowed = _clicks(addresses[0])
            began = time.perf_counter()
            served = load_together(port, files, PUPILS)
            together = time.perf_counter() - began
        one_file = (site / "dojin.html").stat().st_size / 1e6
    size, earlier_size = (sum(map(len, each.values())) / 1e6 for each in (files, earlier_files))
    return [
        ("The first card turns", f"{now:.1f} s; released {before:.1f} s; {before / now:.1f} times sooner"),
        ("Fetched until then", f"{size:.1f} MB; released {earlier_size:.1f} MB; {size / earlier_size:.0%}"),
        ("`dojin.html`, and its first card from a disk", f"{one_file:.1f} MB, {from_disk:.1f} s"),
        (f"A click, median and slowest of {CLICKS}", f"{usual:.0f} ms, {slowest:.0f} ms"),
        (f"The same, slowed {SLOWED} times", f"{usual_slowed:.0f} ms, {slowest_slowed:.0f} ms"),
        (f"{PUPILS} clients fetching the site at once", f"{served} got every byte, in {together:.1f} s"),
    ]
