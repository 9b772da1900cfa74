"""The algebra of distributions against icepool and scipy, and their way into numpy, pandas and matplotlib."""

import operator
from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

from dojin_learn import Distribution, DojinError, bots, compare, odds, tournament


def some_counts(chance):
    return {value: chance.randint(1, 5) for value in chance.sample(range(-9, 13), chance.randint(1, 6))}


def chances(die):
    return {value: Fraction(count, die.denominator()) for value, count in die.items() if count}


@pytest.mark.parametrize("seed", range(40))
def test_every_operation_agrees_with_icepool_or_scipy(seed):
    chance = Random(seed)
    first, second, k, n = (
        some_counts(chance),
        some_counts(chance),
        chance.randint(-4, 4),
        chance.randint(1, 6),
    )
    x, y, die, other = Distribution(first), Distribution(second), icepool.Die(first), icepool.Die(second)
    for operation in (operator.add, operator.sub, operator.mul):
        assert operation(x, y) == chances(operation(die, other))
        assert operation(x, k) == operation(x, np.int64(k)) == chances(operation(die, k))
        assert operation(k, x) == operation(np.int64(k), x) == chances(operation(k, die))
    assert (-x, abs(x)) == (chances(-die), chances(abs(die)))
    assert x / n == x.map(lambda v: v / n) == chances(die.map(lambda v: Fraction(v, n)))
    assert x.map(lambda v: v * v % 5) == chances(die.map(lambda v: v * v % 5))
    cut = chance.choice(list(first))
    assert x.given(lambda v: v >= cut) == chances(die.reroll(lambda v: v < cut, depth="inf"))
    assert x.cdf(k) == x.cdf(k + 0.5) == die.probability("<=", k)
    assert x.std == pytest.approx(stats.rv_discrete(values=(list(x), x.to_pandas())).std(), abs=1e-6)
    assert x.total(n) == chances(n @ die)
    assert (x / 4).total(n) == chances((n @ die).map(lambda v: Fraction(v, 4)))
    hand = chance.randint(1, sum(first.values()))
    assert x.total(hand, replace=False) == chances(icepool.Deck(first).deal(hand).sum())
    assert Distribution(x.to_pandas()) == x


def test_samples_follow_the_exact_chances():
    x, generator = Distribution({0: 2, 1: 3, 5: 1}), np.random.default_rng(1)
    for replace in (True, False):
        sums = Counter(sum(x.sample(3, generator, replace)) for _ in range(3000))
        exact = x.total(3, replace)
        assert stats.chisquare([sums[v] for v in exact], 3000 * exact.to_pandas()).pvalue > 0.001
    assert x.sample(9, np.random.default_rng(2)) == x.sample(9, np.random.default_rng(2))
    assert sorted(x.sample(6, seed=1, replace=False)) == [0, 0, 1, 1, 1, 5]
    assert Distribution({1: 10**30}).sample(2, replace=False) == [1, 1]


def test_chances_may_be_floats():
    assert Distribution({0: 0.25, 1: 0.75}) == {0: Fraction(1, 4), 1: Fraction(3, 4)}
    assert Distribution({0: 1 / 6, 1: 5 / 6}).mean == Fraction(5, 6)
    assert Distribution(dict(enumerate(stats.binom.pmf(range(9), 8, 0.3)))).mean == pytest.approx(2.4)
    assert (Distribution([0.1, 0.3]).cdf(0.3), odds.deck().cdf(-np.inf)) == (1, 0)
    assert odds.deck().cdf(0).working == "30 of the 150 cards in the deck"
    assert odds.deck().total(0) == odds.deck().total(0, replace=False) == {0: 1}


def test_it_is_made_from_numpy_and_pandas():
    meant = {5: Fraction(1, 3), 7: Fraction(2, 3)}
    table = pd.DataFrame({"card": [5, 0, 7, 7]})
    cards = pd.Series([5, 7, 7])
    for given in (
        cards,
        cards.value_counts(),
        cards.value_counts(normalize=True).sort_index(),
        table[table.card > 0].card,
        table[table.card > 0].card.value_counts(),
        np.array([5, 7, 7], dtype=np.float32),
    ):
        assert Distribution(given) == meant
    assert Distribution(np.array([5, 7, 7]) > 5).mean == Fraction(2, 3)
    assert Distribution(pd.Series([0, 1, 1]).value_counts().sort_index()).mean == Fraction(2, 3)


def test_the_rounding_of_floats_moves_no_value_past_a_bound():
    die = Distribution(range(1, 7))
    assert die.map(lambda x: x * 0.1).cdf(0.3) == Fraction(1, 2)
    assert list((die / 10).map(lambda x: x + 0.2)) == [Fraction(tenths, 10) for tenths in range(3, 9)]
    assert len(Distribution([0.1 + 0.2, 0.3])) == 1 and len(Distribution([0.30000000000001, 0.3])) == 2


