"""The board and its parts in Chromium: in a real JupyterLab, or on a page where that makes no difference."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dojin_learn import Game, Rules, bots
from dojin_learn._parts.board import Board
from dojin_learn._work import handin
from dojin_learn._work.intake import take_file
from dojin_learn._work.record import Record
from dojin_learn._work.work import Work

from ..browsing import PATIENCE, Visitor, command
from ..hosts.serving import served
from .boards import click, cut_off, offered, settle, shown

IMPORTS = "from dojin_learn import Game, Rules, bots, language\nfrom dojin_learn._play.game import state_of\n"
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
expect.set_options(timeout=PATIENCE * 1000)


def boards(lab, page, *cells):
    """Run cells that each show a board."""
    lab.run(page, IMPORTS + cells[0], *cells[1:])
    page.locator(".dj-root").nth(len(cells) - 1).wait_for()
    return page.locator(".dj-root").all()


@pytest.fixture
def on_page(visitor):
    """Shows a game's board on a page, and gives the board."""

    def show(game, code="en", **options):
        visitor.page.goto(serving.enter_context(served(Board(Work(), code, game, **options))))
        return visitor.page.locator(".dj-root")

    with ExitStack() as serving:
        yield show


def in_kernel(page, code):
    """What code prints in the notebook's kernel."""
    return page.evaluate(
        """async ([kernel, code]) => {
            const run = kernel.requestExecute({ code });
            let printed = "";
            run.onIOPub = ({ content }) => { printed += content.text ?? content.evalue ?? ""; };
            await run.done;
            return printed.trim();
        }""",
        [page.evaluate_handle(KERNEL), code],
    )


def test_a_round_by_mouse_then_its_review_and_the_next_deal(on_page, visitor):
    page, (game, twin) = visitor.page, (Game("Sara", bots.greedy, seed=7) for _ in range(2))
    board = on_page(game, odds=True, coach=True)
    while not twin.scores:
        assert offered(page) == sorted(twin.legal_moves)
        if twin.view().turns == 4 and twin.view().phase == "choose":
            board.get_by_role("button", name="What should I do?").click()
            expect(board.locator("[data-move][data-mark=best]")).to_have_count(1)
        move = bots.simple(twin.view())
        click(board, move)
        twin.move(move)
    assert game.scores == twin.scores
    assert shown(board, ".dj-scores td + td b") == " | ".join(map(str, twin.totals))
    board.get_by_role("button", name="Step through every turn").click()
    expect(board.locator(".dj-now")).to_contain_text("Turn 1")
    assert offered(page) == []
    board.get_by_role("button", name="Close this turn").click()
    click(board, "deal")
    assert offered(page) == sorted(twin.deal().legal_moves)
    assert (visitor.errors, visitor.outside) == ([], [])


def test_a_round_by_keyboard_alone(lab, visitor):
    page, twin = visitor.page, Game("Sara", bots.simple, seed=7)
    [board] = boards(lab, page, 'game = Game("Sara", bots.simple, seed=7)\ngame.play()')
    cells = page.locator(".jp-Cell").count()

    def focused(name):
        return page.evaluate("name => document.activeElement.dataset[name]", name)

    board.locator("[data-move]").first.focus()
    for key, place in [
        ("d", "A1"),
        ("d", "A1"),
        ("ArrowRight", "B1"),
        ("ArrowDown", "B2"),
        ("ArrowLeft", "A2"),
    ]:
        page.keyboard.press(key)
        assert focused("place") == place
    page.keyboard.press("ArrowUp")
    while not twin.scores:
        move = bots.simple(twin.view())
        key = "Shift+Tab" if move == "discard" else "Tab"  # the piles come before the seats
        for _ in range(12):
            if focused("move") != move:
                page.keyboard.press(key)
        assert focused("move") == move
        page.keyboard.press("Enter" if twin.view().turns % 4 else "Space")
        settle(board)
        twin.move(move)
    assert in_kernel(page, "print(game.scores)") == str(twin.scores)
    assert focused("move") == "deal" and page.locator(".jp-Cell").count() == cells
    assert (visitor.errors, visitor.outside) == ([], [])


