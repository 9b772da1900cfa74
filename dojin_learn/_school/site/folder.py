"""The site's folder: telling ours from any other, and replacing it whole or not at all."""

import json
import os
import shutil
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

from ..._base import files as _files
from ..._base.errors import DojinError
from ..._base.text import t
from ..._course.catalogue import read_lesson
from ..._lesson.model import Lesson
from ..lesson_copies import fingerprint

RECORD, FORMAT = "dojin-site.json", "dojin-site"
_STAGING = ".dojin-staging-"
LESSONS = "lessons"  # the teacher's own, which every later build takes in
DEEPEST = 60  # characters in a path inside the site
# Windows allows a path 259, and a build waits in the site's folder, under `_STAGING`, 8 letters and "new".
LONGEST_FOLDER = 259 - DEEPEST - len(f"/{_STAGING}12345678/new/") if os.name == "nt" else None
_CLUTTER = (".git", ".DS_Store", "Thumbs.db", "desktop.ini")


def _record(site: Path) -> dict[str, str]:
    """Each file of the last build with its digest ("" for a teacher's own); empty if the site isn't ours."""
    try:
        data = _files.parse_json(_files.read_bytes(site / RECORD))
    except DojinError:
        return {}
    ours = isinstance(data, dict) and data.get("format") == FORMAT and isinstance(data.get("files"), dict)
    return dict(data["files"]) if ours else {}


def _digest(path: Path) -> str:
    return "" if path.is_symlink() else fingerprint(path.read_bytes())


def _names(root: Path, top: Path) -> list[str]:
    paths = [top] if top.is_file() or top.is_symlink() else top.rglob("*")
    files = (path for path in paths if path.is_file() or path.is_symlink())
    return sorted(path.relative_to(root).as_posix() for path in files)


def is_site(site: Path) -> bool:
    return bool(_record(site))


def check_replaceable(site: Path) -> None:
    """Refuse, before anything is downloaded, a place that is someone else's or can't be written."""
    if LONGEST_FOLDER and len(str(site)) > LONGEST_FOLDER:
        raise DojinError(t("site.too_deep", folder=site, most=LONGEST_FOLDER))
    nearest = next(path for path in (site, *site.parents) if path.exists())
    if not nearest.is_dir():
        raise DojinError(t("site.is_file", name=nearest))
    if not os.access(nearest, os.W_OK):
        raise DojinError(t("site.read_only", folder=nearest))
    if nearest == site and not is_site(site):
        names = (path.name for path in site.iterdir())
        if any(name not in _CLUTTER and not name.startswith(_STAGING) for name in names):
            raise DojinError(t("site.not_ours", folder=site))


def own_lessons(site: Path, given: Sequence[Lesson]) -> dict[str, Lesson]:
    """By path: those that it has, and these in place of any of the same id and language."""
    found: dict[str, Lesson] = {}
    for lesson in given:
        if found.setdefault(f"{LESSONS}/{lesson.id}.{lesson.language}.md", lesson).text != lesson.text:
            raise DojinError(t("site.same_id", id=lesson.id))
    for path in sorted(site.glob(f"{LESSONS}/*.??.md")):
        if (name := path.relative_to(site).as_posix()) not in found:
            found[name] = read_lesson(path, stored=True)
    return found


def _teachers_files(site: Path, tops: set[str]) -> list[str]:
    """All under these names that is not as a build left it, and her lessons."""
    record = _record(site)
    return [
        name
        for top in sorted(tops)
        for name in _names(site, site / top)
        if Path(name).name not in _CLUTTER
        and (not record.get(name) or _digest(site / name) != record[name] or top == LESSONS)
    ]


def _free_name(name: str, site: Path, ours: Mapping[str, bytes]) -> str:
    """Where a file of hers goes: its own place, unless the new site needs that for a file or a folder."""
    if not any(each == name or each.startswith(f"{name}/") for each in ours):
        return name
    names = (f"{name}.yours-{number}" for number in count(1))
    return next(each for each in names if not os.path.lexists(site / each))


def install(files: Mapping[str, bytes], site: Path) -> dict[str, str]:
    """Put a build in place, and give each file of the teacher's that was in its way, with where it is now.

    What else stands at the top of the folder, such as .git, is left.
    """
    earlier = _record(site)
    leaving = {name.partition("/")[0] for name in (*earlier, *files)}
    hers = _teachers_files(site, leaving)
    # A lesson that she gives again takes the place of the copy that a build made.
    replaced = {name for name in hers if name in files and _digest(site / name) == earlier.get(name) != ""}
    kept = {name: _free_name(name, site, files) for name in hers if name not in replaced}
    listed = {name: fingerprint(content) for name, content in files.items()}
    listed |= {now: earlier.get(now, "") if now.startswith(f"{LESSONS}/") else "" for now in kept.values()}
    record = json.dumps({"format": FORMAT, "version": 1, "files": listed}, indent=0).encode()
    site.mkdir(parents=True, exist_ok=True)
    staging = Path(mkdtemp(prefix=_STAGING, dir=site))
    new, old = staging / "new", staging / "old"
    done: list[tuple[Path, Path]] = []
    try:
        # The slow writing, which a full disk can stop, ends before the first rename touches the earlier site.
        for name in (*files, *kept.values()):
            (new / name).parent.mkdir(parents=True, exist_ok=True)
        for name, content in {**files, RECORD: record}.items():
            (new / name).write_bytes(content)
        for name, now in kept.items():  # a link stays one, or a rebuild would publish what it leads to
            shutil.copyfile(site / name, new / now, follow_symlinks=False)
        old.mkdir()
        moves = [
            (path, old / path.name) for path in sorted(site.iterdir()) if path.name in {*leaving, RECORD}
        ]
        for source, target in [*moves, *((path, site / path.name) for path in sorted(new.iterdir()))]:
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        shutil.rmtree(staging, ignore_errors=True)
        raise
    shutil.rmtree(staging, ignore_errors=True)
    return kept
