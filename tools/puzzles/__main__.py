"""Add puzzles to the end of the project's file. Those that are there keep their numbers."""

import argparse
import csv
from collections import Counter
from io import StringIO

from dojin_learn._base.files import write_atomically
from dojin_learn._play.puzzles.rows import FILE, Row, rows

from .mining import mined

EXACT_PLACES = (True, False, False, True, False)  # so that any hundred have forty


def in_order(exact: list[Row], others: list[Row]) -> list[Row]:
    """Each theme is spread evenly, from its easiest puzzle on."""

    def spread(found: list[Row]) -> list[Row]:
        sizes, seen, places = Counter(row.theme for row in found), Counter[str](), {}
        openers = {row.theme: row for row in sorted(found, key=lambda row: row.difficulty, reverse=True)}
        for row in sorted(found, key=lambda row: row not in openers.values()):
            places[row] = seen[row.theme] / sizes[row.theme], row.difficulty
            seen[row.theme] += 1
        return sorted(found, key=places.__getitem__)

    queues = {True: iter(spread(exact)), False: iter(spread(others))}
    return [next(queues[EXACT_PLACES[place % 5]]) for place in range(len(exact) + len(others))]


def append(new: list[Row]) -> None:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows([Row._fields, *rows(), *new])
    write_atomically(FILE, text.getvalue())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("count", type=int, help="how many to add: a multiple of 5, and 20 or more")
    count = parser.parse_args().count
    if count < 20 or count % 5:
        parser.error("the count must be a multiple of 5, and 20 or more")
    first_seed = 10_000 * len(rows())  # games that no earlier run has seen
    exact = list(mined(True, count * 2 // 5, first_seed))
    append(in_order(exact, list(mined(False, count * 3 // 5, first_seed + 2_000 * count))))
    print(f"Added {count} puzzles to {FILE}")


if __name__ == "__main__":
    main()
