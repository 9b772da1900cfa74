from dojin_learn import Rules

lowest, highest = min(Rules.integers().deck), max(Rules.integers().deck)
card, other = -6, 2
