"""A question as a part, and what it shares with a practice set."""

import json
from abc import abstractmethod
from collections.abc import Iterable
from string import ascii_lowercase

from markupsafe import Markup

from .._base.digest import digest
from .._base.signal import Signal
from .._base.text import t
from .._draw.colours import MAIN
from .._draw.layout import box, note
from .._draw.tags import block, h, markup, tag
from .._lesson import Practice, Question, Varied
from .._work.practice import own_question
from .._work.work import Work
from .asking import Asking, text_block
from .part import Event, Part
from .who import WhoPart


class Questions(Part):
    """Questions in a frame. The first in a notebook also asks who is there."""

    def __init__(self, source: Question | Varied | Practice, work: Work, language: str) -> None:
        super().__init__(work, language)
        self.source, self._who = source, WhoPart(work, language)
        self._asking: list[Asking] = []
        self._made_for: object = None
        work.first_asked = work.first_asked or source.id

    @abstractmethod
    def _questions(self) -> list[Question]:
        """The pupil's own."""

    @abstractmethod
    def _samples(self) -> list[Question]:
        """A pupil's numbers differ from run to run, so a saved notebook shows these."""

    @abstractmethod
    def _title(self, first: Question) -> str: ...

    def _begin(self) -> None:
        """Write down which numbers she got, before her first answer to them."""

    def _foot(self) -> Markup:
        return Markup()

    def asking(self) -> list[Asking]:
        """Made again only when a loaded file, a new set or a new pupil has changed the questions."""
        if self._made_for != self._which():
            self._asking = [Asking(each, self.work, place) for place, each in enumerate(self._questions())]
            self._made_for = self._which()
        return self._asking

    def _which(self) -> object:
        id, work, sheet = self.source.id, self.work, self.work.sheet
        own = work.record.marker.own_answer(sheet, id, personal=isinstance(self.source, Varied))
        numbers = work.seed_for(id), own, id in sheet.practice, sheet.sets.get(id)
        return work.clearings, numbers

    def html(self) -> Markup:
        asking, asks_who = self.asking(), self.work.shared and self.work.first_asked == self.source.id
        return tag(
            "div.panel",
            tag("div", self._who.offer() if asks_who else ""),
            tag("div.panel-title", markup(self._title(asking[0].question))),
            tag("div", *(each.html() for each in asking)),
            self._foot(),
        )

    def handle(self, event: Event) -> None:
        asking = self.asking()
        if event.action.startswith("who."):
            return self._who.handle(event)
        moment = event.moment or asking[0].key
        if meant := next((each for each in asking if each.key == moment), None):
            self._begin()
            meant.handle(event)
            self._made_for = self._which()
        return None

    def follows(self) -> Iterable[Signal]:
        return [self.work.answered]

    def summary(self) -> str:
        """Ends in a fingerprint, so that nbval sees an answer change although none is shown."""
        hidden = [[each.answer_text, *each.wrong_answers, each.solution] for each in self._samples()]
        letters = (ascii_lowercase[byte % 26] for byte in bytes.fromhex(digest(json.dumps(hidden)))[:6])
        return f"{self.source!r} [{''.join(letters)}]"

    def still(self) -> Markup:
        samples, source = self._samples(), self.source
        varies = isinstance(source, Varied) or (isinstance(source, Practice) and source.seed is None)
        advice = note(tag("i", h("exercises.sample" if varies else "exercises.run")))
        title = tag("b", markup(self._title(samples[0])))
        return block(box(title, *map(_still_question, samples), advice, colour=MAIN, strong=True))


class QuestionPart(Questions):
    source: Question | Varied

    def _questions(self) -> list[Question]:
        return [own_question(self.source, self.work)]

    def _samples(self) -> list[Question]:
        return [self.source.question(0) if isinstance(self.source, Varied) else self.source]

    def _title(self, first: Question) -> str:
        return t(first.title)


def _still_question(question: Question) -> Markup:
    options = (
        tag(
            "span",
            "" if question.cards else "○ ",
            question.option_picture(at),
            style="display:inline-block;margin:.1em .5em",
        )
        for at in range(len(question.options))
    )
    prompt = text_block("div", question.prompt, style="margin:.4em 0;white-space:pre-line")
    return tag("div", prompt, tag("div", Markup(question.figure)), *options)
