"""The lessons in a real JupyterLab."""

import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dojin_learn._base.text import plain
from dojin_learn._cli import main

from ..browsing import PATIENCE, Visitor, command
from ..lesson.test_reading import COLD, PERSIAN
from ..notebooks import code_cells

ALL_DRAWN = """([panel, least]) => {
  const views = [...panel.querySelectorAll('.jp-OutputArea-output.lm-Panel')];
  return views.length >= least && views.every((view) => /^(?!Loading widget)./.test(view.innerText.trim()));
}"""
READY = """path => {
  const panel = jupyterapp.shell.currentWidget;
  return panel?.context?.path === path && panel.sessionContext.session?.kernel?.status === 'idle';
}"""
# What is wrong in right-to-left text: a minus to the right of its number, or text set left.
MISPLACED = """panel => {
  const faults = [], walker = document.createTreeWalker(panel, NodeFilter.SHOW_TEXT);
  const box = (node, at) => {
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect();
  };
  let minuses = 0;
  panel.querySelectorAll('details').forEach((fold) => (fold.open = true));
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    if (!parent.checkVisibility() || parent.closest('.cm-editor, mjx-assistive-mml')) continue;
    for (const found of node.data.matchAll(/[-−](?=[۰-۹])/g)) {
      minuses++;
      if (box(node, found.index).left > box(node, found.index + 1).left) faults.push(node.data);
    }
  }
  for (const text of panel.querySelectorAll('.jp-MarkdownOutput :is(p, li, h1, h2, h3)')) {
    const { direction, textAlign } = getComputedStyle(text);
    if (direction !== 'rtl' || textAlign !== 'right') faults.push(text.textContent);
  }
  for (const formula of panel.querySelectorAll('mjx-math:has(> :nth-child(2))')) {
    if (getComputedStyle(formula).direction !== 'ltr') faults.push(formula.textContent);
  }
  return { faults, minuses };
}"""


@pytest.fixture(scope="module")
def reader(browser, lab):
    """One tab for the module, since loading JupyterLab takes longer than running a lesson."""
    visitor = Visitor(browser, has_touch=True)
    lab.open(visitor.page, "index.ipynb")
    yield visitor
    visitor.close()


@pytest.fixture
def page(reader):
    reader.errors.clear()
    yield reader.page
    problems = [*reader.errors, *reader.outside]
    reader.page.evaluate("""async () => {
      for (const panel of [...jupyterapp.shell.widgets('main')].filter((one) => one.sessionContext)) {
        await panel.sessionContext.shutdown();
        panel.dispose();
      }
    }""")
    assert problems == []


def show(page, name):
    command(page, "docmanager:open", path=name)
    page.wait_for_function(READY, arg=name)
    return page.locator(f"#{page.evaluate('jupyterapp.shell.currentWidget.id')}")


def run(page, panel, text):
    panel.locator(".jp-CodeCell .cm-content", has_text=text).first.click()
    command(page, "notebook:run-cell")


def assert_persian_is_in_place(panel, name):
    found = panel.evaluate(MISPLACED)
    assert found["faults"] == []
    assert found["minuses"] or not name.startswith("fa/02")


# nbval runs every lesson. These have each kind of cell between them.
@pytest.mark.parametrize(
    "name", ["fa/02-adding.ipynb", "fa/06-column-of-three.ipynb", "en/09-better-or-lucky.ipynb"]
)
def test_a_lesson_reads_well_untrusted_and_runs(page, name):
    panel = show(page, name)
    widgets = sum(bool(re.search(r"course\.(?!ready)", cell.source)) for cell in code_cells(name))
    panel.locator(".jp-CodeCell").last.locator(".jp-RenderedHTML").wait_for()
    assert "model not found" not in panel.inner_text()
    if name.startswith("fa/"):
        assert_persian_is_in_place(panel, name)
    command(page, "notebook:run-all-cells")
    page.wait_for_function(ALL_DRAWN, arg=[panel.element_handle(), widgets])
    panel.locator(".jp-CodeCell").last.locator("input").first.wait_for()
    assert panel.locator('[data-mime-type$="stderr"], [data-mime-type$="error"]').count() == 0
    assert "model not found" not in panel.inner_text()
    if name.startswith("fa/"):
        assert_persian_is_in_place(panel, name)


