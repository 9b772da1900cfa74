"""A class opens the offline site in the same moment.

One real Chromium opens a lesson first, and the files that it asks for are what each client then fetches, over
six connections as a browser does. The server is `dojin site --serve`, in a process of its own.
"""

import http.client
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Barrier
from urllib.parse import unquote, urlsplit

PUPILS, CONNECTIONS = 30, 6
FIRST_LESSON = "en/00-how-to-play.ipynb"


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


def _first_visit(port: int) -> tuple[set[str], float]:
    """The paths that a browser needs until the first lesson's Python is ready, and the seconds until then."""
    from playwright.sync_api import sync_playwright

    browsing = import_module("tests.browsing")
    paths: set[str] = set()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=browsing.find_chromium(), args=browsing.CHROMIUM_FLAGS
        )
        visitor = browsing.Visitor(browser)
        visitor.context.on("response", lambda answer: paths.add(urlsplit(answer.url).path))
        began = time.perf_counter()
        visitor.page.goto(f"http://127.0.0.1:{port}/lab/index.html?path={FIRST_LESSON}")
        visitor.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )
        seconds = time.perf_counter() - began
        browser.close()
    return paths, seconds


def measure() -> list[tuple[str, str]]:
    browsing = import_module("tests.browsing")
    with TemporaryDirectory() as scratch:
        site, port = Path(scratch, "site"), browsing.free_port()
        command = [sys.executable, "-m", "dojin_learn", "site", str(site)]
        began = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        building = time.perf_counter() - began
        size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
        command += ["--serve", "--ip=127.0.0.1", f"--port={port}"]
        with browsing.serving(command, f"http://127.0.0.1:{port}/", Path(scratch, "log")):
            paths, starting = _first_visit(port)
            sources = {path: site / unquote(path).lstrip("/") for path in sorted(paths)}
            files = {path: source.read_bytes() for path, source in sources.items() if source.is_file()}
            began = time.perf_counter()
            served = load_together(port, files, PUPILS)
            together = time.perf_counter() - began
    visit = sum(map(len, files.values()))
    return [
        ("Building the offline site", f"{building:.0f} s, {size / 1e6:.0f} MB"),
        (
            "A first visit, until Python is ready",
            f"{starting:.0f} s, {len(files)} files, {visit / 1e6:.0f} MB",
        ),
        (f"{PUPILS} clients fetching those files at once", f"{served} got every byte, in {together:.1f} s"),
    ]
