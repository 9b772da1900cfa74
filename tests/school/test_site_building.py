"""`dojin site` without the network: the folder's safety, the way round npm, and the server."""

import errno
import http.client
import json
import os
import socket
import ssl
import sys
import threading
from contextlib import closing, contextmanager
from ipaddress import IPv4Address
from pathlib import Path
from types import SimpleNamespace

import pytest

from dojin_learn._base.digest import digest
from dojin_learn._base.errors import DojinError
from dojin_learn._cli import main
from dojin_learn._course import catalogue
from dojin_learn._hosts.app import archives
from dojin_learn._school import network
from dojin_learn._school import site as app
from dojin_learn._school.site import build, folder, library, runtime, server
from tools.benchmarks.site import load_together

from ..browsing import DIRECT, free_port, serving

EARLIER = {"index.html": "old", "lab/index.html": "old", "build/gone.js": "old", "files/en/a.ipynb": "a\n"}
LATER = {"index.html": "new", "lab/index.html": "new", "app/x.bin": "new", "dojin.html": "new"}
RELEASE = {name: f"the real {name}" for name in runtime.HASHES}
LESSON = Path(__file__).parents[1] / "cases/lesson-v1.md"


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())
    return root


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes().decode() for path in files}


def pages(root):
    return {name: text for name, text in contents(root).items() if name != folder.RECORD}


@contextmanager
def running(root):
    with server.Server(root, "127.0.0.1", 0) as started:
        threading.Thread(target=started.serve_forever, args=(0.01,)).start()
        try:
            yield started.server_address[1]
        finally:
            started.shutdown()


def ask(port, path, headers=()):
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path, headers=dict(headers))
        answer = connection.getresponse()
        answer.read()
        return answer