def test_a_power_and_a_reciprocal_are_of_one_draw():
    die = Distribution(range(1, 7))
    assert ((die**2).mean, (1 / die).mean) == (Fraction(91, 6), Fraction(49, 120))
    assert Distribution([-0.5, 0.5, 2]) ** 2 == {Fraction(1, 4): Fraction(2, 3), 4: Fraction(1, 3)}


def test_exact_results_are_numbers_to_numpy_and_pandas():
    mean, variance = Distribution([0, 3]).mean, Distribution([0, 3]).variance
    assert np.sqrt(variance) == np.sqrt(2 * variance / 2) == 1.5 and np.isclose(mean, 1.5)
    assert (
        np.array([mean, variance]).dtype == (np.arange(3) * mean).dtype == (mean * np.ones(2)).dtype == float
    )
    assert (pd.Series([1, 2]) - mean).dtype == (mean - pd.Series([1, 2])).dtype == float
    assert (pd.Series([mean, variance]).mean(), np.sqrt(pd.Series([variance]))[0]) == (1.875, 1.5)
    assert (
        np.int64(2**62) * odds.deck().mean == odds.deck().mean * np.int64(2**62) == Fraction(76 * 2**62, 15)
    )
    assert pd.Series(odds.deck())[0] == Fraction(1, 10)


def test_a_plot_has_a_bar_for_each_value():
    axes = Figure().subplots()
    assert Distribution({-1: 1, 0.5: 3}).plot(axes, label="X") is axes
    bars = [(bar.get_center()[0], bar.get_height()) for bar in axes.patches]
    assert bars == [pytest.approx((-1, 0.25)), pytest.approx((0.5, 0.75))]


def test_matches_become_tables():
    result = compare(bots.simple, bots.random, games=4, seed=1)
    assert result.to_pandas().to_dict("records") == [{"simple": a, "random": b} for a, b in result.scores]
    league = tournament(bots.simple, lambda view: "pass", games=2, seed=1)
    table = league.to_pandas()
    assert table.win_rate.to_dict() == {"simple": 1, "<lambda>": 0}
    assert (table.low["simple"], list(table.failure.isna())) == (league.intervals[0][0], [True, False])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Distribution({0: 0.2, 1: 0.7}), "add up to 0.9"),
        (lambda: Distribution({0: float("nan")}), "0 or more"),
        (lambda: Distribution(pd.Series({5: 1, 7: 2, 8: 1})), "to_dict"),
        (lambda: Distribution(pd.DataFrame({"a": [5, 7, 7]}).groupby("a").size()), "to_dict"),
        (lambda: Distribution(pd.Series({1: 2, 2: 5})), "to_dict"),
        (lambda: Distribution(pd.Series({0: 0.25, 1: 0.75})), "to_dict"),
        (lambda: Distribution(pd.Series([0.25, 0.75], index=[5, 9], name="p")), "to_dict"),
        (lambda: Distribution(pd.DataFrame({"count": [5, 7, 7]})["count"]), "to_list"),
        (lambda: odds.deck() > 3, "X.chance"),
        (lambda: odds.deck() ** 0.5, "whole number"),
        (lambda: (odds.deck() ** 100) ** 100, "too large"),
        (lambda: odds.deck().sample(np.array([3])), "whole number"),
        (lambda: Distribution(pd.DataFrame([[5, 7]])), "one column"),
        (lambda: Distribution({0: 0.5, 1: 0.5}).total(2, replace=False), "whole counts"),
        (lambda: odds.deck().sample(151, replace=False), "151 can't be drawn from 150"),
        (lambda: odds.deck().given(lambda card: card > 12), "no possible value"),
        (lambda: odds.deck().map(str), "not one"),
        (lambda: odds.deck().cdf("3"), "not one"),
        (lambda: odds.deck() / odds.deck(), "divide by 0"),
        (lambda: np.median(odds.deck()), "not an array"),
        (lambda: odds.deck().total(5000), "too large"),
        (lambda: odds.deck().total(10**9), "n must"),
        (lambda: Distribution([2**n for n in range(60)]).total(30, replace=False), "too large"),
        (lambda: Distribution(range(2000)) * Distribution(range(2000)), "too large"),
        (lambda: Distribution(range(10_001)).plot(), "bars at most"),
    ],
)
def test_what_is_unclear_or_huge_is_refused(call, cause):
    with pytest.raises(DojinError, match=cause):
        call()
