"""Her home page: where to go on, what was set, and the units as a path."""

from itertools import groupby

from markupsafe import Markup

from ..._base.text import maths
from ..._draw.tags import h, joined, markup, tag
from ..._lesson.model import Lesson
from ..._work.marks import Score
from ..._work.work import Work
from .frame import first_step_left, is_secure
from .host import Host, lesson_address

_SIGNS = {"before": "?", "after": "!", "lesson": "✎"}  # on a card that has no number


def welcome(work: Work, host: Host) -> Markup:
    hello = h("pages.hello", name=work.name) if work.name else h("pages.welcome")
    return tag("div.welcome", tag("h1", hello), _go_on(work, host))


def path(work: Work, host: Host) -> Markup:
    """What was set stands first, and only there, so that each lesson has one link."""
    homework = set(host.homework())
    titles = sorted(host.titles(), key=lambda each: each.id not in homework)

    def unit_of(lesson: Lesson) -> str:
        if lesson.id in homework:
            return "pages.homework"
        return f"course.strand.{lesson.strand}" if lesson.slug else "pages.own"

    units = []
    for key, group in groupby(titles, unit_of):
        scores = [(each, _score(work, host, each)) for each in group]
        done = sum(bool(score and score.finished) for _, score in scores)
        head = tag("h2.unit", h(key), tag("small", h("pages.done", done=done, all=len(scores))))
        stops = tag("ol.path", *(_stop(host, *each) for each in scores))
        units.append(tag("section", head, stops, data_homework=key == "pages.homework"))
    return joined(*units)


def _score(work: Work, host: Host, title: Lesson) -> Score | None:
    """Only a lesson that she has begun is read."""
    is_begun = title.id in work.sheet.by_lesson or title.id in work.sheet.papers
    lesson = host.lesson(title.id) if is_begun else None
    return work.record.marker.score(work.sheet, lesson) if lesson else None


def _stop(host: Host, lesson: Lesson, score: Score | None) -> Markup:
    sign = _SIGNS[lesson.kind] if lesson.place is None else maths(str(lesson.place))
    if score and score.finished:
        state = "secure" if is_secure(score) else "finished"
    else:
        state = "shut" if host.is_shut(lesson) else "begun" if score and score.begun else "new"
    counts = {"done": score.done, "all": len(score.items)} if score else {}
    return tag(
        "li",
        tag(
            "a.stop",
            tag("span.stop-card", sign),
            tag("span", tag("b", markup(lesson.title)), tag("small", h(f"pages.state.{state}", **counts))),
            href=host.link(lesson_address(lesson.id)),
            data_lesson=lesson.id,
            data_progress=state,
        ),
    )


def _go_on(work: Work, host: Host) -> Markup:
    """The lesson that she was last in, or else the first that is left: of what was set, if any is."""
    titles = [each for each in host.titles() if not host.is_shut(each)]
    ids, last = [each.id for each in titles], work.sheet.last_lesson
    onward = titles[ids.index(last) :] if last in ids else []
    homework = sorted(
        (each for each in titles if each.id in host.homework()), key=lambda each: each.id != last
    )
    for lesson in (*homework, *onward, *titles):
        score = _score(work, host, lesson)
        if score and score.finished:
            continue
        step = first_step_left(score) if score and score.begun else 1
        if host.allows(lesson.id, step):
            words = tag("small", h("pages.go_on" if score and score.begun else "pages.begin"))
            to = host.link(lesson_address(lesson.id, step))
            return tag("a.go-on", words, tag("b", markup(lesson.title)), href=to)
    return Markup()
