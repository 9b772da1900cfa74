"""The app's Python, with a list for the browser's storage."""

import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from dojin_learn import puzzle
from dojin_learn._base.text import plain
from dojin_learn._course import catalogue
from dojin_learn._hosts.app import running
from dojin_learn._hosts.app.session import Session
from dojin_learn._lesson.model import Code

LABS = {"en": {"20-lab.ipynb": {"title": "A lab", "notebook": "{}"}}}
CONTENTS = json.dumps({"course": ["02", "05"], "own": [], "outputs": {}, "labs": LABS})
RELEASED = (Path(__file__).parents[1] / "cases/hand-in-v1.json").read_text("utf-8")


class Tab:
    def __init__(self, storage, address="lesson/02", **start):
        self.storage, self.position = storage, len(storage)
        start = {"lasts": True, "set": [], "earlier": [], "sitting": ""} | start
        first = {"start": start, "stored": list(storage), "language": "en"}
        self.session = Session(CONTENTS, first)
        self.tell(open=address)

    def tell(self, **message):
        stored, self.position = self.storage[self.position :], len(self.storage)
        self.reply = json.loads(json.dumps(self.session.receive(message | {"stored": stored})))
        self.storage += [each["text"] for each in self.reply["events"] if each["text"] not in self.storage]
        if page := self.reply.get("page"):
            self.number, self.page = page["number"], BeautifulSoup(page["html"], "html.parser")
        for name, html in self.reply["parts"].items():
            (place := self.page.select_one(f'[data-part="{name}"]')).clear()
            place.append(BeautifulSoup(html, "html.parser"))

    def find(self, selector):
        while not self.page.select(selector) and (onward := self.page.select_one("[data-next]")):
            self.tell(open=onward["href"].removeprefix("#"))
        return self.page.select_one(selector)

    def send(self, control, action, **more):
        moment = control.find_parent(attrs={"data-moment": True})
        event = {"action": action, "value": control.get("data-value", ""), **more}
        event["moment"] = moment["data-moment"] if moment else ""
        part = control.find_parent(attrs={"data-part": True})["data-part"]
        self.tell(event=event, part=part, page=self.number)

    def press(self, selector):
        self.send(control := self.find(selector), control["data-do"])

    def type(self, selector, text):
        form = (box := self.find(selector)).find_parent("form")
        self.send(form, form["data-submit"], form={box["name"]: text})

    def answer(self, id, text):
        self.type(f'[data-question="{id}"] input', text)

    def state(self, id):
        return self.find(f'[data-question="{id}"]')["data-state"]

    @property
    def is_at_door(self):
        return bool(self.page.select('[data-part="door"]'))


def test_nobody_is_asked_until_she_has_sent_work():
    storage = []
    first, second = Tab(storage), Tab(storage)
    first.answer("02.up", "5")
    second.answer("02.down", "-3")
    later = Tab(storage)
    assert [later.state("02.up"), later.state("02.down")] == ["right", "right"]
    later.tell(open="lessons")
    assert later.page.select(".dj-reminder")
    later.type(".dj-hand-in input[name=name]", "Sara")
    later.press('[data-do="who.keeps"][data-value="yes"]')
    assert json.loads(later.reply["download"]["text"])["name"] == "Sara"
    reloaded = Tab(storage, "lessons", sitting=later.reply["sitting"])
    assert not reloaded.is_at_door and not reloaded.page.select(".dj-reminder")
    assert Tab(storage).is_at_door


def test_a_second_child_gives_her_name_and_the_first_ones_tab_closes():
    storage = []
    first, second = Tab(storage), Tab(storage, "lessons")
    first.answer("02.up", "5")
    first.find('[data-question="02.down"]')
    sitting = first.reply["sitting"]
    second.press('[data-do="who.afresh"]')
    second.press('[data-do="who.clear"]')
    assert second.is_at_door
    second.type("input[name=name]", "Omid")
    second.tell(open="lesson/02")
    assert second.state("02.up") == "open"
    tries = sum('"try"' in text for text in storage)
    first.answer("02.down", "-3")  # before that tab has heard
    assert first.is_at_door and sum('"try"' in text for text in storage) == tries
    assert Tab(storage, sitting=sitting).is_at_door
    first.press('[data-do="who.is"][data-primary]:not([data-me])')
    first.tell(open="lesson/02")
    assert first.state("02.up") == "right"


def test_the_front_pages_game_goes_on_after_a_reload():
    first = Tab(storage := [], "")
    first.send(first.find('[data-move="flip B2"]'), "move", value="flip B2")
    later = Tab(storage, "")
    assert later.find('[data-move="flip A1"]') and not later.find('[data-move="flip B2"]')


