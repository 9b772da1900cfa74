import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
from openpyxl import load_workbook

from dojin_learn import Exercise, Game, Rules, bots
from dojin_learn._base.text import languages, plain
from dojin_learn._cli import main
from dojin_learn._course import catalogue
from dojin_learn._lesson import Prediction
from dojin_learn._play import saved as _saved
from dojin_learn._play.review import weight
from dojin_learn._school.report.summary import summarise
from dojin_learn._work import handin
from dojin_learn._work.progress import Progress
from dojin_learn._work.work import Work

from .classes import BOOK, CASES, PAGE, TABLE, Answer, folder, game, hand_in, page, put, report, sheet, shown  # noqa: F401
from .test_class_folder import zipped


def test_scores_are_replayed_and_split():
    played = game(rounds=2)
    assert len(played.scores) == 2
    put("a.json", json.dumps(json.loads(hand_in("Sara", played)) | {"score": -999, "totals": [-999, 0]}))
    row = report()["Sara"]
    for span, rounds in (("round 1", [1]), ("all rounds", [1, 2])):
        start, choices, luck, penalty, score = (
            Fraction(row[f"{part}, {span}"]) for part in ("Start", "Choices", "Luck", "Penalty", "Score")
        )
        assert start == len(rounds) * 12 * Fraction(76, 15)
        assert start + choices + luck + penalty == score == sum(played.scores[n - 1][0] for n in rounds)
        assert abs(choices - sum(played.review(0, n).choices for n in rounds)) <= Fraction(1, 200)
    assert sheet(1)["Sara"]["Score, all rounds"] == played.totals[0]
    assert "999" not in shown("main")[0]


def test_the_five_costliest_moves_of_round_one():
    games = {name: game(name, chance) for chance, name in enumerate("ABC")} | {"Twin": game("Twin", 0)}
    for name, played in games.items():
        put(name, played)
    put("other", game("Other", 5, seed=8))
    turns = [(weight(turn), turn.number, name) for name in "ABC" for turn in games[name].review().mistakes()]
    report()
    worst = sorted(turns, reverse=True)[:5]
    assert shown("#moves article h3") == [f"{at}Turn {turn}" for at, (_, turn, _) in enumerate(worst, 1)]
    assert shown("#moves article p:last-child") == ["ATwin" if name == "A" else name for *_, name in worst]
    assert "expert's estimate" in shown("#luck")[0]


def test_play_is_ranked_by_the_chance_given_up_and_not_by_the_score():
    for name, bot in ("Expert", bots.expert), ("Simple", bots.simple):
        played = game(name, moves=0)
        while not played.over:
            played.move(bot(played.view()))
        put(name, played)
    put("a", game("Careless"))  # soon so far behind that no move changes her chance
    put("b", game("Elsewhere", seed=8))
    report()
    assert shown(".ranking tbody th") == ["Expert", "Simple", "Careless", "Elsewhere"]
    assert shown(".ranking th + td")[::2] == ["Excellent play", "Still learning"]


def test_a_deck_that_the_expert_cannot_judge_gets_no_verdict():
    played = Game("Sara", bots.simple, seed=1, rules=Rules(deck=dict.fromkeys(range(1, 41), 1), rounds=1))
    while not played.over:
        played.move(played.legal_moves[-1])
    put("a", played)
    report()
    assert shown(".ranking th + td") == ["-"] and "can't judge" in shown("#luck")[0] and not shown("#moves")


