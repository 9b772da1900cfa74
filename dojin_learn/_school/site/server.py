"""Serving a built site to a classroom."""

import os
import sys
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any, BinaryIO
from urllib.parse import unquote, urlsplit

from ..._base.errors import DojinError
from ..._base.text import t
from ..network import checked_ip, invitation

# Browsers run a script only under its right type, and Windows' own table often has a wrong one.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".ipynb": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 120
    extensions_map = _TYPES

    def send_head(self) -> BinaryIO | None:
        path = unquote(urlsplit(self.path).path)
        if "/." in f"/{path}".replace("\\", "/") or "\0" in path or self._is_link():  # such as .git
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        return super().send_head()

    def _is_link(self) -> bool:
        """A symbolic link anywhere on the way could lead out of the folder."""
        asked = Path(self.translate_path(self.path))
        files = (asked, asked / "index.html", asked / "index.htm")
        return any(Path(os.path.realpath(file)) != file for file in files)

    def list_directory(self, path: str | os.PathLike[str]) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # keep, but ask: the site may have been rebuilt
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        """The address stays on the teacher's screen, and no record of pupils is made."""


class Server(ThreadingTCPServer):
    """Not http.server's own class, which asks a name server about this machine as it starts."""

    daemon_threads = True
    request_queue_size = 1024  # thirty browsers open six connections each in the same second
    allow_reuse_address = os.name != "nt"  # on Windows this would share a port that is in use

    def __init__(self, site: Path, ip: str, port: int) -> None:
        self.ip = checked_ip(ip)
        try:
            super().__init__((str(self.ip), port), partial(_Handler, directory=str(site.resolve())))
        except OSError as error:
            raise DojinError(t("site.cannot_listen", place=f"{ip}:{port}", reason=error.strerror)) from None

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # a closed tab is no news
            super().handle_error(request, client_address)

    def serve_class(self) -> None:
        """Say where the site is, and serve it until Ctrl+C."""
        print(invitation(self.ip, self.server_address[1]), flush=True)
        with suppress(KeyboardInterrupt):
            self.serve_forever()
