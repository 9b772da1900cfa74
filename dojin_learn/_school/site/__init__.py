"""The app: the course as a static site, and as one file, that run Python in the pupil's browser."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from ..._base.errors import DojinError
from ..._base.text import brief, t
from ..._course import catalogue
from ..._lesson.model import Lesson
from . import folder, runtime
from .build import ONE_FILE, App

_RULES = "00"  # the other lessons send a newcomer to it


def what_is_missing() -> str:
    """What to tell a teacher who can't make the app without the internet, or "" if she can."""
    return "" if runtime.is_here() else t("site.no_pyodide", command="dojin site dojin-site")


def homework_file(lessons: Sequence[str | Lesson], homework: Sequence[str] = ()) -> str:
    """The one file, with the rules, these of the course's ids and her own lessons, but for any check.

    It opens on the ids of `homework`, in the current language. It takes seconds, and never uses the network.
    """
    if missing := what_is_missing():
        raise DojinError(missing)
    given = [each if isinstance(each, Lesson) else catalogue.lesson(each) for each in (_RULES, *lessons)]
    held = [lesson for lesson in given if lesson.kind not in ("before", "after")]
    for id in homework:
        if id not in (lesson.id for lesson in held):
            raise DojinError(t("site.not_held", given=brief(id)))
    course = list(dict.fromkeys(lesson.id for lesson in held if lesson.slug))
    return App(course, [lesson for lesson in held if not lesson.slug], homework).one_file()


def homework_link(site: str, homework: Iterable[str], language: str) -> str:
    """To the site at this address, which then opens on those lessons' ids."""
    query = urlencode({"set": ",".join(homework), "language": language}, safe=",")
    return urlsplit(site.strip())._replace(query=query, fragment="").geturl()


def serve(site: Path, ip: str, port: int, lessons: Sequence[Lesson], *, use_npm: bool) -> None:
    from .server import Server

    # The port is taken first, so that a busy one is reported before a build and not after it.
    with Server(site, ip, port) as server:
        if lessons or not folder.is_site(site):
            make(site, lessons, use_npm=use_npm)
        server.serve_class()


def make(site: Path, lessons: Sequence[Lesson], *, use_npm: bool) -> None:
    """The teacher's `lessons` join those that the site has from earlier builds."""
    try:
        folder.check_replaceable(site)
        own = folder.own_lessons(site, lessons)
        if not runtime.is_here():
            print(t("site.downloading"), flush=True)
            runtime.download(use_npm=use_npm)
        print(t("site.building"), flush=True)
        files = App(list(catalogue.slugs()), list(own.values())).site()
        given = {name: lesson.text.encode() for name, lesson in own.items() if lesson in lessons}
        kept = folder.install(files | given, site)
    except OSError as error:
        place = error.filename or site  # it may be the cache, on another disk
        raise DojinError(t("files.unwritable", name=place, reason=error.strerror or error)) from None
    for name, now in kept.items():
        print(t("site.kept", name=name) if name == now else t("site.set_aside", name=name, now=now))
    print(t("site.built", folder=site, file=site / ONE_FILE))
