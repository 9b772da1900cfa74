"""A class's folder that commit 3d0c9f0 made. Only its secrets and its port have been changed since.

Sra was merged into Sara, Clown was removed, `cold` is the teacher's lesson, and a class deal is under way.
"""

import shutil
from pathlib import Path

import pytest

from dojin_learn._course import catalogue
from dojin_learn._school.live.classroom import Classroom

# As that commit's own hand-ins listed them.
TRIES = {
    "Sara": {"02.up": ["9", "5"], "02.down": ["-3"], "02.mixed": ["998", "999"], "cold.drop": ["10"]},
    "نیما": {"02.up": ["۹", "۴"], "cold.drop": ["2", "۱۰"], "cold.coldest": ["#1"]},
    "Omid": {"16.opposite": ["7"]},
}
MOVES = {"Sara": [2, 59], "نیما": [], "Omid": [1]}
NIMAS_FILE = "pupil-dc0a482ecb10.json"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).parents[2] / "cases/class-v1-period", tmp_path / "7B")


def tries(room):
    sheets = {pupil.name: room.record.sheet(pupil) for pupil in room.roster.pupils}
    return {
        name: {each.id: each.attempts for each in sheet.answers.values()} for name, sheet in sheets.items()
    }


def marks(room, name, id):
    score = room.score(room.roster.named(name)[0], room.lesson_at(f"lesson/{id}", "en"))
    return [marked.standing.mark for _, marked in score.marked]


def test_it_gives_the_same_tries_at_every_start_and_its_files_stay(folder):
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    for _ in range(2):
        room = Classroom(folder)
        assert tries(room) == TRIES and not room.notices and not room.roster.doubts
        games = {pupil.name: room.record.sheet(pupil).games for pupil in room.roster.pupils}
        assert {name: [len(game.moves) for game in own] for name, own in games.items()} == MOVES
        assert marks(room, "نیما", "cold") == ["later", "wrong"] and marks(room, "Sara", "cold") == ["first"]
        assert room.keys.code == "144921" and room.set_lessons == ["02", "cold"]
        assert room.activity.playing() == 1 and "Finished: 1 of 3" in room.activity.overview(room.labels())
        room.activity.end()
    assert before == {path: path.read_bytes() for path in before}


@pytest.mark.parametrize("kept_bytes", [0, 200, None])
def test_a_damaged_or_missing_file_stops_nobody_else_and_can_come_back(folder, kept_bytes):
    whole = (folder / NIMAS_FILE).read_bytes()
    (folder / NIMAS_FILE).unlink()
    if kept_bytes is not None:
        (folder / NIMAS_FILE).write_bytes(whole[:kept_bytes])
    room = Classroom(folder)
    assert tries(room) == {name: TRIES[name] for name in ("Sara", "Omid")}
    assert [notice.partition(":")[0] for notice in room.notices] == (
        [] if kept_bytes is None else [NIMAS_FILE]
    )
    (folder / NIMAS_FILE).write_bytes(whole)
    assert tries(Classroom(folder)) == TRIES


def test_it_opens_whole_without_its_secrets_before_or_after_its_first_start(folder):
    lesson = catalogue.read_lesson(next(folder.glob(".dojin/lessons/*.md")))
    shutil.rmtree(folder / ".dojin")
    room = Classroom(folder, [lesson])
    assert tries(room) == TRIES and not room.notices
    for path in folder.glob("pupil-*.json"):
        path.unlink()
    room = Classroom(folder)  # and she forgets `--lesson`
    assert tries(room) == TRIES and marks(room, "نیما", "cold") == ["later", "wrong"]


def test_a_removed_pupils_file_can_be_brought_back(folder):
    Classroom(folder)
    for path in folder.glob(".dojin/removed/*.json"):
        if b"Clown" in path.read_bytes():
            shutil.copy(path, folder)
    assert tries(Classroom(folder)) == TRIES | {"Clown": {"02.up": ["77"]}}
