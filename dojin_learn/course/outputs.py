"""What a course lesson's code gave when its notebook was built, for a page that runs none."""

import json
from functools import cache
from typing import Any

from markupsafe import Markup

from .._base.files import lessons_folder
from .._draw.tags import joined, tag
from .._lesson.model import Code, Lesson


def built_output(lesson: Lesson, block: Code) -> Markup:
    """Nothing for a teacher's lesson, whose code has never run."""
    return _outputs(lesson.slug, lesson.language).get(block.source, Markup()) if lesson.slug else Markup()


@cache
def _outputs(slug: str, language: str) -> dict[str, Markup]:
    cells = json.loads((lessons_folder() / language / f"{slug}.ipynb").read_bytes())["cells"]
    return {"".join(cell["source"]): joined(*map(_shown, cell.get("outputs", ()))) for cell in cells}


def _shown(output: dict[str, Any]) -> Markup:
    data = output.get("data", {})
    if "text/html" in data:
        return Markup("".join(data["text/html"]))
    return tag("pre", "".join(output.get("text") or data.get("text/plain", "")), dir="ltr")
