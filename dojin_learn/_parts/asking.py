"""One question on the screen, alone or in a set."""

from collections.abc import Iterator

from markupsafe import Markup

from .._base.digest import digest
from .._base.sums_in_text import prose, runs_right_to_left
from .._base.text import direction, listing, t
from .._draw.tags import button, flag, h, joined, markup, tag
from .._lesson.question import Question, Showing
from .._work.progress import Progress
from .._work.work import Work
from .part import Event


class Asking:
    """No hint, answer or solution is drawn before its time."""

    def __init__(self, question: Question, work: Work, place: int = 0) -> None:
        self.question, self.progress = question, Progress(question, work)
        # It names the question by what the pupil sees, so a late click can't land on the next set.
        seen = (work.clearings, place, question.prompt, question.figure, question.options)
        self.key = digest(repr(seen))[:8]
        self._held = ""  # the answer that she is putting together, unless the record keeps it as a draft
        self._remark = "", 0  # about a try that was none, and how many there had been
        self._leads = place == 0  # and so takes the focus when its set is new

    @property
    def held(self) -> str:
        if self.question.keeps_drafts:
            return str((self.progress.answer.draft or {}).get("text", ""))
        return self._held

    def handle(self, event: Event) -> None:
        question, self._remark = self.question, ("", 0)
        if event.action == "hint":
            self.progress.hint()
        elif event.action == "reveal":
            self.progress.reveal()
        elif event.action == "check":
            self._attempt(question.sent(event.form.get("answer", event.value), self.held))
        elif (held := question.take(self.held, event.action, event.value)) is not None:
            self._held = held
            if question.keeps_drafts:
                self.progress.draft(held)
            elif question.takes_one_click:
                self._attempt(held)

    def _attempt(self, text: str) -> None:
        self._remark = self.progress.attempt(text), len(self.progress.answer.attempts)

    def html(self) -> Markup:
        question, stands = self.question, self.progress.standing
        said, tone = self._feedback()
        hints = question.hints[: 0 if stands.closed else self.progress.answer.hints]
        tries = ""
        if question.lists_tries and not stands.closed:
            tries = listing(question.in_words(text) for text in dict(stands.misses))
        controls = question.controls(self._showing(tone))
        # The last word takes the focus from the controls that it replaces.
        focus = {"data_key": f"{self.key}-end", "data_first": "", "tabindex": "-1"} if stands.closed else {}
        return tag(
            "div.question",
            text_block("div.prompt", question.prompt, data_key=f"{self.key}-prompt"),
            _figure(question.figure),
            tag("form.row", controls, *self._buttons(), data_submit="check", novalidate=True),
            text_block("div.feedback", said, role="status", data_tone=tone, **focus),
            tag("div.note", h("exercises.earlier", attempts=tries) if tries else ""),
            tag("div", *(_hint(number, hint) for number, hint in enumerate(hints, 1)), aria_live="polite"),
            tag("div", self._solution() if self.progress.may_see_solution else "", aria_live="polite"),
            role="group",
            aria_labelledby=f"{self.key}-prompt",
            data_question=question.id,
            data_state=stands.state if question.reveals else "open",
            data_closed=stands.closed,
            data_kind=question.kind,
            data_moment=self.key,
            data_key=self.key,
        )

    def _showing(self, tone: str) -> Showing:
        question, stands = self.question, self.progress.standing
        missed_as = "wrong" if stands.counts and question.reveals else "note"
        tones = {text: missed_as for text, _ in stands.misses}
        if stands.right:
            tones[stands.right[0]] = tone
        return Showing(
            key=self.key,
            leads=self._leads,
            held=self.held,
            last=stands.last,
            tones=tones,
            closed=stands.closed,
            gave_up=not (stands.solved or question.takes_one_try),
            drafts=question.keeps_drafts,
        )

    def _feedback(self) -> tuple[str, str]:
        """What to say, and its tone."""
        question, stands = self.question, self.progress.standing
        if not stands.closed and self._remark[0] and self._remark[1] == len(self.progress.answer.attempts):
            return self._remark[0], "note"
        if not question.is_marked and stands.misses:
            return question.after(stands.last, is_withheld=self.progress.is_withheld), "note"
        if not stands.closed:
            return (stands.misses[-1][1].message, "wrong") if stands.misses else ("", "")
        if not (question.reveals and question.is_marked):
            return t("exercises.noted" if stands.tried else "exercises.check.blank"), "note"
        answer_is = t("exercises.answer_is", answer=prose(question.in_full()))
        if not stands.tried:
            return f"{t('exercises.check.blank')}\n{answer_is}", "note"
        why = [prose(stands.mistake[1].message)] if stands.mistake else []
        if not question.counts:
            key = "exercises.guess_right" if stands.solved else "exercises.guess_other"
            lines = [t(key, guess=question.in_words(stands.last)), answer_is, *why]
            return "\n".join(lines), "right" if stands.solved else "note"
        if stands.right:
            return stands.right[1].message, "right"
        if question.takes_one_try:
            return "\n".join([*(why or [t("exercises.not_right")]), answer_is]), "wrong"
        return answer_is, "note"

    def _buttons(self) -> Iterator[Markup]:
        question, progress = self.question, self.progress
        if progress.standing.closed:
            return
        if not question.takes_one_click:
            yield button(h(question.send_label), type="submit", data_primary=True)
        if question.hints:
            used_up = flag(progress.answer.hints >= len(question.hints))
            yield button(h("exercises.labels.hint"), "hint", aria_disabled=used_up)
        if progress.may_reveal:
            yield button(h("exercises.labels.reveal"), "reveal")

    def _solution(self) -> Markup:
        return joined(
            text_block("div.solution", self.question.solution), _figure(self.question.solution_figure)
        )


def text_block(selector: str, text: str, **attributes: str | int) -> Markup:
    """A question's own words, which a teacher may have written in the other direction than the page's."""
    foreign = runs_right_to_left(text) != (direction() == "rtl") and any(map(str.isalpha, text))
    return tag(selector, markup(prose(text)), dir="auto" if foreign else None, **attributes)


def _figure(html: str) -> Markup:
    return tag("div.figure", Markup(html)) if html else Markup()


def _hint(number: int, hint: str) -> Markup:
    return tag("div.hint", tag("b", h("exercises.hint", number=number)), " ", text_block("span", hint))
