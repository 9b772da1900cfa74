"""What lessons 5 to 10 say in words, and what their code does when a pupil changes it as they ask."""

import ast
from fractions import Fraction
from itertools import combinations, pairwise
from statistics import mean

import icepool
import pytest
from bs4 import BeautifulSoup
from scipy.stats import binom

from dojin_learn import Distribution, Game, bots, compare, tournament
from dojin_learn._base.text import languages, plain, speaking
from dojin_learn._course import catalogue
from dojin_learn._lesson import model
from dojin_learn._lesson.prediction import inner

from .lesson05 import DECK, share, without
from .lesson07 import two_draws as at_least_one

OPPONENT, FINISHING = "? 9 ? ? / ? ? ? 12 / ? ? ? ?", "0 2 -1 3 / 1 0 4 2 / 3 -1 0 ?"
LAST_POOL = without(0, 2, -1, 3, 1, 0, 4, 2, 3, -1, 0, 1, -2, 3, 0, 2, 4, -1, 0, 1, 0, 2)
COLUMN, PUT_BACK = 81 / 22052, (13 * 10**3 + 15**3 + 5**3) / 150**3


def asked(id):
    return inner(catalogue.question(id))


def prose(number):
    blocks = [block.html for block in catalogue.lesson(number, "en").blocks if isinstance(block, model.Prose)]
    return plain(BeautifulSoup("".join(blocks), "html.parser").get_text())


def drawing(highest, discard=4):
    return mean(max(highest - card, 0) for card in without(highest, 1, 9, 12, discard))


class Cells:
    """A lesson's code as its page shows it, run as a pupil would run it. It needs no notebook's own cell."""

    def __init__(self, number):
        lesson, self.names = catalogue.lesson(number, "en"), {}
        self.sources = [
            block.source for block in lesson.blocks_for("screen") if isinstance(block, model.Code)
        ]
        exec(lesson.setup, self.names)

    def run(self, words, *changes):
        """The value of the one cell that has these words."""
        [code] = (source for source in self.sources if words in source)
        for old, new in changes:
            assert old in code
            code = code.replace(old, new, 1)
        *body, last = ast.parse(code).body
        if not isinstance(last, ast.Expr):
            return exec(code, self.names)
        exec(ast.unparse(body), self.names)
        return eval(ast.unparse(last), self.names)


def test_the_figures_in_solutions():
    wait = next(draws for draws in range(1, 20) if at_least_one(8, 147, draws) > 0.5)
    for id, words in {
        "06.column": f"one column in {1 / COLUMN:.0f}",
        "07.guess": f"{wait} draws",
        "07.many_draws": f"{float(at_least_one(8, 147, 20)):.1%}",
        "08.ten": f"{drawing(10):.2f}",
        "09.guess": f"{2 * binom.sf(6, 10, 0.5):.0%}",
    }.items():
        assert words in asked(id).solution


@pytest.mark.parametrize(
    ("id", "typed", "words"),
    [
        ("05.zero", "1/15", "not equally likely"),
        ("05.mean", "5", "need not be a card"),
        ("05.twelve", "60.84", "multiplied a rounded value"),
        ("06.sevens", "1/3375", "put back"),
        ("07.third", "10/150", "ignores what you have seen"),
        ("07.two_draws", "16/147", "added the chances"),
        ("07.many_draws", "#1", "passed 100%"),
        ("08.take", "1.02", "in place of a face-down card"),
    ],
)
def test_a_classic_mistake_gets_its_own_reply(id, typed, words):
    assert words in asked(id).check(typed).message
    for code in languages():
        with speaking(code):
            assert asked(id).check(typed).mistake


def test_the_figures_in_the_prose():
    within = binom.cdf(60, 100, 0.5) - binom.cdf(39, 100, 0.5)
    low, high = (max(c for c in range(-2, 12) if max(h, 76 / 15) - c > best_draw(h, c)) for h in (1, 12))
    turning = next(highest for highest in range(6, 13) if highest - 4 > drawing(highest))
    for number, words in [
        (6, f"near {COLUMN:.4f}. With replacement it is near {PUT_BACK:.4f}"),
        (7, f"is about {float(at_least_one(8, 147, 10)):.0%}, and"),
        (7, f"is about {float(at_least_one(8, 147, 2)):.0%}, so"),
        (8, f"limit is {low} when your face-up cards are low, and {high} once you have a {turning} or more"),
        (8, f"From {turning} on, and there only just: taking saves 3, and drawing saves {drawing(7):.2f}."),
        (9, f"is about {within:.0%}. Luck rarely moves it further than 10 percentage points"),
        (9, "that chance is 3/8."),
        (
            10,
            f"with the {float(share(a + b <= 7 for a, b in combinations(LAST_POOL, 2))):.0%} from the model",
        ),
    ]:
        assert words in prose(number)


def best_draw(highest, discard):
    """The saving, where a face-down card may be the one to replace."""
    return mean(max(max(highest, 76 / 15) - card, 0) for card in without(highest, 1, 9, 12, discard))


