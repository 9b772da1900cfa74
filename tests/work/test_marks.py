"""Marks that stay true when a teacher changes her lesson, or two pupils turn out to be one."""

import json
from fractions import Fraction

import pytest

from dojin_learn import DojinError
from dojin_learn._course import catalogue
from dojin_learn._parts.lesson import part_for
from dojin_learn._parts.lesson_progress import LessonProgress
from dojin_learn._work import handin
from dojin_learn._work.intake import take_file
from dojin_learn._work.marks import overall
from dojin_learn._work.names import name_key, typed_name
from dojin_learn._work.record import Record
from dojin_learn._work.work import Work

from ..parts.boards import Hand
from .files import file_of


def lesson(*blocks, id="mine", head="language: en"):
    body = "\n\n".join(f"::: {block}\n:::" for block in blocks)
    return catalogue.read_lesson(f"---\nid: {id}\ntitle: Mine\n{head}\n---\n\n{body}\n".encode())


def pupil(record, name="Ben"):
    (work := Work(record)).begin(name=name)
    return work


def page(work, taught, at=0):
    blocks = [block for block in taught.blocks_for("screen") if block.name]
    return Hand(part_for(taught, blocks[at], work, taught.language))


def key(hand):
    return hand.part.asking()[0].question.answer_text


def pick(hand, words):
    (option,) = [each for each in hand.page.select("[data-do=pick]") if each.text == words]
    hand.send("pick", option["data-value"])


def marks(work, taught):
    """Her first answer's mark on her page, in her score and by its id alone, which must all agree."""
    marker, sheet = work.record.marker, work.sheet
    found = {
        page(work, taught).page.select_one("[data-question]")["data-state"] == "right",
        marker.score(sheet, taught).share == 1,
        marker.mark(next(iter(sheet.answers.values()))).standing.first_right,
    }
    assert len(found) == 1
    return found.pop()


@pytest.fixture
def record():
    return Record(course=catalogue)


def teach(record, *blocks, **options):
    record.teach([taught := lesson(*blocks, **options)])
    return taught


CHOICE = "question q\nWhich is coldest?\n\n{}"


@pytest.mark.parametrize(
    ("options", "right"),
    [
        ("- [ ] Ahvaz\n- [x] Tabriz", "Tabriz"),
        ("- [ ] Rasht\n- [ ] Ahvaz\n- [x] Tabriz", "Tabriz"),
        ("- [x] Ahvaz\n- [ ] Tabriz", "Ahvaz"),
        ("- [ ] Tabreez\n- [x] Ahvaz", "Ahvaz"),
        ("- [x] Tabriz\n- [ ] Shiraz", "Tabriz"),
    ],
)
def test_a_pick_is_of_an_option_and_not_of_a_place(record, options, right):
    first = teach(record, CHOICE.format("- [x] Tabriz\n- [ ] Ahvaz"))
    pupils = {town: pupil(record, town) for town in ("Tabriz", "Ahvaz")}
    for town, work in pupils.items():
        pick(page(work, first), town)
    changed = teach(record, CHOICE.format(options.replace("Tabreez", "Tabriz.")))
    assert {town: marks(work, changed) for town, work in pupils.items()} == {t: t == right for t in pupils}


def test_an_option_that_takes_anothers_place_is_not_hers(record):
    pick(page(work := pupil(record), teach(record, CHOICE.format("- [x] 3\n- [ ] 5"))), "5")
    assert not marks(work, teach(record, CHOICE.format("- [ ] 3\n- [x] 7")))


SUM = "question q\nlet a = {}\nWhat is [[{{a}} + 100]]?\nanswer: {}"


@pytest.mark.parametrize("by_file", [False, True])
def test_a_wider_let_changes_no_mark_and_a_mended_key_marks_her_own_numbers(record, by_file):
    home = Record(course=catalogue) if by_file else record
    first = teach(home, SUM.format("1..5", "a + 10"))
    good, misled = pupil(home, "Good"), pupil(home, "Misled")
    page(good, first).submit("check", answer=str(int(key(page(good, first))) + 90))
    page(misled, first).submit("check", answer=key(page(misled, first)))
    if by_file:  # the class never had the first version
        for work in (good, misled):
            take_file(record, handin.read(file_of(work)), "file.json")
        good, misled = Work(record, good.sitting), Work(record, misled.sitting)
    wider = teach(record, SUM.format("1000..9000", "a + 10"))
    assert (marks(good, wider), marks(misled, wider)) == (False, True)
    mended = teach(record, SUM.format("1000..9000", "a + 100"))
    assert (marks(good, mended), marks(misled, mended)) == (True, False)


@pytest.mark.parametrize(
    ("prompt", "answer", "head", "right"),
    [
        ("What is the sum of 7 and 2?", 5, "language: en", {"5"}),  # a mended key
        ("What is the sum of 7 and 2?", 5, "language: fa", {"5"}),
        ("جمع ۷ و ۲ چند است؟", 5, "language: fa", {"5"}),
        ("What is the sum of 70 and 2?", 72, "language: en", {"9"}),  # another question
        ("What is [[7 - 2]]?", 5, "language: en", {"9"}),
        ("What is the difference of 7 and 2?", 5, "language: en", {"9", "5"}),  # either: nobody loses by it
    ],
)
def test_which_version_marks_a_changed_question(record, prompt, answer, head, right):
    first = teach(record, "question q\nWhat is the sum of 7 and 2?\nanswer: 9")
    pupils = {text: pupil(record, text) for text in ("9", "5", "72")}
    for text, work in pupils.items():
        page(work, first).submit("check", answer=text)
    changed = teach(record, f"question q\n{prompt}\nanswer: {answer}", head=head)
    assert {text for text, work in pupils.items() if marks(work, changed)} == right


