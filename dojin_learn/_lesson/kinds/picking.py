"""What the kinds that are answered by picking options share."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, Unpack

from markupsafe import Markup

from ..._base.errors import DojinError
from ..._base.sums_in_text import prose
from ..._base.text import brief, entry, number, plain, t
from ..._draw.tags import flag, joined, markup, tag
from ..numbers import read_number
from ..question import Help, Question, Result, Showing, Words, sentence
from .kind import Draw, Entry

Option = str | int | Fraction
Picks = tuple[int, ...]  # positions among the options, from 0
SETTINGS = ("shuffle", "cards", "form")
_NUMBER = re.compile(r"-?[\d¼-¾](?:[\d.٫/¼-¾]| (?=\d))*(?: ?[%٪])?")


class Picking(Question):
    """Hand-ins store a pick as its position, such as "#2", which is the same in every language."""

    _answer: Picks
    _mistakes: dict[Picks, Words]

    def __init__(self, prompt: Words, options: Iterable[Option], cards: bool, **help: Unpack[Help]) -> None:
        super().__init__(prompt, **help)
        self._values = tuple(options)
        self.options = tuple(
            number(value) if isinstance(value, int | Fraction) else sentence(value, "options")
            for value in self._values
        )
        if not 2 <= len(self.options) == len(set(map(_bare, self.options))):
            raise DojinError(t("exercises.options", given=brief(self._values)))
        self.cards = tuple(map(int, self._values)) if cards else ()

    def wanted(self) -> range:
        """How many options an answer may hold."""
        return range(1, 2)

    def is_whole(self, picks: Picks) -> bool:
        return len(picks) == len(set(picks) & set(range(len(self.options)))) and len(picks) in self.wanted()

    def _expect(self, answer: Iterable[Option], mistakes: Iterable[tuple[Iterable[Option], Words]]) -> None:
        self._answer = self._positions(answer)
        self._mistakes = {self._positions(wrong): message for wrong, message in mistakes}
        if self._answer in self._mistakes:
            raise DojinError(t("exercises.mistake_repeats", given=self.answer_text))

    def _positions(self, values: Iterable[Option]) -> Picks:
        given = tuple(values)
        picks = tuple(self._values.index(value) for value in given if value in self._values)
        if len(picks) < len(given) or not self.is_whole(picks):
            raise DojinError(t("exercises.not_among", given=brief(given)))
        return picks

    @property
    def answer_text(self) -> str:
        return self._written(self._answer)

    @property
    def wrong_answers(self) -> dict[str, str]:
        return {self._written(picks): self.said(message) for picks, message in self._mistakes.items()}

    def check(self, text: str) -> Result:
        picks = self.picks(str(text))
        if not self.is_whole(picks):
            return Result(False, t(f"exercises.pick.{self.kind}"), readable=False)
        if picks == self._answer:
            return Result(True, t("exercises.right"))
        if picks in self._mistakes:
            return Result(False, self.said(self._mistakes[picks]), self._written(picks))
        return Result(False, t("exercises.wrong"))

    def in_words(self, attempt: str) -> str:
        picks = self.picks(attempt)
        return self._written(picks) if self.is_whole(picks) else attempt

    def _written(self, picks: Picks) -> str:
        return str(entry("language.comma")).join(self.options[pick] for pick in picks)

    def picks(self, text: str) -> Picks:
        if re.fullmatch(r"(#[0-9]{1,3} ?)+", text):
            return tuple(int(position) - 1 for position in re.findall("[0-9]+", text))
        names = [_bare(option) for option in self.options]
        any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        parts = re.split(rf"(?<![^ ,،<])({any_name})(?![^ ,،<])", _bare(text))
        return () if "".join(parts[::2]).strip(" ,،<") else tuple(map(names.index, parts[1::2]))

    def take(self, held: str, action: str, value: str) -> str | None:
        if action != "pick" or value not in map(str, range(len(self.options))):
            return None
        return " ".join(f"#{at + 1}" for at in self.with_pick(self._among_options(held), int(value)))

    def with_pick(self, picks: Picks, at: int) -> Picks:
        """After a click on an option. A second click puts it back."""
        return tuple(pick for pick in picks if pick != at) if at in picks else (*picks, at)

    def sent(self, typed: str, held: str) -> str:
        return typed or held

    def picks_shown(self, showing: Showing) -> Picks:
        return self._among_options(showing.last if showing.closed else showing.held)

    def _among_options(self, text: str) -> Picks:
        return tuple(at for at in self.picks(text) if 0 <= at < len(self.options))

    def pool(self, showing: Showing, marks: Mapping[int, str] | None = None) -> Markup:
        """A button for each option. `marks` has the tone of any."""
        picks = self.picks_shown(showing)
        buttons = (
            self.option_button(
                showing,
                at,
                data_key=f"{showing.key}-{at}",
                data_option=at + 1,
                data_mark=(marks or {}).get(at),
                aria_pressed=flag(at in picks),
                data_first=showing.leads and at == 0,
            )
            for at in range(len(self.options))
        )
        return tag("div.options", *buttons)

    def option_button(self, showing: Showing, at: int, **attributes: str | int | None) -> Markup:
        return tag(
            "button.button.option",
            self.option_face(showing, at),
            type="button",
            data_do="pick",
            data_value=at,
            data_card=bool(self.cards),
            aria_label=prose(self.options[at]),
            disabled=showing.closed,
            **attributes,
        )

    def option_face(self, showing: Showing, at: int) -> Markup:
        return self.option_picture(at)

    def on_paper(self, *, is_guess: bool) -> Markup:
        return self.to_tick()

    def to_tick(self, style: str | None = None) -> Markup:
        """The options on paper, each behind a ring."""
        tick = tag("i", class_="tick", style=style)
        return joined(*(tag("span", tick, tag("span", markup(o)), class_="option") for o in self.options))


class Listed(NamedTuple):
    """A question's options as a lesson file has them, in the order that they are shown."""

    draw: Draw
    entries: list[Entry]
    values: list[Any]
    cards: bool
    places_in_version_1: Picks

    @classmethod
    def of(cls, draw: Draw) -> "Listed":
        (entries, mixed), cards = draw.options(), draw.choice("cards", "flags") == "yes"
        values: list[Any] = [draw.filled(entry.line) for entry in entries]
        if not 2 <= len(values) == len({_squeezed(draw, value) for value in values}):
            raise draw.unfit(entries[0].number if entries else draw.number, "same_options")
        if cards:
            if not all(re.fullmatch(r"-?\d{1,6}", plain(value)) for value in values):
                raise draw.fault(entries[0].number, "not_cards")
            values = [int(plain(value)) for value in values]
        places = {entry: place for place, entry in enumerate(entries)}
        moved = tuple(places[entry] for entry in mixed) if mixed != entries else ()
        return cls(draw, entries, values, cards, moved)

    @property
    def line(self) -> int:
        return self.entries[0].number

    def ticked(self) -> list[Any]:
        pairs = zip(self.entries, self.values, strict=True)
        return [value for each, value in pairs if (self.draw.holds(each) if each.condition else each.subject)]

    def check_differ(self, right: list[Any]) -> None:
        """No wrong option may be a right one in another form, as 4/8 is 1/2."""
        for value in () if self.draw.allows_equal_options else right:
            if isinstance(value, str) and (worth := self.worth(value)):
                for each, other in zip(self.entries, self.values, strict=True):
                    if other not in right and self.worth(other) == worth:
                        raise self.draw.equal_options(each.number, other, value)

    def replies(self, but: list[Any]) -> dict[Any, Words]:
        """What to tell a pupil who picks each option, `but` these."""
        draw, pairs = self.draw, zip(self.entries, self.values, strict=True)
        others = [(each, value) for each, value in pairs if value not in but]
        found = {value: each.reply for each, value in others if each.reply}
        for each in draw.entries("wrong"):
            named = _squeezed(draw, draw.filled(each.subject_line))
            if not (meant := [value for _, value in others if _squeezed(draw, str(value)) == named]):
                raise draw.fault(each.number, "not_option", given=each.subject)
            found[meant[0]] = each
        return {value: draw.reply(each) for value, each in found.items() if draw.holds(each)}

    def worth(self, option: str) -> tuple[object, ...] | None:
        """An option's one number, with the words around it."""
        text = plain(option)
        if len(numbers := _NUMBER.findall(text)) == 1:
            with suppress(DojinError):
                return read_number(numbers[0]).value, _squeezed(self.draw, text.replace(numbers[0], "#"))
        return None


def _squeezed(draw: Draw, text: str) -> str:
    return "".join(draw.folded(text).split())


def _bare(text: str) -> str:
    return " ".join(plain(text).casefold().split())
