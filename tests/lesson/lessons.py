"""Small lessons for the tests of the reader."""

from bs4 import BeautifulSoup

from dojin_learn._course.catalogue import read_lesson

HEAD = "---\nid: t\ntitle: T\nlanguage: en\n---\n"  # the body begins on line 6
PERSIAN_HEAD = HEAD.replace("en", "fa")


def lesson_of(body, head=HEAD, **options):
    return read_lesson((head + body).encode(), "t.md", **options)


def question(lines):
    return f"::: question q\n{lines}\n:::"


def asked(lines, seed=None, head=HEAD):
    return lesson_of(question(lines), head).question("q", seed)


def html_of(body, head=HEAD):
    return "".join(str(block.html) for block in lesson_of(body, head).blocks)


def text_of(body, head=HEAD):
    return BeautifulSoup(html_of(body, head), "html.parser").get_text()
