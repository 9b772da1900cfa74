"""Whose work it is, and who gets a go at a check."""

import io
import json
import os
import zipfile

import pytest
from openpyxl import load_workbook

from dojin_learn._course import catalogue
from dojin_learn._work import handin
from dojin_learn._work.progress import Progress
from dojin_learn._work.work import Work

from .classes import UP, Class, Device
from .test_class import id_of, next_move

FIRST_CHECK, LAST_CHECK = "16", "17"


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    running = Class(tmp_path_factory.mktemp("class") / "7B")
    running.launch["env"] = os.environ | {"DOJIN_CACHE": str(tmp_path_factory.mktemp("no-pyodide"))}
    with running:
        yield running


def about(name, action):
    return f'[data-doubt]:-soup-contains("{name}") [data-do="{action}"]'


def undo(teacher, words):
    teacher.click(f'.dj-row:-soup-contains("{words}") > [data-do="undo"]')


def test_a_typed_name_opens_nothing_until_the_teacher_says_that_she_is_the_same(room):
    room.pupil("سارا کریمی").open(UP).answer("02.up", "4321")
    other, teacher = (
        room.pupil("  سارا  كريمي "),
        room.teacher(),
    )  # with Arabic letters, as many keyboards type
    tab = other.open(UP)
    assert "4321" not in tab.heard and "ask your teacher" in other.get("lessons").text
    tab.answer("02.up", "5")
    teacher.click(about("سارا", "same"))
    assert tab.wait_to_go().endswith(UP)
    assert room.tries()["سارا کریمی"] == {"02.up": ["4321", "5"]}
    assert other.open(UP).select('[data-question="02.up"][data-state="right"]')
    undo(teacher, "سارا")
    teacher.click(about("سارا", "apart"))
    assert [tries for name, tries in room.tries().items() if "سارا" in name] == [
        {"02.up": ["4321"]},
        {"02.up": ["5"]},
    ]
    assert "4321" not in other.get(UP).text and not room.record().roster.doubts


def test_the_next_pupil_at_a_computer_closes_the_last_ones_pages(room):
    computer = room.pupil("Leila")
    old_tab = computer.open(UP).answer("02.up", "4321")
    old_socket, old_door = computer.socket_of(UP), computer.get("")
    assert "I am Leila" in old_door.text and "4321" not in old_door.text
    computer.join("Omid")
    door = "/" + room.address.split("/", 3)[3]
    assert old_tab.wait_to_go() == door and "4321" not in computer.get(UP).text
    stale = computer.connect(old_socket)
    assert stale.sent_to == door and not stale.parts
    assert "Someone else has come in" in computer.go_on(old_door).text
    assert room.tries()["Leila"] == {"02.up": ["4321"]} and room.tries()["Omid"] == {}


def test_a_lessons_address_from_outside_shows_the_door_first(room):
    computer = room.pupil("Nasrin")
    computer.open(UP).answer("02.up", "4321")
    door = computer.get(UP, headers={"Referer": None})
    assert "data-me" in door.text and "4321" not in door.text
    lesson = computer.go_on(door)
    assert lesson.url.endswith(UP) and "4321" in lesson.text
    assert "4321" in computer.get(UP, headers={"Referer": None, "Cache-Control": "max-age=0"}).text


def test_that_wasnt_me_a_split_and_a_removal_can_each_be_undone(room):
    computer, teacher = room.pupil("Parisa"), room.teacher()
    computer.open(UP).answer("02.up", "5")
    computer.go_on()
    computer.open(UP).answer("02.down", "77")
    computer.open("lessons").send("naming", "disown", called="Roya")
    apart, together = ({"02.up": ["5"]}, {"02.down": ["77"]}), {"02.up": ["5"], "02.down": ["77"]}
    assert (room.tries()["Parisa"], room.tries()["Roya"]) == apart
    undo(teacher, "Roya came in")
    assert room.tries()["Parisa"] == together and "Roya" not in room.tries()

    parisa = id_of(teacher, "Parisa")
    latest = teacher.send("pupils", "edit", parisa).select("[name=sitting] option")[0]["value"]
    teacher.send("pupils", "split", parisa, sitting=latest, to="new")
    assert (room.tries()["Parisa (1)"], room.tries()["Parisa (2)"]) == apart
    undo(teacher, "moved to Parisa")
    tab = computer.open(UP)
    teacher.send("pupils", "remove", parisa)
    assert tab.wait_to_go() and "data-me" not in computer.get("").text and "Parisa" not in room.tries()
    undo(teacher, "Parisa was removed")
    assert room.tries()["Parisa"] == together and "I am Parisa" in computer.get("").text


