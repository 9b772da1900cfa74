"""The values that chance gave a question, as text that a pupil's try keeps and the grammar reads again."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from ..._base.errors import DojinError
from ..._base.text import brief, t
from ..._engine.grid import Grid
from ..grammar.forms import form_of, written
from .calculator import Budget, Calculator
from .faults import LineError
from .lines import LONGEST_LINE, Line

_STEPS = 20_000


def as_texts(values: Mapping[str, Any]) -> dict[str, str]:
    """Empty if one of them, such as a picture, has no text. The seed alone then says what was asked."""
    try:
        texts = {name: _text(value) for name, value in values.items()}
        return texts if as_values(texts) == values else {}
    except (TypeError, DojinError):
        return {}


def as_values(texts: Mapping[str, str]) -> dict[str, Any]:
    calculator = Calculator({}, Budget(_STEPS))
    if isinstance(texts, Mapping) and all(isinstance(text, str) for text in texts.values()):
        try:
            if sum(map(len, texts.values())) <= LONGEST_LINE:
                return {name: calculator.value(Line(0, text)) for name, text in texts.items()}
        except LineError:
            pass
    raise misfit(texts)


def misfit(texts: object) -> DojinError:
    return DojinError(t("format.drawn", given=brief(texts)))


def _text(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() | Fraction() if form_of(value) != "root":
            return written(value)
        case str() if not isinstance(value, Markup):
            return f'"{value}"'
        case list():
            return f"[{', '.join(map(_text, value))}]"
        case tuple() if value:
            return f"({', '.join(map(_text, value))},)"
        case range() if value and value.step == 1:
            return f"({value[0]}..{value[-1]})"
        case Grid():
            return f'grid("{value}")'
    raise TypeError(value)
