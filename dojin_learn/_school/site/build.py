"""The app's page, and the files that stand beside it on a site or inside it in the one file."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path

from markupsafe import Markup

from ..._base.digest import digest
from ..._base.files import lessons_folder
from ..._base.text import current_language, direction, languages, speaking, t
from ..._course import catalogue
from ..._draw.colours import FELT
from ..._draw.pages import render
from ..._hosts import assets
from ..._hosts.app import archives, pages
from ..._hosts.mount import Mount
from ..._lesson.model import Code, Lesson
from ..._play.game import Game
from ..._work.work import Work
from ...course.outputs import built_output
from . import library

ONE_FILE = "dojin.html"
_HERE = Path(__file__).parent
_PIECE = 300_000  # bytes of the one file for each step of the loading bar


class App:
    """With these lessons of the `course`, by id, and a teacher's `own`. It opens on any `homework`."""

    def __init__(self, course: Sequence[str], own: Sequence[Lesson], homework: Sequence[str] = ()) -> None:
        packed = library.library()
        self._homework, self._uncompiled = list(homework), "" if packed.compiled else digest(packed.content)
        lessons = gzip.compress(archives.packed(_lesson_files(course, own)), mtime=0)
        self._files = {"python": library.webassembly(), "library": packed.content, "lessons": lessons}

    def one_file(self) -> str:
        pieces = [
            (name, Markup(b64encode(content[at : at + _PIECE]).decode()))
            for name, content in self._files.items()
            for at in range(0, len(content), _PIECE)
        ]
        return self._page({}, pieces)

    def site(self) -> dict[str, bytes]:
        """Every file by its path. A name with a digest in it never means two things to a browser's cache."""
        addresses = {name: f"app/{name}-{digest(content)[:12]}.bin" for name, content in self._files.items()}
        files = {addresses[name]: content for name, content in self._files.items()}
        files["index.html"] = self._page(addresses, []).encode()
        files["app/icon.png"] = (_HERE / "icon.png").read_bytes()
        files["manifest.webmanifest"] = json.dumps(_manifest(), ensure_ascii=False).encode()
        kept = {"files": list(files), "version": digest(b"".join(files.values()))[:12]}
        worker = (_HERE / "service-worker.js").read_text(encoding="utf-8")
        return files | {
            "service-worker.js": f"const SITE = {json.dumps(kept)};\n{worker}".encode(),
            "lab/index.html": (_HERE / "lab.html").read_bytes(),
            ONE_FILE: self.one_file().encode(),
            ".nojekyll": b"",  # GitHub Pages then serves the files as they are
        }

    def _page(self, addresses: Mapping[str, str], pieces: Sequence[tuple[str, Markup]]) -> str:
        words, first_screens = {}, {}
        for code in languages():
            with speaking(code):
                words[code] = {key: t(f"app.{key}") for key in ("loading", "failed", "not_kept", "unsaved")}
                words[code]["direction"] = direction()
                first_screens[code] = _first_screen()
        settings = {
            "files": {
                name: {"size": len(each), "address": addresses.get(name)}
                for name, each in self._files.items()
            },
            "installs": bool(addresses),
            # An app that was made in English follows each pupil's browser.
            "language": current_language() if current_language() != "en" else None,
            "set": self._homework,
            "uncompiled": self._uncompiled,
            "words": words,
            "worker": assets.app_worker(),
        }
        return render(
            "_school/site/app.html",
            title=t("board.title"),
            colour=FELT,
            settings=settings,
            styles=Markup(assets.app_styles()),
            script=Markup(assets.app_script()),
            first_screens=first_screens,
            pieces=pieces,
        )


def _first_screen() -> Markup:
    """The front page as Python will draw it, with nothing to click yet."""
    page = pages.front(Work(), Game(seed=1))
    drawn = {name: re.sub(r' data-move="[^"]*"', "", Mount(part).html()) for name, part in page.parts.items()}
    return Markup(pages.html_of(page, drawn).replace(" data-part=", " inert data-part="))


def _manifest() -> dict[str, object]:
    icon = {"src": "app/icon.png", "sizes": "512x512", "type": "image/png"}
    return {
        "name": t("board.title"),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": FELT,
        "background_color": FELT,
        "icons": [icon, icon | {"purpose": "maskable"}],
    }


def _labs(language: str) -> dict[str, dict[str, str]]:
    paths = {lab.title: lessons_folder() / lab.notebook for lab in catalogue.labs(language)}
    return {path.name: {"title": title, "notebook": path.read_text("utf-8")} for title, path in paths.items()}


def _lesson_files(course: Sequence[str], own: Sequence[Lesson]) -> dict[str, bytes]:
    """Of a lesson that is left out only the head goes in, since the others are numbered and named by it."""
    files, outputs = dict[str, bytes](), dict[str, Markup]()
    for id, slug in catalogue.slugs().items():
        for path in (catalogue.FOLDER / slug).iterdir():
            name = path.relative_to(library.PACKAGE.parent).as_posix()
            if path.suffix == ".md" and id not in course:
                files[name] = "---\n".join(
                    [*path.read_text(encoding="utf-8").split("---\n")[:2], ""]
                ).encode()
            elif path.is_file():
                files[name] = path.read_bytes()
    lessons = [catalogue.lesson(id, code) for id in course for code in languages()]
    for lesson in lessons:
        blocks = (block for block in lesson.blocks_for("screen") if isinstance(block, Code))
        outputs |= {pages.output_key(lesson, block): built_output(lesson, block) for block in blocks}
    held: dict[str, object] = {
        "course": list(course),
        "own": [lesson.text for lesson in own],
        "outputs": outputs,
    }
    held["labs"] = (
        {code: _labs(code) for code in languages()} if set(course) == set(catalogue.slugs()) else {}
    )
    return files | {pages.CONTENTS: json.dumps(held).encode()}
