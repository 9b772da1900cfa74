"""What a class said to a vote or an explanation, for the report and the teacher's page."""

from collections import Counter
from collections.abc import Hashable
from typing import Generic, TypeVar

from markupsafe import Markup

from ..._base.sums_in_text import prose
from ..._base.text import number, t
from ..._draw.bars import track
from ..._draw.colours import MAIN
from ..._draw.tags import markup, tag
from ..._lesson.question import Question
from ..._work.asked import Marked

Who = TypeVar("Who", bound=Hashable)


class Talk(Generic[Who]):
    def __init__(self, question: Question) -> None:
        self.question = question
        self.said: dict[Who, str] = {}  # each one's option, or her latest words

    def hear(self, who: Who, marked: Marked) -> None:
        """A vote in another language is for the option in the same place."""
        hers, today = marked.question, self.question
        is_translation = hers.language != today.language and len(hers.options) == len(today.options)
        self.said[who] = (today if is_translation else hers).in_words(marked.standing.last)

    @property
    def counts(self) -> dict[str, int]:
        """By option. One that the teacher has since taken away keeps its votes, and comes last."""
        return dict.fromkeys(self.question.options, 0) | Counter(self.said.values())

    @property
    def size_in_words(self) -> str:
        return t(
            "talk.class.votes" if self.question.options else "talk.class.explanations", count=len(self.said)
        )

    def those_for(self, option: str) -> list[Who]:
        return [who for who, said in self.said.items() if said == option]

    def tally(self) -> Markup:
        rows = (
            tag(
                "tr",
                tag("th", markup(prose(option)), scope="row"),
                tag(
                    "td",
                    track((0, count / len(self.said), MAIN), width=9) if count else track(width=9),
                    dir="ltr",
                ),
                tag("td", number(count)),
                data_votes=count,
            )
            for option, count in self.counts.items()
        )
        return tag("table.votes", *rows)
