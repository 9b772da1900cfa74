"""Who is at this computer. Typing a name opens nobody's work, and takes nobody's without asking."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from markupsafe import Markup

from .._base.errors import DojinError
from .._base.signal import Signal
from .._base.text import listing, maths, t
from .._draw.tags import button, h, joined, markup, tag
from .._play.game import Game
from .._work import handin
from .._work.contents import HandIn
from .._work.intake import take_file
from .._work.names import LONGEST_NAME, name_key, typed_name
from .._work.roster import Pupil
from .._work.work import Work
from .part import Event, Part

MOST_NAMED, MOST_NAMELESS = 60, 3  # that are offered, the latest first


@dataclass
class _Claim:
    """What she has said of herself, until it is clear what follows. None is what she has yet to be asked."""

    clearings: int
    name: str
    pupil: str | None = None  # who she is among those known here; "" for someone new
    keeps: bool | None = None  # whether the work on the screen is hers
    file: HandIn | None = None
    file_name: str = ""
    board: Game | None = None  # that should go on with the file's last game


class WhoPart(Part):
    """Its actions start with "who.", so that another part can hold it."""

    def __init__(self, work: Work, language: str) -> None:
        super().__init__(work, language)
        self._claim: _Claim | None = None
        self._leaving = False
        self._notice, self._to_undo, self._noticed_at = "", "", 0

    @property
    def is_asking(self) -> bool:
        return self._claim is not None and self._claim.clearings == self.work.clearings

    @property
    def has_said(self) -> bool:
        return bool(self._notice) and self._noticed_at == self.work.clearings

    def forget(self) -> None:
        """She has gone on to something else."""
        self._claim = None
        self._say("")

    def give_name(self, typed: str) -> None:
        """The work has that name afterwards, unless it `is_asking`."""
        name, work = typed_name(typed), self.work
        if name_key(name) != name_key(work.name):
            self._settle(_Claim(work.clearings, name, pupil=None if self._namesakes(name) else ""))
        elif name != work.name:
            work.rename(name)

    def load(self, file_name: str, content: bytes, board: Game | None = None) -> None:
        """A hand-in or a saved game. One of another pupil's waits for her word."""
        file, work = handin.read(content), self.work
        if file.is_game:
            work.add("game", **file.events[0].data)
            return self._loaded(file, board)
        claim = _Claim(work.clearings, file.name, "", file=file, file_name=file_name, board=board)
        is_hers = work.pupil is not None and work.pupil is work.record.roster.get(file.pupil)
        if is_hers or (not work.sheet.answered and name_key(work.name) in ("", name_key(file.name))):
            claim.keeps = True
        return self._settle(claim)

    def html(self) -> Markup:
        notices = (tag("div.alert", markup(notice)) for notice in self.work.record.notices)
        form = "" if self.is_asking else self._named_or_asked()
        return tag("div.whose", *notices, tag("div", self.offer()), tag("div", form), self.said())

    def offer(self) -> Markup:
        """A question that waits for her answer, or else the names of those who have worked here."""
        if self._claim and self.is_asking:
            return self._question(self._claim)
        people = [] if self.work.name or self.work.is_new else self._others()
        if not people:
            return Markup()
        only = len(people) == 1 and people[0].name
        asked = h("handin.who.are_you", name=only) if only else h("handin.who.which")
        return _choice(asked, *_buttons(people), button(h("handin.who.other"), "who.is", ""))

    def said(self) -> Markup:
        """What came of her last action, and the way back from it."""
        is_current = self._noticed_at == self.work.clearings
        undo = _link(h("handin.labels.undo"), "who.undo") if is_current and self._to_undo else ""
        notice = markup(self._notice if is_current else "")
        return tag("div", tag("div.feedback", notice, role="status", data_tone="right"), undo)

    def name_box(self, key: str = "", **attributes: str | bool) -> Markup:
        box = tag(
            "input",
            type="text",
            name="name",
            value=self.work.name,
            dir="auto",
            maxlength=LONGEST_NAME,
            autocomplete="off",
            data_key=f"name-{self.work.clearings}{key}",
            **attributes,
        )
        return tag("label.row", h("handin.labels.name"), box)

    def afresh(self) -> Markup:
        if not self._leaving:
            return tag("div", _link(h("handin.labels.afresh"), "who.afresh"))
        record = self.work.record
        return _choice(
            h("handin.labels.sure_kept" if record.lasts and not record.unsaved else "handin.labels.sure"),
            button(h("handin.labels.clear"), "who.clear"),
            button(h("handin.labels.disown", name=self.work.name), "who.disown")
            if self._may_disown()
            else "",
            button(h("handin.labels.cancel"), "who.cancel", data_first=True, data_key="cancel"),
        )

    def strays(self) -> Markup:
        """Work that she may have done here before she gave her name."""
        nameless = [each for each in self._others() if not each.name] if self.work.name else []
        offers = (button(_when(each), "who.stray", each.id) for each in nameless)
        return tag("div.row", tag("span.note", h("handin.who.strays")), *offers) if nameless else Markup()

    def handle(self, event: Event) -> None:
        work, claim = self.work, self._claim if self.is_asking else None
        confirmed, self._leaving = self._leaving, event.action == "who.afresh"
        to_undo = self._to_undo if self._noticed_at == work.clearings else ""
        self.forget()
        chosen = next((each for each in self._others() if each.id == event.value), None)
        match event.action:
            case "who.name":
                self.give_name(event.form.get("name", event.value))
            case "who.is" if claim:
                claim.pupil = chosen.id if chosen else ""
                self._settle(claim)
            case "who.is" if chosen and not work.name:
                self._settle(_Claim(work.clearings, chosen.name, chosen.id))
            case "who.is" if not event.value:
                work.is_new = True
                work.arrive()
            case "who.keeps" if claim:
                claim.keeps = event.value == "yes"
                self._settle(claim)
            case "who.stray" if chosen and not chosen.name:
                self._say(t("handin.who.joined"), work.join(chosen.id))
            case "who.clear" if confirmed:
                work.begin()
            case "who.disown" if confirmed and self._may_disown():
                name = work.name
                parted = work.disown()
                self._say(t("handin.who.disowned", name=name), parted)
            case "who.undo" if to_undo:
                work.record.undo(to_undo)
                work.start_over()

    def summary(self) -> str:
        return t("handin.who.which")

    def still(self) -> Markup:
        return Markup()

    def follows(self) -> Iterable[Signal]:
        return [self.work.answered]

    def _named_or_asked(self) -> Markup:
        if self.work.name:
            whose = tag("span", h("handin.who.you_are", name=self.work.name))
            return tag("div.row.spread", whose, self.afresh())
        if not self.work.record.lasts:
            return Markup()
        keep = button(h("handin.who.keep"), type="submit")
        form = tag("form.row", self.name_box(), keep, data_submit="who.name")
        return joined(form, tag("div.note", h("handin.who.why")))

    def _question(self, claim: _Claim) -> Markup:
        work, cancel = self.work, button(h("handin.labels.cancel"), "who.cancel")
        if claim.keeps is not None:
            another = button(h("handin.who.another", name=claim.name), "who.is", "", data_first=True)
            asked = h("handin.who.namesake", name=claim.name)
            return _choice(asked, *_buttons(self._namesakes(claim.name), dated=True), another, cancel)
        key = "file" if claim.file else "rename" if work.name else "answers"
        names = {"name": claim.name or t("record.nameless"), "was": work.name or t("record.nameless")}
        return _choice(
            h(f"handin.who.{key}.asked", count=work.sheet.answered, **names),
            button(h(f"handin.who.{key}.yes", **names), "who.keeps", "yes", data_first=True),
            button(h(f"handin.who.{key}.no", **names), "who.keeps", "no"),
            cancel,
        )

    def _settle(self, claim: _Claim) -> None:
        """Act on it, or keep it until she has answered the next question."""
        work = self.work
        if claim.keeps is None and not work.name and not work.sheet.answered:
            claim.keeps = True
        self._claim = claim if claim.keeps is None or claim.pupil is None else None
        if self._claim:
            return
        if claim.file:
            claim.pupil = take_file(work.record, claim.file, claim.file_name, by_name=False).pupil
        self._say("", self._become(claim))
        if claim.file:
            self._loaded(claim.file, claim.board)

    def _become(self, claim: _Claim) -> str:
        """Gives the merge, if it took one."""
        work = self.work
        if claim.pupil and work.pupil and work.pupil is work.record.roster.get(claim.pupil):
            return ""
        if not claim.keeps or work.pupil is None:
            work.begin(pupil=claim.pupil or "", name="" if claim.pupil else claim.name)
        elif claim.pupil:
            return work.join(claim.pupil)
        else:
            work.rename(claim.name)
        return ""

    def _loaded(self, file: HandIn, board: Game | None) -> None:
        work = self.work
        work.boards.resume_all()
        sittings = {event.sitting for event in file.events}
        came = work.record.sheet_of([work.sitting] if file.is_game else sittings)
        games, problems = [], list(file.problems)
        for number, kept in enumerate(came.games[-1:] if file.is_game else came.games, 1):
            try:
                kept.game()
                games.append(kept)
            except DojinError as error:
                problems.append(t("handin.bad_game", number=number, problem=str(error)))
        if board and games:
            work.boards.go_on(work.sheet.furthest_of(games[-1]), board)
        lines = [t("handin.loaded", answers=0 if file.is_game else came.answered, games=len(games))]
        lessons = [] if file.is_game else [work.record.editions.lesson(id) for id in came.by_lesson]
        if labels := [lesson.title for lesson in lessons if lesson][:30]:
            lines.append(t("handin.lessons", count=len(labels), lessons=listing(labels)))
        self._say(" ".join(lines + problems), self._to_undo)

    def _say(self, notice: str, to_undo: str = "") -> None:
        self._notice, self._to_undo, self._noticed_at = notice, to_undo, self.work.clearings

    def _may_disown(self) -> bool:
        pupil = self.work.pupil
        return bool(pupil and pupil.name and len(pupil.sittings) > 1)

    def _others(self) -> list[Pupil]:
        """The latest first. Games that nobody put a name to are not worth a place in the list."""
        record, own = self.work.record, self.work.pupil
        came = {sitting: place for place, sitting in enumerate(record.roster.sittings)}
        others = [each for each in record.roster.pupils if each is not own]
        others.sort(key=lambda each: max((s.time, came[s.id]) for s in each.sittings), reverse=True)
        nameless = [each for each in others if not each.name and record.sheet(each).answered]
        return [each for each in others if each.name][:MOST_NAMED] + nameless[:MOST_NAMELESS]

    def _namesakes(self, name: str) -> list[Pupil]:
        return [each for each in self._others() if name_key(each.name) == name_key(name)]


def _choice(asked: Markup, *buttons: str) -> Markup:
    return tag("div.offer", tag("b", asked), tag("div.row", *buttons))


def _link(label: Markup, action: str) -> Markup:
    return tag("button.link", label, type="button", data_do=action)


def _buttons(people: list[Pupil], *, dated: bool = False) -> list[Markup]:
    """Namesakes, and those who gave no name, are told apart by when they last worked."""
    names = [name_key(each.name) for each in people]
    buttons = []
    for each in people:
        is_plain = each.name and not dated and names.count(name_key(each.name)) == 1
        label = h("handin.who.i_am", name=each.name) if is_plain else _when(each)
        buttons.append(button(label, "who.is", each.id, data_primary=True, data_me=each is people[0]))
    return buttons


def _when(pupil: Pupil) -> Markup:
    seen = datetime.fromtimestamp(pupil.last_seen)
    days = (datetime.now().date() - seen.date()).days
    when = t("handin.who.ago", count=days) if days > 0 else t("handin.who.today", time=maths(f"{seen:%H:%M}"))
    return h("handin.who.at", name=pupil.name or t("record.nameless"), when=when)
