"""Work that would hold up the class, done by a process of its own on a copy of the record."""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from ..._base.errors import DojinError
from ..._base.text import current_language, language, t
from ..._course import catalogue
from ..._work.database import NAME, Snapshot
from ..._work.events import Event
from ..._work.record import Record
from ..report import class_report, keep_reviews
from ..site import homework_file

Result = TypeVar("Result")


async def done_aside(job: Callable[..., Result], *arguments: object) -> Result:
    """`job` is one of this module's, and speaks the current language."""
    command = [sys.executable, "-P", "-m", __name__]  # -P: nothing is imported from the folder that she is in
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, env=environment)
    try:
        output, _ = await process.communicate(pickle.dumps((job.__name__, arguments, current_language())))
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    result: Result | str = t("live.teacher.no_report") if process.returncode else pickle.loads(output)
    if isinstance(result, str):
        raise DojinError(result)
    return result


def report_file(folder: Path, kind: str, hide_names: bool) -> tuple[str, bytes]:
    """Its name and content, as "html", "csv" or "xlsx"."""
    report = class_report(folder, hide_names=hide_names)
    content = getattr(report, kind)
    return report.file_name(kind), content.encode(errors="replace") if isinstance(content, str) else content


def homework_page(ids: list[str], own: list[str]) -> bytes:
    """The app in one file, with these lessons. `own` has the texts of those that are the teacher's."""
    lessons = [catalogue.read_lesson(text.encode()) for text in own]
    course = [id for id in ids if id not in (lesson.id for lesson in lessons)]
    return homework_file([*course, *lessons], ids).encode()


def new_reviews(folder: Path) -> list[Event]:
    """For the class to keep, so that no report has to judge those games again."""
    with closing(Snapshot(folder / NAME, NAME)) as snapshot:
        record = Record(snapshot, catalogue)
        record.deferring = True
        keep_reviews(record)
        return record.waiting


def _answer() -> Any:
    job, arguments, code = pickle.load(sys.stdin.buffer)
    language(code)
    try:
        return globals()[job](*arguments)
    except DojinError as error:
        return str(error)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):  # the class has ended
        pickle.dump(_answer(), sys.stdout.buffer)
