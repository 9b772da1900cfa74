"""What kernel.mjs calls, inside the pupil's browser, to keep the folder of pupils' work in its storage."""

import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from ..._base.errors import DojinError
from ..._base.text import t
from ..._hosts.notebook import notebook_work
from ..._work.work import Work


def start(on_change: Callable[[], object]) -> "Mirror":
    os.environ["DOJIN_WORK"] = folder = "/dojin-work"
    notebook_work().changed.connect(on_change)
    return Mirror(notebook_work(), Path(folder))


class Mirror:
    """Each open lesson has its own Python and folder. They share the browser's records, one a file."""

    def __init__(self, work: Work, folder: Path) -> None:
        self._work, self._folder = work, folder
        self._agreed: dict[str, str] = {}  # each file, when the folder and the records last matched
        folder.mkdir(exist_ok=True)

    def exchange(self, records_json: str) -> str:
        """Bring the folder up to date. Gives the texts to store by tag, and null for those to delete."""
        records = sorted(json.loads(records_json), key=lambda record: record["time"], reverse=True)
        stored = {record["tag"]: record["text"] for record in records}
        times = {record["tag"]: record["time"] / 1000 for record in records}
        here = {path.name: path.read_text(encoding="utf-8") for path in self._folder.glob("*.json")}
        wanted = _with_pupils(stored)
        for name in here.keys() | self._agreed.keys():
            mine, theirs, before = here.get(name), wanted.get(name), self._agreed.get(name)
            if mine and mine != before:
                wanted[name] = mine if theirs in (None, before) else _merged([mine, theirs])[0].text()
            elif not mine and theirs == before:
                del wanted[name]
        self._agreed = {name: text for name, text in wanted.items() if name.endswith(".json")}
        for name in here.keys() - wanted.keys():
            (self._folder / name).unlink()
        for name, text in self._agreed.items():
            if text != here.get(name):
                (self._folder / name).write_text(text, encoding="utf-8")
                if name in times:  # pupils are offered by when they last worked
                    os.utime(self._folder / name, (times[name], times[name]))
        changed = (tag for tag in {*stored, *wanted} if wanted.get(tag) != stored.get(tag))
        return json.dumps({tag: wanted.get(tag) for tag in changed})

    def give_up(self, reason: str) -> None:
        """The browser has refused to store something, and the pupil must not believe that it has."""
        self._work.save, self._work.unsaved = None, t("handin.unsaved", problem=reason)
        self._work.announce()


def _with_pupils(stored: dict[str, str]) -> dict[str, str]:
    """The first release kept one pupil's work, in a record for each kernel. They become her file."""
    work, read = _merged(text for tag, text in stored.items() if not tag.endswith(".json"))
    left = {tag: text for tag, text in stored.items() if tag.endswith(".json") or text not in read}
    return left if work.is_empty else left | {f"{work.sheet.pupil}.json": work.text()}


def _merged(latest_first: Iterable[str]) -> tuple[Work, list[str]]:
    """One work, and the texts that went into it. One that can't be read is left out."""
    work, read = Work(), []
    for text in latest_first:
        with suppress(DojinError):
            work.load(text.encode())
            read.append(text)
    return work, read
