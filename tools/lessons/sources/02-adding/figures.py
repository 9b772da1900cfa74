from dojin_learn import Rules

lowest, highest = min(Rules.integers().deck), max(Rules.integers().deck)
card, plus, minus = -4, 3, 8