@pytest.mark.parametrize(
    ("code", "start", "play"),
    [("en", "Start here", "Or play at once"), ("fa", "از اینجا شروع کنید", "همین حالا بازی کنید")],
)
def test_the_contents_page_leads_to_a_game_and_to_the_first_lesson(page, code, start, play):
    panel = show(page, "index.ipynb")
    cell = panel.locator(".jp-CodeCell .cm-content", has_text=f'language("{code}")')
    expect(cell).not_to_be_in_viewport(ratio=0.99)
    panel.get_by_role("link", name=play).click()
    expect(cell).to_be_in_viewport(ratio=0.99, timeout=PATIENCE * 1000)
    run(page, panel, f'language("{code}")')
    panel.locator('[data-move="flip A1"]').click()
    panel.locator('[data-move="flip A1"]').wait_for(state="detached")
    with page.context.expect_page() as opened:
        panel.locator(f'a[href$="/dojin/lesson/02?language={code}"]').click()
    opened.value.locator('[data-step="1"]').wait_for()
    assert opened.value.get_attribute("html", "lang") == code
    opened.value.close()
    panel.get_by_role("link", name=start).click()
    page.wait_for_function(READY, arg=f"{code}/00-how-to-play.ipynb")


def test_plain_python_run_before_the_first_cell_says_what_to_do(page):
    panel = show(page, "en/20-how-sure.ipynb")
    run(page, panel, "deck = list(Rules().cards)")
    panel.get_by_text("Run the first cell first").wait_for()
    assert "NameError" not in panel.inner_text()


def test_a_pupil_who_skips_the_first_cell_is_told_and_then_places_cards_three_ways(page):
    panel = show(page, "fa/01-which-card-is-best.ipynb")
    run(page, panel, '"number_line"')
    panel.get_by_text("اول باید نخستین سلول را اجرا کنید").wait_for()
    assert "Error" not in panel.inner_text()
    run(page, panel, "course.start")
    run(page, panel, '"number_line"')
    toy = panel.locator(".dj-root .dj-toy")

    def part(action):
        return toy.locator(f'[data-key="{action}"]')

    part("pick:-7").drag_to(part("at:7"))
    toy.get_by_text("منفی است").wait_for()
    part("pick:-7").drag_to(part("at:-7"))
    expect(part("pick:-7")).to_be_disabled(timeout=PATIENCE * 1000)
    part("pick:9").tap()
    part("at:9").tap()
    expect(part("pick:9")).to_be_disabled(timeout=PATIENCE * 1000)
    part("pick:-1").press("Enter")
    part("at:-1").press("Enter")
    expect(part("pick:-1")).to_be_disabled(timeout=PATIENCE * 1000)
    assert part("at:-7").bounding_box()["x"] < part("at:9").bounding_box()["x"]


@pytest.mark.parametrize(("text", "encoding"), [(COLD, "utf-8"), (PERSIAN, "utf-16")], ids=["en", "fa"])
def test_a_teachers_lesson_is_built_done_handed_in_and_marked(
    page, lab, text, encoding, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    stranger = '<img src="http://127.0.0.1:1/a"> costs $1 or $2'
    Path("cold.md").write_text(f"{text}\n![b](http://127.0.0.1:1/b)\n", encoding=encoding)
    assert main(["build", "cold.md", str(lab.root / encoding)]) == 2  # a picture from elsewhere is refused
    Path("cold.md").write_text(f"{text}\n{stranger}\n", encoding=encoding, newline="\r\n")
    assert main(["build", "cold.md", str(lab.root / encoding)]) == 0
    panel = show(page, f"{encoding}/cold.ipynb")
    panel.locator(".jp-MarkdownOutput", has_text='<img src="http').wait_for()
    command(page, "notebook:run-all-cells")
    drop, coldest, fall = (panel.locator("[data-question]").nth(place) for place in range(3))
    fall.locator("input").wait_for()
    panel.locator('[data-move="flip A1"]').click()
    assert panel.locator(".jp-MarkdownOutput :is(img, mjx-container)").count() == 0
    before, after = map(int, re.findall(r"-?\d+", plain(fall.inner_text()))[:2])
    for question, typed, state in [
        (drop, 2, "wrong"),
        (drop, "۱۰", "right"),
        (fall, before - after, "right"),
    ]:
        question.locator("input").fill(str(typed))
        question.locator("input").press("Enter")
        expect(question).to_have_attribute("data-state", state, timeout=PATIENCE * 1000)
    coldest.get_by_role("button", name=re.compile("[3۳]")).click()
    expect(coldest).to_have_attribute("data-state", "wrong", timeout=PATIENCE * 1000)
    name = panel.locator(".dj-hand-in input[name=name]")
    name.fill(pupil := "Sara" if text == COLD else "مینا")
    name.press("Enter")
    with page.expect_download() as download:
        panel.locator(
            '.dj-hand-in [data-do="who.keeps"]'
        ).first.click()  # she answered before she gave a name
    download.value.save_as(tmp_path / "class/sara.json")
    assert main(["class", "class", "--key", "cold.md"]) == 0
    (row,) = csv.DictReader(next(tmp_path.glob("*.csv")).read_text("utf-8-sig").splitlines())
    assert (row["Name"], row["Right at first try"]) == (pupil, "1")
    assert [mark for column, mark in row.items() if column.startswith("Q")] == ["1", "0", "1"]
