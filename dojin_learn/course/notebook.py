"""A lesson's notebook, before it is run. The course's and a teacher's are written alike."""

import json
import re
from typing import Any

from markupsafe import Markup

from .._base.text import current_language, direction, entry, languages, speaking, t
from .._course import catalogue
from .._draw import tags
from .._draw.tags import FONTS, h, joined, markup, tag
from .._lesson import model
from .._lesson.reading import catalogue_prose
from .._parts.lesson import part_for
from .._work.work import Work
from ._packing import packed

Cell = dict[str, Any]
# Each cell imports for itself, so that one run before the first cell can say what to do.
IMPORT = "from dojin_learn import course"
LOCKED = {"deletable": False, "editable": False}
_GAP = Markup(" &emsp; ")


def prose_cell(*content: str) -> Cell:
    """All HTML, with no blank line to hand the rest to the notebook's Markdown, and nothing for its LaTeX."""
    html = re.sub(r"[$\\](?![^<]*>)", r"<span>\g<0></span>", str(joined(*content)))
    html = re.sub(r"[$\\@]", lambda sign: f"&#{ord(sign[0])};", html)
    inner, style = Markup(re.sub(r"\n(?=\s*\n)", "&#10;", html)), "max-width:760px;font-size:16px"
    if direction() == "rtl":
        # At full width, JupyterLab hides the cell's toolbar, which would cover the first line's start.
        column = tag("div", inner, style=f"{style};font-family:{FONTS};line-height:1.9")
        source = tag(
            "div", column, dir="rtl", lang=current_language(), style="min-width:100%;text-align:right"
        )
    else:
        source = tag("div", inner, style=style)
    return {"cell_type": "markdown", "metadata": LOCKED, "source": str(source)}


def code_cell(code: str, *, locked: bool) -> Cell:
    metadata = LOCKED if locked else {"deletable": False}
    return {"cell_type": "code", "metadata": metadata, "source": code, "outputs": [], "execution_count": None}


def cell_id(index: int) -> str:
    return f"cell-{index}"


def notebook_of(cells: list[Cell]) -> dict[str, Any]:
    return {
        "cells": [cell | {"id": cell_id(index)} for index, cell in enumerate(cells)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def lesson_notebook(lesson: model.Lesson) -> dict[str, Any]:
    with speaking(lesson.language):
        cells = [_title(lesson), _first_cell(lesson)]
        words: list[Markup] = []  # prose runs on in one cell, up to a heading
        for block in [*lesson.blocks_for("screen"), None]:
            if words and (not isinstance(block, model.Prose) or block.markdown.startswith("#")):
                cells.append(prose_cell(*words))
                words = []
            if isinstance(block, model.Prose):
                words.append(block.linked(lambda id: _file_of(id) if lesson.slug else None))
            elif block:
                cells.append(_cell_for(block) | {"outputs": _stills(lesson, block)})
        cells.append(prose_cell(catalogue_prose("course.page.hand_in")))
        cells.append(code_cell(f"{IMPORT}; course.ready(); course.hand_in()", locked=True))
        return notebook_of([*cells, _links_on(lesson)] if lesson.slug else cells)


def free_code(block: model.Code) -> str:
    return f"{IMPORT}; course.ready()\n{block.source}"


def _cell_for(block: model.Block) -> Cell:
    if isinstance(block, model.Code):
        return code_cell(free_code(block), locked=False)
    call, name = ("ask", block.cell or block.name) if isinstance(block, model.Asked) else ("show", block.name)
    return code_cell(f"{IMPORT}; course.{call}({json.dumps(name, ensure_ascii=False)})", locked=True)


def _stills(lesson: model.Lesson, block: model.Block) -> list[dict[str, Any]]:
    """A teacher's notebook is never run here, so its pictures come straight from the parts."""
    if lesson.slug or not (part := part_for(lesson, block, Work(), lesson.language)):
        return []
    data = {"text/plain": part.summary(), "text/html": str(tags.block(part.still()))}
    return [{"output_type": "display_data", "metadata": {}, "data": data}]


def _first_cell(lesson: model.Lesson) -> Cell:
    which = lesson.number if lesson.slug else f'lesson="{packed(lesson.text)}"'
    imports = f"{IMPORT}, language\n{lesson.setup}".strip()
    return code_cell(f'{imports}\n\nlanguage("{lesson.language}")\ncourse.start({which})', locked=True)


def _title(lesson: model.Lesson) -> Cell:
    side = "text-align:right" if direction() == "rtl" else None
    above: list[str] = []
    if lesson.slug:
        above = [lesson.label, _contents_link()]
        for code in sorted(set(languages()) - {lesson.language}):
            with speaking(code):
                above.append(tag("a", entry("language.name"), href=f"../{code}/{_file_of(lesson.id)}"))
    return prose_cell(
        tag("p", _GAP.join(above), style=side) if above else "",
        tag("h1", markup(lesson.title), style=side),
        tag("p", markup(lesson.goal), style=side) if lesson.goal else "",
        catalogue_prose("course.page.run"),
    )


def _links_on(lesson: model.Lesson) -> Cell:
    course = catalogue.lessons(lesson.language)
    later = course[[each.id for each in course].index(lesson.id) + 1 :][:1]
    links = [
        tag("b", tag("a", h("course.page.next", title=each.title), href=_file_of(each.id))) for each in later
    ]
    return prose_cell(tag("div", _GAP.join([*links, _contents_link()])))


def _contents_link() -> Markup:
    return tag("a", t("course.page.contents"), href="../index.ipynb")


def _file_of(id: str) -> str | None:
    return f"{slug}.ipynb" if (slug := catalogue.slugs().get(id)) else None