def test_yes_to_all_leaves_out_one_who_said_that_it_was_not_her(tmp_path):
    with Class(tmp_path / "7B") as room:
        for name in ("Ava", "Bita", "Cyrus") * 2:
            room.pupil(name)
        computer = room.pupil("Omid")
        computer.go_on()
        computer.open("lessons").send("naming", "disown", called="Neda")
        assert "ask your teacher" not in computer.get("lessons").text
        teacher = room.teacher()
        assert teacher.select('[data-doubt]:-soup-contains("Neda"):-soup-contains("came in as the other")')
        teacher.click('[data-do="all"]')
        assert list(room.tries()) == ["Ava", "Bita", "Cyrus", "Neda", "Omid"]


def test_a_closed_class_lets_in_only_names_that_it_has(room):
    room.pupil("Shirin")
    teacher = room.teacher().send("controls", "closed")
    assert "closed the class" in Device(room.address).join("Clown").text
    room.pupil("Shirin")
    teacher.send("controls", "closed").click(about("Shirin", "same"))


def test_a_check_is_shut_until_opened_and_closing_it_hands_in_what_was_typed(room):
    page, teacher = f"lesson/{LAST_CHECK}/2", room.teacher()
    writer, blank, absent = (room.pupil(name) for name in ("Taraneh", "Vahid", "Yasamin"))
    waiting = writer.open(page)
    assert "data-question" not in writer.get(page).text + waiting.heard
    teacher.send("checks", "open", LAST_CHECK)
    assert (
        waiting.wait_to_go().endswith(f"lesson/{LAST_CHECK}") and LAST_CHECK in room.record().settings["set"]
    )
    tab, _ = writer.open(f"lesson/{LAST_CHECK}").turn_to(page), blank.open(page)
    id = tab.select('[data-kind="number"]')[0]["data-question"]
    tab.send(tab.part_with(f'data-question="{id}"'), "draft", "4321")
    assert "2 pupils have not pressed" in teacher.send("checks", "close", LAST_CHECK).parts["checks"]
    assert room.tries()["Taraneh"] == {}
    teacher.send("checks", "close", LAST_CHECK)
    assert tab.wait_to_go().endswith(page) and "data-question" not in writer.get(page).text
    assert room.tries()["Taraneh"] == {id: ["4321"]}
    assert [room.sheets()[name].has_finished(LAST_CHECK) for name in ("Vahid", "Yasamin")] == [True, False]

    teacher.send("checks", "open", LAST_CHECK)
    assert absent.open(page).select("[data-question]:not([data-closed])")
    assert not blank.open(page).select("[data-question]:not([data-closed])")


def test_another_name_gives_no_second_go_at_a_check_or_the_class_deal(room):
    page, teacher, device = f"lesson/{FIRST_CHECK}/2", room.teacher(), room.pupil("Ben")
    teacher.send("checks", "open", FIRST_CHECK)
    tab = device.open(page)
    id = tab.select('[data-kind="number"]')[0]["data-question"]
    tab.answer(id, "4321")
    teacher.send("together", "start", kind="deal", deck="standard")
    board = device.open("together")
    board.play(next_move(board))
    device.open("lessons").send("naming", "correct", called="Ben B")
    device.join("Ben")
    held = [device.open(each) for each in (page, "together")]
    assert all(
        each.select('[data-barred="held"]') and not each.select("[data-question], [data-move]")
        for each in held
    )
    teacher.click(about("Ben B", "same"))
    assert all(each.wait_to_go() for each in held)
    assert device.open(page).select(f'[data-question="{id}"][data-closed]')
    assert len(device.open("together").moves()) == 11

    assert (
        "still playing" in teacher.send("together", "end").parts["together"]
        and device.open("together").moves()
    )
    teacher.send("together", "sure").send("together", "start", kind="deal", deck="standard").send(
        "together", "end"
    )
    assert len(room.record().settings["deals"]) == 2


def homework(name, **typed):
    work = Work()
    work.begin(name=name)
    for question, text in typed.items():
        Progress(catalogue.question(f"02.{question}"), work).attempt(text)
    return handin.written(work.record, work.pupil)[1].encode()


