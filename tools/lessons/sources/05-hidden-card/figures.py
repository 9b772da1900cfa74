from dojin_learn import Distribution, Rules

size = len(Rules().cards)
low, zero, high = -1, 0, 6
small = [low, zero, zero, high]
tiny = Distribution(small)
tiny_mean = tiny.mean
few, many = 100, 10_000
