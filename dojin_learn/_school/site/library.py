"""All that the app's Python may import, as one archive.

Of this package it holds the layers from `_hosts` down. It holds each library that those import anywhere, with
what that library needs, unless `NEEDS_A_COMPUTER` names it. So a new module or library needs no word here.
"""

import ast
import gzip
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib.metadata import distribution, packages_distributions
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

from ..._base.digest import digest
from ..._base.errors import DojinError
from ..._base.files import write_atomically
from ..._hosts.app import archives
from . import runtime

PACKAGE = Path(__file__).parents[2]
_ABOVE_THE_HOSTS = {"_cli", "_school", "course", "notebooks", "widgets.py", "__main__.py"}
# Scripts, styles and the font are in the page itself.
_NOT_FOR_PYTHON = {"__pycache__", "labextensions", ".js", ".woff2", ".so", ".pyd", ".c", ".pyi", ".typed"}
NEEDS_A_COMPUTER = {
    *("IPython", "anywidget", "comm", "ipykernel", "ipywidgets", "tornado", "traitlets"),
    *("cloudpickle", "filelock", "loky", "platformdirs", "psutil"),
    *("gymnasium", "matplotlib", "numpy", "pandas"),
}
# Of the standard library: what is for networks, processes and a terminal, or doubles a module in C.
_NO_USE_IN_A_PAGE = {
    *(
        "ftplib",
        "http",
        "imaplib",
        "mailbox",
        "poplib",
        "smtplib",
        "socketserver",
        "wsgiref",
        "xml",
        "xmlrpc",
    ),
    *("ctypes", "multiprocessing", "_pyrepl", "bdb", "pdb", "doctest", "pydoc", "unittest"),
    *("optparse", "pickletools", "_pydatetime", "_pyio"),
}
_ENCODINGS = {"__init__", "aliases", "ascii", "cp437", "idna", "latin_1", "punycode", "unicode_escape"}
_MOST_KEPT = 4  # compiled libraries in the cache


class Library(NamedTuple):
    content: bytes  # a gzipped archive
    compiled: bool  # if not, a browser compiles it after its first visit


def library() -> Library:
    sources = archives.packed(files())
    node = shutil.which("node")
    with suppress(subprocess.CalledProcessError):  # a Node that is too old for Pyodide
        if node:
            return Library(_kept(sources, lambda: _compiled_by(node, sources)), compiled=True)
    return Library(gzip.compress(sources, mtime=0), compiled=False)


def webassembly() -> bytes:
    """Python itself, gzipped."""
    return gzip.compress((runtime.folder() / "pyodide.asm.wasm").read_bytes(), compresslevel=7, mtime=0)


def files() -> dict[str, bytes]:
    own = {
        name: content
        for name, content in _files_in(PACKAGE, PACKAGE.parent)
        if name.split("/")[1] not in _ABOVE_THE_HOSTS
    }
    sources = {name: content for name, content in own.items() if name.endswith(".py")}
    imported = {module for source in sources.values() for module in _imports_in(source)}
    imported = {module for module in imported if module.partition(".")[0] not in NEEDS_A_COMPUTER}
    found = own | _standard_library() | _libraries({module.partition(".")[0] for module in imported})
    found |= {name: (runtime.folder() / name).read_bytes() for name in ("pyodide.mjs", "pyodide.asm.mjs")}
    found["pyodide-lock.json"] = runtime.LOCK.encode()
    modules = imported | {name.removesuffix(".py").replace("/", ".") for name in sources}
    return found | {archives.IMPORTS: "\n".join(sorted(modules)).encode()}


def _files_in(path: Path, root: Path) -> Iterator[tuple[str, bytes]]:
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        name = file.relative_to(root)
        if file.is_file() and not _NOT_FOR_PYTHON & {*name.parts, name.suffix}:
            yield name.as_posix(), file.read_bytes()


def _imports_in(source: bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def _standard_library() -> dict[str, bytes]:
    def is_wanted(path: Path) -> bool:
        if path.parts[0] == "encodings":
            return path.stem in _ENCODINGS or path.stem.startswith("utf_")
        return path.suffix == ".py" and path.parts[0].removesuffix(".py") not in _NO_USE_IN_A_PAGE

    with zipfile.ZipFile(runtime.folder() / "python_stdlib.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist() if is_wanted(Path(name))}


def _libraries(imported: Iterable[str]) -> dict[str, bytes]:
    """The installed copies, with their licences. MarkupSafe runs without its part in C."""
    homes = packages_distributions()
    outside = set(imported) - sys.stdlib_module_names - {PACKAGE.name}
    waiting = [home for module in outside for home in homes.get(module, ())]
    found, taken = dict[str, bytes](), set[str]()
    while waiting:
        installed = distribution(waiting.pop())
        if installed.name in taken:
            continue
        taken.add(installed.name)
        for module in (module for module, names in homes.items() if installed.name in names):
            if module.isidentifier() and (spec := find_spec(module)) and spec.origin:
                path = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
                found |= _files_in(path, path.parent)
        licences = (file for file in installed.files or () if file.name.startswith(("LICENSE", "LICENCE")))
        found |= {f"licences/{installed.name}/{file.name}": file.read_binary() for file in licences}
        needs = map(Requirement, installed.requires or ())
        waiting += [need.name for need in needs if not need.marker or need.marker.evaluate(_IN_A_PAGE)]
    return found


_IN_A_PAGE = {"extra": "", "sys_platform": "emscripten", "platform_system": "Emscripten"}


def _compiled_by(node: str, sources: bytes) -> bytes:
    """Bytecode must come from the very Python that will run it."""
    script, compiler = Path(__file__).with_name("compile.mjs"), Path(archives.__file__)
    command = [node, str(script), str(runtime.folder().absolute()), runtime.LOCK, str(compiler)]
    return subprocess.run(command, input=sources, capture_output=True, check=True).stdout


def _kept(sources: bytes, make: Callable[[], bytes]) -> bytes:
    path = runtime.folder() / f"library-{digest(sources)[:16]}.bin"
    with suppress(OSError):
        return path.read_bytes()
    content = make()
    with suppress(OSError, DojinError):  # without room in the cache, the next build is only slower
        write_atomically(path, content)
        earlier = sorted(runtime.folder().glob("library-*.bin"), key=lambda each: each.stat().st_mtime)
        for stale in earlier[:-_MOST_KEPT]:
            stale.unlink()
    return content