def test_the_comparisons_made_in_words():
    """Each is made with the lesson's own numbers, and only while the lesson says it."""
    card, column = asked("05.mean").answer, asked("06.column").answer
    assert "more than half of the cards are below" in asked("05.meaning").check("#3").message
    assert share(each < card for each in DECK) > 0.5

    [tree] = (each for each in prose(6).split("\n") if "nearly twice as large" in each)
    assert 1.9 < Fraction(tree.split("= ")[1].split(",")[0]) / Fraction(4 * 3 * 2, 10 * 9 * 8) < 2

    assert "In a hundred columns there is usually no equal one" in prose(6)
    assert (1 - column) ** 100 > 0.65
    assert "None is the likeliest count" in asked("06.whole_class").check("0").message
    assert (1 - column) ** (asked("06.whole_class").answer / column) > 0.5

    for seed in [None, *range(30)]:
        question = catalogue.question("07.challenge", seed)
        [if_first] = (wrong for wrong, reply in question.mistakes.items() if "the first card" in reply)
        assert "about half" in question.solution and 0.5 < question.answer / if_first < 0.55


def test_lesson_5_a_hundred_times_the_cards_gives_a_tenth_of_the_error():
    def error(n):
        runs = (Cells(5).run("sample", ("100", str(n)), ("seed=1", f"seed={seed}")) for seed in range(30))
        return mean(abs(run - 76 / 15) for run in runs)

    assert 0.2 < error(100) < 0.5
    assert 0.02 < error(10_000) < 0.05


def test_lesson_6_a_run_misses_by_a_few_in_the_fourth_place_and_putting_back_adds_a_third():
    cells = Cells(6)
    assert "by a few in the fourth decimal place" in prose(6) and "about a third too large" in prose(6)
    misses = [abs(cells.run("deals", ("seed(1)", f"seed({seed})")) - COLUMN) for seed in range(1, 5)]
    assert 0.0001 < max(misses) < 0.0005
    put_back = cells.run("deals", ("sample", "choices"))
    assert put_back == pytest.approx(PUT_BACK, abs=0.0004)
    assert put_back / cells.run("dealt_column") == pytest.approx(4 / 3, abs=0.1)


def test_lesson_7_starts_with_two_sevens_and_its_two_checks_agree():
    [board] = (block for block in catalogue.lesson(7).blocks if isinstance(block, model.Board))
    assert dict(board.game().view().grid.face_up) == {"A1": 7, "A2": 7}
    cells = Cells(7)
    assert cells.run("hands") == pytest.approx(at_least_one(8, 147, 5), abs=0.01)
    assert cells.run("draw_within") == at_least_one(8, 147, 5)
    assert cells.run("draw_within", ('theirs = "?', 'theirs = "7')) == at_least_one(7, 146, 5)


def test_lesson_8_the_checks_agree():
    cells = Cells(8)
    forced = cells.run("savings", ("max(highest - card, 0)", "highest - card"))
    assert forced == pytest.approx(142 / 145, abs=0.1)
    for highest in range(6, 13):
        assert cells.run("savings", ("= 6", f"= {highest}")) == pytest.approx(drawing(highest), abs=0.1)
        assert cells.run("after_draw") == pytest.approx(drawing(highest))


def test_lesson_9_the_short_match_misleads_and_the_long_one_does_not():
    cells = Cells(9)
    assert cells.run("games=10, ").win_rates[0] > 0.5
    assert cells.run("greedy, bots.simple, games=400").intervals[0][1] < 0.5
    assert cells.run("limit", ("= 6", "= 4"), ("400", "2000")).intervals[0][0] > 0.5


def test_lesson_9_every_limit_makes_another_bot_and_all_of_them_end_their_rounds():
    cells, cards, entries = Cells(9), range(-2, 13), []
    views = [Game.from_grids("4 ? ? ? / ? ? 1 ? / ? ? ? ?", OPPONENT, discard=card).view() for card in cards]
    for limit in cards:
        cells.run("limit", ("= 6", f"= {limit}"), ("400", "2"))
        entries.append(bot := cells.names["my_bot"])
        assert [bot(view) for view in views] == ["take"] * (limit + 3) + ["draw"] * (12 - limit)
    assert tournament(*entries, games=2, seed=1).failures == {}


def test_lesson_9_choices_are_negative_and_luck_goes_both_ways():
    seats = [(("seed=1", f"seed={seed}"), ("seat=0", f"seat={seed % 2}")) for seed in range(20)]
    reviews = [Cells(9).run("review =", *changes) for changes in seats]
    assert all(review.choices < 0 for review in reviews)
    assert {review.luck > 0 for review in reviews} == {True, False}


def test_lesson_9_the_mixture_beats_both_parents_and_the_lesson_ends_on_a_league():
    cells = Cells(9)
    assert cells.run("def mixed", ("-2", "3"), ("100", "300")).intervals[0][0] > 0.5
    assert compare(cells.names["mixed"], bots.greedy, games=200, seed=1).intervals[0][0] > 0.5
    cells.run("limit", ("400", "2"))
    league = cells.run(cells.sources[-1])
    assert league.failures == {} and league.names[league.ranking[-1]] == "random"


