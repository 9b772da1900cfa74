"""What each network practises on, and how it learns."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from dojin_learn import Rules
from dojin_learn._expert import rows
from dojin_learn._expert.deck import Deck
from dojin_learn._expert.network import UNITS, WEIGHT_ONE

from .native import DRILL, NO_DRILL, SHORT_DRILL, Learner, NativeRules, native_rules

TABLES = 3000  # sets of rules drawn for a network


def _between(rng: Random, low: int, high: int) -> int:
    # Only `random()` is promised to repeat in every version of Python.
    return low + int(rng.random() * (high - low + 1))


def _any_options(rng: Random, rules: Rules) -> Rules:
    deck = Deck(rules.deck)
    endless = deck.mean < 3 * deck.unit  # totals may never reach a target
    return Rules(
        deck=rules.deck,
        target=max(1, round(deck.unit * _between(rng, 3, 20) ** 2)),
        rounds=_between(rng, 1, 7) if endless or rng.random() < 0.4 else 12,
        clearing="automatic" if rng.random() < 0.4 else "optional",
        clear_at_reveal=rng.random() < 0.4,
        double_negatives=rng.random() < 0.6,
    )


def _standard_rules(rng: Random, players: int) -> Rules:
    share = rng.random()
    return Rules() if share < 0.8 else Rules.skyjo() if share < 0.86 else _any_options(rng, Rules())


def _any_deck(rng: Random, players: int) -> dict[int, int]:
    kinds = 1 + int(rng.random() * rng.random() * 45)
    step = 1 if rng.random() < 0.6 else _between(rng, 1, 198 // kinds)
    span = (kinds - 1) * step
    lowest = _between(rng, -99, 99 - span) if rng.random() < 0.3 else -_between(rng, 0, span)
    cards = [min(99, max(-99, lowest + step * kind)) for kind in range(kinds)]
    if rng.random() < 0.15:
        cards += [_between(rng, -99, 99)]
    size = 12 * players + 2 + int(rng.random() * rng.random() * 300)
    shares = [card for card in cards for _ in range(_between(rng, 1, 3))]
    drawn = [shares[_between(rng, 0, len(shares) - 1)] for _ in range(size)]
    return {card: drawn.count(card) for card in cards}


def _even_deck(rng: Random, players: int) -> dict[int, int]:
    """A run of values with as many of each, as teachers make them, often with hardly a card to draw."""
    size = 12 * players + 2 + int(rng.random() * rng.random() * rng.random() * 170)
    copies = _between(rng, 1, (1, 2, 4, 12)[_between(rng, 0, 3)])
    kinds = min(199, -(-size // copies))
    lowest = (1, 1, 0, -(kinds // 2), _between(rng, -99, 99))[_between(rng, 0, 4)]
    lowest = min(lowest, 100 - kinds)
    return dict.fromkeys(range(lowest, lowest + kinds), copies)


def _odd_rules(rng: Random, players: int, sparse: bool) -> Rules:
    while True:
        deck = (_even_deck if rng.random() < 0.6 else _any_deck)(rng, players)
        if Deck(deck).sparse == sparse:
            return Rules(deck=deck, rounds=1) if rng.random() < 0.4 else _any_options(rng, Rules(deck=deck))


def _other_rules(rng: Random, players: int) -> Rules:
    if rng.random() < 0.55:
        return _odd_rules(rng, players, sparse=False)
    preset = (Rules.integers, Rules.integers, Rules.no_negatives, Rules.positives_only)[_between(rng, 0, 3)]()
    return preset if rng.random() < 0.8 else _any_options(rng, preset)


def _integer_rules(rng: Random, players: int) -> Rules:
    share, rules = rng.random(), Rules.integers()
    if share < 0.65:
        return rules
    return replace(rules, rounds=_between(rng, 1, 2)) if share < 0.85 else _any_options(rng, rules)


def _short_integer_rules(rng: Random, players: int) -> Rules:
    return replace(Rules.integers(), rounds=1) if rng.random() < 0.75 else Rules.integers()


class Course(NamedTuple):
    name: str
    players: tuple[int, ...]  # one of these is drawn for each table
    rules: Callable[[Random, int], Rules]
    turns: int
    rate: float  # of learning, at the start; it falls evenly to zero
    trace: float  # the lambda of TD(lambda)
    hasty: float = 0.4  # the share of games in which some seats play like `simple`
    drills: float = 0  # the share that start with a column of low cards
    drill: int = DRILL


_TABLES, _ANY = (3, 3, 4, 4, 5, 6), (2, 2, 2, 2, 2, 3, 3, 4, 5, 6)
DUEL = Course("duel", (2,), _standard_rules, 28_000_000, 1e-4, 0.6)
DUEL_AGAIN = Course("duel again", (2,), _standard_rules, 40_000_000, 7e-5, 0.5, hasty=0.25, drills=0.3)
DUEL_DRILLS = Course("drills", (2,), _standard_rules, 4_000_000, 2e-5, 0.8, 0.1, 0.8, SHORT_DRILL)
# Tables and other decks have noisier targets, so they learn much faster after a course of duels.
PRIMER = DUEL._replace(turns=2_000_000, rate=2e-4)
TABLE = Course("table", _TABLES, _standard_rules, 22_000_000, 4e-5, 0.5)
TABLE_AGAIN = Course("table again", _TABLES, _standard_rules, 7_000_000, 2e-5, 0.5, drills=0.6)
VARIANT = Course("variant", _ANY, _other_rules, 14_000_000, 5e-5, 0.6, drills=0.1)
INTEGERS = Course("integers", (2,) * 5 + _ANY, _integer_rules, 9_000_000, 5e-5, 0.7, hasty=0.25, drills=0.1)
# A short trace draws the chances towards a half. A long one puts that right, and its noise needs a low rate.
INTEGERS_TRUED = INTEGERS._replace(name="integers trued", turns=1_500_000, rate=4e-6, trace=0.95, hasty=0.1)
# A last round, where a point decides most, is the slowest to come true.
INTEGERS_SHORT = Course("short", (2,) * 5 + _ANY, _short_integer_rules, 1_200_000, 1.2e-5, 0.92, hasty=0.1)
SPARSE = Course("sparse", _ANY, partial(_odd_rules, sparse=True), 5_000_000, 7e-5, 0.6)
# Each network takes its courses in order, each from the weights of the one before.
NETWORKS = {
    "duel": (DUEL, DUEL_AGAIN, DUEL_DRILLS),
    "table": (PRIMER, TABLE, TABLE_AGAIN),
    "variant": (DUEL, VARIANT),
    "integers": (DUEL, VARIANT, INTEGERS, INTEGERS_TRUED, INTEGERS_SHORT),
    "sparse": (PRIMER, SPARSE),
}


def _games(course: Course, rng: Random) -> Iterator[tuple[NativeRules, int, int]]:
    """Rules, hasty seats and the kind of drill, for ever."""
    counts = [course.players[_between(rng, 0, len(course.players) - 1)] for _ in range(TABLES)]
    tables = [native_rules(course.rules(rng, players), players) for players in counts]
    while True:
        rules = tables[_between(rng, 0, TABLES - 1)]
        hasty = _between(rng, 1, 2**rules.players - 2) if rng.random() < course.hasty else 0
        yield rules, hasty, course.drill if course.drills and rng.random() < course.drills else NO_DRILL


def _first_weights(rng: Random) -> list[float]:
    """Units must start out different. Most rows start at zero, where those never used take no space."""
    weights = [0.0] * (rows.ROWS * UNITS)
    for bank in range(0, 3 * rows.BANK, rows.BANK):
        for row in [*range(rows.PLAYERS, rows.OPTIONS), *range(rows.DECK_MEAN, rows.RUNNER_DOWN)]:
            start = (bank + row) * UNITS
            weights[start : start + UNITS] = [(rng.random() - 0.5) * 0.05 for _ in range(UNITS)]
    return weights


def train(
    course: Course, seed: int, report: Callable[[int], object], start: Sequence[int] | None = None
) -> list[int]:
    """The weights after a course, from nothing or from `start`. `report` hears of the turns played."""
    rng = Random(f"{seed}:{course.name}")
    learner = Learner(_between(rng, 0, 2**48))
    learner.weights[:] = [weight / WEIGHT_ONE for weight in start] if start else _first_weights(rng)
    played, games = 0, _games(course, rng)
    while played < course.turns:
        turns = learner.play(*next(games), course.rate * (1 - played / course.turns), course.trace)
        played += turns
        report(turns)
    return [round(weight * WEIGHT_ONE) for weight in learner.weights]
