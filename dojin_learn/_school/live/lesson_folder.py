"""Her own lessons in the class's folder: Markdown files with their pictures, and drafts."""

import json
import re
import secrets
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ..._base.digest import digest
from ..._base.errors import DojinError
from ..._base.files import parse_json, parse_text, read_bytes, unwritable, write_atomically
from ..._base.text import t
from ..._course import catalogue
from ..._lesson.model import Lesson
from ..._lesson.reading.pictures import kind_of
from ..._work.record import Record
from ..report.folder import OWN_LESSONS

_INLINED = re.compile(r"(?<=\]\()data:image/(\w+)[\w+]*;base64,([A-Za-z0-9+/=]+)(?=\))")


class Draft(NamedTuple):
    text: str
    id: str = ""  # of the saved lesson that it began from, and that one's language
    language: str = ""
    saved_text: str = ""  # a draft that still equals it holds nothing of its own


class LessonFolder:
    """The record has what is taught. Its setting `lesson file NAME` says what was last taken from a file."""

    def __init__(self, class_folder: Path, record: Record) -> None:
        self.path, self._record = class_folder / OWN_LESSONS, record

    # Lessons

    def read(self, text: str) -> Lesson:
        return catalogue.read_lesson(text.encode(errors="replace"), folder=self.path)

    def taught(self, id: str) -> list[Lesson]:
        """In each of its languages."""
        editions = self._record.editions.of.get(id, [])
        return [lesson for each in editions[-1:] for code in each.texts if (lesson := each.lesson(code))]

    def with_translations(self, lesson: Lesson, draft: Draft) -> list[Lesson]:
        """A draft replaces the lesson that it began from, even if she has changed its language."""
        replaced = {lesson.language, draft.language if draft.id == lesson.id else ""}
        return [*(each for each in self.taught(lesson.id) if each.language not in replaced), lesson]

    def save(self, lesson: Lesson, draft: Draft) -> Path:
        """A file that she has changed with another program is kept beside the new one."""
        path = self._file(lesson.id, draft.language if draft.id == lesson.id else lesson.language)
        self._make(self.path)
        if path.exists() and not self._is_taken(path):
            earlier = path.with_name(f"{path.stem}-{datetime.now():%Y-%m-%d-%H%M%S}.txt")
            write_atomically(earlier, read_bytes(path))
        write_atomically(path, draft.text)
        self._take(path, self.with_translations(lesson, draft))
        return path

    def text_of(self, lesson: Lesson) -> str:
        """Its file, or for one that came by `--lesson` its text, with the pictures put in the folder."""
        path = self._file(lesson.id, lesson.language)
        with suppress(DojinError):
            text = parse_text(read_bytes(path))
            if not self._is_taken(path) or self.read(text).text == lesson.text:
                return text
        return _INLINED.sub(lambda found: self.add_picture("picture", b64decode(found[2])), lesson.text)

    def take_changes(self, given: Sequence[Lesson]) -> list[str]:
        """At the start: files that she has changed here, then those `given`. Says which can't be read."""
        problems = []
        for path in sorted(self.path.glob("*.md")):
            try:
                if not self._is_taken(path):
                    lesson = catalogue.read_lesson(path)
                    was = self._record.settings.get(f"lesson file {path.name}", {})
                    draft = Draft("", was.get("id", ""), was.get("language", ""))
                    self._take(path, self.with_translations(lesson, draft))
            except DojinError as error:
                problems.append(str(error))
        for id in dict.fromkeys(lesson.id for lesson in given):
            lessons = [lesson for lesson in given if lesson.id == id]
            state = digest(repr(sorted(lesson.text for lesson in lessons)))[:16]
            # The same `--lesson` as last time must not undo what she has done in the editor since.
            if self._record.settings.get(f"lesson given {id}") != state or not self.taught(id):
                self._record.teach(lessons)
                self._record.put(f"lesson given {id}", state)
        return problems

    def add_picture(self, name: str, content: bytes) -> str:
        """Gives its file's name, which follows its content, so that it replaces no other."""
        kind = kind_of(content, line=1).partition("+")[0]
        stem = "-".join(re.findall(r"\w+", Path(name).stem))[:30] or "picture"
        path = self.path / f"{stem}-{digest(content)[:6]}.{kind}"
        self._make(self.path)
        write_atomically(path, content)
        return path.name

    # Drafts

    def drafts(self) -> Iterator[tuple[str, Draft]]:
        """By key, the latest first."""
        for path in sorted((self.path / "drafts").glob("*.json"), key=lambda each: -each.stat().st_mtime):
            with suppress(DojinError):
                yield path.stem, self.draft(path.stem)

    def draft(self, key: str) -> Draft:
        try:
            return Draft(**parse_json(read_bytes(self._draft_file(key))))
        except (DojinError, TypeError):
            raise DojinError(t("writing.no_draft")) from None

    def keep(self, draft: Draft, key: str = "") -> str:
        key = key or secrets.token_hex(6)
        self._make(self.path / "drafts")
        write_atomically(self._draft_file(key), json.dumps(draft._asdict()), sync=False)
        return key

    def drop(self, key: str) -> None:
        with suppress(OSError):
            self._draft_file(key).unlink()

    def _draft_file(self, key: str) -> Path:
        return self.path / "drafts" / f"{key}.json"

    def _file(self, id: str, language: str) -> Path:
        known = {
            name.removeprefix("lesson file "): (each["id"], each["language"])
            for name, each in self._record.settings.items()
            if name.startswith("lesson file ")
        }
        own = (name for name, holds in known.items() if holds == (id, language))
        return self.path / next(own, f"{id}.{language}.md" if f"{id}.md" in known else f"{id}.md")

    def _is_taken(self, path: Path) -> bool:
        state = self._record.settings.get(f"lesson file {path.name}", {})
        return bool(state.get("digest") == digest(read_bytes(path)))

    def _take(self, path: Path, lessons: Sequence[Lesson]) -> None:
        """The last of them is the file's."""
        self._record.teach(lessons)
        state = {"id": lessons[-1].id, "language": lessons[-1].language, "digest": digest(read_bytes(path))}
        self._record.put(f"lesson file {path.name}", state)

    def _make(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise unwritable(folder, error) from None
