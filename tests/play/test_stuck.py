"""A bot with an endless loop, in a notebook's kernel."""

import sys

import pytest
from jupyter_client.manager import start_new_kernel

ENDLESS = """
from dojin_learn import Game, bots, compare
from dojin_learn._play import stuck
from dojin_learn._play.match import progress
stuck.PATIENCE, progress.PATIENCE = 0.2, 0.01
def endless(view):
    while "for ever": bots.simple(view)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="interrupts by a signal")
def test_it_is_named_with_its_line_and_an_interrupt_shows_no_traceback():
    manager, kernel = start_new_kernel()

    def run(code):
        said = []

        def hear(message):
            said.append(message)
            if "no move for" in message["content"].get("text", ""):
                manager.interrupt_kernel()

        kernel.execute_interactive(code, output_hook=hear, timeout=60, stop_on_error=False)
        return lambda kind: [each["content"] for each in said if each["msg_type"] == kind]

    try:
        run(ENDLESS)
        for call in ("compare(endless, bots.simple)", "Game('Sara', endless).flip('A1', 'A2')"):
            shown = run(call)
            notice = "".join(each["text"] for each in shown("stream"))
            assert "The bot endless" in notice and 'while "for ever"' in notice
            [error] = shown("error")
            assert (error["ename"], error["traceback"]) == (
                "KeyboardInterrupt",
                [
                    "Interrupted while the bot endless was to move.\n"
                    'In endless, at this line: while "for ever": bots.simple(view)'
                ],
            )
        shown = run("compare(bots.simple, bots.simple, games=600);")
        bars = [each["data"] for each in shown("update_display_data")]
        assert [each["data"] for each in shown("display_data")] == [{}]
        assert "/600" in bars[0]["text/html"] and bars[-1] == {"text/plain": ""} and not shown("stream")
    finally:
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)
