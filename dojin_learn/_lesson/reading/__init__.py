"""Reads a lesson file into the model. The file is a stranger's text, and no code in it is run."""

import re
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from ..._base.errors import DojinError
from ..._base.text import current_language, languages, speaking, t
from ..model import Lesson
from .body import Body, ToyOptions
from .faults import Findings, LineError, fault, faults_so_far, gathering, reading_on
from .lets import Scope
from .lines import LONGEST_LINE, Line, Settings, folded, keyword, name_in, unquoted
from .pictures import gathered
from .prose import Mention
from .sections import head_and_body, lines_of, sections
from .sentences import filled

MOST_LETTERS = 100_000
SEEDS_TRIED = 20
_WORDS = ("title", "goal", "needs")
_HEAD = ("id", "language", *_WORDS, "standards", "textbook", "strand", "order", "kind", "figures")


class Supplies(NamedTuple):
    """What the layers above offer to a lesson."""

    toy_options: ToyOptions
    figures: Callable[[str], Mapping[str, Any]]  # what a course lesson's Python defines, by the lesson's id
    mention: Mention


def read(
    text: str,
    name: str,
    supplies: Supplies,
    slug: str = "",
    *,
    folder: Path | None = None,
    stored: bool = False,
) -> Lesson:
    """A `LessonError` has all of the file's faults, under its `name`. Pictures come from `folder`.

    The course's lessons have a `slug`, and their tests try the seeds. A lesson that is `stored` with
    pupils' work is not refused for what could mean two things.
    """
    findings, lesson = Findings(with_doubts=not stored), None
    with speaking(_guessed_language(text)), gathering(findings), ExitStack() as language:
        try:
            if len(_without_pictures(text)) > MOST_LETTERS:
                raise DojinError(t("format.too_big", file=name, most=MOST_LETTERS))
            head_lines, _ = head_and_body(lines_of(text[:MOST_LETTERS]))
            head = Settings.read(head_lines, _HEAD)
            with reading_on(1):
                language.enter_context(speaking(_language(head) or current_language()))
            text, short, data = gathered(text, folder)
            if len(short) > MOST_LETTERS:
                raise fault(1, "too_big", file=name, most=MOST_LETTERS)
            lesson = _lesson(head, head_and_body(lines_of(short))[1], supplies, slug, text, data)
        except LineError as error:
            findings.add(error)
        if findings.by_line or not lesson:
            raise findings.error(name)
    return lesson


def _without_pictures(text: str) -> str:
    return re.sub(r"\(data:image/[\w+]+;base64,[A-Za-z0-9+/=]+", "(", text)


def _guessed_language(text: str) -> str:
    """Until the head says."""
    words = _without_pictures(text)[:MOST_LETTERS]
    return "fa" if 3 * len(re.findall("[\u0620-\u06cc]", words)) > len(words) else current_language()


def _language(head: Settings) -> str | None:
    if not (given := folded(head.text("language"))):
        return None
    if (code := keyword("languages", given) or given.partition("-")[0]) in languages():
        return code
    raise fault(head.found["language"].number, "not_one_of", given=given, known=", ".join(languages()))


def _lesson(
    head: Settings, lines: list[Line], supplies: Supplies, slug: str, text: str, pictures: dict[str, str]
) -> Lesson:
    if not head.text("id") or not head.text("title"):
        raise fault(1, "no_head")
    for line in (*head.found.values(), *lines):
        if len(line.text) > LONGEST_LINE:
            raise fault(line.number, "long_line", most=LONGEST_LINE)
    id = name_in(head.found["id"])
    if not slug and (id.isdigit() or id in ("sums", "own")):
        raise fault(head.found["id"].number, "taken_id", given=id)
    kind: Any = head.choice("kind", "kinds", "lesson")
    scope = Scope()
    borrowed = head.whole("figures", 0, 99)
    scope.take(supplies.figures(id if borrowed is None else f"{borrowed:02}"))
    body = Body(
        id, current_language(), kind, scope, supplies.toy_options, supplies.mention, pictures, bool(slug)
    )
    body.read(list(sections(lines)))
    words = {
        key: filled(Line(line.number, unquoted(line.text)), body.calculator)
        for key, line in head.found.items()
        if key in _WORDS
    }
    lesson = Lesson(
        id=id,
        title=words["title"],
        language=body.language,
        slug=slug,
        kind=kind,
        strand=head.text("strand"),
        order=head.whole("order", 0, 10_000) or 0,
        goal=words.get("goal", ""),
        needs=words.get("needs", ""),
        standards=head.text("standards"),
        textbook=head.text("textbook"),
        plan=tuple(body.plan),
        watch_for=tuple(body.watch_for),
        setup="\n".join(body.setup),
        blocks=tuple(body.blocks),
        retired=tuple(body.retired),
        text=text,
    )
    for asked in () if slug else lesson.asked(retired=True):
        faults = faults_so_far()
        for seed in [*([] if asked.personal else [None]), *range(SEEDS_TRIED * asked.varies)]:
            with reading_on(asked.line):
                body.makers[asked.name].strictly(seed, body.budget)
            if faults_so_far() > faults:
                break
    return lesson