def test_an_untidy_folder():
    whole = hand_in("Sara", game("You", 1), sitting="s")
    put("game.json", hand_in("Sara", game("You", 1, moves=6), sitting="s"))
    put("game (1).json", whole)
    put("late/sara.txt", whole.replace("\n", "\r\n").encode("utf-16"))
    put("late/saved.json", game("sara ", 1))
    put("ali.json", game("علی", 2))
    put("school.zip", zipped({"x/ali.json": _saved.to_text(game("علي", 3)), "Thumbs.db": b""}))
    put("lea.json", game("Lea", 4, moves=5))
    put("omar.json", game("Omar", 5, seed=8))
    put("Maya.json", game("You", 6))
    put("Maya (1).json", game("You", 6, moves=20))
    put("second.json", Game(bots.simple, "Tom", "Ann", seed=7))
    bad = {
        ".DS_Store": (b"\0\0\0\1Bud1", "The computer made"),
        "lesson.ipynb": ('{"cells": []}', "notebook"),
        "cut.json": (whole[:500], "cut off"),
        "empty.json": ("", "empty"),
        "photo.png": (b"\x89PNG\r\n", "picture"),
        "list.json": ("[1]", "neither"),
        "note.txt": ("I forgot my file.", "neither"),
        "photo.heic": (b"\0\0\0\x18ftypheic\xff\xfe\xfd", "picture"),
        "bots.json": (Game(bots.simple, bots.simple), "Only bots"),
        "later.json": (whole.replace('"version": 1', '"version": 9', 1), "version 9"),
    }
    for name, (content, _) in bad.items():
        put(name, content)
    rows = report()
    names = ["Lea", "Maya", "Omar", "Sara", "Tom", "علی (1)", "علي (2)"]
    assert [name.replace("sara", "Sara") for name in rows] == names
    lea, maya, omar, sara, _, ali, other_ali = rows.values()
    assert (sara["Files"].count("|"), sara["Notes"]) == (3, "")
    for row, played in (sara, game(chance=1)), (ali, game(chance=2)), (other_ali, game(chance=3)):
        assert int(row["Score, round 1"]) == played.scores[0][0]
    assert "unfinished" in lea["Notes"] and lea["Score, round 1"] == ""
    assert (omar["Seed"], omar["Notes"]) == ("8", "Did not play the class deal.") and omar["Score, round 1"]
    assert "no name" in maya["Notes"] and "different work" in ali["Notes"]
    for name, (_, reason) in bad.items():
        assert re.search(rf"{re.escape(name)}</bdi></span></span></th><td>[^<]*{reason}", page()), name


def test_files_of_one_name_are_joined_unless_their_work_clashes():
    one, two = (Answer(id, attempts=["1"]) for id in ("02.up", "05.mean"))
    put("1", hand_in("Sara", answers=[one], sitting="a"))
    put("2", hand_in("Sara", answers=[two], sitting="b"))
    put("3", hand_in("Ali", answers=[one], sitting="c"))
    put("4", hand_in("Ali", answers=[one], sitting="d"))
    put("5", hand_in("Tom", answers=[one], sitting="d"))
    rows = report()
    assert list(rows) == ["Ali (1)", "Ali (2)", "Sara", "Tom"]
    assert "name alone" in rows["Sara"]["Notes"] and "Ali (2)" in rows["Tom"]["Notes"]


def test_namesakes_with_their_own_numbers_are_two_pupils():
    for tag in "12":
        put(tag, hand_in("Ali", answers=[Answer("01.best", int(tag), ["#1"])], sitting=tag, pupil=tag * 16))
    assert list(report()) == ["Ali (1)", "Ali (2)"]


def test_an_opening_that_two_namesakes_share_does_not_make_them_one():
    put("start", game(moves=0))
    put("one", game(chance=1))
    put("two", game(chance=2))
    assert list(report()) == ["Sara (1)", "Sara (2)"]


def test_the_first_finished_try_at_the_class_deal_counts():
    lesson, first, second = game(seed=1), game(chance=1, class_deal=True), game(chance=2, class_deal=True)
    assert len({played.scores[0][0] for played in (lesson, first, second)}) == 3
    put("a", hand_in("Sara", lesson, game(chance=3, moves=4, class_deal=True), first, second))
    put("b", hand_in("Ali", lesson, second))
    row = report()["Sara"]
    assert int(row["Score, round 1"]) == first.scores[0][0] and "3 times" in row["Notes"]
    assert int(report("--seed", "1")["Sara"]["Score, round 1"]) == lesson.scores[0][0]


