"""Items to put in order."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

from markupsafe import Markup

from ..._base.text import listing, plain, t
from ..._draw.tags import h, joined, markup, tag
from ..question import Help, Showing, Words, blank, listed
from .kind import Draw, Entry, Kind
from .picking import SETTINGS, Listed, Option, Picking


class Ordering(Picking):
    """`answer`, and each key of `mistakes`, is all of the items in some order."""

    kind = "ordering"

    def __init__(
        self,
        prompt: Words,
        items: Iterable[Option],
        answer: Iterable[Option],
        *,
        mistakes: Mapping[Any, Words] | None = None,
        cards: bool = False,
        **help: Unpack[Help],
    ) -> None:
        super().__init__(prompt, items, cards, **help)
        self.answer = tuple(answer)
        self._expect(self.answer, listed(mistakes))

    def wanted(self) -> range:
        return range(len(self.options), len(self.options) + 1)

    def controls(self, showing: Showing) -> Markup:
        picks, label = self.picks_shown(showing), t("exercises.labels.your_order")
        placed = (self.option_button(showing, at) for at in picks)
        tray = tag("div.options.tray", *placed, dir="ltr", role="group", aria_label=label)
        if showing.closed:
            return Markup() if showing.gave_up else tray
        spoken = tag("div.spoken", listing(self.options[at] for at in picks), role="status")
        return joined(tag("div.note.wide", h("exercises.labels.arrange")), self.pool(showing), tray, spoken)

    def on_paper(self, *, is_guess: bool) -> Markup:
        items = (tag("span", markup(option), class_="item") for option in self.options)
        return joined(*items, tag("div", blank("order"), class_="blanks"))


def read(draw: Draw) -> Ordering:
    items = Listed.of(draw)
    by_place = {entry.subject: value for entry, value in zip(items.entries, items.values, strict=True)}
    places = [str(place + 1) for place in range(len(items.values))]
    if by_place.keys() != set(places):
        raise draw.fault(items.line, "places", size=len(places))
    if [*by_place] == places:
        raise draw.unfit(items.line, "in_order")
    if not draw.allows_equal_options:
        worths = [items.worth(str(value)) for value in items.values]
        if twins := [
            v for v, worth in zip(items.values, worths, strict=True) if worth and worths.count(worth) > 1
        ]:
            raise draw.equal_options(items.line, twins[0], twins[1])
    mistakes = {}
    for entry in draw.entries("wrong"):
        wrong = re.findall(r"\d+", plain(entry.subject))
        if sorted(wrong) != sorted(places) or wrong == places:
            raise draw.fault(entry.number, "wrong_order")
        mistakes[tuple(by_place[place] for place in wrong)] = draw.reply(entry)
    answer = [by_place[place] for place in places]
    made = Ordering(draw.prompt(), items.values, answer, mistakes=mistakes, cards=items.cards, **draw.help())
    made.places_in_version_1 = items.places_in_version_1
    return made


def _has_places(options: Sequence[Entry]) -> bool:
    return any(option.subject.isdigit() for option in options)


KIND = Kind(read, line="option", takes=SETTINGS, fits=_has_places)
