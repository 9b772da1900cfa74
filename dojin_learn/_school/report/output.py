"""Writing the report over nothing but an earlier one of the same folder that nobody has changed."""

import os
import re
from itertools import count
from pathlib import Path

from ..._base.digest import digest
from ..._base.files import write_together
from . import Report

# The page's last line holds the digests of the folder's path, of the page and of the two spreadsheets.
_SEAL = re.compile(rb"<!-- dojin class((?: [0-9a-f]{64}){4}) -->\n\Z")
SUFFIXES = ".html", ".csv", ".xlsx"


def write(report: Report, source: Path) -> list[Path]:
    """Write all three or none into the current folder, in place of their forerunners or under a free name."""
    origin, first = digest(os.fsencode(source.resolve())), report.stem
    earlier = sorted(path.stem for path in Path().glob(f"{first}*.html"))
    own = (name for name in earlier if re.fullmatch(rf"{first}(-\d+)?", name) and _is_intact(name, origin))
    numbered = (first if number == 1 else f"{first}-{number}" for number in count(1))
    name = next(own, None) or next(name for name in numbered if not any(map(os.path.lexists, _paths(name))))
    contents = [f"{report.html}\n".encode(errors="replace"), report.csv, report.xlsx]
    contents[0] += f"<!-- dojin class {origin} {' '.join(map(digest, contents))} -->\n".encode()
    write_together(dict(zip(_paths(name), contents, strict=True)))
    return _paths(name)


def _paths(name: str) -> list[Path]:
    return [Path(name + suffix) for suffix in SUFFIXES]


def _is_intact(name: str, origin: str) -> bool:
    page, *tables = paths = _paths(name)
    if any(path.is_symlink() or (path.exists() and not path.is_file()) for path in paths):
        return False
    try:
        content = page.read_bytes()
        if not (seal := _SEAL.search(content[-400:])):
            return False
        sealed = seal[1].decode().split()
        return sealed[:2] == [origin, digest(content.removesuffix(seal[0]))] and all(
            not table.exists() or digest(table.read_bytes()) == was
            for table, was in zip(tables, sealed[2:], strict=True)
        )
    except OSError:
        return False
