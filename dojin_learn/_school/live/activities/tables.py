"""Tables of two to six, each pupil on a device of her own."""

from collections.abc import Collection, Iterable, Sequence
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
from ...._work.roster import Pupil
from ...._work.work import Work
from ..sitter import Sitter
from .activity import Activity, Names, Room, one_round, secret_seed


class Table:
    """A seat holds a sitting, or None for a bot. A bot also plays for the seats that are `away`."""

    def __init__(
        self,
        room: Room,
        deck: str,
        seats: Sequence[str | None],
        seed: int,
        away: Iterable[int] = (),
        helped: Iterable[int] = (),
    ) -> None:
        self.room, self.seats, self.seed = room, list(seats), seed
        self.away, self.helped = set(away), {*helped, *away}  # the second: ever away
        self.game = Game(*["?"] * len(seats), rules=one_round(deck), seed=seed)  # until `reseat`
        self.absent: set[int] = set()  # seats whose pupil is not connected
        self.changed = Signal()
        self._keepers: dict[str, Work] = {}  # by the sittings that the game's moves go to
        room.withhold(seed)
        self.reseat()

    @property
    def pupils(self) -> list[Pupil | None]:
        return [self.room.pupil_in(sitting) if sitting else None for sitting in self.seats]

    def to_data(self) -> dict[str, Any]:
        away, helped = sorted(self.away), sorted(self.helped)
        return {"seats": list(self.seats), "seed": self.seed, "away": away, "helped": helped}

    def set_away(self, seat: int, away: bool) -> None:
        if self.game.over:
            return
        here = [at for at, pupil in enumerate(self.pupils) if pupil and at not in self.away]
        if away and here == [seat]:
            raise DojinError(t("live.tables.last_person"))
        self.away = self.away | {seat} if away else self.away - {seat}
        self.helped |= self.away
        self.reseat()

    def reseat(self) -> None:
        """Follow the pupils' names, and let a bot play for whoever is away or has been removed."""
        playing = [None if seat in self.away else pupil for seat, pupil in enumerate(self.pupils)]
        sittings = {
            sitting: seat for seat, sitting in enumerate(self.seats) if sitting and playing[seat] is not None
        }
        state = state_of(self.game)
        players = tuple(seated((pupil.name or "?") if pupil else bots.expert) for pupil in playing)
        if players != state.players or sittings.keys() != self._keepers.keys():
            state.players = players
            self.keep_for(sittings)
            with state.changing():
                state.let_bots_play()

    def keep_for(self, sittings: dict[str, int]) -> None:
        """Someone who leaves keeps the game as far as she played it, so no bot's play is taken for hers."""
        for sitting in self._keepers.keys() - sittings:
            self._keepers.pop(sitting).boards.release(self.game)
        for sitting, seat in sittings.items():
            if sitting not in self._keepers:
                self._keepers[sitting] = Work(self.room.record, sitting)
                self._keepers[sitting].boards.follow(self.game, seat=seat)


