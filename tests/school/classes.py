"""A folder of hand-ins named 7B, and its report."""

import csv
import json
from collections import namedtuple
from itertools import takewhile
from pathlib import Path
from random import Random

import pytest
from bs4 import BeautifulSoup
from openpyxl import load_workbook

from dojin_learn import Game, Rules, bots
from dojin_learn._base.text import plain
from dojin_learn._cli import main
from dojin_learn._play import saved as _saved

PAGE, TABLE, BOOK = (Path(f"dojin-class-7B.{kind}") for kind in ("html", "csv", "xlsx"))
CASES = Path(__file__).parents[1] / "cases"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("7B").mkdir()


def game(name="Sara", chance=0, moves=1000, seed=7, rounds=1, **options):
    made, rng = Game(name, bots.simple, seed=seed, rules=Rules(rounds=rounds), **options), Random(chance)
    for _ in range(moves):
        if not made.over:
            made.move(rng.choice(made.legal_moves))
    return made


Answer = namedtuple("Answer", "id seed attempts revealed prompt", defaults=[None, (), False, None])


def hand_in(name, *games, answers=(), sitting=None, **more):
    """As the last release wrote them, in version 1."""
    head = {"format": "dojin-handin", "version": 1, "name": name, "sittings": [sitting or name], **more}
    given = [answer._asdict() | {"hints": 0} for answer in answers]
    return json.dumps(
        head | {"answers": given, "games": list(map(_saved.to_data, games))}, ensure_ascii=False
    )


def put(path, content):
    target = Path("7B", path)
    target.parent.mkdir(parents=True, exist_ok=True)
    content = _saved.to_text(content) if isinstance(content, Game) else content
    target.write_bytes(content if isinstance(content, bytes) else content.encode())


def report(*options):
    assert main(["class", "7B", *options]) == 0
    with TABLE.open(encoding="utf-8-sig", newline="") as file:
        return {next(iter(row.values())): row for row in csv.DictReader(file)}


def page():
    return PAGE.read_text(encoding="utf-8")


def shown(selector):
    """The words of each element of the page that matches."""
    found = BeautifulSoup(page(), "html.parser").select(selector)
    return [" ".join(plain(element.get_text()).split()) for element in found]


def sheet(number):
    """A sheet of the gradebook, as each name's cells by their headings."""
    head, *rows = load_workbook(BOOK).worksheets[number].values
    return {row[0]: dict(zip(head, row, strict=True)) for row in takewhile(any, rows)}
