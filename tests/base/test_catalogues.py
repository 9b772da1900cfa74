"""Every message exists in every language, with the same fields."""

import re
import tomllib
from pathlib import Path

import pytest
from markupsafe import escape

import dojin_learn
from dojin_learn._base.text import LOCALES, decimal, entry, fill, language, languages, number, percent, t
from dojin_learn._draw.tags import markup

PACKAGE = Path(dojin_learn.__file__).parent
OTHERS = [code for code in languages() if code != "en"]


def flattened(entry, key=""):
    if isinstance(entry, dict | list):
        for name, part in entry.items() if isinstance(entry, dict) else enumerate(entry):
            yield from flattened(part, f"{key}.{name}" if key else name)
    else:
        yield key, entry


def messages(code):
    files = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in (LOCALES / code).glob("*.toml")}
    return dict(flattened(files))


def fields(message):
    return set(re.findall(r"\{(\w+)", str(message)))


@pytest.mark.parametrize("code", OTHERS)
def test_a_language_has_every_message_with_its_fields(code):
    english, other = messages("en"), messages(code)
    assert english.keys() ^ other.keys() == set()
    assert [
        key for key in english if fields(english[key]) - {"count"} != fields(other[key]) - {"count"}
    ] == []


def test_every_key_in_the_source_has_a_message():
    source = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    keys = set(re.findall(r"\b(?:t|h|entry)\(\s*\"(\w+\.[\w.]*\w)\"", source))
    assert len(keys) > 100
    for key in keys:
        assert entry(key) != ""


def test_persian_uses_its_own_letters_and_keeps_minus_signs_inside_sums():
    for key, message in messages("fa").items():
        assert not re.search("[يكة٠-٩]", str(message)), key
        assert not re.search("[-−][۰-۹]", re.sub(r"\[\[.*?\]\]|\u2066.*?\u2069", "", str(message))), key


def test_numbers_as_each_language_writes_them():
    assert [number(-2), decimal(-0.125), decimal(-0.001), percent(0.00001)] == [
        "−2",
        "−0.13",
        "0.00",
        "<0.1%",
    ]
    language("fa")
    assert [number(-12), decimal(2.5, 1)] == ["\u2066−۱۲\u2069", "\u2066۲٫۵\u2069"]


def test_a_users_text_is_never_read_as_a_template():
    assert t("errors.no_move", given="{given} [[1-2]]") == "{given} [[1-2]] is not a move."


def test_a_sum_in_persian_stays_on_one_line():
    language("fa")
    assert markup(fill("و [[{a} − 1]] و {a}", a=2)) == (
        'و <span style="display:inline-block">\u2066\u2066۲\u2069 − ۱\u2069</span> و \u2066۲\u2069'
    )


@pytest.mark.parametrize(
    "written",
    [
        "Work out «3 − (−2).» Then stop.",
        "Is «−7 < −2,» or «0.5 + 0.25 = 75%?»",
        "The mean «(8 × 7 ÷ 146)» and «5 + ? = 2»",
        "So «|−3| + x =» what?",
        "Lesson 3 - adding, 3–5 players, A1 + B2, 3 + apples, and <b> & </b>",
    ],
)
def test_a_sum_in_english_stays_on_one_line(written):
    expected = (
        str(escape(written)).replace("«", '<span style="display:inline-block">').replace("»", "</span>")
    )
    assert markup(re.sub("[«»]", "", written)) == expected
