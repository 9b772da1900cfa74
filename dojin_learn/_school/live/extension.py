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
from markupsafe import Markup
from tornado.ioloop import PeriodicCallback
from tornado.web import HTTPError, authenticated

from ..._base.text import current_language, in_every_language, speaking
from ..._course import catalogue
from ..._draw.tags import h, markup, tag
from ..._hosts.page import Assets, PartsSocket, slot
from ..._lesson.model import Lesson
from ..._parts.handin import HandInPart
from ..._parts.pages import HOME, Drawn, Learner, Screen
from ..._parts.part import Download, Event, Part
from ..._parts.who import WhoPart
from ..._work.computer import computer_record
from ..._work.record import Record
from ..._work.work import Work
from .served_lessons import ServedLessons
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


class _Lessons(ServedLessons):
    def __init__(self, base_url: str, root: Path) -> None:
        self._base_url, self._root = base_url, root

    def link(self, address: str) -> str:
        return url_path_join(self._base_url, "dojin", f"{address}?language={current_language()}")

    def notebook(self, lesson: Lesson) -> str:
        return self._in_jupyter(f"{lesson.language}/{lesson.slug}.ipynb")

    def _in_jupyter(self, notebook: str) -> str:
        """`dojin` serves the folder of notebooks, and Binder the one above it."""
        paths = (folder + notebook for folder in ("", "notebooks/"))
        there = (each for each in paths if (self._root / each).is_file())
        return next((url_path_join(self._base_url, "lab/tree", each) for each in there), "")

    def at_home(self, work: Work) -> dict[str, Part]:
        return {"who": WhoPart(work, current_language())}

    def at_end(self, work: Work, lesson: Lesson | None) -> dict[str, Part]:
        parts: dict[str, Part] = {"hand-in": HandInPart(work, current_language())}
        return parts if lesson else {"labs": Drawn(work, current_language(), self._labs), **parts}

    def _labs(self) -> Markup:
        """A lab has no page, so these lead to its notebook."""
        found = ((lab.title, self._in_jupyter(lab.notebook)) for lab in catalogue.labs())
        links = [tag("li", tag("a", markup(title), href=address)) for title, address in found if address]
        return tag("section", tag("h2.unit", h("tasks.labs")), tag("ul", *links)) if links else Markup()


class _Visit(Page, JupyterHandler):
    @property
    def assets(self) -> str:  # type: ignore[override]
        return self.address("assets")

    def address(self, path: str) -> str:
        return url_path_join(self.base_url, "dojin", path)

    def note_activity(self) -> None:
        """Binder stops a server whose settings of this ending have all stood still for ten minutes."""
        self.settings["dojin_last_activity"] = datetime.now(UTC)

    def learner(self, visit: str) -> Learner:
        if visit not in _visitors:
            _visitors[visit] = Learner(Work(_record(), shared=True))
        _visitors.move_to_end(visit)
        if len(_visitors) > MOST_VISITORS:
            _visitors.popitem(last=False)
        return _visitors[visit]

    def screen(self, learner: Learner, address: str) -> Screen:
        """A lesson asks who is there at its first step, and at any other until she has said."""
        lessons = _Lessons(self.base_url, Path(self.settings["server_root_dir"]).expanduser())
        with speaking(language := self.language_or()):
            if (screen := learner.screen(address, lessons)) is None:
                raise HTTPError(404)
        work = learner.work
        is_unknown = not (work.name or work.is_new) and any(
            each is not work.pupil for each in work.record.roster.pupils
        )
        if screen.lesson and "hand-in" not in screen.parts and (screen.step == 1 or is_unknown):
            return screen._replace(parts={"who": WhoPart(work, language), **screen.parts})
        return screen


class PupilPage(_Visit):
    @authenticated
    def get(self, address: str = HOME) -> None:
        self.note_activity()
        visit = self.get_cookie("dojin-visit", "")
        if visit not in _visitors or not self._is_going_on():
            visit = secrets.token_hex(16)
        self.set_cookie(
            "dojin-visit", visit, path=self.address(""), max_age=SITTING_HOURS * 3600, httponly=True
        )
        _record().keep_up()
        screen, language = self.screen(self.learner(visit), address), self.language_or()
        with speaking(language):
            body = screen.html(lambda name: slot(name, screen.parts[name]))
        socket = f"{self.address(f'socket/{visit}/{address}')}?language={language}"
        self.show(language, screen.title, body, socket, stepped=True)

    def _is_going_on(self) -> bool:
        """By a link of ours, Back or a reload. Whoever opens the address afresh may be the next pupil."""
        headers = self.request.headers
        is_reload = headers.get("Cache-Control") in ("max-age=0", "no-cache")
        return is_reload or urlsplit(headers.get("Referer", "")).path.startswith(self.address("/"))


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
        visit, address = self.path_args
        screen, self._leaving = self.screen(learner := self.learner(visit), address), ExitStack()
        if screen.lesson:
            self._leaving.enter_context(learner.viewing(screen.lesson))
        return screen.parts

    def on_close(self) -> None:
        super().on_close()
        if hasattr(self, "_leaving"):
            self._leaving.close()


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    routes = {
        "/?": PupilPage,
        f"/({HOME}|lesson/.+|puzzle(?:/.*)?)": PupilPage,
        r"/socket/(\w{32})/(.+)": Socket,
        "/assets/(.*)": Assets,
    }
    root = url_path_join(server.base_url, "dojin")
    server.web_app.settings.setdefault("page_config_data", {}).update(  # for our JupyterLab extension
        dojinPages=root, dojinFirstCell=in_every_language("course.first_cell")
    )
    handlers = [(root + path, handler) for path, handler in routes.items()]
    server.web_app.add_handlers(".*$", handlers)  # type: ignore[no-untyped-call]
