"""The labs, and tasks: what their checks accept, what they reply, and what they leave in the record."""

import ast
from functools import cache

import nbformat
import pytest

from dojin_learn import DojinError, course, language
from dojin_learn._base.text import languages
from dojin_learn._course import catalogue
from dojin_learn._lesson import model
from dojin_learn.course._tasks import checked
from tools.lessons.__main__ import NOTEBOOKS, notebooks_of, written

from .lab_answers import ANSWERS


@cache
def solved(lab):
    """The names of a lab's notebook, with its solutions and without the cells that wait for them."""
    lesson, names = catalogue.lab(lab, "en"), {}
    exec(lesson.setup, names)
    for block in lesson.blocks:
        if isinstance(block, model.Task | model.Code):
            source = block.solution if isinstance(block, model.Task) else block.source
            exec(source.partition("if course.solved")[0], names)
    return names


def task_and_names(id):
    lab, name = id.split(".")
    return catalogue.lab(lab, "en").tasks()[name], solved(lab)


def test_every_task_has_answers_to_try():
    tasks = [task.id for lab in catalogue.labs() for task in catalogue.lab(lab.id).tasks().values()]
    assert tasks == list(ANSWERS)
    assert all(len(wrong) >= 3 for _, wrong in ANSWERS.values())


@pytest.mark.parametrize("id", ANSWERS)
def test_a_task_takes_two_right_answers_and_replies_to_wrong_ones(id):
    task, names = task_and_names(id)
    other, wrong = ANSWERS[id]
    for right in (names[task.name], eval(other, names)):
        verdict = checked(task, right)
        assert verdict.passed, verdict
    for answer, reply in wrong.items():
        verdict = checked(task, eval(answer, names))
        assert not verdict.passed and reply in verdict.reply and verdict.result.startswith(task.name), answer


@pytest.mark.parametrize("id", ANSWERS)
def test_a_task_replies_to_an_answer_that_raises_is_unwritten_or_is_of_another_kind(id):
    task, names = task_and_names(id)

    def raising(*cards):
        return cards[99]

    if callable(names[task.name]):
        reply = checked(task, raising).reply
        assert "IndexError" in reply and "return cards[99]" in reply
        assert "return" in checked(task, lambda *_: None).reply
        assert not checked(task, lambda *_: "seven").passed
    else:
        assert not checked(task, raising).passed
        assert checked(task, 0.5).reply == "That is not right yet."  # and not the answer
    assert not checked(task, float("nan")).passed
    starter = {}
    exec(task.starter, starter)
    assert checked(task, starter[task.name]) is None


def test_a_right_simulation_passes_whatever_its_luck():
    task, names = task_and_names("20.estimate")
    rng = names["np"].random.default_rng(5)
    quick = eval(ANSWERS["20.estimate"][0], names)
    assert all(checked(task, lambda deck, n, _: quick(deck, n, rng)).passed for _ in range(300))


def without_replies(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value[-1:] in ".?؟e":
            node.value = ""
    return ast.dump(tree)


@pytest.mark.parametrize("lab", catalogue.labs("en"), ids=lambda lab: lab.id)
def test_a_lab_has_the_same_code_in_every_language(lab):
    def code(language):
        blocks = catalogue.lab(lab.id, language).blocks
        tasks = [each for each in blocks if isinstance(each, model.Task)]
        return (
            [each.source for each in blocks if isinstance(each, model.Code)],
            [(each.starter, each.solution, without_replies(each.check)) for each in tasks],
        )

    assert all(code(language) == code("en") for language in languages())


@pytest.mark.parametrize("code", languages())
def test_students_get_the_starters_and_instructors_the_solutions_passed(code):
    for lab in catalogue.labs(code):
        for path, notebook in notebooks_of(lab.id, code).items():
            is_fresh = written(nbformat.read(NOTEBOOKS / path, 4)) == written(notebook)
            assert is_fresh, f"run: python -m tools.lessons {lab.id}"
        tasks = catalogue.lab(lab.id, code).tasks().values()
        for path, part, sign in ((lab.notebook, "starter", "…"), (lab.solutions, "solution", "✓")):
            cells = [
                cell for cell in nbformat.read(NOTEBOOKS / path, 4).cells if "course.task(" in cell.source
            ]
            assert [cell.source.rpartition("\n\n")[0] for cell in cells] == [
                getattr(each, part) for each in tasks
            ]
            assert {cell.outputs[0].data["text/plain"][0] for cell in cells} == {sign}


def test_a_cell_waits_for_the_latest_check_of_its_tasks(capsys):
    course.start(21)
    assert not course.solved("variance") and "variance" in capsys.readouterr().out
    assert course.task("variance", solved("21")["variance"]).passed and course.solved("variance")
    assert not course.solved("variance", "add")
    result = course.task("variance", lambda chances: "<b>")
    assert not result.passed and not course.solved("variance") and "&lt;b&gt;" in result._repr_html_()
    language("fa")
    assert "انحراف معیار" in course.task("variance", lambda chances: 3**0.5).reply
    for call in (lambda: course.task("varience", 1), lambda: course.solved("varience")):
        with pytest.raises(DojinError, match="hand_variance"):
            call()
