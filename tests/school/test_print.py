"""`dojin print`: what the pages say, and which files the command writes."""

from collections import Counter

import pytest
from bs4 import BeautifulSoup
from markupsafe import Markup

from dojin_learn import DojinError, Game, Rules, bots
from dojin_learn._base.text import languages, plain, speaking
from dojin_learn._cli import main
from dojin_learn._cli.paper import parse_deck
from dojin_learn._course import catalogue
from dojin_learn._lesson import Exercise
from dojin_learn._lesson.model import Asked, Lesson, Prose, Step
from dojin_learn._school.printing import game, lesson_pages, write_pages

STANDARD = {-2: 5, -1: 10, 0: 15} | dict.fromkeys(range(1, 13), 10)


def parsed(page):
    return BeautifulSoup(page, "html.parser")


def words(node):
    return " ".join(plain(node.get_text()).split())


def cards_of(page):
    return Counter(int(words(value)) for value in parsed(page).select(".card .value"))


def printed(folder, *options):
    assert main(["print", str(folder), "--language=en", *options]) == 0
    return {path.name: path.read_text(encoding="utf-8") for path in (folder / "en").iterdir()}


@pytest.mark.parametrize(
    ("options", "name", "deck"),
    [
        ([], "standard", STANDARD),
        (["--rules", "integers"], "integers", dict.fromkeys(range(-10, 11), 7)),
        (["--rules", "No-Negatives"], "no_negatives", {c: n for c, n in STANDARD.items() if c >= 0}),
        (["--deck", "20x-99 3x-1..1"], "custom", {-99: 20, -1: 3, 0: 3, 1: 3}),
    ],
)
def test_the_deck_has_exactly_its_cards(tmp_path, options, name, deck):
    assert cards_of(printed(tmp_path, *options)[f"deck-{name}.html"]) == deck


def test_rules_come_from_a_saved_game_and_options_change_them(tmp_path):
    Game("Sara", bots.simple, rules=Rules(deck={4: 20, 9: 20}, target=70)).save(tmp_path / "game.json")
    pages = printed(tmp_path, "--rules", str(tmp_path / "game.json"), "--rounds", "2")
    assert cards_of(pages["deck-custom.html"]) == {4: 20, 9: 20}
    card = words(parsed(pages["rules-custom.html"]))
    assert "For 2 to 3 players" in card and "after 2 rounds" in card and "reaches 70" in card
    sheet = parsed(pages["scores-custom.html"]).table
    assert (len(sheet.select("tbody")), len(sheet.select("thead td"))) == (2, 3)


@pytest.mark.parametrize("text", ["5x-2 10x1..3", "۵×−۲، ۱۰×۱..۳", " 5 X -2, 10 * 3 .. 1;"])
def test_a_deck_as_people_type_it(text):
    assert parse_deck(text) == {-2: 5, 1: 10, 2: 10, 3: 10}


@pytest.mark.parametrize(
    ("code", "underlined"), [("en", {-9, -6, 6, 9}), ("fa", {-9, -8, -7, -6, 6, 7, 8, 9})]
)
def test_cards_that_could_be_read_upside_down_are_underlined(code, underlined):
    with speaking(code):
        page = parsed(game.deck(Rules.integers()))
    assert {int(words(value)) for value in page.select(".turnable .value")} == underlined


