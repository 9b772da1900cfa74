"""Python for the browser: Pyodide, and every package that the lessons import."""

import json
import re
import shutil
import ssl
import sys
import tarfile
import urllib.request
import zipfile
from http.client import HTTPException
from importlib.metadata import distribution, version
from pathlib import Path
from typing import Any

import certifi
import markupsafe
from jupyterlite_pyodide_kernel import constants

from ..._base.digest import digest
from ..._base.errors import DojinError
from ..._base.text import t
from .programs import run_program

LOCK = "pyodide-lock.json"
PYODIDE_FILES = (LOCK, "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
# These come in the versions that Pyodide was tested with, and so does all that they need.
_AS_LOCKED = ("micropip", "ipython", "jedi", "tqdm", "typing-extensions")
# These come in the versions installed here, which match the scripts that the site takes from here.
_AS_INSTALLED = (
    "anywidget",
    "comm",
    "ipywidgets",
    "psygnal",
    "markdown-it-py",
    "mdit-py-plugins",
    "mdurl",
)
# These are packed from their folders here. MarkupSafe publishes no pure wheel, but runs without its C part.
_PACKED = {"dojin-learn": Path(__file__).parents[2], "markupsafe": Path(markupsafe.__file__).parent}
_NOT_PACKED = {"__pycache__", "notebooks", "labextensions", ".so", ".pyd", ".c"}


def fetch_pyodide(target: Path, scratch: Path, *, use_npm: bool) -> None:
    target.mkdir(parents=True)
    npm = shutil.which("npm") if use_npm else None
    if npm:
        _unpack_from_npm(npm, target, scratch)
        return
    for name in PYODIDE_FILES:
        address = f"{constants.PYODIDE_CDN_URL}/{name}"
        print(f"      {name}", flush=True)
        try:
            with urllib.request.urlopen(address, timeout=60, context=_trust()) as answer:
                content = answer.read()
        except (OSError, HTTPException) as error:
            raise DojinError(t("site.download_failed", address=address, reason=error)) from None
        (target / name).write_bytes(content)


def _trust() -> ssl.SSLContext:
    """The system's authorities and certifi's: on a Mac, python.org's Python starts with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _unpack_from_npm(npm: str, target: Path, scratch: Path) -> None:
    package = f"pyodide@{constants.PYODIDE_VERSION}"
    run_program([npm, "pack", package, "--fetch-retries=0", "--loglevel=error"], scratch, "site.npm_failed")
    try:
        with tarfile.open(scratch / f"{package.replace('@', '-')}.tgz") as archive:
            for name in PYODIDE_FILES:
                member = archive.extractfile(f"package/{name}")
                assert member
                (target / name).write_bytes(member.read())
    except (FileNotFoundError, KeyError, EOFError, tarfile.TarError) as error:
        raise DojinError(t("site.npm_failed", reason=error)) from None


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _locked_versions(packages: dict[str, Any]) -> dict[str, str]:
    found, waiting = {}, list(_AS_LOCKED)
    while waiting:
        name = _normal(waiting.pop())
        if name not in found:
            found[name] = packages[name]["version"]
            waiting += packages[name]["depends"]
    return found


def add_packages(pyodide: Path) -> list[str]:
    """Put wheels beside Pyodide and make its lock file list exactly those. Returns their names."""
    try:
        lock = json.loads((pyodide / LOCK).read_bytes())
        versions = _locked_versions(lock["packages"])
    except (ValueError, KeyError, TypeError):
        raise DojinError(t("site.damaged", name=LOCK)) from None
    versions |= {name: version(name) for name in _AS_INSTALLED}
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
    command += ["--only-binary=:all:", "--platform=any", f"--python-version={lock['info']['python']}"]
    command += [f"{name}=={number}" for name, number in versions.items()]
    run_program(command, pyodide, "site.pip_failed")
    for name in _PACKED:
        pack_wheel(name, pyodide)
    entries = map(_lock_entry, sorted(pyodide.glob("*.whl")))
    lock["packages"] = {entry["name"]: entry for entry in entries}
    (pyodide / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return list(lock["packages"])


def _lock_entry(wheel: Path) -> dict[str, Any]:
    name, number, *_ = wheel.name.split("-")
    return {
        "name": _normal(name),
        "version": number,
        "file_name": wheel.name,
        "sha256": digest(wheel.read_bytes()),
        "package_type": "package",
        "install_dir": "site",
        "depends": [],  # the kernel loads all of them as it starts
        "imports": [],
    }


def pack_wheel(name: str, target: Path) -> None:
    """A wheel of this very copy of a package, with no dependency: JupyterLab can't be one in a browser."""
    installed, folder = distribution(name), _PACKED[name]
    stem = f"{folder.name}-{installed.version}"
    info = f"{stem}.dist-info"
    files = {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not _NOT_PACKED & {*path.relative_to(folder).parts, path.suffix}
    }
    licences = (file for file in installed.files or () if file.name.startswith("LICENSE"))
    files |= {f"{info}/{file.name}": file.read_binary() for file in licences}
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: {name}\nVersion: {installed.version}\n".encode()
    )
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{info}/RECORD"] = "".join(f"{name},,\n" for name in [*files, f"{info}/RECORD"]).encode()
    with zipfile.ZipFile(target / f"{stem}-py3-none-any.whl", "w") as wheel:
        for member, content in files.items():
            wheel.writestr(zipfile.ZipInfo(member), content, zipfile.ZIP_DEFLATED)
