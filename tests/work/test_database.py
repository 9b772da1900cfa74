"""The record on a disk that is full, held or damaged."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from dojin_learn import DojinError, Exercise
from dojin_learn._course import catalogue
from dojin_learn._work.database import COPIES, NAME, Database, Snapshot
from dojin_learn._work.record import Record
from dojin_learn._work.work import Work

from ..parts.pupils import Pupil
from .files import attempts


def tries_in(folder):
    record = Record(database := Database(folder))
    database.close()
    return [text for pupil in record.roster.pupils for each in attempts(record.sheet(pupil)) for text in each]


def answer(work, numbers):
    work.record.deferring = True
    for number in numbers:
        work.add("try", question="01.best", seed=number, text=str(number))
    work.record.save()


def test_a_full_disk_is_named_and_the_next_write_catches_up(tmp_path):
    database = Database(tmp_path)
    pupil = Pupil(Exercise("x" * 9000, 5), Work(Record(database)))  # each try takes new pages
    pupil.type("1")
    database._connection.execute("PRAGMA max_page_count = 1")  # which is how SQLite's own tests fill a disk
    assert pupil.type("2")["data-state"] == "wrong"
    assert "could not be saved" in pupil.text(".dj-alert") and "is full" in pupil.work.unsaved
    assert tries_in(tmp_path) == ["1"]
    database._connection.execute("PRAGMA max_page_count = 100000")
    pupil.type("3")
    assert tries_in(tmp_path) == ["1", "2", "3"] == attempts(pupil.work.sheet)[0]
    assert not pupil.text(".dj-alert")


def test_a_file_that_another_program_holds_is_named_and_nothing_is_lost(tmp_path):
    pupil = Pupil(Exercise("?", 5), Work(record := Record(Database(tmp_path, patience=0))))
    pupil.type("1")
    with closing(sqlite3.connect(tmp_path / NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        pupil.type("2")
        assert "Another program has" in pupil.text(".dj-alert")
    record.keep_up()
    assert tries_in(tmp_path) == ["1", "2"] and not record.unsaved


def overwrite(path, start, size):
    content = bytearray(path.read_bytes())
    content[start : start + size] = b"\xa5" * size
    path.write_bytes(content)


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": Path.unlink,
    "head": lambda path: overwrite(path, 0, 4096),
    "cut off": lambda path: path.write_bytes(path.read_bytes()[:-6000]),
    "a page": lambda path: overwrite(path, path.read_bytes().index(b'"text":"100"') // 4096 * 4096, 4096),
    "a byte": lambda path: overwrite(path, path.read_bytes().index(b'"text":"100"'), 1),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_record_comes_back_from_its_daily_copy(tmp_path, how):
    work = Work(Record(database := Database(tmp_path)))
    answer(work, range(300))
    database.close()
    (copy,) = (tmp_path / COPIES).iterdir()
    yesterday = copy.read_bytes()
    answer(work, range(300, 600))
    database.close()
    copy.write_bytes(yesterday)  # as when the process is killed
    DAMAGE[how](tmp_path / NAME)
    Record(mended := Database(tmp_path))
    assert f"restored from its copy of {date.today()}" in mended.notice
    found = tries_in(tmp_path)
    least = {"a page": 600, "a byte": 600, "cut off": 500}.get(how, 300)
    assert found[:least] == [str(number) for number in range(least)]
    assert len(list(tmp_path.glob("*damaged*"))) == (how != "deleted")


def test_there_is_a_copy_for_each_of_seven_days(tmp_path):
    (tmp_path / COPIES).mkdir()
    answer(Work(Record(Database(tmp_path))), [1])
    (today,) = (tmp_path / COPIES).iterdir()
    for day in range(10, 20):
        shutil.copy(today, tmp_path / COPIES / f"2020-01-{day}.sqlite")
    today.unlink()
    answer(Work(Record(Database(tmp_path))), [2])
    kept = sorted(path.stem for path in (tmp_path / COPIES).iterdir())
    assert kept == [*(f"2020-01-{day}" for day in range(14, 20)), today.stem]


def test_a_later_releases_record_is_refused_and_left(tmp_path):
    with closing(sqlite3.connect(tmp_path / NAME)) as later:
        later.execute("PRAGMA user_version = 2")
    before = (tmp_path / NAME).read_bytes()
    with pytest.raises(DojinError, match="later Dojin Learn"):
        Record(Database(tmp_path))
    assert (tmp_path / NAME).read_bytes() == before


@pytest.mark.parametrize("source", [lambda path: path, Path.read_bytes])
def test_a_snapshot_changes_nothing(tmp_path, source):
    answer(Work(Record(Database(tmp_path))), [1])
    before = (tmp_path / NAME).read_bytes()
    answer(work := Work(record := Record(Snapshot(source(tmp_path / NAME), NAME))), [2, 3])
    assert [attempts(record.sheet(each)) for each in record.roster.pupils] == [[["1"]], [["2"], ["3"]]]
    assert not work.unsaved and (tmp_path / NAME).read_bytes() == before


def test_a_record_of_version_1_opens_whole(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "cases/class-v2" / NAME, tmp_path)
    record = Record(Database(tmp_path), catalogue)
    sara, omid = record.roster.pupils
    assert (sara.name, sara.former_names, sara.excused) == ("سارا", ["Sara B"], {"frost"})
    assert attempts(record.sheet(sara)) == [["-9", "5"]] and record.settings["set"] == ["frost"]
    assert record.marker.score(record.sheet(omid), record.editions.lesson("frost")).share == 1
    assert record.sheet(omid).games[0].game().view().hand == 8  # as docs/api.md has it for this seed
