"""Tries a learner's value or function with a task's check. Only `course.task` runs one, in her Python."""

import inspect
import reprlib
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from linecache import getline
from math import isclose
from numbers import Real
from traceback import walk_tb
from types import CodeType
from typing import Any

from .._base.errors import DojinError
from .._base.text import t
from .._draw.colours import BAD, GOOD, GREY
from .._draw.layout import box
from .._draw.tags import block, tag
from .._engine.view import View
from .._lesson.model import Task
from .._work.work import Work

MOST_CODE, MOST_RESULT = 20_000, 500  # letters that go into the record
_CHECK = "<the task's check>"


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `course.task` shows."""

    passed: bool
    result: str  # the case that failed, in Python: "variance({1: 1}) → 1"; if all passed, the last
    reply: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        sign = "✓" if self.passed else "✗" if self.result else "…"
        return f"{sign} {self.result}\n{self.reply}" if sign == "✗" else f"{sign} {self.reply}"

    def _repr_html_(self) -> str:
        sign, colour = ("✓", GOOD) if self.passed else ("✗", BAD) if self.result else ("…", GREY)
        style = "white-space:pre-wrap;text-align:left"
        case = tag("pre", self.result, dir="ltr", style=style) if sign == "✗" else ""
        lines = (tag("div", line) for line in f"{sign} {self.reply}".splitlines())
        return block(box(case, *lines, colour=colour, strong=True))


_passed: dict[str, bool] = {}  # by the task's id, at its latest check in this Python


def attempt(task: Task, value: object, work: Work) -> Verdict:
    _passed[task.id] = False  # also if it is interrupted
    verdict = checked(task, value)
    if verdict is None:
        return Verdict(False, "", t("tasks.unwritten"))
    _passed[task.id] = verdict.passed
    # A cell that is only run again is no new try.
    code, last = source_of(value), work.sheet.tasks.get(task.id, [])[-1:]
    if [(each.code, each.passed) for each in last] != [(code, verdict.passed)]:
        outcome = {"text": verdict.result, "passed": verdict.passed, "reply": verdict.reply[:MOST_CODE]}
        work.add("try", question=task.id, seed=None, code=code, **outcome)
    return replace(verdict, reply=f"{verdict.reply}\n{work.unsaved}") if work.unsaved else verdict


def has_passed(task: Task) -> bool:
    return _passed.get(task.id, False)


class _Failed(BaseException):
    """It is no `Exception`, so that neither a check nor the learner's code catches it."""


class _Unexpected(_Failed):
    """Its arguments are what was expected, and the reply to a usual mistake if it is one."""


class _Unwritten(BaseException):
    pass


def checked(task: Task, value: object) -> Verdict | None:
    """None while the answer is still the starter's `...`."""
    if value is ...:
        return None
    trial = _Trial(task.name, value)
    try:
        exec(compile(task.check, _CHECK, "exec"), {"answer": trial.answer, "expect": expect})
    except _Unwritten:
        return None
    except _Unexpected as failure:
        said = failure.args if callable(value) else failure.args[1:]  # of a value, that would be the answer
        return Verdict(False, trial.case(), " ".join(said) or t("tasks.not_right"))
    except (_Failed, AssertionError) as failure:
        return Verdict(False, trial.case(), str(failure) or t("tasks.not_right"))
    except SyntaxError as error:
        raise DojinError(t("tasks.broken", name=task.name, error=str(error))) from None
    except Exception as error:  # the check could not use what she gave
        return Verdict(False, trial.case(), t("tasks.unusable", error=_named(error)))
    return Verdict(True, trial.case(), t("tasks.right"))


def expect(got: Any, right: Any, *wrong: tuple[Any, str], within: float = 1e-9) -> None:
    """Fail unless `got` is `right`. Each of `wrong` is a usual mistake's value with its reply."""
    if not _is_near(got, right, within):
        key = "tasks.expected" if within <= 1e-6 else "tasks.expected_about"
        replies = [reply for value, reply in wrong if _is_near(got, value, within)]
        raise _Unexpected(t(key, right=_shown(right), got=_shown(got)), *replies[:1])


