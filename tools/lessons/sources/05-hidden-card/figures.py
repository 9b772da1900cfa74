from fractions import Fraction

from dojin_learn import Distribution, Rules

size = len(Rules().cards)
low, zero, high = -1, 0, 6
small = [low, zero, zero, high]
tiny = {card: Fraction(chance) for card, chance in Distribution(small).items()}
tiny_mean = Fraction(Distribution(small).mean)
few, many = 100, 10_000