@pytest.fixture(autouse=True)
def mirror(tmp_path, monkeypatch):
    """A folder that stands in for Pyodide's release, on a machine without npm."""
    root = tmp_path / "mirror"
    root.mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("DOJIN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(runtime, "HASHES", {name: digest(text) for name, text in RELEASE.items()})
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with running(root) as port:
        monkeypatch.setattr(runtime, "RELEASE", f"http://127.0.0.1:{port}")
        yield root


@pytest.fixture
def site(tmp_path):
    """As the release with JupyterLite left one."""
    files = {name: digest(text) for name, text in EARLIER.items()}
    record = json.dumps({"format": "dojin-site", "version": 1, "files": files})
    return write(tmp_path / "site", EARLIER | {folder.RECORD: record})


@pytest.fixture
def quick_build(mirror, monkeypatch):
    """Gives the teacher's lessons of each build."""
    builds, files = [], {name: text.encode() for name, text in LATER.items()}
    write(mirror, RELEASE)
    monkeypatch.setattr(app, "App", lambda _, own: builds.append(own) or SimpleNamespace(site=lambda: files))
    return builds


def test_a_rebuild_replaces_all_that_was_ours(site, quick_build):
    assert main(["site", str(site)]) == 0
    assert pages(site) == LATER
    assert {path.name for path in site.iterdir()} == {folder.RECORD, "app", "dojin.html", "index.html", "lab"}


def test_rebuilds_keep_what_the_teacher_added_or_changed(site, quick_build, capsys):
    own = {"CNAME": "x", ".git/HEAD": "x", "files/quiz.ipynb": "mine", "files/en/a.ipynb": "edited"}
    own |= {"build/gone.js": "edited", "app/notes.txt": "mine"}
    write(site, own)
    for _ in range(2):
        assert main(["site", str(site)]) == 0
        assert pages(site) == LATER | own
        assert "files/en/a.ipynb" in capsys.readouterr().out


def test_her_file_with_a_name_that_the_site_needs_is_set_aside(site, quick_build, capsys):
    write(
        site, {"index.html": "edited", "dojin.html": "mine", "app": "a file", "index.html.yours-1": "taken"}
    )
    aside = {"index.html.yours-2": "edited", "dojin.html.yours-1": "mine", "app.yours-1": "a file"}
    for _ in range(2):
        assert main(["site", str(site)]) == 0
        assert pages(site) == LATER | aside | {"index.html.yours-1": "taken"}
    assert "now dojin.html.yours-1" in capsys.readouterr().out


def test_her_lesson_stays_until_she_deletes_it_and_an_edited_copy_is_not_lost(site, quick_build, tmp_path):
    text = LESSON.read_text("utf-8")
    lesson, mended = catalogue.read_lesson(LESSON), write(tmp_path, {"mended.md": f"{text}\nMended.\n"})
    copy = site / f"lessons/{lesson.id}.{lesson.language}.md"
    for options in (["--lesson", str(LESSON)], [], ["--lesson", str(mended / "mended.md")]):
        assert main(["site", str(site), *options]) == 0
    assert [path.name for path in copy.parent.iterdir()] == [copy.name]
    copy.write_text(f"{text}\nEdited here.\n", encoding="utf-8")
    for options in ([], ["--lesson", str(LESSON)]):
        assert main(["site", str(site), *options]) == 0
    assert "Edited here" in Path(f"{copy}.yours-1").read_text("utf-8")
    copy.unlink()
    assert main(["site", str(site)]) == 0
    added = [[each.text.removeprefix(lesson.text).strip() for each in own] for own in quick_build]
    assert added == [[""], [""], ["Mended."], ["Edited here."], [""], []]


def test_two_lessons_of_one_id_are_refused(site, quick_build, tmp_path, capsys):
    write(tmp_path, {"other.md": LESSON.read_text("utf-8") + "\nAnother.\n"})
    assert main(["site", str(site), f"--lesson={LESSON}", f"--lesson={tmp_path / 'other.md'}"]) == 2
    assert "Two of the lessons" in capsys.readouterr().err and pages(site) == EARLIER


def test_changed_line_ends_are_no_edit(site, quick_build):
    write(site, {"files/en/a.ipynb": "a\r\n"})
    assert main(["site", str(site)]) == 0
    assert pages(site) == LATER


def test_a_site_can_be_built_in_the_current_folder(tmp_path, quick_build, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "clone", {".git/HEAD": "x"}))
    assert main(["site", "."]) == 0
    assert pages(Path()) == LATER | {".git/HEAD": "x"}


@pytest.mark.parametrize("serve", [[], ["--serve", "--ip=127.0.0.1", "--port=0"]])
@pytest.mark.parametrize(
    "files",
    [{"thesis.docx": "x"}, {"jupyter-lite.json": "{}", "lab/index.html": "x"}, {folder.RECORD: "[]"}],
)
def test_another_folder_is_refused_before_any_download(tmp_path, files, serve, capsys):
    other = write(tmp_path / "other", files)
    assert main(["site", str(other), *serve]) == 2
    said = capsys.readouterr()
    assert "not a Dojin site" in said.err and not said.out
    assert contents(other) == files


@pytest.mark.parametrize("name", ["notes.txt", "notes.txt/site", "~my notes"])
def test_a_file_is_refused(tmp_path, name, capsys, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"notes.txt": "mine", "~my notes": "mine"}))
    assert main(["site", name]) == 2
    assert "is a file" in capsys.readouterr().err


@pytest.mark.parametrize("problem", [OSError(errno.EACCES, "In use"), KeyboardInterrupt()])
@pytest.mark.parametrize("failing", range(10))  # five entries leave and five arrive
def test_a_failure_at_any_rename_leaves_the_earlier_site(site, quick_build, monkeypatch, failing, problem):
    before, rename, count = contents(site), Path.rename, iter(range(100))

    def unreliable(source, target):
        if next(count) == failing:
            raise problem
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", unreliable)
    assert main(["site", str(site)]) in (2, 130)
    assert contents(site) == before


