"""Who is who: sittings, the pupils that they are linked to, and their names.

A merge, a split and a removal change only links. To undo one, the others are played again without it.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .._base.text import digits, t
from .events import Event
from .names import alphabetical, name_key

UNDOABLE = ("link", "merge", "remove", "apart")


@dataclass(eq=False)
class Sitting:
    """One person at one device, from the door until she leaves."""

    id: str
    time: int
    pupil: str  # as it was given. A sitting that goes on from this one gives the same, so an undo parts both.
    file: str = ""  # that it came in, if it took place elsewhere
    tags: tuple[str, ...] = ()  # by which files from before the record knew it


@dataclass(eq=False)
class Pupil:
    """Made anew after an undo, so hold on to her `id` and not to this."""

    id: str
    name: str = ""
    former_names: list[str] = field(default_factory=list)
    sittings: list[Sitting] = field(default_factory=list)
    excused: set[str] = field(default_factory=set)  # lessons' ids
    removed: bool = False
    name_from_file: int | None = None  # the file's time; None once a person here has named her

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(sitting.file for sitting in self.sittings if sitting.file))

    @property
    def only_in_files(self) -> bool:
        return all(sitting.file for sitting in self.sittings)

    @property
    def last_seen(self) -> int:
        return max((sitting.time for sitting in self.sittings), default=0)

    def takes_name_from(self, file_time: int) -> bool:
        """A later file corrects an earlier file's name, but never one that was given here."""
        return not self.name or (self.name_from_file is not None and self.name_from_file <= file_time)

    def call(self, name: str) -> None:
        self.note_name(self.name)
        self.name = name
        self.former_names = [each for each in self.former_names if name_key(each) != name_key(name)]

    def note_name(self, name: str) -> None:
        if name and name not in self.former_names:
            self.former_names.append(name)


class Doubt(NamedTuple):
    """Two pupils who may be one. With no `other`: files with a name that nobody in the class has."""

    pupil: Pupil
    other: Pupil | None


