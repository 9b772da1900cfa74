"""What changes while a class runs, or between two of its periods."""

import json
import shutil
from pathlib import Path
from time import time

import pytest
from tornado.web import create_signed_value

from dojin_learn._school.live.activities import KINDS
from dojin_learn._school.live.classroom import Classroom
from dojin_learn._work.names import alphabetical

from ...parts.pupils import step_of
from .classes import GAME, UP, Class, Device
from .test_class import LESSON, id_of, next_move


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with Class(tmp_path_factory.mktemp("class") / "7B") as running:
        yield running


def test_two_tabs_in_two_languages_play_one_game(room):
    device = room.pupil("Ava")
    english = device.open(GAME).play("draw")
    device.open(f"{GAME}?language=fa").play("discard")
    english.wait_for('[data-move^="flip"]')
    assert [game.moves for game in room.sheets()["Ava"].games] == [["draw", "discard"]]


def test_a_lessons_game_can_be_saved_only_when_it_has_no_secret_left(room):
    tab = room.pupil("Bita").open(GAME)
    board = tab.part_with("data-move=")
    while tab.moves():
        assert '"download"' not in tab.send(board, "save").heard
        tab.play(next_move(tab))
    assert '"download"' in tab.send(board, "save").heard


def test_nobody_stays_stuck_at_a_practice_set_that_she_has_left(room):
    tab, teacher = room.pupil("Cyrus").open(step_of("02.mixed")), room.teacher()
    practice = tab.part_with('data-do="another"')
    tab.send(practice, "check", answer="998").send(practice, "check", answer="998")
    teacher.wait_for('[data-pupil="Cyrus"][data-stuck]')
    tab.send(practice, "another")
    teacher.wait_for('[data-pupil="Cyrus"]:not([data-stuck]) [data-state="wrong"]')


def test_a_check_before_the_lessons_is_marked_for_the_teacher_alone(room):
    replies = []
    room.teacher().send("checks", "open", "16")
    for name, typed in (("Dara", "998"), ("Elham", "999")):
        tab = room.pupil(name).open("lesson/16/2")
        id = tab.select('[data-kind="number"]')[0]["data-question"]
        replies += tab.answer(id, typed).select(f'[data-question="{id}"][data-state="open"][data-closed]')
    assert len(replies) == 2 and not any(each.select('.dj-solution, [data-tone="wrong"]') for each in replies)
    teacher = room.teacher()
    assert teacher.select(f'[data-pupil="Dara"]:not([data-stuck]) [data-question="{id}"][data-state="wrong"]')
    assert "Right first time: 0 of 2" in teacher.select(f'[data-mistakes="{id}"]')[0].text


def test_a_choice_is_projected_with_its_options_and_a_newcomer_leaves_the_menu_alone(tmp_path):
    choice = "::: question coldest\nWhich is coldest?\n\n- [ ] mild\n- [x] icy\n:::\n"
    # A lesson's id may be the name of one of the class's own pages.
    (tmp_path / "own.md").write_text(LESSON.replace("id: cold", "id: lessons") + choice, encoding="utf-8")
    with Class(tmp_path / "7B", "--lesson", str(tmp_path / "own.md")) as room:
        room.pupil("Ava").open("lesson/lessons/3").send("at-coldest", "pick", 0)
        teacher = room.teacher().send("mistakes", "project", "lessons.coldest")
        screen = room.teachers_device().open("screen")
        assert [option.text for option in screen.select(".dj-spotlight .dj-tile")] == ["mild", "icy"]
        assert "Ava" not in screen.heard
        room.pupil("Cyrus")
        menu = teacher.send("pupils", "edit", id_of(teacher, "Ava")).select("[name=into]")
        room.pupil("Bita")
        assert id_of(teacher, "Bita") and teacher.select("[name=into]") == menu


