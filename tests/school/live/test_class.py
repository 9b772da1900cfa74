"""`dojin teach`, through its routes and sockets."""

import io
import zipfile
from urllib.parse import urljoin

import pytest
import websocket
from bs4 import BeautifulSoup

from dojin_learn import DojinError, puzzle
from dojin_learn._cli import main
from dojin_learn._school.live import classroom
from dojin_learn._school.live.classroom import Classroom

from .classes import UP, Class, Device

LESSON = """\
---
id: cold
title: How cold <b>did</b> it get?
language: en
---

<script>alert(1)</script>

::: question drop
It was 4 °C, and now it is −6 °C. By how many degrees did it fall?

answer: 10
wrong 2: That is 6 − 4.
hint: Go down to zero first.
solution: Four and six more.
:::

```python
open("ran", "w").close()
```
"""


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    home = tmp_path_factory.mktemp("class")
    (home / "cold.md").write_text(LESSON, encoding="utf-8")
    with Class(home / "7B", "--lesson", str(home / "cold.md")) as running:
        yield running


@pytest.fixture
def own_room(tmp_path):
    with Class(tmp_path / "7B") as running:
        yield running


def id_of(teacher, name):
    return teacher.wait_for(f'[data-pupil="{name}"]')[0]["data-key"]


def test_a_teachers_lesson_is_served_as_text_and_marked_with_no_key(room, tmp_path, monkeypatch):
    device = room.pupil("Nima")
    page = BeautifulSoup(device.get("lesson/cold").text, "html.parser")
    assert page.h1.text == "How cold <b>did</b> it get?" and "<script>alert(1)</script>" in page.main.text
    page = BeautifulSoup(device.get("lesson/cold/2").text, "html.parser")
    assert 'open("ran", "w")' in page.pre.text and "cold.ipynb" in page.main.text
    tab = device.open("lesson/cold").answer("cold.drop", "2")
    assert "That is 6 − 4." in tab.select(".dj-feedback")[0].text
    assert "zero first" not in tab.heard and "six more" not in tab.heard
    assert tab.answer("cold.drop", "۱۰").select('[data-question="cold.drop"][data-state="right"]')

    monkeypatch.chdir(tmp_path)
    assert main(["class", str(room.folder)]) == 0
    [report] = tmp_path.glob("*.html")
    assert "That is 6 − 4." in BeautifulSoup(report.read_bytes(), "html.parser").text
    assert not list(room.folder.parent.rglob("ran"))


def test_the_teacher_sees_first_tries_who_is_stuck_and_the_commonest_mistake(own_room):
    teacher = own_room.teacher()
    # −2 + 7 is 5; a pupil who ignores the sign says 9.
    tries = {"Ava": ["5"], "Bita": ["9", "5"], "Cyrus": ["9", "4"], "Dara": ["-9"]}
    tabs = {name: own_room.pupil(name).open(UP) for name in tries}
    for name, typed in tries.items():
        for text in typed:
            tabs[name].answer("02.up", text)
    tabs["Ava"].send("bar", "hand")
    teacher.wait_for('[data-pupil="Ava"][data-stuck]')
    cells = teacher.select('[data-pupil] [data-question="02.up"]')
    assert [(cell["data-state"], cell["data-mark"]) for cell in cells] == [
        ("right", "first"),
        ("right", "later"),
        ("wrong", "wrong"),
        ("wrong", "wrong"),
    ]
    assert [tile["data-pupil"] for tile in teacher.select("[data-stuck]")] == ["Ava", "Cyrus"]
    [question] = teacher.select('[data-mistakes="02.up"]')
    assert "Right first time: 1 of 4" in question.text
    assert "2 pupils first answered like this: 9" in question.text

    teacher.send("pupils", "helped", id_of(teacher, "Ava"))
    assert [tile["data-pupil"] for tile in teacher.select("[data-stuck]")] == ["Cyrus"]
    teacher.send("controls", "hides_names").wait_for('[data-pupil="Pupil 4"]')
    assert not any(name in "".join(teacher.parts.values()) for name in tries)


def test_a_name_stays_text_and_chooses_no_path(room):
    name = '../../<img src=x onerror="alert(1)">'
    device = room.pupil(name)
    for page in (device.get("lessons").text, room.teacher().parts["pupils"]):
        soup = BeautifulSoup(page, "html.parser")
        assert name in soup.text and not soup.select("img")
    assert name in room.tries()
    assert [
        Device(room.address).join(bad).status_code for bad in ("", " \u200c", "\u3164", "You", "x" * 61)
    ] == [400] * 5


def test_the_teachers_routes_need_the_secret(room):
    pupil = room.pupil("Reza")
    paths = ["/teacher/", "/teacher/report.html", "/teacher/report.xlsx", room.teachers_address[:-1]]
    assert [pupil.get(path).status_code for path in paths] == [404] * 4
    assert "use the last address that" in pupil.get("/teacher").text
    assert pupil.get("/teacher/screen").status_code == 404
    assert pupil.session.post(urljoin(room.address, "/teacher/files"), b"{}").status_code == 404
    teacher = Device(room.teachers_address)
    socket = teacher.socket_of("")
    with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
        pupil.connect(socket)
    assert "Reza" in teacher.get("/teacher/").text and "Reza" in teacher.get("/teacher/report.html").text
    download = teacher.get("/teacher/report.xlsx")
    assert "dojin-class-7B-20" in download.headers["Content-Disposition"]
    gradebook = zipfile.ZipFile(io.BytesIO(download.content))
    assert b"Reza" in gradebook.read("xl/sharedStrings.xml")


