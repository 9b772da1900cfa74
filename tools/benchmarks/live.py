"""How soon a pupil can play: in a live class, in that of the last release, and in a notebook."""

from collections import Counter
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import Page, sync_playwright

from ._released import COMMIT, environment, released_tree
from ._screens import classes

VISITS = 5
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
        once("draw", find('.dj-root[tabindex] [data-move="draw"]'), (pile) => pile.click());
        once("see", find('[data-move="discard"]'), () => requestAnimationFrame(() => console.log("turned")));
    }, 10);
}"""
browsing = import_module("tests.browsing")


def measure() -> list[tuple[str, str]]:
    """From asking for the address, with an empty cache and the servers up, to a card that has turned."""
    today, before, notebook = "`dojin teach`", f"`dojin teach` of commit {COMMIT}", "JupyterLab"
    times: dict[str, list[float]] = {today: [], before: [], notebook: []}
    sizes: Counter[str] = Counter()
    with TemporaryDirectory() as home, released_tree() as released, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=browsing.find_chromium(), args=browsing.CHROMIUM_FLAGS
        )
        earlier = classes.Class(Path(home, "earlier"))
        earlier.launch = {"cwd": home, "env": environment(released)}
        with browsing.Lab(Path(home)) as lab, classes.Class(Path(home, "class")) as room, earlier:
            for visit in range(VISITS):
                in_lab = lab.url(f"lab/workspaces/{visit}/tree/en/02-adding.ipynb")
                for kind, address in (today, room.address), (before, earlier.address), (notebook, in_lab):
                    lab.end_kernels()
                    visitor = browsing.Visitor(browser)
                    page = _counting(visitor.page, sizes, kind)
                    page.add_init_script(EAGER_PUPIL.replace("NAME", f"Sara {visit}"))
                    page.wait_for_timeout(2000)  # until the last visit's processes have gone
                    with page.expect_console_message(lambda line: line.text == "turned"):
                        start = perf_counter()
                        page.goto(address, wait_until="commit")
                    times[kind].append(perf_counter() - start)
                    visitor.close()
    taken = {kind: median(each) for kind, each in times.items()}
    slower, heavier = taken[today] / taken[before], sizes[today] / sizes[before]
    ratios = f"{slower:.2f} times the time, {heavier:.2f} times the bytes"
    return [
        *(
            (f"First card, {kind}", f"{taken[kind]:.2f} s, after {sizes[kind] / VISITS / 1000:,.0f} kB")
            for kind in taken
        ),
        (f"Today's beside commit {COMMIT}'s", ratios),
        ("The page is sooner than a notebook by", f"{taken[notebook] / taken[today]:.1f} times"),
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
