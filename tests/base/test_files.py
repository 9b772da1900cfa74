from pathlib import Path

import pytest

from dojin_learn import DojinError
from dojin_learn._base.files import parse_text, write_new, write_together


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_text_is_read_as_notepad_saves_it(encoding):
    assert parse_text("# رضا\r\n5×3\r\n".encode(encoding)) == "# رضا\n5×3\n"


@pytest.mark.parametrize("content", ["name\nمريم\n".encode("cp1256"), "José\n".encode("cp1252")])
def test_an_old_code_page_is_refused_with_the_cure(content):
    with pytest.raises(DojinError, match="save it again as UTF-8"):
        parse_text(content)


def test_files_are_written_all_or_none(tmp_path, monkeypatch):
    def replace(self, target, move=Path.replace):
        if target.name == "locked":
            raise PermissionError(13, "In use")
        return move(self, target)

    monkeypatch.setattr(Path, "replace", replace)
    (tmp_path / "old").write_text("before")
    with pytest.raises(DojinError, match=r"locked: In use.*Close it in Excel"):
        write_together({tmp_path / name: "after" for name in ("old", "new", "locked")})
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"old": "before"}
    write_together({tmp_path / name: "after" for name in ("old", "new")})
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"old": "after", "new": "after"}


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_written(tmp_path, monkeypatch):
    refusals = [PermissionError(13, "In use")] * 2

    def replace(self, target, move=Path.replace):
        if refusals:
            raise refusals.pop()
        return move(self, target)

    monkeypatch.setattr(Path, "replace", replace)
    write_together({tmp_path / "marks.xlsx": "after"})
    assert not refusals and (tmp_path / "marks.xlsx").read_text() == "after"


def test_a_new_file_is_never_written_over_another(tmp_path):
    write_new(tmp_path / "a", "first")
    with pytest.raises(DojinError, match="there already"):
        write_new(tmp_path / "a", "second")
    assert (tmp_path / "a").read_text() == "first"