def test_lesson_9_replacing_the_face_up_card_is_what_makes_the_mixture_win():
    view = Game.from_grids("4 ? ? ? / ? ? 1 ? / ? ? ? ?", OPPONENT, discard=0).take().view()
    assert bots.simple(view) == "swap A1"
    assert bots.greedy(view).removeprefix("swap ") in view.grid.face_down

    def tidy(view):
        move, shown = bots.greedy(view), view.grid.face_up
        covers = move.removeprefix("swap ") in view.grid.face_down
        if covers and view.hand <= 3 and max(shown.values(), default=0) >= 4:
            return f"swap {max(shown, key=shown.get)}"
        return move

    assert compare(tidy, bots.simple, games=300, seed=1).intervals[0][0] > 0.5


def test_lesson_10_each_hidden_card_moves_the_hump_right_and_widens_it():
    sums = [icepool.Deck(LAST_POOL).deal(hidden).sum() for hidden in range(1, 5)]
    for fewer, more in pairwise(sums):
        assert fewer.mean() < more.mean() and fewer.variance() < more.variance()


def test_lesson_10_who_is_doubled_after_waiting():
    def played(theirs, slot):
        """The opponent's mean sum, and how often each player is doubled."""
        rounds = []
        for seed in range(300):
            game = Game.from_grids(FINISHING, theirs, discard=2, seed=seed).take().swap(slot)
            while not game.scores:
                game.move(bots.greedy(game.view()))
            me, opponent = (game.review(seat=seat, round=1) for seat in (0, 1))
            rounds.append((opponent.sum, me.penalty != 0, opponent.penalty != 0))
        return [mean(column) for column in zip(*rounds, strict=True)]

    first, second = "1 -2 3 0 / 2 4 -1 ? / 0 1 0 ?", "1 -2 3 0 / 2 4 -1 0 / 0 1 0 ?"
    (sum_now, risk_now, _), (sum_later, risk_later, _) = played(first, "D3"), played(first, "C2")
    assert sum_later < sum_now - 1 and risk_later > risk_now
    assert played(second, "D3")[1] > 0.75
    _, mine, theirs = played(second, "C2")
    assert mine < 0.05 and theirs > 0.3


def test_lesson_10_the_last_turn_raises_the_risk_and_the_better_plan_changes(capsys):
    cells, risk = Cells(10), share(8 + a + b <= 15 for a, b in combinations(LAST_POOL, 2))
    assert cells.run("final_sum") == risk
    scores = cells.run("def play_out")
    assert isinstance(scores, Distribution) and list(scores) == [15, 30]
    assert scores[30] > risk + Fraction(1, 10)
    cells.run("gaps")
    cells.run("gaps", ("?", "0"))
    finish, wait, rash_finish, wise_wait = map(float, capsys.readouterr().out.split()[1::2])
    assert 0 < finish < wait - 2
    assert rash_finish > 10 and wise_wait < 0

    cells.run("turn.lost")
    *_, rash_finish, wise_wait = (float(lost[:-1]) for lost in capsys.readouterr().out.split()[2::3])
    assert rash_finish > wise_wait


@pytest.mark.parametrize(
    ("changes", "shares"),
    [
        ([], [69 / 149, 70 / 149]),
        ([("deck = full", "deck = tiny")], [1 / 4, 2 / 4]),
        ([("deck = full", "deck = tiny"), ("random.sample", "random.choices")], [2 / 5, 2 / 5]),
    ],
)
def test_the_rows_of_the_simulated_table(changes, shares, capsys):
    Cells(14).run("table", *changes)
    printed = [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()]
    assert printed == pytest.approx(shares, abs=0.007)


@pytest.mark.parametrize(
    ("changes", "bargains"),
    [
        ([], 27 / 63),
        ([("tempted = 0.3", "tempted = 0")], 1),
        ([("tempted = 0.3", "tempted = 0.9")], 30 / 150),
        ([("Rules().cards", "[0,5]")], 9 / 12),
    ],
)
def test_what_mina_holds(changes, bargains, capsys):
    Cells(15).run("held", *changes)
    assert float(capsys.readouterr().out.split()[-1]) == pytest.approx(bargains, abs=0.007)


def test_the_predictions_about_the_next_card_and_about_mina():
    assert asked("14.guess").answer == "after a high card, by a little"
    assert asked("15.guess").answer == "about 40%"


def test_the_bot_of_lesson_15_takes_as_its_fold_says():
    games = {top: Game.from_grids("9 ? ? ? / 9 ? ? ? / ? ? ? ?", OPPONENT, discard=top) for top in set(DECK)}
    taken = {top for top, game in games.items() if bots.simple(game.view()) == "take"}
    assert taken == {-2, -1, 0, 1, 2, 3, 9}
