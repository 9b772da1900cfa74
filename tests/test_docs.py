"""The manual's examples run, its links lead somewhere, and its words are the product's."""

import doctest
import re
from pathlib import Path

import pytest

from dojin_learn._course import catalogue

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
PERSIAN = [
    *(page for page in PAGES if page.name.endswith(".fa.md") or page.parent.name == "fa"),
    *ROOT.glob("dojin_learn/course/*/fa.md"),
    # Keywords are what a teacher may type, and not what we write.
    *(page for page in ROOT.glob("dojin_learn/locales/fa/*.toml") if page.stem != "keywords"),
]
JOINED = "\N{ZERO WIDTH NON-JOINER}"
# Words that mislead, or that would be a second name for one thing, and what we write for each.
BANNED = {
    "بارگذاری": "باز کردن کار قبلی",
    "دریافت تکلیف": "ذخیرهٔ پاسخ‌ها برای معلم",
    "چند وقت یک بار": "با چه احتمالی",
    "بذر": "کد بازی",
    "دستِ? کلاسی|یک دست برای": "بازی مشترک کلاس",
    "·": "،",
    "نفر کناری": "بغل‌دستی",
    f"این[ {JOINED}]جا\\b": "اینجا",
    "به‌پشت": "رو نشده",
    "مجموعِ? ?(شما|تان|خودتان|حریف|تمام‌کننده)": "جمع",
    "مجموع امتیاز": "امتیاز کل",
    "پرسش(‌های)? پایانی": "برگهٔ خروج",
    "آزمون (آغازین|پایانی)": "پیش‌آزمون، پس‌آزمون",
    "وبگاه": "سایت",
    "پرونده": "فایل",
    "[\N{ARABIC LETTER YEH}\N{ARABIC LETTER KAF}]": "ی، ک",
}
JUPYTERS_MENUS = re.compile(r"Run|Kernel|Help|Download|Browser Data")


def name(page):
    return page.relative_to(ROOT).as_posix()


def text(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in text(page)], ids=name)
def test_examples_give_what_the_page_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(text(page).replace("```", "\n"), {}, name(page), None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(
        examples
    )
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_files(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", text(page))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_teachers_pages_exist_in_both_languages():
    english, persian = (
        {page.name for page in (ROOT / "docs/teachers" / code).iterdir()} for code in ("en", "fa")
    )
    assert english == persian


def test_the_readmes_give_the_same_commands():
    english, persian = (
        re.findall(r"(?m)^(?:pip|dojin|>>>) .*", text(ROOT / page)) for page in ("README.md", "README.fa.md")
    )
    assert english == persian
    assert 'pip install ".[test]" && pytest' in english


@pytest.mark.parametrize("code", ["en", "fa"])
def test_the_guide_lists_every_lesson_in_order_with_its_standards(code):
    guide = re.sub(r"</?span[^>]*>", "", text(ROOT / f"docs/teachers/{code}/guide.md"))
    rows = re.findall(r"(?m)^\| (?:(\d+)\. )?(.+?) \| `(\d\d)` \|.*\| ?(.*?) \|$", guide)
    assert [(int(place) if place else None, *rest) for place, *rest in rows] == [
        (each.place, each.title, each.id, each.standards) for each in catalogue.lessons(code)
    ]


@pytest.mark.parametrize("code", ["en", "fa"])
def test_the_teachers_pages_name_buttons_as_the_product_does(code):
    messages = "".join(map(text, ROOT.glob(f"dojin_learn/locales/{code}/*.toml")))
    pages = " ".join(" ".join(map(text, ROOT.glob(f"docs/teachers/{code}/*.md"))).split())
    buttons = {re.sub(r"\d+", "{count}", label) for label in re.findall(r"\*\*(.+?)\*\*", pages)}
    assert [label for label in buttons if label not in messages and not JUPYTERS_MENUS.search(label)] == []


def test_the_persian_has_one_word_for_each_meaning():
    assert [
        (name(page), found[0], better)
        for page in PERSIAN
        for banned, better in BANNED.items()
        if (found := re.search(banned, text(page)))
    ] == []
