"""`dojin class` on a term's work, as a new process, beside the last release.

Each pupil has 736 answers (every question of the course, and practice for the rest) and 40 whole games,
one of them a class deal. Today's code reads that twice: as files of version 1, which the release reads too,
and as a class's record with its reviews kept. Ten times the work is ten times the pupils.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from dojin_learn import Game, bots
from dojin_learn._course import catalogue
from dojin_learn._lesson.model import Asked, PracticeSet
from dojin_learn._play import saved as _saved
from dojin_learn._school.report import keep_reviews
from dojin_learn._work import handin
from dojin_learn._work.database import Database
from dojin_learn._work.events import Event, happened
from dojin_learn._work.games import moves_of
from dojin_learn._work.intake import take_file
from dojin_learn._work.record import Record

from ._released import COMMIT, TODAY, environment, released_tree

PUPILS, ANSWERS, GAMES, CLASS_SEED = 30, 736, 40, 7
_SLIPS_AT_MOST = 0.3


class Run(NamedTuple):
    seconds: float  # of CPU
    megabytes: float


def played(rng: Random, seed: int) -> dict[str, Any]:
    game = Game("You", bots.simple, seed=seed, class_deal=seed == CLASS_SEED)
    carelessness = rng.uniform(0, _SLIPS_AT_MOST)
    while not game.over:
        view = game.view()
        slips = rng.random() < carelessness or view.phase == "round_over"
        game.move(rng.choice(view.legal_moves) if slips else bots.simple(view))
    return _saved.to_data(game)


def answers(rng: Random) -> Iterator[dict[str, Any]]:
    blocks = [block for lesson in catalogue.lessons() for block in lesson.blocks_for("screen")]
    once = [(block, block.personal) for block in blocks if isinstance(block, Asked)]
    practice = [
        (each, True) for block in blocks if isinstance(block, PracticeSet) for each in block.questions
    ]
    skill = rng.uniform(0.4, 0.95)
    for asked, has_seed in [*once, *islice(cycle(practice), ANSWERS - len(once))]:
        question = asked.make(rng.randrange(10**7) if has_seed else None)
        attempts = [question.answer_text]
        if rng.random() > skill:
            attempts = [*islice(question.wrong_answers, 1), *attempts]
        yield {"id": question.id, "seed": question.seed, "attempts": attempts}


def write_files(folder: Path, pupils: int) -> None:
    """Past the first 30, a pupil's 39 other games are a classmate's, since playing them takes minutes."""
    folder.mkdir()
    others: list[list[dict[str, Any]]] = []
    for number in range(pupils):
        rng = Random(number)
        if number < PUPILS:
            others.append([played(rng, rng.randrange(100, 10**6)) for _ in range(GAMES - 1)])
        file = {
            "format": "dojin-handin",
            "version": 1,
            "name": f"Pupil {number}",
            "pupil": rng.randbytes(8).hex(),
        }
        work = {"answers": list(answers(rng)), "games": [played(rng, CLASS_SEED), *others[number % PUPILS]]}
        (folder / f"{number:03}.json").write_text(json.dumps(file | work), encoding="utf-8")


def write_record(folder: Path, files: Path) -> None:
    """The same work as a live class keeps it, where each turn of hers is an event."""
    record = Record(database := Database(folder), catalogue)
    for path in sorted(files.iterdir()):
        file = handin.read(path.read_bytes())
        file.events = [each for event in file.events for each in _as_played(event)]
        take_file(record, file, "")
    keep_reviews(record)
    database.close()


def _as_played(event: Event) -> Iterator[Event]:
    if event.kind != "game":
        yield event._replace(data={key: value for key, value in event.data.items() if key != "migrated"})
        return
    game, moves = event.data["game"], moves_of(event.data["game"])
    yield event._replace(data=event.data | {"game": game | {"rounds": [game["rounds"][0] | {"moves": []}]}})
    for at in range(0, len(moves), 2):  # one of her moves, and on average one of the bot's
        yield happened(event.sitting, "move", game=event.id, at=at, moves=moves[at : at + 2])


def run(tree: Path, folder: Path, pupils: int) -> Run:
    with TemporaryDirectory() as scratch:
        # Linux counts this process's memory as its child's, so a small one stands between them.
        command = [
            sys.executable,
            "-c",
            _MEASURED,
            sys.executable,
            "-m",
            "dojin_learn",
            "class",
            os.fspath(folder),
        ]
        done = subprocess.run(command, cwd=scratch, env=environment(tree), check=True, capture_output=True)
        rows = next(Path(scratch).glob("*.csv")).read_text(encoding="utf-8").splitlines()
    assert len(rows) == pupils + 1 and b"Files not read: 0." in done.stdout, "some work was not read"
    return Run(*map(float, done.stdout.split()[-2:]))


_MEASURED = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)"""


def measure() -> Iterator[tuple[str, str]]:
    with TemporaryDirectory() as scratch, released_tree() as released:
        runs = {}
        for pupils in PUPILS, 10 * PUPILS:
            files, record = Path(scratch, f"files-{pupils}"), Path(scratch, f"record-{pupils}")
            write_files(files, pupils)
            write_record(record, files)
            runs["files of version 1", pupils] = run(TODAY, files, pupils)
            runs["a class's record", pupils] = run(TODAY, record, pupils)
        before = run(released, Path(scratch, f"files-{PUPILS}"), PUPILS)
    yield f"`dojin class` of commit {COMMIT}", f"{before.seconds:.1f} s, {before.megabytes:.0f} MB"
    for source in "files of version 1", "a class's record":
        few, many = runs[source, PUPILS], runs[source, 10 * PUPILS]
        figures = (
            f"{few.seconds:.1f} s, {few.megabytes:.0f} MB: {before.seconds / few.seconds:.1f} times as fast"
        )
        yield f"Today's, on {source}", figures
        yield "The same on ten times the work", f"{many.seconds / few.seconds:.1f} times as long"
