"""The editor's pages, and what its script asks of the server. All are behind the class's secret."""

from collections.abc import Callable
from itertools import count
from typing import Any, TypeVar

from tornado.ioloop import IOLoop
from tornado.web import stream_request_body

from ...._base.checks import whole
from ...._base.digest import digest
from ...._base.errors import DojinError
from ...._base.files import MOST_BYTES
from ...._base.text import speaking, t
from ...._course import catalogue
from ...._draw.tags import markup, tag
from ...._lesson.model import Lesson
from ...._lesson.reading.faults import LessonError
from ...own_lessons import starting_text
from ...printing.lessons import MOST_VARIANTS, lesson_pages
from ..lesson_folder import Draft, LessonFolder
from ..serving import template
from ..teacher import ADDRESS as DESK
from ..teacher import Guarded
from .consequences import changed_marks
from .preview import preview

ADDRESS = f"{DESK}write/"
Result = TypeVar("Result")


class _Writing(Guarded):
    @property
    def folder(self) -> LessonFolder:
        return self.room.own_lessons

    async def aside(self, job: Callable[[], Result]) -> Result:
        """Reading a long lesson would hold up the class."""

        def spoken() -> Result:
            with speaking(self.language):
                return job()

        return await IOLoop.current().run_in_executor(None, spoken)

    def page(self, name: str, /, **values: object) -> None:
        with speaking(self.language):
            self.show(self.language, t("writing.title"), template(name, **values), wide=True)

    def refuse_with(self, error: DojinError) -> None:
        self.set_status(400)
        self.show(self.language, self.room.folder.name, tag("p.alert", markup(str(error))))


class Start(_Writing):
    def get(self) -> None:
        own = [lesson for id in self.room.record.editions.of for lesson in self.folder.taught(id)]
        drafts = [
            (key, _title(draft)) for key, draft in self.folder.drafts() if draft.text != draft.saved_text
        ]
        self.page("writing_start", own=own, drafts=drafts, course=catalogue.titles(self.language))

    def post(self) -> None:
        try:
            with speaking(self.language):
                if dropped := self.get_argument("drop", ""):
                    self.folder.drop(dropped if dropped.isalnum() else "")
                    return self.redirect(f"{ADDRESS}?language={self.language}", status=303)
                key = self._begun(self.get_argument("own", ""), self.get_argument("copy", ""))
        except DojinError as error:
            return self.refuse_with(error)
        return self.redirect(f"{ADDRESS}{key}?language={self.language}", status=303)

    def _begun(self, own: str, copy: str) -> str:
        """The key of a new draft, or of the one that she has of that lesson."""
        if not own:
            drafted = "\n".join(draft.text for _, draft in self.folder.drafts())
            names = (f"lesson-{number}" for number in count(1))
            free = next(
                n for n in names if n not in self.room.record.editions.of and f": {n}\n" not in drafted
            )
            return self.folder.keep(
                Draft(starting_text(free, catalogue.lesson(copy).number if copy else None))
            )
        id, _, language = own.rpartition(" ")
        lesson = next((each for each in self.folder.taught(id) if each.language == language), None)
        if lesson is None:
            raise DojinError(t("live.teacher.gone"))
        for key, draft in self.folder.drafts():
            if (draft.id, draft.language) == (id, language) and draft.text != draft.saved_text:
                return key
        text = self.folder.text_of(lesson)
        return self.folder.keep(Draft(text, id, language, text))


class Editor(_Writing):
    def get(self, key: str) -> None:
        try:
            with speaking(self.language):
                draft = self.folder.draft(key)
        except DojinError as error:
            return self.refuse_with(error)
        examples = (catalogue.FOLDER / "starter" / f"examples.{self.language}.md").read_text(encoding="utf-8")
        return self.page("writing", text=draft.text, key=key, examples=examples, most_variants=MOST_VARIANTS)


