"""Questions that are answered by picking: one option, or all of them in order."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Unpack

from .._base.errors import DojinError
from .._base.text import brief, entry, number, plain, t
from .question import Help, Question, Result, Words, listed, sentence

Option = str | int | Fraction
Picks = tuple[int, ...]  # positions among the options, from 0


class Picking(Question):
    """Hand-ins store a pick as its position, such as "#2", which is the same in every language."""

    # In a hand-in of version 1, "None of the above" was shuffled too. Its "#1" is the first of these.
    places_in_version_1: Picks = ()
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

    def _expect(self, answer: Iterable[Option], mistakes: Iterable[tuple[Iterable[Option], Words]]) -> None:
        self._answer = self._positions(answer)
        self._mistakes = {self._positions(wrong): message for wrong, message in mistakes}
        if self._answer in self._mistakes:
            raise DojinError(t("exercises.mistake_repeats", given=self.answer_text))

    def _positions(self, values: Iterable[Option]) -> Picks:
        given = tuple(values)
        picks = tuple(self._values.index(value) for value in given if value in self._values)
        if len(picks) < len(given) or not self._is_whole(picks):
            raise DojinError(t("exercises.not_among", given=brief(given)))
        return picks

    def _is_whole(self, picks: Picks) -> bool:
        wanted = 1 if self.kind == "choice" else len(self.options)
        return len(picks) == len(set(picks) & set(range(len(self.options)))) == wanted

    @property
    def answer_text(self) -> str:
        return self._written(self._answer)

    @property
    def wrong_answers(self) -> dict[str, str]:
        return {self._written(picks): self.said(message) for picks, message in self._mistakes.items()}

    def check(self, text: str) -> Result:
        picks = self.picks(str(text))
        if not self._is_whole(picks):
            return Result(False, t(f"exercises.pick.{self.kind}"), readable=False)
        if picks == self._answer:
            return Result(True, t("exercises.right"))
        if picks in self._mistakes:
            return Result(False, self.said(self._mistakes[picks]), self._written(picks))
        return Result(False, t("exercises.wrong"))

    def in_words(self, attempt: str) -> str:
        picks = self.picks(attempt)
        return self._written(picks) if self._is_whole(picks) else attempt

    def _written(self, picks: Picks) -> str:
        return str(entry("language.comma")).join(self.options[pick] for pick in picks)

    def picks(self, text: str) -> Picks:
        """The positions that an attempt names, by number or in words."""
        if re.fullmatch(r"(#[0-9]{1,3} ?)+", text):
            return tuple(int(position) - 1 for position in re.findall("[0-9]+", text))
        names = [_bare(option) for option in self.options]
        any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        parts = re.split(rf"(?<![^ ,،<])({any_name})(?![^ ,،<])", _bare(text))
        return () if "".join(parts[::2]).strip(" ,،<") else tuple(map(names.index, parts[1::2]))


class Choice(Picking):
    """One right option among several, which are shown in the order given."""

    kind = "choice"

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


class Ordering(Picking):
    """Items to put in order. `answer`, and each key of `mistakes`, is all of them in some order."""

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


def _bare(text: str) -> str:
    return " ".join(plain(text).casefold().split())
