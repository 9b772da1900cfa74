"""Pupils' work in a browser's storage, with a dictionary in its place."""

import json
from itertools import count
from pathlib import Path

import pytest
from dojin_learn._lesson.handin import Answer
from dojin_learn._lesson.shelf import Shelf

from dojin_learn._school.site.keeping import Mirror
from dojin_learn._work.work import Work

RELEASED = (Path(__file__).parents[1] / "cases/hand-in-v1.json").read_text(encoding="utf-8")
clock = count(10**12)


class Tab:
    def __init__(self, storage, folder):
        self.storage, self.work = storage, Work()
        self.shelf, self.mirror = Shelf(self.work, folder), Mirror(self.work, folder)
        self.exchange()

    def exchange(self):
        records = [{"tag": tag, "text": text, "time": next(clock)} for tag, text in self.storage.items()]
        changes = json.loads(self.mirror.exchange(json.dumps(records)))
        for tag, text in changes.items():
            self.storage.update({tag: text}) if text else self.storage.pop(tag)
        return changes

    def answer(self, id):
        self.work.note(Answer(id, None, ["1"]))

    def go_on(self):
        [person] = self.shelf.offered()
        self.shelf.choose(person.pupil)
        return self

    def answered(self):
        return sorted(id for id, _ in self.work.sheet.answers)


@pytest.fixture
def storage():
    return {}


@pytest.fixture
def tab(storage, tmp_path):
    folders = count()
    return lambda: Tab(storage, tmp_path / str(next(folders)))


def test_two_lessons_make_one_hand_in_even_if_they_save_at_once(tab, storage):
    first, second = tab(), tab()
    first.work.set_name("Sara")
    first.answer("01.a")
    first.exchange()
    second.answer("02.a")  # before she says who she is
    second.exchange()
    assert len(storage) == 2 and second.answered() == ["02.a"]
    second.go_on().exchange()
    first.exchange()
    first.answer("01.b")
    second.answer("02.b")
    assert first.exchange() and second.exchange() and first.exchange() == second.exchange() == {}
    assert len(storage) == 1
    later = tab().go_on()
    assert (later.work.name, later.answered()) == ("Sara", ["01.a", "01.b", "02.a", "02.b"])


def test_what_the_first_release_stored_is_offered_and_what_is_unreadable_stays(tab, storage):
    storage.update({"0123456789abcdef": RELEASED, "fedcba9876543210": '{"format": "of the future"}'})
    opened, released = tab(), json.loads(RELEASED)
    assert opened.answered() == []
    assert opened.go_on().answered() == sorted(answer["id"] for answer in released["answers"])
    assert set(storage) == {"fedcba9876543210", f"{opened.work.sheet.pupil}.json"}


def test_a_full_storage_is_shown(tab):
    opened = tab()
    opened.mirror.give_up("QuotaExceededError")
    opened.answer("01.a")
    assert "could not be saved" in opened.work.unsaved and "Quota" in opened.work.unsaved
