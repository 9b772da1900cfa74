"""The app's archives, which `worker.js` unpacks, and their bytecode. It imports nothing of ours.

An archive is one line of JSON, which gives each file's size by its name, and then the files end to end.
"""

import gzip
import json
import marshal
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any

ROOT = Path("/library")  # in the browser's Python
IMPORTS = "imports.txt"  # the package's modules, and those that they name


def packed(files: Mapping[str, bytes]) -> bytes:
    names = sorted(files, key=lambda name: (Path(name).suffix, name))  # like beside like packs smaller
    sizes = json.dumps([[name, len(files[name])] for name in names])
    return b"".join([sizes.encode(), b"\n", *(files[name] for name in names)])


def unpacked(archive: bytes) -> dict[str, bytes]:
    end = archive.index(b"\n") + 1
    files = {}
    for name, size in json.loads(archive[:end]):
        files[name], end = archive[end : end + size], end + size
    return files


def compiled(sources: Any) -> bytes:
    """From a library's bytes in JavaScript, that library gzipped, with bytecode for what the app imports.

    The rest stays source, which takes half the room.
    """
    files = unpacked(sources.to_bytes())
    for name, content in files.items():
        (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / name).write_bytes(content)
    sys.path.append(str(ROOT))
    for module in files.pop(IMPORTS).decode().split():
        with suppress(ImportError):  # it needs a notebook or a server
            import_module(module.removesuffix(".__init__"))
    for name in list(files):
        module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if name.endswith(".py") and module in sys.modules:
            files[f"{name}c"] = _bytecode(name, files.pop(name), module)
    return gzip.compress(packed(files), mtime=0)


def _bytecode(name: str, source: bytes, module: str) -> bytes:
    without_docstrings = module.partition(".")[0] in sys.stdlib_module_names
    code = compile(
        source, str(ROOT / name), "exec", dont_inherit=True, optimize=2 if without_docstrings else 0
    )
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
