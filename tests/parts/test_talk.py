"""Votes and explanations, which are never marked."""

import pytest
from bs4 import BeautifulSoup

from dojin_learn import DojinError
from dojin_learn._course.catalogue import read_lesson
from dojin_learn._school.printing.lessons import lesson_pages
from dojin_learn._work.record import Record
from dojin_learn._work.work import Work

from .pupils import Pupil

HEAD = "---\nid: luck\ntitle: Luck\n---\n"
TALK = """
::: vote due
After three high cards, is a low one due?
- [ ] Yes
wrong: Cards have no memory.
- [x] No
- [ ] Nobody knows
solution: The deck owes nothing.
:::

::: explain why
Why do you think so?
hint: Begin with the deck.
solution: A good one counts what is left.
:::

::: question sum
What is [[2 - 5]]?
answer: -3
:::
"""
DISCUSSION = ("owes nothing", "no memory", "Answer:")


def lesson_of(text=TALK, head=HEAD):
    return read_lesson((head + text).encode(), "luck.md")


def at(name, lesson=None, work=None):
    lesson, work = lesson or lesson_of(), work or Work(Record())
    work.record.teach([lesson])
    return Pupil(lesson.question(name), work)


def test_a_vote_takes_one_try_and_alone_she_then_sees_the_discussion():
    pupil = at("due")
    assert not any(words in pupil.html for words in DISCUSSION)
    pupil.do("pick", "0")
    pupil.do("pick", "1")
    assert pupil.work.sheet.answer("luck.due", None).attempts == ["#1"]
    assert pupil.text(".dj-feedback") == "Your vote: Yes Answer: No Cards have no memory."
    assert pupil.text(".dj-solution") == "The deck owes nothing."
    assert (pupil.each("data-state"), pupil.each("data-closed")) == (["open"], [""])


def test_in_a_class_the_page_is_the_same_whichever_option_is_right_until_it_is_revealed():
    other_key = TALK.replace("[x] No", "[ ] No").replace("[ ] Nobody", "[x] Nobody")
    pupils = [at("due", lesson_of(text)) for text in (TALK, other_key)]
    for pupil in pupils:
        pupil.work.record.is_led = True
        pupil.do("pick", "1")
        pupil.do("reveal")
    assert pupils[0].html == pupils[1].html and not any(words in pupils[0].html for words in DISCUSSION)
    pupils[0].work.record.reveal("luck.due")
    assert "owes nothing" in pupils[0].html


def test_she_rewrites_an_explanation_and_the_latest_shows():
    pupil = at("why")
    assert "Write your explanation" in pupil.type(" \n").text and "good one" not in pupil.html
    for text in ("One", "Two\r\nlines", "One", "One", "</textarea><b>x</b>"):
        pupil.type(text)
    pupil.do("reveal")
    answer = pupil.work.sheet.answer("luck.why", None)
    assert answer.attempts == ["One", "Two\nlines", "One", "</textarea><b>x</b>"]
    assert not (answer.hints or answer.revealed or pupil.work.marked(pupil.part.source).standing.stuck)
    again = at("why", work=pupil.work)
    assert again.page.textarea.text == "</textarea><b>x</b>" and "good one" in again.html
    assert (again.each("data-state"), again.each("data-closed")) == (["open"], [None])


def test_an_explanation_has_up_to_2000_letters_and_no_limit_of_rewritings():
    pupil = at("why")
    assert "Shorten" in pupil.type("ا" * 2001).text
    [asking] = pupil.part.asking()
    for text in [*map(str, range(105)), "ا" * 2000]:
        asking.progress.attempt(text)
    assert asking.progress.standing.last == "ا" * 2000


def test_what_she_has_not_saved_yet_is_there_when_she_comes_back():
    pupil = at("why")
    pupil.type("Because")
    pupil.do("draft", "Because of the de")
    again = at("why", work=pupil.work)
    assert again.page.textarea.text == "Because of the de" and "changed it since" in again.html


def test_her_latest_words_stand_after_the_teacher_changes_the_numbers():
    pupil = at("why")
    pupil.type("First")
    later = at("why", lesson_of(TALK.replace("think so?", "think so, with 3 cards?")), pupil.work)
    assert later.type("Second").textarea.text == "Second"


@pytest.mark.parametrize("kind", ["lesson", "before", "after"])
def test_neither_counts(kind):
    lesson = lesson_of(head=HEAD.replace("title", f"kind: {kind}\ntitle"))
    work = at("due", lesson).work
    at("due", lesson, work).do("pick", "0")
    at("why", lesson, work).type("No idea")
    at("sum", lesson, work).type("-3")
    score = work.record.marker.score(work.sheet, lesson)
    assert (score.right, score.out_of, score.done, score.finished) == (1, 1, 3, True)
    assert [marked.standing.counts for _, marked in score.marked] == [False, False, True]


def test_on_paper():
    pages = {name: BeautifulSoup(html, "html.parser") for name, html in lesson_pages(lesson_of()).items()}
    vote, why, _ = pages["luck-worksheet-1.html"].select(".question")
    assert [each.text for each in vote.select(".option")] == ["Yes", "No", "Nobody knows"]
    assert len(why.select(".blank")) == 3 and "owes nothing" not in pages["luck-worksheet-1.html"].text
    key = pages["luck-key-1.html"]
    assert key.select_one(".answer").text == "No" and "owes nothing" in key.text and "good one" in key.text


def test_persian_keywords_and_a_vote_with_no_right_answer():
    text = "::: رأی‌گیری نظر\nکدام؟\n- [ ] این\n- [ ] آن\n:::\n::: توضیح چرا\nچرا؟\n:::\n"
    lesson = lesson_of(text)
    assert [each.role for each in lesson.asked()] == ["vote", "explain"]
    assert at("نظر", lesson).do("pick", "1").select_one(".dj-feedback").text.count("\n") == 0


@pytest.mark.parametrize(
    ("block", "line", "words"),
    [
        ("vote v\nWhich?\n- [x] a\n- [x] b", 7, "one option at most"),
        ("vote v\nWhich?", 5, "two options"),
        ("vote v\nWhich?\n- [ ] a\n- [ ] b\nhint: Think.", 9, "no hints"),
        ("vote v\nlet a = 2..9\nIs {a} big?\n- [ ] yes\n- [ ] no", 5, "same numbers"),
        ("explain e\nWhy?\nanswer: 3", 7, "marks no vote"),
        ("explain e\nWhy?\n- [x] a\n- [ ] b", 7, "marks no vote"),
        ("explain e\nWhy?\nwithin: 3", 7, "does nothing"),
        ("explain e\nlet a = 2..9\nfixed a = 3\nWhy {a}?\n:::\n::: practice\nquestions: e", 10, "practised"),
    ],
)
def test_what_would_be_misread_is_refused(block, line, words):
    with pytest.raises(DojinError, match=words) as refusal:
        lesson_of(f"::: {block}\n:::\n")
    assert [fault.line for fault in refusal.value.faults] == [line]
