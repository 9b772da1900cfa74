"""Kills, pauses, dead lines, full disks, held files and damage."""

import json
import os
import pty
import resource
import signal
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, suppress
from random import Random

import pytest
import websocket

from dojin_learn._hosts import page
from dojin_learn._school.live.classroom import LONGEST_PAUSE, Classroom
from dojin_learn._work.database import NAME

from .classes import UP, Class

KILLS = int(os.environ.get("DOJIN_KILLS", "2"))  # docs/benchmarks.md has a run of 100
UNSAVED = ".dj-alert:-soup-contains('not being saved')"


@pytest.fixture
def room(tmp_path):
    talking = Class(tmp_path / "7B")
    talking.launch["stderr"] = subprocess.PIPE
    with talking:
        yield talking


def test_a_kill_loses_nothing_that_a_pupil_saw_marked_and_a_repeat_adds_nothing(tmp_path):
    chance = Random(1)
    typed, in_doubt = {}, {}  # by name; the last event of a page that the kill left without a reply

    def answer_on(name, tab):
        with suppress(OSError, ValueError, websocket.WebSocketException):
            for number in range(90):
                id, text = "02.up", str(1000 + number)
                in_doubt[name] = tab, id, text
                assert tab.answer(id, text).select(f'[data-question="{id}"][data-state="wrong"]')
                typed[name].setdefault(id, []).append(text)
                del in_doubt[name]

    with Class(tmp_path / "7B") as room:
        for kill in range(KILLS):
            devices = {name: room.pupil(name) for name in (f"{each} {kill}" for each in "ABC")}
            sockets = {
                name: f"{device.socket_of(UP)}&page={name.replace(' ', '')}"
                for name, device in devices.items()
            }
            typed |= {name: {} for name in devices}
            tabs = {name: device.connect(sockets[name]) for name, device in devices.items()}
            threads = [threading.Thread(target=answer_on, args=each) for each in tabs.items()]
            for thread in threads:
                thread.start()
            while not all(typed[name] for name in devices) and any(each.is_alive() for each in threads):
                time.sleep(0.01)
            time.sleep(chance.uniform(0, 0.1))
            room.kill()
            for thread in threads:
                thread.join()
            room.start()
            kept = room.tries()
            for name in devices:
                assert all(kept[name][id][: len(texts)] == texts for id, texts in typed[name].items())
            for name, (old, id, text) in in_doubt.items():  # as its page does, it sends that event again
                again = devices[name].connect(sockets[name])
                again.sent, again.parts = old.done, old.parts
                again.answer(id, text)
                typed[name].setdefault(id, []).append(text)
            in_doubt.clear()
        assert room.tries() == typed and all(typed.values())
    print(f"{KILLS} kills, {sum(len(texts) for each in typed.values() for texts in each.values())} answers")


def test_an_answer_on_a_page_from_before_a_restart_is_kept(room):
    devices = {name: room.pupil(name) for name in ("Sara", "Omid")}
    devices["Omid"].go_on()
    devices["Omid"].open("lessons").send("naming", "disown", called="Neda")
    before = [(device, device.socket_of(UP), device.open(UP).parts) for device in devices.values()]
    room.kill()
    room.start()
    for device, socket, shown in before:
        again = device.connect(socket)
        again.parts = shown  # her click names the question as the old server drew it
        again.send("at-up", "check", answer="5")
    assert room.tries() == {"Neda": {"02.up": ["5"]}, "Omid": {}, "Sara": {"02.up": ["5"]}}


def test_an_answer_on_a_dead_line_is_kept_though_the_class_is_held_elsewhere_by_then(room):
    device = room.pupil("Sara")
    socket = device.socket_of(UP)
    room.teacher().send("sending", "send", lesson="03", step="03/2", hold="1")
    again = device.connect(socket).send("at-up", "check", answer="5")
    assert again.sent_to.endswith("lesson/03/2") and not again.parts
    assert room.tries() == {"Sara": {"02.up": ["5"]}}


def test_an_answer_that_was_typed_while_the_server_was_down_counts(room):
    device = room.pupil("Sara")
    socket = device.socket_of(UP)
    before = device.connect(socket)
    room.kill()
    room.start()
    after = device.connect(socket)
    after.parts = before.parts  # her click comes from the page as it stood
    after.answer("02.up", "5")
    assert room.tries() == {"Sara": {"02.up": ["5"]}}