def test_dropped_files_join_their_pupils_and_the_mark_counts_what_was_set(tmp_path):
    with Class(tmp_path / "7B") as room:
        room.pupil("Ava Rad").open(UP).answer("02.up", "9")
        room.pupil("Bita Noor")
        desk, packed = room.teachers_device(), io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr("ava.json", homework("ava rad", up="5", down="-3"))
            archive.writestr("bita.json", homework("Bita N", up="5"))
            archive.writestr("cut.json", json.dumps({"format": "dojin-handin"})[:-3])
        for _ in range(2):
            desk.drop("chat.zip", packed.getvalue())
        teacher = room.teacher()
        said = [line.text for line in teacher.select(".dj-arrivals li")]
        assert "cut.json: The file is cut off" in said[0] and "nothing new for Ava Rad" in "".join(said)
        assert teacher.select('[data-doubt]:-soup-contains("nobody in the class")')
        teacher.send("doubts", "same", id_of(teacher, "Bita N"), into=id_of(teacher, "Bita Noor"))
        assert room.tries() == {
            "Ava Rad": {"02.up": ["9", "5"], "02.down": ["-3"]},
            "Bita Noor": {"02.up": ["5"]},
        }

        teacher.send("sending", "send", lesson="02").send("set", "set 03", "1").send("set", "set 04", "1")
        teacher.send("set", "set 04", "").send("pupils", "excuse", f"{id_of(teacher, 'Bita Noor')} 1 03")
        assert room.record().settings["set"] == ["02", "03"]
        rows = list(load_workbook(io.BytesIO(desk.get("report.xlsx").content)).worksheets[0].values)
    column = next(at for row in rows for at, cell in enumerate(row) if str(cell).startswith("Mark") and at)
    marks = {row[0]: row[column] for row in rows}
    # Each has one first try right in lesson 02, and only Ava's mark also counts the lesson that neither did.
    assert marks["Ava Rad"] > 0 and marks["Bita Noor"] == pytest.approx(2 * marks["Ava Rad"], rel=0.25)


def test_a_class_that_is_held_to_some_steps_gets_no_other(room):
    device, teacher = room.pupil("Zahra"), room.teacher()
    ahead, old_socket = device.open("lesson/02/6"), device.socket_of("lesson/02/6")
    teacher.send("sending", "send", lesson="02", step="02/4", hold="1")
    assert ahead.wait_to_go().endswith("lesson/02/4") and not device.connect(old_socket).parts
    ahead.send("at-down", "check", answer="-3")
    asked = ("lesson/02/9", "lesson/02", "lesson/03/5", "puzzle")
    assert [device.get(each).url.partition("lesson/")[2] for each in asked] == ["02/5", *["02/4"] * 3]
    last = device.open("lesson/02/5")
    assert last.select("[data-held]") and not last.select("[data-next]") and room.tries()["Zahra"] == {}
    teacher.wait_for('[data-pupil="Zahra"]:-soup-contains("step 5")')
    teacher.send("sending", "more")
    assert last.wait_for("[data-next]") and device.get("lesson/02/9").url.endswith("02/6")
    teacher.send("sending", "release")
    assert device.get("lesson/03/5").url.endswith("03/5") and device.open("puzzle/1").parts["puzzles"]


def test_a_pupil_whose_line_was_dead_follows_the_class_when_she_is_back(room):
    device = room.pupil("Ziba")
    socket = device.socket_of(UP)
    dead = device.connect(socket)
    room.teacher().send("sending", "send", lesson="02", step="02/3")
    assert dead.wait_to_go() and device.connect(socket).sent_to.endswith("lesson/02/3")
    assert not device.open(UP).sent_to


def test_homework_has_what_was_set_and_no_check(room):
    teacher = room.teacher().send("set", "set 02", "1").send("set", f"set {LAST_CHECK}", "1")
    assert "whole address" in teacher.send("homework", "site", site="my site").parts["homework"]
    [link] = teacher.send("homework", "site", site="https://school.example/dojin/").select(".dj-link")
    assert link.text == "https://school.example/dojin/?set=02&language=en"
    assert "dojin site dojin-site" in teacher.parts["homework"]
    assert "dojin site dojin-site" in room.teachers_device().get("dojin.html").text