def test_a_stacked_deck_is_not_the_class_deal():
    data = _saved.to_data(game("Tom", moves=0))
    data["rounds"][0]["deck"].sort()
    put("tom", json.dumps(data))
    put("a", game("A"))
    put("b", game("B"))
    assert "not the ones that its seed deals" in report()["Tom"]["Notes"]


def test_answers_are_marked_again():
    asked = "sums.subtract 20 -2"
    tries = {"A": ["22"], "B": ["18", "۲۲"], "C": ["۱۸", "18.0"], "D": ["1", "2"], "E": ["?"]}
    for name, attempts in tries.items():
        answers = [Answer(asked, 1, attempts, revealed=name == "D")]
        answers += [Answer("sums.subtract 5 -1", 2, ["4"])] * (name == "A")
        put(name, hand_in(name, answers=answers).replace('"hints"', '"correct": true, "hints"'))
    (topic,) = summarise(Path("7B")).marking.topics
    marks = {pupil.name: [each.standing.mark for each in tries] for pupil, tries in topic.tries.items()}
    assert marks == {"A": ["first", "wrong"], "B": ["later"], "C": ["wrong"], "D": ["shown"]}
    (mistake,) = topic.mistakes
    assert {pupil.name for pupil in mistake.pupils} == set("ABC") and "always lower" in mistake.message
    rows = report()
    assert [[row[c] for c in ("Answered", "Right", "Right at first try")] for row in rows.values()] == [
        list(counts) for counts in ("211", "110", "100", "100", "000")
    ]


@pytest.mark.parametrize("code", languages())
def test_every_question_of_the_course_is_marked_in_either_language(code):
    questions = []
    for lesson in catalogue.lessons():
        questions += [
            each.make(5 if each.personal else None)
            for each in lesson.asked("screen", retired=True)
            if each.is_marked  # votes and explanations have tests of their own
        ]

    def typed(question, text):
        picks = getattr(question, "question", question).picks(text) if question.options else ()
        return " ".join(f"#{pick + 1}" for pick in picks) or text

    right = [Answer(q.id, q.seed, [typed(q, q.answer_text)]) for q in questions]
    wrong = [Answer(q.id, q.seed, [typed(q, text) for text in q.wrong_answers]) for q in questions]
    put("a", hand_in("A", answers=[*right, Answer("99.later", attempts=["1"]), Answer("01.new", 3, ["1"])]))
    put("b", hand_in("B", answers=wrong))
    good, bad = (list(row.values())[13:16] for row in report("--language", code).values())
    counted = [
        q for q in questions if not isinstance(q, Prediction) and catalogue.lesson_of(q.id).kind != "before"
    ]
    assert good == [str(len(counted))] * 3 and bad[1:] == ["0", "0"]
    assert f'lang="{code}"' in page()
    checked = {lesson.strand for lesson in catalogue.lessons() if lesson.kind == "after"}
    assert len(shown("#checks summary small")) == len(checked)
    assert len(shown("#questions .mistake")) == sum(bool(answer.attempts) for answer in wrong)
    assert ["99.later" in shown("#files td")[0], "01.new" in shown("#files td")[1]] == [True, True]


def test_a_teachers_exercises_are_marked_from_the_key(capsys):
    def work(name, answer, *attempts):
        done = Work()
        done.rename(name)
        progress = Progress(Exercise("The mean?", answer, mistakes={5: "A mean need not be a card."}), done)
        for text in attempts:
            progress.attempt(text)
        put(name, handin.written(done.record, done.pupil)[1])

    work("Teacher", "76/15", "5.1")
    work("Exact", "76/15", "76/15")
    work("Card", "76/15", "5")
    work("Forger", 9, "9")  # the key in a pupil's own file counts for nothing
    assert {row["Right"] for row in report().values()} == {"0"} and "--key" in capsys.readouterr().out
    rows = report("--key", "7B/Teacher")
    assert {name: row["Q1: The mean?"] for name, row in rows.items()} == {
        "Card": "0",
        "Exact": "1",
        "Forger": "0",
    }
    assert "A mean need not be a card." in page()


