"""A real `dojin teach` on loopback, and devices that speak to it as its pages do."""

import json
import re
import subprocess
import sys
import time
from contextlib import closing, suppress
from html import unescape
from urllib.parse import urljoin

import requests
import websocket
from bs4 import BeautifulSoup

from dojin_learn._course import catalogue
from dojin_learn._work.database import NAME, Snapshot
from dojin_learn._work.record import Record

from ...parts.pupils import step_of

UP, GAME = step_of("02.up"), "lesson/02"  # the addresses of a question and of a board


class Class:
    def __init__(self, folder, *options):
        self.folder, self.options = folder, options
        self.launch = {}  # more for `Popen`

    def start(self, *more):
        command = [sys.executable, "-m", "dojin_learn", "teach", str(self.folder), "--no-browser"]
        command += ["--ip=127.0.0.1", *self.options, *more]
        self.process = subprocess.Popen(
            command, **{"stdin": subprocess.DEVNULL} | self.launch, stdout=subprocess.PIPE, encoding="utf-8"
        )
        addresses = []
        for line in self.process.stdout:
            addresses += re.findall(r"http://\S+", line)
            if "/teacher/" in line:
                break
        self.address, self.teachers_address = addresses
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self.start("--port=0")

    def __exit__(self, *problem):
        self.kill()

    def record(self):
        """As it is on the disk."""
        with closing(Snapshot(self.folder / NAME, NAME)) as snapshot:
            return Record(snapshot, catalogue)

    def sheets(self):
        """By the pupils' labels."""
        record = self.record()
        return {label: record.sheet(record.roster.get(id)) for id, label in record.roster.labels().items()}

    def tries(self):
        return {
            label: {each.id: each.attempts for each in sheet.answers.values() if each.tries}
            for label, sheet in self.sheets().items()
        }

    def pupil(self, name, language="en"):
        device = Device(self.address)
        assert device.join(name, language).url.endswith("/lessons")
        return device

    def teacher(self):
        return self.teachers_device().open("")

    def teachers_device(self):
        device = Device(self.teachers_address)
        device.get("")
        return device


class Device:
    """A browser's cookies."""

    def __init__(self, address):
        self.address, self.session = address, requests.Session()
        self.session.trust_env = False
        self.session.headers["Referer"] = address  # as when she follows one of the class's own links

    def get(self, path, **options):
        return self.session.get(urljoin(self.address, path), timeout=60, **options)

    def join(self, name, language="en", **options):
        return self.session.post(self.address, {"name": name, "language": language}, timeout=60, **options)

    def go_on(self, door=None):
        """Press the door's button for the last pupil."""
        form = BeautifulSoup((door or self.get("")).text, "html.parser").select_one("form:has([data-me])")
        address = urljoin(self.address, form["action"])
        return self.session.post(address, {"me": form.input["value"]}, timeout=60)

    def drop(self, name, content):
        address = urljoin(self.address, "files")
        assert self.session.post(address, content, params={"name": name}, timeout=60).ok

    def socket_of(self, path):
        socket = unescape(re.search('data-socket="(.*?)"', self.get(path).text)[1])
        return urljoin(self.address, socket).replace("http", "ws", 1)

    @property
    def cookie(self):
        return "; ".join(f"{each.name}={each.value}" for each in self.session.cookies)

    def open(self, path):
        tab = self.connect(self.socket_of(path))
        tab.device = self
        return tab

    def connect(self, socket, **options):
        return Tab(
            websocket.create_connection(socket, 30, cookie=self.cookie, http_no_proxy=["*"], **options)
        )


class Tab:
    """An open page. `heard` is all that the server has sent it."""

    def __init__(self, line):
        self.line, self.parts, self.sent, self.done, self.sent_to, self.heard = line, {}, 0, 0, None, ""
        with suppress(ValueError):  # a page that is turned away is closed at once
            while '"run":' not in self.heard:
                self.listen()

    def listen(self):
        deadline = time.monotonic() + 30  # the server's pings keep the socket's own timeout from coming
        while (frame := self.line.recv_data(control_frame=True))[0] == websocket.ABNF.OPCODE_PING:
            assert time.monotonic() < deadline, "nothing came"
        text = frame[1].decode()
        news = json.loads(text)
        assert "Something went wrong" not in text, re.search("Something went wrong.{0,200}", text)[0]
        self.heard += text
        self.parts |= news.get("parts", {})
        self.done, self.sent_to = news.get("done", self.done), news.get("go", self.sent_to)

    def send(self, part, action, value="", **form):
        self.post(part, action, value, **form)
        while self.done < self.sent:
            self.listen()
        return self

    def post(self, part, action, value="", **form):
        """Without waiting for the reply."""
        self.sent += 1
        moment = re.search('data-moment="(.*?)"', self.parts.get(part, ""))
        event = {"part": part, "number": self.sent, "action": action, "value": str(value), "form": form}
        self.line.send(json.dumps(event | {"moment": moment[1] if moment else ""}))

    def click(self, selector):
        [button, *_] = self.wait_for(selector)
        part = next(
            name for name, html in self.parts.items() if BeautifulSoup(html, "html.parser").select(selector)
        )
        return self.send(part, button["data-do"], button.get("data-value", ""))

    def select(self, selector):
        return BeautifulSoup("".join(self.parts.values()), "html.parser").select(selector)

    def wait_for(self, selector):
        while not self.select(selector):
            self.listen()
        return self.select(selector)

    def wait_to_go(self):
        while not self.sent_to:
            self.listen()
        return self.sent_to

    def part_with(self, text):
        return next(name for name, html in self.parts.items() if text in html)

    def turn_to(self, path):
        self.line.close(timeout=0)
        vars(self).update(vars(self.device.open(path)))
        return self

    def answer(self, id, text):
        """At that question's step, to which it turns."""
        while f'data-question="{id}"' not in "".join(self.parts.values()):
            self.turn_to(step_of(id) if id[:2].isdigit() else self.select("[data-next]")[0]["href"])
        part = self.part_with(f'data-question="{id}"')
        form = BeautifulSoup(self.parts[part], "html.parser").form
        fields = {field["name"]: field.get("value", "") for field in form.select("input[name]")}
        fields[form.select_one("input:not([type=hidden])")["name"]] = text
        return self.send(part, form["data-submit"], form.get("data-value", ""), **fields)

    def moves(self):
        return [control["data-move"] for control in self.select("[data-move]")]

    def play(self, move):
        return self.send(self.part_with("data-move="), "move", move)
