import os
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from dojin_learn._base.text import language

from .browsing import CHROMIUM_FLAGS, Lab, Visitor, find_chromium

os.environ["DOJIN_WORK"] = "off"  # here, and in every kernel that a test starts
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    language("en")
    yield
    language("en")


def missing(reason):
    """Skip for want of a program on a user's machine; in CI that is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def playwright():
    # One a module: while Playwright runs, its event loop keeps other tests from starting their own.
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    chromium = find_chromium()
    if not chromium:
        missing("no Chromium or Chrome on PATH; install one, or name it in DOJIN_BROWSER")
    with playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS) as launched:
        yield launched


@pytest.fixture
def visitor(browser):
    """A fresh browser tab that can reach only this machine."""
    opened = Visitor(browser)
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """A real JupyterLab with an empty folder as its root."""
    home = tmp_path_factory.mktemp("lab")
    with Lab(home) as running:
        yield running
    shutil.rmtree(home, ignore_errors=True)


def pytest_sessionstart():
    # A run in a shell's background ignores Ctrl+C, and so would the servers that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
