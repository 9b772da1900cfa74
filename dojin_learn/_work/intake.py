"""A file joins a record. Its work always goes in, after what is there; whose it is, is a link to undo."""

from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from .._play.players import is_default_name
from .contents import HandIn
from .events import Event, id_from
from .games import KeptGame
from .names import name_key
from .record import Record
from .roster import Pupil
from .sheet import Sheet, lesson_of

_ALIKE = 0.7  # how near two names are when one corrects the other


class Intake(NamedTuple):
    pupil: str  # her id
    how: Literal["known", "by_name", "new"]  # "by_name" has a merge in `roster.undoable`
    added: int  # of the file's own events; a name that is spelled anew is no work


def take_file(record: Record, file: HandIn, name: str, *, by_name: bool = True) -> Intake:
    """It joins the pupil that it is known to be from, or `by_name` the only one that it can be from.

    Otherwise it is a new pupil's, and `roster.doubts` has what the teacher should be asked. A file with no
    `name` is this record's own from before, whose sittings took place here.
    """
    with record.lock:
        record.refresh()
        known = _known_as(record, file)
        namesake = _only_namesake(record, file) if by_name and not known else None
        starts: dict[str, int] = {}
        for event in file.events:
            starts.setdefault(event.sitting, event.time)
        about = {"pupil": file.pupil, "file": name, "tags": list(file.tags)}
        events = [
            Event(id_from("start", sitting), sitting, time, "sitting", about)
            for sitting, time in (starts or {id_from("sitting", file.pupil): file.saved}).items()
            if sitting not in record.roster.sittings
        ]
        if (into := known or namesake) and not record.roster.get(file.pupil):
            link = {"pupil": file.pupil, "into": into.id, "file": name}
            events.append(Event(id_from("merge", file.pupil), "", file.saved, "merge", link))
        if file.name and not (name and is_default_name(file.name)):
            label = {"pupil": file.pupil, "name": file.name, "file": name}
            events.append(Event(id_from("name", file.pupil, file.name), "", file.saved, "name", label))
        added = sum(not record.knows(event.id) for event in file.events)
        record.add_whole([*events, *file.events])
        pupil = record.roster.get(file.pupil) or known
        return Intake(
            pupil.id if pupil else file.pupil, "known" if known else "by_name" if namesake else "new", added
        )


def _known_as(record: Record, file: HandIn) -> Pupil | None:
    roster = record.roster
    if pupil := roster.get(file.pupil):
        return pupil
    owners = {roster.of(sitting) for sitting in {event.sitting for event in file.events}} - {None}
    if len(owners) == 1:
        return owners.pop()
    tags = set(file.tags)
    sharing = (
        each for each in roster.pupils if tags and any(tags.intersection(s.tags) for s in each.sittings)
    )
    return next((each for each in sharing if _corrects(file.name, each.name)), None)


def _corrects(one: str, other: str) -> bool:
    """A copy and the next pupil at that computer share a tag too, so the names must be alike."""
    if is_default_name(one) or is_default_name(other):
        return True
    short, long = sorted((name_key(one), name_key(other)), key=len)
    return long.startswith(short) or SequenceMatcher(None, short, long).ratio() >= _ALIKE


def _only_namesake(record: Record, file: HandIn) -> Pupil | None:
    """Not one whose other files hold different work on the same thing: that is what two pupils do."""
    namesakes = [] if is_default_name(file.name) else record.roster.named(file.name)
    if (
        len(namesakes) > 1 and file.is_game
    ):  # the start of a game that she has is nothing new, whoever's it is
        game = KeptGame(0, file.events[0])
        has_it = (p for p in namesakes for g in record.sheet(p).games if g.continues(game.deal, game.moves))
        return next(has_it, None)
    if len(namesakes) != 1:
        return None
    theirs = record.sheet_of(sitting.id for sitting in namesakes[0].sittings if sitting.file)
    return None if _clashes(theirs, file) else namesakes[0]


def _clashes(theirs: Sheet, file: HandIn) -> bool:
    alone = Record()
    alone.add(*file.events)
    mine = alone.sheet_of(alone.roster.sittings)
    if any(id in theirs.by_question for id in mine.by_question if lesson_of(id) != "sums"):
        return True
    their_games = theirs.games
    for game in mine.games:
        same_deal = [other for other in their_games if other.deal == game.deal]
        alike = (game.continues(o.deal, o.moves) or o.continues(game.deal, game.moves) for o in same_deal)
        if same_deal and not any(alike):
            return True
    return False