def test_an_answer_that_comes_in_a_pause_waits_for_its_end(room):
    tab, teacher = room.pupil("Sara").open(UP), room.teacher()
    teacher.send("controls", "paused")
    tab.wait_for("[data-paused]")
    tab.post("at-up", "check", answer="5")
    while '"held": true' not in tab.heard:
        tab.listen()
    assert tab.done == 0 and room.tries() == {"Sara": {}}
    teacher.send("controls", "paused")
    assert tab.wait_for('[data-question="02.up"][data-state="right"]') and tab.done == 1


def test_a_pause_outlives_a_restart_but_not_the_day(tmp_path, monkeypatch):
    (room := Classroom(tmp_path)).pause(True)
    room.save()
    assert Classroom(tmp_path).paused
    later = time.time() + LONGEST_PAUSE
    monkeypatch.setattr(time, "time", lambda: later)
    assert not room.paused and not Classroom(tmp_path).paused


def test_a_full_disk_and_a_held_file_are_told_truly_and_the_work_is_saved_afterwards(room):
    tab, teacher = room.pupil("Sara").open(UP), room.teacher()

    def wait_until_saved():
        while teacher.select(UNSAVED):
            teacher.listen()

    limits = resource.prlimit(room.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(room.process.pid, resource.RLIMIT_FSIZE, (10, limits[1]))
    assert tab.answer("02.up", "5").select(".dj-alert:-soup-contains('tell your teacher')")
    assert "may be full" in teacher.wait_for(UNSAVED)[0].text and room.tries() == {"Sara": {}}
    resource.prlimit(room.process.pid, resource.RLIMIT_FSIZE, limits)
    wait_until_saved()
    with closing(sqlite3.connect(room.folder / NAME, isolation_level=None)) as viewer:
        viewer.execute("BEGIN EXCLUSIVE")
        tab.answer("02.down", "-3")
        said = teacher.wait_for(UNSAVED)[0].text
        assert "Another program has" in said and "be full" not in said
    wait_until_saved()
    assert room.tries() == {"Sara": {"02.up": ["5"], "02.down": ["-3"]}}


def test_ctrl_c_with_unsaved_work_says_so_and_at_a_terminal_waits(room):
    def interrupted(device, text):
        tab = device.open(UP)
        limits = resource.prlimit(room.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(room.process.pid, resource.RLIMIT_FSIZE, (10, limits[1]))
        tab.answer("02.up", text)
        room.process.send_signal(signal.SIGINT)
        return limits

    interrupted(device := room.pupil("Sara"), "9")
    assert "could not be saved, and is lost" in room.process.stderr.read() and room.process.wait() == 2
    room.kill()
    keyboard, room.launch["stdin"] = pty.openpty()
    room.start()
    limits = interrupted(device, "5")
    assert "NOT SAVED" in room.process.stderr.readline() + room.process.stderr.readline()
    resource.prlimit(room.process.pid, resource.RLIMIT_FSIZE, limits)
    os.write(keyboard, b"\n")
    assert room.process.wait(60) == 0 and room.tries() == {"Sara": {"02.up": ["5"]}}
    os.close(keyboard), os.close(room.launch["stdin"])


def test_a_damaged_record_comes_back_from_its_copy_and_damaged_secrets_lose_no_work(room):
    room.pupil("Sara").open(UP).answer("02.up", "5")
    room.process.terminate()
    assert room.process.wait() == 0
    room.kill()
    (room.folder / NAME).write_bytes(b"\0" * 5000)
    (room.folder / ".dojin/secrets.json").write_text(json.dumps({"code": 5}))
    teacher = room.start("--port=0").teacher()
    said = teacher.parts["notices"]
    assert "restored from its copy" in said and "secrets.json can" in said and "No work is lost" in said
    assert room.tries() == {"Sara": {"02.up": ["5"]}} and teacher.select(
        '[data-pupil="Sara"] [data-mark="first"]'
    )
    assert "restored" not in teacher.send("notices", "read").parts["notices"]


def test_a_pupil_whose_wifi_drops_is_soon_not_connected(room):
    """A device that reads nothing answers no ping, and closes no socket either."""
    silent, teacher = room.pupil("Sara").open(UP), room.teacher()
    start = time.monotonic()
    assert teacher.select('[data-pupil="Sara"]:not([data-away])')
    teacher.wait_for('[data-pupil="Sara"][data-away]')
    assert time.monotonic() - start < 2 * page.LONGEST_LAG
    silent.send("bar", "hand")
    teacher.wait_for('[data-pupil="Sara"][data-stuck]:not([data-away])')
