"""Listening on a port, and what every page of ours has."""

import asyncio
import os
import sys
import webbrowser
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address
from socket import socket
from typing import Any

from markupsafe import Markup
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPHeaders
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application, OutputTransform, RequestHandler

from ..._base.errors import DojinError
from ..._base.text import current_language, in_every_language, languages, speaking, t
from ..._draw.pages import render
from ..._hosts.page import Assets, page_head

MOST_REQUEST_BYTES = 20_000
_FILES_WANTED, _SPARE_FILES = 4096, 24


class Server(HTTPServer):
    """A pupil costs one socket, and none idles. One too many is turned away, and tries again."""

    def initialize(self, app: Application, most: int) -> None:  # type: ignore[override]
        super().initialize(app, max_body_size=MOST_REQUEST_BYTES, idle_connection_timeout=10)
        self._most, self._streams = most, list[IOStream]()

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self._streams = [each for each in self._streams if not each.closed()]
        if len(self._streams) >= self._most:
            return stream.close()
        self._streams.append(stream)
        return super().handle_stream(stream, address)


class _Closing(OutputTransform):
    """Asks the browser to close. Tornado's own `no_keep_alive` would spoil a WebSocket's handshake."""

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers.setdefault("Connection", "close")  # a WebSocket's says "Upgrade"
        return status_code, headers, chunk


def most_connections() -> int:
    """On Windows tornado uses `select()`, and a 513th socket would stop the server for good."""
    if sys.platform == "win32":
        return 512 - _SPARE_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):  # macOS starts a program with 256
        if 0 <= soft < _FILES_WANTED:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (_FILES_WANTED if hard < 0 else min(_FILES_WANTED, hard), hard)
            )
    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return (_FILES_WANTED if soft < 0 else min(soft, _FILES_WANTED)) - _SPARE_FILES


def listen(ip: IPv4Address, ports: Sequence[int]) -> list[socket]:
    """On the first of these ports that is free."""
    for port in ports:
        try:
            return bind_sockets(port, str(ip), backlog=1024)
        except OSError as error:
            reason = os.strerror(error.errno or 0)
    raise DojinError(t("site.cannot_listen", place=f"{ip}:{ports[0]}", reason=reason))


def application(routes: Iterable[Any], **settings: Any) -> Application:
    # No log: the addresses stay on the teacher's screen, and no record of pupils is made.
    app = Application([("/assets/(.*)", Assets), *routes], log_function=lambda _: None, **settings)
    app.add_transform(_Closing)
    return app


def serve(
    app: Application, sockets: list[socket], visit: str | None, begin: Callable[[], None] = lambda: None
) -> None:
    """Until Ctrl+C. `visit` is an address to open in a browser."""

    async def run() -> None:
        Server(app, most_connections()).add_sockets(sockets)
        begin()
        if visit:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, visit)
        await asyncio.Event().wait()

    with suppress(KeyboardInterrupt):
        asyncio.run(run())


def template(name: str, /, **values: object) -> Markup:
    return render(f"_school/live/templates/{name}.html", **values)


class Page(RequestHandler):
    assets = "/assets"

    def language_or(self, default: str | None = None) -> str:
        asked = self.get_argument("language", "")
        return asked if asked in languages() else default or current_language()

    def show(
        self, language: str, title: str, body: Markup, socket: str | None = None, **look: object
    ) -> None:
        names = in_every_language("language.name")
        with speaking(language):
            head = page_head(self.assets, socket)
            page = template("page", title=title, head=head, body=body, look=look, languages=names)
        # Safari before 15.4 doesn't count the page's own socket as 'self'.
        sources = f"'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://{self.request.host} wss:"
        self.set_header("Content-Security-Policy", f"default-src {sources}; frame-ancestors 'self'")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")  # Back must not show the last pupil's page
        self.finish(str(page))
