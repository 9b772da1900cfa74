"""One right option among several."""

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from markupsafe import Markup

from ..question import Help, Showing, Words, listed
from .kind import Draw, Kind
from .picking import SETTINGS, Listed, Option, Picking, Picks


class Choice(Picking):
    """The options are shown in the order given."""

    kind = "choice"
    takes_one_click = True

    def __init__(
        self,
        prompt: Words,
        options: Iterable[Option],
        answer: Option,
        *,
        mistakes: Mapping[Any, Words] | None = None,
        cards: bool = False,
        **help: Unpack[Help],
    ) -> None:
        super().__init__(prompt, options, cards, **help)
        self.answer = answer
        self._expect([answer], [([wrong], message) for wrong, message in listed(mistakes)])

    def with_pick(self, picks: Picks, at: int) -> Picks:
        return (at,)

    def controls(self, showing: Showing) -> Markup:
        marks = {at: tone for text, tone in showing.tones.items() for at in self.picks(text)}
        return self.pool(showing, marks)


def read(draw: Draw) -> Choice:
    options = Listed.of(draw)
    if len(right := options.ticked()) != 1:
        raise draw.unfit(options.line, "one_right")
    options.check_differ(right)
    replies = options.replies(but=right)
    made = Choice(
        draw.prompt(), options.values, right[0], mistakes=replies, cards=options.cards, **draw.help()
    )
    made.places_in_version_1 = options.places_in_version_1
    return made


KIND = Kind(read, line="option", takes=SETTINGS)
