"""Several right options, all of which she must tick, and no other."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

from markupsafe import Markup

from ..._base.text import t
from ..._draw.tags import h, joined, tag
from ..question import Help, Result, Showing, Words, listed
from .kind import Draw, Entry, Kind
from .picking import SETTINGS, Listed, Option, Picking, Picks

_BOX = (
    "display:inline-block;box-sizing:border-box;width:1.15em;height:1.15em;margin-inline-end:.45em;"
    "border:2px solid;border-radius:.2em;line-height:.9em;text-align:center;vertical-align:-.15em"
)


class TickAll(Picking):
    """Each of `mistakes` is one wrong option, whose message she gets if it is among her ticks."""

    kind = "tick_all"

    def __init__(
        self,
        prompt: Words,
        options: Iterable[Option],
        answer: Iterable[Option],
        *,
        mistakes: Mapping[Any, Words] | None = None,
        cards: bool = False,
        **help: Unpack[Help],
    ) -> None:
        super().__init__(prompt, options, cards, **help)
        self._expect(answer, [([wrong], message) for wrong, message in listed(mistakes)])
        self._answer = tuple(sorted(self._answer))

    def wanted(self) -> range:
        return range(1, len(self.options) + 1)

    def picks(self, text: str) -> Picks:
        return tuple(sorted(super().picks(text)))

    def with_pick(self, picks: Picks, at: int) -> Picks:
        return tuple(sorted(super().with_pick(picks, at)))

    def check(self, text: str) -> Result:
        result, picks = super().check(text), self.picks(str(text))
        if result.correct or not result.readable:
            return result
        if known := [at for at in picks if (at,) in self._mistakes]:
            return super().check(f"#{known[0] + 1}")
        return Result(False, t("exercises.tick_all.more")) if set(picks) < set(self._answer) else result

    def controls(self, showing: Showing) -> Markup:
        """No option is marked wrong, since a wrong try may hold right ones."""
        is_right = showing.tones.get(showing.last) == "right"
        marks = dict.fromkeys(self.picks_shown(showing), "right") if is_right else {}
        return joined(tag("div.note.wide", h("exercises.tick_all.how")), self.pool(showing, marks))

    def option_face(self, showing: Showing, at: int) -> Markup:
        tick = "✓" if at in self.picks_shown(showing) else "\xa0"
        return joined(tag("span", tick, style=_BOX, aria_hidden="true"), self.option_picture(at))

    def on_paper(self, *, is_guess: bool) -> Markup:
        how = tag("span", h("exercises.tick_all.how"), style="flex-basis:100%")
        return joined(how, self.to_tick("border-radius:0"))


def read(draw: Draw) -> TickAll:
    options = Listed.of(draw)
    right = options.ticked()
    options.check_differ(right)
    replies = options.replies(but=right)
    return TickAll(draw.prompt(), options.values, right, mistakes=replies, cards=options.cards, **draw.help())


def _has_several_ticks(options: Sequence[Entry]) -> bool:
    """Options with a condition don't make one: a choice draws its numbers again until only one holds."""
    return sum(bool(option.subject) and not option.condition for option in options) > 1


KIND = Kind(read, line="option", takes=SETTINGS, fits=_has_several_ticks)
