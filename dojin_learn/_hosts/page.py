"""The web host of parts, on tornado. `script/page.js` is its other end.

A page holds `page_head(...)` at the start of its body and a `slot(name, part)` for each part. The page sends
numbered events. It gets `parts`, the HTML that has changed, and `done`, the number of its last event handled.
With `held`, the later ones are waiting on the server. With `go`, it leaves once all of them are answered.
"""

import gzip
import json
import secrets
import time
from asyncio import Future, sleep
from collections import OrderedDict
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any

from markupsafe import Markup
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from .._base.digest import digest
from .._base.text import t
from .._draw.styles import FONT
from .._draw.tags import h, joined, tag
from .._parts.part import Download, Event, Part
from . import assets
from .mount import MOST_MESSAGE_BYTES, Mount, event_in

EVENTS_A_SECOND, EVENTS_AT_ONCE = 60, 300  # a running experiment sends 16 a second
MOST_PAGES = 10_000  # whose last event is remembered
LONGEST_SILENCE = 180  # seconds; a page in the background still speaks once a minute
PING, LONGEST_LAG = 4, 10  # seconds; a browser answers a ping even from the background
REST = 3  # times as long as a costly event took, for which its page then waits while the others go on
_COSTLY = 0.015  # seconds
_BAD_MESSAGE, _TOO_FAST = 1008, 1013  # WebSocket's codes for closing
_RUN = secrets.token_hex(8)
_last_events: OrderedDict[str, int] = OrderedDict()


def page_head(assets_url: str, socket_url: str | None = None) -> Markup:
    """The styles and, with a socket, the script and its notices. `Assets` answers under `assets_url`."""
    script, styles = (
        f"{assets_url.rstrip('/')}/{name}?v={_version()}" for name in ("script.js", "styles.css")
    )
    link = tag("link", rel="stylesheet", href=styles).removesuffix("</link>")
    if socket_url is None:  # the next page needs the script, and the pupil is still typing her name
        return link + tag("link", rel="prefetch", href=script).removesuffix("</link>")
    words = {"data_offline": t("hosts.offline"), "data_silence": t("hosts.silent_server")}
    words["data_lost"] = t("hosts.lost")
    return joined(
        link,
        tag("script", src=script, data_socket=socket_url, **words),
        tag("p.alert.too-old", h("hosts.too_old")),
        tag("div.alert.offline", role="alert"),
    )


def slot(name: str, part: Part) -> Markup:
    """A part's place in a page, with its first drawing."""
    mount = Mount(part)
    mount.close()
    return tag("div.root", mount.html(), data_part=name)


