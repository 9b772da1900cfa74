"""The class votes and explains, and the screen shows no name."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from dojin_learn._play.puzzles.numbered import puzzle
from dojin_learn._school.live.nameless import Roll
from dojin_learn._work.roster import Pupil

from ...browsing import Visitor
from ...parts.test_talk import DISCUSSION, HEAD, TALK
from .classes import Class
from .test_period import fits, question


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("SARA's right, and so is jose.", "•••'s right, and so is •••."),
        ("Sara Karimi and Karimi, Saras idea", "••• and •••, ••• idea"),
        ("Sahara, a valid -2 and 2 alike", "Sahara, a valid -2 and 2 alike"),
        ("علي رضا و علی‌رضا و نـیمَا", "••• و ••• و •••"),
        ("حق با نیماست، نیمی از کارت‌ها", "حق با •••، نیمی از کارت‌ها"),
        ("Ali2 was Aly", "•••2 was •••"),
    ],
)
def test_names_on_the_roll_are_taken_out(written, shown):
    pupils = [Pupil("", name) for name in ("Sara Karimi", "José", "علیرضا", "نیما")]
    assert Roll([*pupils, Pupil("", "Ali 2", ["Aly"])]).hidden_in(written) == shown


@pytest.fixture
def room(tmp_path):
    (file := tmp_path / "luck.md").write_text(HEAD + TALK, encoding="utf-8")
    with Class(tmp_path / "7B", "--lesson", str(file)) as room:
        yield room


def test_three_pupils_vote_and_explain(browser, room):
    people = [Visitor(browser) for _ in range(3)] + [Visitor(browser, 390, 720)]
    teacher, sara, nima, ali = (visitor.page for visitor in people)
    heard = []
    sara.on("websocket", lambda line: line.on("framereceived", heard.append))
    teacher.goto(room.teachers_address)
    screen = people[0].context.new_page()
    screen.goto(teacher.url + "screen")
    said = {
        "Sara": (sara, 1, "The deck forgets, as <b>ali</b> said."),
        "نیما": (nima, 1, "من نيما هستم. کارت‌ها حافظه ندارند."),
        "Ali": (ali, 0, "It is my turn for luck."),
    }
    for name, (pupil, _, _) in said.items():
        pupil.goto(room.address + ("?language=fa" if pupil is nima else ""))
        pupil.fill("input[name=name]", name)
        pupil.press("input[name=name]", "Enter")
        pupil.click('[data-lesson="luck"]')
    for pupil, option, _ in said.values():
        show(pupil, "luck.due").locator(f'[data-value="{option}"]').click()
        pupil.wait_for_selector('[data-question="luck.due"][data-closed]')

    vote, why = (teacher.locator(f'[data-talk="luck.{name}"]') for name in ("due", "why"))
    vote.get_by_text("3 votes").wait_for()
    vote.get_by_role("button", name="Put the question").click()
    screen.get_by_text("3 votes").wait_for()
    assert not screen.locator("[data-votes]").count()
    assert not any(words in f"{heard}{sara.content()}{screen.content()}" for words in DISCUSSION)
    vote.get_by_role("button", name="Reveal the tally").click()
    sara.get_by_text("owes nothing").wait_for()
    screen.wait_for_selector("[data-votes]")
    assert screen.locator("[data-votes] td:last-child").all_inner_texts() == ["1", "2", "0"]

    for pupil, _, words in said.values():
        show(pupil, "luck.why").locator("textarea").fill(words)
        question(pupil, "luck.why").locator("[type=submit]").click()
        why.get_by_text(words).wait_for()
    for words in ("forgets", "حافظه"):
        why.locator(".dj-tile", has_text=words).get_by_role("button").click()
        screen.get_by_text(words).wait_for()
    sara.fill("textarea", "Something rude")
    question(sara, "luck.why").locator("[type=submit]").click()
    why.get_by_text("Something rude").wait_for()
    assert screen.locator("blockquote").all_inner_texts() == [
        "The deck forgets, as <b>•••</b> said.",
        "من ••• هستم. کارت‌ها حافظه ندارند.",
    ]
    assert not any(name in screen.inner_text("body") for name in (*said, "ali", "نيما"))

    ali.fill("textarea", "On second thoughts")
    ali.get_by_text("changed it since").wait_for()
    ali.reload()
    assert ali.input_value("textarea") == "On second thoughts" and fits(ali)
    for shown, within in (ali, "[data-question]"), (teacher, "[data-talk]"):
        assert not Axe().run(shown, within).response["violations"]

    teacher.goto(teacher.url + "report.html")
    teacher.click("#talk summary")
    report = teacher.inner_text("#talk")
    assert "Something rude" in report and "my turn for luck" in report and "forgets" not in report
    assert teacher.locator("[data-votes] td:last-child").all_inner_texts() == ["1", "2", "0"]
    assert not teacher.locator("#questions").count()
    for visitor in people:
        assert not visitor.errors
        visitor.close()


def test_a_puzzle_is_put_to_a_vote_which_outlives_a_restart(room):
    devices = [room.pupil("Sara"), room.pupil("نیما", "fa")]
    teacher = room.teacher().send("together", "start", kind="puzzle", number="0")
    assert "from 1 to" in teacher.heard
    teacher.send("together", "start", kind="puzzle", number="۱۲")
    for device in devices:
        tab = device.open("together").click('[data-option="2"]')
        assert tab.select("[data-closed]") and not tab.select(".dj-solution")
    room.kill()
    room.start()
    screen, tab = room.teachers_device().open("screen"), devices[0].open("together")
    assert "2 votes" in screen.heard and not screen.select("[data-votes]")
    room.teacher().click('[data-do="activity"]')
    assert [row["data-votes"] for row in screen.wait_for("[data-votes]")][:2] == ["0", "2"]
    assert tab.wait_for(".dj-solution") and room.tries()["Sara"] == {f"{puzzle(12).id}-vote": ["#2"]}


def show(page, id):
    """Go on to its step."""
    page.wait_for_selector("[data-question], [data-next]")
    while not question(page, id).count():
        address = page.url
        page.click("[data-next]")
        page.wait_for_url(lambda now, before=address: now != before)
        page.wait_for_selector("[data-question], [data-next]")
    return question(page, id)
