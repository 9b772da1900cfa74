"""Lesson files as teachers write them, and as strangers might."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from dojin_learn import DojinError
from dojin_learn._base.text import plain
from dojin_learn._course.catalogue import read_lesson
from dojin_learn._lesson import Check, Prediction, model
from dojin_learn._play.game import state_of

from .lessons import HEAD, asked, lesson_of, question, text_of

DOCS = Path(__file__).parents[2] / "docs"


def examples(page):
    return re.findall(r"^```markdown\n(.*?)^```$", (DOCS / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)


COLD, PERSIAN = examples("writing-lessons.md")[0], examples("writing-lessons.fa.md")[0]


def meaning(lesson):
    questions = [each.make(seed) for each in lesson.asked() for seed in ((3, 4) if each.personal else [None])]
    game = next(block for block in lesson.blocks if isinstance(block, model.Board)).game()
    return (
        [(q.id, q.answer_text, list(q.wrong_answers), len(q.hints), len(q.options)) for q in questions],
        (lesson.language, game.seed, game.view().rules, state_of(game).players[1].bot),
    )


def test_the_manuals_first_lesson():
    lesson = read_lesson(COLD.encode())
    drop, coldest = lesson.question("drop"), lesson.question("coldest")
    assert (drop.id, drop.answer, drop.hints, drop.solution) == (
        "cold.drop",
        10,
        ("Go down to zero first.",),
        "4 − (−6) = 10",
    )
    assert drop.check("2").message == "That is 6 − 4. Count the steps on both sides of zero."
    assert (coldest.options, coldest.answer_text) == (("0 °C", "−7 °C", "−3 °C"), "−7 °C")
    pairs = set()
    for seed in range(600):
        fall = lesson.question("fall", seed)
        a, b = map(int, re.findall(r"-?\d+", plain(fall.prompt)))
        assert (fall.answer, list(fall.mistakes)) == (a - b, [a + b])
        pairs.add((a, b))
    assert pairs == {(a, b) for a in range(2, 10) for b in range(-9, -1)}


def test_a_seed_gives_the_same_numbers_in_every_release():
    """Each is 2 + floor(8r) and then -9 + floor(8r), for r from Random("dojin:cold.fall:SEED").random()."""
    lesson = read_lesson(Path(__file__).parents[1] / "cases/lesson-v1.md")
    assert [plain(lesson.question("fall", seed).prompt)[:31] for seed in (0, 1, 987_654_321)] == [
        "It was 9 °C, and now it is -8 °",
        "It was 6 °C, and now it is -4 °",
        "It was 6 °C, and now it is -3 °",
    ]
    hand = "let hand = sample(1..10, 3)\nlet a = -9..-2, 2..9\n{hand} {a}\nanswer: a"
    assert plain(asked(hand, 5).prompt) == "9, 3, 8 9"


@pytest.mark.parametrize("page", ["writing-lessons.md", "writing-lessons.fa.md"])
def test_the_manuals_examples_build(page):
    whole, *pieces = examples(page)
    assert len(read_lesson("\n".join([whole, *pieces]).encode()).blocks) > len(
        read_lesson(whole.encode()).blocks
    )


def test_persian_keywords_and_digits_give_the_same_numbers():
    english, persian = read_lesson(COLD.encode()), read_lesson(PERSIAN.encode())
    assert persian.language == "fa"
    for seed in range(20):
        assert english.question("fall", seed).answer == persian.question("fall", seed).answer
    assert persian.question("drop").check("۱۰").correct
    assert "\u2066−۶\u2069" in persian.question("drop").prompt


def spaced(text):
    return "\n \n" + "".join(f"     {re.sub('(?<!:): ', ' :  ', line)} \t\n" for line in text.splitlines())


SAVED_AS = {
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "capitals": lambda text: text.upper().encode(),
    "en dashes": lambda text: re.sub("[-−]", "–", text).encode(),
    "hyphens": lambda text: text.replace("−", "-").encode(),
    "stray spaces": lambda text: spaced(text).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "curly quotes": lambda text: re.sub(": (cold|en|fa|7|simple)$", r": “\1”", text, flags=re.M).encode(),
    "persian digits": lambda text: text.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")).encode(),
    "arabic keyboard": lambda text: text.translate(str.maketrans("یک۲۴۷", "يك٢٤٧")).encode(),
    "direction marks": lambda text: text.replace("\n", "\u200e\n\u200f").encode(),
    "autocorrect": lambda text: text.replace("---", "—").replace("..", "…").rstrip().encode(),
    "no blank lines": lambda text: text.replace("\n\n", "\n").encode(),
}


@pytest.mark.parametrize("text", [COLD, PERSIAN], ids=["en", "fa"])
@pytest.mark.parametrize("form", SAVED_AS)
def test_how_a_file_is_saved_or_typed_changes_nothing(form, text):
    assert meaning(read_lesson(SAVED_AS[form](text))) == meaning(read_lesson(text.encode()))


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1/3 + 1/6", "1/2"), ("0.1 + 0.2", "3/10"), ("2 1/2", "5/2"), ("12.5%", "1/8"), ("۱٫۵", "3/2"),
        ("3 × (−2)", "-6"), ("3 x -2", "-6"), ("2(3 + 1)", "8"), ("1/2 ÷ 1/4", "2"), ("2^-2", "1/4"),
        ("-3²", "-9"), ("|−7|", "7"), ("۶-", "-6"), ("007", "7"), ("7 % 4 + 7 // 2", "6"), ("√(9/4)", "3/2"),
        ("round(2.345, 2)", "47/20"), ("mean(deck())", "76/15"), ("dealt_column()", "81/22052"),
        ("count(deck(“integers”), −10)", "7"), ("comb(5, 2) + perm(5, 2)", "30"), ("recorded(-4, -7)", "-8"),
        ("sum(x for x in 1..4 if x != 2)", "8"), ("count(combinations(1..5, 2))", "10"),
        ("5 if 1 = 2 else 6", "6"),
        ('draw_within(position("7 ? ? ?/7 ? ? ?/? ? ? ?", "? ? ? ?/? ? ? ?/? ? ? ?", 4), 7, 1)', "8/147"),
    ],
)  # fmt: skip
def test_arithmetic_is_exact(formula, value):
    assert asked(f"?\nanswer: {formula}").answer == Fraction(value)


def test_figures_and_sums_in_prose():
    numbers = "::: numbers\nlet a, p, hand = -2, 1/15, [3, -1]\n:::\n"
    assert text_of(numbers + "{a:()} {-a:+} {p:%} {p:.2} {22052:,} {hand} {{a}} {1, 2} `{a}` -5 3-4") == (
        "(−2) +2 6.7% 0.07 22,052 3, −1 {a} {1, 2} {a} −5 3-4"
    )
    assert text_of(numbers + "[[4 - {a} = 6]], [[{hand} = 2]], [[{a}² = 4]], [[{p} ≈ {p:%}]], {a} × {a}") == (
        "4 − (−2) = 6, 3 + (−1) = 2, (−2)² = 4, 1/15 ≈ 6.7%, −2 × (−2)"
    )


def test_a_persian_sum_runs_left_to_right_even_without_brackets():
    lesson = lesson_of(
        "::: question q\nlet a = -3\nحاصل 5 - {a} و ۶ − ۴ و -7 °C\nanswer: 8\n:::", HEAD.replace("en", "fa")
    )
    assert re.findall("\u2066(.*?)\u2069", lesson.question("q").prompt) == ["۵ − (−۳)", "۶ − ۴", "−۷ °C"]


def test_no_wrong_answer_is_ever_the_right_one_or_another_wrong_one():
    lesson = lesson_of(
        "::: question q\nlet a, b = 0..3, 0..3\n{a}, {b}\nanswer: a * b\nwrong a + b: x\nwrong a / b: y\n:::"
    )
    drawn = {lesson.question("q", seed).prompt for seed in range(200)}
    assert drawn == {"1, 2", "1, 3", "2, 3", "3, 2", "3, 3"}


def test_fixed_numbers_are_for_the_screen_and_worksheets_vary():
    lesson = lesson_of("::: question q\nlet a = 1..12\nfixed a = 70\nlet b = 2 * a\n{a}\nanswer: b\n:::")
    assert (lesson.question("q").answer, lesson.find("q").personal) == (140, False)
    assert len({lesson.sheet(variant)[0][1].answer for variant in range(1, 13)}) == 12


def test_choices_and_orderings():
    sign = "let a = -1, 1\n{a}\n- [if a < 0] below\n  wrong: It is not.\n- [if a > 0] above\nshuffle: yes"
    questions = [asked(sign, seed) for seed in range(20)]
    assert {(q.prompt, q.answer_text, *q.wrong_answers) for q in questions} == {
        ("−1", "below"),
        ("1", "above", "below"),
    }
    assert len({q.options for q in questions}) == 2
    assert asked("?\n- [x] 1\n- [ ] -3 °C\nwrong −3 °C: Cold.").wrong_answers == {"−3 °C": "Cold."}
    order = asked("?\n- [2] b\n- [3] c\n- [1] a\nwrong 3, 2, 1: Backwards.")
    assert (order.options, order.answer, order.check("#2 #1 #3").message) == (
        ("b", "c", "a"),
        ("a", "b", "c"),
        "Backwards.",
    )


def test_words_run_on_and_lines_can_have_conditions():
    question = asked(
        "One\ntwo\\\nthree\n\nfour\n| a | b |\n|---|---|\n| 1 | {1 + 1} |\n"
        "answer: 1\nhint if 1 > 2: no\nHint 2: go\non"
    )
    assert (question.prompt, question.hints) == ("One two\nthree\nfour", ("go on",))
    assert [cell.text for cell in BeautifulSoup(question.figure, "html.parser")(["th", "td"])] == list("ab12")


def test_an_if_between_brackets_is_no_condition_of_the_line():
    assert asked("?\nanswer: 1\nwrong sum([x for x in 1..3 if x > 1]): No.").wrong_answers == {"5": "No."}


def test_kinds_of_question_and_practice():
    one = "let a = 1..9\n{a}\nanswer: a\nhint: h\n:::\n"
    body = f"::: prediction p\n{one}::: exit e\n{one}::: question q\n{one}::: practice\n:::\n"
    lesson = lesson_of(body + "::: practice r\nlike: q\nlet a = 20..29\nlevel: 3\nsize: 5\n:::")
    assert [type(lesson.question(name, 1)) for name in "pe"] == [Prediction, Check]
    practice = lesson.blocks[-1]
    assert ([(each.name, each.level) for each in practice.questions], practice.size) == (
        [("q", None), ("r", 3)],
        5,
    )
    assert 20 <= lesson.question("r", 1).answer <= 29
    assert not lesson_of(body, HEAD.replace("id", "kind: before\nid")).question("q", 1).reveals


def test_html_stays_text_and_nothing_is_fetched():
    attack = '<img src="http://127.0.0.1/a" onerror="x()"><script>x()</script>'
    body = f"{attack}\n\n![cat](http://127.0.0.1/b) [c](javascript:x()) [d](/files/x) "
    body += f"{{'{attack[-20:]}'}} [[<b>]]\n"
    body += f"::: fold {attack}\n```html\n{attack}\n```\n:::"
    with pytest.raises(DojinError, match="line 8: There is no picture"):
        lesson_of(body)
    kept = read_lesson((HEAD + body).encode(), stored=True)
    page = BeautifulSoup("".join(block.html for block in kept.blocks), "html.parser")
    assert {tag.name for tag in page()} <= {"p", "a", "details", "summary", "b", "pre", "code"}
    assert not page(href=True) and page.get_text().count(attack) == 3 and "cat" in page.get_text()
    assert "<b>" not in asked('?\nanswer: 1\nfigure: table(["<b>"], [text(cards(1))])').figure


def test_python_is_kept_and_not_run(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\nif x:\n    pass"
    assert lesson_of(f"```python\n{code}\n```").blocks[0].source == code
    assert not list(tmp_path.iterdir())


FAULTS = [
    ("\n\n[[3 − (−5) = 2]]", 8, "left side is 8"),
    ("[[1/3 = 0.33]]", 6, "write ≈"),
    ("[[1/3 ≈ 0.34]]", 6, "is false"),
    ("[[n = 2 + 2 = 5 cm]]", 6, "is false"),
    (question("let a = 2..9\n?\nanswer: a\nsolution: [[{a} + {a} = {a * a}]]"), 10, "is false"),
    ("[[9**9**9]]", 6, "too large"),
    (question("?\nanswer: 9**9**9"), 8, "too large"),
    (question("?\nanswer: factorial(10^9)"), 8, "too large"),
    (question("let a = 1..10^12\n?\nanswer: a"), 7, "too large"),
    (question("let a = [[0] * 5000] * 5000\n?\nanswer: 1"), 7, "too large"),
    (question("?\nanswer: sum(1 / x for x in 1..4000)"), 8, "too large"),
    (question("?\nanswer: count(combinations(1..100, 50))"), 8, "too large"),
    (question("?\nanswer: 1\nfigure: counters(10^6)"), 9, "too large"),
    (question("let a = [sum(1..5000) for x in 1..5000]\n?\nanswer: 1"), 7, "too much arithmetic"),
    (question("let a = 1..9\nwhere a > 9\n?\nanswer: a"), 8, "Widen the ranges"),
    (question("let a = 1..9\n?\nanswer: a\nwrong a + 0: x"), 10, "equals the right one"),
    (question("?\nanswer: 1/0"), 8, "divides by zero"),
    (question("?\nanswer: 10 degrees"), 8, "no units"),
    (question("?\nanswer: 1,000"), 8, "thousands with no comma"),
    (question("?\nanswer: ().__class__"), 8, "can't be worked out"),
    (question("?\nanswer: (lambda: 1)()"), 8, "has no value"),
    (question("?\nanswer: '%999999999d' % 1"), 8, "can't be worked out"),
    (question("?\nanswer: " + "(" * 400 + "1" + ")" * 400), 8, "can't be worked out"),
    (question("?\nanswer: __import__('os')"), 8, "no function"),
    (question("{b}\nanswer: 1"), 7, "let b = "),
    (question("?"), 6, "answer: 10"),
    (question("answer: 1"), 6, "no words"),
    (question("?\nanwser: 1"), 8, "Write “answer”"),
    (question("?\nanswer: 1\nwrong 2 No colon"), 9, "a colon"),
    (question("?\nanswer: 1\nanswer: 2"), 9, "on line 8"),
    (question("?\nanswer: 1\n\nMore words"), 10, "after the answer"),
    (question("?\n- [ ] a\n- [ ] b"), 8, "Exactly one"),
    (question("?\n- [1] a\n- [2] b"), 8, "Mix the lines"),
    (question("?\nanswer: 1") + "\n" + question("?\nanswer: 1"), 10, "on line 6"),
    ("::: question\n?\nanswer: 1\n:::", 6, "a name"),
    ("::: question q\n?\nanswer: 1\n\n" + question("?\nanswer: 1"), 6, "never closed"),
    ("```python\nx", 6, "never closed"),
    ("text\n:::", 7, "closes no block"),
    ("::: qestion q\n:::", 6, "question, prediction"),
    ("::: practice q\n?\nanswer: 1\n:::", 6, "let a = 2..9"),
    ("::: board\ndeck: big\n:::", 7, "integers"),
    ("::: board\nsead: 7\n:::", 7, "seed"),
    ("::: board\nmine: 1 2\ntheirs: 3\ndiscard: 4\n:::", 6, "."),
    ("::: toy tree\nwanted: 99\n:::", 7, "3 to 10"),
    ("x" * 5001, 6, "shorter"),
    ("# a\n" * 301, 306, "several lessons"),
]


@pytest.mark.parametrize(("body", "line", "cure"), FAULTS, ids=range(len(FAULTS)))
def test_a_fault_names_its_file_its_line_and_its_cure(body, line, cure):
    with pytest.raises(DojinError, match=f"^t.md, line {line}: .*{cure}"):
        lesson_of(body)
    with pytest.raises(DojinError) as persian:
        lesson_of(body, HEAD.replace("en", "fa"))
    assert plain(str(persian.value)).startswith(f"t.md، خط {line}: ")


@pytest.mark.parametrize(
    ("content", "cure"),
    [
        (b"# No head", "begins with four lines"),
        (HEAD.replace("id: t", "id: 02").encode(), "belongs to the course"),
        (HEAD.replace("id: t", "id: ../x").encode(), "can't be a name"),
        ((HEAD + "a b\n" * 30_000).encode(), "more than 100000 letters"),
        ((HEAD + "سلام").encode("cp1256"), "UTF-8"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_lesson(content, cure):
    with pytest.raises(DojinError, match=f"t.md.*{cure}"):
        read_lesson(content, "t.md")


@pytest.mark.parametrize("line", ["answer: 2 - 5", "skill: subtract(2, 5)"])
def test_a_whole_answer_can_be_drawn(line):
    by_name, by_value = (asked(f"What?\n\n{line}\nsolution figure: cards({card})") for card in ("answer", -3))
    assert by_name.solution_figure == by_value.solution_figure != ""
