"""A widget's life in a real JupyterLab: keys, a reload, a restart and the next day."""

import json
import secrets
import shutil

import pytest
from playwright.sync_api import expect

from tools.benchmarks._released import TODAY
from tools.benchmarks.widgets import LESSON, bytes_sent

from ..browsing import PATIENCE, Visitor, command

expect.set_options(timeout=PATIENCE * 1000)
CELLS = [
    "import ipywidgets\nfrom dojin_learn._hosts.notebook import *\nfrom tests.hosts.probe import Probe",
    "PartWidget(Probe())",
    "ipywidgets.HBox([PartWidget(Probe('fa'))])",
]
SESSION = "jupyterapp.shell.currentWidget.sessionContext"


def add(page, place, total):
    part = page.locator(".dj-root").nth(place)
    part.get_by_text("add").click()
    expect(part.locator("output")).to_have_text(str(total))


def test_a_widget_through_a_reload_a_restart_and_the_next_day(lab, visitor, pytestconfig):
    page = visitor.page
    name = lab.notebook(f"import sys; sys.path.append({str(pytestconfig.rootpath)!r})", *CELLS)
    lab.open(page, name)
    command(page, "notebook:run-all-cells")
    add(page, 1, 1)
    add(page, 0, 1)
    page.keyboard.type("dd")
    page.keyboard.press("Control+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    saved = json.loads((lab.root / name).read_bytes())["cells"]
    assert [len(cell["outputs"]) for cell in saved] == [0, 0, 1, 1]
    assert page.locator("style#dojin-styles").count() == 1

    busy = page.context.new_cdp_session(page)
    busy.send("Emulation.setCPUThrottlingRate", {"rate": 3})
    page.reload()
    page.locator(".dj-root").nth(1).wait_for()
    add(page, 0, 2)
    add(page, 1, 2)
    busy.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    assert visitor.outside == []

    page.evaluate(f"{SESSION}.restartKernel()")
    page.get_by_text("draw").first.click()
    expect(page.locator(".dj-alert").first).to_contain_text("Python has stopped or been restarted")

    (lab.root / f"later-{name}").write_bytes((lab.root / name).read_bytes())
    command(page, "docmanager:open", path=f"later-{name}")
    panel = page.locator(f"#{page.evaluate('jupyterapp.shell.currentWidget.id')}")
    cell = panel.locator(".jp-CodeCell").nth(2)
    expect(cell).to_contain_text("This is a saved picture. To go on, choose Run")
    expect(cell.locator("output")).to_have_text("0")
    expect(panel.locator(".jp-CodeCell").nth(3)).to_contain_text("Run All Cells")
    page.wait_for_timeout(3000)  # past ipywidgets' last search for the model
    assert "This is a saved picture" in cell.inner_text() and "model not found" not in panel.inner_text()
    command(page, "notebook:run-all-cells")
    cell.locator(".dj-root").get_by_text("add").click()
    expect(cell.locator("output")).to_have_text("1")


# Each widget's script then loads too late for anywidget, which allows two seconds.
STALL = """() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
        for (const end = Date.now() + 2200; Date.now() < end; );
        return create(blob);
    };
}"""
EVERY_WIDGET_SHOWS = """() => {
    const { content } = jupyterapp.shell.currentWidget;
    const cells = content.widgets.filter((cell) => cell.model.type === "code");
    return cells.every((cell) => cell.node.querySelector(".dj-root .dj-block"));
}"""


def slow_cpu(page):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 6})


def stall(page):
    page.evaluate(STALL)


@pytest.mark.parametrize("hindrance", [slow_cpu, stall])
def test_run_all_gives_working_widgets_on_a_slow_computer(lab, browser, hindrance):
    name = f"lesson-{secrets.token_hex(4)}.ipynb"
    shutil.copyfile(lab.root / LESSON, lab.root / name)
    page = Visitor(browser).page
    try:
        lab.open(page, name)
        hindrance(page)
        command(page, "notebook:run-all-cells")
        page.wait_for_function(EVERY_WIDGET_SHOWS, polling=500)
        table = page.locator(".dj-root [data-moment]").first
        before = table.get_attribute("data-moment")
        page.locator(".dj-root [data-move]").first.click()
        page.locator(f'.dj-root [data-moment="{before}"]').first.wait_for(state="detached")
        field = page.locator('.dj-root [data-question="02.up"] input')
        field.fill("5")
        field.press("Enter")
        page.locator('[data-question="02.up"][data-state="right"]').wait_for()
    finally:
        page.context.close()


def test_the_script_and_styles_are_sent_once_and_not_with_each_widget():
    assert bytes_sent(TODAY) < 650_000  # they weigh over 100 kB, and the lesson has over a dozen widgets
