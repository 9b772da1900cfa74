"""One row a pupil, as a CSV and as a workbook. Numbers are numbers, and all that a pupil typed is text."""

import csv
import re
from collections.abc import Mapping
from decimal import Decimal
from io import BytesIO, StringIO

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from ..._base.text import END_ISOLATE, LEFT_TO_RIGHT, OWN_DIRECTION, direction, listing, rounded, t
from . import advice
from .advice import percentage
from .marking import Topic
from .played import Split
from .roll import Pupil
from .summary import Summary

Cell = str | int | Decimal | None
Table = list[list[Cell]]  # the headings first
Columns = list[tuple[str, Mapping[Pupil, Cell]]]
_NAME_WIDTH, _WIDTH, _TALLEST_ROW = 26, 16, 409
_EXCEL_ROUNDS_FROM = 10**15  # so a longer seed is written as text


def as_csv(summary: Summary) -> bytes:
    text = StringIO()
    rows = ([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in _details(summary))
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def gradebook(summary: Summary) -> bytes:
    content = BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top", "bottom": 1})
        for name, make in SHEETS.items():
            table = make(summary)
            if len(table[0]) == 1 and make is not _marks:  # only names: the class has no such work
                continue
            sheet = book.add_worksheet(t(f"report.sheets.{name}"))
            if direction() == "rtl":
                sheet.right_to_left()
            sheet.freeze_panes(1, 1)
            sheet.autofilter(0, 0, len(table) - 1, len(table[0]) - 1)
            sheet.set_column(0, 0, _NAME_WIDTH)
            sheet.set_column(1, len(table[0]) - 1, _WIDTH)
            sheet.set_row(0, 90)
            for row, cells in enumerate(table):
                for column, cell in enumerate(cells):
                    if isinstance(cell, int | Decimal) and abs(int(cell)) < _EXCEL_ROUNDS_FROM:
                        sheet.write_number(row, column, cell)
                    elif cell:
                        sheet.write_string(row, column, _for_a_cell(str(cell)), None if row else heading)
            if make is _marks:
                _write_under(table, summary.grades.sentence, book, sheet)
    return content.getvalue()


def _write_under(table: Table, sentence: str, book: Workbook, sheet: Worksheet) -> None:
    """Past an empty row, so that sorting leaves it alone. Excel fits no merged cell's height by itself."""
    row, last = len(table) + 1, min(len(table[0]) - 1, 6)
    paragraph = book.add_format({"text_wrap": True, "valign": "top"})
    if last:
        sheet.merge_range(row, 0, row, last, "", paragraph)
    sheet.write_string(row, 0, _for_a_cell(sentence), paragraph)
    lines = 2 + len(sentence) // (_NAME_WIDTH + last * _WIDTH)
    sheet.set_row(row, min(15 * lines, _TALLEST_ROW))


def _marks(summary: Summary) -> Table:
    """The mark to report and each lesson's part in it; then the exit tickets and the checks."""
    grades, pupils, excused = summary.grades, summary.pupils, t("report.grades.excused")

    def shown(mark: Decimal | None) -> Cell:
        return excused if mark is None and grades.scores else mark

    columns: Columns = [
        (t("report.grades.mark", top=grades.scale.top), {p: shown(grades.mark(p)) for p in pupils})
    ]
    for lesson in grades.scores:
        title = t("report.gradebook.lesson", title=lesson.heading(), top=grades.scale.top)
        columns.append((title, {pupil: shown(grades.in_lesson(pupil, lesson)) for pupil in pupils}))
    home = {p: listing([each.heading() for each in own]) for p in pupils if (own := grades.from_home(p))}
    columns.append((t("report.gradebook.home"), home))
    for tickets in reversed(advice.tickets(summary.marking)):
        passed = dict.fromkeys(tickets.passed, 1) | dict.fromkeys(tickets.others, 0)
        columns.append((t("report.gradebook.exit", title=tickets.section.title), passed))
    for gain in advice.gains(summary.marking):
        before, after = ({each: percentage(share) for each, share in check.items()} for check in gain[1:])
        parts = {"before": before, "after": after, "gain": {p: after[p] - before[p] for p in gain.both}}
        columns += [(t(f"report.gradebook.{key}", title=gain.title), cells) for key, cells in parts.items()]
    return _table(pupils, columns)


def _answers(summary: Summary) -> Table:
    """Counts for every lesson, set or not. A share of what she answered would flatter one right answer."""
    marking, columns = summary.marking, Columns()
    for section in (each for each in marking.sections if each.kind == "lesson"):
        tallies = {each: tally for each in summary.pupils if (tally := marking.tally(each, section)).answered}
        for key in "answered", "first":
            cells = {pupil: getattr(tally, key) for pupil, tally in tallies.items()}
            columns.append((t(f"report.gradebook.{key}", title=section.title), cells))
    return _table(summary.pupils, columns)


def _table(pupils: list[Pupil], columns: Columns) -> Table:
    """Without the columns that are nobody's."""
    columns = [(title, cells) for title, cells in columns if cells]
    head: list[Cell] = [t("report.columns.name"), *(title for title, _ in columns)]
    return [head, *([each.name, *(cells.get(each) for _, cells in columns)] for each in pupils)]


def _details(summary: Summary) -> Table:
    """The CSV's columns, which teachers' own spreadsheets rely on."""
    topics = [topic for topic in summary.marking.topics if topic.question]
    parts = [t(f"report.parts.{part}") for part in Split._fields]
    head: list[Cell] = [t(f"report.columns.{name}") for name in ("name", "seed", "rounds")]
    head += [t(f"report.columns.{span}", part=part) for span in ("all_rounds", "round_one") for part in parts]
    head += [t(f"report.columns.{name}") for name in ("answered", "right", "first")]
    head += [*map(_heading, topics), t("report.columns.notes"), t("report.columns.files")]
    return [head, *(_row(summary, pupil, topics) for pupil in summary.pupils)]


def _row(summary: Summary, pupil: Pupil, topics: list[Topic]) -> list[Cell]:
    game = summary.games.counted.get(pupil)
    rounds = game.rounds if game else []
    tries = (topic.tries.get(pupil) for topic in topics)
    return [
        pupil.name,
        game.seed if game else None,
        len(rounds),
        *_split(rounds),
        *_split(rounds[:1]),
        *summary.marking.tally(pupil),
        *(sum(each.standing.mark in ("first", "later") for each in own) if own else None for own in tries),
        " ".join(summary.notes(pupil)),
        " | ".join(pupil.files),
    ]


def _split(rounds: list[Split]) -> list[Cell]:
    if not rounds:
        return [None] * len(Split._fields)
    return [part if isinstance(part, int) else Decimal(rounded(part, 2)) for part in Split.of(rounds, 2)]


def _heading(topic: Topic) -> str:
    prompt = " ".join(topic.prompt.split())
    key = "report.columns.practice" if topic.varies else "report.columns.question"
    return t(key, number=topic.number, prompt=prompt if len(prompt) <= 80 else prompt[:79] + "…")


def _one_line(text: str) -> str:
    """Excel draws isolates as boxes. The older left-to-right mark keeps a minus sign on the left as well."""
    text = text.replace(LEFT_TO_RIGHT, "\u200e").replace(OWN_DIRECTION, "").replace(END_ISOLATE, "")
    return re.sub(r"[\x00-\x1f\x7f]", " ", text)


def _for_a_cell(text: str) -> str:
    """XlsxWriter copies `<r>…</r>` into the workbook as XML, and fails on half an emoji."""
    return _one_line(text).encode(errors="replace").decode() + " " * ("</r>" in text)


def _as_text(text: str) -> str:
    """An apostrophe before what a spreadsheet would take for a formula, a number or a date."""
    # Where the list separator is a semicolon, Excel starts a new cell after each.
    line = re.sub(r'([;؛])(?=[\s"]*[-=+@])', r"\1'", _one_line(text))
    return f"'{line}" if re.match(r"\s*([-=+@＝＋－＠\d]|[.(]\d|(true|false)\s*$)", line, re.I) else line


SHEETS = {"gradebook": _marks, "details": _details, "answers": _answers}
