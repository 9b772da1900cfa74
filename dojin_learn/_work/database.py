"""The store on a disk: one SQLite file, which several processes may share, and a copy of it for each day.

It keeps SQLite's rollback journal, since WAL fails on network drives and leaves the latest work in a second
file that a copied folder can lose. Nothing else in the process may open the file: closing it again would drop
SQLite's locks.
"""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from pathlib import Path

from .._base.errors import DojinError
from .._base.files import unwritable
from .._base.text import t
from .events import Event, new_id

NAME, COPIES = "dojin-record.sqlite", "dojin-record-copies"
VERSION = 1
COPIES_KEPT = 7
_ROWS_AT_ONCE = 2000  # a reader keeps writers waiting, so it lets go between these
_TABLE = """CREATE TABLE IF NOT EXISTS events (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, sitting TEXT NOT NULL, time INTEGER NOT NULL,
    kind TEXT NOT NULL, data TEXT NOT NULL)"""
_ADD = "INSERT OR IGNORE INTO events (id, sitting, time, kind, data) VALUES (?, ?, ?, ?, ?)"
_SINCE = (
    "SELECT position, id, sitting, time, kind, data FROM events WHERE position > ? ORDER BY position LIMIT ?"
)
_CAUSES = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_BUSY: "held",
    sqlite3.SQLITE_LOCKED: "held",
    sqlite3.SQLITE_CANTOPEN: "shut",
    sqlite3.SQLITE_PERM: "shut",
    sqlite3.SQLITE_READONLY: "shut",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
}


class DamagedError(DojinError):
    """The file is no longer a whole database."""


class Database:
    """The record in a folder. It makes no file until there is an event, and mends a damaged one on opening.

    `patience` is how many seconds it waits for another program. `notice` says what was mended.
    """

    def __init__(self, folder: Path, patience: float = 5) -> None:
        self.path, self.notice = folder / NAME, ""
        self._patience, self._copied = patience, ""
        self._connection: sqlite3.Connection | None = None

    def add(self, events: Sequence[Event]) -> None:
        rows = [(*event[:4], json.dumps(event.data, separators=(",", ":"))) for event in events]
        with _explained(self.path), self._opened() as connection:
            connection.execute("BEGIN IMMEDIATE")
            connection.executemany(_ADD, rows)
        if self._copied != str(date.today()):
            self._keep_copy(replace=False)

    def since(self, position: int) -> Iterator[tuple[int, Event]]:
        with _explained(self.path):
            if self._connection or self.path.exists() or _copies(self.path):
                yield from _events(self._opened(), position)

    def close(self) -> None:
        """Bring today's copy up to date. The next call opens the file again."""
        if self._connection:
            self._keep_copy(replace=True)
            self._connection.close()
            self._connection = None

    def _opened(self) -> sqlite3.Connection:
        if self._connection is None:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not _is_whole(self.path):
                self._mend()
            connection = _connect(self.path, self._patience)
            if _version(connection, self.path) < VERSION:
                connection.executescript(
                    f"BEGIN IMMEDIATE; {_TABLE}; PRAGMA user_version = {VERSION}; COMMIT"
                )
            self._connection = connection
        return self._connection

    def _keep_copy(self, *, replace: bool) -> None:
        """The work itself is saved, so a copy that fails, as on a full disk, waits for the next start."""
        self._copied = str(date.today())
        copy = self.path.parent / COPIES / f"{self._copied}.sqlite"
        draft = copy.with_name(f".dojin-{new_id()}.tmp")
        with suppress(OSError, sqlite3.Error, DojinError):
            if copy.exists() and not replace:
                return
            copy.parent.mkdir(exist_ok=True)
            self._opened().execute("VACUUM INTO ?", [str(draft)])  # it reads every row, so damage stops it
            draft.replace(copy)
            for old in _copies(self.path)[COPIES_KEPT:]:
                old.unlink()
        with suppress(OSError):
            draft.unlink()

    def _mend(self) -> None:
        """The latest whole copy, and then all that can still be read. The damaged file is put aside."""
        copy = next((each for each in _copies(self.path) if _is_whole(each)), None)
        draft = self.path.with_name(f".dojin-{new_id()}.tmp")
        aside = self.path.with_name(f"dojin-record-damaged-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite")
        try:
            with closing(_connect(draft)) as mended, mended:
                mended.executescript(f"{_TABLE}; PRAGMA user_version = {VERSION}; BEGIN")
                if copy:
                    mended.executemany(_ADD, _readable_rows(copy))
                later = mended.executemany(_ADD, _readable_rows(self.path)).rowcount
            was_there = self.path.exists()
            if was_there:
                self.path.replace(aside)
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        key = "no_copy" if not copy else "restored" if was_there else "missing"
        day = copy.stem if copy else ""
        self.notice = t(
            f"record.mended.{key}", name=self.path, day=day, later=max(later, 0), aside=aside.name
        )