def test_the_version_one_files_are_read():
    put("a", (CASES / "hand-in-v1.json").read_bytes())
    put("b", (CASES / "game-v1.json").read_bytes())
    rows = report("--key", str(CASES / "game-v1.json").replace("game", "hand-in"))
    assert list(rows) == ["Sara"] and "This is the key" in page()
    row = report()["سارا"]
    assert (row["Answered"], row["Right"], row["Right at first try"]) == ("3", "2", "1")


NAMES = [
    "=1+1",
    "+1",
    "-2",
    "@x",
    "007",
    "1/2",
    "TRUE",
    "a;=1",
    "<b>Ali</b>",
    'Ali, "Jr"',
    "{name} [[1]]",
    "نرگس",
    "<r>&</r>",
    "http://a.example",
]


@pytest.mark.parametrize("code", languages())
def test_names_and_answers_stay_text(visitor, code):
    missed = [Answer("sums.subtract 20 -2", seed, ["18"]) for seed in (1, 2)]
    for number, name in enumerate(NAMES):
        answer = Answer("own:1", attempts=["<img src=x>"], prompt='"><script>alert(1)</script>')
        put(f"{number}.json", hand_in(name, game(name, number % 2), answers=[answer, *missed]))
    put("z.zip", zipped({"<i>x": "<i>"}))
    assert set(report("--language", code)) == {*(f"'{name}" for name in NAMES[:7]), "a;'=1", *NAMES[8:]}
    assert TABLE.read_bytes().startswith(b"\xef\xbb\xbf") and "\u2068" not in TABLE.read_text("utf-8")
    for book in load_workbook(BOOK):
        assert bool(book.sheet_view.rightToLeft) == (code == "fa")
        cells = {
            (cell.value.strip(), cell.data_type, cell.hyperlink) for cell in book["A"][1 : len(NAMES) + 1]
        }
        assert cells == {(name, "s", None) for name in NAMES}
    tab, requests = visitor.page, []
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto(PAGE.absolute().as_uri())
    tab.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert sorted(tab.locator(".ranking tbody th").all_inner_texts()) == sorted(NAMES)
    assert tab.locator("script, img").count() == 0 and "<img src=x>" in plain(tab.inner_text("#questions"))
    assert not visitor.errors and [url for url in requests if not url.startswith("data:")] == [tab.url]
    tab.set_viewport_size({"width": 390, "height": 800})
    assert tab.evaluate("document.documentElement.scrollWidth") <= 390
    tab.check("#hide")
    assert not any(name in tab.inner_text("main") for name in NAMES[7:])


def test_only_an_unchanged_report_is_written_over(capsys):
    put("a", game("A"))
    report()
    put("b", game("B"))
    assert list(report()) == ["A", "B"] and len(list(Path().glob("dojin-*"))) == 3
    for edited in (TABLE, PAGE, BOOK):
        before = edited.read_bytes()
        edited.write_bytes(b"my notes" + before)
        assert main(["class", "7B"]) == 0 and "left as it is" in capsys.readouterr().out
        assert edited.read_bytes() == b"my notes" + before and len(list(Path().glob("dojin-*"))) == 6
        edited.write_bytes(before)
    PAGE.unlink()
    TABLE.write_bytes(b"grades")
    assert main(["class", "7B"]) == 0 and TABLE.read_bytes() == b"grades"


def test_folders_of_one_name_keep_a_report_each():
    def names():
        return {path.name: path.read_text("utf-8").splitlines()[1][0] for path in Path().glob("*.csv")}

    for name in "abab":
        put(f"{name}/hw/work", hand_in(name))
        assert main(["class", f"7B/{name}/hw"]) == 0
    assert names() == {"dojin-class-hw.csv": "a", "dojin-class-hw-2.csv": "b"}
    for path in Path().glob("dojin-class-hw.*"):
        path.unlink()
    put("b/hw/work", hand_in("c"))
    assert main(["class", "7B/b/hw/../hw"]) == 0 and names() == {"dojin-class-hw-2.csv": "c"}


