from dojin_learn import Rules

lowest, highest = min(Rules.integers().deck), max(Rules.integers().deck)
start, card = 4, -5
new, old = 2, 9
