"""notebooks/index.ipynb: the contents page, in every language."""

from itertools import groupby
from typing import Any

from dojin_learn._base.text import current_language, entry, languages, speaking, t
from dojin_learn._course import catalogue
from dojin_learn._lesson.model import Lesson
from dojin_learn.course.notebook import Cell, cell_id, code_cell, link, notebook_of, prose_cell, words


def contents_notebook() -> dict[str, Any]:
    """Every language's way in comes first, so that all are on a tablet's first screen."""
    doors: list[Cell] = []
    below: list[Cell] = []
    for code in languages():
        with speaking(code):
            doors.append(_door(list_cell=len(languages()) + len(below)))
            invitation = prose_cell(f"## {t('course.index.play_title')}", entry("course.index.play"))
            below += [_list(), invitation, _game()]
    return notebook_of([*doors, *below])


def _address(lesson: Lesson) -> str:
    return f"{lesson.language}/{lesson.slug}.ipynb"


def _jump(cell: int) -> str:
    return f"index.ipynb#cell-id={cell_id(cell)}"  # JupyterLab follows no link to a Persian heading


def _door(list_cell: int) -> Cell:
    first = next(lesson for lesson in catalogue.lessons() if lesson.kind == "lesson")
    return prose_cell(
        f"# {t('course.index.title')}",
        t("course.index.pitch"),
        f"- **{link(t('course.index.begin', title=first.title), _address(first))}**\n"
        f"- {link(t('course.page.contents'), _jump(list_cell))}\n"
        f"- {link(t('course.index.play_title'), _jump(list_cell + 1))}",
    )


def _list() -> Cell:
    paragraphs = [f"## {t('course.page.contents')}"]
    for strand, lessons in groupby(catalogue.lessons(), lambda lesson: lesson.strand):
        lines = (f"- {link(_name(lesson), _address(lesson))}" for lesson in lessons)
        paragraphs += [f"### {t(f'course.strand.{strand}')}", "\n".join(lines)]
    # Numbered, since our extension looks for pages only in lists with bullets, and a lab has no page.
    labs = (f"1. {link(lab.title, lab.notebook)}" for lab in catalogue.labs())
    paragraphs += [f"### {t('tasks.labs')}", "\n".join(labs)]
    # Where the server has the lessons' pages, our extension puts a link with these words after each lesson.
    no_code = f'<span class="dj-no-code" style="display:none">{words(t("course.index.no_code"))}</span>'
    return prose_cell(*paragraphs, link(t("course.index.components"), "components.ipynb") + no_code)


def _name(lesson: Lesson) -> str:
    is_check = lesson.kind in ("before", "after")
    return t(f"course.page.kind.{lesson.kind}") if is_check else lesson.heading(under_unit=True)


def _game() -> Cell:
    code = f'from dojin_learn import Game, language\n\nlanguage("{current_language()}")\nGame().play()'
    # Each run is a new deal, so nbval checks only that the cell runs.
    return code_cell(code, locked=False) | {"metadata": {"tags": ["nbval-ignore-output"]}}
