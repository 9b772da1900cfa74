"""A teacher's lesson inside its notebook. Packed, it can't break out of its quotes or show its answers."""

import zlib
from base64 import b64decode, b64encode

from .._base.errors import DojinError
from .._base.files import MOST_BYTES
from .._base.text import t


def packed(text: str) -> str:
    return b64encode(zlib.compress(text.encode(), 9)).decode()


def unpacked(letters: str) -> bytes:
    try:
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(b64decode(letters, validate=True), MOST_BYTES)
        if unpacker.eof:
            return content
    except (ValueError, TypeError, zlib.error):
        pass
    raise DojinError(t("course.damaged"))
