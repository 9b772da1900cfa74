"""How many bytes Run All sends to the page in a lesson's notebook."""

import json
from pathlib import Path
from typing import Any

from jupyter_client.manager import start_new_kernel

from ._released import TODAY, environment

LESSON = "en/02-adding.ipynb"


def bytes_sent(checkout: Path) -> int:
    """All that a kernel sends to the page as it runs this checkout's lesson."""
    cells = json.loads((checkout / "notebooks" / LESSON).read_bytes())["cells"]
    manager, client = start_new_kernel(env=environment(checkout), cwd=str(checkout))
    messages: list[dict[str, Any]] = []
    try:
        for cell in cells:
            if cell["cell_type"] == "code":
                reply = client.execute_interactive("".join(cell["source"]), output_hook=messages.append)
                assert reply["content"]["status"] == "ok", reply["content"]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    return sum(len(json.dumps(message, default=str, ensure_ascii=False).encode()) for message in messages)


def measure() -> list[tuple[str, str]]:
    return [("Sent by Run All in lesson 2", f"{bytes_sent(TODAY) / 1000:.0f} kB")]
