"""The home page's card: the day's puzzle, what she has solved, and her own mistakes."""

from collections.abc import Iterable, Iterator, Mapping

from markupsafe import Markup

from ..._base.errors import DojinError
from ..._base.signal import Signal
from ..._base.text import number, t
from ..._draw.tags import button, flag, h, tag
from ..._play.puzzles.numbered import Puzzle, puzzle
from ..._play.puzzles.own import OwnMistake, own_mistakes
from ..._play.puzzles.rows import rows
from ..._work.work import Work
from ..part import Event, Part
from .solving import Links, PuzzlePart
from .tries import DONE, Mark, mark_of, marks

MOST_GAMES = 10  # her latest, in which mistakes are looked for
SIGNS = {"first": "★", "later": "✓"}


class Puzzles(Part):
    """A puzzle opens inside it, so that she is one click from the day's."""

    def __init__(self, work: Work, language: str, links: Links) -> None:
        super().__init__(work, language)
        self.links, self._clearings = links, work.clearings
        self.open: PuzzlePart | None = None
        self.listing = self.none_left = False
        self._search: Iterator[list[OwnMistake]] | None = None

    def handle(self, event: Event) -> None:
        self._catch_up()
        match event.action:
            case "today":
                self.show(puzzle())
            case "puzzle" if event.value.isdecimal() and len(event.value) < 10:
                self.show(puzzle(int(event.value)))
            case "own":
                self.show(None)
                self._search = self._rounds()
            case "search" if self._search:
                self._look_further(self._search)
            case "list":
                self.listing = not self.listing
            case "shut":
                self.show(None)
            case _ if self.open:
                self.open.handle(event)

    def html(self) -> Markup:
        self._catch_up()
        marked, today = marks(self.work.sheet), puzzle().number
        solved = [mark for mark in marked.values() if mark in SIGNS]
        tally = h("puzzles.home.solved", solved=len(solved), all=len(rows()), first=solved.count("first"))
        return tag(
            "section.puzzles",
            tag("div.puzzles-title", h("puzzles.home.title"), role="heading", aria_level=2),
            tag("div", _in_focus(self.open) if self.open else "", data_key="open"),
            tag("p.note", tally if solved else h("puzzles.home.fresh")),
            self._controls(marked, today),
            tag("div.puzzles-list", *_tiles(marked), data_key="list") if self.listing else "",
            tag("p", self._notice(), role="status", data_key="notice"),
        )

    def summary(self) -> str:
        return t("puzzles.home.title")

    def follows(self) -> Iterable[Signal]:
        return [self.work.answered]

    def _catch_up(self) -> None:
        """The last pupil's mistakes are not for the next to see."""
        if self._clearings != self.work.clearings:
            self._clearings = self.work.clearings
            self.show(None)

    def show(self, shown: Puzzle | OwnMistake | None) -> None:
        self.open = PuzzlePart(self.work, self.language, shown, self.links) if shown else None
        self.listing, self.none_left, self._search = False, False, None

    def _controls(self, marked: Mapping[int, Mark], today: int) -> Markup:
        """The one that stands out is what she would most likely do next."""
        if self.open is None:
            likely = "next" if marked.get(today) in DONE else "today"
        elif self.open.mark in DONE:
            likely = "next" if isinstance(self.open.puzzle, Puzzle) else "own"
        else:
            likely = ""
        day, following = "today_done" if marked.get(today) in SIGNS else "today", self._next(marked)
        own = "next_own" if likely == "own" else "own"
        onward = button(h("puzzles.home.next"), "puzzle", following, data_primary=likely == "next")
        return tag(
            "div.row",
            button(h(f"puzzles.home.{day}"), "today", data_primary=likely == "today"),
            onward if following else "",
            button(h(f"puzzles.home.{own}"), "own", data_primary=likely == "own"),
            button(h("puzzles.home.all"), "list", aria_expanded=flag(self.listing)),
            button(h("puzzles.home.close"), "shut") if self.open else "",
            data_key="controls",
        )

    def _next(self, marked: Mapping[int, Mark]) -> int | None:
        """The first that she hasn't done, after the one that is open."""
        after = self.open.puzzle.number if self.open and isinstance(self.open.puzzle, Puzzle) else 0
        numbers = [*range(after + 1, len(rows()) + 1), *range(1, after)]
        return next((each for each in numbers if marked.get(each) not in DONE), None)

    def _notice(self) -> Markup:
        if self._search:
            return h("puzzles.own.looking") + tag("span", data_tick="search")
        return h("puzzles.own.none") if self.none_left else Markup()

    def _look_further(self, search: Iterator[list[OwnMistake]]) -> None:
        """One round at a time, since the expert thinks about its every move and a class shares one server."""
        found = next(search, None)
        if found is None:
            self._search, self.none_left = None, True
        elif waiting := [each for each in found if mark_of(self.work.sheet, each) not in DONE]:
            self.show(waiting[0])

    def _rounds(self) -> Iterator[list[OwnMistake]]:
        games = [kept for kept in self.work.sheet.games if not kept.class_deal]
        for kept in sorted(games, key=lambda kept: -kept.latest)[:MOST_GAMES]:
            try:
                game = kept.game()
                for round in range(len(game.scores), 0, -1):
                    yield own_mistakes(game.review(kept.seat, round))
            except DojinError:  # from a file that was edited
                continue


def _in_focus(part: PuzzlePart) -> Markup:
    return tag("div", part.html(), tabindex=-1, data_first=True, data_key=f"open-{part.puzzle.id}")


def _tiles(marked: Mapping[int, Mark]) -> Iterator[Markup]:
    for each in range(1, len(rows()) + 1):
        mark = marked.get(each, "open")
        label = t(f"puzzles.marks.{mark}", number=each)
        yield button(number(each) + SIGNS.get(mark, ""), "puzzle", each, aria_label=label, data_result=mark)
