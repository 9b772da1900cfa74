"""Every file under an untidy folder, zips included. Nothing is unpacked to disk."""

import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..._base.errors import DojinError
from ..._base.text import t
from ..._work.contents import MOST_BYTES
from ..._work.database import COPIES, NAME

MOST_FILES, MOST_UNPACKED, DEEPEST_ZIP = 5000, 200_000_000, 3
_SYSTEM = re.compile(r"(.*/)?(__MACOSX/.*|\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini|~\$[^/]*)", re.I | re.S)
_HIDDEN = re.compile(r"(.*?/)??(\.(?!\.?/)[^/]+|\$RECYCLE\.BIN)(?=/)", re.S)
OWN_LESSONS = "dojin-my-lessons"  # where the teacher's editor writes
# Reports, the teacher's lessons, the live class's own state, and a file that it is just writing.
_OURS = re.compile(
    rf"(.*/)?(dojin-class[^/]*\.(html|csv|xlsx)|{OWN_LESSONS}/.*|\.dojin/.*|\.dojin-[^/]*\.tmp)", re.S
)
_LESSON = re.compile(r"(.*/)?\.dojin/lessons/[^/]+\.md", re.S)
_RECORD = re.compile(rf"(.*/)?{re.escape(NAME)}", re.S)
_COPY = re.compile(rf"{COPIES}/\d{{4}}-\d\d-\d\d\.sqlite")
_BESIDE_RECORD = re.compile(
    rf"(.*/)?({COPIES}/[^/]+|{re.escape(NAME)}-journal|dojin-record-damaged-[^/]+)", re.S
)
_ENCRYPTED = 0x1
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)


class Found(NamedTuple):
    path: str
    content: bytes

    @property
    def is_lesson(self) -> bool:
        """Whether this is a teacher's lesson file that the live class keeps."""
        return _LESSON.fullmatch(self.path) is not None


class Unread(NamedTuple):
    path: str
    reason: str
    harmless: bool = False  # nobody meant to hand it in


@dataclass
class _Allowance:
    """What is left for one zip and the zips inside it."""

    files: int = MOST_FILES
    size: int = MOST_UNPACKED


def files(folder: Path) -> Iterator[Found | Unread]:
    """Paths are from `folder`, which may itself be a zip or a single file."""
    if not os.path.exists(folder):  # noqa: PTH110 - Path.exists raises on a name that is too long
        raise DojinError(t("report.no_folder", folder=folder))
    is_folder = folder.is_dir()
    for name, path in _listed(folder) if is_folder else [(folder.name, folder)]:
        try:
            if (skipped := _skipped(f"{name}/" if path.is_dir() else name, top="")) is not None:
                yield from skipped
            elif path.is_dir():
                os.scandir(path).close()  # to learn why it couldn't be entered
            elif not path.is_file():
                yield Unread(name, t("report.unread.not_a_file"))
            else:
                with path.open("rb") as file:
                    yield from _opened(name, file, _Allowance(), 0, is_class=not is_folder)
        except OSError as error:
            yield Unread(name, t("files.unreadable", name=path.name, reason=error.strerror))


def files_in(name: str, content: bytes) -> Iterator[Found | Unread]:
    """What was handed in: a zip's files, or else the file itself."""
    return _opened(name, BytesIO(content), _Allowance(), 0)


def records(folder: Path) -> Iterator[tuple[str, Path | bytes]]:
    """The class's record and then its daily copies, the latest first, from its folder or a zip of that."""
    if folder.is_dir():
        for path in folder / NAME, *sorted(folder.glob(f"{COPIES}/*.sqlite"), reverse=True):
            if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises in a folder that is shut
                yield path.relative_to(folder).as_posix(), path
    elif folder.name == NAME:
        yield NAME, folder
    elif folder.is_file():
        with suppress(*_ZIP_FAULTS), ZipFile(folder) as archive:  # `files` says why it can't be opened
            members = {_name(info): info for info in archive.infolist()}
            top = _top(members)
            copies = sorted(
                (name for name in members if _COPY.fullmatch(name.removeprefix(top))), reverse=True
            )
            for name in filter(members.__contains__, [top + NAME, *copies]):
                yield f"{folder.name}/{name}", _record_in(archive, members[name])


def _record_in(archive: ZipFile, info: ZipInfo) -> bytes:
    """Nothing if the zip is damaged there, which then reads as a damaged record."""
    if reason := _refusal(".zip", info, _Allowance()):  # a record may be as large as a zip
        raise DojinError(f"{_name(info)}: {reason}")
    with suppress(*_ZIP_FAULTS), archive.open(info) as member:
        return member.read(info.file_size + 1)
    return b""


def _top(names: Iterable[str]) -> str:
    """The one folder that a zip holds, with its slash, or "" if it has more at its top."""
    tops = {"".join(name.partition("/")[:2]) for name in names if not _SYSTEM.fullmatch(name)}
    return top if len(tops) == 1 and (top := tops.pop()).endswith("/") else ""


