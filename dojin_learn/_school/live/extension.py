"""The same pages in Jupyter's own server, at `dojin/`, for whoever may use its notebooks."""

import secrets
from collections import OrderedDict
from collections.abc import Mapping
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado.ioloop import PeriodicCallback
from tornado.web import HTTPError, authenticated

from ..._base.text import speaking, t
from ..._course import catalogue
from ..._draw.tags import h, joined, tag
from ..._hosts.page import Assets, PartsSocket, slot
from ..._lesson.model import Lesson
from ..._parts.handin import HandInPart
from ..._parts.part import Download, Event, Part
from ..._parts.who import WhoPart
from ..._work.computer import computer_record
from ..._work.record import Record
from ..._work.work import Work
from .learner import Learner, contents_html, lesson_html
from .serving import Page

MOST_VISITORS = 100
LOOK_EVERY = 1000  # milliseconds
SITTING_HOURS = 2  # after that the page asks again who is there
_visitors: OrderedDict[str, Learner] = OrderedDict()  # by cookie


@cache
def _record() -> Record:
    """The notebooks' own, so a page closes when the next pupil comes in at one of them."""
    record = computer_record(catalogue)
    PeriodicCallback(record.keep_up, LOOK_EVERY).start()
    return record


class _Visit(Page, JupyterHandler):
    def note_activity(self) -> None:
        """Binder stops a server whose settings of this ending have all stood still for ten minutes."""
        self.settings["dojin_last_activity"] = datetime.now(UTC)

    @property
    def assets(self) -> str:  # type: ignore[override]
        return self.address("assets")

    def address(self, path: str) -> str:
        return url_path_join(self.base_url, "dojin", path)

    def lesson_address(self, id: str) -> str:
        return self.address(f"lesson/{id}?language={self.language_or()}")

    def lesson(self, id: str) -> Lesson:
        if id not in catalogue.slugs():
            raise HTTPError(404)
        return catalogue.lesson(id, self.language_or())

    def learner(self, visit: str) -> Learner:
        if visit not in _visitors:
            _visitors[visit] = Learner(Work(_record(), shared=True))
        _visitors.move_to_end(visit)
        if len(_visitors) > MOST_VISITORS:
            _visitors.popitem(last=False)
        return _visitors[visit]

    def parts_of(self, learner: Learner, lesson: Lesson) -> dict[str, Part]:
        work, language = learner.work, lesson.language
        return learner.parts(lesson) | {"who": WhoPart(work, language), "hand-in": HandInPart(work, language)}


class ContentsPage(_Visit):
    @authenticated
    def get(self) -> None:
        with speaking(language := self.language_or()):
            contents = contents_html(catalogue.lessons(), self.lesson_address)
            self.show(language, t("board.title"), tag("h1", h("board.title")) + contents)


class LessonPage(_Visit):
    @authenticated
    def get(self, id: str) -> None:
        self.note_activity()
        lesson, visit = self.lesson(id), self.get_cookie("dojin-visit", "")
        if visit not in _visitors or not self._is_going_on():
            visit = secrets.token_hex(16)
        self.set_cookie(
            "dojin-visit", visit, path=self.address(""), max_age=SITTING_HOURS * 3600, httponly=True
        )
        learner, query = self.learner(visit), f"?language={lesson.language}"
        learner.work.record.keep_up()
        parts = self.parts_of(learner, lesson)
        with speaking(lesson.language):
            body = joined(
                tag("nav.bar", tag("a.button", h("live.bar.lessons"), href=self.address("/") + query)),
                slot("who", parts["who"]),
                lesson_html(lesson, parts, self.lesson_address, self._notebook(lesson)),
                slot("hand-in", parts["hand-in"]),
            )
        self.show(lesson.language, lesson.title, body, f"{self.address(f'socket/{id}/{visit}')}{query}")

    def _is_going_on(self) -> bool:
        """By a link of ours, or a reload. Whoever opens the address afresh may be the next pupil."""
        headers = self.request.headers
        is_reload = headers.get("Cache-Control") in ("max-age=0", "no-cache")
        return is_reload or urlsplit(headers.get("Referer", "")).path.startswith(self.address("/"))

    def _notebook(self, lesson: Lesson) -> str:
        """`dojin` serves the folder of notebooks, and Binder the one above it."""
        paths = (f"{folder}{lesson.language}/{lesson.slug}.ipynb" for folder in ("", "notebooks/"))
        root = Path(self.settings["server_root_dir"]).expanduser()
        return next(
            (url_path_join(self.base_url, "lab/tree", each) for each in paths if (root / each).is_file()), ""
        )


class Socket(PartsSocket, _Visit):
    def check_origin(self, origin: str = "") -> bool:
        """Jupyter's, which knows `allow_origin`, as a proxy that rewrites the host needs."""
        return JupyterHandler.check_origin(self, origin)

    def handle(self, name: str, event: Event) -> Download | None:
        self.note_activity()
        return super().handle(name, event)

    async def get(self, *args: Any, **kwargs: Any) -> None:
        if self.current_user is None:
            raise HTTPError(403)
        await super().get(*args, **kwargs)

    def parts(self) -> Mapping[str, Part]:
        id, visit = self.path_args
        lesson, learner, self._leaving = self.lesson(id), self.learner(visit), ExitStack()
        self._leaving.enter_context(learner.viewing(lesson))
        return self.parts_of(learner, lesson)

    def on_close(self) -> None:
        super().on_close()
        if hasattr(self, "_leaving"):
            self._leaving.close()


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    routes = {
        "/?": ContentsPage,
        "/lesson/([^/]+)": LessonPage,
        r"/socket/([^/]+)/(\w{32})": Socket,
        "/assets/(.*)": Assets,
    }
    root = url_path_join(server.base_url, "dojin")
    server.web_app.settings.setdefault("page_config_data", {})["dojinPages"] = root  # for index.ipynb
    handlers = [(root + path, handler) for path, handler in routes.items()]
    server.web_app.add_handlers(".*$", handlers)  # type: ignore[no-untyped-call]
