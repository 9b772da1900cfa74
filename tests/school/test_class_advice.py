"""The report's first screen and its gradebook, for a teacher's own lessons. Figures are worked by hand."""

from pathlib import Path

import pytest

from dojin_learn._course import catalogue
from dojin_learn._school.report import class_report

from .classes import BOOK, PAGE, Answer, folder, hand_in, put, report, sheet, shown  # noqa: F401

COLD = """---
id: cold
title: How cold?
language: en
---

::: question drop
From 4 to −6?

answer: 10
wrong 2: Count both sides of zero.
:::

::: question rise
From −3 to 5?

answer: 8
:::

::: question fall
let a = 2..9
let b = -9..-2
From {a} down to {b}?

answer: a - b
wrong a + b: Add the opposite.
:::

::: exit one
1 − 2?

answer: -1
:::

::: exit two
2 − 4?

answer: -2
:::

```python
open("ran", "w")
```
"""


def answers(lesson="cold", **attempts):
    return [Answer(f"{lesson}.{name}", attempts=texts.split()) for name, texts in attempts.items()]


def fall(seed, *, right):
    question = catalogue.read_lesson(COLD.encode()).question("fall", seed)
    a, b = (int(word) for word in question.prompt.replace("−", "-").rstrip("?").split()[1::3])
    return Answer("cold.fall", seed, [str(a - b if right else a + b)])


@pytest.fixture
def period():
    work = {
        "Ann": [*answers(drop="10", rise="8", one="-1", two="-2"), fall(1, right=True)],
        "Bob": [*answers(drop="2 10", rise="8", one="-1", two="2"), fall(2, right=True)],
        "Cy": [*answers(drop="2 3 4 5 6 7 8 9 10", rise="1 8"), fall(3, right=False)],
        "Di": [*answers(drop="۲", rise="8", one="-1"), fall(4, right=False)],
    }
    for name, given in work.items():
        put(name, hand_in(name, answers=given))


@pytest.mark.parametrize("where", ["cold.md", ".dojin/lessons/cold.md"])
def test_the_first_screen_goes_by_first_tries(period, where, capsys):
    put(where, COLD.replace("\n", "\r\n").encode("utf-16"))
    put(".dojin/class.json", "{}")
    put("Eve", hand_in("Eve"))
    rows = report(*["--key", f"7B/{where}"] * (where == "cold.md"))
    assert "Files not read: 0." in capsys.readouterr().out and not Path("ran").exists()
    assert (rows["Cy"]["Right"], rows["Cy"]["Right at first try"]) == ("2", "0")
    # Bob has 3 of 5, which is just enough.
    assert shown("#help .line > summary") == [
        "Cy 0 of 3 How cold? Count both sides of zero.",
        "Di 2 of 4 How cold? Count both sides of zero.",
    ]
    assert shown("#idle .chip") == ["Eve"]
    assert shown("#reteach .mistake")[0] == "3 first answered 2, not 10. Count both sides of zero."
    assert shown("#reteach .mistake")[1].startswith("2 made a mistake like")
    assert shown("#exit summary, #exit p") == [
        "How cold? 1 of 3 had every answer right",
        "Not yet: BobDi",
        "Every answer right: Ann",
    ]
    assert shown(".marks th + td") == ["5 of 5", "3 of 5", "0 of 3", "2 of 4"]
    # The mark and its one lesson, out of all five questions, and the exit ticket.
    assert {name: list(row.values())[1:] for name, row in sheet(0).items()} == {
        "Ann": [100, 100, 1],
        "Bob": [60, 60, 0],
        "Cy": [0, 0, None],
        "Di": [40, 40, 0],
        "Eve": [0, 0, None],
    }
    assert [list(row.values())[1:] for row in sheet(2).values()] == [
        [5, 5],
        [5, 3],
        [3, 0],
        [4, 2],
        [None, None],
    ]


def test_without_its_key_a_lesson_is_listed_unmarked(period, capsys):
    put(".dojin/lessons/cold.md", COLD.replace("answer: 10", ""))
    assert {row["Answered"] for row in report().values()} == {"0"}
    assert "--key" in capsys.readouterr().out and not shown("#help")
    assert "cold.md" in shown("#unread + div td")[0] and "2 BobCyDi" in shown("#questions article")[0]


@pytest.mark.parametrize(("head", "title"), [("strand: Winter", "Winter"), ("", "Your own checks")])
def test_the_gain_is_over_those_who_took_both_checks(head, title):
    texts = (COLD.replace("id: cold", f"id: {kind}\nkind: {kind}\n{head}") for kind in ("before", "after"))
    checks = [catalogue.read_lesson(text.encode()) for text in texts]
    work = {
        "Ann": answers("before", drop="10", rise="1")
        + answers("after", drop="10", rise="8", one="-1", two="-2"),
        "Bob": answers("before", drop="2", rise="1") + answers("after", drop="10", rise="1 8"),
        "Absent": answers("before", drop="2", rise="1", one="1"),
    }
    for name, given in work.items():
        put(name, hand_in(name, answers=given))
    made = class_report(Path("7B"), checks)
    PAGE.write_text(made.html, encoding="utf-8")
    BOOK.write_bytes(made.xlsx)
    # Of five questions, Ann went from 1 to 4 and Bob from 0 to 1.
    assert shown("#checks summary") == [
        f"{title} Before 10% After 50% Gain: +40 percentage points, for the 2 pupils who took both checks."
    ]
    # A miss before the lessons is expected, and counts against nobody.
    assert not shown("#help .line") and sheet(0)["Ann"]["Mark (out of 100)"] == 80
    assert {name: list(row.values())[-3:] for name, row in sheet(0).items()} == {
        "Absent": [0, None, None],
        "Ann": [20, 80, 60],
        "Bob": [0, 20, 20],
    }
