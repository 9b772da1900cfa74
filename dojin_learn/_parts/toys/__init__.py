"""The lessons' things to move, by name. A lesson can set each toy's sliders, and pick its other form."""

from collections.abc import Mapping

from ..._base.errors import DojinError
from ..._base.text import brief, in_every_language, listing, plain, speaking, t
from ..._work.work import Work
from .counters import TakingTray, Tray
from .draws import Draws
from .finish import Finish
from .jumps import Adding, TakingAway
from .matches import Matches
from .number_line import Opposites, Placing
from .settling import CardAverage, ColumnDealer
from .stretch import Doubling, Multiplying
from .threshold import Threshold
from .toy import SWITCH, Setting, Toy, whole
from .tree import Tree

_TOYS: dict[str, type[Toy]] = {
    "card_average": CardAverage,
    "column_dealer": ColumnDealer,
    "counters": Tray,
    "draws": Draws,
    "finish": Finish,
    "jumps": Adding,
    "matches": Matches,
    "number_line": Placing,
    "stretch": Doubling,
    "threshold": Threshold,
    "tree": Tree,
}
_OTHER_FORMS: dict[str, dict[str, type[Toy]]] = {  # by the option that picks each
    "counters": {"taking_away": TakingTray},
    "jumps": {"taking_away": TakingAway},
    "number_line": {"opposites": Opposites},
    "stretch": {"any_times": Multiplying},
}


def names() -> list[str]:
    return list(_TOYS)


def options(name: str) -> dict[str, Setting]:
    if not isinstance(name, str) or name not in _TOYS:
        raise DojinError(t("toys.errors.name", given=brief(name), known=listing(_TOYS)))
    return dict.fromkeys(_OTHER_FORMS.get(name, ()), SWITCH) | _TOYS[name].sliders | _TOYS[name].unseen


def checked(name: str, given: Mapping[str, object]) -> dict[str, int]:
    """A toy's options as numbers, from Python's values or from a lesson file's text."""
    known = options(name)
    for option in given:
        if option not in known:
            raise DojinError(t("toys.errors.option", toy=name, given=brief(option), known=listing(known)))
    return {
        option: _read(option, known[option], value) for option, value in given.items() if value is not None
    }


def make(name: str, work: Work, language: str, /, **given: object) -> Toy:
    with speaking(language):
        chosen = checked(name, given)
        forms = [form for option, form in _OTHER_FORMS.get(name, {}).items() if chosen.pop(option, 0)]
        return (forms[0] if forms else _TOYS[name])(work, language, **chosen)


def _read(option: str, setting: Setting, value: object) -> int:
    text = plain(str(value)).strip().casefold()
    if setting is SWITCH:
        for number, word in enumerate(("no", "yes")):
            if any(text in spellings for spellings in in_every_language(f"toys.{word}").values()):
                return number
        raise DojinError(t("toys.errors.switch", option=option, given=brief(value)))
    if (found := whole(text)) is not None and found in setting.values:
        return found
    if isinstance(values := setting.values, range):
        raise DojinError(
            t("toys.errors.range", option=option, given=brief(value), low=values[0], high=values[-1])
        )
    raise DojinError(t("toys.errors.choice", option=option, given=brief(value), known=listing(values)))