class Paper(_Writing):
    async def get(self, key: str) -> None:
        def printed() -> str:
            variants = self.get_argument("variants", "")
            last = whole(int(variants) if variants.isdecimal() else variants, "variants", 1, MOST_VARIANTS)
            lesson = self.folder.read(self.folder.draft(key).text)
            pages, start = (
                lesson_pages(lesson, range(1, last + 1)),
                f"{lesson.id}-{self.get_argument('page', '')}",
            )
            if wanted := next((html for name, html in pages.items() if name.startswith(start)), None):
                return wanted
            raise DojinError(t("writing.no_such_page"))

        try:
            self.set_header("Cache-Control", "no-store")
            self.write(await self.aside(printed))
        except DojinError as error:
            self.refuse_with(error)


@stream_request_body
class Asking(_Writing):
    """The request's body is her text, or a picture. The answer is JSON."""

    def prepare(self) -> None:
        super().prepare()
        self.request.connection.set_max_body_size(MOST_BYTES)  # type: ignore[union-attr]
        self._content = bytearray()

    def data_received(self, chunk: bytes) -> None:
        self._content += chunk

    async def post(self, key: str, action: str) -> None:
        try:
            self.write(await (self._picture() if action == "picture" else self._edited(key, action)))
        except LessonError as error:
            self.write({"faults": error.faults})
        except DojinError as error:
            self.write({"problem": str(error)})

    async def _picture(self) -> dict[str, Any]:
        name = self.get_argument("name", "")
        return {"picture": await self.aside(lambda: self.folder.add_picture(name, bytes(self._content)))}

    async def _edited(self, key: str, action: str) -> dict[str, Any]:
        with speaking(self.language):
            draft = self.folder.draft(key)._replace(text=self._content.decode(errors="replace"))
            self.folder.keep(draft, key)
        lesson = await self.aside(lambda: self.folder.read(draft.text))
        if action == "preview":
            return {"preview": await self.aside(lambda: preview(lesson))}
        with speaking(self.language):
            warnings = self._warnings(lesson, draft)
            seal = digest(repr(warnings))[:12]  # she is asked again if another pupil has answered meanwhile
            if warnings and self.get_argument("known", "") != seal:
                return {"warnings": warnings, "seal": seal}
            return {"saved": self._save(lesson, draft, key, teaches=action == "teach")}

    def _warnings(self, lesson: Lesson, draft: Draft) -> list[str]:
        others = [each for each in self.folder.taught(lesson.id) if each.language == lesson.language]
        is_another = others and (draft.id, draft.language) != (lesson.id, lesson.language)
        replacing = [t("writing.replaces", title=others[0].title, id=lesson.id)] if is_another else []
        changes = changed_marks(self.room.record, self.folder.with_translations(lesson, draft))
        return replacing + ([t("writing.marks.title", count=len(changes)), *changes] if changes else [])

    def _save(self, lesson: Lesson, draft: Draft, key: str, *, teaches: bool) -> str:
        room, path = self.room, self.folder.save(lesson, draft)
        self.folder.keep(Draft(draft.text, lesson.id, lesson.language, draft.text), key)
        if teaches:
            room.send_to(lesson)
        room.announce()
        room.record.save()
        if room.record.unsaved:
            raise DojinError(room.record.unsaved)
        return t("writing.taught" if teaches else "writing.saved", file=path.relative_to(room.folder))


def _title(draft: Draft) -> str:
    """The head's second line, as it is in every lesson that the editor begins."""
    return " ".join(draft.text.splitlines()[2:3]).partition(":")[2].strip()[:80] or "…"


ROUTES: list[Any] = [
    (ADDRESS, Start),
    (rf"{ADDRESS}(?P<key>[0-9a-f]{{12}})", Editor),
    (rf"{ADDRESS}(?P<key>[0-9a-f]{{12}})/paper", Paper),
    (rf"{ADDRESS}(?P<key>[0-9a-f]{{12}})/(?P<action>preview|save|teach|picture)", Asking),
]
