"""Two ways to use a board: through its events alone, and in a browser."""

from bs4 import BeautifulSoup

from dojin_learn import Game
from dojin_learn._base.text import current_language, plain
from dojin_learn._hosts.mount import Mount
from dojin_learn._parts.board import Board
from dojin_learn._parts.part import Event
from dojin_learn._work.work import Work

ENDING_MOVES = ["draw", "discard", "flip D3", "draw", "discard", "flip C3"]


def ending(draws=(12, 11), **options):
    """A round that ENDING_MOVES ends, with the sums 8 for the finisher and 6."""
    grids = "1 2 0 -1 / 2 0 1 -2 / 0 3 -1 ?3", "0 1 -1 0 / 1 -2 2 0 / 2 0 ?4 ?-1"
    return Game.from_grids(*grids, discard=9, draws=draws, seed=1, **options)


def words(node):
    """An element's text with ASCII digits and signs."""
    return " ".join(plain(node.get_text(" ")).split())


def at_board(game, work=None, **options):
    return Hand(Board(work or Work(), current_language(), game, **options))


class Hand:
    """Clicks a part as the script would, with no browser."""

    def __init__(self, part):
        self.part, self.downloads, self._parsed = part, [], (None, None)
        self.mount = Mount(part, self._draw)
        self._draw()

    def _draw(self):
        self.html = self.mount.html()

    @property
    def page(self):
        if self.html != self._parsed[0]:
            self._parsed = self.html, BeautifulSoup(self.html, "html.parser")
        return self._parsed[1]

    @property
    def moment(self):
        return self.page.select_one("[data-moment]")["data-moment"]

    @property
    def moves(self):
        return [control["data-move"] for control in self.page.select("[data-move]")]

    def text(self, selector):
        return " | ".join(map(words, self.page.select(selector)))

    def send(self, action, value="", **more):
        if download := self.mount.handle(Event(action, value, **more)):
            self.downloads.append(download)
        self._draw()

    def tick(self):
        self.send(self.page.select_one("[data-tick]")["data-tick"])

    def play(self, *moves):
        for move in moves:
            assert move in self.moves, (move, self.moves)
            self.send("move", move, moment=self.moment)

    def press(self, action, value=None):
        control = self.page.select_one(
            f'[data-do="{action}"]' + ("" if value is None else f'[data-value="{value}"]')
        )
        self.send(action, value=control.get("data-value", ""))

    def submit(self, action, **changes):
        """Send a form as it stands, but for `changes`. None takes a tick away."""
        form = {}
        for field in self.page.select(f'[data-submit="{action}"] :is(input, select)[name]'):
            if field.name == "select":
                form[field["name"]] = (field.select_one("[selected]") or field.option)["value"]
            elif field.get("type") != "checkbox" or field.has_attr("checked"):
                form[field["name"]] = field.get("value", "")
        assert form, f"no form for {action}"
        self.send(action, form={name: value for name, value in (form | changes).items() if value is not None})

    def start(self, **changes):
        if not self.page.select(".dj-setup"):
            self.press("sheet", "setup")
        self.submit("start", **changes)


def settle(scope):
    """Wait until the kernel has answered the last click."""
    board = scope.locator(".dj-felt").first
    board.wait_for()
    board.page.wait_for_function("!document.querySelector('.dj-waiting')")


def click(scope, *moves):
    """Click each move the instant that it appears."""
    for move in moves:
        scope.locator(f'[data-move="{move}"]').click()
    settle(scope)


def offered(scope):
    return sorted(scope.locator("[data-move]").evaluate_all("all => all.map(one => one.dataset.move)"))


def shown(scope, selector):
    return " | ".join(" ".join(plain(text).split()) for text in scope.locator(selector).all_inner_texts())


def cut_off(board):
    """The parts of a board that stick out of their frame."""
    return board.evaluate(
        """root => [...root.querySelectorAll(".dj-place, .dj-seat, .dj-tally, .dj-button, .dj-outlook")]
            .filter(part => {
                const own = part.getBoundingClientRect();
                const frame = part.parentElement.closest(".dj-seat, .dj-felt, .dj-pane, .dj-board");
                const { left, right, top, bottom } = frame.getBoundingClientRect();
                const out = [left - own.left, own.right - right, top - own.top, own.bottom - bottom];
                return own.width && Math.max(...out) > 1;
            })
            .map(part => part.className + " " + part.textContent)"""
    )
