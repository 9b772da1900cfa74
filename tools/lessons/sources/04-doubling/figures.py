from dojin_learn import Rules
from dojin_learn.course._lessons._tables import finisher_score

lowest, highest = min(Rules.integers().deck), max(Rules.integers().deck)
own, card, times = -5, -2, 3
doubled = finisher_score(own, own)
factor = doubled // own
