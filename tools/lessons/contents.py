"""notebooks/index.ipynb: the contents page, in every language."""

from itertools import groupby
from typing import Any

from markupsafe import Markup

from dojin_learn._base.text import current_language, direction, languages, number, speaking
from dojin_learn._course import catalogue
from dojin_learn._draw.colours import MAIN, WHITE
from dojin_learn._draw.tags import FONTS, h, joined, markup, tag
from dojin_learn._lesson.model import Lesson
from dojin_learn._lesson.reading import catalogue_prose
from dojin_learn.course.notebook import LOCKED, Cell, cell_id, code_cell, notebook_of, prose_cell


def contents_notebook() -> dict[str, Any]:
    doors: list[Markup] = []
    games: list[Cell] = []
    for code in languages():
        with speaking(code):
            doors.append(_door(game_cell=len(games) + 1))
            play = f'from dojin_learn import Game, language\n\nlanguage("{code}")\nGame(seed=7).play()'
            title = tag("h2", h("course.index.play_title"), style=f"text-align:{_side()}")
            games += [prose_cell(title, catalogue_prose("course.index.play")), code_cell(play, locked=False)]
    front = tag("div", *doors, style="min-width:100%;text-align:center")
    return notebook_of([{"cell_type": "markdown", "metadata": LOCKED, "source": str(front)}, *games])


def _side() -> str:
    return "right" if direction() == "rtl" else "left"


def _address(lesson: Lesson) -> str:
    return f"{lesson.language}/{lesson.slug}.ipynb"


def _door(game_cell: int) -> Markup:
    """A language's name for the game, the way in to its first lesson, and its list of lessons."""
    first = next(lesson for lesson in catalogue.lessons() if lesson.kind == "lesson")
    game = f"index.ipynb#cell-id={cell_id(game_cell)}"  # JupyterLab follows no link to a Persian heading
    link = "display:block;font-weight:bold;"
    begin = f"padding:12px;border-radius:10px;background-color:{MAIN};color:{WHITE};font-size:17px"
    components = tag(
        "div", tag("a", h("course.index.components"), href="components.ipynb"), style="margin-top:8px"
    )
    strands = groupby(catalogue.lessons(), lambda lesson: lesson.strand)
    lines = (
        joined(
            tag("div", h(f"course.strand.{name}"), style="margin-top:8px;font-weight:bold"),
            *map(_line, lessons),
        )
        for name, lessons in strands
    )
    return tag(
        "div",
        tag("div", h("course.index.title"), style="font-size:34px;font-weight:bold;line-height:48px"),
        tag("div", h("course.index.pitch"), style="font-size:16px;line-height:24px;min-height:56px"),
        tag("a", h("course.index.begin", title=first.title), href=_address(first), style=link + begin),
        tag(
            "a", h("course.index.play_title"), " ↓", href=game, style=f"{link}font-size:16px;line-height:40px"
        ),
        tag("div", *lines, components, style=f"text-align:{_side()};font-size:15px;line-height:26px"),
        dir=direction(),
        lang=current_language(),
        style="display:inline-block;vertical-align:top;width:330px;max-width:85%;margin:6px;"
        f"padding:12px 14px;border:2px solid {MAIN};border-radius:16px;font-family:{FONTS}",
    )


def _line(lesson: Lesson) -> Markup:
    """The link to the lesson's page is hidden, and has no address, until our extension finds that page."""
    label = number(int(lesson.id)) if lesson.kind == "lesson" else "✓"
    return tag(
        "div",
        tag("span", label, style="display:inline-block;min-width:26px"),
        tag("a", markup(lesson.title), href=_address(lesson), style="flex:1"),
        tag(f"a.no-code.page-{lesson.id}-{lesson.language}", h("course.index.no_code"), style="display:none"),
        style="display:flex",
    )
