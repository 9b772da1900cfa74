"""A class in which anything happens in any order, beside a plain model of it."""

import csv
import re
import tempfile
from io import BytesIO, StringIO
from pathlib import Path
from typing import NamedTuple

import openpyxl
from bs4 import BeautifulSoup
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from dojin_learn._course import catalogue
from dojin_learn._parts.lesson import part_for
from dojin_learn._school.live import arrivals
from dojin_learn._school.live.classroom import Classroom
from dojin_learn._school.live.teacher.tiles import Tiles
from dojin_learn._school.report import class_report
from dojin_learn._work import handin
from dojin_learn._work.record import Record
from dojin_learn._work.work import Work

from ..parts.boards import Hand
from .files import file_of

LESSON = """---
id: mine
title: Mine
language: en
---

::: question same
What is [[7 + 1]]?
answer: 8
:::

::: question own
let a = 100..99999
What is [[{a} + 1]]?
answer: a + 1
:::

::: exit once
let a = 100..99999
What is [[{a} + 1]]?
answer: a + 1
:::
"""
QUESTIONS = ("same", "own", "once")
NAMES, ANY = st.sampled_from(["Sara", "sara", "Ben", "محمد"]), st.integers(0, 99)


class Try(NamedTuple):
    sitting: str
    question: str
    number: int  # that she was asked to add 1 to
    text: str


class Model:
    def __init__(self):
        self.tries, self.links = [], {}  # both in the order that the class received them

    def pupils(self):
        """The sittings of each who is not removed, by one of her ids."""
        given, joined, removed = {}, {}, set()

        def now(id):
            return now(joined[id]) if id in joined else id

        for kind, one, other in self.links.values():
            if kind == "sitting":
                given[one] = other
            elif kind == "merge" and now(one) != now(other):
                joined[now(one)] = now(other)
            elif kind == "remove":
                removed.add(now(one))
        self.given, found = given, {}
        for sitting, id in given.items():
            found.setdefault(now(id), set()).add(sitting)
        return {id: sittings for id, sittings in found.items() if id not in removed}

    def results(self, sittings, question):
        """Whether each try that counts was right."""
        tries = [each for each in self.tries if each.sitting in sittings and each.question == question]
        results = [each.text == str(each.number + 1) for each in tries if each.number == tries[0].number]
        if question == "once":
            return results[:1]
        return results[: results.index(True) + 1] if True in results else results


def pick(things, at):
    things = list(things)
    return things[at % len(things)]


