"""A teacher's own task, from her file to a student's notebook, and back into her report as text."""

import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from dojin_learn import DojinError
from dojin_learn._cli import main
from dojin_learn._course import catalogue
from dojin_learn._work.work import Work
from dojin_learn.course._tasks import attempt

from ..work.files import file_of, load

MANUAL = (Path(__file__).parents[2] / "docs/labs.md").read_text(encoding="utf-8")
LESSON = "---\nid: means\ntitle: Means\n---\n" + re.search(r"(?s)````markdown\n(.*?)````", MANUAL)[1]


def weighed(chances):
    return [value * chance for value, chance in chances.items()]


def right(chances):
    return sum(weighed(chances))  # </pre><script>alert(1)</script>


def unweighed(chances):
    return sum(chances) / len(chances)


def student(name, task, *answers):
    work = Work()
    work.begin(name=name)
    for answer in answers:
        attempt(task, answer, work)
    return work


def test_the_report_shows_code_and_results_as_text_and_runs_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    task, ran = catalogue.read_lesson(LESSON.encode()).tasks()["mean"], tmp_path / "ran"
    lesson, folder = tmp_path / "means.md", tmp_path / "class"
    lesson.write_text(re.sub(r"(```python.*\n)", rf"\1open('{ran.as_posix()}', 'w')\n", LESSON))
    main(["build", str(lesson), str(tmp_path)])
    starter, solution = ((tmp_path / name).read_text() for name in ("means.ipynb", "means-solutions.ipynb"))
    assert "return ..." in starter and "return sum(" not in starter and "return sum(" in solution
    folder.mkdir()
    (folder / "sara.json").write_bytes(file_of(student("Sara", task, ..., unweighed, unweighed, right)))
    (folder / "omid.json").write_bytes(file_of(student("Omid", task, unweighed)))
    (folder / "mina.json").write_bytes(file_of(student("Mina", catalogue.lab("21").tasks()["lucky"], 0.5)))
    assert not main(["class", str(folder), "--key", str(lesson)])
    page = BeautifulSoup(next(tmp_path.glob("dojin-class*.html")).read_text(encoding="utf-8"), "html.parser")
    section = page.select_one("#tasks")
    mina, omid, sara = (" ".join(card.get_text(" ").split()) for card in section("article"))
    assert "Her own computer checked it" in section.get_text() and "1 of 2 passed" in section.get_text()
    assert "How much do hands vary?" in section.get_text() and "lucky → 0.5" in mina
    assert "mean({0: 0.75, 4: 0.25}) → 2" in omid and "Weigh each value" in omid
    assert "2 tries" in sara and "def weighed" in sara and "<script>alert(1)</script>" in sara
    assert not page("script") and not page.select("#unread") and not ran.exists()


def test_tries_travel_in_her_file_and_a_damaged_one_is_left_out():
    task = catalogue.read_lesson(LESSON.encode()).tasks()["mean"]
    data = json.loads(file_of(student("Sara", task, unweighed, right)))
    data["events"][0][4]["code"] = ["no text"]
    load(work := Work(), json.dumps(data).encode())
    assert [each.passed for each in work.sheet.tasks["means.mean"]] == [True]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("task mean", "task the mean", "name in Python"),
        ("task mean", "task lambda", "name in Python"),
        ("python check", "python chek", "three pieces"),
        ("python solution", "python", "three pieces"),
    ],
)
def test_a_task_that_lacks_a_part_is_refused_with_its_line(old, new, cause):
    with pytest.raises(DojinError, match=rf"line 5.*{cause}"):
        catalogue.read_lesson(LESSON.replace(old, new).encode())
