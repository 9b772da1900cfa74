"""The record of all who use notebooks and no-code pages on this computer, which their processes share."""

import os
from pathlib import Path

from .._base.checks import faults_at
from .._base.errors import DojinError
from .._base.files import expanded, read_bytes
from . import handin
from .contents import MOST_BYTES
from .database import Database
from .editions import Course
from .events import id_from
from .intake import take_file
from .record import Record


def usual_folder() -> Path | None:
    """DOJIN_WORK names another, or is "off"."""
    if chosen := os.environ.get("DOJIN_WORK"):
        return None if chosen.strip().lower() == "off" else expanded(chosen)
    from platformdirs import user_data_path

    return user_data_path("dojin-learn", appauthor=False) / "work"


def computer_record(course: Course) -> Record:
    """Whatever goes wrong in opening it is in its `notices`, and the pupil can still work."""
    if (folder := usual_folder()) is None:
        return Record(course=course)
    database = Database(folder)
    try:
        record = Record(database, course)
    except DojinError as error:
        record = Record(course=course)
        record.notices.append(str(error))
        return record
    record.notices += [database.notice] if database.notice else []
    for path in sorted(folder.glob("[!.]*.json")):  # a file a pupil, from before the record
        try:
            with faults_at(str(path)):
                _take_in(record, path)
        except (DojinError, OSError) as error:
            record.notices.append(str(error))
    return record


def _take_in(record: Record, path: Path) -> None:
    status = path.stat()
    state = id_from(status.st_size, status.st_mtime_ns)
    if record.settings.get(f"file {path.name}") != state:
        take_file(record, handin.read(read_bytes(path, MOST_BYTES)), "", by_name=False)
        record.put(f"file {path.name}", state)