def test_the_released_sites_work_is_taken_in_once_and_a_damaged_one_is_passed_over():
    earlier = [{"tag": "cut.json", "text": RELEASED[:90]}, {"tag": "a.json", "text": RELEASED}]
    Tab(storage := [], earlier=earlier)
    stored = len(storage)
    tab = Tab(storage, earlier=earlier)
    assert len(storage) == stored and "سارا" in tab.find("[data-me]").text
    tab.press("[data-me]")
    assert tab.state("02.up") == "right"


@pytest.mark.parametrize("address", ["nowhere", "lesson", "lesson/03", "lesson/<b>"])
def test_an_address_that_leads_nowhere_shows_home(address):
    assert [link["data-lesson"] for link in Tab([], address).page.select("[data-lesson]")] == ["02", "05"]


def test_what_a_link_set_stays_first_until_another_sets_more():
    storage = []
    for homework, first in ((["05"], "05"), ([], "05"), (["02"], "02")):
        assert (
            Tab(storage, "lessons", set=homework).find("[data-homework] [data-lesson]")["data-lesson"]
            == first
        )


def test_a_lab_gives_its_notebook():
    (tab := Tab([], "lessons")).press('[data-do="lab"]')
    assert tab.reply["download"] == {"name": "20-lab.ipynb", "text": "{}"}


def test_long_code_is_run_and_kept_whole():
    tab, source = Tab(storage := [], "lesson/05"), "\n" + "x = '</textarea>'\n" * 200
    tab.type("textarea", source)
    assert json.loads(tab.reply["run"]["job"])["source"] == source
    later = Tab(storage, "lesson/05")
    assert later.find("textarea").text == f"\n{source}"
    later.press('[data-do="reset"]')
    assert "odds.deck()" in later.find("textarea").text


def ran(source, *earlier):
    printed = []
    shown = running.run(json.dumps({"language": "en", "source": source, "earlier": earlier}), printed.append)
    return "".join(printed), plain(BeautifulSoup(shown, "html.parser").get_text(" "))


@pytest.mark.parametrize(
    ("source", "earlier", "printed", "shown"),
    [
        ("print(1)\n'<b>'", [], "1\n", "'<b>'"),
        ("double()", ["n = 4", "print(0)\ndef double(): return 2 * n\n1 / 0", "other = 1 / 0"], "", "8"),
        ("n += 1\nn", ["n = 1", "n = n * 10"], "", "11"),
        ("sum(cards)", ["cards = [1]", "cards.append(2)\nprint(cards)"], "", "3"),
        ("n = 2\nn", ["n = 1 / 0", "if:"], "", "2"),
        ("x = 1\nx / 0", [], "", "Line 2 has a problem: ZeroDivisionError: division by zero"),
        ("x = 1\nx = (", [], "", "Line 2 has a problem: SyntaxError: '(' was never closed"),
        ("n", ["n = 1 / 0"], "", "Earlier code in this lesson, which this code needs, has a problem: Zero"),
        ("raise SystemExit", [], "", "Line 1 has a problem: SystemExit"),
    ],
)
def test_code_runs_with_the_earlier_code_that_it_needs(source, earlier, printed, shown):
    found = ran(source, *earlier)
    assert found[0] == printed and found[1].startswith(shown)


def test_what_is_printed_has_an_end():
    printed, _ = ran("for n in range(10_000): print('abc')")
    assert printed == "abc\n" * 2500 + "\n(The rest is not shown.)"


def test_a_lessons_last_code_finds_the_names_of_its_earlier_code():
    lesson = catalogue.lesson("07")
    *earlier, last = (each.source for each in lesson.blocks_for("screen") if isinstance(each, Code))
    assert "problem" not in ran(last, lesson.setup, *earlier)[1] and "problem" in ran(last, lesson.setup)[1]


def test_the_days_puzzle_is_solved_at_home_and_stays_solved():
    storage, today = [], puzzle()
    tab = Tab(storage, "lessons")
    tab.press("[data-do=today]")
    tab.send(tab.find(f'[data-move="{today.best[0]}"]'), "move", value=today.best[0])
    assert Tab(storage, f"puzzle/{today.number}").state(today.id) == "right"
    assert "Solved: 1 of" in Tab(storage, "lessons").page.text


def test_a_language_chosen_in_new_game_keeps_the_form_and_then_turns_the_page():
    tab = Tab([], address="")
    tab.press("[data-do=sheet][data-value=setup]")
    tab.send(tab.find("form [data-change=language]"), "language", value="fa")
    assert "page" not in tab.reply and tab.find("form[data-submit=start]").find_parent(lang="fa")
    tab.press("[data-do=sheet][data-value=setup]")
    assert tab.reply["page"]["language"] == "fa"
