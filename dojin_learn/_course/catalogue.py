"""The course's lessons, found from their folders.

A question's id is its lesson's and its own name, such as "05.mean". Hand-ins store ids and seeds, so what
each stands for must never change.
"""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from runpy import run_path
from typing import Any, NamedTuple, cast

from .._base.errors import DojinError
from .._base.files import PathLike, as_path, parse_text, read_bytes
from .._base.text import brief, current_language, t
from .._lesson import reading
from .._lesson.model import Lesson
from .._lesson.question import Question
from .._parts import toys

FOLDER = Path(__file__).parents[1] / "course"
LABS = FOLDER / "labs"


@cache
def slugs() -> dict[str, str]:
    """Each lesson's folder, by id."""
    found = sorted(path.parent.name for path in FOLDER.glob("[0-9][0-9]-*/en.md"))
    return {slug[:2]: slug for slug in found}


def lessons(language: str | None = None) -> list[Lesson]:
    """Lessons and checks, in the course's order."""
    return sorted((lesson(id, language) for id in slugs()), key=lambda each: (each.order, each.id))


@cache
def titles(language: str) -> list[Lesson]:
    """The same without their blocks, which are slow to read on a phone."""
    return [
        Lesson(
            id=head["id"],
            title=head["title"],
            language=language,
            slug=slugs()[head["id"]],
            kind=cast("Any", head.get("kind", "lesson")),
            strand=head["strand"],
            order=int(head["order"]),
            place=_places().get(int(head["id"]), ("", None))[1],
        )
        for head in _heads(language)
    ]


def strands() -> list[str]:
    """In the course's order. The message `course.strand.NAME` is a strand's title."""
    return list(dict.fromkeys(each.strand for each in lessons()))


def lesson(id: str | int, language: str | None = None) -> Lesson:
    key = f"{id:02}" if isinstance(id, int) else id
    if key not in slugs():
        raise DojinError(t("course.no_lesson", given=brief(id), last=int(max(slugs()))))
    return _read(slugs()[key], language or current_language())


class Lab(NamedTuple):
    """A lab is only a notebook, so it is not among `lessons`. Paths start in the notebooks' folder."""

    id: str
    title: str
    notebook: str
    solutions: str


def labs(language: str | None = None) -> list[Lab]:
    """From their heads alone."""
    code, found = language or current_language(), []
    for id, slug in lab_slugs().items():
        title = _head(LABS / slug / f"{code}.md")["title"]
        found.append(Lab(id, title, f"{code}/{slug}.ipynb", f"instructor/{code}-{slug}.ipynb"))
    return found


@cache
def lab_slugs() -> dict[str, str]:
    return {path.parent.name[:2]: path.parent.name for path in sorted(LABS.glob("[0-9][0-9]-*/en.md"))}


def lab(id: str, language: str | None = None) -> Lesson:
    return _read_lab(lab_slugs()[id], language or current_language())


@cache
def _read_lab(slug: str, language: str) -> Lesson:
    path = LABS / slug / f"{language}.md"
    return replace(reading.read(path.read_text(encoding="utf-8"), str(path), _supplies(), slug), kind="lab")


def _head(path: Path) -> dict[str, str]:
    return dict(re.findall(r"(?m)^(\w+): (.*)$", path.read_text(encoding="utf-8").split("---\n")[1]))


def lesson_of(question_id: str, own: Iterable[Lesson] = ()) -> Lesson | None:
    """The lesson that a question's id names, among a teacher's `own` and the course's."""
    id = question_id.partition(".")[0]
    return next((each for each in own if each.id == id), None) or (lesson(id) if id in slugs() else None)


def question(id: str, seed: int | None = None, own: Iterable[Lesson] = ()) -> Question:
    """What a hand-in means by this id and seed. A course lesson's is in the current language."""
    if (home := lesson_of(id, own)) is None:
        raise DojinError(t("exercises.unknown_id", given=brief(id)))
    return home.question(id.partition(".")[2], seed)


def read_lesson(
    source: PathLike | bytes, name: str = "", *, folder: Path | None = None, stored: bool = False
) -> Lesson:
    """A teacher's lesson, from its file or the file's content. `name` stands for the file in messages.

    Pictures come from beside the file, or from `folder`. A copy that is `stored` with pupils' work opens
    even if a line of it could mean two things.
    """
    if not isinstance(source, bytes):
        folder = folder or as_path(source).parent
        _check_for_hidden_ending(as_path(source))
    content = source if isinstance(source, bytes) else read_bytes(source)
    name = name or (t("course.a_lesson") if isinstance(source, bytes) else str(source))
    try:
        text = parse_text(content)
    except DojinError as error:
        raise DojinError(f"{name}: {error}") from None
    return reading.read(text, name, _supplies(), folder=folder, stored=stored)


def _check_for_hidden_ending(path: Path) -> None:
    """Notepad saves cold.md as cold.md.txt, and Windows doesn't show it."""
    for twin in (f"{path}.txt", f"{path}.md"):
        if not os.path.lexists(path) and os.path.lexists(twin):
            raise DojinError(t("format.hidden_ending", name=path, found=twin))


@cache
def _read(slug: str, language: str) -> Lesson:
    path = FOLDER / slug / f"{language}.md"
    strand, place = _places().get(int(slug[:2]), ("", None))
    read = reading.read(path.read_text(encoding="utf-8"), str(path), _supplies(strand), slug)
    return replace(read, place=place)


@cache
def _heads(language: str) -> list[dict[str, str]]:
    """In the course's order."""
    heads = [_head(FOLDER / slug / f"{language}.md") for slug in slugs().values()]
    return sorted(heads, key=lambda each: int(each["order"]))


@cache
def _places() -> dict[int, tuple[str, int]]:
    """Each lesson's unit and its place there, by id. Checks have none, and the rules are lesson 0.

    Only the heads are looked at: a lesson names others while it is being read.
    """
    places: dict[int, tuple[str, int]] = {}
    so_far: Counter[str] = Counter()
    for each in _heads("en"):
        if "kind" in each:
            continue
        if places:
            so_far[each["strand"]] += 1
        places[int(each["id"])] = each["strand"], so_far[each["strand"]]
    return places


def _mention(home: str, id: int) -> str:
    """What a lesson of the unit `home` calls another."""
    if id not in _places():
        return lesson(id).title if f"{id:02}" in slugs() else t("course.name.mention", place=id)
    strand, place = _places()[id]
    if strand == home or place == 0:
        return t("course.name.mention", place=place)
    return t("course.name.mention_unit", place=place, unit=t(f"course.strand.{strand}"))


@cache
def _figures(id: str) -> Mapping[str, Any]:
    """Only ever the installed course's own Python, whoever asks for it."""
    if id in slugs() and (script := FOLDER / slugs()[id] / "figures.py").is_file():
        return run_path(str(script))
    return {}


def _supplies(strand: str = "") -> reading.Supplies:
    return reading.Supplies(toys.checked, _figures, partial(_mention, strand))
