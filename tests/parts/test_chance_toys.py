"""The things to move in lessons 5 to 10."""

import re
from fractions import Fraction as F
from itertools import combinations, permutations, product

import pytest
from scipy.stats import binomtest

from dojin_learn._base.text import languages
from dojin_learn._parts.toys import threshold
from dojin_learn._parts.toys.experiment import Columns, chart, sentence

from ..course.test_chance_lessons import misses
from ..course.worked.lesson05 import share, without
from .toys import Player

NAMES = ["card_average", "column_dealer", "tree", "draws", "threshold", "matches", "finish"]


@pytest.mark.parametrize(("name", "code"), [*product(NAMES, languages())])
def test_each_draws_at_the_ends_of_its_sliders_and_has_a_steady_picture(name, code):
    player = Player(name, code)
    still = player.still()
    assert still == Player(name, code).still()
    assert "<svg" not in still and "<style" not in still
    for ends in product(*((slider.values[0], slider.values[-1]) for slider in player.toy.sliders.values())):
        player.slide(**dict(zip(player.toy.sliders, ends, strict=True)))
        shown = re.sub("<.*?>", "", player.html)
        assert bool(re.search("[0-9]", shown)) == (code == "en")


def test_a_million_columns_settle_on_the_chance_without_replacement():
    player = Player("column_dealer", seed=1)
    equal = int(re.search(r"in ([\d,]+) of 1,000,000", player.do("million"))[1].replace(",", ""))
    assert abs(equal - 10**6 * 81 / 22052) < 3 * 61  # with replacement it would be 4,889
    assert "81/22052" not in player.words("div")
    player.slide(exact=1)
    assert "81/22052" in player.words("div")
    assert "of 1,000,000" in player.do("hundred")
    assert player.do("again").startswith("No column yet")


def test_a_column_is_any_three_different_cards():
    run = Columns(1)
    run.deck = [*range(4)]
    dealt = set()
    for _ in range(500):
        run.play(1)
        dealt.add(tuple(run.last))
    assert dealt == set(permutations(range(4), 3))


def test_the_average_settles_on_the_mean_card():
    player = Player("card_average", seed=1)
    assert float(player.do("million").split()[-1].rstrip(".")) == pytest.approx(76 / 15, abs=0.013)


def test_pupils_get_different_runs():
    assert len({Player("card_average").do("ten_thousand") for _ in range(4)}) > 1


def test_a_class_pools_its_runs():
    pooled = Columns()
    for trials, total in [(100, 1), (0, 0), (2_000_000, 7_999)]:
        pooled.absorb(trials, total)
    assert "8,000 of 2,000,100 columns, which is 0.400%" in sentence(pooled)
    assert "10,000,000" in chart(pooled, exact=True)


@pytest.mark.parametrize(("wanted", "others", "put_back"), [(4, 6, 0), (3, 3, 0), (5, 4, 1)])
def test_the_trees_leaves(wanted, others, put_back):
    player, cards = Player("tree"), [1] * wanted + [0] * others
    player.slide(wanted=wanted, others=others, put_back=put_back)
    deals = [*(product(cards, repeat=3) if put_back else permutations(cards, 3))]
    leaves = [F(leaf) for leaf in re.findall(r"(\d+/\d+) [\d.]+%", player.words(".dj-stage"))]
    assert leaves == [F(deals.count(path), len(deals)) for path in product((1, 0), repeat=3)]


def test_the_tree_reaches_the_full_deck():
    assert Player("tree").slide(wanted=10, others=140).endswith("10/150 × 9/149 × 8/148 = 6/27565")


def test_the_slider_of_draws():
    player = Player("draws")
    for draws in (0, 1, 12, 60):
        assert f"{float(1 - misses(139, 147, draws)):.1%}" in player.slide(draws=draws)
    assert "98.0%, which is too high" in player.slide(draws=18, adding=1)
    assert "103.4%: more than certain" in player.slide(draws=19)


@pytest.mark.parametrize("highest", range(1, 13))
def test_the_thresholds_savings(highest):
    for discard, (take, draw) in threshold.savings(highest).items():
        pool = without(highest, 1, 9, 12, discard)
        assert take == max(highest, share(pool)) - discard
        hidden = {card: F(sum(pool) - card, len(pool) - 1) for card in pool}
        assert draw == share(max(max(highest, hidden[card]) - card, 0) for card in pool)


@pytest.mark.parametrize(("highest", "best"), [(card, 3 if card < 7 else 4) for card in range(1, 13)])
def test_only_the_best_threshold_ticks_every_row(highest, best):
    player = Player("threshold")
    for limit in (best - 1, best, best + 1):
        praised = "No limit does better" in player.slide(highest=highest, limit=limit)
        assert praised == ("✗" not in player.html) == (limit == best)


def test_the_matches_count_their_intervals():
    player = Player("matches")
    player.slide(games=100, chance=60, intervals=1)
    seen = set()
    for _ in range(5):
        said = player.do("again")
        wins = [int(rate) for rate in re.findall(r"(\d+)%", player.words(".dj-stage"))[:20]]
        intervals = [binomtest(won, 100).proportion_ci(method="wilson") for won in wins]
        holding, above = (
            sum(low <= 0.6 <= high for low, high in intervals),
            sum(low > 0.5 for low, _ in intervals),
        )
        assert f"{holding} of 20. Wholly above 50%: {above}." in said
        seen.add(tuple(wins))
    assert len(seen) == 5


@pytest.mark.parametrize(("own", "hidden"), [(15, 1), (15, 2), (5, 1), (20, 3)])
def test_the_risk_of_finishing(own, hidden):
    pool = without(0, 2, -1, 3, 1, 0, 4, 2, 3, -1, 0, 1, -2, 3, 2, 4, -1, 1, 0, 2, *[0] * (4 - hidden))
    risk = share(8 + sum(cards) <= own for cards in combinations(pool, hidden))
    said = Player("finish").slide(own=own, hidden=hidden)
    assert f"doubled is {float(risk):.1%}. Your expected score is {float(own * (1 + risk)):.1f}" in said
