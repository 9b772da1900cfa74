"""The report's rows: each pupil of the record, with her files and what to tell the teacher about her."""

from collections import defaultdict
from dataclasses import dataclass, field

from ..._base.text import listing, t
from ..._work.sheet import Sheet
from .reading import Reading

_NAMES_A_TAG = 4  # that a note lists, so that the page grows only as the files do


@dataclass(eq=False)
class Pupil:
    name: str  # numbered, if she has a namesake
    sheet: Sheet
    excused: set[str]
    former_names: list[str]
    file_of: dict[str, str]  # by sitting, for those that came in a file
    files: list[str]
    notes: list[str] = field(default_factory=list)

    def unread_at(self, sitting: str) -> str:
        """Where to tell the teacher that something of this sitting's could not be read."""
        return self.file_of.get(sitting) or next(iter(self.files), self.name)


def roll(reading: Reading) -> list[Pupil]:
    """In alphabetical order."""
    record, roster = reading.record, reading.record.roster
    listed = {pupil.id: pupil for pupil in roster.pupils}
    rows = {}
    for id, label in roster.labels().items():
        pupil = listed[id]
        file_of = {sitting.id: sitting.file for sitting in pupil.sittings if sitting.file}
        rows[pupil] = row = Pupil(
            label, record.sheet(pupil), pupil.excused, pupil.former_names, file_of, pupil.files
        )
        if not pupil.name:
            row.notes.append(t("report.notes.nameless"))
        if pupil.former_names:
            row.notes.append(t("report.notes.renamed", names=listing(pupil.former_names)))
    for file in reading.files:
        if (owner := roster.get(file.pupil)) in rows:
            rows[owner].files.append(file.path)
            if file.by_name:
                rows[owner].notes.append(t("report.notes.joined"))
    for one, other in roster.doubts:
        if other is None:
            rows[one].notes.append(t("report.notes.stranger"))
        else:
            rows[one].notes.append(t("report.notes.doubt", name=rows[other].name))
            rows[other].notes.append(t("report.notes.doubt", name=rows[one].name))
    tags = {rows[pupil]: {tag for each in pupil.sittings for tag in each.tags} for pupil in rows}
    _note_shared_work(tags)
    for row in rows.values():
        row.files, row.notes = list(dict.fromkeys(row.files)), list(dict.fromkeys(row.notes))
    return list(rows.values())


def _note_shared_work(tags: dict[Pupil, set[str]]) -> None:
    present = defaultdict(list)
    for pupil, own in tags.items():
        for tag in own:
            present[tag].append(pupil.name)
    for pupil, own in tags.items():
        if others := {name for tag in own for name in present[tag][:_NAMES_A_TAG]} - {pupil.name}:
            pupil.notes.append(t("report.notes.shared", names=listing(sorted(others))))