@pytest.mark.parametrize(
    ("files", "message"),
    [({}, "Could not download"), (RELEASE | {"pyodide.mjs": "<html>The school's network"}, "sign in")],
)
def test_a_failed_download_leaves_the_earlier_site(site, mirror, files, message, capsys):
    write(mirror, files)
    before = contents(site)
    assert main(["site", str(site)]) == 2
    assert message in capsys.readouterr().err
    assert contents(site) == before and not runtime.folder().exists()


def test_pyodide_is_downloaded_once_and_again_if_it_is_damaged(site, quick_build, capsys):
    assert "lacks Pyodide" in app.what_is_missing()
    with pytest.raises(DojinError, match="lacks Pyodide"):
        app.homework_file(["02"])
    for damage, downloads in (({}, True), ({}, False), ({"pyodide.mjs": "cut"}, True)):
        write(runtime.folder(), damage)
        assert main(["site", str(site)]) == 0
        assert ("Downloading" in capsys.readouterr().out) == downloads
    assert contents(runtime.folder()) == RELEASE and app.what_is_missing() == ""


def test_a_lesson_that_is_left_out_gives_only_its_head():
    files = build._lesson_files(["02"], [])
    for check in (each for each in catalogue.lessons() if each.kind != "lesson"):
        for code in ("en", "fa"):
            assert b":::" not in files[f"dojin_learn/course/{check.slug}/{code}.md"]
    assert b":::" in files["dojin_learn/course/02-adding/fa.md"]
    assert archives.unpacked(archives.packed(files)) == files


def test_a_check_cannot_be_set_as_homework(monkeypatch):
    monkeypatch.setattr(runtime, "is_here", lambda: True)
    with pytest.raises(DojinError, match="never sent home"):
        app.homework_file(["02", "16"], ["16"])


def test_a_link_carries_what_was_set():
    link = app.homework_link(" https://school.example/7B/?set=01#lessons", ["02", "سرما"], "fa")
    assert link == "https://school.example/7B/?set=02,%D8%B3%D8%B1%D9%85%D8%A7&language=fa"


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for npm is a shell script")
def test_a_broken_npm_is_named_with_the_way_round_it(tmp_path, capsys):
    write(tmp_path, {"bin/npm": "#!/bin/sh\necho 'npm is broken' >&2\nexit 1\n"})
    (tmp_path / "bin/npm").chmod(0o755)
    assert main(["site", str(tmp_path / "new")]) == 2
    assert "--no-npm.\nnpm is broken" in capsys.readouterr().err
    assert main(["site", str(tmp_path / "new"), "--no-npm"]) == 2
    assert runtime.RELEASE in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


def test_a_failed_write_is_not_blamed_on_the_internet(site, quick_build, monkeypatch, capsys):
    def full(path, _):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    monkeypatch.setattr(Path, "write_bytes", full)
    assert main(["site", str(site)]) == 2
    said = capsys.readouterr().err
    assert "No space left" in said and "internet" not in said and pages(site) == EARLIER


def test_downloads_have_authorities_to_trust_where_the_system_gives_none(monkeypatch, tmp_path):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "none"))
    assert ssl.create_default_context().get_ca_certs() == [] != runtime._trust().get_ca_certs()


def test_a_link_is_not_served_even_after_a_rebuild(site, tmp_path, quick_build):
    private = write(tmp_path / "private", {"index.html": "marks"})
    (site / "files/folder").symlink_to(private)
    for name in ("files/marks.txt", "files/en/index.html"):
        (site / name).symlink_to(private / "index.html")
    (tmp_path / "shortcut").symlink_to(site)
    paths = ["/files/marks.txt", "/files/folder/", "/files/folder/index.html", "/files/en/", "/", "/lab/"]
    for _ in range(2):
        with running(tmp_path / "shortcut") as port:
            assert [ask(port, path).status for path in paths] == [404] * 4 + [200] * 2
        assert main(["site", str(site)]) == 0
    assert (site / "files/folder").is_symlink()


