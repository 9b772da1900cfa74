"""Checks of arguments that many functions share."""

from collections.abc import Iterator
from contextlib import contextmanager
from operator import index
from typing import Any, TypeVar

from .errors import DojinError
from .text import brief, t

Kind = TypeVar("Kind")


def whole(value: Any, name: str, least: int | None = None, most: int | None = None) -> int:
    """An integer of any library as a plain one. True and 7.0 are refused, as likely slips."""
    try:
        found = None if isinstance(value, bool) else index(value)
    except TypeError:
        found = None
    if found is not None:
        if abs(found) >= 10**100:
            raise DojinError(t("errors.too_many_digits", name=name))
        if (least is None or found >= least) and (most is None or found <= most):
            return found
    key = "whole" if least is None else "whole_from" if most is None else "whole_between"
    raise DojinError(t(f"errors.{key}", name=name, least=least, most=most, given=brief(value)))


def instance(value: object, kind: type[Kind], example: str) -> Kind:
    if isinstance(value, kind):
        return value
    raise DojinError(t("errors.kind", example=example, given=type(value).__name__))


@contextmanager
def faults_at(place: str) -> Iterator[None]:
    """Start the message of any fault inside with its place, such as a file's name."""
    try:
        yield
    except DojinError as error:
        raise DojinError(t("saved.at", place=place, problem=str(error))) from None