class Snapshot:
    """A database to read and never change: a file, or its bytes. What is added stays in memory."""

    def __init__(self, source: Path | bytes, name: str) -> None:
        self._name = name
        with _explained(name):
            if isinstance(source, Path):
                # A class can't save while its file is being read, so the reading is done on a private copy.
                self._kept = sqlite3.connect("")
                with closing(_connect(source)) as original:
                    _version(original, name)  # which, unlike a backup, gives up on a file that stays held
                    original.backup(self._kept)
            else:
                self._kept = sqlite3.connect(":memory:")
                self._kept.deserialize(source or b"empty")
            if not _version(self._kept, name) or not _passes_check(self._kept):
                raise DamagedError(t("record.store.damaged", name=name))
        self._read = 0  # the last position that came from the database
        self._added: list[Event] = []
        self._ids: set[str] = set()

    def add(self, events: Sequence[Event]) -> None:
        with _explained(self._name):
            for event in events:
                is_kept = self._kept.execute("SELECT 1 FROM events WHERE id = ?", [event.id]).fetchone()
                if not is_kept and event.id not in self._ids:
                    self._ids.add(event.id)
                    self._added.append(event)

    def since(self, position: int) -> Iterator[tuple[int, Event]]:
        if not self._added:
            with _explained(self._name):
                for at, event in _events(self._kept, position):
                    self._read = at
                    yield at, event
        start = max(position - self._read, 0)
        yield from enumerate(self._added[start:], self._read + start + 1)

    def close(self) -> None:
        self._kept.close()


def _connect(path: Path, patience: float = 5) -> sqlite3.Connection:
    # The record's lock keeps threads apart. A journal that is emptied, not deleted, can't be held by a
    # virus scanner just when it has to go.
    connection = sqlite3.connect(path, patience, isolation_level=None, check_same_thread=False)
    try:
        if path.name == NAME:
            connection.execute("PRAGMA journal_mode = TRUNCATE")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _events(connection: sqlite3.Connection, position: int) -> Iterator[tuple[int, Event]]:
    while rows := connection.execute(_SINCE, [position, _ROWS_AT_ONCE]).fetchall():
        contents = json.loads(f"[{','.join(row[5] for row in rows)}]")  # one call is thrice as quick
        for (position, id, sitting, time, kind, _), data in zip(rows, contents, strict=True):
            yield position, Event(id, sitting, time, kind, data)
        if len(rows) < _ROWS_AT_ONCE:
            return


def _version(connection: sqlite3.Connection, name: object) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        connection.close()
        raise DojinError(t("record.store.later_version", name=name))
    return version


def _passes_check(connection: sqlite3.Connection) -> bool:
    """SQLite checks its pages but not what a row holds, so a stray byte shows only in the JSON."""
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        return False
    return not connection.execute("SELECT 1 FROM events WHERE NOT json_valid(data) LIMIT 1").fetchone()


def _is_whole(path: Path) -> bool:
    """A missing or empty file is a new record, unless there are copies of an older one."""
    if not path.exists():
        return not _copies(path)
    try:
        with _explained(path), closing(_connect(path)) as connection:
            return _passes_check(connection) if _version(connection, path) else not _copies(path)
    except DamagedError:
        return False


def _copies(path: Path) -> list[Path]:
    """The latest first."""
    return sorted((path.parent / COPIES).glob("????-??-??.sqlite"), reverse=True)


def _readable_rows(path: Path) -> Iterator[tuple[object, ...]]:
    """It steps over damage, by ever longer steps, since the rows beyond it may be whole."""
    if not path.exists():
        return
    with closing(sqlite3.connect(path)) as connection:
        connection.text_factory = lambda content: content.decode(errors="replace")
        with suppress(sqlite3.Error):
            connection.execute("PRAGMA writable_schema = ON")  # or a file that was cut off won't open
        position, step = 0, 1
        while step < 10**7:
            try:
                row = connection.execute(_SINCE, [position, 1]).fetchone()
            except sqlite3.Error:
                position, step = position + step, step + 1 + step // 20
                continue
            if row is None or row[0] <= position:
                return
            position, step = row[0], 1
            with suppress(ValueError, TypeError):
                if isinstance(json.loads(row[5]), dict):
                    yield row[1:]


@contextmanager
def _explained(name: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unwritable(error.filename or name, error) from None
    except (sqlite3.Error, json.JSONDecodeError) as error:
        # An error with no code is from a row that can't be decoded.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        cause = "moved" if code == sqlite3.SQLITE_READONLY_DBMOVED else _CAUSES.get(code & 0xFF, "failed")
        message = t(f"record.store.{cause}", name=name, reason=str(error))
        raise (DamagedError if cause == "damaged" else DojinError)(message) from None
