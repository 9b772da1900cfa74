"""What a teacher should do next. It goes by first tries, since enough guesses make any answer right."""

from collections import defaultdict
from fractions import Fraction
from statistics import mean
from typing import NamedTuple

from ..._base.text import rounded
from .marking import Marking, Section, Tally, Topic, Try, unit_of
from .mistakes import wording
from .roll import Pupil

SECURE = Fraction(3, 5)  # a pupil with a smaller share of first tries right needs help,
FEWEST_MISSES = 2  # unless it is one slip


class Need(NamedTuple):
    """A lesson that a pupil needs help with."""

    section: Section
    tally: Tally
    missed: list[Try]

    @property
    def habit(self) -> Try:
        """An example of the listed mistake that she made most often, or else her first miss."""
        alike = defaultdict(list)
        for each in self.missed:
            if each.standing.misses and (result := each.standing.misses[0][1]).mistake:
                alike[wording(result.message)].append(each)
        return max(alike.values(), key=len, default=self.missed)[0]


class Gain(NamedTuple):
    """Each pupil's share of a strand's two checks. A question that she left out is not right."""

    title: str
    before: dict[Pupil, Fraction]
    after: dict[Pupil, Fraction]

    @property
    def both(self) -> list[Pupil]:
        return [pupil for pupil in self.before if pupil in self.after]

    def mean(self, shares: dict[Pupil, Fraction]) -> Fraction:
        """Over those who took both checks, if any did: an absent pupil must not look like a gain."""
        return mean(shares[pupil] for pupil in self.both or shares)

    @staticmethod
    def points(before: Fraction, after: Fraction) -> int:
        """The gain between the two as they are shown, so that it adds up."""
        return percentage(after) - percentage(before)


class Tickets(NamedTuple):
    section: Section
    passed: list[Pupil]  # every question right
    others: list[Pupil]


def percentage(share: Fraction) -> int:
    return int(rounded(100 * share, 0))


def needs(marking: Marking) -> list[tuple[Pupil, list[Need]]]:
    """The weakest pupil first, and each one's weakest lesson first."""
    found = []
    for pupil, work in marking.work.items():
        own = []
        for section, tries in work.items():
            missed = [each for each in tries if each.topic.is_taught and not each.standing.first_right]
            need = Need(section, Tally.of(tries), missed)
            if len(missed) >= FEWEST_MISSES and need.tally.share < SECURE:
                own.append(need)
        if own:
            found.append((pupil, sorted(own, key=_urgency)))
    return sorted(found, key=lambda pair: _urgency(pair[1][0]))


def to_reteach(marking: Marking) -> list[Topic]:
    """First those whose commonest mistake most pupils made. Not by share: one pupil's one miss is 100%."""
    ranked = sorted(
        (topic for topic in marking.topics if topic.is_taught and topic.missed), key=_spread, reverse=True
    )
    by_mistake: dict[object, Topic] = {}
    for topic in ranked:
        by_mistake.setdefault((topic.mistakes and wording(topic.mistakes[0].message)) or topic, topic)
    return list(by_mistake.values())


def gains(marking: Marking) -> list[Gain]:
    found: dict[str, Gain] = {}
    for check, scores in marking.scores.items():
        shares = {pupil: score.share for pupil, score in scores.items() if score.begun}
        if check.kind != "lesson" and shares:
            gain = found.setdefault(unit_of(check), Gain(unit_of(check), {}, {}))
            (gain.before if check.kind == "before" else gain.after).update(shares)
    return list(found.values())


def tickets(marking: Marking) -> list[Tickets]:
    """The latest lesson's first."""
    found = []
    for section, topics in reversed(marking.sections.items()):
        if section.lesson and (right := _right_at_first([each for each in topics if each.role == "exit"])):
            size = sum(asked.role == "exit" for asked in section.lesson.asked("screen"))
            passed = [pupil for pupil in right if right[pupil] >= size]
            found.append(Tickets(section, passed, [pupil for pupil in right if right[pupil] < size]))
    return found


def _right_at_first(topics: list[Topic]) -> dict[Pupil, int]:
    """For each pupil who tried any. Of a question that came with several numbers, her first counts."""
    right: dict[Pupil, int] = defaultdict(int)
    for topic in topics:
        for pupil, tries in topic.tries.items():
            right[pupil] += tries[0].standing.first_right
    return dict(right)


def _urgency(need: Need) -> tuple[Fraction, int]:
    return need.tally.share, -len(need.missed)


def _spread(topic: Topic) -> tuple[int, int]:
    return len(topic.mistakes[0].pupils) if topic.mistakes else 0, len(topic.missed)
