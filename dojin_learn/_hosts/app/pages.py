"""The app as a host of a pupil's pages, and the two pages that only it has."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from markupsafe import Markup

from ..._base.text import current_language, in_every_language, t
from ..._course import catalogue
from ..._draw.tags import button, h, joined, tag
from ..._lesson.model import Code, Lesson
from ..._parts.board import Board
from ..._parts.handin import HandInPart
from ..._parts.pages import HOME, Drawn, Host, Screen
from ..._parts.part import Part
from ..._parts.who import WhoPart
from ..._play.game import Game
from ..._work.work import Work
from .code import CodePart
from .labs import LabsPart

CONTENTS = "contents.json"  # in the archive of lessons


class AppPages(Host):
    """Its `contents` has ids of the `course`, the teacher's `own` texts, code's `outputs`, and `labs`."""

    def __init__(self, contents: str, homework: Sequence[str] = ()) -> None:
        self._contents: dict[str, Any] = json.loads(contents)
        self._homework = homework

    @cached_property
    def own(self) -> list[Lesson]:
        return [catalogue.read_lesson(text.encode(), stored=True) for text in self._contents["own"]]

    def link(self, address: str) -> str:
        return f"#{address}"

    def titles(self) -> Sequence[Lesson]:
        course = (
            each for each in catalogue.titles(current_language()) if each.id in self._contents["course"]
        )
        return [*self._own_by_id().values(), *course]

    def lesson(self, id: str) -> Lesson | None:
        return catalogue.lesson(id) if id in self._contents["course"] else self._own_by_id().get(id)

    def code(self, work: Work, lesson: Lesson, block: Code) -> Part:
        output = self._contents["outputs"].get(output_key(lesson, block), "")
        return CodePart(work, lesson, block, Markup(output))

    def other_languages(self) -> Markup:
        return _other_languages()

    def homework(self) -> Sequence[str]:
        return self._homework

    def at_home(self, work: Work) -> dict[str, Part]:
        return {"to-game": Drawn(work, current_language(), lambda: _above_the_path(work), self)}

    def at_end(self, work: Work, lesson: Lesson | None) -> dict[str, Part]:
        parts: dict[str, Part] = {"hand-in": HandInPart(work, current_language())}
        if lesson:
            return parts
        if labs := self._contents["labs"].get(current_language()):
            parts["labs"] = LabsPart(work, current_language(), labs)
        return parts | {"earlier-files": _still(work, _earlier_files)}

    def _own_by_id(self) -> dict[str, Lesson]:
        """In this language, where she wrote it in this language."""
        return {
            each.id: each for each in sorted(self.own, key=lambda each: each.language == current_language())
        }


def output_key(lesson: Lesson, block: Code) -> str:
    return f"{lesson.id} {lesson.language} {block.name}"


def note_sent(work: Work) -> None:
    work.record.put(_sent_setting(work), work.sheet.answered)


def front(work: Work, game: Game) -> Screen:
    """A game to play at once."""
    home = tag("a.button", h("app.to_lessons"), href=f"#{HOME}", data_home=True)
    parts = {"top": _still(work, lambda: _top(home)), "board": Board(work, current_language(), game)}
    return Screen(t("board.title"), parts)


def door(work: Work) -> Screen:
    return Screen(t("board.title"), {"top": _still(work, _top), "door": WhoPart(work, current_language())})


def html_of(screen: Screen, drawn: Mapping[str, str]) -> Markup:
    """With each part as it is `drawn`, and the dialog of `sending.js`."""
    sending = tag(
        "dialog",
        tag("b", h("app.send.ready")),
        button(h("app.send.share"), data_share=True, data_primary=True),
        button(h("app.send.download"), data_download=True),
        button(h("app.send.cancel"), data_cancel=True),
        data_sending=True,
    )
    return joined(screen.html(lambda name: tag("div.root", Markup(drawn[name]), data_part=name)), sending)


def _still(work: Work, draw: Callable[[], Markup]) -> Part:
    return Drawn(work, current_language(), draw)


def _top(*links: Markup) -> Markup:
    return tag("div.whereabouts", tag("h1.stepper-brand", h("board.title")), _other_languages(), *links)


def _other_languages() -> Markup:
    names = in_every_language("language.name")
    others = (code for code in names if code != current_language())
    return joined(*(button(names[code], data_language=code, lang=code) for code in others))


def _sent_setting(work: Work) -> str:
    """It says how many answers her last hand-in held."""
    return f"sent {work.pupil.id if work.pupil else ''}"


def _above_the_path(work: Work) -> Markup:
    has_unsent = work.sheet.answered > work.record.settings.get(_sent_setting(work), 0)
    send = button(h("app.send.now"), data_to_hand_in=True)
    return joined(
        tag("div.row", tag("a.button", h("app.to_game"), href="#"), send if has_unsent else ""),
        tag("p.note.reminder", h("app.send.remind")) if has_unsent else "",
    )


def _earlier_files() -> Markup:
    """`sending.js` fills it in."""
    inside = tag("summary", h("app.earlier.title")), tag("p", h("app.earlier.why")), tag("div.row")
    return tag("details.more", *inside, data_earlier_files=True, hidden=True)
