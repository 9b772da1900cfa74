"""The guided first round, and the pictures of stories."""

from random import Random

import pytest
from bs4 import BeautifulSoup

from dojin_learn._base.text import languages, plain, speaking
from dojin_learn._course import catalogue
from dojin_learn._lesson.model import Board
from dojin_learn._parts.lesson import part_for
from dojin_learn._parts.pages import steps_of
from dojin_learn._work.work import Work

from .boards import Hand

POINTED = "[data-mark=pointed], .dj-controls [data-primary][data-move]"


def first_board(code="en"):
    lesson = catalogue.lesson(0, code)
    return Hand(part_for(lesson, steps_of(lesson)[0].task, Work(), code))


def follow(hand, choose):
    """What the board said before each move."""
    said = []
    while not hand.part.game.over:
        (pointed,) = hand.page.select(POINTED)
        assert pointed["data-move"] in hand.part.game.view().legal_moves and not hand.mount.error
        said.append(hand.text(".dj-words"))
        hand.send("move", choose(pointed["data-move"]))
    return said


def test_following_the_guide_meets_each_rule_once_and_wins():
    hand = first_board()
    said = follow(hand, lambda move: move)
    rules = [
        "lowest sum wins",
        "highest sum starts",
        "Low cards",
        "must be swapped",
        "draw pile",
        "have to keep",
    ]
    rules += ["After you discard", "can keep", "needs one more", "count nothing", "doubled"]
    places = [[at for at, words in enumerate(said) if rule in words] for rule in rules]
    assert all(len(each) == 1 for each in places) and places == sorted(places)
    assert "You win" in hand.text(".dj-words") and not hand.page.select("[data-mark=pointed]")


@pytest.mark.parametrize("code", languages())
def test_any_other_move_is_played_and_the_guide_goes_on(code):
    hand, rng = first_board(code), Random(code)
    follow(hand, lambda _: rng.choice(hand.part.game.view().legal_moves))


def test_undo_brings_a_rule_back():
    hand = first_board()
    before = hand.text(".dj-words")
    hand.send("move", "flip C2")
    hand.send("undo")
    assert hand.text(".dj-words") == before


@pytest.mark.parametrize("id", ["00", "02"])
def test_a_lesson_that_opens_on_its_board(id):
    assert isinstance(steps_of(catalogue.lesson(id))[0].task, Board)


@pytest.mark.parametrize(
    ("id", "numbers"),
    [
        ("01.coldest", "0"),
        ("02.lift", "-3 0"),
        ("03.warmer", "-6° 5° 0"),
        ("04.diver", "0"),
        ("11.nights", "-11° 4° 0"),
        ("13.village", "-28 350 0"),
        ("13.qanat", "-6 -24 0"),
    ],
)
@pytest.mark.parametrize("code", languages())
def test_a_storys_picture_has_only_zero_and_what_the_story_gives(id, numbers, code):
    with speaking(code):
        picture = BeautifulSoup(catalogue.question(id).figure, "html.parser").select_one(".dj-story")
    assert plain(picture.get_text(" ")) == numbers and picture["aria-label"]
