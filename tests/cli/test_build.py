"""`dojin new` and `dojin build`."""

import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from dojin_learn import DojinError, course
from dojin_learn._cli import main
from dojin_learn._course.catalogue import read_lesson
from dojin_learn.course import _order


@pytest.fixture(autouse=True)
def cold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_order, "_started", None)
    assert main(["new", "cold.md"]) == 0
    return Path("cold.md")


def files():
    return {path.name: path.read_bytes() for path in Path("out").iterdir()}


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def code():
    notebook = nbformat.read("out/cold.ipynb", 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def test_new_never_replaces_a_file(cold, capsys):
    cold.write_text("mine")
    assert main(["new", "cold.md"]) == main(["new", "other.md", "--from", "99"]) == 2
    assert cold.read_text() == "mine" and not Path("other.md").exists()
    assert "no lesson 99" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "id"), [("سرما.md", "سرما"), ("My Lesson.txt", "my-lesson"), ("02.md", "my-02")]
)
def test_a_new_lesson_has_its_files_name_and_builds(name, id):
    assert main(["new", name, "--language", "fa"]) == main(["build", name]) == 0
    assert read_lesson(name).language == "fa" and Path(f"{id}.ipynb").is_file()


def test_the_notebook_needs_no_file_and_shows_no_answer(cold):
    assert main(["build", "cold.md", "out", "--variants", "2"]) == 0
    cold.unlink()
    assert b"Count the steps" not in files()["cold.ipynb"]
    for cell in code():
        exec(cell, {})
    assert course.ask("drop").check("10").correct
    assert course.practice(size=7).size == 7


def test_no_text_of_the_file_becomes_code(cold):
    edit(cold, "How cold did it get?", '""" \'\'\' "); import os # \\')
    assert main(["build", "cold.md", "out"]) == 0
    first, *others = code()
    assert re.fullmatch(r'[a-z_, ]+\n\nlanguage\("en"\)\ncourse.start\(lesson="[\w+/=]+"\)', first)
    assert all(re.fullmatch(r'[a-z_ ]+(; course\.\w+\(("\w+"(, )?)*\))+', cell) for cell in others)
    with pytest.raises(DojinError, match="damaged"):
        exec(first.replace('lesson="', 'lesson="AAAA'), {})


def test_a_fault_leaves_earlier_output_whole(cold, capsys):
    main(["build", "cold.md", "out"])
    before = files()
    edit(cold, "(−6) = 10", "(−6) = 11")
    assert main(["build", "cold.md", "out"]) == main(["build", "cold.md", "new"]) == 2
    assert files() == before and not Path("new").exists()
    assert "cold.md, line 29: 4 − (−6) = 11 is false" in capsys.readouterr().err


def test_only_an_unchanged_notebook_is_built_again(cold, capsys):
    main(["build", "cold.md", "out"])
    edit(cold, "Across zero", "Past zero")
    main(["build", "cold.md", "out"])
    assert b"Past zero" in files()["cold.ipynb"]
    notebook = json.loads(files()["cold.ipynb"])
    notebook["cells"].append({"cell_type": "markdown", "metadata": {}, "source": "My notes"})
    Path("out/cold.ipynb").write_text(json.dumps(notebook))
    main(["build", "cold.md", "out"])
    assert b"My notes" in files()["cold.ipynb"]
    assert "left as it is" in capsys.readouterr().out


def test_the_hand_in_works_in_a_notebook_with_no_lesson():
    assert "hand in" in repr(course.hand_in())


def test_building_loads_no_widgets():
    code = "import sys; from dojin_learn._cli import main; main(['build', 'cold.md']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "dojin_learn._lesson.reading" in loaded and "ipywidgets" not in loaded
