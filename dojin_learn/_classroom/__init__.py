"""The commands for a classroom. Each module has `add_arguments(parser)` and `run(args)`."""

from importlib.util import find_spec

from .._errors import DojinError
from .._text import t


def require(*modules: str) -> None:
    """Say what to install when a command lacks its heavier dependencies."""
    for module in modules:
        if find_spec(module) is None:
            raise DojinError(t("cli.needs_extra", module=module, command='pip install ".[classroom]"'))
