"""For each task: a right answer other than the lab's own, and usual wrong ones with their replies.

An answer is Python that runs after the lab's setup and solutions. A `lambda` stands for a function.
"""

IMAGINED = "Game.from_view(v, b, b, seed=s)"
COLUMN = "(lambda up: [{points}, {pair}, 5 * (3 - len(up))])([x for x in c if {shown}])"
FEATURES = {
    "points": "0 if c.count(c[0]) == 3 and (c[0] or 0) > 0 else sum(up) + 5 * (3 - len(up))",
    "pair": "sum({x for x in up if up.count(x) == 2})",
    "shown": "x is not None",
}


def features(**changes):
    return "lambda c: " + COLUMN.format(**FEATURES | changes)


def around(spread):
    return f"lambda r: np.mean(r) + np.array([-1, 1]) * {spread}"


ANSWERS = {
    "20.deal": (
        "lambda d, rng: rng.permutation(d)[:3]",
        {
            "lambda d, rng: rng.choice(d, 3)": "not put back",
            "lambda d, rng: [d.pop(rng.integers(len(d))) for _ in range(3)]": "Work on a copy",
            "lambda d, rng: d[:3]": "same cards come every time",
            "lambda d, rng: rng.choice(len(d), 3, replace=False)": "not their places",
        },
    ),
    "20.estimate": (
        "lambda d, n, rng: (np.ptp(rng.permuted(np.tile(d, (n, 1)), axis=1)[:, :3], axis=1) == 0).mean()",
        {
            "lambda d, n, rng: sum(len(set(deal(d, rng))) == 1 for _ in range(n))": "That is the count",
            "lambda d, n, rng: np.mean([len(set(rng.choice(d, 3))) == 1 for _ in range(n)])": "put back",
            "lambda d, n, rng: np.mean([len(set(deal(d, rng))) == 1] * n)": "inside the loop",
        },
    ),
    "20.standard_error": (
        "lambda p, n: np.sqrt(p - p * p) / n**0.5",
        {
            "lambda p, n: p * (1 - p) / n": "That is the variance",
            "lambda p, n: math.sqrt(p * (1 - p)) / n": "under the square root",
            "lambda p, n: math.sqrt(n * p * (1 - p))": "count of hits",
        },
    ),
    "20.trials_needed": (
        "lambda p, r: next(n for n in range(1, 10**5) if standard_error(p, n) <= r * p)",
        {
            "lambda p, r: int((1 - p) / (p * r * r))": "Round up",
            "lambda p, r: math.ceil(p * (1 - p) / r**2)": "the error itself",
            "lambda p, r: math.ceil((1 - p) / (p * r))": "Square both sides",
        },
    ),
    "21.variance": (
        "lambda c: Distribution(c).map(lambda x: x * x).mean - Distribution(c).mean ** 2",
        {
            "lambda c: Distribution(c).std": "standard deviation",
            "lambda c: sum(x * x * p for x, p in c.items())": "Measure from the mean",
            "lambda c: sum((x - Distribution(c).mean) * p for x, p in c.items())": "Square them first",
        },
    ),
    "21.add": (
        "lambda a, b: Distribution(a) + Distribution(b)",
        {
            "lambda a, b: {x + y: a[x] * b[y] for x in a for y in b}": "don't overwrite",
            "lambda a, b: {x + y: a[x] * b[y] for x, y in zip(a, b)}": "every value of the second",
            "lambda a, b: 2 * Distribution(a)": "one draw doubled",
        },
    ),
    "21.hand_variance": (
        "lambda n, size, one: n * one * (1 - (n - 1) / (size - 1))",
        {
            "lambda n, size, one: n * one": "with replacement",
            "lambda n, size, one: n * one * (size - n) / size": "exactly 1",
            "lambda n, size, one: n * one * (150 - n) / 149": "another size",
        },
    ),
    "21.lucky": (
        "card.total(12, replace=False).to_pandas().loc[:40].sum()",
        {
            "card.total(12).cdf(40)": "put back",
            "card.total(12, replace=False).chance(lambda total: total < 40)": "exactly 40 is lucky too",
            "card.total(12, replace=False)[40]": "Lower sums count",
        },
    ),
    "22.rollout": (
        "lambda v, m, b, s: (lambda t: (1 + np.sign(t[1 - v.seat] - t[v.seat])) / 2)("
        "Game.from_view(Game.from_view(v, seed=s).move(m).view(), b, b, seed=s).finish().totals)",
        {
            f"lambda v, m, b, s: int(v.seat in {IMAGINED}.move(m).finish().winners)": "counts half",
            f"lambda v, m, b, s: int(0 in {IMAGINED}.move(m).finish().winners)": "view.seat",
            "lambda v, m, b, s: rollout(v, m, b, 1)": "every seed gave the same",
            "lambda v, m, b, s: rollout(v, m, b, None)": "Pass it on",
        },
    ),
    "22.interval": (
        around("2 * np.std(r) / len(r) ** 0.5"),
        {
            around("np.std(r) / len(r) ** 0.5"): "one standard error",
            around("1.96 * np.std(r)"): "single results",
            around("1.96 * (np.mean(r) * (1 - np.mean(r)) / len(r)) ** 0.5"): "own standard deviation",
        },
    ),
    "22.paired": (
        "lambda v, x, y, b, n: np.array([np.subtract(rollout(v, x, b, s), rollout(v, y, b, s))"
        " for s in np.random.default_rng().integers(10**9, size=n)])",
        {
            "lambda v, x, y, b, n: [rollout(v, x, b, s) - rollout(v, y, b, ~s) for s in range(n)]": "both",
            "lambda v, x, y, b, n: paired(v, y, x, b, n)": "second from the first",
            "lambda v, x, y, b, n: np.mean(paired(v, x, y, b, n))": "not their mean",
        },
    ),
    "23.features": (
        features() + " + [1]",
        {
            features(shown="x"): "A 0 is face up",
            features(points="sum(up)"): "counts 5",
            features(points="sum(up) + 5 * (3 - len(up))"): "can be cleared",
        },
    ),
    "23.softmax": (
        "lambda s: [1 / np.exp(np.minimum(s - x, 700)).sum() for x in s]",
        {
            "lambda s: s / s.sum()": "Take exp",
            "lambda s: np.exp(s)": "divide by the sum",
            "lambda s: np.exp(s) / np.exp(s).sum()": "overflows",
        },
    ),
    "23.nudge": (
        "lambda r, p, i, a: sum(a * chance * (r[i] - row) for row, chance in zip(r, p))",
        {
            "lambda r, p, i, a: a * r[i]": "Take away the expected row",
            "lambda r, p, i, a: a * (r[i] - r.mean(axis=0))": "by its chance",
            "lambda r, p, i, a: r[i] - p @ r": "Multiply by the advantage",
        },
    ),
}
