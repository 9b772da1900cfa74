"""Users hold copies of each release's notebooks, which must run for ever."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from ..notebooks import LESSONS, code_cells

CASES = Path(__file__).parents[1] / "cases"


def first_release():
    books = [json.loads(path.read_bytes()) for path in sorted(CASES.glob("notebooks-v1/*.json"))]
    return [
        ["".join(cell["source"]) for cell in book["cells"] if cell["cell_type"] == "code"] for book in books
    ]


def second_release():
    """Less the long matches that today's lessons still have, which nbval runs."""
    today = {cell.source for name in LESSONS if name.startswith("en/") for cell in code_cells(name)}

    def is_run_by_nbval(source):
        return source.partition("course.ready()\n")[2] in today and re.search(r"games=|\.lost|1000\)", source)

    books = json.loads((CASES / "notebooks-v2.json").read_bytes()).values()
    return [[source for source in book if not is_run_by_nbval(source)] for book in books]


@pytest.mark.parametrize(("release", "count"), [(first_release, 11), (second_release, 21)])
def test_the_released_lessons_run_and_each_part_shows(tmp_path, release, count):
    books, cells = release(), []
    assert len(books) == count
    for sources in books:  # in one kernel, which is quicker; no lesson sees another's names
        cells.append(nbformat.v4.new_code_cell("%reset -f"))
        cells += map(nbformat.v4.new_code_cell, sources)
    book = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(book, resources={"metadata": {"path": tmp_path}}).execute()
    for cell in book.cells:
        assert [output for output in cell.outputs if output.get("name") == "stderr"] == []
        if any(f"course.{call}(" in cell.source for call in ("start", "ask", "show", "practice", "hand_in")):
            assert "text/html" in cell.outputs[-1].data, cell.source
    wires = book.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"].values()
    drawn = [wire["state"]["html"] for wire in wires if "html" in wire["state"]]
    assert drawn and all('role="alert"></div>' in html for html in drawn)
