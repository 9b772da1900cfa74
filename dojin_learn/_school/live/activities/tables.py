"""Tables of two to six, each pupil on a device of her own."""

from collections.abc import Iterable
from math import ceil
from random import SystemRandom
from typing import Any

from markupsafe import Markup

from .... import bots
from ...._base.errors import DojinError
from ...._base.signal import Signal
from ...._base.text import t
from ...._draw.tags import button, flag, h, joined, named, tag
from ...._engine.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ...._parts.board import Board
from ...._parts.part import Event, Part
from ...._play.game import Game, state_of
from ...._play.players import seated
from ..pupil import Pupil
from ..roll import Roll
from .activity import Activity, Names, one_round, secret_seed


class Table:
    """A seat holds a pupil's id, or None for a bot. A bot also plays for the seats that are `away`."""

    def __init__(self, roll: Roll, deck: str, seats: list[str | None], seed: int, away: list[int]) -> None:
        self.roll, self.seats, self.seed, self.away = roll, seats, seed, set(away)
        self.game = Game(*["?"] * len(seats), rules=one_round(deck), seed=seed)  # until `reseat`
        self.playing: set[Pupil] = set()  # whose hand-ins follow the game
        self.reseat()

    @property
    def pupils(self) -> list[Pupil | None]:
        return [self.roll.get(id) if id else None for id in self.seats]

    def set_away(self, seat: int, away: bool) -> None:
        here = [at for at, pupil in enumerate(self.pupils) if pupil and at not in self.away]
        if away and here == [seat]:
            raise DojinError(t("live.tables.last_person"))
        self.away = self.away | {seat} if away else self.away - {seat}
        self.reseat()

    def reseat(self) -> None:
        """Follow the roll's names, and let a bot play for whoever is away or has been removed."""
        playing = [None if seat in self.away else pupil for seat, pupil in enumerate(self.pupils)]
        state, players = state_of(self.game), tuple(seated(p.name if p else bots.expert) for p in playing)
        if players != state.players:
            state.players = players
            self.keep_for(set(filter(None, playing)))
            with state.changing():
                state.let_bots_play()

    def keep_for(self, pupils: set[Pupil]) -> None:
        """Someone who leaves keeps the game as far as she played it, so no other seat is taken for hers."""
        for pupil in self.playing - pupils:
            pupil.work.boards.release(self.game)
        for pupil in pupils - self.playing:
            pupil.work.boards.follow(self.game)
        self.playing = pupils


class Tables(Activity):
    kind = "tables"

    def __init__(self, roll: Roll, deck: str, size: int = 2, tables: list[Any] | None = None) -> None:
        super().__init__(roll)
        self.deck, self.tables = deck, [Table(roll, deck, **kept) for kept in tables or ()]
        if tables is None:
            here: list[str | None] = [pupil.id for pupil in roll if pupil.pages]
            if not here:
                raise DojinError(t("live.tables.nobody"))
            SystemRandom().shuffle(here)
            # As many full tables as there can be. Those left over join them, so that nobody sits alone.
            count = max(len(here) // size, ceil(len(here) / MOST_PLAYERS))
            for first in range(count):
                self._lay(here[first::count])

    def options(self) -> dict[str, Any]:
        kept = [{"seats": each.seats, "seed": each.seed, "away": sorted(each.away)} for each in self.tables]
        return {"deck": self.deck, "tables": kept}

    def make_parts(self, pupil: Pupil) -> dict[str, Part]:
        table = next((table for table in self.tables if pupil in table.pupils), None) or self._lay([pupil.id])
        seat = table.pupils.index(pupil)
        board = Board(pupil.work, pupil.language, table.game, seat=seat, served=True)
        return {"seats": Seats(pupil, table), "board": board}

    def overview(self, names: Names) -> Markup:
        return tag("div.tables", *(self._shown(at, names) for at in range(len(self.tables))))

    def handle(self, event: Event) -> None:
        table, seat = map(int, event.value.split())
        self.tables[table].set_away(seat, seat not in self.tables[table].away)

    def tick(self) -> None:
        """A pupil who was merged hands her seat on, or leaves it to a bot: nobody has two."""
        taken = {id for table in self.tables for id in table.seats}
        for table in self.tables:
            for seat, pupil in enumerate(table.pupils):
                if pupil and pupil.id != table.seats[seat]:
                    table.seats[seat] = None if pupil.id in taken else pupil.id
                    taken.add(pupil.id)
            table.reseat()

    def end(self) -> None:
        for table in self.tables:
            table.keep_for(set())

    def _lay(self, ids: list[str | None]) -> Table:
        """Someone alone, such as a latecomer, gets a bot to play against."""
        seats = ids + [None] * (FEWEST_PLAYERS - len(ids))
        self.tables.append(Table(self.roll, self.deck, seats, secret_seed(), []))
        return self.tables[-1]

    def _shown(self, at: int, names: Names) -> Markup:
        table = self.tables[at]
        view, lines = table.game.view(), []
        for seat, pupil in enumerate(table.pupils):
            bot = button(
                h("live.tables.bot"), "activity", f"{at} {seat}", aria_pressed=flag(seat in table.away)
            )
            state = "score" if table.game.over else "to_move" if seat == view.seat else "waits"
            lines.append(
                tag(
                    "div.row",
                    tag("b", named(names[pupil]) if pupil else h("table.bots.expert")),
                    tag("span.note", h(f"live.tables.{state}", score=view.totals[seat])),
                    bot if pupil and not table.game.over else "",
                )
            )
        return tag("div.tile", tag("h3", h("live.tables.number", number=at + 1)), *lines)


class Seats(Part):
    """Above a table's board: let a bot play for someone who has left, or take one's own seat back."""

    def __init__(self, pupil: Pupil, table: Table) -> None:
        super().__init__(pupil.work, pupil.language)
        self.pupil, self.table = pupil, table

    def summary(self) -> str:
        return t("live.activities.tables")

    def follows(self) -> Iterable[Signal]:
        return [state_of(self.table.game).changed, *(each.changed for each in self.table.pupils if each)]

    def html(self) -> Markup:
        offers = (button(words, "seat", seat, data_key=seat) for seat, words in self._offers().items())
        return joined(*(tag("div.row", offer) for offer in offers))

    def handle(self, event: Event) -> None:
        for seat in self._offers():
            if event.value == str(seat):
                self.table.set_away(seat, seat not in self.table.away)

    def _offers(self) -> dict[int, Markup]:
        offers = {}
        for seat, pupil in enumerate([] if self.table.game.over else self.table.pupils):
            if pupil is self.pupil and seat in self.table.away:
                offers[seat] = h("live.tables.come_back")
            elif pupil and pupil is not self.pupil and not pupil.pages and seat not in self.table.away:
                offers[seat] = h("live.tables.fill_in", name=pupil.name)
        return offers
