"""One puzzle on the felt. Her tries go into the record, and all that shows is worked out from them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from markupsafe import Markup

from ..._base.signal import Signal
from ..._base.text import t
from ..._draw import puzzles as drawn
from ..._draw.tags import button, h, joined, markup, tag
from ..._draw.words import move_words
from ..._engine.view import View
from ..._play.players import shown_names
from ..._play.puzzles import Solution
from ..._play.puzzles.numbered import Puzzle
from ..._play.puzzles.own import OwnMistake
from ..._work.work import Work
from ..board import felt
from ..board.panel import panel
from ..board.scene import Scene, moment, move_buttons, what_to_do
from ..part import Event, Part
from .tries import BETWEEN_MOVES, DONE, Mark, mark_of


class LessonLink(NamedTuple):
    title: str
    address: str  # "" where the host has no page for it


Links = Callable[[str], LessonLink | None]  # by a lesson's id; None if the host doesn't offer it


class PuzzlePart(Part):
    def __init__(self, work: Work, language: str, puzzle: Puzzle | OwnMistake, links: Links) -> None:
        super().__init__(work, language)
        self.puzzle, self.links = puzzle, links
        self._begun: tuple[int, list[str]] = work.clearings, []

    @property
    def mark(self) -> Mark:
        return mark_of(self.work.sheet, self.puzzle)

    @property
    def moves(self) -> list[str]:
        """Those of a try that is under way. The next pupil doesn't inherit them."""
        return self._begun[1] if self._begun[0] == self.work.clearings else []

    @property
    def view(self) -> View:
        line = self.puzzle.follow(self.moves)
        assert line is not None
        return line.view

    def handle(self, event: Event) -> None:
        if self.mark in DONE:
            return
        place = {"question": self.puzzle.id, "seed": None}
        if event.action == "hint" and not self._hinted:
            self.work.add("hint", **place, hints=1)
        elif event.action == "reveal" and self.mark == "wrong":
            self.work.add("reveal", **place)
        elif event.action == "move" and event.moment in ("", moment(self.view)):
            moves = [*self.moves, event.value]
            if line := self.puzzle.follow(moves):
                self._begun = self.work.clearings, moves if line.state == "open" else []
                if line.state != "open":
                    self.work.add("try", **place, text=BETWEEN_MOVES.join(moves))

    def html(self) -> Markup:
        mark = self.mark
        solution = self.puzzle.solution() if mark in DONE else None
        scene = self._solved(solution, mark) if solution else self._asked(mark)
        return tag(
            "div.board.puzzle",
            tag("div.puzzle-title", tag("b", markup(self._title())), ": ", markup(self._prompt())),
            felt.table(scene, "puzzling"),
            tag("div.puzzle-unseen", drawn.unseen_cards(scene.view)),
            self._why(solution) if solution else "",
            role="group",
            aria_label=self._title(),
            data_key=self.puzzle.id,
            data_question=self.puzzle.id,
            data_state={"first": "right", "later": "right", "open": "open"}.get(mark, "wrong"),
        )

    def summary(self) -> str:
        return drawn.puzzle_text(self.puzzle) if isinstance(self.puzzle, Puzzle) else self._title()

    def still(self) -> Markup:
        return drawn.puzzle_picture(self.puzzle) if isinstance(self.puzzle, Puzzle) else self.html()

    def follows(self) -> Iterable[Signal]:
        return [self.work.answered]

    @property
    def _hinted(self) -> bool:
        return self.work.sheet.answer(self.puzzle.id, None).hints > 0

    def _title(self) -> str:
        if isinstance(self.puzzle, Puzzle):
            return drawn.title(self.puzzle)
        return t("puzzles.own.title", round=self.puzzle.mistake.round, turn=self.puzzle.mistake.turn)

    def _prompt(self) -> str:
        return drawn.prompt(self.puzzle) if isinstance(self.puzzle, Puzzle) else t("puzzles.own.ask")

    def _scene(self, view: View) -> Scene:
        if isinstance(self.puzzle, Puzzle):
            names, bots = tuple(drawn.names()), [False, True]
        else:
            players = self.puzzle.past.players
            names, bots = shown_names(players), [bool(player.bot) for player in players]
        sums: list[int | None] = [grid.sum for grid in view.grids]
        return Scene(view, names, tuple(bots), (), sums, list(view.totals), lit=None, near=view.seat)

    def _asked(self, mark: Mark) -> Scene:
        scene = self._scene(self.view)
        scene.moves, scene.status = scene.view.legal_moves, what_to_do(scene.view)
        controls, remarks = [move_buttons(scene.view)], []
        if mark == "wrong" and not self.moves:
            missed = self._last_miss()
            remarks.append(h("puzzles.wrong", move=move_words(missed[-1])))
            if len(missed) == 1:
                scene.mark(missed[0], "played")
            controls.append(button(h("puzzles.show"), "reveal"))
        if isinstance(self.puzzle, Puzzle) and self._hinted:
            remarks.append(h(f"puzzles.hints.{self.puzzle.theme}"))
        elif isinstance(self.puzzle, Puzzle):
            controls.append(button(h("puzzles.hint"), "hint"))
        scene.controls, scene.outcome = joined(*controls), Markup(" ").join(remarks)
        return scene

    def _last_miss(self) -> list[str]:
        tries = (
            each.text.split(BETWEEN_MOVES) for each in self.work.sheet.answer(self.puzzle.id, None).tries
        )
        return [moves for moves in tries if self.puzzle.follow(moves)][-1]

    def _solved(self, solution: Solution, mark: Mark) -> Scene:
        scene = self._scene(solution.view)
        if mark == "shown":
            scene.status = h("puzzles.shown", move=drawn.moves_words(solution.best))
        else:
            praise = h("puzzles.right" if isinstance(self.puzzle, Puzzle) else "puzzles.own.right")
            scene.status = tag("b.puzzle-right", praise)
        if solution.played:
            scene.mark(solution.played, "played")
        for move in solution.best:
            scene.mark(move, "best")
        return scene

    def _why(self, solution: Solution) -> Markup:
        body = [tag("p", markup(paragraph)) for paragraph in solution.paragraphs]
        if isinstance(self.puzzle, Puzzle):
            theme = h("puzzles.theme", theme=t(f"puzzles.themes.{self.puzzle.theme}"))
            is_sure = self.puzzle.chances[self.puzzle.best[0]] == 1
            luck = "" if is_sure else tag("p.small", h("puzzles.luck"))
            body += [drawn.chances_picture(self.puzzle), tag("div", luck, tag("p", theme))]
            if link := self.links(self.puzzle.lesson):
                title = tag("a" if link.address else "i", markup(link.title), href=link.address or None)
                body.append(tag("p", h("puzzles.lesson"), " ", title))
        return panel("puzzle-why", h("puzzles.why"), *body)
