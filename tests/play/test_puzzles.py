"""The numbered puzzles: each is proved or rolled out again, and none ever changes."""

import pickle
import re
from collections import Counter
from datetime import date
from hashlib import sha256

import pytest

from dojin_learn import DojinError, Game, Rules, bots, odds, puzzle
from dojin_learn._base.text import languages, plain, speaking, t
from dojin_learn._course import catalogue
from dojin_learn._play.puzzles import numbered, rows
from dojin_learn._play.puzzles.rows import Row
from tools.benchmarks.puzzles import holds
from tools.puzzles import __main__ as tool
from tools.puzzles import mining
from tools.training import native

from ..conftest import missing

EVERY = [puzzle(number) for number in range(1, len(rows.rows()) + 1)]
EXACT = [each for each in EVERY if each.exact]
# For each release that added some: the last one's number, and a digest of the positions up to it.
RELEASED = {375: "b65d28c9db281c8a"}


@pytest.fixture
def compiler():
    if not native.find_compiler():
        missing("no C compiler for the rollouts; install gcc or clang")


@pytest.mark.parametrize("last", RELEASED)
def test_a_number_means_the_same_position_for_ever(last):
    facts = [(*map(str, each.view.grids), each.view.discards, each.view.hand, each.best) for each in EVERY]
    assert sha256(repr(facts[:last]).encode()).hexdigest()[:16] == RELEASED[last]
    assert max(RELEASED) == len(EVERY), "pin the puzzles that you added"


def test_every_exact_puzzle_is_proved_again():
    for each in EXACT:
        chances = odds.last_turn(each.view)
        top = max(chances.values())
        assert each.best == tuple(move for move in chances if chances[move] == top)
        assert top - max(chance for chance in chances.values() if chance < top) >= 0.05 - 1e-9


def test_fresh_rollouts_confirm_the_others(compiler):
    rolled = [each for each in EVERY if not each.exact]
    assert sum(holds(each, "by_thumb", 1500) for each in rolled) >= 0.98 * len(rolled)


def test_the_set_is_varied_and_the_obvious_move_is_mostly_wrong():
    assert len({each.view for each in EVERY}) == len(EVERY) >= 365
    for start in range(len(EVERY) - 99):
        exact = [each for each in EVERY[start : start + 100] if each.exact]
        assert len(exact) >= 34
        assert sum(len(each.view.grid.face_down) <= 4 for each in exact) > len(exact) / 2
    for bot in bots.greedy, bots.simple:
        assert len(EVERY) / 2 < sum(bot(each.view) not in each.best for each in EVERY) < 0.9 * len(EVERY)
    assert max(Counter(each.theme for each in EVERY).values()) < len(EVERY) / 3
    assert {each.difficulty for each in EVERY} == {1, 2, 3}


def test_each_is_a_table_that_the_engine_can_go_on_from():
    for each in EVERY:
        assert each.view.rules == Rules() and 1 <= len(each.best) <= 3
        game = Game.from_view(each.view, "Sara", bots.simple, seed=1)
        assert game.view() == each.view
        game.move(each.best[0])
        assert sum(odds.face_down(each.view).values()) == 1


@pytest.mark.parametrize("code", languages())
def test_each_has_a_reason_with_numbers_a_theme_and_a_lesson(code):
    with speaking(code):
        no_cause = t("coach.why.no_cause", move="")[:20]
        for each in EVERY if code == "en" else EVERY[:60]:
            assert len(re.findall(r"\d+", plain(each.reason))) >= 4 and no_cause not in each.reason, (
                each.number
            )
        for theme, lesson in numbered.LESSONS.items():
            assert (
                t(f"puzzles.themes.{theme}") and t(f"puzzles.hints.{theme}") and lesson in catalogue.slugs()
            )


def test_a_hint_points_to_a_column_only_where_the_column_matters():
    hinted = [each for each in EVERY if each.theme == "last_column"]
    assert hinted and all("the column can go" in each.reason for each in hinted)


def test_each_day_of_a_year_has_its_own(monkeypatch):
    seen = set()
    for day in range(365):
        today = date.fromordinal(date(2027, 3, 21).toordinal() + day)
        monkeypatch.setattr(numbered, "date", type("Day", (), {"today": lambda today=today: today}))
        seen.add(puzzle().number)
    assert len(seen) == 365


@pytest.mark.parametrize("number", [0, len(EVERY) + 1, -1, 1.5, "one", True])
def test_a_number_that_names_none_is_refused(number):
    with pytest.raises(DojinError, match="number"):
        puzzle(number)


def test_it_draws_itself_without_its_answer():
    first = pickle.loads(pickle.dumps(puzzle(1)))
    bundle = first._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert str(first.view.grid) in plain(repr(first)) and "unseen cards" in first._repr_html_()
    assert "%" not in repr(first) and "Best" not in bundle["text/html"]


def test_the_tool_finds_puzzles_and_adds_them_after_those_that_are_there(tmp_path, monkeypatch):
    [row] = mining.mined(True, 1, 0)
    chances = odds.last_turn(rows.view_of(row))
    assert max(chances, key=chances.get) in row.best.split(";")
    monkeypatch.setattr(tool, "FILE", tmp_path / "puzzles.csv")
    tool.append([row])
    text = tool.FILE.read_text()
    assert text.startswith(rows.FILE.read_text()) and Row(*text.splitlines()[-1].split(",")) == row
