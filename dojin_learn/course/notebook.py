"""A lesson's notebook, before it is run. The course's and a teacher's are written alike."""

import json
from collections.abc import Iterator
from typing import Any

from .._base.text import direction, entry, languages, speaking, t
from .._course import catalogue
from .._draw import tags
from .._draw.tags import markup
from .._lesson import model
from .._parts.lesson import part_for
from .._work.work import Work
from ._packing import packed
from ._pictures import blocks_of
from .markdown import as_markdown

Cell = dict[str, Any]
# Each of these cells imports for itself, so that one run before the first cell can say what to do.
IMPORT = "from dojin_learn import course"
LOCKED = {"deletable": False, "editable": False}
_GAP = " &emsp; "


def prose_cell(*paragraphs: str) -> Cell:
    """Markdown has no direction of its own, so right-to-left text stands between two lines of HTML."""
    if direction() == "rtl":
        paragraphs = ('<div dir="rtl">', *paragraphs, "</div>")
    return {"cell_type": "markdown", "metadata": {}, "source": "\n\n".join(filter(None, paragraphs))}


def code_cell(code: str, *, locked: bool) -> Cell:
    metadata = LOCKED if locked else {}
    return {"cell_type": "code", "metadata": metadata, "source": code, "outputs": [], "execution_count": None}


def words(text: str) -> str:
    """Plain text as Markdown."""
    return as_markdown(markup(text))


def link(text: str, address: str) -> str:
    return f"[{words(text)}]({address})"


def cell_id(index: int) -> str:
    return f"cell-{index}"


def notebook_of(cells: list[Cell]) -> dict[str, Any]:
    return {
        "cells": [cell | {"id": cell_id(index)} for index, cell in enumerate(cells)],
        "metadata": {
            "dojin": {},  # our JupyterLab extension sets the type of a notebook that has this
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def lesson_notebook(lesson: model.Lesson, *, solved: bool = False) -> dict[str, Any]:
    """With `solved` it is the instructor's, whose tasks hold their solutions."""
    with speaking(lesson.language):
        cells = [_title(lesson, solved), _first_cell(lesson)]
        cells += [_cell_for(lesson, run, solved) for run in _runs(blocks_of(lesson))]
        cells.append(prose_cell(entry("course.page.hand_in")))
        cells.append(code_cell(f"{IMPORT}; course.ready(); course.hand_in()", locked=True))
        return notebook_of([*cells, _links_on(lesson)] if lesson.slug else cells)


def _runs(blocks: list[model.Block]) -> Iterator[list[model.Block]]:
    """The blocks of each cell. Prose runs on up to a heading, and questions while nothing comes between."""
    run: list[model.Block] = []
    for block in blocks:
        if run and not _runs_on(run[-1], block):
            yield run
            run = []
        run.append(block)
    if run:
        yield run


def _runs_on(last: model.Block, block: model.Block) -> bool:
    if isinstance(last, model.Prose) and isinstance(block, model.Prose):
        return not block.markdown.startswith("#")
    return isinstance(last, model.Asked) and isinstance(block, model.Asked)


def _cell_for(lesson: model.Lesson, run: list[model.Block], solved: bool) -> Cell:
    if prose := [block for block in run if isinstance(block, model.Prose)]:
        linked = (block.linked(lambda id: _file_of(id) if lesson.slug else None) for block in prose)
        return prose_cell(*map(as_markdown, linked))
    if isinstance(run[0], model.Code):
        cell = code_cell(run[0].source, locked=False)
        return cell | {"metadata": {"tags": ["nbval-skip"]}} if run[0].slow else cell
    if isinstance(task := run[0], model.Task):
        answer = task.solution if solved else task.starter
        return code_cell(f'{answer}\n\ncourse.task("{task.name}", {task.name})', locked=False)
    questions = [block.cell or block.name for block in run if isinstance(block, model.Asked)]
    call, names = ("ask", questions) if questions else ("show", [run[0].name])
    quoted = ", ".join(json.dumps(name, ensure_ascii=False) for name in names)
    stills = [still for block in run for still in _stills(lesson, block)]
    return code_cell(f"{IMPORT}; course.{call}({quoted})", locked=True) | {"outputs": stills}


def _stills(lesson: model.Lesson, block: model.Block) -> list[dict[str, Any]]:
    """A teacher's notebook is never run here, so its pictures come straight from the parts."""
    if lesson.slug or not (part := part_for(lesson, block, Work(), lesson.language)):
        return []
    data = {"text/plain": part.summary(), "text/html": str(tags.block(part.still()))}
    return [{"output_type": "display_data", "metadata": {}, "data": data}]


def _first_cell(lesson: model.Lesson) -> Cell:
    which = lesson.number if lesson.slug else f'lesson="{packed(lesson.text)}"'
    imports = f"{lesson.setup}\n{IMPORT}, language".strip()
    return code_cell(f'{imports}\n\nlanguage("{lesson.language}")\ncourse.start({which})', locked=True)


def _title(lesson: model.Lesson, solved: bool) -> Cell:
    above = [f"**{words(t('tasks.for_instructors'))}**"] if solved else []
    if lesson.slug:
        kind = t(f"course.page.kind.{lesson.kind}") if lesson.place is None else lesson.label
        above += [words(kind), _contents_link()]
        for code in sorted(set(languages()) - {lesson.language}):
            above.append(link(entry("language.name", code), f"../{code}/{_file_of(lesson.id)}"))
    goal = as_markdown(tags.tag("p", markup(lesson.goal)))
    return prose_cell(_GAP.join(above), f"# {words(lesson.title)}", goal, entry("course.page.run"))


def _links_on(lesson: model.Lesson) -> Cell:
    if lesson.kind == "lab":
        return prose_cell(_contents_link())
    course = catalogue.lessons(lesson.language)
    later = course[[each.id for each in course].index(lesson.id) + 1 :][:1]
    links = [link(t("course.page.next", title=each.title), f"{each.slug}.ipynb") for each in later]
    return prose_cell(_GAP.join([*(f"**{each}**" for each in links), _contents_link()]))


def _contents_link() -> str:
    return link(t("course.page.contents"), "../index.ipynb")


def _file_of(id: str) -> str | None:
    return f"{slug}.ipynb" if (slug := (catalogue.slugs() | catalogue.lab_slugs()).get(id)) else None
