"""Damaged lessons and random formulas give a lesson or a clear error.

For a long run, which also gives the slowest input: python -m tests.lesson.test_fuzz 100000
"""

import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random

from dojin_learn import DojinError, Exercise
from dojin_learn._base.text import speaking
from dojin_learn._course import catalogue
from dojin_learn._draw.tags import markup
from dojin_learn._lesson.reading.functions import FUNCTIONS, RANDOM

from .lessons import HEAD, PERSIAN_HEAD, question

SIGNS = "0123456789۰۲۵+-−*×÷/^%٪()[]{}|,،.٫:=≠<>≈±√²⁻½!?\"'$\\ \n_xab\u200f\u2066\ue002\ud7ff①"
WORDS = " or | and | if | else | for | in | not |..| to | تا | و |{a}|{b:%}|{a:.2}|[[|]]|{{|+-|1,000|9^99|"
WORDS += "answer|true|deck()|[1, 2]|1..5|0.5|1/3|۰/۵|[]|![a](b)|:::|```|- [x] |- [1] |cards(1)"
BITS = [
    *SIGNS,
    *WORDS.split("|"),
    *(f"\n{label}: " for label in ("answer", "within", "form", "hint", "wrong 1", "skill", "figure", "like")),
    *("\nlet a = ", "\nwhere ", "\nfixed a = ", "\nshuffle: yes", "\ncards: yes", "\n::: question r\n"),
]
VALUES = ["0", "-3", "7", "a", "1/2", "0.5", "20%", "√2", "[]", "[1, 2]", "[[1], [2]]", "1..4", '"A"', "true"]
VALUES += ["10^6", "deck()", "cards(1)", "add(1, 2)", "grid(1..12)", "position(grid(1..12), grid(1..12), 3)"]
PLACES = ["?\nanswer: #", "let b = #\n{b}\nanswer: 1", "{#}\nanswer: 1", "[[#]]\nanswer: 1", "#\nanswer: 1"]
PLACES += ["?\nskill: #", "?\nanswer: 1\nfigure: #", "?\n- [x] {#}\n- [ ] 1", "where #\n?\nanswer: 1"]
SOURCES = [
    *sorted(catalogue.FOLDER.glob("0[0-9]*/*.md")),
    *sorted(Path(__file__).parents[1].glob("cases/*/*.md")),
]
BLOCKS = [block for path in SOURCES for block in re.findall(r"(?ms)^::: .*?^:::$", path.read_text("utf-8"))]


def noise(rng):
    text = "".join(rng.choices(BITS, k=rng.randint(1, 8)))
    return (text * 5000)[: rng.choice([300, 4900])] if rng.random() < 0.01 else text


def call(rng):
    arguments = rng.choices(VALUES, k=rng.randint(0, 3))
    if rng.random() < 0.3:
        return rng.choice([" + ", " * ", "^", " / ", " < ", " in ", "..", " % ", " or "]).join(arguments)
    return f"{rng.choice([*FUNCTIONS, *RANDOM])}({', '.join(arguments)})"


def damaged(rng):
    text = rng.choice(BLOCKS)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + noise(rng) * rng.randint(0, 1) + text[at + rng.choice([0, 1, 5, 40]) :]
    return text


def try_one(seed):
    rng = Random(seed)
    with speaking(rng.choice(["en", "fa"])):
        Exercise("?", rng.choice([0, 20, "1/3", "2.5", "20%"]), mistakes={7: "no"}).check(noise(rng))
        markup(noise(rng))
    formula = rng.choice([noise, call])(rng)
    in_question = question("let a = 2\n" + rng.choice(PLACES).replace("#", formula))
    body = rng.choices([in_question, damaged(rng), noise(rng)], [7, 2, 1])[0]
    with suppress(DojinError):
        text = rng.choice([HEAD, PERSIAN_HEAD]) + body
        lesson = catalogue.read_lesson(text.encode(), stored=rng.random() < 0.2)
        for asked in lesson.asked():
            made = asked.make(99 if asked.personal else None)
            markup(made.prompt + made.in_full())
            made.check(noise(rng))
            lesson.question(asked.name, made.seed, {name: call(rng) for name in made.drawn})


def test_no_input_gives_a_traceback():
    for seed in range(1200):
        try_one(seed)


if __name__ == "__main__":
    slowest = 0.0, 0
    for seed in range(int(sys.argv[1])):
        start = time.process_time()
        try:
            try_one(seed)
        except Exception as error:
            print(f"seed {seed}: {error!r:.150}", flush=True)
        if (taken := (time.process_time() - start, seed)) > slowest:
            slowest = taken
            print(f"slowest so far: {taken[0]:.2f} s, seed {seed}", flush=True)