def _skipped(name: str, top: str | None, within: str = "") -> list[Unread] | None:
    """What to say of a file that is nobody's work, in a folder or a zip alike. None for one to read.

    `top` is where the class's own folder starts. A zip that a pupil handed in has none, so it brings no key.
    """
    hidden = _HIDDEN.match(name)
    if hidden and hidden[2] != ".dojin":
        return [Unread(within + hidden[0], t("report.unread.hidden"), harmless=True)]
    if _SYSTEM.fullmatch(name):
        return [] if hidden else [Unread(within + name, t("report.unread.system"), harmless=True)]
    if _RECORD.fullmatch(name):
        is_own = top is not None and name == top + NAME
        return [] if is_own else [Unread(within + name, t("report.unread.other_record"))]
    if top is not None and _LESSON.fullmatch(name):
        return None
    return [] if _OURS.fullmatch(name) or _BESIDE_RECORD.fullmatch(name) else None


def _listed(folder: Path) -> list[tuple[str, Path]]:
    """The files, and the folders that weren't entered. A link to a folder is followed once."""
    found: list[Path] = []
    seen = {os.path.realpath(folder)}
    walk = os.walk(folder, onerror=lambda error: found.append(Path(error.filename)), followlinks=True)
    for parent, folders, names in walk:
        found += [Path(parent, name) for name in names]
        for name in sorted(folders):
            real, hidden = os.path.realpath(path := Path(parent, name)), _HIDDEN.match(f"{name}/")
            if hidden or real in seen:
                folders.remove(name)
                found += [path, *path.glob("lessons/*.md")] if name == ".dojin" else [path] if hidden else []
            seen.add(real)
        if len(found) + len(seen) - 1 > MOST_FILES:
            raise DojinError(t("report.too_many_files", folder=folder, most=MOST_FILES))
    return sorted((path.relative_to(folder).as_posix(), path) for path in found)


def _opened(
    name: str, file: IO[bytes], left: _Allowance, depth: int, is_class: bool = False
) -> Iterator[Found | Unread]:
    start = file.read(4)
    if start not in (b"PK\x03\x04", b"PK\x05\x06"):
        yield Found(name, start + file.read(MOST_BYTES))
    elif depth == DEEPEST_ZIP:
        yield Unread(name, t("report.unread.zip_deep", most=DEEPEST_ZIP))
    else:
        try:
            archive = ZipFile(file)
        except _ZIP_FAULTS:
            yield Unread(name, t("report.unread.zip_damaged"))
        else:
            yield from _members(name, archive, left, depth, is_class)


def _members(
    name: str, archive: ZipFile, left: _Allowance, depth: int, is_class: bool
) -> Iterator[Found | Unread]:
    members = [info for info in archive.infolist() if not info.filename.endswith(("/", "\\"))]
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # Word's files and their like are zips
        yield Unread(name, t("report.unread.document"))
        return
    if not members or len(members) > left.files:
        yield Unread(name, t("report.unread.zip_many" if members else "files.empty", most=MOST_FILES))
        return
    left.files -= len(members)
    top = _top(map(_name, archive.infolist())) if is_class else None
    for info in sorted(members, key=_name):
        inner = _name(info)
        path = f"{name}/{inner}"
        if (skipped := _skipped(inner, top, within=f"{name}/")) is not None:
            yield from skipped
        elif reason := _refusal(inner, info, left):
            yield Unread(path, reason)
        else:
            left.size -= info.file_size
            try:
                with archive.open(info) as member:
                    content = member.read(info.file_size + 1)  # a zip can understate a size
            except _ZIP_FAULTS:
                yield Unread(path, t("report.unread.zip_damaged"))
            else:
                yield from _opened(path, BytesIO(content), left, depth + 1)


def _refusal(name: str, info: ZipInfo, left: _Allowance) -> str | None:
    if info.flag_bits & _ENCRYPTED:
        return t("report.unread.zip_password")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others can't be unpacked within a limit
        return t("report.unread.zip_method")
    if info.file_size > MOST_BYTES and not name.lower().endswith(".zip"):
        return t("files.too_large", megabytes=MOST_BYTES // 1_000_000)
    if info.file_size > left.size:
        return t("report.unread.zip_large", megabytes=MOST_UNPACKED // 1_000_000)
    return None


def _name(info: ZipInfo) -> str:
    return (_unicode_path(info.extra) or info.filename).replace("\\", "/")


def _unicode_path(extra: bytes) -> str:
    """The name that WinRAR and 7-Zip add in Info-ZIP's extra field, which Python reads only from 3.12."""
    while extra:
        end = 4 + int.from_bytes(extra[2:4], "little")
        if extra[:2] == b"up":
            return extra[9:end].decode(errors="replace")
        extra = extra[end:]
    return ""
