"""What the live class and the no-code pages share as hosts of a pupil's pages."""

from collections.abc import Sequence

from markupsafe import Markup

from ..._base.text import current_language, in_every_language
from ..._course import catalogue
from ..._draw.tags import joined, tag
from ..._lesson.model import Code, Lesson
from ..._parts.pages import Drawn, Host
from ..._parts.part import Part
from ..._work.work import Work
from ...course.outputs import built_output
from .serving import template


class ServedLessons(Host):
    """The course, with each piece of code shown beside what it gave. None is run."""

    def titles(self) -> Sequence[Lesson]:
        return catalogue.titles(current_language())

    def lesson(self, id: str) -> Lesson | None:
        return catalogue.lesson(id) if id in catalogue.slugs() else None

    def notebook(self, lesson: Lesson) -> str:
        """Its address, where there is one to open."""
        return ""

    def code(self, work: Work, lesson: Lesson, block: Code) -> Part:
        values = {
            "code": block.source,
            "output": built_output(lesson, block),
            "notebook": self.notebook(lesson),
        }
        shown = template("code", file=lesson.slug or lesson.id, **values)
        return Drawn(work, lesson.language, lambda: shown)

    def other_languages(self) -> Markup:
        others = {
            code: name
            for code, name in in_every_language("language.name").items()
            if code != current_language()
        }
        return joined(
            *(tag("a.button", name, href=f"?language={code}", lang=code) for code, name in others.items())
        )
