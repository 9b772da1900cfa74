"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])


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
