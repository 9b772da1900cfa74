"""`dojin play`: the board alone, full screen. A game's address names it, so a reload finds it again."""

import secrets
from collections import OrderedDict
from collections.abc import Mapping
from ipaddress import IPv4Address

from ..._base.text import current_language, t
from ..._hosts.page import PartsSocket, slot
from ..._parts.board import Board
from ..._parts.part import Part
from ..._play.game import Game
from ..._work.work import Work
from ..network import invitation
from .serving import Page, application, listen, serve

PORTS = range(8866, 8886)
MOST_GAMES = 200  # past that, the one that was opened longest ago is forgotten


def play(ip: IPv4Address, port: int | None, *, dark: bool, browser: bool) -> None:
    sockets = listen(ip, PORTS if port is None else [port])
    port = sockets[0].getsockname()[1]
    routes = [("/", _Screen), ("/socket", _Socket)]
    address = f"http://{'127.0.0.1' if ip.is_unspecified else ip}:{port}/"
    print(invitation(ip, port), flush=True)
    app = application(routes, boards=OrderedDict(), theme="dark" if dark else "light")
    serve(app, sockets, address if browser else None)


class _Table(Page):
    def board(self) -> Part:
        boards: OrderedDict[str, Part] = self.settings["boards"]
        name = self.get_argument("game")[:40]
        if name not in boards:
            boards[name] = Board(Work(), current_language(), Game(), full_screen=True)
        boards.move_to_end(name)
        if len(boards) > MOST_GAMES:
            boards.popitem(last=False)
        return boards[name]


class _Screen(_Table):
    def get(self) -> None:
        if not self.get_argument("game", "").isalnum():
            return self.redirect(f"/?game={secrets.token_hex(8)}")
        board, look = self.board(), {"theme": self.settings["theme"], "full": True}
        return self.show(
            board.language, t("board.title"), slot("board", board), f"/socket?{self.request.query}", **look
        )


class _Socket(PartsSocket, _Table):
    def parts(self) -> Mapping[str, Part]:
        return {"board": self.board()}
