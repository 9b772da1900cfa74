"""Sums mode: the sums that the game needs now, and how far the pupil has come with them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from ..._base.text import bracketed, listing, t
from ..._engine.record import Step
from ..._engine.round import is_doubled
from ..._engine.slots import COLUMNS
from ..._engine.view import is_over
from ..._lesson import Question, arithmetic
from ..._play.game import Game, state_of
from ..._work.work import Work
from ..part import Event
from .story import cleared_at_once, replaced_card

MISSES_FOR_HINT, MISSES_FOR_ANSWER = 2, 3
LONGEST_ANSWER = 40


class Sum(NamedTuple):
    """A sum to ask. Its question is made on demand, in the language of the moment."""

    kind: str
    seat: int
    numbers: tuple[int, ...]
    slots: tuple[str, ...] = ()  # the cards that it is about
    steps: int = 0  # how many of the round's moves had been made
    key: str = ""

    def question(self, names: Sequence[str]) -> Question:
        first, last, key = self.numbers[0], self.numbers[-1], f"board.sums.{self.kind}"
        match self.kind:
            case "highest" | "lowest":
                sums = (t("board.sums.of", name=n, sum=s) for n, s in zip(names, self.numbers, strict=True))
                prompt = t(key, sums=listing(sums))
                return arithmetic.compare(self.numbers, lowest=self.kind == "lowest", prompt=prompt)
            case "swap" | "clear" | "cleared":
                return arithmetic.subtract(first, last, prompt=t(key, new=first, old=last))
            case "double":
                return arithmetic.double(first, prompt=t(key))
        return arithmetic.add(self.numbers, prompt=t(key))

    @property
    def written(self) -> str:
        """The sum in ASCII; nothing for a comparison."""
        last = bracketed(self.numbers[-1])
        match self.kind:
            case "highest" | "lowest":
                return ""
            case "swap" | "clear" | "cleared":
                return f"{self.numbers[0]} - {last}"
            case "double":
                return f"2 × {last}"
        return arithmetic.written(self.numbers)


class Quiz:
    def __init__(self, work: Work, game: Game, seat: int | None) -> None:
        self.work, self.game, self.seat = work, game, seat
        self.attempts: dict[str, list[str]] = {}
        self.done: set[str] = set()
        self.unreadable: dict[str, str] = {}  # what was typed last, if it was no answer
        self.finished: Sum | None = None  # its worked answer is on show
        self.owed = False  # a question was open when the mode was switched off

    @property
    def people(self) -> list[int]:
        """The seats that are played here; at a table of bots, all of them, for those who watch."""
        people = state_of(self.game).people or [*range(len(self.game.players))]
        return people if self.seat is None else [self.seat]

    def holds(self, on: bool, steps: Sequence[Step] | None = None) -> list[Sum]:
        """The sums that the game waits for."""
        if not on and not self.owed:
            return []
        needed = self._needed(steps or state_of(self.game).steps())
        return [asked for asked in needed if asked.key not in self.done]

    def switch(self, *, on: bool) -> None:
        """Switching shows no answer: an open question stays, and a sum that was on show is not asked."""
        waiting = self.holds(True)
        if on and not self.owed:
            self.done |= {asked.key for asked in waiting}
        self.owed, self.finished = bool(waiting) and not on, None

    def moved_on(self) -> None:
        self.owed, self.finished = False, None

    def handle(self, event: Event) -> None:
        asked = next(iter(self.holds(True)), None)
        if event.action == "next":
            self.finished = None
        elif asked and event.action == "answer" and event.form.get("question") == asked.key:
            self._answer(asked, event.form.get("answer", "")[:LONGEST_ANSWER])
        elif asked and event.value == asked.key and len(self.attempts.get(asked.key, ())) >= MISSES_FOR_HINT:
            self._finish(asked, revealed=True)

    def _answer(self, asked: Sum, text: str) -> None:
        result = asked.question(state_of(self.game).names).check(text)
        if not result.readable:
            self.unreadable[asked.key] = text
            return
        self.unreadable.pop(asked.key, None)
        attempts = self.attempts.setdefault(asked.key, [])
        if attempts[-1:] != [text]:  # Enter, pressed twice, is one try
            attempts.append(text)
        if result.correct or len(attempts) >= MISSES_FOR_ANSWER:
            self._finish(asked, revealed=not result.correct)

    def _finish(self, asked: Sum, *, revealed: bool) -> None:
        self.done.add(asked.key)
        self.finished, self.owed = asked, False
        self.work.note_sum(asked.question(state_of(self.game).names), self.attempts[asked.key], revealed)

    def _needed(self, steps: Sequence[Step]) -> Iterator[Sum]:
        """What the latest move that was made here, and the replies to it, call for."""
        state, people = state_of(self.game), self.people
        start = state.record.starts[-1]
        first = max(state.marks[-1] - start, 0) if state.marks else len(steps)
        if self.seat is not None:
            first = max((at for at, step in enumerate(steps) if step.before.seat == self.seat), default=0)
        for index, step in enumerate(steps[first:], first):
            # After an undo, the same moves ask nothing twice, and other moves ask anew.
            history = crc32(" ".join(state.record.moves[: start + index + 1]).encode())
            sums = (*_at_start(step), *_in_turn(step, people), *_at_end(self.game, step, people))
            for place, asked in enumerate(sums):
                yield asked._replace(steps=index + 1, key=f"{history}:{place}")


def _at_start(step: Step) -> Iterator[Sum]:
    view = step.after
    if step.before.phase == "opening" != view.phase and view.round == 1:
        for seat, grid in enumerate(view.grids):
            yield Sum("opening", seat, tuple(grid.face_up.values()), tuple(grid.face_up))
        yield from _compared("highest", view.seat, [grid.sum for grid in view.grids])


def _in_turn(step: Step, people: Sequence[int]) -> Iterator[Sum]:
    seat, slot = step.before.seat, step.move.partition(" ")[2]
    if seat in people and slot:
        if step.before.hand is not None:
            yield Sum("swap", seat, (step.before.hand, replaced_card(step)), (slot,))
        if step.after.triple:  # asked before the choice, which it is there to help
            yield Sum("clear", seat, (0, 3 * step.after.grid.face_up[slot]), COLUMNS[slot[0]])
        elif (card := cleared_at_once(step)) is not None:
            yield Sum("cleared", seat, (0, 3 * card), COLUMNS[slot[0]])


def _at_end(game: Game, step: Step, people: Sequence[int]) -> Iterator[Sum]:
    view, table = step.after, state_of(game).record.table
    if is_over(view):
        for seat in people:
            if cards := view.grids[seat].face_up:
                yield Sum("round", seat, tuple(cards.values()))
        yield from _compared("lowest", table.sums.index(min(table.sums)), table.sums)
        if is_doubled(table.sums, view.seat, view.rules):
            yield Sum("double", view.seat, (table.sums[view.seat],))
        for seat in people:
            yield Sum("total", seat, (step.before.totals[seat], table.scores[seat]))


def _compared(kind: str, seat: int, sums: Sequence[int]) -> Iterator[Sum]:
    if len(set(sums)) > 1:
        yield Sum(kind, seat, tuple(sums))
