"""The editor on the teacher's page."""

import struct
import zlib
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from dojin_learn._base.text import languages
from dojin_learn._course import catalogue
from dojin_learn._school.report import class_report

from ...browsing import PATIENCE
from .classes import Class, Device

expect.set_options(timeout=PATIENCE * 1000)
TEXT = """---
id: frost
title: Frost
language: en
---

::: question drop
From 4 down to -6 is how many degrees?
answer: 2
:::
"""


def chunk(kind, content):
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


PICTURE = b"".join(
    [
        b"\x89PNG\r\n\x1a\n",
        chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0)),
        chunk(b"IDAT", zlib.compress(b"\0\0")),
        chunk(b"IEND", b""),
    ]
)


class Editor:
    def __init__(self, room, **start):
        self.device = room.teachers_device()
        page = self.device.session.post(urljoin(self.device.address, "write/"), start, timeout=60)
        self.address = page.url.partition("?")[0]

    @property
    def text(self):
        return BeautifulSoup(self.device.get(self.address).text, "html.parser").textarea.text.removeprefix(
            "\n"
        )

    def ask(self, action, content, **query):
        content = content.encode() if isinstance(content, str) else content
        return self.device.session.post(f"{self.address}/{action}", content, params=query, timeout=60).json()


def test_a_teacher_writes_a_lesson_with_a_mistake_mends_it_and_teaches_it(tmp_path, visitor):
    page = visitor.page
    with Class(tmp_path / "7B") as room:
        sara = room.pupil("Sara").open("lessons")
        page.goto(room.teachers_address)
        page.get_by_role("link", name="Write a lesson").click()
        page.get_by_role("button", name="Start from a short example").click()
        box, faults = page.locator("textarea"), page.locator(".dj-faults")
        expect(page.locator("[data-keys=fall] .dj-key")).to_have_count(3)
        box.fill(TEXT.replace("answer: 2", "anser: 10"))
        expect(faults).to_contain_text("Line 9")
        page.locator("[data-ask=teach]").click()
        faults.get_by_role("button").first.click()
        assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "anser: 10"
        assert not room.record().editions.of
        page.keyboard.type("answer: 10")
        page.reload()
        expect(page.locator("[data-keys=drop] .dj-key")).to_have_text("10")
        page.set_input_files(
            "[type=file]", {"name": "ice <b>.png", "mimeType": "image/png", "buffer": PICTURE}
        )
        expect(page.locator(".dj-preview img")).to_have_js_property("naturalWidth", 1)
        page.locator("[data-ask=teach]").click()
        expect(page.locator(".dj-told")).to_contain_text("everyone is sent to it")
        assert sara.wait_to_go().endswith("/lesson/frost")
        with visitor.context.expect_page() as printing:
            page.get_by_role("button", name="Key", exact=True).click()
        expect(printing.value.locator(".answer").first).to_have_text("10")
    saved = catalogue.read_lesson(tmp_path / "7B/dojin-my-lessons/frost.md")
    assert saved.question("drop").answer == 10 and "data:image/png" in saved.text
    assert not class_report(tmp_path / "7B").summary.unread and visitor.errors == visitor.outside == []


@pytest.fixture
def room(tmp_path):
    (tmp_path / "frost.md").write_text(TEXT)
    with Class(tmp_path / "7B", f"--lesson={tmp_path / 'frost.md'}") as running:
        yield running


def key_in(room):
    return room.record().editions.lesson("frost").question("drop").answer


def test_she_is_told_whose_marks_would_change_and_a_restart_undoes_nothing(room):
    for name, text in (("Sara", "10"), ("Omid", "2"), ("Nika", "7")):
        room.pupil(name).open("lesson/frost").answer("frost.drop", text)
    editor, mended = Editor(room, own="frost en"), TEXT.replace("answer: 2", "answer: 10")
    assert editor.text == TEXT and "saved" in editor.ask("save", TEXT.replace("Frost", "Hard frost"))
    asked = editor.ask("save", mended)
    assert asked["warnings"][1:] == ["Omid: from 100% to 0%", "Sara: from 0% to 100%"] and key_in(room) == 2
    assert "saved" in editor.ask("save", mended, known=asked["seal"]) and key_in(room) == 10
    editor.ask("preview", "half a ::: draft")
    room.kill()
    room.start()
    assert key_in(room) == 10 and Editor(room, own="frost en").text == "half a ::: draft"


def test_an_answer_on_a_dead_line_is_kept_through_an_edit_and_she_is_told_of_one_that_is_not(room, visitor):
    device, editor = room.pupil("Sara"), Editor(room, own="frost en")
    socket, shown = device.socket_of("lesson/frost"), device.open("lesson/frost").parts
    editor.ask("save", TEXT.replace("Frost", "Hard frost"))
    again = device.connect(socket)
    again.parts = shown
    again.send("at-drop", "check", answer="10")
    assert room.tries() == {"Sara": {"frost.drop": ["10"]}}

    page, lines = visitor.page, []
    page.route_web_socket(
        "**/socket?*", lambda line: lines.append(line) or (lines[1:] and line.connect_to_server())
    )
    page.goto(room.address + "?to=lesson/frost")
    page.fill("input[name=name]", "Omid")
    page.keyboard.press("Enter")
    page.fill("input[name=answer]", "10")  # on the first line, which leads nowhere
    page.keyboard.press("Enter")
    asked = editor.ask("save", renamed := TEXT.replace("question drop", "question fall"))
    editor.ask("save", renamed, known=asked.get("seal", ""))
    lines[0].close()
    expect(page.locator('[data-question="frost.fall"]')).to_be_visible()
    expect(page.get_by_text("is not saved")).to_be_visible()


def test_nothing_of_hers_is_replaced_unasked(room):
    editor, file = Editor(room), room.folder / "dojin-my-lessons/frost.md"
    asked = editor.ask("save", TEXT)
    assert "replace your lesson “Frost”" in asked["warnings"][0]
    editor.ask("save", TEXT, known=asked["seal"])
    file.write_text(in_notepad := TEXT.replace("answer: 2", "answer: 3"))
    editor.ask("save", TEXT.replace("answer: 2", "answer: 4"))
    assert [each.read_text() for each in file.parent.glob("*.txt")] == [in_notepad] and key_in(room) == 4
    room.kill()
    file.write_text(in_notepad)
    room.start()
    assert key_in(room) == 3


def test_only_the_teacher_reaches_it_and_a_bad_picture_is_refused(room):
    editor, pupil = Editor(room, copy="02"), room.pupil("Sara")
    shown = editor.ask("preview", editor.text)["preview"]
    assert "Draw pile" in shown and "Run the cell" not in shown
    for device in (pupil, Device(room.address)):
        for address in ("/teacher/write/", editor.address, f"{editor.address}/paper?page=key&variants=1"):
            assert device.get(address).status_code == 404
        assert device.session.post(f"{editor.address}/save", TEXT.encode(), timeout=60).status_code == 404
    for content in (b"<svg><script>alert(1)</script></svg>", b"no picture", PICTURE + bytes(1_000_000)):
        assert "problem" in editor.ask("picture", content, name="../../x.png")
    assert not list(room.folder.rglob("x*"))


@pytest.mark.parametrize("language", languages())
def test_the_editors_examples_are_right(language):
    examples = (catalogue.FOLDER / "starter" / f"examples.{language}.md").read_text(encoding="utf-8")
    lesson = catalogue.read_lesson(f"---\nid: a\ntitle: A\nlanguage: {language}\n---\n\n{examples}".encode())
    assert len(lesson.asked()) == 6 and lesson.asked()[0].make(None).answer == -5
