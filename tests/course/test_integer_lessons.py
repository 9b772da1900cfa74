"""Lessons 0 to 4: answers worked by hand, and what their prose promises about their games."""

import json
import re

import pytest

from dojin_learn import bots
from dojin_learn._base.text import languages, plain, speaking
from dojin_learn._course import catalogue

from .test_questions import CASES

RELEASED = [id for id in json.loads((CASES / "questions-v1.json").read_bytes()) if "*" not in id]

ANSWERS = {
    0: "I must swap it for one of my cards|Omid|21|43|22|52|16|18|Nika|13",
    1: "-9|-2|-8 < -5|7|9|-10, -4, -1, 0, 3, 6|-1|-11, -7, -3, 0, 2|-5",
    2: "-2|5|-3|-4|52|-1|3|14",
    3: "It will go up|22|-7|5|-4|17|Only Omid|11|8",
    4: "Sara|-14|-12|4|15|-8|-6|-15|-10",
}
MISTAKES_EACH = {  # how many different mistakes every question of a generator answers
    "00.swap": 1, "00.column": 2, "00.score": 1, "01.best": 2, "01.five_cards": 3, "01.mirror": 2,
    "02.mixed": 3, "02.negatives": 3, "02.row": 4, "02.hidden": 2,
    "03.minus_negative": 2, "03.minus_positive": 3, "03.change": 2, "03.column": 2,
    "04.twice": 3, "04.times": 3, "04.negative_times": 3, "04.score": 2,
}  # fmt: skip


def game_of(lesson, name):
    return next(block for block in catalogue.lesson(lesson).blocks if block.name == name).game()


@pytest.mark.parametrize("lesson", ANSWERS)
def test_answers(lesson):
    found = [plain(catalogue.question(id).answer_text) for id in RELEASED if id.startswith(f"{lesson:02}.")]
    assert found == ANSWERS[lesson].split("|")


@pytest.mark.parametrize(
    ("id", "wrong", "english", "persian"),
    [
        ("00.second_picture", "60", "minus signs left off", "نادیده"),
        ("02.second_picture", "60", "minus signs left off", "نادیده"),
        ("02.up", "-9", "added the sizes", "اندازه‌ها را جمع"),
        ("02.down", "3", "Two minuses", "منفی در منفی"),
        ("03.take_away", "18", "doesn't always lower", "همیشه"),
        ("01.lower", "-1", "compared the sizes", "اندازه"),
        ("01.swap", "-6", "the lower card", "کوچک‌تر"),
        ("01.challenge", "-4", "it is even", "زوج"),
        ("01.challenge", "-6", "it is even", "زوج"),
        ("02.lift", "5", "comes down", "پایین می‌آید"),
        ("02.lift", "11", "second trip", "حرکت دوم"),
        ("02.lift", "2", "not on the ground floor", "نه از همکف"),
        ("03.warmer", "1", "past zero", "از صفر گذشته"),
        ("03.warmer", "-1", "added the two temperatures", "دو دما"),
    ],
)
def test_the_courses_mistakes_get_their_own_answers(id, wrong, english, persian):
    for code, words in (("en", english), ("fa", persian)):
        with speaking(code):
            result = catalogue.question(id).check(wrong)
        assert not result.correct
        assert words in result.message


@pytest.mark.parametrize(
    ("id", "story"),
    [
        ("01.swap", "left to right: -8, -6, -4, -1."),
        ("02.lift", "From -3, jumps of"),
        ("03.warmer", "From -6, jumps of"),
    ],
)
def test_a_worked_picture_shows_the_numbers_of_its_story(id, story):
    assert story in plain(catalogue.question(id).solution_figure)


def test_a_cleared_column_is_gone_from_its_picture():
    assert ">7<" in catalogue.question("00.first_picture").figure
    assert ">7<" not in catalogue.question("00.cleared").figure


@pytest.mark.parametrize("id", MISTAKES_EACH)
def test_generators_keep_their_mistakes_apart(id):
    questions = [catalogue.question(id, seed) for seed in range(200)]
    assert min(len(question.wrong_answers) for question in questions) >= MISTAKES_EACH[id]
    assert len({(question.prompt, question.figure, question.options) for question in questions}) >= 20


@pytest.mark.parametrize(
    ("id", "answer"),
    [
        ("00.score", lambda own, other: own if own < other else 2 * own),
        ("04.score", lambda own, other: own if own < other else 2 * own),
        ("02.hidden", lambda before, after: after - before),
        ("03.change", lambda new, old: new - old),
        ("01.mirror", lambda card: -card),
    ],
)
def test_a_generated_answer_follows_from_the_numbers_in_its_prompt(id, answer):
    for code in languages():
        with speaking(code):
            for question in (catalogue.question(id, seed) for seed in range(50)):
                numbers = map(int, re.findall(r"-?\d+", plain(question.prompt)))
                assert int(plain(question.answer_text)) == answer(*numbers)


def test_lesson_3_has_a_column_to_clear_on_the_first_turn():
    game = game_of(3, "game").take().swap("A3")
    assert game.view().grid.sum - game.clear().view().grids[0].sum == 24


def test_lesson_3_then_offers_a_column_to_keep():
    game = game_of(3, "my_sums").take().swap("A3")
    assert game.legal_moves == ("clear", "keep")
    assert game.view().grid.face_up["A1"] == -4


def test_finishing_at_once_hurts_in_lesson_4s_first_game_and_waiting_is_better():
    game = game_of(4, "game").draw().discard().flip("D2")
    assert game.scores == ((20, 7),)
    game.undo().undo().undo()
    while not game.over:
        game.move(bots.simple(game.view()) if game.view().finisher else _wait(game))
    assert game.scores[0][0] < 20


def _wait(game):
    return {"choose": "draw", "drawn": "swap A2"}[game.view().phase]


def test_doubling_wins_lesson_4s_second_game():
    game = game_of(4, "my_sums").draw().discard().flip("D2")
    assert [grid.sum for grid in game.view().grids] == [-6, -9]
    assert (game.scores, game.winners) == (((-12, -9),), (0,))