@pytest.mark.parametrize("into_later", [False, True])
def test_a_merge_keeps_the_first_try_first_and_counts_a_varied_question_once(record, into_later):
    check = teach(record, SUM.format("1..1000", "a + 100"), head="language: en\nkind: after")
    ben, later = pupil(record), pupil(record, "Ben B")
    page(ben, check).submit("check", answer="0")
    page(later, check).submit("check", answer=key(page(later, check)))
    merge = record.merge(*(ben.pupil.id, later.pupil.id)[:: 1 if into_later else -1])
    score = record.marker.score(later.sheet, check)
    assert (score.right, score.out_of, len(score.marked)) == (0, 1, 1) and not marks(later, check)
    record.undo(merge)
    assert (marks(ben, check), marks(later, check)) == (False, True)


THREE = [f"question q{number}\nWhat is [[{number} + 1]]?\nanswer: {number + 1}" for number in (1, 2, 3)]


def test_what_is_typed_in_a_check_is_kept_and_finishing_ends_it(record):
    check = teach(record, *THREE, head="language: en\nkind: before")
    work = pupil(record)
    page(work, check, 0).send("draft", "2")
    page(work, check, 1).send("draft", "99")
    assert page(work, check, 1).page.select_one("input")["value"] == "99"
    ending = Hand(LessonProgress(check, work, "en"))
    ending.press("finish")
    assert "One question is still blank" in ending.page.text
    ending.press("finish")
    page(work, check, 2).submit("check", answer="4")
    twin = pupil(record, "Ben again")
    page(twin, check, 2).submit("check", answer="4")
    record.merge(twin.pupil.id, work.pupil.id)
    score = record.marker.score(work.sheet, check)
    assert (score.share, score.finished) == (Fraction(1, 3), True) and ending.page.select("[data-finished]")


def test_a_blank_paper_is_sat_and_the_first_check_ends_with_the_units_first_exit_ticket(record):
    check = teach(record, *THREE, id="first", head="language: en\nkind: before")
    unit = [teach(record, "exit q\nWhat is [[1 + 1]]?\nanswer: 2")]
    blank, slow, absent = (pupil(record, name) for name in ("Blank", "Slow", "Absent"))
    blank.sit("first")
    page(slow, check).submit("check", answer="2")
    for work in (blank, slow, absent):
        page(work, unit[0]).submit("check", answer="2")
        page(work, check, 1).submit("check", answer="3")
    scores = [record.marker.score_before(work.sheet, check, unit) for work in (blank, slow, absent)]
    assert [(each.begun, each.right) for each in scores] == [(True, 0), (True, 1), (False, 0)]


def test_what_was_not_done_counts_and_practice_weighs_one_set(record):
    practice = "practice p\nsize: 2\nlet a = 1..1000\nWhat is [[{a} + 1]]?\nanswer: a + 1"
    taught = teach(record, *THREE, "predict guess\nWhat is [[5 + 5]]?\nanswer: 10", practice)
    other = teach(record, *THREE, id="other")
    work = pupil(record)
    page(work, taught).submit("check", answer="2")
    assert record.marker.score(work.sheet, taught).share == Fraction(1, 5)
    practising = page(work, taught, 4)
    for is_right in (True, True, True, False):
        practising.submit("check", answer=key(practising) if is_right else "0")
        practising.press("another")
    scores = [record.marker.score(work.sheet, each) for each in (taught, other)]
    assert (scores[0].share, overall(scores)) == (Fraction(1, 2), Fraction(1, 4))  # 1 + 2 × 3/4, of 5


def test_spellings_of_one_name_are_one_and_no_name_is_invisible():
    assert len({name_key(name) for name in ("محمد", "محمّد", "مـحمد", " محمد\u200c")}) == 1
    assert name_key("علي") == name_key("علی") != name_key("عالی")
    for name in ("\u3164", "\u2800 \u200b", "You", "شما", "x" * 61, "..."):
        with pytest.raises(DojinError):
            typed_name(name)


def test_an_old_pick_among_options_that_were_shuffled_otherwise(record):
    """With this seed, release 1.0.0 showed "None of the above" first."""
    options = "- [ ] {a}\n- [ ] {a + 1}\n- [x] None of the above"
    taught = teach(record, f"question q\nlet a = 1..9\nshuffle: yes\nWhich is negative?\n\n{options}")
    answers = [{"id": "mine.q", "seed": 3, "attempts": ["#1"]}]
    file = handin.read(json.dumps({"format": "dojin-handin", "version": 1, "answers": answers}).encode())
    pupil = record.roster.get(take_file(record, file, "old.json").pupil)
    assert marks(Work(record, pupil.sittings[0].id), taught)
