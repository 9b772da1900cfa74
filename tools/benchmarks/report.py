"""`dojin class` on 30 hand-ins and on 300, each time as a new process.

Each hand-in holds a whole game of one deal, played with a slip now and then, and answers to every question
of two lessons.
"""

import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from dojin_learn import Game, bots
from dojin_learn._course import catalogue
from dojin_learn._lesson import handin as format
from dojin_learn._play import saved as _saved

SEED, LESSONS = 7, (2, 5)


def played(name: str, rng: Random, seed: int = SEED) -> Game:
    game, carelessness = Game(name, bots.simple, seed=seed, class_deal=True), rng.uniform(0, 0.3)
    while not game.over:
        view = game.view()
        slips = rng.random() < carelessness or view.phase == "round_over"
        game.move(rng.choice(view.legal_moves) if slips else bots.simple(view))
    return game


def hand_in(name: str, rng: Random, lessons: Sequence[int] = LESSONS) -> str:
    work, skill = format.HandIn(name, sittings=[rng.randbytes(8).hex()]), rng.uniform(0.4, 0.95)
    for lesson in lessons:
        for asked in catalogue.lesson(lesson).asked("screen"):
            question = asked.make(rng.randrange(10**7) if asked.personal else None)
            misses = [wrong for wrong in question.wrong_answers if rng.random() > skill]
            gives_up = bool(misses) and rng.random() > skill
            attempts = misses + [question.answer_text] * (not gives_up)
            answer = format.Answer(
                question.id, question.seed, attempts, revealed=gives_up and len(misses) > 1
            )
            work.answers[question.id, question.seed] = answer
    return format.to_text(work, [format.line(_saved.to_data(played(name, rng)))])


def seconds_for(pupils: int) -> float:
    with TemporaryDirectory() as scratch:
        (folder := Path(scratch, "class")).mkdir()
        for number in range(pupils):
            text = hand_in(f"Pupil {number}", Random(number))
            (folder / f"{number}.json").write_text(text, encoding="utf-8")
        start = time.perf_counter()
        command = [sys.executable, "-m", "dojin_learn", "class", "class"]
        subprocess.run(command, cwd=scratch, check=True, capture_output=True)
        seconds = time.perf_counter() - start
        rows = Path(scratch, "dojin-class-class.csv").read_text(encoding="utf-8").splitlines()
        assert len(rows) == pupils + 1, "a hand-in was not read"
        return seconds


def measure() -> list[tuple[str, str]]:
    few, many = seconds_for(30), seconds_for(300)
    return [
        ("`dojin class`, 30 hand-ins", f"{few:.1f} s"),
        ("`dojin class`, 300 hand-ins over 30", f"{many / few:.1f} times"),
    ]