def test_double_quick_and_stale_clicks_on_two_boards_of_one_game(lab, visitor, tmp_path):
    page = visitor.page
    one, other = boards(lab, page, 'game = Game("Sara", "Ali", seed=7)\ngame.play()', "game.play()")

    def moves():
        settle(page)
        return in_kernel(page, "print(*state_of(game).record.moves, sep=',')").split(",")

    def in_one_instant(*selectors):
        page.evaluate(
            "all => all.map(one => document.querySelector(one)).forEach(control => control.click())",
            selectors,
        )

    in_one_instant('[data-move="flip A1"]', '[data-move="flip B1"]', '[data-move="flip C1"]')
    one.locator('[data-move="flip C1"]').dblclick()
    click(one, "flip D1")
    assert moves() == ["flip A1", "flip B1", "flip C1", "flip D1"]

    in_one_instant('[data-move="draw"]', '[data-move="take"]')
    one.locator('[data-move="discard"]').dblclick(delay=100)
    assert moves()[4:] == ["draw", "discard"]

    in_kernel(page, "game.flip('D3')")
    expect(other.locator("[data-move]")).to_have_count(2)
    in_one_instant('[data-move="take"]', "[aria-current] [data-place=B2]")  # quicker than the repaint
    assert moves()[7:] == ["take", "swap B2"]

    # A click that waits behind a cell is refused if that cell has played on.
    go_on = tmp_path / "go-on"
    page.evaluate(
        f"code => void {KERNEL}.requestExecute({{ code }})",
        "import os, time\nfrom dojin_learn._hosts.notebook import notebook_work\n"
        "with notebook_work().lock:\n    game.draw()\n"
        f"    while not os.path.exists({str(go_on)!r}): time.sleep(0.02)\n    game.swap('A1')",
    )
    other.locator('[data-move="swap A2"]').click()
    go_on.touch()
    click(other, "draw")
    assert moves()[9:] == ["draw", "swap A1", "draw"]
    expect(one.locator("[data-move]")).to_have_count(13)
    assert visitor.errors == []


@pytest.mark.parametrize("code", ["en", "fa"])
def test_a_round_in_sums_mode_with_right_and_wrong_answers(on_page, visitor, code):
    page, twin = visitor.page, Game("Sara", bots.simple, rules=Rules.integers(), seed=5)
    board = on_page(Game("Sara", bots.simple, rules=Rules.integers(), seed=5), code, sums=True)
    box, typed = board.locator("input[name=answer]"), 0
    own_digits = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹" if code == "fa" else "0123456789")

    def answer(number):
        expect(box).to_be_focused()
        page.keyboard.type(str(number).translate(own_digits))
        page.keyboard.press("Enter")
        settle(board)

    while offered(board) != ["deal"]:
        if offered(board):
            move = bots.simple(twin.view())
            click(board, move)
            twin.move(move)
            continue
        if box.count():
            right = eval(shown(board, "form .dj-equation").rstrip("= ").replace("×", "*"))
            typed += 1
            if typed % 4 == 1:
                answer(right + 1)
                expect(board.locator("[data-correct=no]")).not_to_be_empty()
                answer(right + 2)
                expect(board.locator(".dj-clue")).to_be_visible()
            answer(right)
        else:
            options = [int(option) for option in shown(board, ".dj-quiz form button").split("|")]
            best = (min if twin.scores else max)(options)
            board.locator(".dj-quiz form button").nth(options.index(best)).click()
            settle(board)
        expect(board.locator("[data-correct=yes]")).to_be_visible()
        expect(board.locator(".dj-drawing > *").first).to_be_visible()
        if board.locator("[data-do=next]").count():
            board.locator("[data-do=next]").click()
            settle(board)
    assert typed > 5 and shown(board, ".dj-scores td + td b") == " | ".join(map(str, twin.totals))
    assert board.evaluate(MINUS_SIDES) == ["left"]
    assert code == "en" or not re.search(r"(?<![A-D])[0-9]", board.inner_text())
    assert (visitor.errors, visitor.outside) == ([], [])


MINUS_SIDES = """root => {
    const sides = new Set(), texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const left = (node, at) => {
        const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        return range.getBoundingClientRect().left;
    };
    while (texts.nextNode()) {
        for (const { index } of texts.currentNode.data.matchAll(/−\\p{Nd}/gu)) {
            sides.add(left(texts.currentNode, index) < left(texts.currentNode, index + 1) ? "left" : "right");
        }
    }
    return [...sides];
}"""


def test_set_up_save_open_and_hand_in_without_code(on_page, visitor, tmp_path):
    page, seed = visitor.page, 2**64 + 1  # too long for a number in JavaScript
    board = on_page(game := Game())

    def downloaded(name):
        with page.expect_download() as download:
            board.get_by_role("button", name=name).click()
        return Path(download.value.path()).read_text(encoding="utf-8")

    board.get_by_role("button", name="New game").click()
    board.get_by_label("Name of Player 1").fill("<b>سارا</b>")
    board.get_by_label("Player 3", exact=True).select_option("expert")
    board.get_by_label("Class deal").check()
    board.get_by_role("button", name="Start").click()
    expect(board.locator(".dj-alert")).to_contain_text("needs the seed")
    board.locator("[name=seed]").fill(str(seed))
    board.get_by_role("button", name="Start").click()
    expect(board.locator(".dj-name")).to_have_text(["<b>سارا</b>", "Simple", "Expert"])
    click(board, "flip A1", "flip B1", "draw")
    saved = downloaded("Save game")
    assert json.loads(saved)["seed"] == seed == game.seed

    board.get_by_role("button", name="Hand in").click()
    handed = handin.read(downloaded("Download my hand-in").encode())
    take_file(record := Record(), handed, "sara.json")
    (pupil,) = record.roster.named(handed.name)
    assert [kept.saved for kept in record.sheet(pupil).games] == [json.loads(saved)]

    Game("Mina", "Ali", seed=3).flip("A1").save(tmp_path / "other.json")
    with page.expect_file_chooser() as chooser:
        board.get_by_role("button", name="Open file").click()
    chooser.value.set_files(tmp_path / "other.json")
    expect(board.locator(".dj-name")).to_have_text(["Mina", "Ali"])
    board.get_by_label("Language").select_option("fa")
    expect(board.locator(".dj-block").first).to_have_attribute("dir", "rtl")
    assert (visitor.errors, visitor.outside) == ([], [])


