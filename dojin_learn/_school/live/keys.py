"""A class's secrets, which are all that `.dojin` keeps. Losing them changes its addresses and no more."""

import json
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ..._base.errors import DojinError
from ..._base.files import parse_json, read_bytes, write_atomically
from ..._base.text import t

PRIVATE = ".dojin"
_FILE, EARLIER_FILE = "secrets.json", "class.json"  # the second is from before the record, and held more


@dataclass
class Keys:
    code: str = field(default_factory=lambda: str(secrets.randbelow(900_000) + 100_000))
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(32))
    cookie_key: str = field(default_factory=lambda: secrets.token_hex(32))
    port: int | None = None

    def save(self, folder: Path) -> None:
        path, text = folder / PRIVATE / _FILE, json.dumps(asdict(self))
        if not path.is_file() or read_bytes(path) != text.encode():
            write_atomically(path, text)


def keys_of(folder: Path, notices: list[str]) -> Keys:
    """New ones where there are none. A damaged file is named in `notices`."""
    for path in (folder / PRIVATE / _FILE, folder / PRIVATE / EARLIER_FILE):
        if path.exists():
            try:
                return _read(path)
            except DojinError as error:
                notices.append(t("live.new_addresses", name=path, problem=str(error)))
                break
    return Keys()


def _read(path: Path) -> Keys:
    match parse_json(read_bytes(path)):
        case {"code": str(code), "secret": str(secret), "cookie_key": str(key), "port": int() | None as port}:
            if code.isascii() and code.isdigit() and secret and key and 0 <= (port or 0) < 2**16:
                return Keys(code, secret, key, port)
    raise DojinError(t("live.no_secrets"))
