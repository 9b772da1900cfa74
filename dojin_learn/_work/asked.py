"""What a try was asked, and which version of a teacher's lesson marks it once she has changed the question.

A try is marked by the latest version that asks about the same numbers, on the numbers that the pupil had. So
a mended key marks again, and new numbers or another order of options change nothing.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from markupsafe import Markup

from .._base.errors import DojinError
from .._base.text import plain
from .._lesson.model import Lesson
from .._lesson.question import Question
from .editions import Edition
from .sheet import Answer, Try
from .standing import Standing, standing

_MATHS = re.compile(r"\d+|[+×÷*/^<>=²³%]|-(?=[\s(]*\d)")


class Marked(NamedTuple):
    question: Question  # as it marks her, which is also how her page shows it
    standing: Standing


def picked(question: Question, text: str) -> dict[str, Any]:
    """What a try holds beside a pick's place: the options themselves."""
    if not (options := question.options):
        return {}
    return {"picked": [plain(options[at]) for at in question.picks(text) if 0 <= at < len(options)]}


def as_asked(question: Question, lesson: Lesson, edition: Edition) -> dict[str, Any]:
    """What a try at a teacher's question holds, to tell later whether that is still the question."""
    facts = {"version": edition.version, "language": lesson.language, "words": _words(question)}
    return facts | {"drawn": dict(question.drawn), "options": [plain(each) for each in question.options]}


def marked_by(editions: Sequence[Edition], answer: Answer) -> Marked | None:
    """None if no version that is known here asks what she was asked."""
    tries = [(each.text, _facts(each, editions, answer)) for each in answer.tries if not each.late]
    if not tries or (first := tries[0][1]) is None:
        return None
    same = [
        (text, facts) for text, facts in tries if facts and _maths(facts["words"]) == _maths(first["words"])
    ]
    fitting = _fitting(editions, answer, first, same)
    if (latest := next(fitting, None)) is None:
        return None
    language, now = latest
    if language != first["language"] or _words(now.question) == first["words"]:
        return now
    # With other words it may be another question, so what was right as it was asked stays right.
    as_worded = [(text, facts) for text, facts in same if facts["words"] == first["words"]]
    for _, then in _fitting(editions, answer, first, as_worded):
        if _words(then.question) == first["words"]:
            return then if _worth(then.standing) > _worth(now.standing) else now
    return now


_Tries = Sequence[tuple[str, Mapping[str, Any]]]


def _fitting(
    editions: Sequence[Edition], answer: Answer, first: Mapping[str, Any], tries: _Tries
) -> Iterator[tuple[str, Marked]]:
    """By each version that asks about her numbers and has the option that she picked, the latest first."""
    for edition in reversed(editions):
        if lesson := edition.lesson(first["language"]):
            try:
                question = _question(lesson, answer, first.get("drawn"))
            except DojinError:
                continue
            texts = [_placed(question, lesson.language, text, facts) for text, facts in tries]
            is_same = _maths(_words(question)) == _maths(first["words"])
            if is_same and texts[0] is not None and bool(question.options) == bool(first.get("options")):
                attempts = [text for text in texts if text is not None]
                yield lesson.language, Marked(question, standing(question, answer, attempts))


def _question(lesson: Lesson, answer: Answer, drawn: Mapping[str, str] | None) -> Question:
    """From her seed if that still gives her numbers, since it also gives her order of options."""
    name = answer.id.partition(".")[2]
    with suppress(DojinError):
        question = lesson.question(name, answer.seed)
        if not drawn or question.drawn == drawn:
            return question
    return lesson.question(name, answer.seed, dict(drawn) if drawn else None)


def _facts(tried: Try, editions: Sequence[Edition], answer: Answer) -> Mapping[str, Any] | None:
    """A try from before the record says nothing of them, and is taken to be at the version of its day."""
    if "asked" in tried.data:
        return {**tried.data["asked"], "picked": tried.data.get("picked", [])}
    earlier = [edition for edition in editions if edition.order < tried.order]
    for edition in [*reversed(earlier), *editions[len(earlier) :]]:
        with suppress(DojinError):
            if lesson := edition.lesson():
                question = _question(lesson, answer, None)
                return as_asked(question, lesson, edition) | picked(question, _as_placed_now(question, tried))
    return None


def _as_placed_now(question: Question, tried: Try) -> str:
    """Before the record, "None of the above" was shuffled with the other options."""
    if "migrated" not in tried.data or not (now := question.places_in_version_1):
        return tried.text
    return " ".join(f"#{now[at] + 1}" for at in question.picks(tried.text) if 0 <= at < len(now))


def _placed(question: Question, language: str, text: str, facts: Mapping[str, Any]) -> str | None:
    """A pick at the places that its options have now. None if one of them is gone."""
    if not facts.get("picked") or not question.options:
        return text
    now, then, places = [plain(each) for each in question.options], list(facts.get("options", ())), []
    for option in facts["picked"]:
        at = now.index(option) if option in now else then.index(option) if option in then else len(now)
        if at >= len(now):
            return None
        is_reworded = now[at] not in then and _maths(now[at]) == _maths(option)
        if now[at] != option and not (
            is_reworded and (language != facts["language"] or _alike(now[at], option))
        ):
            return None
        places.append(f"#{at + 1}")
    return " ".join(places)


def _alike(one: str, other: str) -> bool:
    """Whether one is the other with its spelling mended."""
    from difflib import SequenceMatcher

    return SequenceMatcher(None, one.casefold(), other.casefold()).ratio() >= 0.8


def _words(question: Question) -> str:
    return plain(" ".join(f"{question.prompt} {Markup(question.figure).striptags()}".split()))


def _maths(words: str) -> list[str]:
    """Its numbers and signs, in no order, since a translation moves them."""
    return sorted(_MATHS.findall(words.replace("٪", "%")))


def _worth(stands: Standing) -> tuple[bool, bool]:
    return stands.first_right, stands.solved