def test_six_players_fit_at_1024_pixels_and_the_dark_theme_is_followed(lab, browser):
    visitor = Visitor(browser, 1024, 768)
    page = visitor.page
    six = 'Game("Mohammad Reza Shajarian-Tehrani", *[bots.simple] * 5, seed=7).flip("A1", "B1")'
    for board in boards(lab, page, f"{six}.play(odds=True)", f'language("fa")\n{six}.play(odds=True)'):
        assert cut_off(board) == [] and board.locator(".dj-felt").bounding_box()["height"] < 768 - 120
        assert board.locator(".dj-seat .dj-place").first.bounding_box()["width"] >= 40
    try:
        command(page, "apputils:change-theme", theme="JupyterLab Dark")
        expect(board.locator("[data-do=save]")).to_have_css("background-color", "rgb(24, 27, 31)")
    finally:
        command(page, "apputils:change-theme", theme="JupyterLab Light")
        expect(board.locator("[data-do=save]")).to_have_css("background-color", "rgb(255, 255, 255)")
        visitor.close()


def test_cards_and_piles_play_a_round_a_replay_steps_and_a_position_drives_interact(lab, visitor):
    page, twin = visitor.page, Game("Sara", bots.simple, seed=7)
    lab.run(
        page,
        "from ipywidgets import HBox, interact\nfrom dojin_learn import Game, bots, odds, widgets\n"
        'game = Game("Sara", bots.simple, seed=7)\n'
        "HBox([widgets.Cards(game), widgets.Piles(game), widgets.Odds(game)])",
        "replay = widgets.Replay(Game(bots.simple, bots.greedy, seed=1).finish())\nreplay",
        'grids = "7 ? ? ? / 7 ? ? ? / ? ? ? ?", "? ? ? ? / ? ? ? ? / ? ? ? ?"\n'
        "position = widgets.Position(*grids, discard=4)\n"
        "interact(lambda view: print(odds.next_draw(view)[7].working), view=position);",
    )
    table, replay, position = (page.locator(".jp-Cell-outputArea").nth(cell) for cell in range(3))
    expect(position).to_contain_text("8 of the 147")
    while not twin.scores:
        move = bots.simple(twin.view())
        click(table, move)
        twin.move(move)
    assert in_kernel(page, "print(game.scores)") == str(twin.scores) and cut_off(table) == []
    click(table, "deal")
    expect(table.locator("[data-move]")).to_have_count(12)

    for name, turn, face_up in [("Forward", 1, 2), ("Forward", 2, 4), ("Back", 1, 2)]:
        replay.get_by_role("button", name=name).click()
        expect(replay.get_by_role("slider")).to_have_value(str(turn))
        expect(replay.locator(".dj-seat .dj-back")).to_have_count(24 - face_up)
    replay.get_by_role("slider").fill("9")
    expect(replay).to_contain_text("step 9 of")
    assert in_kernel(page, "print(replay.turn, replay.view.turns); replay.turn = replay.last - 2") == "9 7"
    expect(replay).not_to_contain_text("step 9 of")
    replay.get_by_role("button", name="Play", exact=True).click()
    expect(replay).to_contain_text("The winner is")

    position.get_by_role("button", name="A3, face down").first.click()
    position.get_by_role("button", name="Card 7", exact=True).click()
    expect(position).to_contain_text("7 of the 146")
    assert (visitor.errors, visitor.outside) == ([], [])


def test_replies_and_reasons_stay_in_sight(on_page, visitor):
    page = visitor.page
    page.set_viewport_size({"width": 390, "height": 720})
    board = on_page(Game("Sara", bots.simple, seed=7), sums=True)
    click(board, "flip A1", "flip B1")
    for wrong in "77", "78":
        board.locator("[name=answer]").fill(wrong)
        page.keyboard.press("Enter")
        settle(board)
    expect(board.locator(".dj-clue")).to_be_in_viewport(ratio=0.99)

    game = Game("Sara", *[bots.simple] * 3, seed=3)
    while not game.scores:
        game.move(bots.random(game.view()))
    board = on_page(game, full_screen=True)
    board.locator("[data-do=close]").click()
    board.get_by_role("button", name="See this turn").first.click()
    expect(board.get_by_role("button", name="Back")).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size({"width": 1280, "height": 720})
    expect(board).not_to_have_attribute("data-narrow", "")
    reason, cards = (board.locator(part).first.bounding_box() for part in (".dj-now", ".dj-seat"))
    assert reason["y"] + reason["height"] < cards["y"]
