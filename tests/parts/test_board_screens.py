"""The board on a phone, a laptop and a projector, and for a screen reader."""

from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dojin_learn import Game, Rules, bots
from dojin_learn._parts.board import Board, Cards, Piles, Position, Replay
from dojin_learn._work.work import Work

from ..browsing import Visitor
from ..hosts.serving import served
from .boards import ENDING_MOVES, click, cut_off, ending, offered, settle

TEAMS = [f"Team {name}" for name in ("Blue Dragons", "Blue Dolphins", "Red Tigers")]
TEAMS += [f"Team {name}" for name in ("Green Turtles", "Golden Eagles", "Golden Lions")]
OUT_OF_VIEW = """(all) => all.filter((node) => {
    const { top, left, bottom, right } = node.getBoundingClientRect();
    return Math.min(top, left, innerHeight - bottom, innerWidth - right) < -1;
}).map((node) => node.className)"""


@contextmanager
def screen(browser, size, *parts, **options):
    visitor = Visitor(browser, *size, reduced_motion="reduce", **options)
    with served(*parts) as url:
        visitor.page.goto(url)
        visitor.page.locator("[style*='--dj-room']").first.wait_for(state="attached")
        yield visitor.page
        assert (visitor.errors, visitor.outside) == ([], [])
        visitor.close()


def in_view(page, selector):
    assert page.locator(selector).count()
    return page.locator(selector).evaluate_all(OUT_OF_VIEW) == []


def letters(page, selector):
    sizes = page.locator(selector).evaluate_all("all => all.map(node => getComputedStyle(node).fontSize)")
    return min(float(size.removesuffix("px")) for size in sizes)


def opened(*players):
    game = Game(*players, seed=7)
    while game.view().phase == "opening":
        game.flip("A1", "B1")
    return game


@pytest.mark.parametrize(("players", "code"), [(2, "fa"), (3, "en"), (4, "fa"), (5, "fa"), (6, "en")])
def test_a_phone_shows_the_movers_cards_the_piles_and_the_message_at_once(browser, players, code):
    board = Board(Work(), code, opened(*TEAMS[:players]))
    with screen(browser, (390, 720), board, has_touch=True, is_mobile=True) as page:
        for move in ("draw", "swap D3", "take"):
            page.locator(f'[data-move="{move}"]').tap()
            settle(page)
            assert in_view(page, ".dj-top, .dj-felt") and page.evaluate("scrollY") == 0
        box = page.locator("[data-move]").first.bounding_box()
        assert min(box["width"], box["height"]) >= 44 and cut_off(page.locator(".dj-root")) == []
        page.locator("[data-value=odds]").tap()
        settle(page)
        assert in_view(page, ".dj-odds, [data-move]")


def test_a_laptop_shows_a_refusal_and_a_rounds_end_wherever_it_was_scrolled(browser):
    def broken(view):
        return bots.simple(view) if view.phase == "opening" else 1 / 0

    games = Game("Sara", broken, seed=7).flip("B1"), ending()
    with screen(browser, (1280, 720), *(Board(Work(), "en", game, odds=True) for game in games)) as page:
        for part, moves, news in [
            (0, ["flip C1", "draw", "swap A3"], ".dj-alert"),
            (1, ENDING_MOVES, ".dj-penalty"),
        ]:
            board = page.locator(f'[data-part="{part}"]')
            click(board, *moves[:-1])
            last = board.locator(f'[data-move="{moves[-1]}"]')
            page.evaluate("document.body.style.paddingBottom = '100vh'")
            last.evaluate("card => card.scrollIntoView()")
            last.click()
            expect(board.locator(news)).not_to_be_empty()
            assert in_view(board, news)


@pytest.mark.parametrize(("size", "least"), [((1280, 720), 14), ((1920, 1080), 21)])
def test_a_projector_tells_six_long_names_apart_and_has_large_slot_labels(browser, size, least):
    with screen(browser, size, Board(Work(), "en", opened(*TEAMS), full_screen=True)) as page:
        clipped = (
            "all => all.filter(n => n.scrollHeight > n.clientHeight + 4 || n.scrollWidth > n.clientWidth)"
        )
        for _ in ("beside New game", "alone"):
            assert page.locator(".dj-name, .dj-felt").evaluate_all(clipped) == []
            assert letters(page, ".dj-face-label") >= least and letters(page, ".dj-name") >= 1.25 * least
            assert in_view(page, ".dj-seat") and cut_off(page.locator(".dj-root")) == []
            page.locator("[data-value=setup]").click()
            click(page, "draw", "swap A1")


def test_a_half_filled_form_outlives_a_click_on_a_card(browser):
    with screen(browser, (1280, 720), Board(Work(), "en", Game(seed=7), full_screen=True)) as page:
        page.get_by_label("Player 3", exact=True).select_option("person")
        page.get_by_label("Name of Player 3").fill("Mina")
        page.get_by_label("My sums").check()
        click(page, "flip A1", "flip B1")
        expect(page.get_by_label("Name of Player 3")).to_have_value("Mina")
        expect(page.get_by_label("My sums")).to_be_checked()
        expect(page.locator(".dj-chairs select:visible")).to_have_count(4)


def test_a_second_enter_after_a_sum_plays_no_move(browser):
    grids = "-10 1 ? ? / -10 ? ? ? / 4 ? ? ?", "5 6 ? ? / ? ? ? ? / ? ? ? ?"
    game = Game.from_grids(*grids, discard=-10, rules=Rules.integers())
    with screen(browser, (390, 720), Board(Work(), "en", game, sums=True)) as page:
        click(page, "take", "swap A3")
        for answer in ("-14", "30"):
            assert in_view(page, ".dj-quiz input:focus")
            page.keyboard.type(answer)
            for _ in range(2):
                page.keyboard.press("Enter")
                settle(page)
        assert offered(page) == ["clear", "keep"] and in_view(page, ".dj-drawing, [data-move]")
        assert letters(page, ".dj-drawing *:text-matches('[0-9]')") >= 10


@pytest.mark.parametrize(("code", "theme"), [("en", "dark"), ("fa", "light")])
def test_axe_finds_nothing_serious(browser, code, theme):
    work, game, ended = Work(), opened("Sara", bots.simple), ending()
    for move in ENDING_MOVES:
        ended.move(move)
    parts = [
        Board(work, code, game, odds=True, coach=True),
        Board(work, code, ended),
        Board(work, code, ending().take().swap("A1"), sums=True),
        Cards(work, code, game),
        Piles(work, code, game),
        Replay(work, code, ended),
        Position(work, code, ending()),
    ]
    with screen(browser, (1100, 900), *parts) as page:
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        page.evaluate("document.body.style.background = 'var(--dj-paper)'")
        for part, sheet in enumerate(["setup", "rules", "handin"]):
            page.locator(f'[data-part="{part}"] [data-value={sheet}]').click()
        page.locator("[data-do=coach]").click()
        page.locator("[data-do=pick]").first.click()
        settle(page)
        found = Axe().run(page).response["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []
