"""How a live class bears 30 pupils and 300, and what it has kept when it is then killed."""

import asyncio
import re
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import psutil

from ._screens import Screen, classes

PACE, SECONDS = 2, 24  # each pupil acts every two seconds, in a lesson and then as long at a table
LESSON, QUESTIONS = "02", ("up", "down", "paired", "lift", "missing")


def measure() -> list[tuple[str, str]]:
    return [*_crowd(30), *_crowd(300)]


def _crowd(size: int) -> list[tuple[str, str]]:
    with TemporaryDirectory() as home, classes.Class(Path(home)) as room:
        return asyncio.run(_period(room, size))


async def _period(room: Any, size: int) -> list[tuple[str, str]]:
    devices = {f"Pupil {number}": room.pupil(f"Pupil {number}") for number in range(size)}
    screens = {name: await Screen().open(device, classes.GAME) for name, device in devices.items()}
    teacher = await Screen().open(room.teachers_device(), "")
    times: list[float] = []
    typed: dict[str, set[str]] = {name: set() for name in devices}
    raised: dict[str, float] = {}

    async def work(name: str, at_table: bool) -> None:
        screen, chance, part = screens[name], Random(name), ""
        asking = chance.randrange(0, SECONDS // PACE, 2)
        await asyncio.sleep(chance.random() * PACE)
        for step in range(SECONDS // PACE):
            if step == asking:
                raised[name] = perf_counter()
                taken = await screen.act("bar", "hand")
            elif at_table or step < SECONDS // PACE // 2:
                taken = await screen.play("board" if at_table else "at-game", chance)
            elif step % 2 == 0 or part not in screen.parts:
                question = QUESTIONS[step // 2 % len(QUESTIONS)]
                part, start = f"at-{question}", perf_counter()
                screen.line.close()
                screen = screens[name] = await Screen().open(
                    devices[name], classes.step_of(f"{LESSON}.{question}")
                )
                taken = perf_counter() - start
            else:
                taken = await screen.act(part, "check", answer=(text := str(1000 + step)))
                typed[name].add(text)
            times.append(taken)
            await asyncio.sleep(max(0, PACE - taken))

    async def longest_lag(at_table: bool) -> float:
        teacher.hands.clear()
        await asyncio.gather(*(work(name, at_table) for name in screens))
        while len(teacher.hands) < size:
            await asyncio.sleep(0.1)
        return max(teacher.hands[name] - at for name, at in raised.items())

    in_lesson = await longest_lag(False)
    for screen in screens.values():
        await screen.act("bar", "hand")  # down again
    await teacher.act("together", "start", kind="tables", deck="standard", size="3")
    for table in range(size // 3):  # an expert sits in for every third pupil, who goes on clicking
        await teacher.act("together", "activity", f"{table} 2 1")
    for name, screen in screens.items():
        screen.line.close()
        screens[name] = await Screen().open(devices[name], "together")
    at_tables = await longest_lag(True)
    status = Path(f"/proc/{room.process.pid}/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    memory = int(peak[1]) * 1024 if peak else psutil.Process(room.process.pid).memory_info().rss
    room.kill()
    kept = {name: {text for texts in own.values() for text in texts} for name, own in room.tries().items()}
    lost = sum(len(texts - kept[name]) for name, texts in typed.items())
    slow = quantiles(times, n=20)[-1]
    return [
        (
            f"{size} pupils: an action",
            f"median {1000 * median(times):.0f} ms, 95% within {1000 * slow:.0f} ms, of {len(times)}",
        ),
        (f"{size} pupils: the server's most memory", f"{memory / 1e6:.0f} MB"),
        (
            f"{size} pupils: the teacher's page is behind by at most",
            f"{in_lesson:.2f} s in the lesson, {at_tables:.2f} s at tables",
        ),
        (f"{size} pupils: answers lost after SIGKILL", f"{lost} of {sum(map(len, typed.values()))}"),
    ]