class Tables(Activity):
    kind = "tables"

    def __init__(self, room: Room, deck: str, size: int = 2, tables: list[Any] | None = None) -> None:
        super().__init__(room)
        self.deck, self.tables = deck, [Table(room, deck, **kept) for kept in tables or ()]
        if tables is None:
            here: list[str | None] = [sitter.work.sitting for sitter in room.here().values()]
            if not here:
                raise DojinError(t("live.tables.nobody"))
            SystemRandom().shuffle(here)
            # As many full tables as there can be. Those left over join them, so that nobody sits alone.
            count = max(len(here) // size, ceil(len(here) / MOST_PLAYERS))
            for first in range(count):
                self._lay(here[first::count])

    def options(self) -> dict[str, Any]:
        return {"deck": self.deck, "tables": [table.to_data() for table in self.tables]}

    def make_parts(self, sitter: Sitter) -> dict[str, Part]:
        pupil, sitting = sitter.pupil, sitter.work.sitting
        table = next((table for table in self.tables if pupil in table.pupils), None) or self._lay([sitting])
        seat = table.pupils.index(pupil)
        table.seats[seat] = sitting
        table.reseat()
        self._note_absent(table, {*self.room.here(), pupil})
        self.keep()
        board = Board(sitter.work, sitter.language, table.game, seat=seat, served=True)
        return {"seats": Seats(sitter, self, table, seat), "board": board}

    def playing(self) -> int:
        unfinished = (table for table in self.tables if not table.game.over)
        return sum(pupil is not None for table in unfinished for pupil in table.pupils)

    def overview(self, names: Names) -> Markup:
        return tag("div.tables", *(self._shown(at, names) for at in range(len(self.tables))))

    def on_screen(self, names: Names) -> Markup:
        """Who sits where."""
        tiles = (
            tag(
                "div.tile",
                tag("h3", h("live.tables.number", number=number)),
                *(tag("div", named(names[pupil])) for pupil in table.pupils if pupil),
            )
            for number, table in enumerate(self.tables, 1)
        )
        return tag("div.tables", *tiles)

    def handle(self, event: Event) -> None:
        at, seat, away = map(int, event.value.split())
        self.set_away(self.tables[at], seat, bool(away))

    def set_away(self, table: Table, seat: int, away: bool) -> None:
        table.set_away(seat, away)
        self.keep()

    def regroup(self, pupils: Collection[str]) -> None:
        """Nobody has two seats: after a merge, a bot takes the later."""
        taken: set[Pupil] = set()
        for table in self.tables:
            for seat, pupil in enumerate(table.pupils):
                if pupil in taken:
                    table.seats[seat] = None
                elif pupil:
                    taken.add(pupil)
            table.reseat()
        self.keep()

    def tick(self) -> None:
        here = self.room.here()
        for table in self.tables:
            self._note_absent(table, here)

    def end(self) -> None:
        for table in self.tables:
            table.keep_for({})
            self.room.withhold(table.seed, False)

    def _note_absent(self, table: Table, here: Collection[Pupil]) -> None:
        absent = {seat for seat, pupil in enumerate(table.pupils) if pupil and pupil not in here}
        if absent != table.absent:
            table.absent = absent
            table.changed.emit()

    def _lay(self, sittings: list[str | None]) -> Table:
        """Someone alone, such as a latecomer, gets a bot to play against."""
        seats = sittings + [None] * (FEWEST_PLAYERS - len(sittings))
        self.tables.append(Table(self.room, self.deck, seats, secret_seed()))
        return self.tables[-1]

    def _shown(self, at: int, names: Names) -> Markup:
        table = self.tables[at]
        view, is_over, lines = table.game.view(), table.game.over, []
        for seat, pupil in enumerate(table.pupils):
            away = seat in table.away
            bot = button(
                h("live.tables.bot"), "activity", f"{at} {seat} {int(not away)}", aria_pressed=flag(away)
            )
            state = "to_move" if seat == view.seat else "waits"
            if is_over:
                state = "bots_score" if pupil and seat in table.helped else "score"
            lines.append(
                tag(
                    "div.row",
                    tag("b", named(names[pupil]) if pupil else h("table.bots.expert")),
                    tag("span.note", h(f"live.tables.{state}", score=view.totals[seat])),
                    bot if pupil and not is_over else "",
                )
            )
        return tag("div.tile", tag("h3", h("live.tables.number", number=at + 1)), *lines)


class Seats(Part):
    """Above a table's board: let a bot play for someone who has left, or take one's own seat back."""

    def __init__(self, sitter: Sitter, tables: Tables, table: Table, seat: int) -> None:
        super().__init__(sitter.work, sitter.language)
        self.tables, self.table, self.seat = tables, table, seat

    def summary(self) -> str:
        return t("live.activities.tables")

    def follows(self) -> Iterable[Signal]:
        return [state_of(self.table.game).changed, self.table.changed]

    def html(self) -> Markup:
        offers = (button(words, "seat", seat, data_key=seat) for seat, words in self._offers().items())
        return joined(*(tag("div.row", offer) for offer in offers))

    def handle(self, event: Event) -> None:
        for seat in self._offers():
            if event.value == str(seat):
                self.tables.set_away(self.table, seat, seat != self.seat)

    def _offers(self) -> dict[int, Markup]:
        offers, table = {}, self.table
        for seat, pupil in enumerate([] if table.game.over else table.pupils):
            if seat == self.seat and seat in table.away:
                offers[seat] = h("live.tables.come_back")
            elif pupil and seat != self.seat and seat in table.absent - table.away:
                offers[seat] = h("live.tables.fill_in", name=pupil.name)
        return offers
