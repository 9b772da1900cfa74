"""What holds for every shipped notebook, read without running it."""

import ast
import re
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from dojin_learn._base.text import languages, plain, speaking
from dojin_learn._course import catalogue
from dojin_learn._lesson.model import Code, Prose
from dojin_learn.course._pictures import blocks_of
from dojin_learn.course.markdown import as_markdown
from dojin_learn.course.notebook import lesson_notebook
from dojin_learn.course.outputs import built_output
from tools.lessons.__main__ import NOTEBOOKS, written
from tools.lessons.contents import contents_notebook

from ..notebooks import LESSONS, code_cells, shipped

each_notebook = pytest.mark.parametrize("name", [*LESSONS, "index.ipynb"])


def rendered(markdown):
    return BeautifulSoup(MarkdownIt("commonmark").enable("table").render(markdown), "html.parser")


def markdown_cells(name):
    return [cell.source for cell in shipped(name).cells if cell.cell_type == "markdown"]


def prose(name):
    return rendered("\n\n".join(markdown_cells(name)))


def test_every_lesson_ships_in_every_language_and_no_other():
    found = {path.relative_to(NOTEBOOKS).as_posix() for path in NOTEBOOKS.glob("*/[0-9]*.ipynb")}
    labs = [lab.notebook for code in languages() for lab in catalogue.labs(code)]
    assert found == {*LESSONS, *labs}


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("id", catalogue.slugs())
def test_prose_and_code_are_what_the_lesson_gives_today(id, code):
    lesson = catalogue.lesson(id, code)
    expected = written(lesson_notebook(lesson))
    assert written(shipped(f"{code}/{lesson.slug}.ipynb")) == expected, f"run: python -m tools.lessons {id}"


def test_the_contents_page_is_up_to_date_and_leads_to_every_lesson():
    assert written(shipped("index.ipynb")) == written(contents_notebook())
    assert {link["href"] for link in prose("index.ipynb")("a", href=True)} > set(LESSONS)


def test_a_page_can_show_what_a_lessons_code_gave():
    lesson = catalogue.lesson(6, "en")
    shown = [block for block in lesson.blocks_for("screen") if isinstance(block, Code)]
    calculator, _, exact = (built_output(lesson, block) for block in shown)
    assert calculator.striptags() == "1/30"
    assert "81/22052" in exact.striptags()


@each_notebook
def test_outputs_are_still_pictures_that_nbval_checks(name):
    notebook, text = shipped(name), (NOTEBOOKS / name).read_text(encoding="utf-8")
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    assert not re.search(r"widget-view|raises-exception|pip install|piplite", text)
    assert "nbval" not in text.lower() or name == "index.ipynb"  # its deal is new each time
    for cell in code_cells(name):
        assert cell.execution_count
        assert all(out.output_type != "error" and out.get("name") != "stderr" for out in cell.outputs)
        if re.search(r"course\.(?!ready)|\.play\(", cell.source):
            assert cell.outputs[-1].data["text/html"]


@each_notebook
def test_links_lead_to_notebooks(name):
    targets = {unquote(link["href"]).partition("#")[0] for link in prose(name)("a", href=True)}
    assert targets
    assert [target for target in targets if not (NOTEBOOKS / name).parent.joinpath(target).is_file()] == []


@each_notebook
def test_prose_is_markdown_that_can_be_edited(name):
    """All the HTML that it has is what Markdown can't say: a direction, a fold and a raised power."""
    needed = (
        r'<div dir="rtl">|<span (dir="ltr"|class="dj-no-code".*?)>|</?(details|summary|b|sup)>|</(div|span)>'
    )
    for cell in shipped(name).cells:
        if cell.cell_type == "markdown":
            assert re.findall(r"</?[a-z][^<>]*>", re.sub(needed, "", cell.source)) == []
            assert cell.metadata.get("editable", True)
            assert cell.source.startswith('<div dir="rtl">\n\n') or not name.startswith("fa/")


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("id", catalogue.slugs())
def test_the_markdown_says_what_the_page_says(id, code):
    def said(page):
        text = re.sub(r"\\dfrac|\\text|[\s${}\\/^]", "", plain(page.get_text()))
        return text, [len(page(name)) for name in ("strong", "em", "li", "td", "h2", "h3", "code", "a")]

    with speaking(code):
        for block in blocks_of(catalogue.lesson(id)):
            if isinstance(block, Prose):
                assert said(rendered(as_markdown(block.html))) == said(
                    BeautifulSoup(block.html, "html.parser")
                )


def taught(text, code="en"):
    """The Markdown cell that a teacher's prose becomes."""
    lesson = catalogue.read_lesson(f"---\nid: mine\ntitle: Mine\nlanguage: {code}\n---\n{text}\n".encode())
    return lesson_notebook(lesson)["cells"][2]["source"]


@pytest.mark.parametrize(
    "text",
    ["<img src=x onerror=go()>", "It costs $1 or $2.", "a_b and c_d [e] ~~f~~", "# no", "1. no", "&lt;"],
)
def test_a_teachers_words_stay_words(text):
    source = taught(re.sub(r"[#.~&]", r"\\\g<0>", text))
    page = rendered(source)
    assert page.get_text().strip() == text
    assert {each.name for each in page.find_all()} <= {"p", "span"} and "$" not in source


def test_a_persian_sum_with_fractions_is_one_formula_from_left_to_right():
    half, quarters = r"\dfrac{\text{۱}}{\text{۲}}", r"\dfrac{\text{۲}}{\text{۴}}"
    assert f'<span dir="ltr">${quarters} = {half}$</span>' in taught("پس [[2/4 = 1/2]] است.", "fa")


def test_a_picture_in_prose_gets_a_cell_of_its_own():
    assert any(
        'course.show("picture 2")' in cell.source for cell in code_cells("fa/15-what-does-she-hold.ipynb")
    )


@pytest.mark.parametrize(
    "lesson",
    [each for each in catalogue.lessons() if each.strand == "probability" and each.place],
    ids=lambda each: each.id,
)
def test_half_of_a_probability_lessons_cells_are_short_real_code(lesson):
    cells = [cell.source for cell in code_cells(f"en/{lesson.slug}.ipynb")]
    real = [source for source in cells if "course." not in source]
    assert 2 * len(real) >= len(cells)
    assert max(len(source.splitlines()) for source in real) <= 12


@pytest.mark.parametrize("name", LESSONS)
def test_what_the_prose_says_to_type_is_python_and_no_line_is_named_by_its_count(name):
    page = prose(name)
    assert [code.text for code in page("code") if not code.text.isascii()] == []
    assert not re.search(r"(third|fourth|fifth) line|خط (سوم|چهارم|پنجم)", page.get_text())


def test_the_contents_deal_a_new_game_tick_nothing_and_begin_with_a_way_to_each_list():
    cells = shipped("index.ipynb").cells
    for code, door in zip(languages(), cells, strict=False):
        [game] = (cell.source for cell in cells if f'language("{code}")' in cell.source)
        assert ast.unparse(ast.parse(game).body[-1]) == "Game().play()"
        listed = rendered(door.source)("a")[1]["href"].partition("#cell-id=")[2]
        assert f"({code}/05-hidden-card.ipynb)" in next(cell.source for cell in cells if cell.id == listed)
    assert "✓" not in prose("index.ipynb").get_text()
