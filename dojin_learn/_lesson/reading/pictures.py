"""A lesson's own pictures. They are written into its text, which then needs no file beside it."""

import re
import struct
from base64 import b64decode, b64encode
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from markupsafe import Markup

from ..._base.files import read_bytes
from ..._draw.tags import joined, tag
from .faults import LineError, at, doubt, fault

MOST_BYTES, MOST_BYTES_IN_ALL, MOST_PIXELS = 1_000_000, 3_000_000, 25_000_000
PICTURE = re.compile(r"!\[(?P<words>[^\[\]\n]*)\]\((?P<target>(?:[^()\n]|\([^()\n]*\))*)\)")
_CODE_OR_PICTURE = re.compile(rf"`[^`\n]+`|{PICTURE.pattern}")
_DATA = re.compile(r"data:[\w/+.-]*;base64,([A-Za-z0-9+/=]*)")
_STARTS = {b"\x89PNG\r\n\x1a\n": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif", b"RIFF": "webp"}
# Inside <img> a browser runs and fetches nothing, but a pupil can save the picture and open it.
_ACTIVE = re.compile(r"script|foreignobject|iframe|embed|object|handler|set|animate\w*")


def gathered(text: str, folder: Path | None) -> tuple[str, str, dict[str, str]]:
    """The text with its pictures in it; the same with a short name for each; and their data by name."""
    whole, short, data = [], [], dict[str, str]()
    fenced, size = False, 0
    for number, line in enumerate(text.split("\n"), 1):
        fenced ^= line.lstrip().startswith("```")
        done = 0
        for found in () if fenced or "![" not in line else _CODE_OR_PICTURE.finditer(line):
            if found["target"] is None:
                continue
            name, address = f"picture:{len(data)}", ""
            try:
                if size > MOST_BYTES_IN_ALL:
                    raise fault(number, "pictures_too_large", megabytes=MOST_BYTES_IN_ALL // 10**6)
                content = _content(found["target"].strip(), folder, number)
                size += len(content)
                if size > MOST_BYTES_IN_ALL:
                    raise fault(number, "pictures_too_large", megabytes=MOST_BYTES_IN_ALL // 10**6)
                address = data[name] = (
                    f"data:image/{kind_of(content, number)};base64,{b64encode(content).decode()}"
                )
            except LineError as error:
                doubt(error)
            before = line[done : found.start("target")]
            whole += [before, address or found["target"]]
            short += [before, name if address else ""]
            done = found.end("target")
        whole += [line[done:], "\n"]
        short += [line[done:], "\n"]
    return "".join(whole[:-1]), "".join(short[:-1]), data


def image(words: str, target: str, data: Mapping[str, str]) -> Markup:
    """A picture that could not be had leaves its words."""
    if target not in data:
        return joined(words)
    return tag("img", src=data[target], alt=words, style="max-width:100%;max-height:24em;background:white")


def _content(target: str, folder: Path | None, line: int) -> bytes:
    if found := _DATA.fullmatch(target):
        try:
            return b64decode(found[1], validate=True)
        except ValueError:
            raise fault(line, "picture_kind") from None
    name = re.sub(r'\s+"[^"]*"$', "", target[:500]).strip("<>").replace("\\", "/")
    if folder is None or re.match(r"[A-Za-z]\w*:|/", name) or "\0" in unquote(name):
        raise fault(line, "picture_place", given=name)
    try:
        paths = [(folder / each).resolve() for each in (name, unquote(name))]
        inside = [path for path in paths if path.is_relative_to(folder.resolve()) and path.is_file()]
    except (OSError, RuntimeError, ValueError):
        inside = []
    if not inside:
        raise fault(line, "picture_place", given=name)
    with at(line):
        return read_bytes(inside[0])


def kind_of(content: bytes, line: int) -> str:
    """By what the file holds, whatever it is called."""
    if len(content) > MOST_BYTES:
        raise fault(line, "picture_too_large", megabytes=MOST_BYTES // 10**6)
    kind = next((kind for start, kind in _STARTS.items() if content.startswith(start)), "")
    if not kind:
        _check_drawing(content, line)
        return "svg+xml"
    try:
        width, height = _size(kind, content)
    except (struct.error, LookupError):
        raise fault(line, "picture_kind") from None
    if width * height > MOST_PIXELS:
        raise fault(line, "picture_too_large", megabytes=MOST_BYTES // 10**6)
    return kind


def _size(kind: str, content: bytes) -> tuple[int, ...]:
    """A small file can hold more pixels than a phone has memory for."""
    if kind == "png":
        return struct.unpack_from(">II", content, 16)
    if kind == "gif":
        return struct.unpack_from("<HH", content, 6)
    if kind == "jpeg":
        place = 2
        while not 0xC0 <= content[place + 1] <= 0xCF or content[place + 1] in (0xC4, 0xC8, 0xCC):
            place += 1 if content[place + 1] == 0xFF else 2 + struct.unpack_from(">H", content, place + 2)[0]
        return struct.unpack_from(">HH", content, place + 5)
    bits = struct.unpack_from("<I", content, 21)[0]
    return {
        b"WEBPVP8X": tuple(int.from_bytes(content[at : at + 3], "little") + 1 for at in (24, 27)),
        b"WEBPVP8L": ((bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1),
        b"WEBPVP8 ": tuple(int.from_bytes(content[at : at + 2], "little") & 0x3FFF for at in (26, 28)),
    }[content[8:16]]


def _check_drawing(content: bytes, line: int) -> None:
    from xml.parsers import expat

    names = []

    def element(name: str, attributes: dict[str, str]) -> None:
        names.append(name.rpartition(":")[2].lower())
        links = [value for key, value in attributes.items() if key.lower().endswith(("href", "src"))]
        outside = any(not link.startswith(("#", "data:image/png", "data:image/jpeg")) for link in links)
        if _ACTIVE.fullmatch(names[-1]) or outside or any(key.lower().startswith("on") for key in attributes):
            refuse()

    def refuse(*_: object) -> None:
        raise fault(line, "picture_script")

    parser = expat.ParserCreate()
    parser.StartElementHandler = element
    parser.EntityDeclHandler = parser.ProcessingInstructionHandler = refuse
    try:
        parser.Parse(content, True)
    except LineError:
        raise
    except (expat.ExpatError, ValueError, LookupError):
        names = []
    if names[:1] != ["svg"]:
        raise fault(line, "picture_kind")