class Class(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.place = tempfile.TemporaryDirectory()
        self.folder, self.lesson = Path(self.place.name), catalogue.read_lesson(LESSON.encode())
        self.room, self.model = Classroom(self.folder, [self.lesson]), Model()
        self.room.set_lesson("mine")
        self.homes, self.files, self.undoable, self.dropped = {}, [], [], set()

    def page(self, work, question):
        return Hand(part_for(self.lesson, self.lesson.find(question), work, "en"))

    def try_at(self, work, question, right):
        page = self.page(work, question)
        if page.page.select("[data-closed]"):
            return []
        number = int(re.search(r"\d+", page.text(".dj-prompt").replace(",", ""))[0])
        page.submit("check", answer=(text := str(number + (1 if right else 5))))
        return [Try(work.sitting, question, number, text)]

    def in_room(self):
        listed = {sitting for sittings in self.model.pupils().values() for sitting in sittings}
        return [
            each for each in self.model.given if each in listed and not self.room.roster.sittings[each].file
        ]

    def decide(self, event, *link):
        self.model.links[event] = link
        self.undoable.append(event)

    @initialize(names=st.lists(NAMES, min_size=2, max_size=3))
    def begin(self, names):
        for name in names:
            self.join(name)

    @rule(name=NAMES)
    def join(self, name):
        work = self.room.admit(name, "en").work
        self.model.links[work.sitting] = "sitting", work.sitting, work.pupil.id
        assert work.sheet.is_empty

    @precondition(in_room)
    @rule(at=ANY)
    def come_back(self, at):
        work = self.room.readmit(last := pick(self.in_room(), at), "en").work
        self.model.links[work.sitting] = "sitting", work.sitting, self.model.given[last]

    @precondition(in_room)
    @rule(answers=st.lists(st.tuples(ANY, st.sampled_from(QUESTIONS), st.booleans()), min_size=2, max_size=5))
    def answer(self, answers):
        for at, question, right in answers:
            work = self.room.sitter(pick(self.in_room(), at)).work
            self.model.tries += self.try_at(work, question, right)

    @precondition(in_room)
    @rule(at=ANY, name=NAMES)
    def rename(self, at, name):
        self.room.record.rename(pick(self.model.pupils(), at), name)

    @precondition(in_room)
    @rule(at=ANY, to=ANY)
    def merge(self, at, to):
        one, other = pick(self.model.pupils(), at), pick(self.model.pupils(), to)
        with self.room.regrouping():
            self.decide(self.room.record.merge(one, other), "merge", one, other)

    @precondition(in_room)
    @rule(at=ANY, name=NAMES)
    def split(self, at, name):
        sitting, new = pick(self.in_room(), at), f"{len(self.undoable) + len(self.model.links):016x}"
        with self.room.regrouping():
            self.decide(self.room.record.split(sitting, name, pupil=new), "sitting", sitting, new)

    @precondition(in_room)
    @rule(at=ANY)
    def remove(self, at):
        pupil = pick(self.model.pupils(), at)
        with self.room.regrouping():
            self.decide(self.room.record.remove(pupil), "remove", pupil, None)

    @precondition(lambda self: any(each in self.model.links for each in self.undoable))
    @rule(at=ANY)
    def undo(self, at):
        event = pick((each for each in self.undoable if each in self.model.links), at)
        with self.room.regrouping():
            self.room.record.undo(event)
        del self.model.links[event]

    @rule(who=st.sampled_from(["Nika", "Omid"]), question=st.sampled_from(QUESTIONS), right=st.booleans())
    def work_at_home(self, who, question, right):
        if who not in self.homes:
            self.homes[who] = Work(Record(course=catalogue)), []
            self.homes[who][0].record.teach([self.lesson])
            self.homes[who][0].begin(name=who)
        work, tries = self.homes[who]
        tries += self.try_at(work, question, right)
        self.files.append((work, file_of(work), list(tries)))

    @precondition(lambda self: self.files)
    @rule(at=ANY)
    def drop_any_file(self, at):
        work, content, tries = pick(self.files, at)
        with self.room.regrouping():
            assert not arrivals.take(self.room.record, "home.json", handin.read(content)).problems
        self.model.links.setdefault(work.sitting, ("sitting", work.sitting, work.pupil.id))
        for place, each in enumerate(tries):
            if (work.sitting, place) not in self.dropped:
                self.dropped.add((work.sitting, place))
                self.model.tries.append(each)

    @rule()
    def restart(self):
        self.room.save()
        self.room.database.close()
        self.room = Classroom(self.folder)

    @invariant()
    def no_try_is_lost_doubled_or_moved(self):
        pupils, record = self.model.pupils(), self.room.record
        assert sorted(sorted(s.id for s in each.sittings) for each in record.roster.pupils) == sorted(
            map(sorted, pupils.values())
        )
        for id, sittings in pupils.items():
            answers = record.sheet(record.roster.get(id)).answers.values()
            kept = sorted((each.order, answer.id, each.text) for answer in answers for each in answer.tries)
            assert [each[1:] for each in kept] == [
                (f"mine.{each.question}", each.text) for each in self.model.tries if each.sitting in sittings
            ]

    @rule()
    def page_tiles_report_and_gradebook_agree(self):
        self.room.save()
        pupils, labels = self.model.pupils(), self.room.roster.labels()
        tiles = Hand(Tiles(self.room, "en")).page
        report = class_report(self.folder)
        sheet = openpyxl.load_workbook(BytesIO(report.xlsx)).worksheets[0]
        marks = {row[0]: row[1] for row in sheet.iter_rows(values_only=True)}
        shown = BeautifulSoup(report.html, "html.parser")
        assert len(list(csv.reader(StringIO(report.csv.decode())))) == 1 + len(pupils)
        for id, sittings in pupils.items():
            label, work = labels[self.room.roster.get(id).id], Work(self.room.record, min(sittings))
            results = {question: self.model.results(sittings, question) for question in QUESTIONS}
            for question, own in results.items():
                drawn = self.page(work, question).page.select_one("[data-question]")
                assert drawn["data-state"] == ("right" if any(own) else "wrong" if own else "open")
                assert drawn.has_attr("data-closed") == bool(any(own) or (own and question == "once"))
            cells = tiles.find(attrs={"data-pupil": label}).select("[data-question]")
            assert {cell["data-question"]: cell["data-mark"] for cell in cells} == {
                f"mine.{question}": "first" if own[0] else "later" if any(own) else "wrong"
                for question, own in results.items()
                if own
            }
            mark = [0, 33, 67, 100][sum(own[:1] == [True] for own in results.values())]
            assert marks[label] == mark == mark_on(shown, label)

    def teardown(self):
        self.page_tiles_report_and_gradebook_agree()
        self.room.database.close()
        self.place.cleanup()


def mark_on(page, label):
    (row,) = [row for row in page.select("#grades tr") if row.th.text == label]
    return int(row.select("td")[0].text)


TestClass = Class.TestCase
TestClass.settings = settings(max_examples=20, stateful_step_count=30, phases=[Phase.generate])