@pytest.mark.parametrize(
    ("rules", "says", "never"),
    [
        (
            Rules(),
            "150 cards: 5 of the card -2; 10 of the card -1; 15 of the card 0; 10 each of 1 to 12.",
            "rounds, or",
        ),
        (Rules.integers(), "147 cards: 7 each of -10 to 10.", "of the card"),
        (Rules(deck={1: 13, 3: 13}), "26 cards: 13 of the card 1; 13 of the card 3.", "2 to"),
        (Rules(), "you may clear it", "you must clear"),
        (Rules(clearing="automatic"), "you must clear it", "you may clear"),
        (Rules(), "is not cleared", "cleared too"),
        (Rules(clear_at_reveal=True), "cleared too, if that lowers the sum", "is not cleared"),
        (Rules.skyjo(), "cleared too.", "is not cleared"),
        (Rules(), "-3 becomes -6", "Only a sum above 0"),
        (Rules(double_negatives=False), "Only a sum above 0", "-3 becomes"),
        (Rules.positives_only(), "it is doubled", "negative"),
        (Rules(), "lowest sum of cards, before any doubling, starts", "finisher starts"),
        (Rules(next_starter="finisher"), "finisher starts", "before any doubling"),
        (Rules(rounds=1), "has one round", "reaches"),
    ],
)
def test_the_rules_card_follows_the_rules(rules, says, never):
    card = words(parsed(game.rules_card(rules)).body)
    assert says in card and never not in card


def paper(lesson, variants=range(1, 2)):
    """A lesson's pages by their kind."""
    pages = lesson_pages(lesson, variants)
    return {name.removesuffix(".html").split("-")[1]: parsed(page) for name, page in pages.items()}


def own_lesson(*blocks, **more):
    return Lesson(id="cold", title="How <cold>?", language="en", blocks=blocks, **more)


def asked(name, role="question", prompt=None, **more):
    question = Exercise(prompt or name, 3, **more)
    return Asked(name=name, id=f"cold.{name}", role=role, make=lambda _: question)


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("id", catalogue.slugs())
def test_the_key_answers_the_sheet_as_the_notebook_would_mark_it(id, code):
    lesson = catalogue.lesson(id, code)
    pages = paper(lesson, range(7, 9))
    for at, variant in enumerate((7, 8)):
        drawn = sorted(
            lesson.sheet(variant), key=lambda pair: {"challenge": 1, "exit": 2}.get(pair[0].role, 0)
        )
        assert {each for each, _ in drawn} == set(lesson.asked("paper"))
        sheet = pages["worksheet"].select(".sheet")[at].select(".asked")
        sheet += (
            pages["exit"].select(".sheet")[at].select_one(".slip").select(".asked") if "exit" in pages else []
        )
        key = pages["key"].select(".sheet")[at].select(".asked")
        assert len(set(map(str, sheet))) == len(sheet)
        for (each, question), *shown in zip(drawn, sheet, key, strict=True):
            prompt = " ".join(plain(question.prompt).split())
            assert all(prompt in words(one) for one in shown)
            with speaking(code):
                assert question.check(words(shown[1].select_one(".answer"))).correct
            assert bool(shown[0].select("p > b")) == (each.role in ("challenge", "prediction"))
    assert not pages["worksheet"].select(".answer, .mistakes")


def test_variants_differ_and_repeat():
    def prompts(variant):
        sheet = paper(catalogue.lesson("02"), range(variant, variant + 1))["worksheet"]
        return [words(question) for question in sheet.select(".asked")]

    assert prompts(1) == prompts(1) != prompts(2)


def test_a_variant_has_the_same_questions_in_every_language():
    for id in catalogue.slugs():
        sheets = [catalogue.lesson(id, code).sheet(3) for code in languages()]
        assert len({tuple((question.id, question.seed) for _, question in sheet) for sheet in sheets}) == 1


def test_a_teachers_lesson_keeps_its_text_and_puts_the_challenge_last():
    pages = paper(
        own_lesson(
            Prose(markdown="", html=Markup("<p>Click it.</p>"), only="screen"),
            Prose(markdown="", html=Markup("<p>Read this.</p>")),
            asked("hard", "challenge"),
            asked("drill"),
            asked("leaving", "exit"),
            Prose(markdown="", html=Markup("<p>Well done.</p>")),
            plan=(Step(10, "Play."), Step(35, "Work.")),
        )
    )
    assert [words(p) for p in pages["worksheet"].select("p")] == [
        "drill",
        "Read this.",
        "Challenge. hard",
        "Well done.",
    ]
    assert [words(slip.p) for slip in pages["exit"].select(".slip")] == ["leaving"] * 3
    assert "leaving" in words(pages["key"]) and pages["key"].title.text == "How <cold>?: answer key"
    assert [words(span) for span in pages["plan"].select("th:has(+ td)")] == ["0-10", "10-45"]


