"""What holds for every shipped notebook, read without running it."""

import re
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup

from dojin_learn._base.text import languages
from dojin_learn._course import catalogue
from dojin_learn._lesson.model import Code
from dojin_learn.course.notebook import lesson_notebook
from dojin_learn.course.outputs import built_output
from tools.lessons.__main__ import NOTEBOOKS
from tools.lessons.contents import contents_notebook

from ..notebooks import LESSONS, code_cells, shipped

each_notebook = pytest.mark.parametrize("name", [*LESSONS, "index.ipynb"])


def written(notebook):
    return [(cell["cell_type"], cell["source"], cell["metadata"]) for cell in notebook["cells"]]


def prose(name):
    cells = [cell.source for cell in shipped(name).cells if cell.cell_type == "markdown"]
    return BeautifulSoup("".join(cells), "html.parser")


def test_every_lesson_ships_in_every_language_and_no_other():
    found = {path.relative_to(NOTEBOOKS).as_posix() for path in NOTEBOOKS.glob("*/[0-9]*.ipynb")}
    assert found == set(LESSONS)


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
    calculator, _, exact = (built_output(lesson, block) for block in lesson.blocks if isinstance(block, Code))
    assert calculator.striptags() == "1/30"
    assert "81/22052" in exact.striptags()


@each_notebook
def test_outputs_are_still_pictures_that_nbval_checks(name):
    notebook, text = shipped(name), (NOTEBOOKS / name).read_text(encoding="utf-8")
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    assert not re.search(r"widget-view|(?i:nbval)|raises-exception|pip install|piplite", text)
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
