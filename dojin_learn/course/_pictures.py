"""Markdown can't draw, so in a notebook a picture that stands alone in prose gets a cell of its own."""

import re
from dataclasses import replace
from itertools import count

from markupsafe import Markup

from .._lesson import model

_PICTURE = re.compile(r"^<p[^>]*>(<div.*</div>)</p>$", re.MULTILINE)


def blocks_of(lesson: model.Lesson) -> list[model.Block]:
    """What the lesson's notebook shows. A space keeps a picture's name apart from any that a lesson gives."""
    blocks: list[model.Block] = []
    numbers = count(1)
    for block in lesson.blocks_for("notebook"):
        if not isinstance(block, model.Prose) or block.title:
            blocks.append(block)
            continue
        for at, html in enumerate(_PICTURE.split(str(block.html))):
            if at % 2:
                blocks.append(model.Figure(name=f"picture {next(numbers)}", html=Markup(html)))
            elif html.strip():
                blocks.append(replace(block, html=Markup(html)))
    return blocks