def test_a_check_prints_as_a_form_and_needs_no_plan():
    pages = paper(own_lesson(asked("a"), asked("b"), kind="before"))
    assert set(pages) == {"worksheet", "key"}
    assert "Right: of 2 This comes before the lessons" in words(pages["worksheet"].body)


def test_a_prompt_stays_text():
    for page in paper(own_lesson(asked("a", prompt="Is 1<b>2?", mistakes={4: "<i>no"}))).values():
        assert "Is 1<b>2?" in words(page) and not page.i


def test_every_page_in_every_language_stands_alone(tmp_path):
    assert main(["print", str(tmp_path), "--seed", "4", "--variants", "2"]) == 0
    released = {f"{kind}-standard.html" for kind in ("deck", "rules", "scores")}
    released |= {f"{n:02}-{kind}.html" for n in range(11) for kind in ("plan", "worksheet-4-5", "key-4-5")}
    for code in languages():
        names = {path.name for path in (tmp_path / code).iterdir()}
        assert names >= released | {f"{id}-key-4-5.html" for id in catalogue.slugs()}
        for name in names:
            head, body = (tmp_path / code / name).read_text(encoding="utf-8").split("<body")
            page = parsed(f"<body{body}")
            assert f'lang="{code}"' in head
            assert not page.select('script, [src], [href]:not([href^="data:"])')
            assert not set("{}[") & set(page.get_text()), name


def test_a_failed_write_leaves_every_earlier_page(tmp_path):
    write_pages(tmp_path, {"sheet.html": "old", "key.html": "old"})
    (tmp_path / "key.html").chmod(0o444)
    with pytest.raises(DojinError, match=r"key\.html.*read-only"):
        write_pages(tmp_path, {"sheet.html": "new", "key.html": "new"})
    assert {path.read_text()[:3] for path in tmp_path.iterdir()} == {"old"}


def test_a_changed_file_is_never_overwritten(tmp_path, capsys):
    first = printed(tmp_path, "--target", "50")
    changes = {
        "rules-custom.html": first["rules-custom.html"].replace("Shuffle.", "Shuffle well."),
        "01-plan.html": first["01-plan.html"] + "<p>Bring scissors.</p>",
        "02-plan.html": "my own plan",
    }
    for name, text in changes.items():
        (tmp_path / "en" / name).write_text(text, encoding="utf-8")
    (tmp_path / "en/scores-custom.html").write_text(first["scores-custom.html"], "utf-8", newline="\r\n")
    second = printed(tmp_path, "--target", "60")
    said = capsys.readouterr().out
    assert all(second[name] == text and name in said for name, text in changes.items())
    assert "reaches 60" in second["scores-custom.html"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--rules", "uno"], "integers"),
        (["--rules", "gone.json"], "no file gone.json"),
        (["--rules", "a" * 5000], "Can't read"),
        (["--deck", "-2: 5"], "Can't read '-2:'"),
        (["--deck", ""], "Can't read"),
        (["--deck", "30x1 5x0..2"], "card 1 twice"),
        (["--deck", "5x1"], "26"),
        (["--deck", "1x1..999999999"], "99"),
        (["--deck", "999999999x1"], "1000"),
        (["--target", "0"], "target"),
        (["--variants", "1000"], "--variants"),
        (["--seed", "-1"], "--seed"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, options, cause, capsys):
    assert main(["print", str(tmp_path / "out"), *options]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_file_in_place_of_the_folder_is_refused(tmp_path, capsys):
    (tmp_path / "out").write_text("mine")
    assert main(["print", str(tmp_path / "out"), "--language=en"]) == 2
    assert "Can't write" in capsys.readouterr().err


def test_a_folder_may_begin_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["print", "~class 7", "--language=en"]) == 0
    assert (tmp_path / "~class 7/en/02-plan.html").is_file()
