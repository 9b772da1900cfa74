"""A teacher's own lesson: a file to start from, and all that is built from one. No code of it is run."""

import json
import re
from pathlib import Path
from typing import Any

from .._base.digest import digest
from .._base.errors import DojinError
from .._base.files import parse_json, read_bytes, write_new
from .._base.text import current_language
from .._course import catalogue
from .._lesson.model import Lesson
from ..course.notebook import lesson_notebook
from .printing import lesson_pages, write_pages


def new_lesson(path: Path, number: int | None) -> None:
    write_new(path, starting_text(path.stem, number))


def starting_text(name: str, number: int | None) -> str:
    """The short lesson, or that one of the course, with an id made from `name`."""
    if number is None:
        text = (catalogue.FOLDER / "starter" / f"{current_language()}.md").read_text(encoding="utf-8")
    else:
        model = catalogue.lesson(number)
        borrowed = f"figures: {model.id}\n" * (catalogue.FOLDER / model.slug / "figures.py").is_file()
        text = re.sub(r"^strand: .*\norder: .*\n", borrowed, model.text, count=1, flags=re.MULTILINE)
    name = "-".join(re.findall(r"\w+", name.casefold()))[:30]
    id = f"my-{name}".strip("-") if name.isdigit() or name in ("", "sums", "own") else name
    return re.sub(r"(?<=: ).*", id, text, count=1)  # the id comes first


def build(lesson: Lesson, folder: Path, variants: int) -> tuple[list[str], list[str]]:
    """Write all or none. Gives the names of the files written, and of those that someone had changed."""
    notebooks = {f"{lesson.id}.ipynb": lesson_notebook(lesson)}
    if lesson.tasks():
        notebooks[f"{lesson.id}-solutions.ipynb"] = lesson_notebook(lesson, solved=True)
    pages = lesson_pages(lesson, range(1, variants + 1))
    changed, texts = [name for name in notebooks if _is_changed(folder / name)], {}
    for name, notebook in notebooks.items():
        if name not in changed:
            notebook["metadata"]["dojin"] = {"built": _seal(notebook)}
            texts[name] = json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"
    kept = changed + write_pages(folder, pages, beside=texts)
    return [each for each in (*notebooks, *pages) if each not in kept], kept


def _seal(notebook: Any) -> str:
    """Running a notebook leaves this as it is, and typing in it doesn't."""
    return digest(json.dumps(["".join(cell["source"]) for cell in notebook["cells"]]))


def _is_changed(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        notebook = parse_json(read_bytes(path))
        return bool(notebook["metadata"]["dojin"]["built"] != _seal(notebook))
    except (DojinError, LookupError, TypeError):
        return True
