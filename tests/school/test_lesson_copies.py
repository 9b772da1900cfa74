"""`dojin lab` brings a learner's notebooks up to date, but never one that she has changed."""

import json
from hashlib import sha256

import pytest

from dojin_learn._school import lesson_copies
from dojin_learn._school.lesson_copies import RECORD, Copied, copy_lessons


@pytest.fixture
def ship(tmp_path, monkeypatch):
    monkeypatch.setattr(lesson_copies, "lessons_folder", lambda: tmp_path / "shipped")
    (tmp_path / "shipped/en").mkdir(parents=True)

    def shipping(text):
        for name in "abc":
            (tmp_path / f"shipped/en/{name}.ipynb").write_bytes(text)
        return copy_lessons(tmp_path / "mine")

    return shipping


def texts(folder):
    return [path.read_bytes() for path in sorted(folder.glob("mine/en/*"))]


def test_each_upgrade_replaces_only_untouched_copies(ship, tmp_path):
    assert ship(b"one\n") == Copied(new=3)
    (tmp_path / "mine/en/a.ipynb").write_bytes(b"my work")
    (tmp_path / "mine/en/b.ipynb").write_bytes(b"one\r\n")
    assert ship(b"one\n") == Copied()
    for version in (b"two", b"three"):
        assert ship(version) == Copied(updated=2, outdated=1)
        assert texts(tmp_path) == [b"my work", version, version]


@pytest.mark.parametrize("record", [None, "{", "[]", '{"en/a.ipynb": []}'])
def test_the_released_versions_copies_need_no_record(ship, tmp_path, monkeypatch, record):
    known = tmp_path / "released.json"
    marks = [sha256(version).hexdigest() for version in (b"older", b"released")]
    known.write_text(json.dumps({f"en/{name}.ipynb": marks for name in "abc"}))
    monkeypatch.setattr(lesson_copies, "_RELEASED", known)
    (tmp_path / "mine/en").mkdir(parents=True)
    for name, text in {"a": b"released", "b": b"released, and changed"}.items():
        (tmp_path / f"mine/en/{name}.ipynb").write_bytes(text)
    if record:
        (tmp_path / "mine" / RECORD).write_text(record)
    assert ship(b"new") == Copied(new=1, updated=1, outdated=1)
    assert texts(tmp_path) == [b"new", b"released, and changed", b"new"]


def test_a_link_and_a_read_only_copy_are_left(ship, tmp_path):
    ship(b"one")
    (tmp_path / "mine/en/a.ipynb").rename(tmp_path / "elsewhere")
    (tmp_path / "mine/en/a.ipynb").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "mine/en/b.ipynb").chmod(0o444)
    assert ship(b"two").updated == 1
    assert texts(tmp_path) == [b"one", b"one", b"two"]
