"""Sorts the lines of a question's block. Each is a known label, words, or a fault."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise

from ..._base.text import plain
from ..grammar.tree import Node
from ..kinds.kind import Entry
from .faults import LineError, doubt, fault, reading_on
from .lets import Let, condition, read_let
from .lines import Line, Settings, folded, keyword, mentioned, misspelt, spelled, spellings
from .pictures import PICTURE
from .sentences import PIECE

_OWN = ("like", "cell", "level", "size", "questions", "only", "retired")  # not handed on by `like`
_SETTINGS = ("answer", "within", "form", "skill", "cards", "shuffle", *_OWN)
_TEXTS = ("wrong", "hint", "solution", "figure", "solution_figure")
_OPTION = re.compile(r"\s*\S?\s*\[(?!\[)(\s*\S?\s*|\s*\d+\s*|\s*\S+ .*?)\](?![\](])\s*(.+)")
_LISTED = re.compile(
    r"(?:[-*+•–]|\(?(?:[a-zA-Z]|\d|الف|[بپتجد])\)|[a-fA-F\d]\.|(?:الف|[بپتجد]) ?[-.]) +(\S.*)"
)
_WITHOUT_COLON = re.compile(r"(\S+?)(?: ?[=;؛]| [-–—] | (?=[-−]?\d|\[\[))")
_LABEL = re.compile(r"([^\W\d][\w\u200c-]*(?: [\w\u200c]+)?) *:(?!//|=)\s*\S")


@dataclass
class QuestionText:
    number: int
    settings: Settings = field(default_factory=Settings)
    lets: list[Let] = field(default_factory=list)
    entries: dict[str, list[Entry]] = field(default_factory=dict)  # by keyword; "prompt", "table", "option"
    of_fractions: bool = False  # its words speak of fractions or chances, so ۲/۵ is no decimal

    def __getitem__(self, key: str) -> list[Entry]:
        return self.entries.get(key, [])

    def add(self, key: str, entry: Entry) -> Entry:
        self.entries.setdefault(key, []).append(entry)
        return entry

    def like(self, model: QuestionText) -> QuestionText:
        """With the model's lines wherever it has none of that kind. A `let` replaces one of the same name."""
        own = {name for let in self.lets if let.kind == "let" for name in let.names}
        lets = [let for let in model.lets if let.kind == "let" or (let.kind == "where" and not own)]
        place = next((at for at, let in enumerate(lets) if own & set(let.names)), len(lets))
        lets[place:] = self.lets + [let for let in lets[place:] if not own & set(let.names)]
        handed_on = {key: line for key, line in model.settings.found.items() if key not in _OWN}
        return replace(
            self,
            settings=Settings(handed_on | self.settings.found),
            lets=lets,
            entries=model.entries | self.entries,
            of_fractions=self.of_fractions or model.of_fractions,
        )


def read_question(number: int, lines: list[Line]) -> QuestionText:
    sorter = _Sorter(number, lines)
    for line in lines:
        with reading_on(line.number):
            sorter.take(Line(line.number, line.text.strip()))
    sorter.finish()
    return sorter.question


