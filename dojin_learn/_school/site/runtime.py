"""Pyodide, which is Python for browsers: downloaded once, checked against its hashes, and kept."""

import os
import shutil
import ssl
import subprocess
import tarfile
import urllib.request
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory

import certifi
from platformdirs import user_cache_path

from ..._base.digest import digest
from ..._base.errors import DojinError
from ..._base.files import write_together
from ..._base.text import t

VERSION = "314.0.8"
RELEASE = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full"
LOCK = '{"info": {"abi_version": "2026_0"}, "packages": {}}'  # Pyodide's list of packages, with none to fetch
HASHES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}


def folder() -> Path:
    cache = os.environ.get("DOJIN_CACHE") or user_cache_path("dojin-learn", appauthor=False)
    return Path(cache, f"pyodide-{VERSION}")


def is_here() -> bool:
    paths = {name: folder() / name for name in HASHES}
    return all(path.is_file() and digest(path.read_bytes()) == HASHES[name] for name, path in paths.items())


def download(*, use_npm: bool) -> None:
    npm = shutil.which("npm") if use_npm else None
    files = _from_npm(npm) if npm else {name: _from_release(name) for name in HASHES}
    for name, content in files.items():
        if digest(content) != HASHES[name]:
            raise DojinError(t("site.damaged", name=name))
    folder().mkdir(parents=True, exist_ok=True)
    write_together({folder() / name: content for name, content in files.items()})


def _from_release(name: str) -> bytes:
    address = f"{RELEASE}/{name}"
    try:
        with urllib.request.urlopen(address, timeout=60, context=_trust()) as answer:
            return bytes(answer.read())
    except (OSError, HTTPException) as error:
        raise DojinError(t("site.download_failed", address=address, reason=error)) from None


def _trust() -> ssl.SSLContext:
    """The system's authorities and certifi's: on a Mac, python.org's Python starts with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _from_npm(npm: str) -> dict[str, bytes]:
    with TemporaryDirectory(prefix="dojin-", ignore_cleanup_errors=True) as scratch:
        ended = subprocess.run(
            [npm, "pack", f"pyodide@{VERSION}", "--fetch-retries=0", "--loglevel=error"],
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if ended.returncode:
            reason = "\n".join(line[:300] for line in ended.stderr.strip().splitlines()[:4])
            full = "ENOSPC" in ended.stderr
            raise DojinError(t("site.write_failed" if full else "site.npm_failed", reason=reason))
        try:
            with tarfile.open(Path(scratch, f"pyodide-{VERSION}.tgz")) as archive:
                return {name: _member(archive, f"package/{name}") for name in HASHES}
        except (FileNotFoundError, KeyError, EOFError, tarfile.TarError) as error:
            raise DojinError(t("site.npm_failed", reason=error)) from None


def _member(archive: tarfile.TarFile, name: str) -> bytes:
    if file := archive.extractfile(name):
        return file.read()
    raise KeyError(name)
