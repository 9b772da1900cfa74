"""A live class after a term's work from 30 pupils, beside one on its first day."""

import asyncio
import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from tornado.web import create_signed_value

from . import report
from ._screens import Screen, classes

LESSON = "02"
ROUNDS = 12  # of one answer from each of 30 pupils, in each class by turns


def measure() -> list[tuple[str, str]]:
    with TemporaryDirectory() as home:
        report.write_files(Path(home, "files"), report.PUPILS)
        report.write_record(Path(home, "term"), Path(home, "files"))
        with classes.Class(Path(home, "new")) as new, classes.Class(Path(home, "term")) as term:
            return asyncio.run(_first_day_and_term(new, term))


def _devices_of(room: Any) -> list[Any]:
    """One for each pupil of the record, with the cookie that she would have."""
    keys, devices = json.loads((room.folder / ".dojin/secrets.json").read_bytes()), []
    for pupil in room.record().roster.pupils:
        devices.append(device := classes.Device(room.address))
        name = f"dojin-{keys['code']}"
        cookie = create_signed_value(keys["cookie_key"], name, pupil.sittings[0].id)
        device.session.cookies.set(name, cookie.decode(), domain="127.0.0.1")
    return devices


class _Practising(Screen):
    """A term has answered every question, but there is always another practice set."""

    async def answer(self, text: str) -> float:
        part = next(name for name, html in self.parts.items() if 'data-do="another"' in html)
        await self.act(part, "another")
        taken = await self.act(part, "check", answer=text)
        assert 'data-state="wrong"' in self.parts[part], "the answer was not marked"
        return taken


async def _first_day_and_term(new: Any, term: Any) -> list[tuple[str, str]]:
    devices = {
        new: [new.pupil(f"Pupil {number}") for number in range(report.PUPILS)],
        term: _devices_of(term),
    }
    screens: dict[Any, list[_Practising]] = {
        room: [_Practising() for _ in own] for room, own in devices.items()
    }
    teachers = [await Screen().open(room.teachers_device(), "") for room in devices]
    for room, own in devices.items():
        for screen, device in zip(screens[room], own, strict=True):
            await screen.open(device, classes.step_of(f"{LESSON}.mixed"))
    times: dict[Any, list[float]] = {new: [], term: []}
    for turn in range(ROUNDS):
        for pair in zip(*screens.values(), strict=True):
            for room, screen in zip(screens, pair, strict=True):
                times[room].append(await screen.answer(str(1000 + turn)))
    first_day, after_term = (median(times[room]) for room in (new, term))

    start, waits = perf_counter(), list[float]()
    gradebook = asyncio.create_task(asyncio.to_thread(term.teachers_device().get, "report.xlsx"))
    while not gradebook.done():
        waits.append(await screens[term][len(waits) % report.PUPILS].answer("999"))
        await asyncio.sleep(0.01)
    assert (
        gradebook.result().content.startswith(b"PK") and "not being saved" not in teachers[1].parts["notices"]
    )
    ratio = f"{after_term / first_day:.2f} times"
    return [
        (
            "An answer on the first day; after a term",
            f"{1000 * first_day:.1f} ms; {1000 * after_term:.1f} ms, {ratio}",
        ),
        (
            "Gradebook, and the longest that an answer waits meanwhile",
            f"{perf_counter() - start:.1f} s; {1000 * max(waits):.0f} ms, of {len(waits)} answers",
        ),
    ]
