from fractions import Fraction

from dojin_learn import odds
from dojin_learn.course._lessons.lesson09 import margin, wins

low_card = 3  # the highest card that bots.simple wants
middling = 4
mean = odds.deck().mean
start = 12 * mean
half, confidence, one = Fraction(1, 2), Fraction(95, 100), 1
two_of_three = wins(3)[2]
games = 100
spread = margin(games)
within = wins(games).chance(lambda won: abs(Fraction(won, games) - half) <= spread)
