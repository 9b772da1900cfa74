"""Builds a choice or an ordering from a question's options."""

import re
from contextlib import suppress
from typing import Any

from ..._base.errors import DojinError
from ..._base.text import plain
from ..choice import Choice, Ordering
from ..numbers import read_number
from ..question import Question, Words
from .draw import Draw, UnfitError, unfit
from .faults import fault
from .functions import shuffled
from .lines import folded, mentioned
from .question_text import Entry
from .sentences import filled

_NUMBER = re.compile(r"-?[\d¼-¾](?:[\d.٫/¼-¾]| (?=\d))*(?: ?[%٪])?")


class EqualOptionsError(UnfitError):
    """A wrong option is the right one in another form, as 4/8 is 1/2."""


def picking(draw: Draw) -> Question:
    (entries, mixed), cards = _in_order_shown(draw), draw.text.settings.flag("cards")
    draw.calculator.spend(10 * len(entries))
    options: list[Any] = [filled(entry.line, draw.calculator, may_be_false=True) for entry in entries]
    if not 2 <= len(options) == len({_bare(option) for option in options}):
        raise unfit(entries[0].number, "same_options")
    if cards:
        if not all(re.fullmatch(r"-?\d{1,6}", plain(option)) for option in options):
            raise fault(entries[0].number, "not_cards")
        options = [int(plain(option)) for option in options]
    is_order = any(entry.subject.isdigit() for entry in entries)
    answer, mistakes = (_order if is_order else _choice)(draw, entries, options)
    kind = Ordering if is_order else Choice
    made = kind(draw.prompt(), options, answer, mistakes=mistakes, cards=cards, **draw.help())
    if mixed != entries:
        places = {entry: place for place, entry in enumerate(entries)}
        made.places_in_version_1 = tuple(places[entry] for entry in mixed)
    return made


def _in_order_shown(draw: Draw) -> tuple[list[Entry], list[Entry]]:
    """The options as shown, and as they are before any is kept for the end."""
    entries, how = draw.text["option"], draw.text.settings.choice("shuffle", "shuffles", "no")
    if not draw.rng or how == "no":
        return entries, entries
    first_kept = len(entries) - 1 if how == "all_but_the_last" else len(entries)
    # "None of the above" stays last unasked. The course's questions keep the order that they came out with.
    while first_kept > 1 and not draw.in_course and mentioned("of_the_others", entries[first_kept - 1].text):
        first_kept -= 1
    mixed = shuffled(draw.rng, range(len(entries)))
    shown = [entries[place] for place in mixed if place < first_kept] + entries[first_kept:]
    return shown, [entries[place] for place in mixed]


def _choice(draw: Draw, entries: list[Entry], options: list[Any]) -> tuple[Any, dict[Any, Words]]:
    pairs = list(zip(entries, options, strict=True))
    right = [option for entry, option in pairs if (draw.holds(entry) if entry.condition else entry.subject)]
    if len(right) != 1:
        raise unfit(entries[0].number, "one_right")
    others = [(entry, option) for entry, option in pairs if option != right[0]]
    if not draw.allows_equal_options and isinstance(right[0], str) and (worth := _worth(right[0])):
        for entry, option in others:
            if _worth(option) == worth:
                message = str(fault(0, "equal_options", given=option, right=right[0]))
                raise EqualOptionsError(entry.number, message)
    replies = {option: entry.reply for entry, option in others if entry.reply}
    for entry in draw.entries("wrong"):
        named = _bare(filled(entry.subject_line, draw.calculator, may_be_false=True))
        if not (meant := [option for _, option in others if _bare(str(option)) == named]):
            raise fault(entry.number, "not_option", given=entry.subject)
        replies[meant[0]] = entry
    return right[0], {option: draw.reply(entry) for option, entry in replies.items() if draw.holds(entry)}


def _worth(option: str) -> tuple[object, ...] | None:
    """An option's one number, with the words around it."""
    text = plain(option)
    if len(numbers := _NUMBER.findall(text)) == 1:
        with suppress(DojinError):
            return read_number(numbers[0]).value, _bare(text.replace(numbers[0], "#"))
    return None


def _order(draw: Draw, entries: list[Entry], options: list[Any]) -> tuple[Any, dict[Any, Words]]:
    by_place = {entry.subject: option for entry, option in zip(entries, options, strict=True)}
    places = [str(place + 1) for place in range(len(entries))]
    if by_place.keys() != set(places):
        raise fault(entries[0].number, "places", size=len(entries))
    if [*by_place] == places:
        raise unfit(entries[0].number, "in_order")
    worths = [worth for option in options if (worth := _worth(str(option)))]
    if len(set(worths)) < len(worths) and not draw.allows_equal_options:
        twins = [option for option in options if worths.count(_worth(str(option)) or ()) > 1]
        raise EqualOptionsError(
            entries[0].number, str(fault(0, "equal_options", given=twins[0], right=twins[1]))
        )
    mistakes = {}
    for entry in draw.entries("wrong"):
        wrong = re.findall(r"\d+", plain(entry.subject))
        if sorted(wrong) != sorted(places) or wrong == places:
            raise fault(entry.number, "wrong_order")
        mistakes[tuple(by_place[place] for place in wrong)] = draw.reply(entry)
    return [by_place[place] for place in places], mistakes


def _bare(text: str) -> str:
    return "".join(folded(text).split())
