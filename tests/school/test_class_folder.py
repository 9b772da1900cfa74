"""`dojin class` in an untidy folder."""

import io
import os
import zipfile
import zlib

import pytest

from dojin_learn import DojinError
from dojin_learn._school.report import folder
from dojin_learn._school.report.folder import Found, files


def zipped(members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def listed(tmp_path, content):
    (tmp_path / "a.zip").write_bytes(content)
    return {file.path: file[1] for file in files(tmp_path)}


def test_zips_in_zips_and_what_a_mac_adds(tmp_path):
    inner = zipped(
        {"Ali_12_assignsubmission_file_/game.json": b"1", "__MACOSX/._game.json": b"", "empty/": b""}
    )
    found = listed(tmp_path, zipped({"b.zip": inner, "../up.json": b"2", "پارسا\\تکلیف.json": b"3"}))
    assert found == {
        "a.zip/../up.json": b"2",
        "a.zip/b.zip/Ali_12_assignsubmission_file_/game.json": b"1",
        "a.zip/b.zip/__MACOSX/._game.json": "The computer made this file; it is nobody's work.",
        "a.zip/پارسا/تکلیف.json": b"3",
    }
    assert os.listdir(tmp_path) == ["a.zip"] and not (tmp_path.parent / "up.json").exists()  # noqa: PTH208


def test_a_file_is_read_whatever_code_page_its_name_is_in(tmp_path):
    raw = "علي رضايي".encode("cp720")
    content = zipped({"#" * len(raw): b"1"}).replace(b"#" * len(raw), raw)
    assert list(listed(tmp_path, content).values()) == [b"1"]


def test_a_unicode_name_beside_the_plain_one(tmp_path):
    info, field = zipfile.ZipInfo("????"), b"\1" + zlib.crc32(b"????").to_bytes(4, "little") + "نرگس".encode()
    info.extra = b"up" + len(field).to_bytes(2, "little") + field
    assert listed(tmp_path, zipped({info: b"1"})) == {"a.zip/نرگس": b"1"}


def with_password(content):
    at = content.index(b"PK\1\2") + 8
    return content[:at] + b"\1" + content[at + 1 :]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (zipped({"a": b"1"})[:-30], "cut off"),
        (zipped({"a": b"hello"}, zipfile.ZIP_STORED).replace(b"hello", b"jello"), "damaged"),
        (with_password(zipped({"a": b"1"})), "password"),
        (zipped({"a": b"1"}, zipfile.ZIP_BZIP2), "unusual way"),
        (zipped({"a": bytes(40_000_001)}), "larger than 40 MB"),
        (zipped({"a": zipped({"b": zipped({"c": zipped({"d": b"1"})})})}), "3 deep"),
        (zipped({"[Content_Types].xml": b"", "word/document.xml": b""}), "document"),
        (zipped({}), "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_that_cannot_be_read_says_why(tmp_path, content, reason):
    (found,) = listed(tmp_path, content).values()
    assert reason in found


def test_limits_on_a_zip(tmp_path):
    assert "5000 files" in listed(tmp_path, zipped({str(n): b"" for n in range(5001)}))["a.zip"]
    (tmp_path / "a.zip").write_bytes(zipped({f"{n:02}": bytes(5_000_000) for n in range(41)}))
    assert ["read" if isinstance(file, Found) else file.reason[:35] for file in files(tmp_path)] == [
        *["read"] * 40,
        "The zip unpacks to more than 200 MB",
    ]


def test_too_many_files_are_refused_before_any_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "MOST_FILES", 3)
    for name in "abcd":
        (tmp_path / name).touch()
    with pytest.raises(DojinError, match="more than 3 files"):
        next(files(tmp_path))


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_links_pipes_and_hidden_folders(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "nowhere").symlink_to("gone")
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/HEAD").touch()
    assert [(file.path, file.harmless) for file in files(tmp_path)] == [
        (".git", True),
        ("nowhere", False),
        ("pipe", False),
    ]


def test_a_zip_reads_as_its_folder_does(tmp_path):
    members = {
        "7B/sara.json": b"1",
        "7B/.Trash/old.json": b"2",
        "7B/.Trash/deep/older.json": b"3",
        "7B/$RECYCLE.BIN/old.json": b"4",
        "7B/dojin-class-7B.xlsx": b"5",
        "7B/.dojin/class.json": b"6",
        "7B/.dojin/removed/tom.json": b"7",
        "7B/.dojin/lessons/cold.md": b"8",
        "7B/.dojin-0123.tmp": b"9",
    }
    (tmp_path / "a.zip").write_bytes(zipped(members))
    zipfile.ZipFile(tmp_path / "a.zip").extractall(tmp_path / "unpacked")
    hidden = "A hidden folder, which was not opened."
    expected = {"7B/sara.json": b"1", "7B/.Trash": hidden, "7B/$RECYCLE.BIN": hidden}
    for source in "a.zip", "unpacked":
        found = {file.path.removeprefix("a.zip/"): file[1] for file in files(tmp_path / source)}
        assert found == expected | {"7B/.dojin/lessons/cold.md": b"8"}
    # A zip that a pupil handed in brings no key.
    assert not [file for file in files(tmp_path) if file.path.startswith("a.zip") and "cold" in file.path]
