"""Lessons as teachers write them give what was meant, or are refused by their line."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from dojin_learn import DojinError
from dojin_learn._base.text import plain, speaking
from dojin_learn._course.catalogue import read_lesson
from dojin_learn._draw.tags import markup
from dojin_learn._school.printing import lesson_pages
from dojin_learn.course.notebook import lesson_notebook

from .lessons import PERSIAN_HEAD, asked, html_of, lesson_of, question, text_of

CASES = Path(__file__).parents[1] / "cases/misread"
RIGHT, MISS, BACK = "right", "miss", "back"


def case(number):
    return read_lesson(next(CASES.glob(f"{number:02}-*.md")))


def marks(asked, *typed):
    results = map(asked.check, typed)
    return [RIGHT if each.correct else MISS if each.readable else BACK for each in results]


def sums(text):
    return [plain(each) for each in re.findall("\u2066(.*?)\u2069", text)]


def test_the_collected_lessons():
    for seed in range(20):
        square = case(1).question("q", seed)
        assert int(re.fullmatch(r"What is \(−(\d)\)²\?", square.prompt)[1]) ** 2 == square.answer
    assert case(2).question("q").prompt == "What is (2/3)²?"
    prices = {(q.prompt[12:-17], q.answer_text) for q in map(case(3).find("q").make, range(20))}
    assert prices == {("$1.5", "4.5"), ("$2.5", "7.5"), ("$0.75", "2.25")}
    assert marks(case(4).question("q"), "3/4", "6/8", "0.75", "2/6", "1/3") == [RIGHT, BACK, BACK, BACK, MISS]
    assert marks(case(5).question("q"), "4.28", "4.280", "4.3", "4.276") == [RIGHT, RIGHT, MISS, MISS]
    assert marks(case(6).question("q"), "20", "20%", "30%", "30") == [RIGHT, BACK, BACK, MISS]
    for choice in map(case(7).find("q").make, range(60)):
        assert Fraction(choice.options[0]) not in map(Fraction, choice.options[1:])
    orders = {choice.options for choice in map(case(8).find("q").make, range(60))}
    assert {order[-1] for order in orders} == {"None of the above"}
    assert {order.index("1") for order in orders} == {0, 1, 2}
    assert "6×6×6" in case(9).blocks[0].html
    assert (case(11).question("q").prompt, case(11).question("q").figure) == ("Work out:\n|−7| + |3|", "")
    still = lesson_notebook(case(12))["cells"]
    (html,) = (output["data"]["text/html"] for cell in still for output in cell.get("outputs", ()))
    assert [text.count("$") for text in BeautifulSoup(html, "html.parser").strings if "$" in text] == [1, 1]
    assert sums(case(13).question("q").prompt) == ["5 - 2(3 - 7)"]
    assert marks(case(15).question("q"), "48", "52", "50.5", "47", "52.1") == [RIGHT] * 3 + [MISS] * 2
    assert case(16).question("q").answer == Fraction(1, 2)
    assert marks(case(18).question("q"), "3", "-3", "9") == [RIGHT, RIGHT, MISS]
    for number, cure in ((10, "line 8: .*TeX"), (17, "line 8: .*no comma")):
        with pytest.raises(DojinError, match=cure):
            case(number)


@pytest.mark.parametrize(
    ("values", "written", "shown"),
    [
        ("-4, 2", "{a}^2, {a}^{b}, {b}^{a}, {a}**3", "(−4)^2, (−4)^2, 2^(−4), (−4)^3"),
        ("-4, 2", "−{a}, 3x + {a}, 2{a}, √{a}, |{a}|", "−(−4), 3x + (−4), 2(−4), √(−4), |−4|"),
        ("2/3, 5", "{b}/{a}, {a}/{b}, {b} ÷ {a}, {a}³, ({a})²", "5/(2/3), (2/3)/5, 5 ÷ 2/3, (2/3)³, (2/3)²"),
        ("[3, -1], 2", "[[{b} × {a} = 4]], [[5 - {a} = 3]]", "2 × (3 + (−1)) = 4, 5 − (3 + (−1)) = 3"),
        ("2.50, 20%", "{a} {3 * a} {b} {1 - b} {b * 7} {a / 3}", "2.50 7.50 20% 80% 1.4 5/6"),
        ("sqrt(28), 1234.5", "{a} {a * a} {b:,} {round(b, -2)} {round(2, 1)}", "5.29 28 1,234.5 1200 2.0"),
        ("12, 4", "{12:4} {a:b} {a : 3} {1, 2}", "3 3 4 {1, 2}"),
    ],
)
def test_a_value_keeps_its_form_and_gets_its_brackets(values, written, shown):
    assert asked(f"let a, b = {values}\n{written}\nanswer: 1").prompt == shown


@pytest.mark.parametrize(
    ("written", "key"),
    [
        ("2.45", "2.45"), ("sqrt(28)", "5.29"), ("√2 × √8", "4"), ("2½", "5/2 = 2.5"),
        ("-2⅓", "−7/3 ≈ −2.33"),
        ("۰/۵", "0.5"), ("۱۲/۵٪", "12.5%"), ("٪۱۲/۵", "12.5%"), ("۳/۰۵", "3.05"),
        ("۲ و ۱/۲", "5/2 = 2.5"),
        ("2 and 1/2", "5/2 = 2.5"), ("۳/۴", "3/4 = 0.75"), ("منفی ۲", "−2"), ("۱۰ درصد", "10%"),
        ("1 in 4", "1/4 = 0.25"), ("22 052", "22052"), ("12 : 4", "3"), ("3 X 4", "12"), ("5!", "120"),
        ("2¹⁰", "1024"), ("50 +- 2", "50 ± 2"), ("50 +/- 2", "50 ± 2"), ("50 ± 0.5", "50 ± 0.5"),
        ("5 + -2", "3"), ("3 or -3", "3 or −3"), ("±3", "3 or −3"), ("۳ یا −۳", "3 or −3"),
        ("50\nwithin: answer * 5%", "50 ± 2.5"), ("33 1/3%", "33 1/3%"),
    ],
)  # fmt: skip
def test_a_key_is_what_was_meant(written, key):
    made = asked(f"?\nanswer: {written}")
    assert made.in_full() == key and made.check(made.answer_text).correct


@pytest.mark.parametrize(
    ("lines", "values"),
    [
        ("let a = 2-4", {2, 3, 4}), ("let a = 2–4", {2, 3, 4}), ("let a = 2 to 4", {2, 3, 4}),
        ("let a = -3--2, 2-3", {-3, -2, 2, 3}), ("let a = 2 or 7", {2, 7}),
        ("let a = 100,200,300", {100, 200, 300}),
        ("let a = -1,1", {-1, 1}), ("let a = 2..5\nwhere a != 3, 4", {2, 5}),
        ("let a = 2..5\nwhere a ≠ 3 or 4", {2, 5}),
        ("let a = 2..5\nwhere a = 3 or 4", {3, 4}), ("let a = 2..5\nwhere a > 2, a < 5", {3, 4}),
        ("let a = 2..5\nwhere a != 3..4", {2, 5}), ("let a = 2..5\nwhere a not in [3, 4]", {2, 5}),
    ],
)  # fmt: skip
def test_the_numbers_that_a_let_gives(lines, values):
    lesson = lesson_of(question(f"{lines}\n{{a}}\nanswer: a"))
    assert {lesson.question("q", seed).answer for seed in range(40)} == values


@pytest.mark.parametrize(
    ("prompt", "lines", "typed", "expected"),
    [
        ("?", "3/4\nform: lowest terms", "3/4|6/8|0.75|75%|1/3|2/6|2", "rbbbmbm"),
        ("?", "3/4\nform: decimal", "0.75|3/4|75%|0.25|1/4", "rbbmb"),
        ("?", "3/4\nform: percent", "75%|0.75|75|25%", "rbbm"),
        ("?", "3\nform: whole", "3|6/2|3.0|4|4.5", "rbbmb"),
        ("Write 3/4 as a decimal.", "0.75", "0.75|3/4|1/4", "rbb"),
        ("Write 0.75 as a fraction.", "3/4", "3/4|0.75|0.25", "rbb"),
        ("Write 3/4 as a percentage.", "75%", "75%|3/4|0.75", "rbb"),
        ("What is 12 ÷ 4?", "3", "3|12÷4|12/3", "rbb"),
        ("کسر ۶/۸ را ساده کنید.", "3/4", "۳/۴|۶/۸", "rb"),
        ("What is the chance? Give a fraction or a decimal.", "3/4", "6/8|0.75|75%", "rrr"),
        ("Simplify 6/8.", "3/4\nform: any", "6/8", "r"),
        ("?", "20%", "20%|20|30|0.2|1/5|30%", "rbbrrm"),
        ("?", "1/29", "3%|4%|0.03|3.4%|3.9%", "bbbrm"),
        ("?", "6.5%", "7%|2%|6.5%|6.4%", "bbrm"),
        ("?", "3 * 0.75", "2.25|2.3|9/4", "rmr"),
        ("?", "0.95^5", "0.77|0.774|0.78", "rrm"),
        ("?", "sqrt(28)", "5.3|5.29|5.2915|5.2", "rrrm"),
        ("?", "1/3\nwithin: 0.1", "0.3|0.4|0.44|1/4", "rrmr"),
    ],
)
def test_how_a_typed_answer_is_taken(prompt, lines, typed, expected):
    made = asked(f"{prompt}\nanswer: {lines}")
    assert "".join(mark[0] for mark in marks(made, *typed.split("|"))) == expected


def test_options():
    last = "let a = 2..9\n{a}\n- [x] {a}\n- [ ] 1\n- [ ] Can't tell\nshuffle: all but the last"
    assert {asked(last, seed).options[-1] for seed in range(12)} == {"Can't tell"}
    persian = "let a = 2..9\n{a}\n- [x] {a}\n- [ ] 1\n- [ ] هیچ‌کدام\nshuffle: yes"
    assert {asked(persian, seed, PERSIAN_HEAD).options[-1] for seed in range(12)} == {"هیچ‌کدام"}
    on_purpose = "let a = 3..9\nWhich is in lowest terms?\n- [x] 1/{a}\n- [ ] 2/{2 * a}"
    assert asked(on_purpose, 1).check("#1").correct
    shares = lesson_of(question("let a = 1..3\n?\n- [x] {a}/4 of it\n- [ ] 50% of it"))
    assert {shares.question("q", seed).answer_text for seed in range(20)} == {"1/4 of it", "3/4 of it"}


def test_an_old_position_finds_its_option():
    """Release 1.0 showed these with seed 0."""
    choice = case(8).question("q", 0)
    assert [choice.options[place] for place in choice.places_in_version_1] == [
        "1",
        "None of the above",
        "−8",
        "8",
    ]


def test_words_stay_words():
    assert asked("Let n = 7. What is n + 1?\nanswer: 8").prompt == "Let n = 7. What is n + 1?"
    assert asked("Let n = 7.\nWhat is 2n?\nanswer: 14").prompt == "Let n = 7. What is 2n?"
    assert asked("Work out: 3 + 4\nNote: no calculator\nanswer: 7").prompt.endswith("Note: no calculator")
    assert asked("?\nanswer: 7\nhint: Count.\\\nRemember: zero too").hints == ("Count.\nRemember: zero too",)
    assert asked("|x − 3| = |−2|\nanswer: 5").figure == ""
    table = asked("?\n| a | b |\n|---|---|\n| [[|−3|]] | - |\nanswer: 5").figure
    assert [cell.text for cell in BeautifulSoup(table, "html.parser")("td")] == ["|−3|", "-"]
    assert text_of("2*x*3, a*b*c, 2**3 + 2**4, (1+2)*(3+4)*5") == "2×x×3, a×b×c, 2^3 + 2^4, (1+2)×(3+4)×5"
    assert text_of("{} پاسخ\nپاسخ: ۵") == "{} پاسخ\nپاسخ: 5"
    assert html_of("*3* and **4**") == "<p><em>3</em> and <strong>4</strong></p>"
    for true in (
        "2:3:4 = 4:6:8",
        "3:30 + 0:45 = 4:15",
        "1 m = 100 cm",
        "1/2 : 1/4 = 2",
        "۰/۵ + ۰/۵ = ۱",
        "2x = 6",
        "1 ÷ 6 = 1 in 6",
        "(1, 2) = (1, 2)",
        "2 + 2 = 3 or 4",
    ):
        lesson_of(f"[[{true}]]")


@pytest.mark.parametrize(
    "written",
    [
        "3(x - 2) = 9",
        "2 1/3",
        "(1 + 2)(3 + 4)",
        "12 : 4",
        "2 × [3 - (4 + 1)]",
        "√9 + 1",
        "2x² - 3y",
        "3 x 4",
        "2½",
    ],
)
def test_a_sum_in_persian_words_is_one_piece(written):
    assert sums(asked(f"حاصل {written} چند است؟\nanswer: 1", head=PERSIAN_HEAD).prompt) == [written]


def test_a_sum_with_figures_in_persian_words_is_one_piece():
    made = asked("let a = -2\nمعادلهٔ 3(x - {a}) = 9 را حل کنید\nanswer: 1", head=PERSIAN_HEAD)
    assert sums(made.prompt) == ["3(x - (-2)) = 9"]


@pytest.mark.parametrize("code", ["en", "fa"])
def test_fractions_are_stacked_and_powers_raised_with_their_text_whole(code):
    head = PERSIAN_HEAD.replace("fa", code)
    prompt = asked("3/4 [[2 1/3]] [[2^10]] 1403/05/12 http://a.example/1/2\nanswer: 1", head=head).prompt
    with speaking(code):
        page = BeautifulSoup(markup(prompt), "html.parser")
    assert [plain(each.text) for each in page.select(".dj-fraction")] == ["3/4", "1/3"]
    assert {each["dir"] for each in page.select(".dj-fraction")} == {"ltr"}
    assert [plain(each.text) for each in page("sup")] == ["10"] and page.text == prompt


def test_a_persian_slash_that_may_be_a_point_is_never_stacked():
    page = BeautifulSoup(html_of("وزن ۰/۵ و ۲/۵ کیلو، ۳/۴ آن و [[۲/۵]]", PERSIAN_HEAD), "html.parser")
    assert [each.text for each in page.select(".dj-fraction")] == ["۳/۴", "۲/۵"] and "۰٫۵" in page.text
    assert asked("چه کسری؟\nپاسخ: ۲/۵").answer == Fraction(2, 5)


def test_a_position_is_printed():
    grid = "? ? ? ? / ? ? ? ? / ? ? ? ?"
    body = f"::: position\nmine: 11{grid[1:]}\ntheirs: {grid}\ndiscard: 4\n:::\n" + question("?\nanswer: 1")
    assert ">11<" in lesson_pages(lesson_of(body))["t-worksheet-1.html"]


# Each was built with no message by release 1.0, and so must still open where pupils have answered it.
DOUBTS = [
    ("[[12 : 4 = 5]]", 6, "is false"),
    ("[[3 X 4 = 13]]", 6, "is false"),
    ("[[1,5 + 1,5 = 4]]", 6, "is false"),
    ("[[√9 = 4]]", 6, "is false"),
    ("[[2⁴ = 8]]", 6, "is false"),
    ("[[3 cm + 4 cm = 8 cm]]", 6, "is false"),
    ("[[1 + 1 = 2, 2 + 2 = 5]]", 6, "is false"),
    ("[[2 × [3 + 4] = 10]]", 6, "is false"),
    ("It is {3 + 4 degrees.", 6, "never closed"),
    ("[[3 + 4 = 8", 6, "never closed"),
    (r"$3 \times 4$", 6, "TeX"),
    ("$x^2 + 1$", 6, "TeX"),
    ("Which?\n- [x] a\n- [ ] b", 7, "outside any question"),
    ("How many?\nanswer: 4", 7, "outside any question"),
    (":: question q\nHow many?", 6, "three colons"),
    (question("let a = 0,5, 1,5\n{a}\nanswer: a"), 7, "comma in 0,5"),
    (question("let a = 1,500..2,500\n{a}\nanswer: a"), 7, "comma in 1,500"),
    (question("let a = 2,5\n{a}\nanswer: a"), 7, "comma in 2,5"),
    (question("let a = 2 - 9\n{a}\nanswer: a"), 7, "2..9"),
    (question("let a = 1..9\nwhere a < 1,000\n{a}\nanswer: a"), 8, "no comma"),
    (question("let a = 1..9\nwhere a > 3 or 4\n{a}\nanswer: a"), 8, "whole condition"),
    (question("let p = 1/3\n{p:2}\nanswer: p"), 8, "places"),
    (question("Let n = 7\nWhat is n + 1?\nanswer: 8"), 7, "full stop"),
    (question("?\nanswer: 50+-2"), 8, "within"),
    (question("?\nanswer: 3 and -3"), 8, "two answers"),
    (question("?\nanswer: 6/2(1 + 2)"), 8, "two ways"),
    (question("?\nanswer: 20% (50)"), 8, "remainder"),
    (question("نصف ۵؟\nپاسخ: ۲/۵"), 8, "Write 2.5"),
    (question("?\nanswer: 1\nhint: Count.\nexplanation: It is 1."), 10, "Write “solution”"),
    (question("?\nanswer: 1\nhint: Count.\nTip: again"), 10, "Write “hint”"),
    (question("?\nanswer: 1\nhint: Count.\nBecause: it is 1"), 10, "not a label"),
    (question("?\nanswer: 1\nhint: Count.\nsolution = 1"), 10, "solution:"),
    (question("?\npoints: 2\n\ntolerance: 2\nanswer: 1"), 10, "Write “within”"),
    (question("?\nanswer: 1\nshuffle: yes"), 9, "does nothing"),
    (question("Which?\na) 3\nb) 4\nanswer: 2"), 8, "with a box"),
    (question("Which?\n- [x] a\n- [ ] b\n- c"), 10, "with a box"),
    (question("Which?\n- c\n- [x] a\n- [ ] b"), 8, "with a box"),
    (question("What is the chance?\n- [x] 1/2\n- [ ] 0.5"), 9, "same value"),
]
FAULTS = [
    (question("let a: 2..9\n{a}\nanswer: a"), 7, "let a = 2..9"),
    (question("a = 2..9\n{a}\nanswer: a"), 7, "let a = 2..9"),
    (question("?\nanswer: yes"), 8, r"\[x\] yes"),
    (question("let a, b = 1, 2\n?\nanswer: {a - b}"), 9, "answer: a - b"),
    (question("?\nskill: lowest()"), 8, "is missing"),
    (question("?\nanswer: 1 ± √2"), 8, "two answers or a margin"),
    (question("?\nanswer: 50 ± 5%"), 8, "of the answer"),
    (question("?\nanswer: 75\nform: percent"), 9, "20%"),
    (question("?\nanswer: 50\nwithin: 2\nwrong 49: No."), 10, "equals the right one"),
    ("{1..100000}", 6, "too large"),
]


@pytest.mark.parametrize(("body", "line", "cure"), DOUBTS + FAULTS, ids=range(len(DOUBTS + FAULTS)))
def test_what_is_ambiguous_is_refused_with_its_line_and_cure(body, line, cure):
    with pytest.raises(DojinError, match=f"t.md, line {line}: .*{cure}"):
        lesson_of(body)
    with pytest.raises(DojinError) as persian:
        lesson_of(body, PERSIAN_HEAD)
    assert line in dict(persian.value.faults)


@pytest.mark.parametrize("body", [body for body, _, _ in DOUBTS], ids=range(len(DOUBTS)))
def test_a_lesson_that_pupils_have_answered_still_opens(body):
    for each in lesson_of(body, stored=True).asked():
        made = each.make(3 if each.personal else None)
        assert made.check(made.answer_text).correct


def test_all_of_a_files_faults_come_at_once_and_none_twice():
    body = """[[1 + 1 = 3]]
::: numbers
let size = 3 +
:::
{size} {other}
::: question a
How many?
anwser: 1
:::
::: question b
like: a
:::
::: question never_closed
::: question c
let n = 2..9
{n} {m}
answer: n
hint: [[{n} + 1 = {n}]]
solution: {1 +}
:::
::: board
sead: 1
dek: 2
:::"""
    with pytest.raises(DojinError) as error:
        lesson_of(body)
    assert [line for line, _ in error.value.faults] == [6, 8, 13, 18, 21, 23, 24, 27, 28]
    assert str(error.value).splitlines() == [f"t.md, line {n}: {why}" for n, why in error.value.faults]


def test_a_file_that_notepad_renamed_is_named(tmp_path):
    (tmp_path / "cold.md.txt").write_text("")
    with pytest.raises(DojinError, match=r"but there is .*cold\.md\.txt"):
        read_lesson(tmp_path / "cold.md")
