"""What a teacher runs: the live class, the report, printed pages and the app's site."""

from pathlib import Path

from .._base.errors import DojinError
from .._base.files import expanded
from .._base.text import t


def named_folder(name: str, if_blank: str) -> Path:
    """FOLDER as a path. A blank one would mean the current folder, so it gets the message `if_blank`."""
    if not name.strip():
        raise DojinError(t(if_blank))
    return expanded(name)
