"""The whole board: what it remembers beside its game, and what each of its controls does."""

from collections.abc import Mapping

from markupsafe import Markup

from ..._base.text import languages, t
from ..._draw.table import view_picture
from ..._draw.tags import button, h, markup, tag
from ..._engine.view import is_over
from ..._play.game import Game
from ..._play.saved import to_text
from ..._work.work import Work
from ..handin import Sending
from ..part import Download, Event
from . import bars, felt, ladder
from .components import Playable
from .guide import guide
from .helpers import Coach, Reviewer
from .odds import odds_panel
from .question import held, question_panel
from .results import round_panel, scores_panel
from .scene import Scene, live
from .setup import game_from, setup_form
from .sheets import hand_in_sheet, rules_sheet
from .shelf import Shelf
from .sums import Quiz


class Board(Playable):
    """A game to click. The first three flags say which panels start open.

    With `seat`, it acts for that seat alone, at a table that several devices share. A `served` board is a
    pupil's page, which never gets a hidden card or a class's seed. Without `helpers`, no odds or coach.
    A `guided` board teaches the rules in its first round.
    """

    def __init__(
        self,
        work: Work,
        language: str,
        game: Game,
        *,
        odds: bool = False,
        coach: bool = False,
        sums: bool = False,
        seat: int | None = None,
        served: bool = False,
        full_screen: bool = False,
        helpers: bool = True,
        guided: bool = False,
    ) -> None:
        super().__init__(work, language, game)
        self.seat, self.served, self.full_screen, self.helpers = seat, served, full_screen, helpers
        self.guided = guided
        self.panels = {name for name, on in {"odds": odds, "coach": coach, "sums": sums}.items() if on}
        self.sheet = "setup" if full_screen and seat is None else ""  # the form or page that lies open
        self.sending = Sending(work, language)
        self.notice, self.shelf = "", Shelf(self.sending.who, game)
        self.quiz, self.coach = Quiz(work, game, seat), Coach()
        self.reviewer = Reviewer(work, game, on_request=served)
        self._changes, self._dealer = self.state.changes, self.state.record.dealer
        if seat is None:
            work.boards.follow(game)

    def offered(self) -> set[str]:
        """The panels, sheets and actions that this board has now. An event for any other does nothing."""
        names = {"sums", "scores", "rules"}
        if self.helpers:
            names |= {"odds"} if self.state.class_deal else {"odds", "coach"}
        if self.seat is None:
            names |= {"setup"} if self.state.class_deal else {"setup", "undo", "redo"}
            if not self.served:
                names |= {"save", "open", "handin"}
            if not (self.served and self.state.class_deal):
                names |= {"same_seed", "save", "seed"} if self.game.over else {"same_seed"}
        return names

    def shows(self, panel: str) -> bool:
        return panel in self.panels and panel in self.offered()

    def handle(self, event: Event) -> Download | None:
        with self.state.together():
            self._catch_up()
            offered, value = self.offered(), event.value
            if not event.action.startswith("who."):
                self.sending.who.forget()
            match event.action:
                case "undo" if "undo" in offered and self.state.can_undo:
                    self.game.undo()
                case "redo" if "redo" in offered and self.state.undone:
                    self.game.redo()
                case "panel" if value in offered & set(bars.PANELS):
                    self._toggle(value)
                case "sheet" if value in offered & {"setup", "rules", "handin"}:
                    self.sheet = "" if self.sheet == value else value
                case "close":
                    self.sheet = ""
                case "language" if value in languages():
                    self.language = value
                case "coach" if self.shows("coach"):
                    self.coach.ask(self.game.view())
                case "answer" | "solve" | "next":
                    self.quiz.handle(event)
                case "start" if "setup" in offered:
                    self._start(event.form)
                case "level" if value == str(ladder.offered(self.work.sheet, self.game)) and self._climbs():
                    self._tell(self.shelf.switch_to(ladder.against(int(value), self.game)))
                case "resume" if "setup" in offered:
                    self._tell(self.shelf.resume(value))
                case "open" if "open" in offered:
                    self._tell(self.shelf.open(value, event.file))
                case "save" if "save" in offered:
                    return Download("dojin-game.json", to_text(self.game))
                case "handin" if "handin" in offered:
                    return self._handed_in(self.sending.download(event.form.get("name", "")))
                case action if action.startswith("who.") and "handin" in offered:
                    return self._handed_in(self.sending.handle(event))
                case "move" | "step" | "run" if not self.reviewer.looks_back:
                    super().handle(event)
                case _:
                    self.reviewer.handle(event, self.quiz.people)
        return None

    def may_move(self, event: Event) -> bool:
        own = self.seat in (None, self.game.view().seat) or event.value == "deal"
        return own and super().may_move(event) and not self.quiz.holds(self.shows("sums"))

    def drawn(self) -> Markup:
        self._catch_up()
        scene, panels = self._scene_and_panels()
        scene.near = scene.near if self.seat is None else self.seat
        sheet = self._sheet()
        return tag(
            "div.board",
            bars.top(self.game, self.offered(), self.panels, self.sheet, scene.view.round),
            tag("div.notice", markup(self.notice), self._whose(), role="status"),
            felt.table(scene, "past" if self.reviewer.looks_back else "live"),
            tag("div.side", tag("div.sheet", sheet), tag("div.panes", *panels)),
            bars.bottom(self.game, self.offered(), self.sheet, self.full_screen),
            role="group",
            aria_label=t("board.summary"),
            data_full_screen=self.full_screen,
            data_panels=any([sheet, *panels]),
        )

    def summary(self) -> str:
        return t("board.summary")

    def still(self) -> Markup:
        with self.state.lock:
            view, scores = self.game.view(), self.game.scores
            table = view_picture(view, self.state.names, scores, sums=not self.shows("sums"))
        return tag("i", h("board.still")) + table

    def _catch_up(self) -> None:
        """Forget what was about an earlier table, or about another game, which has another dealer."""
        if self._changes != self.state.changes:
            self._changes, self.notice = self.state.changes, ""
            self.quiz.moved_on()
            self.reviewer.forget()
        if self._dealer is not self.state.record.dealer:
            self._dealer = self.state.record.dealer
            self.quiz, self.coach = Quiz(self.work, self.game, self.seat), Coach()

    def _climbs(self) -> bool:
        """Whether the ladder has its say: after a game of one person against one bot, but no class deal."""
        alone = (len(self.state.players), len(self.state.people)) == (2, 1)
        return alone and self.game.over and "setup" in self.offered() and not self.state.class_deal

    def _tell(self, notice: str) -> None:
        self._catch_up()
        self.sheet, self.notice = "", notice

    def _toggle(self, panel: str) -> None:
        self.panels ^= {panel}
        if panel == "sums":
            self.quiz.switch(on=panel in self.panels)

    def _start(self, form: Mapping[str, str]) -> None:
        if "same_seed" not in self.offered():
            form = {name: value for name, value in form.items() if name != "same_seed"}
        self._tell(self.shelf.switch_to(game_from(form, self.game)))
        self.panels = {name for name in bars.PANELS if name in form} | self.panels & {"scores"}

    def _whose(self) -> str:
        """What a hand-in, going out or coming in, has to ask or say."""
        who = self.sending.who
        return who.offer() if who.is_asking else who.said() if who.has_said else ""

    def _handed_in(self, file: Download | None) -> Download | None:
        if file:
            self._tell(t("board.handin.done", file=file.name))
        return file

    def _scene_and_panels(self) -> tuple[Scene, list[str]]:
        game, steps, hidden = self.game, self.state.steps(), self.shows("sums")
        view, rounds = game.view(), len(game.scores)
        waiting = self.quiz.holds(hidden, steps)
        asking = hidden or waiting or self.quiz.finished
        panels: list[str] = [question_panel(self.quiz, waiting)] if asking else []
        if waiting:
            sheet = [scores_panel(game, rounds - is_over(view))] if self.shows("scores") else []
            return held(self.state, steps, self.quiz, waiting), panels + sheet
        scene = self.reviewer.scene() or live(self.state, steps, self.seat, sums=not hidden)
        if self.guided:
            guide(scene)
        if game.over and "setup" in self.offered() and not self.reviewer.looks_back:
            scene.controls = button(h("board.again"), "sheet", "setup", data_primary=True)
        try:
            self._add_panels(panels, scene)
        except Exception as error:  # a panel that fails must not take the table with it
            panels.append(tag("div.alert", h("board.fault", error=repr(error)), role="alert"))
        return scene, panels

    def _add_panels(self, panels: list[str], scene: Scene) -> None:
        game, sums, own_turn = self.game, not self.shows("sums"), self.seat in (None, scene.view.seat)
        if is_over(scene.view) and not self.reviewer.looks_back:
            panels += [ladder.ladder_panel(self.work.sheet, game)] if self._climbs() else []
            panels += [round_panel(game), scores_panel(game, len(game.scores))]
        if is_over(game.view()):
            panels.append(self.reviewer.panel(self.quiz.people))
        elif self.shows("coach"):
            panels.append(self.coach.panel(scene, own_turn, sums=sums))
        if not is_over(scene.view):
            panels += [odds_panel(scene.view, own_turn, sums=sums)] if self.shows("odds") else []
            panels += [scores_panel(game, len(game.scores))] if self.shows("scores") else []

    def _sheet(self) -> str:
        match self.sheet:
            case "setup":
                ticks = {
                    name: name in self.panels for name in bars.PANELS[:3] if self.helpers or name == "sums"
                }
                beaten, same_seed = ladder.Climb(self.work.sheet).beaten, "same_seed" in self.offered()
                return setup_form(self.game, ticks, self.shelf.games, same_seed=same_seed, beaten=beaten)
            case "rules":
                return rules_sheet(self.game)
            case "handin":
                return hand_in_sheet(self.game, self.work)
        return ""
