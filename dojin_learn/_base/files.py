"""Reading files as people really save them, and writing them whole or not at all."""

import json
import os
import shutil
import stat
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from .errors import DojinError
from .text import brief, t

MOST_BYTES = 5_000_000
_WAITS = (0.02, 0.05, 0.1, 0.2, 0.4)  # seconds between tries at a file that another program holds
PathLike = str | os.PathLike[str]


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or not Path(path).name or "\0" in str(path):
        raise DojinError(t("files.not_a_path", given=brief(path)))
    return expanded(path)


def expanded(path: PathLike) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on "~$lock.json"


def read_bytes(path: PathLike, most: int = MOST_BYTES) -> bytes:
    """A file's content, but never more than one byte past the limit that the parsers enforce."""
    source = as_path(path)
    try:
        if source.is_dir():
            raise DojinError(t("files.folder", name=source))
        with source.open("rb") as file:
            return file.read(most + 1)
    except FileNotFoundError:
        raise DojinError(t("files.missing", name=source)) from None
    except OSError as error:
        raise DojinError(t("files.unreadable", name=source, reason=error.strerror)) from None


def parse_json(content: bytes, most: int = MOST_BYTES) -> Any:
    """JSON in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    _check_size(content, most)
    try:
        return json.loads(content, parse_float=_decimal)
    except UnicodeDecodeError as error:
        raise _undecodable(error) from None
    except json.JSONDecodeError as error:
        text = error.doc.strip()
        cut_off = text.startswith("{") and (error.pos >= len(error.doc) or not text.endswith("}"))
        key = "files.empty" if not text else "files.cut_off" if cut_off else "files.not_json"
        raise DojinError(t(key, line=error.lineno, column=error.colno)) from None
    except (RecursionError, ValueError):
        raise DojinError(t("files.absurd")) from None


def format_of(data: Any) -> object:
    """What parsed JSON says that it is, such as "dojin-game", or "notebook" for one of those."""
    if not isinstance(data, dict):
        return None
    is_ours = str(data.get("format")).startswith("dojin-")
    return "notebook" if "cells" in data and not is_ours else data.get("format")


def parse_text(content: bytes) -> str:
    """Text in UTF-8, UTF-16 or UTF-32, with or without a byte order mark, and with "\\n" for each line end.

    Windows' old code pages are refused, with the cure: a short file doesn't show which one it is in.
    """
    _check_size(content, MOST_BYTES)
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise _undecodable(error) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _check_size(content: bytes, most: int) -> None:
    if len(content) > most:
        raise DojinError(t("files.too_large", megabytes=most // 1_000_000))


def _undecodable(error: UnicodeDecodeError) -> DojinError:
    key = "files.encoding" if error.end < len(error.object) else "files.last_letter"
    return DojinError(t(key, byte=error.start + 1))


def _decimal(text: str) -> float:
    """Some programs write every number with a point, and 4.0 is then the card 4."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def write_atomically(path: PathLike, content: str | bytes, *, sync: bool = True) -> None:
    """Write a file beside its place and move it there, so that a failure leaves the old one whole."""
    write_together({path: content}, sync=sync)


def write_together(files: Mapping[Any, str | bytes], *, sync: bool = True) -> None:
    """Write each path's content. If one fails, every file stays as it was. `sync` waits for the disk."""
    with ExitStack() as tidying, ExitStack() as undoing:
        ready = []
        for path, content in files.items():
            with _writing(path):
                target = _replaceable(path)
                draft, old = (tidying.enter_context(_scratch_beside(target)) for _ in range(2))
                _write_to_disk(draft, content, sync)
                if target.exists():
                    shutil.copymode(target, draft)
                    if len(files) > 1:
                        shutil.copy2(target, old)
                ready.append((path, draft, target, old))
        for path, draft, target, old in ready:
            with _writing(path):
                _move_onto(draft, target, path)
            if len(files) > 1:
                undoing.callback(_put_back, old, target)
        undoing.pop_all()


def write_new(path: PathLike, content: str | bytes) -> None:
    """Write a file only where there is none, even if another program is making one at this moment."""
    target = as_path(path)
    with _writing(path):
        try:
            target.touch(exist_ok=False)
        except FileExistsError:
            raise DojinError(t("files.exists", name=path)) from None
        try:
            write_atomically(path, content)
        except BaseException:
            target.unlink()
            raise


@contextmanager
def _writing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unwritable(path, error) from None


def unwritable(path: object, error: OSError) -> DojinError:
    return DojinError(t("files.unwritable", name=path, reason=error.strerror or error))


def _move_onto(draft: Path, target: Path, name: object) -> None:
    """Windows refuses while a program has either open: a virus scanner for a moment, Excel for good."""
    for wait in (0, *_WAITS):
        time.sleep(wait)
        try:
            draft.replace(target)
            return
        except PermissionError as error:
            reason = error.strerror or error
    raise DojinError(t("files.held", name=name, reason=reason))


def _replaceable(path: PathLike) -> Path:
    """The file behind a path. Moving a draft onto it would ignore that it is read-only, or a device."""
    target = Path(os.path.realpath(as_path(path)))
    if target.exists() and not target.is_file():
        raise OSError(t("files.not_a_file"))
    if target.exists() and not (target.stat().st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise OSError(t("files.read_only"))
    return target


@contextmanager
def _scratch_beside(target: Path) -> Iterator[Path]:
    scratch = target.with_name(f".dojin-{os.urandom(6).hex()}.tmp")
    try:
        yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink()


def _write_to_disk(path: Path, content: str | bytes, sync: bool) -> None:
    with path.open("xb") as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)
        if sync:
            file.flush()
            os.fsync(file.fileno())


def _put_back(old: Path, target: Path) -> None:
    with suppress(OSError):
        if old.exists():
            old.replace(target)
        else:
            target.unlink()


def lessons_folder() -> Path:
    """The shipped notebooks: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
