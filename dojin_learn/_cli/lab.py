"""`dojin lab`: copy the lessons and open JupyterLab on them."""

import os
from argparse import ArgumentParser, Namespace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from .._base.errors import DojinError
from .._base.files import expanded
from .._base.text import t
from .._school.lesson_copies import copy_lessons

FOLDER = "dojin-lessons"
EXTENSIONS = Path(__file__).parents[1] / "_hosts/labextensions"  # for a checkout; a wheel installs them
# Without these JupyterLab asks other hosts for news, updates and extensions.
OFFLINE = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", nargs="?", help=t("cli.folder", folder=FOLDER))
    parser.epilog = t("cli.jupyter_options")


def run(args: Namespace) -> None:
    if (widgets := version("ipywidgets")).startswith("7."):  # which our bounds admit for Colab's sake
        raise DojinError(t("hosts.old_widgets", found=widgets, command="pip install --upgrade ipywidgets"))
    folder = expanded(args.folder).absolute()
    copied = copy_lessons(folder)
    print(t("cli.copied", count=copied.new, folder=folder), flush=True)
    if copied.updated:
        print(t("hosts.updated", count=copied.updated), flush=True)
    if copied.outdated:
        print(t("hosts.outdated", count=copied.outdated), flush=True)
    ours = [*OFFLINE, f"--ServerApp.root_dir={folder}", "--LabApp.default_url=/lab/tree/index.ipynb"]
    ours.append(f"--LabApp.extra_labextensions_path={EXTENSIONS}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours.append("--ServerApp.allow_root=True")  # as in a container, where there is no other user
    # Jupyter refuses a setting that is given twice, and the user's own wins.
    given = {_setting(option) for option in args.jupyter}
    from jupyterlab.labapp import LabApp

    options = [*args.jupyter, *(option for option in ours if _setting(option) not in given)]
    LabApp.serverapp_config |= {"tornado_settings": {"page_config_hook": _quiet_page}}
    LabApp.launch_instance(options)  # type: ignore[no-untyped-call]


def _quiet_page(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """No question about news over the board, and no errors from a JupyterLite that is installed beside it."""
    disabled = [*page.get("disabledExtensions", []), "@jupyterlab/apputils-extension:announcements"]
    loaded = [
        found for found in page["federated_extensions"] if not found["name"].startswith("@jupyterlite/")
    ]
    return page | {"disabledExtensions": disabled, "federated_extensions": loaded}


def _setting(option: str) -> str:
    name = option.partition("=")[0].lstrip("-").rpartition(".")[2].replace("-", "_")
    return "root_dir" if name == "notebook_dir" else name
