"""The main path of a live class in a stock Firefox, which Playwright can't drive."""

import shutil

import pytest
from marionette_driver import By
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from ...browsing import PATIENCE, free_port
from ...conftest import missing
from .classes import Class


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or missing("no Firefox on PATH")
    log = str(tmp_path / "firefox.log")
    driver = Marionette(port=free_port(), bin=program, headless=True, gecko_log=log, startup_timeout=PATIENCE)
    driver.start_session()
    driver.timeout.implicit = PATIENCE
    yield driver
    driver.quit(in_app=False)
    driver.instance.profile.cleanup()
    driver.cleanup()


def test_a_pupil_plays_and_answers_and_the_teacher_sees_it(firefox, tmp_path):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def next_to(step):
        find(f'[data-step="{step - 1}"] .dj-root[tabindex] [data-next]')
        firefox.execute_script("document.querySelector('[data-next]').click()")
        find(f'[data-step="{step}"] .dj-root[tabindex]')

    with Class(tmp_path / "7B") as room:
        firefox.navigate(room.address)
        find("input[name=name]").send_keys("Sara", Keys.ENTER)
        find('[data-lesson="02"]').click()
        find('[data-step="1"] .dj-root[tabindex]')
        find('[data-move="draw"]').click()
        find('[data-move="swap A1"]').click()
        for step in 2, 3, 4:
            next_to(step)
        find('[data-question="02.up"] input').send_keys("9", Keys.ENTER)
        box = find('[data-question="02.up"][data-state="wrong"] input')
        box.clear()
        box.send_keys("5", Keys.ENTER)
        find('[data-question="02.up"][data-state="right"]')
        firefox.refresh()
        assert find('[data-question="02.up"]').get_attribute("data-state") == "right"
        assert room.sheets()["Sara"].games[0].moves[:2] == ["draw", "swap A1"]

        tab = room.pupil("Ali").open("lesson/02")
        firefox.navigate(room.teachers_address)
        assert find('[data-pupil="Sara"] [data-question="02.up"]').get_attribute("data-mark") == "later"
        find('[data-do="paused"]').click()
        assert tab.wait_for("[data-paused]")