class _Sorter:
    def __init__(self, number: int, lines: list[Line]) -> None:
        written = "\n".join(line.text for line in lines)
        has_slash = re.search("[۰-۹٠-٩]/", written)
        self.question = QuestionText(number, of_fractions=bool(has_slash and mentioned("topics", written)))
        self._rows = _table_rows(lines)
        self._running: tuple[str, Entry] | None = None  # the words that a next line goes on with
        self._listed: list[Line] = []  # lines of the prompt that look like options
        self._capital_lets: list[Let] = []

    def take(self, line: Line) -> None:
        question, running, self._running = self.question, self._running, None
        if not line.text:
            return
        if let := read_let(line, slash_is_fraction=question.of_fractions):
            question.lets.append(let)
            if line.text.startswith("Let "):
                self._capital_lets.append(let)
        elif line.number in self._rows:
            question.add("table", Entry(line.number, line.text))
        elif option := _option(line):
            self._running = "option", question.add("option", option)
        elif labelled := _labelled(line):
            self._file(*labelled)
        elif running:
            self._running = running
            self._go_on(*running, line)
        elif any(map(question.__getitem__, ("option", "wrong", "hint", "solution"))) or (
            "answer" in question.settings.found and question["prompt"]
        ):
            if label := _LABEL.match(line.text):
                raise _unknown_label(line.number, label[1])
            raise fault(line.number, "not_boxed" if _LISTED.match(line.text) else "stray", given=line.text)
        else:
            self._check_words("prompt", line, starts=True)
            self._running = "prompt", question.add("prompt", Entry(line.number, line.text))

    def _go_on(self, key: str, entry: Entry, line: Line) -> None:
        ends_line = entry.text.endswith("\\")
        if not ends_line:
            self._check_words(key, line, starts=False)
        new_line = ends_line or (key != "option" and _LISTED.match(line.text))
        entry.text = entry.text.removesuffix("\\").rstrip() + ("\n" if new_line else " ") + line.text

    def _check_words(self, key: str, line: Line, *, starts: bool) -> None:
        """A line that is taken for words must not look like a label or an option."""
        if label := _LABEL.match(line.text):
            known = keyword("near_labels", label[1]) or (label[1].islower() and keyword("fields", label[1]))
            lone_word = label[1].islower() and " " not in label[1] and (starts or key == "solution")
            if known or lone_word or key not in ("prompt", "solution"):
                doubt(_unknown_label(line.number, label[1]))
        elif key != "prompt" and (bare := _WITHOUT_COLON.match(line.text)):
            meant = keyword("fields", bare[1])
            if meant in ("answer", "hint", "solution"):
                doubt(fault(line.number, "misspelt", given=bare[1], meant=f"{spelled('fields', meant)}:"))
        if _LISTED.match(line.text):
            if key == "prompt":
                self._listed.append(line)
            elif key in ("option", "reply"):
                doubt(fault(line.number, "not_boxed", given=line.text))

    def _file(self, key: str, entry: Entry) -> None:
        question = self.question
        if key in _SETTINGS:
            question.settings.add(key, entry.number, entry.text)
        elif key == "wrong" and not entry.subject:
            if not question["option"]:
                raise fault(entry.number, "no_reply")
            question["option"][-1].reply = entry
            self._running = "reply", entry
        else:
            question.add(key, entry)
            self._running = None if key.endswith("figure") else (key, entry)

    def finish(self) -> None:
        question = self.question
        items = [found[1] for line in self._listed if (found := _LISTED.match(line.text))]
        lettered = [line for line in self._listed if not re.match(r"[-*+•–]|\d\.", line.text)]
        short = all(len(PIECE.sub("0", item).split()) < 3 for item in items)
        if items and (short if question["option"] else len(items) > 1 and (short or lettered)):
            doubt(fault(self._listed[0].number, "not_boxed", given=self._listed[0].text))
        words = "\n".join(entry.text for entry in question["prompt"])
        for let in self._capital_lets:  # "Let n = 7" may be the question's first words
            name = re.compile(rf"\b{re.escape(let.names[0])}\b", re.IGNORECASE)
            if name.search(PIECE.sub("", words)) and not name.search(" ".join(re.findall(r"\{.*?\}", words))):
                doubt(fault(let.formula.number, "let_or_words", name=let.names[0]))
        self._move_pictures()

    def _move_pictures(self) -> None:
        """Those among the question's or the solution's words go under them."""
        question = self.question
        for key, under in (("prompt", "figure"), ("solution", "solution_figure")):
            for entry in question[key][:]:
                if found := [each[0] for each in PICTURE.finditer(entry.text)]:
                    for picture in found:
                        question.add(under, replace(entry, text=picture))
                    entry.text = PICTURE.sub("", entry.text).strip()
                    if not entry.text:
                        question[key].remove(entry)
        replies = [entry.reply for entry in question["option"] if entry.reply]
        for entry in (
            *question["option"],
            *replies,
            *question["wrong"],
            *question["hint"],
            *question["table"],
        ):
            if PICTURE.search(entry.text):
                doubt(fault(entry.number, "picture_here"))