def test_another_sites_page_can_neither_join_nor_move(room):
    device, elsewhere = room.pupil("Mina"), "http://127.0.0.1:1"
    assert device.join("Forged", headers={"Origin": elsewhere}).status_code == 403
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        device.connect(device.socket_of(UP), origin=elsewhere)
    assert "Forged" not in room.tries()


def test_strangers_and_floods_are_refused_while_the_class_goes_on(own_room):
    tab, noisy = own_room.pupil("Sara").open(UP), own_room.pupil("Noisy")
    stranger = Device(own_room.address)
    code = own_room.address.split("/")[3]
    persian = code.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹"))
    assert stranger.get(f"/?code={persian}").url == own_room.address
    guesses = [stranger.get(f"/{guess}/").status_code for guess in range(101)]
    assert guesses == [404] * 100 + [429]
    for flood in (["x" * 20_001], ["{}"] * 2000):
        line = noisy.open(UP).line
        with pytest.raises((ConnectionError, websocket.WebSocketConnectionClosedException)):
            for message in flood:
                line.send(message)
            while line.recv():
                pass
            line.recv()
    assert tab.answer("02.up", "5").select('[data-question="02.up"][data-state="right"]')


def test_the_class_has_a_most(tmp_path, monkeypatch):
    monkeypatch.setattr(classroom, "MOST_PUPILS", 2)
    room = Classroom(tmp_path)
    room.admit("A", "en"), room.admit("B", "en")
    with pytest.raises(DojinError, match="full: it takes 2"):
        room.admit("C", "en")


def next_move(tab):
    return next(move for move in tab.moves() if not move.startswith(("swap", "take", "keep")))


def test_one_deal_gives_all_the_same_cards_and_no_seed(own_room):
    devices, teacher = [own_room.pupil(name) for name in ("Ava", "Bita")], own_room.teacher()
    waiting = devices[0].open("lessons")
    teacher.send("together", "start", kind="deal", deck="integers")
    assert waiting.wait_to_go().endswith("/together")
    tabs = [device.open("together") for device in devices]
    for tab in tabs:
        while tab.moves():
            tab.play(next_move(tab))
        tab.send("board", "save")
    games = [sheet.games[0].saved for sheet in own_room.sheets().values()]
    assert games[0]["rounds"] == games[1]["rounds"] and games[0]["class_deal"]
    assert not any(str(games[0]["seed"]) in tab.heard or "download" in tab.heard for tab in tabs)
    assert len(teacher.wait_for("table:-soup-contains(Bita):not(:-soup-contains(…)) tbody tr")) == 2


def test_a_table_keeps_turns_survives_a_kill_and_lets_a_bot_fill_in(own_room):
    devices = [own_room.pupil(name) for name in ("Ava", "Bita", "Cyrus")]
    lobby, teacher = [device.open("lessons") for device in devices], own_room.teacher()
    teacher.send("together", "start", kind="tables", deck="standard", size="2")
    assert all(tab.wait_to_go().endswith("/together") for tab in lobby)
    tabs = [device.open("together") for device in devices]
    [mover] = [
        at for at, tab in enumerate(tabs) if tab.moves()
    ]  # three make one table, not a pair and a loner
    tabs[mover - 1].send("board", "move", "flip D3")
    tabs[mover].play("flip A1")
    assert [[game.moves for game in sheet.games] for sheet in own_room.sheets().values()] == [
        [["flip A1"]]
    ] * 3

    own_room.kill()
    own_room.start()
    tab = devices[mover].open("together")
    assert len(tab.moves()) == 11 and "flip A1" not in tab.moves()
    for offer in tab.select('[data-do="seat"]'):  # the other two have not come back
        tab.send("seats", "seat", offer["data-value"])
    while tab.moves():
        tab.play(next_move(tab))
    scores = [note.text for note in own_room.teacher().select("section .dj-note:-soup-contains(score)")]
    assert sorted(note.startswith("a bot played") for note in scores) == [False, True, True]
    games = [game.game() for sheet in own_room.sheets().values() for game in sheet.games]
    assert sorted(game.over for game in games) == [False, False, True]


def test_one_folder_is_taught_once(own_room, capsys):
    options = [str(own_room.folder), "--ip=127.0.0.1", "--port=0", "--no-browser"]
    assert main(["teach", *options]) == 2 and "running already" in capsys.readouterr().err


def test_a_puzzle_is_played_in_class_and_her_home_page_counts_it(room):
    pupil = room.pupil("Puzzler")
    tab = pupil.open("puzzle/12").send("puzzles", "move", puzzle(12).best[0])
    assert tab.wait_for('[data-question="puzzle.12"][data-state=right]')
    assert "Solved: 1 of" in pupil.get("lessons").text
