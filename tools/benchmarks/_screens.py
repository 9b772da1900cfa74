"""The pages of a live class without a browser, so that one process can be hundreds of pupils."""

import asyncio
import json
import re
from html import unescape
from importlib import import_module
from random import Random
from time import perf_counter
from typing import Any
from urllib.parse import urljoin

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

classes = import_module("tests.school.live.classes")


class Screen:
    """A page without a browser."""

    def __init__(self) -> None:
        self.parts: dict[str, str] = {}
        self.sent, self.answered, self.hands = 0, asyncio.Event(), dict[str, float]()

    async def open(self, device: Any, path: str) -> "Screen":
        headers = {"Cookie": device.cookie, "Referer": device.address}
        page = await AsyncHTTPClient(max_clients=300).fetch(
            urljoin(device.address, path), headers=headers, request_timeout=120
        )
        found = re.search('data-socket="(.*?)"', page.body.decode())
        assert found, f"{path} did not open"
        socket = urljoin(device.address, unescape(found[1])).replace("http", "ws", 1)
        request = HTTPRequest(
            socket, headers={"Cookie": device.cookie}, connect_timeout=120, request_timeout=120
        )
        self.parts, self.sent = {}, 0
        self.answered.clear()
        self.line = await websocket_connect(request, on_message_callback=self.hear, compression_options={})
        await self.answered.wait()
        return self

    def hear(self, text: str | bytes | None) -> None:
        news = json.loads(text or "{}")
        self.parts |= news.get("parts", {})
        if news.get("done") == self.sent:
            self.answered.set()
        for tile in news.get("parts", {}).get("pupils", "").split('data-pupil="')[1:]:
            if '"helped"' in tile:  # the button of a raised hand
                self.hands.setdefault(tile.partition('"')[0], perf_counter())

    async def act(self, part: str, action: str, value: str = "", **form: str) -> float:
        self.sent, start = self.sent + 1, perf_counter()
        self.answered.clear()
        moment = re.search('data-moment="(.*?)"', self.parts[part])
        event = {"part": part, "number": self.sent, "action": action, "value": value, "form": form}
        await self.line.write_message(json.dumps(event | {"moment": moment[1] if moment else ""}))
        await self.answered.wait()
        return perf_counter() - start

    async def play(self, part: str, chance: Random) -> float:
        moves = re.findall('data-move="(.*?)"', self.parts[part])
        return await (
            self.act(part, "move", chance.choice(moves)) if moves else self.act(part, "panel", "scores")
        )