def _is_near(got: Any, right: Any, within: float) -> bool:
    got, right = _plain(got), _plain(right)
    if isinstance(right, Mapping):
        got = got.to_dict() if hasattr(got, "to_dict") else got
        same_keys = isinstance(got, Mapping) and set(got) == set(right)
        return same_keys and all(_is_near(got[key], right[key], within) for key in right)
    if isinstance(right, list | tuple):
        same_length = isinstance(got, list | tuple) and len(got) == len(right)
        return same_length and all(_is_near(*pair, within) for pair in zip(got, right, strict=True))
    if isinstance(right, Real):
        return isinstance(got, Real) and isclose(got, right, rel_tol=1e-9, abs_tol=within)
    return bool(got == right)


def _plain(value: Any) -> Any:
    """numpy's numbers and arrays as Python's."""
    return value.tolist() if type(value).__module__ == "numpy" and hasattr(value, "tolist") else value


class _Trial:
    """Stands between a check and the learner's answer, and remembers the case that was tried last."""

    def __init__(self, name: str, value: object) -> None:
        self._name, self._value = name, value
        self._call, self._gave = name, "" if callable(value) else _shown(value)
        self.answer = self._called if callable(value) else value

    def case(self) -> str:
        return (f"{self._call} → {self._gave}" if self._gave else self._call)[:MOST_RESULT]

    def _called(self, *arguments: object) -> Any:
        function: Any = self._value
        self._call, self._gave = f"{self._name}({', '.join(map(_shown, arguments))})", ""
        try:
            result = function(*arguments)
        except (Exception, SystemExit) as error:
            self._gave = type(error).__name__
            raise _Failed(_raised(error, function)) from None
        if result is ...:
            raise _Unwritten
        self._gave = _shown(result)
        if result is None:
            raise _Failed(t("tasks.no_return"))
        return result


def _raised(error: BaseException, function: Callable[..., Any]) -> str:
    hers = getattr(function, "__globals__", None)
    places = [(frame, line) for frame, line in walk_tb(error.__traceback__) if frame.f_globals is hers]
    line = getline(places[-1][0].f_code.co_filename, places[-1][1]).strip() if places else ""
    return t("tasks.raised_at" if line else "tasks.raised", error=_named(error), line=line)


def _named(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"[:MOST_RESULT]


class _Shortener(reprlib.Repr):
    """Values as a learner would write them, and the same in every run."""

    def repr1(self, x: Any, level: int) -> str:
        x = _plain(x)
        if isinstance(x, View):
            return "view"
        if hasattr(x, "bit_generator"):
            return "rng"
        if inspect.isroutine(x):
            return str(x.__name__)
        if isinstance(x, float):
            return f"{x:.6g}"
        return super().repr1(dict(x) if isinstance(x, Mapping) else x, level)


_shortener = _Shortener()
_shortener.maxlist = _shortener.maxtuple = _shortener.maxdict = 12
_shortener.maxother = 60
_shown = _shortener.repr


def source_of(value: object) -> str:
    """A function with those of hers that it calls, or else the notebook's cell that is running."""
    if not inspect.isfunction(value):
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        cells: Sequence[str] = shell.history_manager.input_hist_raw if shell else ()
        return cells[-1][:MOST_CODE] if cells else ""
    functions, sources = [value], []
    for function in functions:
        try:
            sources.append(inspect.getsource(function).rstrip())
        except OSError:  # typed at Python's own prompt
            continue
        for name in _names_in(function.__code__):
            other = inspect.unwrap(found) if inspect.isroutine(found := value.__globals__.get(name)) else None
            if (
                inspect.isfunction(other)
                and other.__globals__ is value.__globals__
                and other not in functions
            ):
                functions.append(other)
    return "\n\n".join(sources)[:MOST_CODE]


def _names_in(code: CodeType) -> list[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return [*code.co_names, *(name for each in inner for name in _names_in(each))]
