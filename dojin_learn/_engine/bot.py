"""A bot is a function from a view to a move. The built-in ones check what a person gives them."""

from collections.abc import Callable
from functools import wraps

from .._base.errors import DojinError
from .._base.text import t
from .view import View

Bot = Callable[[View], str]
_UNCHECKED: dict[int, Bot] = {}  # by identity, so that a user's wrapper around a bot is never skipped


def check_turn(view: object, called: str) -> None:
    """Say what to write instead, when a game or a game's last view is given."""
    if not isinstance(view, View):
        call = f"{called}(game.view())"
        raise DojinError(t("errors.bot_needs_view", call=call, given=type(view).__name__))
    if not view.legal_moves:
        raise DojinError(t("errors.bot_after_game"))


def checked(bot: Bot) -> Bot:
    """A built-in bot that first checks what it is given."""

    @wraps(bot)
    def checking(view: View) -> str:
        check_turn(view, f"bots.{bot.__name__}")
        return bot(view)

    _UNCHECKED[id(checking)] = bot
    return checking


def unchecked(bot: Bot) -> Bot:
    """The same bot without those checks. For speed: the engine's own views need none."""
    return _UNCHECKED.get(id(bot), bot)
