"""The released answers of lessons 5 to 10, worked out here without the engine."""

import re
from fractions import Fraction as F
from itertools import combinations, permutations, product

import icepool
import pytest
from bs4 import BeautifulSoup
from scipy.stats import binomtest

from dojin_learn._base.text import plain
from dojin_learn._course import catalogue

from .worked.lesson05 import DECK, share, without


def asked(id, seed=None):
    question = catalogue.question(id, seed)
    return getattr(question, "question", question)


def misses(others, pool, draws):
    return F(others, pool) * misses(others - 1, pool - 1, draws - 1) if draws else 1


NUMBERS = {
    "05.zero": F(1, 10),
    "05.negative": F(5 + 10, 150),
    "05.mean": F(76, 15),
    "05.twelve": F(608, 10),
    "05.seen": share(without(12, 12, 12, 11, 10)),
    "05.challenge": 760 // 4 - 150,
    "06.second": F(9, 149),
    "06.sevens": F(6, 27565),
    "06.ways": sum(a == b == c for a, b, c in combinations(DECK, 3)),
    "06.column": F(81, 22052),
    "06.exactly_two": share(hand.count("7") == 2 for hand in permutations("7777xxxxxx", 3)),
    "06.whole_class": F(120 * 81, 22052),
    "06.challenge": F(21 * 7 * 6 * 5, 147 * 146 * 145),
    "07.third": F(8, 147),
    "07.two_draws": share(7 in hand for hand in permutations(without(7, 7, 4), 2)),
    "07.after_misses": F(8, 137),
    "07.challenge": share(hand == (7, 7) for hand in permutations(DECK, 2) if 7 in hand),
    "08.take": 6 - 4,
    "08.forced": share(6 - card for card in without(6, 1, 9, 12, 4)),
    "08.draw": F(40 + 70 + 90 + 45 + 40 + 30 + 18 + 10, 145),
    "08.die": max(icepool.d6.reroll(range(1, keep), depth=1).mean() for keep in range(1, 7)),
    "08.challenge": max(
        share(a if a >= first else b if b >= second else c for a, b, c in product(range(1, 7), repeat=3))
        for first, second in product(range(1, 7), repeat=2)
    ),
    "09.streak": F(1, 32),
    "09.eight": share(sum(games) >= 8 for games in product((0, 1), repeat=10)),
    "09.needed": 20 * 20,
    "09.luck": F("-7.8"),
    "09.challenge": 1 - F("0.95") ** 5,
    "10.one_card": F(3, 7),
    "10.two_cards": share(8 + a + b <= 15 for a, b in permutations([-1, 2, 3, 8, 11], 2)),
    "10.score": F(15 + 15 + 15 + 30, 4),
    "10.negative": F(4 * -5 - 10, 5),
    "10.two_opponents": share(0 in pair for pair in product(range(4), range(5))),
    "10.challenge": F(5, 12),
}
CHOICES = {
    "05.guess": "about 5",
    "05.meaning": "The average of very many cards will very likely be close to 76/15.",
    "05.place": "in place of a face-down card",
    "06.guess": "about once in 300 columns",
    "06.due": "Its chance is the same as ever.",
    "07.guess": "about 12",
    "07.hidden": "They are equally likely.",
    "07.many_draws": "less than 100%",
    "07.independent": "only if the first card is shuffled back in",
    "08.guess": "Draw.",
    "08.ten": "Take the 4.",
    "08.bad_draw": "It was a good choice that turned out badly.",
    "09.guess": "about one match in 3",
    "09.verdict": "too little to say which is better",
    "09.who": "Sara's",
    "10.guess": "about 25%",
    "10.last_move": "It raises the risk.",
}


def test_every_fixed_answer():
    found = {id: asked(id).answer for id in NUMBERS | CHOICES}
    assert found == NUMBERS | CHOICES


def numbers_in(text):
    return [F(found) for found in re.findall(r"-?\d+(?:[./]\d+)?", plain(text))]


def cards_in(question):
    """The cards that a pupil sees in the figure, where "×3" follows a card that has three copies."""
    shown = plain(BeautifulSoup(question.figure, "html.parser").get_text(" "))
    return [int(card) for card, n in re.findall(r"(-?\d+)(?:\s*×(\d+))?", shown) for _ in range(int(n or 1))]


def better(taking, drawing):
    return 0 if taking > drawing else 1 if drawing > taking else 2


def judged(won, games):
    test = binomtest(int(won), int(games))
    return 3 if test.pvalue > 0.05 else 0 if won > games / 2 else 1


def deals(wanted, size, draws):
    return icepool.Deck({1: int(wanted), 0: int(size - wanted)}).deal(int(draws)).sum()


# From the cards in the figure and the numbers in the prompt. A choice is given as its position.
SOLVERS = {
    "05.chance_of": lambda cards, size, card: F(cards.count(card), size),
    "05.mean_of": share,
    "06.three": lambda _, size, wanted, *card: deals(wanted, size, 3).probability(3),
    "06.pair": lambda cards: share(a == b for a, b in permutations(cards, 2)),
    "07.given": lambda _, size, copies, card, seen, gone, *again: (copies - gone) / (size - seen),
    "07.at_least": lambda _, pool, left, card, draws, again: 1 - deals(left, pool, draws).probability(0),
    "08.saving": lambda cards, worst, *rest: worst - share(min(card, worst) for card in cards),
    "08.choose": lambda cards, worst, discard: better(-discard, -share(min(card, worst) for card in cards)),
    "09.judge": lambda _, won, games, one: judged(won, games),
    "09.split": lambda _, start, choices, total: total - start - choices,
    "10.penalty": lambda cards, own, shown: share(not own < shown + card for card in cards),
    "10.expected": lambda _, own, chance: own * (1 + chance),
}


@pytest.mark.parametrize("id", SOLVERS)
def test_generated_answers_follow_from_what_the_pupil_sees(id):
    for seed in range(150):
        question = asked(id, seed)
        answer = question.options.index(question.answer) if question.options else question.answer
        assert answer == SOLVERS[id](cards_in(question), *numbers_in(question.prompt)), seed
