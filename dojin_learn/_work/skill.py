"""What a pupil's practice so far says, and so what to ask next. It all comes from her answers."""

from collections.abc import Iterable, Mapping
from itertools import cycle, islice

RIGHT_TO_RISE, RIGHT_TO_BE_SECURE = 2, 3  # in a row


class Skill:
    """`levels` has each kind of question's level, and `results` says of each one asked if it went well."""

    def __init__(self, levels: Mapping[str, int], results: Iterable[tuple[str, bool]]) -> None:
        self.steps = [[id for id in levels if levels[id] == level] for level in sorted({*levels.values()})]
        self.passed = 0  # steps, from the easiest. One that is passed stays so.
        self.latest: dict[str, bool] = {}
        self.asked = self.run = 0
        runs = dict.fromkeys(levels.values(), 0)
        for id, right in results:
            self.latest[id] = right
            self.asked, self.run = self.asked + 1, (self.run + 1) * right
            runs[levels[id]] = (runs[levels[id]] + 1) * right
            for step in self.steps[self.passed :]:
                if runs[levels[step[0]]] < RIGHT_TO_RISE or not all(map(self.latest.get, step)):
                    break
                self.passed += 1

    @property
    def level(self) -> int:
        """From 1 to `len(steps)`."""
        return min(self.passed + 1, len(self.steps))

    @property
    def missed(self) -> list[str]:
        return [id for id, right in self.latest.items() if not right]

    @property
    def secure(self) -> bool:
        return self.passed == len(self.steps) and not self.missed and self.run >= RIGHT_TO_BE_SECURE

    def next_kinds(self, size: int) -> list[str]:
        """What was missed, then enough of this level to pass it, then a mix of all so far. Easiest first."""
        reached = [id for step in self.steps[: self.level] for id in step]
        here = sorted(self.steps[self.level - 1], key=lambda id: bool(self.latest.get(id)))
        wanted = [id for id in reached if id in self.missed]
        if self.passed < len(self.steps):
            wanted += [id for id in here if id not in wanted]
            wanted += here * (len(here) < RIGHT_TO_RISE)
        wanted += islice(cycle(reversed(reached)), self.asked % len(reached), 2 * len(reached) + size)
        return sorted(wanted[:size], key=reached.index)