def test_a_page_that_was_away_follows_an_edited_lesson_and_another_activity(tmp_path):
    (file := tmp_path / "cold.md").write_text(LESSON.replace("cold", "سرما"), encoding="utf-8")
    with Class(tmp_path / "7B", "--lesson", str(file)) as room:
        device = room.pupil("Ava")
        device.open("lesson/سرما").answer("سرما.drop", "2").answer("سرما.drop", "3").send("bar", "hand")
        room.teacher().send("together", "start", kind="deal", deck="standard")
        lesson, deal = device.socket_of("lesson/سرما"), device.socket_of("together")
        room.teacher().send("together", "start", kind="pool", experiment="cards")
        assert device.connect(deal).sent_to.endswith("/together")
        room.kill()
        file.write_text(LESSON.replace("cold", "سرما").replace("drop", "fall"), encoding="utf-8")
        room.start()
        assert "/lesson/" in device.connect(lesson).sent_to
        assert "lesson/%D8%B3" in device.go_on().text
        tab = device.open("lesson/سرما")
        assert tab.answer("سرما.fall", "10").select('[data-state="right"]')
        [tile] = room.teacher().select('[data-pupil="Ava"]:not([data-stuck])')
        assert [cell["data-question"] for cell in tile.select("[data-question]")] == ["سرما.fall"]


def test_persian_names_are_in_the_order_of_the_alphabet():
    names = ["آوا", "الهام", "ایمان", "بیتا", "پریسا", "کیان", "گلناز", "لیلا"]
    assert sorted(names, key=alphabetical) == names


@pytest.fixture
def table(tmp_path):
    """Ava, Bita and Cyrus, in that order, have each turned up two cards."""
    room = Classroom(tmp_path)
    seats = [room.admit(name, "en").work.sitting for name in ("Ava", "Bita", "Cyrus")]
    room.begin(KINDS["tables"](room, "standard", tables=[{"seats": seats, "seed": 7, "away": []}]))
    for move in ["flip A1", "flip B1"] * 3:
        room.activity.tables[0].game.move(move)
    return room


def kept_seats(room):
    return {
        pupil.name: [game.seat for game in room.record.sheet(pupil).games] for pupil in room.roster.pupils
    }


def test_her_game_keeps_her_seat_after_a_bot_played_for_her_or_she_was_renamed(table):
    table.activity.set_away(table.activity.tables[0], 1, True)
    table.save()
    room = Classroom(table.folder)
    assert room.activity.tables[0].game.players == ("Ava", "Expert", "Cyrus")
    room.begin(None)
    room.record.rename(room.roster.named("Cyrus")[0].id, "Kourosh")
    assert kept_seats(room) == {"Ava": [0], "Bita": [1], "Kourosh": [2]}


def test_a_merged_pupil_has_one_seat_and_a_removed_one_none(table):
    record, game = table.record, table.activity.tables[0].game
    ava, bita, cyrus = (pupil.id for pupil in record.roster.pupils)
    with table.regrouping():
        record.merge(cyrus, table.admit("Kourosh", "en").pupil.id)
    assert game.players == ("Ava", "Bita", "Kourosh")
    assert kept_seats(table) == {"Ava": [0], "Bita": [1], "Kourosh": [2]}
    with table.regrouping():
        record.merge(ava, cyrus)
        record.remove(bita)
    while not game.over:
        assert game.view().seat == 0
        game.move(next(move for move in game.legal_moves if not move.startswith(("swap", "take"))))
    assert kept_seats(table) == {"Kourosh": [0]}


def test_a_class_of_format_1_goes_on(tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "cases/class-v1", tmp_path / "7B")
    kept = json.loads((tmp_path / "7B/.dojin/class.json").read_bytes())
    (tmp_path / "7B/.dojin/class.json").write_text(json.dumps(kept | {"port": None}))  # it may be taken here
    with Class(tmp_path / "7B") as room:
        assert room.address.endswith(f"/{kept['code']}/") and room.teachers_address.endswith(kept["secret"])
        teacher, phone = room.teacher(), Device(room.address)
        assert teacher.select('[data-pupil="Sara"] [data-question="02.up"][data-mark="later"]')
        cookie = f"dojin-{kept['code']}"
        yesterday = create_signed_value(
            kept["cookie_key"], cookie, *kept["pupils"], clock=lambda: time() - 86400
        )
        phone.session.cookies.set(cookie, yesterday.decode(), domain="127.0.0.1")
        assert "I am Sara" in phone.get(UP).text
        assert "Go on with" in phone.go_on().text
        tab = phone.open("together")
        assert not tab.select("[data-paused]") and len(tab.moves()) == 11 and "flip A1" not in tab.moves()
        assert "discard" in phone.open(GAME).moves()
