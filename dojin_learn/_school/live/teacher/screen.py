"""The screen to project. No part of it may show a name beside a mistake, or anything of an open check."""

from functools import cache

import segno
from markupsafe import Markup

from ...._base.text import t
from ...._draw.colours import BLACK, WHITE
from ...._draw.tags import h, joined, markup, tag
from ...._lesson.model import Lesson
from ...._parts.asking import text_block
from ...._work.sheet import lesson_of
from ..classroom import TOGETHER, Classroom
from .tallies import Tally, tallies
from .view import TeacherPart


class Invitation(TeacherPart):
    """It fills the screen until there is something else to show."""

    def html(self) -> Markup:
        room = self.room
        lesson = room.lesson_at(room.page, self.language)
        is_small = bool(room.projected or room.page == TOGETHER or room.checks.opened)
        words = tag(
            "div",
            tag("p.note", h("live.screen.join")),
            address_shown(room.address),
            tag("p.note", h("live.screen.here", count=len(room.here()))),
        )
        return joined(
            tag("div.invitation", qr_code(room.address), words, data_small=is_small),
            tag("h1", markup(lesson.heading() if lesson else self.summary())) if not is_small else "",
        )


class Spotlight(TeacherPart):
    """The question that she chose, with its commonest wrong answer."""

    def html(self) -> Markup:
        room, lesson = self.room, self.lessons().get(lesson_of(self.room.projected))
        if lesson is None or lesson.id in room.checks.opened:
            return Markup()
        tally = tallies(room, lesson).get(room.projected)
        return self._shown(tally) if tally and tally.mistake else Markup()

    def _shown(self, tally: Tally) -> Markup:
        assert tally.mistake
        question, why = tally.question, tally.mistake.message
        options = (tag("span.tile", question.option_picture(at)) for at in range(len(question.options)))
        reply = tag("details", tag("summary", h("live.mistakes.why")), text_block("div", why))
        return tag(
            "div.spotlight",
            text_block("div", question.prompt),
            tag("div", Markup(question.figure)),
            tag("div.row", *options),
            tag("b", tally.commonest_in_words()),
            reply if why else "",
            data_key=self.room.projected,
        )


class ChecksOnScreen(TeacherPart):
    def html(self) -> Markup:
        opened = filter(None, map(self.lessons().get, self.room.checks.opened))
        return joined(
            *(tag("h1", markup(each.title)) + tag("p", paper_counts(self.room, each)) for each in opened)
        )


class ActivityOnScreen(TeacherPart):
    def html(self) -> Markup:
        room = self.room
        if room.activity is None or room.projected or room.page != TOGETHER:
            return Markup()
        return tag("h1", h(f"live.activities.{room.activity.kind}")) + room.activity.on_screen(self.names())


def paper_counts(room: Classroom, check: Lesson) -> Markup:
    sat = [pupil for pupil in room.roster.pupils if check.id in room.record.sheet(pupil).papers]
    finished = sum(room.score(pupil, check).finished for pupil in sat)
    return h("live.checks.counts", finished=finished, writing=len(sat) - finished)


def address_shown(address: str) -> Markup:
    return tag("p.address", address.removeprefix("http://").rstrip("/"), dir="ltr")


def qr_code(address: str) -> Markup:
    return tag("img", src=_qr_picture(address), alt=t("live.teacher.qr"))


@cache
def _qr_picture(address: str) -> str:
    return segno.make_qr(address).svg_data_uri(dark=BLACK, light=WHITE, border=3, omitsize=True)
