"""A box for her own words, which the program never marks."""

from markupsafe import Markup

from ..._base.text import direction, plain, t
from ..._draw.tags import joined, tag
from ..question import Question, Result, Showing
from .kind import Draw, Kind

MOST_LETTERS = 2000
_RULED_LINES = 3


class Explanation(Question):
    """She may rewrite it, and the latest stands. Its `solution` is what a good one says."""

    kind = "explain"
    title, send_label = "talk.explain.title", "talk.explain.send"
    is_marked = counts = False
    is_rewritten = keeps_drafts = True

    @property
    def answer_text(self) -> str:
        return ""

    @property
    def wrong_answers(self) -> dict[str, str]:
        return {}

    def check(self, text: str) -> Result:
        if not plain(str(text)).strip():
            return Result(False, t("talk.explain.blank"), readable=False)
        if len(str(text)) > MOST_LETTERS:
            return Result(False, t("talk.explain.long", most=MOST_LETTERS), readable=False)
        return Result(False, t("talk.explain.kept"))

    def in_words(self, attempt: str) -> str:
        return attempt

    def on_a_key(self) -> str:
        return t("talk.explain.no_key")

    def after(self, attempt: str, *, is_withheld: bool) -> str:
        return t("talk.explain.kept")

    def take(self, held: str, action: str, value: str) -> str | None:
        return self.sent(value, held)[:MOST_LETTERS] if action == "draft" else None

    def sent(self, typed: str, held: str) -> str:
        """Some browsers send a line's end as two letters, and count it as one."""
        return typed.replace("\r\n", "\n")

    def controls(self, showing: Showing) -> Markup:
        text = showing.last if showing.closed else showing.held or showing.last
        box = tag(
            "textarea.wide.own-words",
            text,
            name="answer",
            rows=4,
            maxlength=MOST_LETTERS,
            readonly=showing.closed,
            dir="auto" if text else direction(),
            placeholder=t("talk.explain.box"),
            aria_label=t("talk.explain.box"),
            autocomplete="off",
            data_key=f"{showing.key}-box",
            data_first=showing.leads,
            data_draft=None if showing.closed else "draft",
        )
        is_unsent = showing.last and text != showing.last
        return joined(box, tag("div.note.wide", t("talk.explain.unsent") if is_unsent else ""))

    def on_paper(self, *, is_guess: bool) -> Markup:
        return joined(*[tag("div", tag("span", class_="blank"), class_="blanks")] * _RULED_LINES)


def read(draw: Draw) -> Explanation:
    for entry in draw.entries("wrong")[:1]:
        draw.doubt(entry.number, "never_marked")
    return Explanation(draw.prompt(), **draw.help())


KIND = Kind(read, block="explain")