def test_a_folder_too_deep_for_windows_is_refused_before_any_download(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(folder, "LONGEST_FOLDER", len(str(tmp_path / "site")))
    assert main(["site", str(tmp_path / "sites")]) == 2
    said = capsys.readouterr()
    assert "Windows' limit" in said.err and not said.out
    folder.check_replaceable(tmp_path / "site")


def test_a_library_comes_with_what_it_needs_and_its_licence():
    names = set(library._libraries(["markdown_it", "markupsafe", "json"]))
    assert {"markdown_it/__init__.py", "mdurl/__init__.py", "markupsafe/_native.py"} <= names
    assert "licences/mdurl/LICENSE" in names
    assert not [
        name for name in names if name.endswith((".so", ".pyc")) or name.startswith(("json", "pytest"))
    ]


def test_serve_takes_a_built_site_as_it_is(site, tmp_path):
    port, log = free_port(), tmp_path / "log"
    command = [sys.executable, "-m", "dojin_learn", "site", str(site), "--serve", "--ip=127.0.0.1"]
    address = f"http://127.0.0.1:{port}/"
    with serving([*command, f"--port={port}"], address, log), DIRECT.open(address) as answer:
        assert answer.read() == b"old"
    assert address in log.read_text()


def test_thirty_pupils_are_served_at_once(site):
    files = {f"build/{number}.js": f"{number:08}" * 20_000 for number in range(12)}
    expected = {f"/{name}": text.encode() for name, text in files.items()}
    with running(write(site, files)) as port:
        assert load_together(port, expected, 30) == 30
        assert load_together(port, expected | {"/missing.js": b""}, 1) == 0


def test_the_server_gives_right_types_and_lets_browsers_keep_files(site):
    with running(write(site, {"a.mjs": "x", "a.wasm": "x"})) as port:
        assert ask(port, "/a.mjs").getheader("Content-Type") == "text/javascript"
        first = ask(port, "/a.wasm")
        assert first.getheader("Content-Type") == "application/wasm"
        assert ask(port, "/a.wasm", {"If-Modified-Since": first.getheader("Last-Modified")}).status == 304


@pytest.mark.parametrize("path", ["/.git/HEAD", "/%2egit/HEAD", "/../beside.txt", "/files/", "/a%00"])
def test_the_server_shows_only_the_site(site, path):
    write(site, {".git/HEAD": "x", "../beside.txt": "x"})
    with running(site) as port:
        assert ask(port, path).status == 404


@pytest.mark.parametrize(("option", "message"), [("--ip=school", "--ip must"), ("--port=70000", "65535")])
def test_a_bad_place_to_listen_is_refused(site, option, message, capsys):
    assert main(["site", str(site), "--serve", "--ip=127.0.0.1", option]) == 2
    assert message in capsys.readouterr().err


def test_a_busy_port_is_named(site, capsys):
    with running(site) as port:
        assert main(["site", str(site), "--serve", "--ip=127.0.0.1", f"--port={port}"]) == 2
    assert f"127.0.0.1:{port}" in capsys.readouterr().err


def test_addresses_come_from_the_adapters_with_no_socket_or_look_up(site, monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wifi": "192.168.1.20", "unplugged": "10.0.0.5"}
    found = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: states)
    with monkeypatch.context() as closed:
        for name in ("getfqdn", "getaddrinfo", "gethostbyname", "gethostbyaddr"):
            closed.delattr(socket, name)
        server.Server(site, "127.0.0.1", 0).server_close()
        closed.delattr(socket, "socket")
        lines = network.invitation(IPv4Address("0.0.0.0"), 8000).split()
        del states["wifi"], states["docker0"]
        alone = network.invitation(IPv4Address("0.0.0.0"), 8000)
    assert [line for line in lines if line.startswith("http")] == [
        "http://192.168.1.20:8000/",
        "http://172.17.0.1:8000/",
        "http://127.0.0.1:8000/",
    ]
    assert "no network" in alone