class Roster:
    def __init__(self) -> None:
        self.events: list[Event] = []  # that stand, in order
        self._start()

    def _start(self) -> None:
        self.sittings: dict[str, Sitting] = {}
        self._pupils: dict[str, Pupil] = {}  # a merged pupil's id leads to the one that she joined
        self._disowned: list[tuple[str, str]] = []
        self._apart: list[tuple[str, str]] = []

    def get(self, id: str) -> Pupil | None:
        """By any id that she has had."""
        return self._pupils.get(id)

    def of(self, sitting: str) -> Pupil | None:
        return self._pupils[self.sittings[sitting].pupil] if sitting in self.sittings else None

    @cached_property
    def pupils(self) -> list[Pupil]:
        """Those who have a sitting and are not removed, in the order that they came."""
        return [
            pupil for pupil in dict.fromkeys(self._pupils.values()) if pupil.sittings and not pupil.removed
        ]

    def labels(self) -> dict[str, str]:
        """What to call each, by id, in alphabetical order. Namesakes are numbered as they came."""
        by_name: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for pupil in self.pupils:
            name = pupil.name or "".join(pupil.files[:1]).removesuffix(".json") or t("record.nameless")
            by_name[name_key(name)].append((pupil.id, name))
        return {
            id: name if len(namesakes) == 1 else f"{name} ({digits(str(number))})"
            for namesakes in sorted(by_name.values(), key=lambda each: alphabetical(each[0][1]))
            for number, (id, name) in enumerate(namesakes, 1)
        }

    def named(self, name: str) -> list[Pupil]:
        """Those who have this name or once had it."""
        return self._by_name.get(name_key(name), [])

    @cached_property
    def doubts(self) -> list[Doubt]:
        """What only the teacher can settle, by a merge or by saying that they are apart."""
        pairs = [
            Doubt(later, earlier)
            for namesakes in self._by_name.values()
            for place, later in enumerate(namesakes)
            for earlier in namesakes[:place][:5]
        ]
        pairs += [Doubt(self._pupils[new], self._pupils[old]) for new, old in self._disowned]
        apart = {frozenset((self.get(one), self.get(other))) for one, other in self._apart}
        listed, found = set(self.pupils), dict[frozenset[Pupil | None], Doubt]()
        for doubt in pairs:
            if doubt.pupil is not doubt.other and listed.issuperset(doubt) and frozenset(doubt) not in apart:
                found.setdefault(frozenset(doubt), doubt)
        spoken_of = {pupil for pair in (*found, *apart) for pupil in pair}
        strangers = [pupil for pupil in self.pupils if pupil.only_in_files and pupil not in spoken_of]
        has_class = not all(pupil.only_in_files for pupil in self.pupils)
        return [*found.values(), *(Doubt(pupil, None) for pupil in strangers if has_class)]

    def is_disowned(self, doubt: Doubt) -> bool:
        """Whether one of the two has said that she came in as the other by mistake."""
        return any({self.get(new), self.get(old)} == set(doubt) for new, old in self._disowned)

    def doubted_with(self, pupil: Pupil) -> list[Pupil]:
        """Those whose go at a check or a class deal may have been hers."""
        pairs = (doubt for doubt in self.doubts if pupil in doubt)
        return [each for pair in pairs for each in pair if each and each is not pupil]

    @property
    def undoable(self) -> list[Event]:
        return [event for event in self.events if event.kind in UNDOABLE]

    def take(self, event: Event) -> None:
        for name in ("pupils", "doubts", "_by_name"):
            vars(self).pop(name, None)
        if event.kind != "undo":
            self.events.append(event)
            return self._apply(event)
        undone = event.data["event"]
        self.events = [each for each in self.events if each.id != undone or each.kind not in UNDOABLE]
        self._start()
        for each in self.events:
            self._apply(each)
        return None

    @cached_property
    def _by_name(self) -> dict[str, list[Pupil]]:
        found: dict[str, list[Pupil]] = {}
        for pupil in self.pupils:
            for key in {name_key(name) for name in (pupil.name, *pupil.former_names)} - {""}:
                found.setdefault(key, []).append(pupil)
        return found

    def _apply(self, event: Event) -> None:
        data = event.data
        pupil = self._pupil(data["pupil"])
        match event.kind:
            case "sitting" if event.sitting not in self.sittings:
                tags = tuple(data.get("tags", ()))
                sitting = Sitting(event.sitting, event.time, data["pupil"], data.get("file", ""), tags)
                self.sittings[sitting.id] = sitting
                pupil.sittings.append(sitting)
            case "name" if not data.get("file"):
                pupil.call(data["name"])
                pupil.name_from_file = None
            case "name" if pupil.takes_name_from(event.time):
                pupil.call(data["name"])
                pupil.name_from_file = event.time
            case "link" if before := self.of(data["sitting"]):
                sitting = self.sittings[data["sitting"]]
                if data.get("disowned"):
                    self._disowned.append((data["pupil"], sitting.pupil))
                before.sittings.remove(sitting)
                sitting.pupil = data["pupil"]
                pupil.sittings.append(sitting)
            case "merge":
                self._merge(pupil, self._pupil(data["into"]))
            case "remove":
                pupil.removed = True
            case "apart":
                self._apart.append((data["pupil"], data.get("other", "")))
            case "excuse" if data["excused"]:
                pupil.excused.add(data["lesson"])
            case "excuse":
                pupil.excused.discard(data["lesson"])

    def _pupil(self, id: str) -> Pupil:
        if id not in self._pupils:
            self._pupils[id] = Pupil(id)
        return self._pupils[id]

    def _merge(self, pupil: Pupil, into: Pupil) -> None:
        if pupil is into:
            return
        into.sittings += pupil.sittings
        into.excused |= pupil.excused
        for name in (*pupil.former_names, pupil.name):
            into.note_name(name)
        if not into.name:
            into.name, into.name_from_file = pupil.name, pupil.name_from_file
        into.call(into.name)
        self._pupils |= {id: into for id, each in self._pupils.items() if each is pupil}
