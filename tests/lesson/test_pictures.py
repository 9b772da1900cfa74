"""A lesson's own pictures."""

import struct
import zlib
from base64 import b64encode

import pytest

from dojin_learn import DojinError
from dojin_learn._course.catalogue import read_lesson
from dojin_learn._school.own_lessons import build

from .lessons import HEAD, question

SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'


def png(width=1, height=1):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(b"\0\0")) + chunk(b"IEND", b"")


@pytest.fixture
def lesson_with(tmp_path):
    (folder := tmp_path / "lesson").mkdir()
    (tmp_path / "secret.png").write_bytes(png())
    (folder / "link.png").symlink_to(tmp_path / "secret.png")

    def read(body, content=b""):
        (folder / "my picture (1).png").write_bytes(content)
        (folder / "t.md").write_text(HEAD + body.replace("PICTURE", "my picture (1).png"), "utf-8")
        return read_lesson(folder / "t.md")

    return read


def test_a_picture_is_built_into_every_output(lesson_with, tmp_path):
    content = png() + bytes(200_000)
    body = '![a "spinner" <b>](PICTURE)\n\n`![code](none.png)`\n'
    lesson = lesson_with(body + question("Which? ![s](PICTURE)\nanswer: 1\nsolution: ![t](PICTURE)"), content)
    data = "data:image/png;base64," + b64encode(content).decode()
    for each in (lesson, read_lesson(lesson.text.encode())):
        made = each.question("q")
        assert (made.prompt, made.solution, each.text) == ("Which?", "", lesson.text)
        assert data in made.figure and data in made.solution_figure and data in each.blocks[0].html
        assert 'alt="a &#34;spinner&#34; &lt;b&gt;"' in each.blocks[0].html
    build(lesson, tmp_path / "out", 1)
    for name in ("t.ipynb", "t-worksheet-1.html"):
        assert (tmp_path / "out" / name).read_text("utf-8").count(data) == 2


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"GIF89a\x02\0\x02\0", "gif"),
        (b"\xff\xd8\xff\xe0\0\x02\xff\xc0\0\x11\x08\0\x02\0\x02", "jpeg"),
        (b"RIFF\0\0\0\0WEBPVP8X" + bytes(14), "webp"),
        (SVG.format('<use href="#a"/><title>script</title>').encode(), "svg+xml"),
    ],
)
def test_a_picture_is_known_by_what_it_holds(lesson_with, content, kind):
    assert f"data:image/{kind};base64," in lesson_with("![a](PICTURE)", content).blocks[0].html


HARMFUL = [
    ("../secret.png", png(), "lesson's folder"),
    ("%2e%2e/secret.png", png(), "lesson's folder"),
    ("link.png", png(), "lesson's folder"),
    ("/secret.png", png(), "lesson's folder"),
    ("https://a.example/a.png", png(), "lesson's folder"),
    (".", png(), "lesson's folder"),
    ("t.md", png(), "not a picture"),
    ("PICTURE", b"\x89PNG\r\n\x1a\n", "not a picture"),
    ("PICTURE", png() + bytes(10**6), "too large"),
    ("PICTURE", png(30_000, 30_000), "too large"),
    ("PICTURE", b"\xff\xd8\xff\xc0\0\x11\x08\xff\xff\xff\xff", "too large"),
    ("PICTURE", SVG.format("<script>x()</script>").encode(), "script"),
    ("PICTURE", SVG.format('<g onload="x()"/>').encode(), "script"),
    ("PICTURE", SVG.format('<a href="javascript:x()"/>').encode("utf-16"), "script"),
    ("PICTURE", b'<!DOCTYPE svg [<!ENTITY a "aa">]><svg>&a;</svg>', "script"),
    ("data:text/html;base64," + b64encode(b"<p>x</p>").decode(), b"", "not a picture"),
    ("PICTURE) " + "![a](PICTURE) " * 5 + "(", png() + bytes(900_000), "more than 3 MB"),
]


@pytest.mark.parametrize(("target", "content", "cure"), HARMFUL, ids=range(len(HARMFUL)))
def test_a_picture_that_could_do_harm_is_refused(lesson_with, target, content, cure):
    with pytest.raises(DojinError, match=f"line 6: .*{cure}"):
        lesson_with(f"![a]({target})", content)
