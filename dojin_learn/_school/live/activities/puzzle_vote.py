"""A puzzle that the class votes on."""

from typing import Any

from markupsafe import Markup

from ...._base.text import current_language
from ...._draw.tags import button, flag, h, joined, tag
from ...._lesson.kinds.vote import Vote
from ...._parts.asking import text_block
from ...._parts.part import Event, Part
from ...._parts.puzzles import as_choice
from ...._parts.question import QuestionPart
from ...._play.puzzles.numbered import puzzle
from ...._work.roster import Pupil
from ...report.talk import Talk
from ..sitter import Sitter
from ..talking import on_screen, tally_for_teacher
from .activity import Activity, Names, Room


class PuzzleVote(Activity):
    kind = "puzzle"

    def __init__(self, room: Room, number: int) -> None:
        super().__init__(room)
        self.puzzle = puzzle(number)
        self._votes: dict[str, Vote] = {}  # by language

    @property
    def vote(self) -> Vote:
        if (language := current_language()) not in self._votes:
            self._votes[language] = Vote.of(as_choice(self.puzzle))
        return self._votes[language]

    @property
    def is_revealed(self) -> bool:
        return self.vote.id in self.room.record.revealed

    def options(self) -> dict[str, Any]:
        return {"number": self.puzzle.number}

    def make_parts(self, sitter: Sitter) -> dict[str, Part]:
        return {"vote": QuestionPart(self.vote, sitter.work, sitter.language)}

    def overview(self, names: Names) -> Markup:
        talk, shown = self._talk(), self.is_revealed
        wish = "withhold" if shown else "reveal"
        reveal = button(h("talk.class.reveal_vote"), "activity", wish, aria_pressed=flag(shown))
        return joined(
            text_block("div", self.vote.prompt),
            tag("div.row", tag("b", talk.size_in_words), reveal),
            tally_for_teacher(talk, is_revealed=shown),
        )

    def on_screen(self, names: Names) -> Markup:
        return on_screen(self._talk(), is_revealed=self.is_revealed)

    def handle(self, event: Event) -> None:
        self.room.record.reveal(self.vote.id, event.value == "reveal")

    def _talk(self) -> Talk[Pupil]:
        record, talk = self.room.record, Talk[Pupil](self.vote)
        for pupil in record.roster.pupils:
            if (marked := record.marker.on_page(record.sheet(pupil), self.vote)).standing.tried:
                talk.hear(pupil, marked)
        return talk
