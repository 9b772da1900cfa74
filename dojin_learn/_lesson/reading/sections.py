"""Cuts a lesson file into its head, its prose, its `:::` blocks and its Python."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from mdit_py_plugins.container import container_plugin

from ..._base.text import plain
from .faults import MOST_FAULTS, doubt, fault, faults_so_far, reading_on, report
from .lines import Line, folded, keyword, one_of

# Direction marks, control characters, and the private letters that stand for figures while prose is parsed.
_INVISIBLE = re.compile("[\0-\x08\x0b-\x1f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ue000-\ue003]")
_PARSER = MarkdownIt("commonmark", {"html": False}).disable(["code", "inline"])
container_plugin(_PARSER, "block", validate=lambda *_: True)
_MOST_LINES_AGAIN = 10_000  # each block that is not closed has the rest of the file read again
_BROKEN_MARK = re.compile(r"\s*(?:(::|;;;|؛؛؛|: : :)|[:;]\s*(\w+) \S+$)")
_TICKED = re.compile(r"\s*(?:[-*+•–]\s*)?\[\s*[xX×✓✔]\s*\](?!\()")
_LABEL = re.compile(r"\s*([^\WA-Z]+)(?: [-−\d]+)?\s*:")


class Section(NamedTuple):
    kind: str  # "prose", "python", or a block's keyword
    label: Line  # what follows the keyword
    lines: list[Line]


def lines_of(text: str) -> list[Line]:
    visible = _INVISIBLE.sub("", text).replace("\xa0", " ")
    return [Line(number, line.rstrip()) for number, line in enumerate(visible.split("\n"), 1)]


def head_and_body(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    rules = [at for at, line in enumerate(lines) if re.fullmatch(r"[-\s]+", plain(line.text))][:2]
    if len(rules) < 2 or any(line.text for line in lines[: rules[0]]):
        raise fault(1, "no_head")
    return lines[rules[0] + 1 : rules[1]], lines[rules[1] + 1 :]


def sections(lines: list[Line]) -> Iterator[Section]:
    """In order. Prose is cut at each heading, too."""
    done = 0
    for token in _PARSER.parse("\n".join(_flush_left(line.text) for line in lines) + "\n"):
        language, _, label = folded(token.info).strip().partition(" ")
        is_python = token.type == "fence" and keyword("blocks", language) == "python"
        if token.level or not token.map:
            continue
        start, end = token.map
        if token.type == "fence" and not lines[end - 1].text.strip().startswith(token.markup):
            report(fault(lines[start].number, "not_closed", mark=token.markup))
        if is_python or token.type in ("container_block_open", "heading_open"):
            yield from _prose(lines[done:start])
            done = start
        if is_python:
            code = [Line(lines[start].number, token.content.strip("\n"))]
            yield Section("python", Line(lines[start].number, label.strip()), code)
            done = end
        elif token.type == "container_block_open":
            opening, inside = Line(lines[start].number, token.info.strip()), lines[start + 1 : end]
            # A block that lacks its end stops where the next begins, and the rest is read afresh.
            marks = (at for at, line in enumerate(inside) if line.text.lstrip().startswith(":::"))
            cut = next(marks, None) if opening.text else 0
            with reading_on(opening.number):
                yield _block(opening, inside, cut is None and end < len(lines))
            if cut is not None:
                if faults_so_far() * len(lines) < _MOST_LINES_AGAIN and faults_so_far() < MOST_FAULTS:
                    yield from sections(lines[start + 1 + cut :])
                return
            done = end + 1
    yield from _prose(lines[done:])


def _flush_left(text: str) -> str:
    """An indented `:::` would belong to a list above it."""
    return text.lstrip() if text.lstrip().startswith(":::") else text


def _prose(lines: list[Line]) -> Iterator[Section]:
    if first := next((line for line in lines if line.text), None):
        _check_is_prose(lines)
        yield Section("prose", Line(first.number, ""), lines)


def _check_is_prose(lines: list[Line]) -> None:
    """A question whose block never opened would be printed with its answer."""
    fenced, labels = False, dict[str | None, Line]()
    for line in lines:
        fenced ^= line.text.lstrip().startswith("```")
        if fenced:
            continue
        if (mark := _BROKEN_MARK.match(line.text)) and (mark[1] or keyword("blocks", mark[2])):
            doubt(fault(line.number, "three_colons", given=line.text.strip()))
        elif _TICKED.match(line.text):
            doubt(fault(line.number, "outside", given=line.text.strip()))
        elif label := _LABEL.match(line.text):
            labels.setdefault(keyword("fields", label[1]), line)
    # A worked example has "Answer:", and in Persian no capital tells that from the label.
    if (answer := labels.get("answer")) and (
        answer.text.lstrip()[0].islower() or labels.keys() & {"hint", "wrong"}
    ):
        doubt(fault(answer.number, "outside", given=answer.text.strip()))


def _block(opening: Line, lines: list[Line], closed: bool) -> Section:
    if not opening.text:
        raise fault(opening.number, "nothing_open")
    if not closed:
        raise fault(opening.number, "not_closed", mark=":::")
    words = opening.text.split()
    length = 2 if keyword("blocks", " ".join(words[:2])) else 1
    kind = one_of("blocks", Line(opening.number, " ".join(words[:length])))
    return Section(kind, Line(opening.number, " ".join(words[length:])), lines)
