"""What stands around a step: how far she is, the way back and on, and the lesson's end."""

from textwrap import shorten

from markupsafe import Markup

from ..._base.text import maths, t
from ..._draw.cards import card
from ..._draw.tags import button, h, markup, tag
from ..._lesson.model import Lesson, PracticeSet
from ..._work.marks import Score
from ..._work.work import Work
from .host import HOME, Host, lesson_address
from .steps import number_of, steps_of

_LEFT_LISTED = 5
_HOUSE = "M12 3 2 12h3v9h5v-6h4v6h5v-9h3z"
_SPEAKER = "M3 9v6h4l6 5V4L7 9zm13-1v8a4.5 4.5 0 0 0 0-8z"


def brand(host: Host) -> Markup:
    return tag("div.whereabouts", tag("b.stepper-brand", h("board.title")), host.other_languages())


def aside(host: Host) -> Markup:
    """The top of a page that is neither home nor a lesson."""
    return tag("div.whereabouts", _way_home(host), host.other_languages())


def _way_home(host: Host) -> Markup:
    return tag("a.round", _icon(_HOUSE), href=host.link(HOME), data_home=True, aria_label=t("pages.home"))


def top(work: Work, host: Host, lesson: Lesson, number: int) -> Markup:
    """A mark for each step. Those with something still to do stay hollow."""
    steps = steps_of(lesson)
    left = set(_steps_left(work.record.marker.score(work.sheet, lesson)))
    marks = (
        tag("span", data_here=at == number, data_past=at < number, data_left=at in left)
        for at in range(1, len(steps) + 1)
    )
    where = t("pages.step", step=number, of=len(steps))
    return tag(
        "div.whereabouts",
        _way_home(host),
        tag("div.trail", *marks, role="img", aria_label=where),
        tag("small", maths(str(number)), aria_hidden="true"),
    )


def way_on(work: Work, host: Host, lesson: Lesson, number: int) -> Markup:
    """Next never waits for an answer, but it stands out only once there is nothing left to do here."""
    back: str = ""
    if number > 1 and host.allows(lesson.id, number - 1):
        back = tag(
            "a.button", h("pages.back"), href=host.link(lesson_address(lesson.id, number - 1)), data_back=True
        )
    aloud = button(_icon(_SPEAKER), data_aloud=True, aria_label=t("pages.aloud"), hidden=True)
    if number == len(steps_of(lesson)):
        on = _after(host, lesson)
    elif not host.allows(lesson.id, number + 1):
        on = tag("span.note", h("pages.held"), role="status", data_held=True)
    else:
        waits = number in _steps_left(work.record.marker.score(work.sheet, lesson))
        to = host.link(lesson_address(lesson.id, number + 1))
        on = tag("a.button", h("pages.next"), href=to, data_next=True, data_primary=not waits)
    return tag("div.way-on", back, aloud, host.other_languages(), on)


def ending(work: Work, host: Host, lesson: Lesson) -> Markup:
    score = work.record.marker.score(work.sheet, lesson)
    is_done, is_check = score.finished or not score.items, lesson.kind != "lesson"
    key = "finished" if is_done else "unfinished"
    fan = tag("div.fan", *(card(value if is_done else None) for value in (-2, 0, -1)), aria_hidden="true")
    said = [
        tag("h1", h(f"pages.end.{'check_' if is_check else ''}{key}")),
        tag("p.note", markup(lesson.heading())),
    ]
    if lesson.goal and not is_check:
        said.append(tag("p.learned", tag("b", h(f"pages.end.goal_{key}")), " ", markup(lesson.goal)))
    if score.begun and lesson.kind != "before" and (is_done or not is_check):
        said.append(_tally(score))
    return tag("div.ending", fan, *said, _left(host, score), data_done=is_done)


def first_step_left(score: Score) -> int:
    return next(iter(_steps_left(score)), 1)


def is_secure(score: Score) -> bool:
    practices = [item for item in score.items if isinstance(item.block, PracticeSet)]
    return bool(practices) and all(item.secure for item in practices)


def _steps_left(score: Score) -> list[int]:
    return [number_of(score.lesson, item.block) for item in score.items if not item.done]


def _tally(score: Score) -> Markup:
    counted = [marked.standing for _, marked in score.marked if marked.standing.counts]
    right = h("pages.end.tally", right=sum(each.first_right for each in counted), all=len(counted))
    return (
        tag("p.tally-line", right, " ", h("pages.end.secure") if is_secure(score) else "")
        if counted
        else Markup()
    )


def _left(host: Host, score: Score) -> Markup:
    id, steps, links = score.lesson.id, steps_of(score.lesson), []
    left = [each for each in _steps_left(score) if host.allows(id, each)]
    for number in left[:_LEFT_LISTED]:
        about = shorten(steps[number - 1].section, 30, placeholder="…")
        words = (
            t("pages.end.step_in", step=number, section=about) if about else t("pages.end.step", step=number)
        )
        to = host.link(lesson_address(id, number))
        links.append(tag("a.button", maths(str(number)), href=to, aria_label=words, title=words))
    more = tag("span.note", "…") if len(left) > len(links) else ""
    return tag("div.row", tag("span.note", h("pages.end.left")), *links, more) if links else Markup()


def _after(host: Host, lesson: Lesson) -> Markup:
    """What was set comes before what merely follows."""
    titles = [each for each in host.titles() if each.id == lesson.id or not host.is_shut(each)]
    if lesson.id in host.homework():
        titles = [each for each in titles if each.id in host.homework()]
    ids = [each.id for each in titles]
    later = titles[ids.index(lesson.id) + 1 :] if lesson.id in ids else []
    if not later or not host.allows(later[0].id, 1):
        return tag("a.button", h("pages.home"), href=host.link(HOME), data_primary=True)
    words = h("pages.next_lesson", title=later[0].title)
    return tag("a.button", words, href=host.link(lesson_address(later[0].id)), data_primary=True)


def _icon(path: str) -> Markup:
    return tag(
        "svg", tag("path", d=path, fill="currentColor"), viewBox="0 0 24 24", width=22, aria_hidden="true"
    )
