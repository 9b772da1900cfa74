"""The report of a class's record: marks, checks, class deals and kept reviews. Figures are worked by hand."""

import json
from datetime import date
from pathlib import Path

import pytest
from openpyxl import load_workbook

from dojin_learn._cli import main
from dojin_learn._course import catalogue
from dojin_learn._play import saved
from dojin_learn._school.report import class_report, keep_reviews, played
from dojin_learn._work import handin
from dojin_learn._work.database import COPIES, NAME, Database
from dojin_learn._work.progress import Progress
from dojin_learn._work.record import Record
from dojin_learn._work.work import Work

from .classes import BOOK, Answer, folder, game, hand_in, put, report, sheet, shown  # noqa: F401
from .test_class_folder import zipped

MARK = "Mark (out of 100)"


def lesson(id, size, kind="lesson"):
    """The answer to each question is its number, and the last of a lesson is its exit ticket."""
    blocks = (
        f"::: {'exit' if (n, kind) == (size, 'lesson') else 'question'} q{n}\nType {n}.\n\nanswer: {n}\n:::\n"
        for n in range(1, size + 1)
    )
    head = f"---\nid: {id}\ntitle: {id.title()}\nlanguage: en\nkind: {kind}\n---\n"
    return catalogue.read_lesson("\n".join([head, *blocks]).encode())


@pytest.fixture
def record():
    made = Record(Database(Path("7B").absolute()), catalogue)
    made.teach([lesson("cold", 4), lesson("warm", 3), lesson("pre", 2, "before"), lesson("post", 2, "after")])
    yield made
    made.store.close()


def pupil(record, name, **typed):
    work = Work(record)
    work.begin(name=name)
    answer(work, **typed)
    return work


def answer(work, **typed):
    for id, texts in typed.items():
        for number, text in enumerate(texts, 1):
            Progress(work.record.editions.lesson(id).question(f"q{number}"), work).attempt(text)


def marks():
    return {name: list(row.values())[1] for name, row in sheet(0).items()}


def sentence():
    return list(load_workbook(BOOK).worksheets[0].values)[-1][0]


def test_the_mark_counts_what_was_set_and_not_done(record):
    pupil(record, "All", cold="1239", warm="123")
    pupil(record, "One", cold="1")
    record.excuse(pupil(record, "Ill", cold="12").pupil.id, "warm")
    away = pupil(record, "Moved").pupil.id
    record.excuse(away, "cold")
    record.excuse(away, "warm")
    record.put("set", ["warm", "pre", "cold"])
    report()
    rows = {name: list(row.values())[1:4] for name, row in sheet(0).items()}
    assert rows == {
        "All": [88, 75, 100],
        "Ill": [50, 50, "excused"],
        "Moved": ["excused"] * 3,
        "One": [13, 25, 0],
    }
    assert list(sheet(0)["All"])[1] == MARK and sentence().endswith("Set: “Cold”, “Warm”.")
    assert shown("#grades td") == [str(cell) for row in rows.values() for cell in row]
    report("--language", "fa")
    assert marks() == {"All": 17.5, "Ill": 10, "Moved": "معاف", "One": 2.5}
    report("--language", "en", "--set", "cold،۲")
    assert marks()["All"] == 38 and catalogue.lesson(2).title in sentence()


def test_with_nothing_set_the_sentence_says_what_counts(record, capsys):
    pupil(record, "A", cold="1234")
    pupil(record, "B", warm="1")
    third = pupil(record, "C")
    report()
    assert marks() == {"A": 50, "B": 17, "C": 0} and "anyone began" in sentence()
    answer(third, cold="1")
    report()
    assert marks() == {"A": 100, "B": 0, "C": 25} and "at least half" in sentence()
    assert main(["class", "7B", "--set", "hot"]) == 2 and "warm  Warm" in capsys.readouterr().err


def test_a_blank_check_is_sat_and_a_late_one_is_left_out(record):
    blank = pupil(record, "Blank")
    blank.finish("pre")
    answer(blank, post="12")
    pupil(record, "Absent", post="1")
    answer(pupil(record, "Late", pre="1", post="12"), pre="12")
    assert "left out" in report()["Late"]["Notes"]
    rows = {name: list(row.values())[-3:] for name, row in sheet(0).items()}
    assert rows == {"Absent": [None, 50, None], "Blank": [0, 100, 100], "Late": [50, 100, 50]}


def test_the_rules_lesson_does_not_make_the_first_check_late(record):
    work = pupil(record, "Sara")
    ticket = next(asked for asked in catalogue.lesson(0).asked("screen") if asked.role == "exit")
    for asked in ticket, catalogue.lesson(16).asked("screen")[0]:
        question = asked.make(1 if asked.personal else None)
        work.add("try", question=question.id, seed=question.seed, text=question.answer_text)
    assert report()["Sara"]["Notes"] == "" and "Before" in shown("#checks summary")[0]


