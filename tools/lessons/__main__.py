"""python -m tools.lessons [NUMBER | index ...]: build those notebooks, or all of them."""

import argparse
import json
import os
from pathlib import Path
from typing import Any

from dojin_learn import DojinError
from dojin_learn._base.files import write_atomically
from dojin_learn._base.text import languages
from dojin_learn._course import catalogue
from dojin_learn.course.notebook import lesson_notebook

from .contents import contents_notebook

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.lessons", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NUMBER", help='a lesson\'s number, or "index"')
    parser.add_argument("--language", choices=languages(), help="build the lessons in this language only")
    parser.add_argument("--into", type=Path, default=NOTEBOOKS, help="another folder than notebooks/")
    parser.add_argument(
        "--changed", action="store_true", help="skip those whose prose and code are up to date"
    )
    args = parser.parse_args()
    notebooks: dict[Path, dict[str, Any]] = {}
    try:
        for name in args.names or [*catalogue.slugs(), *catalogue.lab_slugs(), "index"]:
            if name == "index":
                notebooks[args.into / "index.ipynb"] = contents_notebook()
                continue
            for code in [args.language] if args.language else languages():
                notebooks |= {args.into / path: book for path, book in notebooks_of(name, code).items()}
    except DojinError as error:
        parser.exit(2, f"{error}\n")
    os.environ["DOJIN_WORK"] = "off"  # nobody's saved answers may show in a still picture
    for path, notebook in notebooks.items():
        if args.changed and path.is_file() and written(json.loads(path.read_bytes())) == written(notebook):
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, with_outputs(notebook))
        print(path)


def notebooks_of(id: str, language: str) -> dict[str, dict[str, Any]]:
    """By path: a lesson's notebook, or a lab's two."""
    for lab in catalogue.labs(language):
        if lab.id == id:
            read = catalogue.lab(id, language)
            return {lab.notebook: lesson_notebook(read), lab.solutions: lesson_notebook(read, solved=True)}
    lesson = catalogue.lesson(id.zfill(2), language)
    return {f"{language}/{lesson.slug}.ipynb": lesson_notebook(lesson)}


def written(notebook: dict[str, Any]) -> list[tuple[str, str, dict[str, Any]]]:
    """All of a notebook but its outputs."""
    return [(cell["cell_type"], "".join(cell["source"]), cell["metadata"]) for cell in notebook["cells"]]


def with_outputs(notebook: dict[str, Any]) -> str:
    """Run a notebook and return its file. A saved widget can't reopen, so only its still picture is kept."""
    import nbclient
    import nbformat

    book = nbformat.from_dict(notebook)  # type: ignore[no-untyped-call]
    nbclient.execute(book, record_timing=False, store_widget_state=False, coalesce_streams=True, timeout=1200)
    book.metadata = notebook["metadata"]
    for cell in book.cells:
        if cell.cell_type != "code":
            continue
        # A progress bar leaves an empty output, but only on a machine slow enough to show one.
        cell.outputs = [output for output in cell.outputs if output.get("data") != {"text/plain": ""}]
        for output in cell.outputs:
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return f"{nbformat.writes(book)}\n"  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    main()
