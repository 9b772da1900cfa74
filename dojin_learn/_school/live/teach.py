"""A live class from start to Ctrl+C."""

import gc
import signal
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from ipaddress import IPv4Address
from pathlib import Path

from tornado.ioloop import PeriodicCallback

from ..._base.errors import DojinError
from ..._base.text import t
from ..._lesson.model import Lesson
from ..network import addresses_for_pupils
from . import pupil_pages, teacher
from .aside import done_aside, new_reviews
from .classroom import Classroom
from .keys import PRIVATE
from .serving import application, listen, serve
from .writing import routes

PORTS = range(8700, 8720)
TICK, REVIEWS = 500, 300_000  # milliseconds


def teach(
    folder: Path, lessons: Sequence[Lesson], ip: IPv4Address, port: int | None, *, browser: bool
) -> None:
    with _taught_once(folder):
        room = Classroom(folder, lessons)
        keys = room.keys
        sockets = listen(ip, [port or keys.port or 0] if port is not None or keys.port else PORTS)
        keys.port = sockets[0].getsockname()[1]
        keys.save(folder)
        here = IPv4Address("127.0.0.1") if ip.is_unspecified else ip
        reachable = addresses_for_pupils(ip)
        room.hosts = [str(each) for each in reachable or [here]]
        room.lessons(room.language)  # read before the first pupil has to wait for it
        for problem in room.notices:
            print(problem, file=sys.stderr)
        private = f"http://{here}:{keys.port}{teacher.ADDRESS}{keys.secret}"
        addresses = dict.fromkeys(
            [room.address, *(f"http://{h}:{keys.port}/{keys.code}/" for h in room.hosts)]
        )
        lines = [t("site.for_pupils", count=len(addresses)), *(f"    {each}" for each in addresses)]
        lines += [t("site.no_network")] if ip.is_unspecified and not reachable else []
        sys.setswitchinterval(0.001)  # a game being judged on another thread must not hold up the class
        gc.freeze()  # a term's events all stay, and each search for garbage among them would stop the class
        gc.set_threshold(20_000, 10, 10)
        app = application(
            [*pupil_pages.ROUTES, *teacher.ROUTES, *routes.ROUTES], room=room, cookie_secret=keys.cookie_key
        )

        def begin() -> None:
            PeriodicCallback(room.tick, TICK).start()
            PeriodicCallback(partial(_keep_reviews, room), REVIEWS).start()
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            print(*lines, t("site.stop"), t("live.for_teacher"), f"    {private}", sep="\n", flush=True)

        serve(app, sockets, private if browser else None, begin)
        _save_at_last(room)


async def _keep_reviews(room: Classroom) -> None:
    """So that a report finds the day's games judged already."""
    if room.has_played:
        room.has_played = False
        with suppress(DojinError):  # the report then judges them itself
            room.record.add(*await done_aside(new_reviews, room.folder))


@contextmanager
def _taught_once(folder: Path) -> Iterator[None]:
    """SQLite's lock on an empty file, which every system lets go of when the process ends."""
    lock = folder / PRIVATE / "running"
    try:
        lock.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if lock.exists() and lock.stat().st_size:
            lock.write_bytes(b"")
        held = sqlite3.connect(lock, timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise DojinError(t("cli.no_folder", name=folder, reason=getattr(error, "strerror", error))) from None
    with closing(held):
        try:
            held.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise DojinError(t("live.running", name=folder)) from None
            raise DojinError(t("cli.no_folder", name=folder, reason=error)) from None
        yield


def _save_at_last(room: Classroom) -> None:
    """With a person at the terminal, it waits for her to mend what keeps the work from being saved."""
    record = room.record
    if room.activity:
        room.activity.keep()
    record.save()
    with suppress(KeyboardInterrupt, EOFError):
        while record.waiting:
            room.database.close()  # opening it again mends a file that is damaged, or was moved
            record.save()
            if not record.waiting or not (sys.stdin and sys.stdin.isatty()):
                break
            print(t("live.last_chance", count=len(record.waiting), reason=record.unsaved), file=sys.stderr)
            input()
    room.database.close()
    if room.database.notice and room.database.notice not in room.notices:
        print(room.database.notice, file=sys.stderr)
    if record.waiting:
        raise DojinError(t("live.lost", count=len(record.waiting), reason=record.unsaved))