class PartsSocket(WebSocketHandler):
    """One open page. Tornado lets in only pages of the same origin. Put it before a Jupyter base class."""

    pause = 0.05  # seconds for which changes from elsewhere are gathered into one message
    repeats_safely = False  # `handle` knows by `click` an event that an earlier process has applied
    only_listens = False  # the page's events are handled, and it is shown nothing
    click = ""  # names the event that is being handled
    _has_lost = False  # an event of the page's found no part, and the page has yet to be told
    mounts: dict[str, Mount]
    _held: list[tuple[str, int, Event, bool]]
    _answered: float  # when the page last spoke, or answered a ping

    def parts(self) -> Mapping[str, Part]:
        """The page's parts by the names of their slots. To turn a page away, call `go` and return none."""
        raise NotImplementedError

    def handle(self, name: str, event: Event) -> Download | None:
        """Pass an event to its part. The page hears only once this returns, so work can be saved here."""
        return self.mounts[name].handle(event)

    def save(self) -> None:
        """Called before the page is shown anything, and after all the events that came together."""

    def holds_events(self) -> bool:
        """Whether events must wait for `release_events`."""
        return False

    def release_events(self) -> None:
        if self._held and not self.holds_events():
            held, self._held = self._held, []
            for each in held:
                self._apply(*each)
            self._send()

    def drop_parts(self) -> None:
        """From now on the page is shown nothing, and its events do nothing."""
        for mount in self.mounts.values():
            mount.close()
        self.mounts, self._held = {}, []

    @property
    def is_live(self) -> bool:
        """False within seconds of its Wi-Fi dropping, which closes no socket."""
        return time.monotonic() - self._answered < LONGEST_LAG

    def go(self, url: str) -> None:
        """Send the page elsewhere."""
        self.save()
        self._write({"go": url})

    def redraw(self, *names: str) -> None:
        """Draw these parts again soon, or all of them. Any thread may call it."""
        self._loop.add_callback(self._mark, names or tuple(self.mounts))

    def open(self, *args: str, **kwargs: str) -> None:
        self.mounts = {}
        self._page = self.get_query_argument("page", "")[:40] or secrets.token_hex(8)
        self._loop, self._due = IOLoop.current(), False
        self._sending: Future[None] | None = None
        self._shown: dict[str, int] = {}  # hashes, since 300 pupils' HTML would take room
        self._stale: set[str] = set()
        self._heard, self._allowance = time.monotonic(), float(EVENTS_AT_ONCE)
        self._answered = self._heard
        self._held = []
        self._watch = PeriodicCallback(self._check_line, min(PING, LONGEST_SILENCE) * 1000)
        self._watch.start()
        self.set_nodelay(True)
        for name, part in self.parts().items():
            self.mounts[name] = Mount(part, partial(self.redraw, name))
        self._stale.update(self.mounts)
        self._send(run=_RUN)

    async def on_message(self, text: str | bytes) -> None:
        if not self._in_time():
            return self.close(_TOO_FAST)
        try:
            message = json.loads(text)
            if message == {}:
                return self._send()
            name, number, event = message["part"], message["number"], event_in(message)
            if not (isinstance(name, str) and isinstance(number, int)):
                raise ValueError(name, number)
        except (ValueError, TypeError, KeyError, RecursionError):
            return self.close(_BAD_MESSAGE)
        # An event that first went to an earlier process may have been applied and saved there.
        applies = self.repeats_safely or message.get("run", _RUN) == _RUN
        if self._held or self.holds_events():
            if len(self._held) >= EVENTS_AT_ONCE:
                return self.close(_TOO_FAST)
            self._held.append((name, number, event, applies))
            return self._send()
        start = time.thread_time()
        file = self._apply(name, number, event, applies)
        cost = time.thread_time() - start
        await sleep(0)  # for other pages' events, so that one save serves them all
        start = time.thread_time()
        self._send(**{"download": file._asdict()} if file else {})
        cost += time.thread_time() - start
        if cost > _COSTLY:  # tornado reads this page's next message only then
            await sleep(cost * REST)
        return None

    def on_pong(self, data: bytes) -> None:
        self._answered = time.monotonic()

    def on_close(self) -> None:
        if hasattr(self, "mounts"):  # it was opened
            self._watch.stop()
            self.drop_parts()

    @property
    def max_message_size(self) -> int:
        return MOST_MESSAGE_BYTES

    def get_compression_options(self) -> dict[str, Any]:
        # Tornado takes the window's size from the offer alone. zlib's own would cost 260 kB for each page.
        if "permessage-deflate" in self.request.headers.get("Sec-WebSocket-Extensions", ""):
            self.request.headers["Sec-WebSocket-Extensions"] = "permessage-deflate; server_max_window_bits=12"
        return {"compression_level": 3, "mem_level": 4}

    def _apply(self, name: str, number: int, event: Event, applies: bool) -> Download | None:
        if number <= _last_events.get(self._page, 0):
            return None
        _remember(self._page, number)
        if name not in self.mounts or not applies:
            self._has_lost = True
            return None
        self.click = f"{self._page} {number}"
        self._stale.add(name)
        return self.handle(name, event)

    def _in_time(self) -> bool:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._heard) * EVENTS_A_SECOND, EVENTS_AT_ONCE) - 1
        self._heard = self._answered = now
        return self._allowance >= 0

    def _check_line(self) -> None:
        if time.monotonic() - self._heard > LONGEST_SILENCE:
            return self.close()
        with suppress(WebSocketClosedError):
            self.ping()
        return None

    def _mark(self, names: tuple[str, ...]) -> None:
        self._stale.update(names)
        if not self._due:
            self._due = True
            self._loop.call_later(self.pause, self._catch_up)

    def _catch_up(self) -> None:
        self._due = False
        if self._sending and not self._sending.done():  # a slow page gets the latest, not a queue
            self._mark(())
        elif parts := self._changes():
            self._send(parts)

    def _changes(self) -> dict[str, str]:
        self.save()
        stale, self._stale = set() if self.only_listens else self._stale, set()
        drawn = {name: str(mount.html()) for name, mount in self.mounts.items() if name in stale}
        changed = {name: html for name, html in drawn.items() if self._shown.get(name) != hash(html)}
        self._shown.update((name, hash(html)) for name, html in changed.items())
        return changed

    def _send(self, parts: dict[str, str] | None = None, /, **more: object) -> None:
        if self._held:
            more["held"] = True
        if self._has_lost:
            more["lost"], self._has_lost = True, False
        self._write({"parts": parts or self._changes(), "done": _last_events.get(self._page, 0), **more})

    def _write(self, message: dict[str, object]) -> None:
        with suppress(WebSocketClosedError):
            self._sending = self.write_message(
                json.dumps(message, ensure_ascii=False).encode(errors="replace")
            )
            self._sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())


def _remember(page: str, number: int) -> None:
    _last_events[page] = number
    _last_events.move_to_end(page)
    if len(_last_events) > MOST_PAGES:
        _last_events.popitem(last=False)


class Assets(RequestHandler):
    """The script, the styles and the font. Route it as `assets_url + "/(.*)"`."""

    def get(self, name: str) -> None:
        if name not in _files():
            raise HTTPError(404)
        kind, content, packed = _files()[name]
        self.set_header("Content-Type", kind)
        self.set_header("Cache-Control", "max-age=31536000, immutable")  # their addresses hold a version
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            content = packed
        self.write(content)


@cache
def _files() -> dict[str, tuple[str, bytes, bytes]]:
    files = {
        "script.js": ("text/javascript; charset=utf-8", f"(() => {{\n{assets.script()}\n}})();".encode()),
        "styles.css": ("text/css; charset=utf-8", assets.styles(font_url="font.woff2").encode()),
        "font.woff2": ("font/woff2", FONT.read_bytes()),
    }
    return {name: (kind, content, gzip.compress(content)) for name, (kind, content) in files.items()}


@cache
def _version() -> str:
    return digest(b"".join(content for _, content, _ in _files().values()))[:12]
