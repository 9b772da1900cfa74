"""What lessons 11 and 12 say of their boards, and what makes the two checks parallel."""

from dojin_learn._course import catalogue
from dojin_learn._lesson import model
from dojin_learn._lesson.prediction import inner
from dojin_learn._lesson.question import look


def game_of(number):
    return next(block for block in catalogue.lesson(number).blocks if isinstance(block, model.Board)).game()


def test_plain_play_in_lesson_11_gives_the_score_that_its_ending_supposes():
    game = game_of(11).take().swap("D2")
    game.draw().discard().flip("C1").draw().discard().flip("B3")
    assert game.view().totals[0] == -12


def test_the_board_of_lesson_12_agrees_with_sara():
    game = game_of(12).take().swap("A3")
    assert sum(game.view().grids[0].face_up.values()) == 6
    assert game.clear().view().totals[0] == -18


def test_the_checks_ask_the_same_kinds_of_question_but_never_the_same_one():
    for before, after in zip(*(catalogue.lesson(number).asked() for number in (16, 17)), strict=True):
        first, second = ([inner(asked.make(seed)) for seed in range(20)] for asked in (before, after))
        assert (before.name, first[0].kind) == (after.name, second[0].kind)
        assert set(map(look, first)).isdisjoint(map(look, second))
