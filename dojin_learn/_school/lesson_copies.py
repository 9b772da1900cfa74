"""A learner's folder of notebooks: filled, and kept up to date where that loses nothing."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from .._base.digest import digest
from .._base.errors import DojinError
from .._base.files import lessons_folder, parse_json, read_bytes, write_atomically, write_new
from .._base.text import t

RECORD = ".dojin-copies.json"  # each copy's fingerprint, as it was made
_RELEASED = Path(__file__).with_name("released-notebooks.json")  # for a folder that has no record


@dataclass
class Copied:
    new: int = 0
    updated: int = 0
    outdated: int = 0  # changed by the learner, so left as they are, though the lesson has changed too


def copy_lessons(folder: Path) -> Copied:
    source, copied = lessons_folder(), Copied()
    released: dict[str, list[str]] = json.loads(_RELEASED.read_bytes())
    recorded = _record(folder / RECORD)
    record = dict(recorded)
    for lesson in sorted(source.rglob("*.ipynb")):
        if ".ipynb_checkpoints" in lesson.parts:
            continue
        name, content = lesson.relative_to(source).as_posix(), lesson.read_bytes()
        copy, latest, earlier = folder / name, fingerprint(content), released.get(name, [])
        origins = [recorded[name]] if name in recorded else earlier
        if not os.path.lexists(copy):
            _add(copy, content)
            copied.new += 1
        elif (present := _fingerprint_of(copy)) != latest:
            if not (present in {*origins, *earlier} and _replaced(copy, content)):
                copied.outdated += any(origin != latest for origin in origins)
                continue
            copied.updated += 1
        record[name] = latest
    if record != recorded:
        _replaced(folder / RECORD, json.dumps(record, indent=0).encode())
    return copied


def fingerprint(content: bytes) -> str:
    return digest(content.replace(b"\r\n", b"\n"))  # Git on Windows changes line ends, which is no edit


def _fingerprint_of(copy: Path) -> str:
    with suppress(DojinError):
        if copy.is_file() and not copy.is_symlink():
            return fingerprint(read_bytes(copy))
    return "not a copy"


def _record(path: Path) -> dict[str, str]:
    with suppress(DojinError):
        if isinstance(found := parse_json(read_bytes(path)), dict):
            return {name: mark for name, mark in found.items() if isinstance(mark, str)}
    return {}


def _add(copy: Path, content: bytes) -> None:
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DojinError(t("cli.no_folder", name=copy.parent, reason=error.strerror)) from None
    write_new(copy, content)


def _replaced(path: Path, content: bytes) -> bool:
    """A read-only folder still opens, with the lessons that it has."""
    with suppress(DojinError):
        write_atomically(path, content)
        return True
    return False
