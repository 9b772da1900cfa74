"""A lesson's code as a pupil has changed it. It runs in a Python of its own, in her browser."""

import ast
import builtins
import io
import json
import linecache
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from markupsafe import Markup

from ..._base.errors import DojinError
from ..._base.text import brief, speaking, t
from ..._draw.tags import h, joined, markup, tag

MOST_LETTERS = 10_000  # of what one run prints
_HERS, _EARLIER = "<code>", "<earlier code>"


def run(job: str, on_print: Callable[[str], object]) -> str:
    """The HTML of its last value, or of its error. Each run starts afresh, whatever ran before."""
    given = json.loads(job)
    names: dict[str, Any] = {"__name__": "__main__"}
    output = _Output(on_print)
    with speaking(given["language"]):
        try:
            tree = _parsed(given["source"], _HERS)
            with redirect_stdout(io.StringIO()):
                for statements in _needed(tree, given["earlier"]):
                    exec(compile(ast.Module(statements, []), _EARLIER, "exec"), names)
            with redirect_stdout(output), redirect_stderr(output):
                return _shown(_value_of(tree, names))
        except BaseException as error:  # `exit()` too
            return _explained(error)


def _parsed(source: str, name: str) -> ast.Module:
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    return ast.parse(source, name)


def _value_of(tree: ast.Module, names: dict[str, Any]) -> object:
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, _HERS, "exec"), names)
        return None
    exec(compile(ast.Module(tree.body[:-1], []), _HERS, "exec"), names)
    return eval(compile(ast.Expression(last.value), _HERS, "eval"), names)


def _needed(tree: ast.Module, earlier: Sequence[str]) -> list[list[ast.stmt]]:
    """The earlier blocks that give it a name, without their last values, which may take hundreds of games."""
    wanted, blocks = _taken(tree.body), list[list[ast.stmt]]()
    for source in reversed(earlier):
        try:
            statements = ast.parse(source, _EARLIER).body
        except SyntaxError:
            if any(name in source for name in wanted - vars(builtins).keys()):
                raise
            continue
        if statements and isinstance(statements[-1], ast.Expr):
            statements.pop()
        if wanted & set().union(*map(_given, statements), *map(_changed, statements)):
            wanted |= _taken(statements)
            blocks.append(statements)
    return blocks[::-1]


def _taken(statements: Sequence[ast.stmt]) -> set[str]:
    """The names that these may read before they have set them."""
    taken, given = set[str](), set[str]()
    for statement in statements:
        for node in ast.walk(statement):
            if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
                taken |= {node.target.id} - given
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                taken |= {node.id} - given
        if isinstance(statement, ast.Assign | ast.FunctionDef | ast.Import | ast.ImportFrom):
            given |= _given(statement)
    return taken


def _given(node: ast.AST) -> set[str]:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.Lambda() | ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return set()
        case ast.alias():
            return {(node.asname or node.name).partition(".")[0]}
        case ast.Name(ctx=ast.Store()):
            return {node.id}
    return set().union(*map(_given, ast.iter_child_nodes(node)))


def _changed(statement: ast.stmt) -> set[str]:
    """The names whose objects it may change, as `cards.append(2)` and `table[1] = 2` do."""
    targets: list[ast.AST] = []
    for node in ast.walk(statement):
        if (
            isinstance(node, ast.Expr)
            and isinstance(node.value, ast.Call)
            and isinstance(node.value.func, ast.Attribute)
        ):
            targets.append(node.value)
        elif isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            targets.append(node)
    return {node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)}


def _shown(value: Any) -> Markup:
    if value is None:
        return Markup()
    if type(value).__module__.startswith("dojin_learn.") and hasattr(value, "_repr_html_"):
        return Markup(value._repr_html_())
    return tag("pre", repr(value)[:MOST_LETTERS], dir="ltr")


def _explained(error: BaseException) -> Markup:
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    words = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        words = f"{type(error).__name__}: {error.msg}"
    lines = [line for name, line in places if name == _HERS and line]
    where = h("app.code.at_line", line=lines[-1]) if lines else h("app.code.earlier")
    if isinstance(error, DojinError):
        said = tag("div", markup(str(error)))
    elif isinstance(error, ModuleNotFoundError):
        said = tag("div", h("app.code.no_module", name=brief(error.name)))
    else:
        said = tag("pre", words[:MOST_LETTERS], dir="ltr")
    return tag("div.alert", joined(where, said), data_error=True)


class _Output(io.TextIOBase):
    """Passes text on as it comes, so that what a stopped loop printed is still shown."""

    def __init__(self, on_print: Callable[[str], object]) -> None:
        self._on_print, self._room = on_print, MOST_LETTERS

    def write(self, text: str) -> int:
        if self._room >= 0:
            self._on_print(text if len(text) <= self._room else f"{text[: self._room]}\n{t('app.code.cut')}")
            self._room -= len(text)
        return len(text)
