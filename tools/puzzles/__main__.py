"""Add puzzles to the end of the project's file. Those that are there keep their numbers."""

import argparse
import csv
from collections import Counter
from io import StringIO

from dojin_learn._base.files import write_atomically
from dojin_learn._play.puzzles.rows import FILE, Row, rows

from .mining import mined

EXACT_SHARE = 0.7


def in_order(exact: list[Row], others: list[Row]) -> list[Row]:
    """Both kinds and each theme are spread evenly, and a theme begins with its easiest."""

    def spread(found: list[Row]) -> list[Row]:
        sizes, seen, places = Counter(row.theme for row in found), Counter[str](), {}
        openers = {row.theme: row for row in sorted(found, key=lambda row: row.difficulty, reverse=True)}
        for row in sorted(found, key=lambda row: row not in openers.values()):
            places[row] = seen[row.theme] / sizes[row.theme], row.difficulty
            seen[row.theme] += 1
        return sorted(found, key=places.__getitem__)

    places = {row: at / len(kind) for kind in (exact, others) for at, row in enumerate(spread(kind))}
    return sorted(places, key=places.__getitem__)


def append(new: list[Row]) -> None:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows([Row._fields, *rows(), *new])
    write_atomically(FILE, text.getvalue())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("count", type=int, help="how many to add: 30 or more")
    count = parser.parse_args().count
    if count < 30:
        parser.error("add 30 or more, so that the themes can be mixed")
    first_seed = 10_000 * len(rows())  # games that no earlier run has seen
    exact = list(mined(True, round(count * EXACT_SHARE), first_seed))
    append(in_order(exact, list(mined(False, count - len(exact), first_seed + 2_000 * count))))
    print(f"Added {count} puzzles to {FILE}")


if __name__ == "__main__":
    main()
