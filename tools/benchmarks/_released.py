"""The last release, to measure beside today's code in one run. The `benchmarks` extra has what it imports."""

import os
import subprocess
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

COMMIT = "3d0c9f0"
TODAY = Path(__file__).parents[2]


@contextmanager
def released_tree() -> Iterator[Path]:
    """Its files, from git's history, in a folder that goes away again."""
    packed = subprocess.run(["git", "archive", COMMIT], cwd=TODAY, capture_output=True, check=True).stdout
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(packed)) as archive:
        archive.extractall(folder, filter="data")
        yield Path(folder)


def environment(tree: Path) -> dict[str, str]:
    """For a Python that imports `dojin_learn` from this tree. Start it outside any checkout."""
    return {**os.environ, "PYTHONPATH": str(tree), "DOJIN_WORK": "off"}
