"""What holds for every lesson's Markdown."""

import re
from collections import Counter

import pytest
from bs4 import BeautifulSoup

from dojin_learn import bots
from dojin_learn._base.text import languages, plain, speaking, t
from dojin_learn._course import catalogue
from dojin_learn._lesson import model
from dojin_learn._lesson.reading.sentences import PIECE
from dojin_learn._parts.lesson import part_for
from dojin_learn._school.own_lessons import new_lesson
from dojin_learn._work.work import Work

each_lesson = pytest.mark.parametrize("id", catalogue.slugs())
each_language = pytest.mark.parametrize("code", languages())
WORDS = ("title", "language", "goal", "needs", "textbook", "hint", "solution", "wrong", "watch for")


def skeleton(text):
    """For each stretch between two block marks: its lines of logic, and the figures and sums of its words."""
    stretches = []
    for stretch in re.split(r"^(?=:::|```)", text, flags=re.MULTILINE):
        logic, words = [], []
        for line in stretch.splitlines():
            label = re.match(r"\s*(::: fold|- \[.*?\]|\d+:|[a-z][^:]{0,80}:)?", line)[1] or ""
            if stretch.startswith("```python") or re.match(r"(let|fixed|where) |::: (?!fold)", line):
                logic.append(re.sub(r'"[^"]*[^\W\d][^"]*"|#.*', "", line))
            elif re.match(r"(hint|solution|wrong)\b|::: fold|- \[|\d+:", label) and "figure" not in label:
                logic.append(label)
                words.append(line.partition(label)[2])
            elif label and label[:-1] not in WORDS and re.match(r"[a-z_]+( [a-z]+)?( if .*)?:", label):
                logic.append(re.sub(r'"[^"]*[^\W\d][^"]*"', "", line))
            else:
                words.append(line)
        pieces = {found[0] for found in PIECE.finditer("\n".join(words))}
        stretches.append((logic, {re.sub(r'"[^"]*"', "", plain(piece)) for piece in pieces}))
    return stretches


@each_lesson
@pytest.mark.parametrize("code", [code for code in languages() if code != "en"])
def test_languages_have_the_same_blocks_formulas_and_figures(id, code):
    english, other = (skeleton(catalogue.lesson(id, each).text) for each in ("en", code))
    for stretch, translated in zip(english, other, strict=True):
        assert stretch == translated


@pytest.mark.parametrize(
    ("old", "new"),
    [("let own = -30..-8", "let own = -30..-9"), ("answer: top - down", "answer: top"), ("{top}", "{up}")],
)
def test_a_translation_that_drifts_is_noticed(old, new):
    text = catalogue.lesson(2, "fa").text
    assert skeleton(text.replace(old, new)) != skeleton(text)


@each_lesson
@each_language
def test_a_lesson_is_whole(id, code):
    lesson = catalogue.lesson(id, code)
    assert (lesson.id, lesson.language) == (id, code)
    assert lesson.goal and t(f"course.strand.{lesson.strand}")
    if lesson.kind == "lesson":
        assert sum(step.minutes for step in lesson.plan) == 45
        assert lesson.needs and lesson.watch_for
        assert Counter(each.role for each in lesson.asked())["exit"] == 2
        assert any(each.role in ("vote", "explain") for each in lesson.asked("screen"))
        assert any(isinstance(block, model.PracticeSet) for block in lesson.blocks)
    if lesson.strand == "negatives":
        assert not any(isinstance(block, model.Code) for block in lesson.blocks)
    with speaking(code):
        for block in (*lesson.blocks, *lesson.retired):
            if part := part_for(lesson, block, Work(), code):
                assert part.html() and part.summary()


def test_the_course_has_one_order_and_each_strand_is_in_one_piece():
    lessons = catalogue.lessons()
    assert len({lesson.order for lesson in lessons}) == len(lessons)
    assert [each.strand for each in lessons] == sorted(
        (each.strand for each in lessons), key=catalogue.strands().index
    )


@each_lesson
def test_persian_prose_has_persian_digits_and_letters(id):
    blocks = [block.html for block in catalogue.lesson(id, "fa").blocks if isinstance(block, model.Prose)]
    page = BeautifulSoup("".join(blocks), "html.parser")
    for code in page("code"):
        code.decompose()
    assert re.findall(r".{0,20}(?:(?<![A-D0-9])[0-9]|[يك·]|\*\*).{0,20}", page.get_text()) == []


@each_lesson
@pytest.mark.parametrize(("code", "foreign"), [("fa", r"(?<![A-D])[0-9]"), ("en", "[۰-۹]")])
def test_questions_have_their_languages_digits(id, code, foreign):
    for _, asked in catalogue.lesson(id, code).sheet(1):
        texts = [asked.prompt, asked.solution, *asked.hints, *asked.options, *asked.wrong_answers.values()]
        assert [text for text in texts if re.search(foreign, text)] == []


@each_lesson
def test_a_teacher_can_start_from_it(id, tmp_path):
    with speaking(languages()[int(id) % len(languages())]):
        new_lesson(tmp_path / "Mine.md", int(id))
    copy = catalogue.read_lesson(tmp_path / "Mine.md")
    assert [each.id for each in copy.asked()] == [
        f"mine.{each.name}" for each in catalogue.lesson(id).asked()
    ]
    assert not copy.strand


def test_pupils_see_a_lessons_place_in_its_unit():
    places = {lesson.number: lesson.place for lesson in catalogue.lessons() if lesson.place is not None}
    assert list(places) == [0, 1, 2, 3, 4, 11, 12, 13, 5, 6, 7, 14, 8, 15, 9, 10]
    assert list(places.values()) == [*range(8), *range(1, 9)]
    assert catalogue.lesson(14).label == "Probability, lesson 4"
    assert catalogue.lesson(11).heading(under_unit=True) == "Lesson 5: Who played better?"
    assert catalogue.lesson(16).heading() == catalogue.lesson(16).title
    prose = "".join(block.html for block in catalogue.lesson(10).blocks if isinstance(block, model.Prose))
    assert '<a href="lesson:09">lesson 7</a>' in prose
    own = catalogue.read_lesson(b"---\nid: mine\ntitle: Mine\n---\nSee {lesson(6)}.")
    assert "lesson 2 of Probability" in own.blocks[0].html


def flips_every_card(view):
    return next((move for move in ("draw", "discard") if move in view.legal_moves), view.legal_moves[0])


@pytest.mark.parametrize("id", [0, 1, 2, 3])
@pytest.mark.parametrize("plays", [flips_every_card, bots.simple, bots.greedy])
def test_no_negative_sum_is_doubled_before_multiplying_is_taught(id, plays):
    for board in (block for block in catalogue.lesson(id).blocks if isinstance(block, model.Board)):
        game = board.game()
        while not game.scores:
            game.move(plays(game.view()))
        assert all(
            score >= min(grid.sum, 0) for score, grid in zip(game.scores[0], game.view().grids, strict=True)
        )
