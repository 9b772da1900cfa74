"""The calls that notebooks make, in and out of order."""

import re

import nbclient
import nbformat
import pytest

from dojin_learn import DojinError, course
from dojin_learn.course import _order

from ..notebooks import LESSONS, code_cells


@pytest.fixture(autouse=True)
def no_lesson(monkeypatch):
    monkeypatch.setattr(_order, "_started", None)


def outputs_of(*cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    return [cell.outputs for cell in nbclient.execute(notebook, allow_errors=True).cells]


def shown(outputs):
    assert {output.output_type for output in outputs} == {"display_data"}
    return "".join(output.data["text/html"] for output in outputs)


def test_any_of_the_courses_cells_run_before_the_first_says_what_to_do():
    cells = list(dict.fromkeys(cell.source for name in LESSONS for cell in code_cells(name)[1:]))
    cells = [cell for cell in cells if "course." in cell]
    cells.append("odds.deck()")  # plain Python is told too, once one of those has been tried
    # No cell may lean on the import of the one before.
    for outputs in outputs_of(*(f"globals().pop('course', None)\n{cell}" for cell in cells)):
        assert "Run the first cell first" in shown(outputs)
        assert "نخستین سلول را اجرا کنید" in shown(outputs)


def test_a_cell_that_needs_an_earlier_one_says_so_in_the_lessons_language():
    first = code_cells(LESSONS[-1])[0].source
    _, skipped, local, other = outputs_of(
        first, "print(gmae < 3)", "def bot():\n    card += 1\nbot()", "1 / 0"
    )
    assert re.search("gmae.*سلول‌های بالا.*print\\(gmae &lt; 3\\)", shown(skipped))
    assert (local[0].ename, other[0].ename) == ("UnboundLocalError", "ZeroDivisionError")


def test_outside_a_notebook_it_is_an_error():
    with pytest.raises(DojinError, match="first cell"):
        course.ask("up")


def test_a_lessons_parts_by_name():
    assert "is ready" in course.start(2)._wire.html
    assert course.ask("up").id == "02.up"
    assert course.practice("row").id == "02.row"
    assert repr(course.show("number_line", opposites=True)) == "Put each card in its place"


def test_the_picture_that_ships_does_not_say_ready():
    assert "Run this cell to begin" in course.start(2)._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize(("call", "known"), [("ask", "lift"), ("practice", "row"), ("show", "number_line")])
@pytest.mark.parametrize("name", ["nothing", "_toy", 3, ["up"]])
def test_an_unknown_name_lists_the_known(call, known, name):
    course.start(2)
    with pytest.raises(DojinError, match=f"no part named .* {known}"):
        getattr(course, call)(name)


@pytest.mark.parametrize("number", [-1, 99, "2", 2.0])
def test_an_unknown_lesson(number):
    with pytest.raises(DojinError, match=r"from 0 to \d"):
        course.start(number)
