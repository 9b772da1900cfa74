"""notebooks/index.ipynb: the contents page, in every language."""

from typing import Any

from dojin_learn._html import FONTS, h, markup
from dojin_learn._text import current_language, direction, entry, languages, speaking, t

from .notebook import Cell, code_cell, notebook_of, prose_cell
from .source import sources

PARTS = {0: "integers", 5: "chance"}  # the lesson that opens each part of the course


def contents_notebook() -> dict[str, Any]:
    doors: list[str] = []
    sections: list[Cell] = []
    for code in languages():
        with speaking(code):
            doors.append(_door())
            play = f'language("{code}")\nGame(seed=7).play()'
            sections += [
                prose_cell(_lesson_list()),
                prose_cell(f"### {t('course.index.play_title')}\n\n{t('course.index.play')}"),
                code_cell(f"from dojin_learn import Game, language\n\n{play}", locked=False),
            ]
    with speaking("en"):
        return notebook_of([prose_cell(f'<div style="text-align:center">{"".join(doors)}</div>'), *sections])


def _door() -> str:
    """A language's name for the game, and the way in to its first lesson."""
    first, code = sources()[0], current_language()
    return (
        f'<div dir="{direction()}" lang="{code}" style="display:inline-block;vertical-align:top;width:300px;'
        f'margin:8px;padding:16px;border:2px solid #0f766e;border-radius:16px;font-family:{FONTS}">'
        f'<div style="font-size:36px;font-weight:bold;line-height:1.4">{h("course.index.title")}</div>'
        f'<div style="font-size:16px;min-height:60px">{h("course.index.pitch")}</div>'
        f'<a href="{code}/{first.file_name}" style="display:block;padding:12px;border-radius:10px;'
        'background-color:#0f766e;color:#ffffff;font-size:17px;font-weight:bold">'
        f"{h('course.index.begin', title=first.words('title'))}</a></div>"
    )


def _lesson_list() -> str:
    lines = [f"## {t('course.index.lessons')} ({entry('language.name')})", "", t("course.index.about")]
    for source in sources():
        if source.number in PARTS:
            lines += ["", f"**{t(f'course.index.{PARTS[source.number]}')}**", ""]
        name = f"{t('course.page.number', number=source.number)}: {markup(source.words('title'))}"
        lines.append(
            f"- [**{name}**]({current_language()}/{source.file_name}) {markup(source.words('goal'))}"
        )
    return "\n".join(lines)
