from fractions import Fraction
from math import comb, factorial

from dojin_learn import Rules, odds

seven = 7
size, kinds = len(Rules().cards), len(Rules().deck)
wanted, small = 4, 10
path = Fraction(comb(wanted, 3), comb(small, 3))
put_back = Fraction(wanted, small) ** 3
orders, every = factorial(3), comb(size, 3)
chance = odds.dealt_column()
with_replacement = sum(each**3 for each in odds.deck().values())
