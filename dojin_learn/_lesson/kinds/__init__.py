"""Each kind of question is one module, which reads, draws, takes, marks and prints it.

A module has a `Question`, and a `KIND` that says how a lesson file asks for one.
"""

from functools import cache
from importlib import import_module

from .kind import Kind

# A question is of the first kind that fits its lines.
MODULES = (
    "number.reading",
    "number.skill",
    "ordering",
    "tick_all",
    "choice",
    "vote",
    "explain",
)


@cache
def every_kind() -> tuple[Kind, ...]:
    return tuple(import_module(f"{__name__}.{name}").KIND for name in MODULES)
