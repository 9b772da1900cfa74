"""What the notebooks' cells print, against figures worked out here. nbval holds each to its output."""

from fractions import Fraction as F
from itertools import combinations
from statistics import mean

import pytest
from scipy.stats import binom, hypergeom

from dojin_learn._base.text import languages
from dojin_learn._course import catalogue

from ...notebooks import code_cells
from .lesson05 import DECK, share, without
from .test_chance_claims import COLUMN, LAST_POOL, PUT_BACK, drawing

RISK = share(8 + a + b <= 15 for a, b in combinations(LAST_POOL, 2))


def a_seven_within(draws):
    return hypergeom.sf(0, 147, 8, draws)


FIGURES = [
    (5, "def expected", "5/4 5/4"),
    (5, "worth = expected", f"{sum(DECK)} 150\n76/15 5.07"),
    (5, "seen = [", f"147 {F(760 + 2 - 0 - 1, 147)}"),
    (6, "lucky =", f"{4 * 3 * 2} {10 * 9 * 8} 1/30"),
    (6, "exact = Fraction", f"{13 * 120 + 455 + 10} 81/22052 {COLUMN:.4f} 272"),
    (6, "found =", "2025 81/22052"),
    (6, "put_back =", f"{PUT_BACK:.4f} {PUT_BACK / COLUMN:.2f}"),
    (7, "def at_least_one", f"2 {a_seven_within(2):.0%}\n10 {a_seven_within(10):.0%}"),
    (7, "needed = 1", f"12 {a_seven_within(12):.1%}"),
    (7, "told =", "2 8 1/4\n2 14 1/7"),
    (14, "def product_test", "1/10 4/25\n4/25 4/25"),
    (14, "share = low_after", "low 69/149 46.3%\nhigh 70/149 47.0%"),
    (14, "seen = Counter", "60 110 54.5%"),
    (8, "def mean", f"145 728 {mean(without(6, 1, 9, 12, 4)):.2f}"),
    (8, "keeping =", f"343/145 {drawing(6):.2f}\n142/145 0.98"),
    (8, "def both_savings", f"7 3 {drawing(7):.2f}"),
    (8, "def worth_taking", "6 3\n7 4"),
    (15, "def total_chance", "21/50"),
    (15, "def bayes", "3/7 4/7"),
    (15, "for share in", "5% 14%\n20% 43%\n50% 75%\n80% 92%"),
    (9, "lopsided =", f"11/32 {2 * binom.sf(6, 10, 0.5):.0%}"),
    (9, "near =", f"100 10.0% {binom.cdf(60, 100, 0.5) - binom.cdf(39, 100, 0.5):.1%}"),
    (10, "bad =", f"{RISK} {float(RISK):.1%}"),
    (10, "safe =", f"3 {float(1 - (1 - RISK) ** 3):.0%}"),
]


@pytest.mark.parametrize("code", languages())
def test_the_cells_print_the_figures_that_the_text_relies_on(code):
    cells = {
        id: code_cells(f"{code}/{catalogue.slugs()[f'{id:02}']}.ipynb")
        for id in {each[0] for each in FIGURES}
    }
    for id, words, figures in FIGURES:
        [cell] = (cell for cell in cells[id] if words in cell.source)
        assert figures in cell.outputs[0].text, (id, words)