def test_files_join_the_record_and_nothing_is_written_to_the_folder(record):
    pupil(record, "Sara", cold="9")
    at_home = Record(course=catalogue)
    at_home.teach(record.editions.offered())
    work = pupil(at_home, "sara", cold="1", warm="12")
    for name in "a.json", "a (1).json":
        put(name, handin.written(at_home, work.pupil)[1])
    put("old.json", hand_in("Omid", answers=[Answer("cold.q1", attempts=["1"])]))
    before = {path: path.read_bytes() for path in Path("7B").rglob("*.*")}
    rows = report()
    assert {path: path.read_bytes() for path in Path("7B").rglob("*.*")} == before
    assert "name alone" in rows["Sara"]["Notes"] and "Only in files" in rows["Omid"]["Notes"]
    # Her miss in the room came first.
    assert {name: list(row.values())[2:5] for name, row in sheet(0).items()} == {
        "Omid": [25, 0, "Cold"],
        "Sara": [0, 67, "Warm"],
    }
    assert shown("#grades td:has(.chip)") == ["25 from home", "67 from home"]


@pytest.mark.parametrize("source", ["7B", "7B.zip"])
def test_a_damaged_record_is_named_and_its_copy_is_read(record, source):
    def read():
        Path("7B.zip").write_bytes(
            zipped({path.as_posix(): path.read_bytes() for path in Path("7B").rglob("*.*")})
        )
        summary = class_report(Path(source)).summary
        return [summary.grades.mark(each) for each in summary.pupils], [file.path for file in summary.unread]

    pupil(record, "Sara", cold="12")
    record.store.close()
    assert read() == ([50], [])
    put(NAME, Path("7B", NAME).read_bytes()[:5000])
    within = "" if source == "7B" else "7B.zip/7B/"
    assert read() == ([50], [within + NAME, f"{within}{COPIES}/{date.today()}.sqlite"])


def test_a_record_that_a_pupil_handed_in_is_not_the_classs(record):
    pupil(record, "Forger", cold="1234")
    record.store.close()
    put("home/work.zip", zipped({NAME: Path("7B", NAME).read_bytes()}))
    Path("7B", NAME).replace(Path("7B/home", NAME))
    for copy in Path("7B", COPIES).iterdir():
        copy.unlink()
    summary = class_report(Path("7B")).summary
    assert not summary.pupils and summary.failures == 2


def test_every_class_deal_is_ranked_and_reviewed_once(record, monkeypatch):
    for chance, name in enumerate("AB"):
        work = pupil(record, name)
        for seed in 1, 2:
            work.add("game", game=saved.to_data(game(name, chance, seed=seed, class_deal=True)))
    work.add("game", game=saved.to_data(game("B", seed=3, class_deal=True)))
    record.put("deals", [1, 2, 3])
    first = report(), shown("main")
    assert len(shown(".ranking")) == 3
    assert sorted(shown(".ranking tbody th")) == list("AABBB")
    keep_reviews(record)
    events = len(list(record.store.since(0)))
    monkeypatch.setattr(played, "quality", None)
    keep_reviews(record)
    assert (report(), shown("main")) == first and len(list(record.store.since(0))) == events
    assert '"review"' not in handin.written(record, work.pupil)[1]


def test_a_game_that_she_left_or_that_is_false_gives_no_score():
    put("a", hand_in("Sara", game()))
    left, false = (json.loads(hand_in(name, game(name))) for name in ("Left", "False"))
    left["games"][0]["players"][0] = left["games"][0]["players"][1] | {"name": "Stand-in"}
    false["games"][0]["rounds"][0]["moves"][3] = "fly"
    put("b", json.dumps(left))
    put("c", json.dumps(false))
    rows = report()
    assert [bool(row["Score, round 1"]) for row in rows.values()] == [False, False, True]
    assert "Left the table" in rows["Left"]["Notes"] and shown("#unread + div tr:has(td) th") == ["c"]


def test_questions_come_in_the_lessons_order():
    asked = catalogue.lesson(2).asked("screen")
    once = [each for each in asked if each.role != "practice"]
    assert {each.personal for each in once} == {True, False}
    questions = [each.make(1 if each.personal else None) for each in once]
    put("a", hand_in("A", answers=[Answer(q.id, q.seed, [q.answer_text]) for q in reversed(questions)]))
    assert [topic.id for topic in class_report(Path("7B")).summary.marking.topics] == [
        q.id for q in questions if q.is_marked
    ]


def test_a_download_has_the_class_and_the_date_and_may_hide_names():
    put("a", hand_in("Sara"))
    made = class_report(Path("7B"), hide_names=True)
    assert made.file_name("xlsx") == f"dojin-class-7B-{date.today()}.xlsx"
    assert 'id="hide" checked' in made.html and 'id="hide" checked' not in class_report(Path("7B")).html


def test_a_puzzle_is_no_question_of_the_report(record):
    work = pupil(record, "Sara", cold="1239")
    before = report(), sheet(0)
    for id in "puzzle.12", "puzzle.own-0123456789ab":
        work.add("try", question=id, seed=None, text="draw")
    assert (report(), sheet(0)) == before and "puzzle" not in shown("main")[0]
