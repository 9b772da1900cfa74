"""Playing puzzles, her own mistakes, and the ladder, all from the record."""

import pytest

from dojin_learn import Game, Rules, bots, language, puzzle
from dojin_learn._base.text import current_language
from dojin_learn._parts.board.ladder import Climb
from dojin_learn._parts.puzzles import PuzzlePart, Puzzles, as_choice
from dojin_learn._parts.puzzles.solving import LessonLink
from dojin_learn._parts.puzzles.tries import marks
from dojin_learn._work.work import Work

from ..engine.playing import play
from ..play.test_judging import BLUNDER, MINE, OTHER
from .boards import Hand, at_board

HOLDING = next(each for number in range(1, 20) if (each := puzzle(number)).view.phase == "drawn")
WRONG = next(move for move in HOLDING.view.legal_moves if move not in HOLDING.best)


def links(id):
    return LessonLink(f"<Lesson {id}>", f"lesson/{id}")


def solving(work, which=HOLDING):
    return Hand(PuzzlePart(work, current_language(), which, links))


def at_home(work):
    return Hand(Puzzles(work, current_language(), links))


def state(hand):
    return hand.page.select_one("[data-question]")["data-state"]


@pytest.mark.parametrize("code", ["en", "fa"])
def test_a_miss_then_the_best_move_and_a_new_page_knows_both(code):
    language(code)
    work = Work()
    hand = solving(work)
    assert (state(hand), sorted(hand.moves)) == ("open", sorted(HOLDING.view.legal_moves))
    assert not hand.page.select("[data-mark], .dj-puzzle-why, [data-do=reveal]")
    for nonsense in "draw", "", "swap A1,swap B1":
        hand.send("move", nonsense)
    hand.send("reveal")
    assert state(hand) == "open"
    hand.play(WRONG)
    assert state(hand) == "wrong" and not hand.page.select("[data-mark=best]")
    hand.play(HOLDING.best[-1])
    hand.send("move", WRONG)
    assert work.sheet.answers[f"puzzle.{HOLDING.number}", None].attempts == [WRONG, HOLDING.best[-1]]
    again = solving(work)
    assert (state(again), again.moves, marks(work.sheet)) == ("right", [], {HOLDING.number: "later"})
    assert len(again.page.select("[data-mark=best]")) == len(HOLDING.best)
    link = again.page.select_one(".dj-puzzle-why a")
    assert (link["href"], link.text) == (f"lesson/{HOLDING.lesson}", f"<Lesson {HOLDING.lesson}>")


def test_an_answer_that_was_shown_is_not_solved():
    work = Work()
    hand = solving(work)
    hand.press("hint")
    assert hand.text(".dj-penalty") and not hand.page.select("[data-do=hint]")
    hand.play(WRONG)
    hand.press("reveal")
    work.add("try", question=HOLDING.id, seed=None, text=HOLDING.best[0])  # from a tab left open
    assert (marks(work.sheet), state(solving(work))) == ({HOLDING.number: "shown"}, "wrong")


def test_home_has_the_days_puzzle_counts_what_is_solved_and_leads_on():
    work, today = Work(), puzzle()
    work.add("try", question="puzzle.99999", seed=None, text="draw")  # of a later release
    hand = at_home(work)
    hand.press("today")
    hand.play(today.best[0])
    assert "Solved: 1 of" in hand.text(".dj-note") and "1 of those at the first try" in hand.text(".dj-note")
    assert work.sheet.last_lesson == ""  # so home still leads on in her lesson
    hand.press("puzzle")
    assert hand.part.open.puzzle.number != today.number and state(hand) == "open"
    hand.press("list")
    assert [tile["data-value"] for tile in hand.page.select("[data-result=first]")] == [str(today.number)]
    work.begin(name="Omid")
    hand.send("list")
    assert not hand.page.select("[data-question], [data-result=first]")


def blundered(work, **options):
    game = Game.from_grids(MINE + "5", OTHER + "1", discard=12, draws=(9, 9), seed=1)
    work.boards.follow(game)
    return play(game, BLUNDER)


def own_mistake(hand):
    hand.press("own")
    while hand.page.select("[data-tick]"):
        hand.tick()


def test_her_mistake_comes_back_from_the_turns_first_choice_until_she_plays_it_well():
    work = Work()
    hand = at_home(work)
    own_mistake(hand)
    assert "No mistake of yours is waiting" in hand.text("[role=status]")
    game = blundered(work)
    own_mistake(hand)
    assert (sorted(hand.moves), state(hand)) == (["draw", "take"], "open")
    hand.play("take", "swap B1")
    assert (sorted(hand.moves), state(hand)) == (["draw", "take"], "wrong")
    hand.play("take", "swap D3", "clear")
    assert state(hand) == "right" and 'you chose "swap with A1"' in hand.text(".dj-puzzle-why")
    solved, later = hand.part.open.puzzle.id, at_home(work)
    own_mistake(later)
    assert later.part.open is None or later.part.open.puzzle.id != solved
    assert len(work.sheet.games) == 1 and game.scores


def test_a_class_deal_never_comes_back():
    work, game = Work(), Game("Sara", bots.simple, seed=3, class_deal=True)
    work.boards.follow(game)
    while not game.scores:
        game.move(bots.random(game.view()))
    assert game.review().mistakes()
    own_mistake(hand := at_home(work))
    assert not hand.page.select("[data-question]")


@pytest.mark.parametrize("code", ["en", "fa"])
def test_a_puzzle_becomes_a_choice_with_one_right_option(code):
    language(code)
    for each in map(puzzle, range(1, 41)):
        choice = as_choice(each)
        [right] = [at for at in range(len(choice.options)) if choice.check(f"#{at + 1}")]
        assert all(move[-2:] in choice.options[right] for move in each.best if move.startswith("swap"))
        assert 2 <= len(choice.options) <= 4 and choice.solution and "dj-face" in choice.figure


def ended(work, level, won):
    """The board of a one-round game against that level, which she won or lost."""
    for seed in range(100 * len(work.sheet.games), 10_000):
        mine = bots.greedy if won else bots.random
        game = Game("Sara", bots.level(level), rules=Rules(rounds=1), seed=seed)
        while not game.over:
            game.move(mine(game.view()))
        if (game.winners == (0,)) == won:
            return at_board(game, work)


def test_two_wins_in_three_games_bring_the_next_opponent_and_losses_do_not_take_it_away():
    work = Work()
    assert "Win one more game against Chick" in ended(work, 1, won=True).text(".dj-ladder")
    ended(work, 1, won=False)
    assert "Win 2 games out of three" in ended(work, 1, won=False).text(".dj-ladder")
    assert "Play Level 1: Chick" in ended(work, 1, won=True).text(".dj-ladder")
    ended(work, 1, won=False)
    hand = ended(work, 1, won=True)
    assert "You are ready for the next opponent. Play Level 2: Rabbit" in hand.text(".dj-ladder")
    hand.press("level")
    game = hand.part.game
    assert (game.players, game.rules, game.over) == (("Sara", "Rabbit"), Rules(rounds=1), False)
    hand.send("level", "3")  # a second click, or a forged one
    assert game.players[1] == "Rabbit"
    hand.press("sheet", "setup")
    assert hand.text("[name=kind1] option:-soup-contains('✓')") == "Level 1: Chick ✓"
    ended(work, 1, won=False)
    assert (Climb(work.sheet).beaten, Climb(Work().sheet).beaten) == (1, 0)