def _unknown_label(number: int, given: str) -> LineError:
    if meant := keyword("near_labels", given):
        return fault(number, "misspelt", given=given, meant=spelled("fields", meant))
    return fault(number, "unknown_label", given=given)


def cells_of(row: str) -> list[str]:
    """A bar inside a sum or a figure parts no cells."""
    outline = PIECE.sub(lambda found: "0" * len(found[0]), row)
    bars = [at for at, letter in enumerate(outline) if letter == "|"]
    return [row[start + 1 : end].strip() for start, end in pairwise(bars)]


def is_rule(row: str) -> bool:
    return re.fullmatch(r"[-|:\s]+", plain(row)) is not None


def _table_rows(lines: list[Line]) -> set[int]:
    """With no rule under it, `|−7| + |3|` is a sum."""
    rows = {line.number: line.text.strip() for line in lines if re.fullmatch(r"\s*\|.*\|", line.text)}
    found = set()
    for number, row in rows.items():
        cells = [plain(cell) for cell in cells_of(row)]
        between = cells[1::2]
        signs = all(re.match(r"[-+×*÷/=<>≠≤≥,،]+(?: |$)|and$|or$", cell) for cell in between)
        is_sum = len(cells) % 2 and (signs or not re.match(r"\|\s", row)) and (signs or " " in row)
        if not is_sum or is_rule(row) or is_rule(rows.get(number + 1, "")) or number - 1 in found:
            found.add(number)
    return found


def _option(line: Line) -> Entry | None:
    found = _OPTION.fullmatch(line.text)
    if not found or plain(line.text[0]) not in "-*+•[":
        return None
    mark, holds = _split_condition(f" {found[1].strip()}")
    if not holds and not re.fullmatch(r"\d\d?|[x×*✓✔]?", folded(mark)):
        return None
    return Entry(line.number, found[2], folded(mark), _condition(line.number, holds))


def _condition(number: int, text: str) -> tuple[Line, Node] | None:
    return (Line(number, text), condition(Line(number, text))) if text else None


def _labelled(line: Line) -> tuple[str, Entry] | None:
    label, colon, text = line.text.partition(":")
    label, holds = _split_condition(label)
    first, subject = [*label.split(None, 1), "", ""][:2]
    if keyword("fields", first) == "wrong" and (colon or re.match(r"-?\d", plain(subject))):
        if not text.strip():
            raise fault(line.number, "no_reply")
        if re.search(r"\d\s*$", subject) and re.match(r"\s*\d+\s*:", text):
            doubt(fault(line.number, "colon_in_wrong"))
        return "wrong", Entry(line.number, text.strip(), subject, _condition(line.number, holds))
    key = keyword("fields", re.sub(r"\d+$", "", label))  # hints may be numbered
    if colon and key and (key in _TEXTS or (key in _SETTINGS and not holds)):
        if not text.strip() and key in _SETTINGS:
            raise fault(line.number, "empty", name=label)
        return key, Entry(line.number, text.strip(), "", _condition(line.number, holds))
    meant = (
        misspelt("fields", first if re.match(r"-?\d", plain(subject)) else label)
        if text and not key
        else None
    )
    if meant and keyword("fields", meant) in ("answer", "wrong", "hint", "solution"):
        raise fault(line.number, "misspelt", given=label, meant=meant)
    return None


@cache
def _with_condition() -> tuple[re.Pattern[str], re.Pattern[str]]:
    words = {
        key: [w for w, meant in spellings("operators").items() if meant == key] for key in ("if", "else")
    }
    if_, else_ = (re.compile(rf"\s(?:{'|'.join(words[key])})(?=\s)", re.IGNORECASE) for key in words)
    return if_, else_


def _split_condition(label: str) -> tuple[str, str]:
    """`a + b if a > 0`, but not `a if b else c`, nor an `if` between brackets."""
    if_, else_ = _with_condition()
    for last in list(if_.finditer(label))[-1:]:
        before, after = label[: last.start()], label[last.end() :]
        if not else_.search(after) and sum(map(before.count, "([")) <= sum(map(before.count, ")]")):
            return before.strip(), after.strip()
    return label.strip(), ""
