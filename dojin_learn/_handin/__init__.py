"""A pupil's name, answers and games, kept for the kernel's life and handed in as one file."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from random import SystemRandom
from typing import TYPE_CHECKING

from .. import _saved
from .._errors import DojinError
from .._files import MOST_BYTES, parse_json
from .._game import Game
from .._players import checked_name
from .._text import catalogue, languages, t
from . import format
from .work import work

if TYPE_CHECKING:
    from .._exercises import Question
    from .panel_widget import Panel


def register(game: Game) -> None:
    """Keep a board's game, and each game that it becomes. If it was loaded earlier, it goes on from there."""
    work.register(game)


def pupil_name() -> str:
    return work.sheet.name


def set_name(name: str) -> None:
    work.sheet.name = name.strip() and checked_name(name.strip())
    work.changed(answers=False)


def note_sum(question: Question, attempts: Iterable[str], revealed: bool = False) -> None:
    """Keep a finished question of sums mode. A sum can come up again, so each time has its own seed."""
    work.note(format.Answer(question.id, SystemRandom().randrange(10**9), list(attempts), revealed=revealed))


def watch(callback: Callable[[], None]) -> None:
    """Call back after every change to the work."""
    work.watchers.append(callback)


def text() -> str:
    """The hand-in as it stands, even with no name yet."""
    return work.text()


def export(game: Game | None = None) -> tuple[str, str]:
    """A file name and the hand-in. With no name set, the first person at this game's table gives it."""
    person = game and next((player.name for player in game._players if not player.bot), None)
    if not pupil_name() and person and not is_default_name(person):
        set_name(person)
    if not pupil_name():
        raise DojinError(t("handin.needs_name"))
    content = text()
    too_many = len(work.sheet.answers) > format.MOST_ANSWERS or len(work.games()) > format.MOST_GAMES
    if too_many or len(content.encode()) > MOST_BYTES:  # it could never be opened again
        raise DojinError(t("handin.too_long"))
    # The tag keeps two pupils of one name from replacing each other's file in the teacher's folder.
    stem = "-".join(["dojin", *re.findall(r"\w+", pupil_name())])[:60]
    return f"{stem}-{work.sheet.sittings[0][:4]}.json", content


def is_hand_in(content: bytes) -> bool:
    try:
        data = parse_json(content)
    except DojinError:
        return False
    return isinstance(data, dict) and data.get("format") == format.FORMAT


def load(content: bytes, into: Game | None = None) -> str:
    """Add a hand-in or a saved game to the work, and say what came. `into` becomes the file's last game."""
    data = parse_json(content)
    is_game = isinstance(data, dict) and data.get("format") == _saved.FORMAT
    loaded = format.HandIn(games=[_saved.from_data(data)]) if is_game else format.from_data(data)
    games = work.merge(loaded)
    if into and games:
        work.go_on(games[-1], into)
    lines = [t("handin.loaded", answers=len(loaded.answers), games=len(games)), *loaded.problems]
    if loaded.name and loaded.name != pupil_name():
        lines.append(t("handin.other_name", theirs=loaded.name, yours=pupil_name()))
    return " ".join(lines)


def clear() -> None:
    """Forget everything, for the next pupil at this computer."""
    work.clear()


def panel() -> Panel:
    """The widget with the name box and the download and load buttons."""
    from .panel_widget import Panel

    return Panel()


def is_default_name(name: str) -> bool:
    """Whether this is what some language calls a person who gave no name."""
    tables = [catalogue(code, "table") for code in languages()]
    numbered = re.sub(r"\d+", "{number}", name)
    return any(name == table["you"] or numbered == table["player"] for table in tables)
