"""The one script and the one stylesheet that every host gives a browser."""

import re
from collections.abc import Iterable
from pathlib import Path

from .._draw.styles import base_styles, font_face

_HERE = Path(__file__).parent
# Put before each declaration that some of our browsers would drop.
_OLDER_FORMS = {
    r'content: ("[^"]*") /': r"content: \1",  # before Firefox 128 and Safari 17.4
    r"overflow-wrap: anywhere": "word-break: break-word",  # before Safari 15.4
    r"user-select: (\w+)": r"-webkit-user-select: \1",  # on an iPhone
}


def script() -> str:
    return _joined((_HERE / "script").glob("*.js"))


def styles(font_url: str = "") -> str:
    """Without an address for the font, it holds the font."""
    sheets = _joined([_HERE / "hosts.css", *(_HERE.parent / "_parts").rglob("*.css")])
    return "".join([font_face(font_url), _for_older_browsers("".join([base_styles(), sheets]))])


def app_script() -> str:
    """The one script, and after it what only the app needs."""
    return f"{script()}\n{_joined((_HERE / 'app/script').glob('*.js'))}"


def app_worker() -> str:
    return _joined([_HERE / "app/worker.js"])


def app_styles() -> str:
    return styles() + _joined([_HERE / "app/app.css"])


def _for_older_browsers(sheet: str) -> str:
    for newer, older in _OLDER_FORMS.items():
        sheet = re.sub(rf"(?<![\w-]){newer}", rf"{older}; \g<0>", sheet)
    return sheet


def _joined(paths: Iterable[Path]) -> str:
    """Without indents and lines of comment, which are a third of the bytes."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in sorted(paths, key=Path.as_posix))
    return re.sub(r"(?m)^[ ]*(//.*\n|/\*(?:[^*]|\*(?!/))*\*/\n)?", "", text)
