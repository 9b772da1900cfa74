"""Questions with numbers of each pupil's own: a single one, and practice sets that adapt."""

from collections.abc import Callable, Iterable, Mapping
from itertools import cycle, islice
from typing import Any

from .._base.checks import whole
from .._base.text import speaking, t
from .model import Asked, PracticeSet
from .question import Question, Shown, look

Maker = Callable[[Any], Question]  # from a seed, with its id and seed set
SEEDS_A_SET, MOST_IN_A_SET = 100, 20
LEVELS = 3


class Varied(Shown):
    """One question, with other numbers for each pupil."""

    def __init__(self, id: str, make: Maker) -> None:
        super().__init__()
        self.id, self.question = id, make

    def __repr__(self) -> str:
        with speaking(self._language):
            return repr(self.question(0))


class Practice(Shown):
    """Sets of `size` questions. Without `levels`, the kinds of question get harder in the order given."""

    def __init__(
        self,
        makers: Mapping[str, Maker],
        *,
        size: int | None = None,
        seed: int | None = None,
        levels: Mapping[str, int] | None = None,
    ) -> None:
        super().__init__()
        self.makers = dict(makers)
        self.size = whole(
            min(max(3, len(makers)), MOST_IN_A_SET) if size is None else size, "size", 1, MOST_IN_A_SET
        )
        self.seed = None if seed is None else whole(seed, "seed")
        self.id = " ".join([*makers, *([] if seed is None else [f"seed={self.seed}"])])
        by_order = {id: 1 + LEVELS * place // len(makers) for place, id in enumerate(makers)}
        self.levels = {id: whole((levels or {}).get(id, by_order[id]), "level", 1, LEVELS) for id in makers}

    def questions(self, seed: int) -> list[Question]:
        """A set that takes no account of the pupil: every kind in turn."""
        return self.drawn(seed, islice(cycle(self.makers), self.size))

    def drawn(self, number: int, kinds: Iterable[str], avoid: Iterable[Question] = ()) -> list[Question]:
        """No question comes twice unless its kind runs out. Hand-ins rely on the seeds that this picks."""
        ids, seen = list(kinds), [_as_shown(question) for question in avoid]
        found: list[Question] = []
        for place, id in enumerate(ids):
            for step in range(place, SEEDS_A_SET, len(ids)):
                question = self.makers[id](number * SEEDS_A_SET + step)
                if _as_shown(question) not in seen:
                    break
            seen.append(_as_shown(question))
            found.append(question)
        return found

    def __repr__(self) -> str:
        with speaking(self._language):
            return t("exercises.practice", count=self.size)


def question_for(asked: Asked) -> Question | Varied:
    return Varied(asked.id, asked.make) if asked.personal else asked.make(None)


def practice_for(block: PracticeSet) -> Practice:
    makers = {each.id: each.make for each in block.questions}
    levels = {each.id: each.level for each in block.questions if each.level}
    return Practice(makers, size=block.size, levels=levels)


def _as_shown(question: Question) -> object:
    return look(question), question.options