@pytest.mark.parametrize("locked", [PAGE, TABLE, BOOK])
def test_the_three_files_are_written_all_or_none(locked, capsys):
    put("a", hand_in("A"))
    report()
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    put("b", hand_in("B"))
    locked.chmod(0o444)
    assert main(["class", "7B"]) == 2 and re.search(rf"{locked}.*read-only", capsys.readouterr().err)
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


@pytest.mark.parametrize(
    "odd",
    [
        {"id": "sums.order", "attempts": ["1"]},
        {"id": "sums.divide 1 0", "attempts": ["1"]},
        {"id": "sums.lowest 3", "attempts": ["#1"]},
        {"id": "02.up", "attempts": 5},
        {"id": "02.", "seed": -1, "attempts": ["1"]},
    ],
)
def test_an_answer_that_cannot_be_marked_is_listed_and_the_rest_counts(odd, capsys):
    data = json.loads(hand_in("Sara", answers=[Answer("02.up", attempts=["5"])]))
    put("sara.json", json.dumps(data | {"answers": [odd, *data["answers"]]}))
    assert report()["Sara"]["Right"] == "1" and "Files not read: 1." in capsys.readouterr().out
    assert shown("#unread + div tr:has(td) th") == ["sara.json"]


def test_pupils_own_exercises_grow_the_page_in_line_with_the_answers():
    sizes = []
    for pupils in (1, 20, 80):
        for at in range(pupils):
            answers = [Answer(f"own:{at}-{n}", attempts=["1"], prompt=f"{at} + {n}?") for n in range(5)]
            put(f"{at}", hand_in(f"Pupil {at}", answers=answers))
        report()
        sizes.append(sum(path.stat().st_size for path in (PAGE, TABLE)))
    assert (sizes[2] - sizes[0]) / 79 < 1.1 * (sizes[1] - sizes[0]) / 19


def test_correcting_a_name_makes_no_second_pupil():
    work = Work()
    for at, name in enumerate(["Sara", "سارا احمدی"]):
        work.rename(name)
        work.add("try", question=f"sums.add 1 {at}", seed=1, text="1")
        put(*handin.written(work.record, work.pupil))
    # Released files have only sittings, which the next pupil at that computer shares too.
    for at, name in enumerate(["Mohamad", "Mohammad", "Tom"]):
        put(f"old {at}", hand_in(name, sitting="one computer", saved=f"2026-03-02T09:4{at}"))
    rows = report()
    assert list(rows) == ["Mohammad", "Tom", "سارا احمدی"] and rows["سارا احمدی"]["Answered"] == "2"
    assert "Also handed in as Mohamad." in rows["Mohammad"]["Notes"]
    assert "earlier Sara" in shown(".notice")[0]


def test_a_report_in_the_folder_itself_is_not_a_hand_in(monkeypatch, capsys):
    put("a", game())
    monkeypatch.chdir("7B")
    for here in (".", "./", "../7B/"):
        assert main(["class", here]) == 0 and "Pupils: 1. Files not read: 0." in capsys.readouterr().out
    assert PAGE.exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["gone"], "no folder gone"),
        (["~no such user"], "no folder ~no such user"),
        ([""], "Name the folder"),
        (["7B/cut"], "cut: The file is cut off"),
        (["7B", "--key", "gone"], "no file gone"),
        (["7B", "--key", "7B/a"], "saved game"),
        (["7B", "--key", "7B/cut"], "cut off"),
        (["7B", "--key", "7B/note.md"], "note.md"),
        (["7B", "--seed", "3"], "seed 3"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(capsys, words, cause):
    put("a", game())
    put("cut", '{"format": "dojin')
    put("note.md", "::: question")
    assert main(["class", *words]) == 2 and cause in capsys.readouterr().err
    assert not list(Path().glob("dojin-*"))
