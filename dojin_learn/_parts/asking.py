"""One question on the screen, alone or in a set."""

from collections.abc import Iterator

from markupsafe import Markup

from .._base.digest import digest
from .._base.sums_in_text import prose, runs_right_to_left
from .._base.text import direction, listing, t
from .._draw.cards import card
from .._draw.tags import button, flag, h, joined, markup, tag
from .._lesson.choice import Picking
from .._lesson.numbers import LONGEST
from .._lesson.prediction import Check, OneTry, Prediction, inner
from .._lesson.question import Question
from .._lesson.wording import in_full, in_words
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
        self._sealed = isinstance(question, OneTry) and not question.reveals
        self._drafts = isinstance(question, Check)  # whose box is kept until she hands it in
        asked = inner(question)
        picks = asked.picks(self._shown_draft() or "") if isinstance(asked, Picking) else ()
        self._picks = [at for at in picks if 0 <= at < len(question.options)]  # so far
        self._remark = "", 0  # about a try that was none, and how many there had been
        self._leads = place == 0  # and so takes the focus when its set is new

    def handle(self, event: Event) -> None:
        progress, self._remark = self.progress, ("", 0)
        options = [str(at) for at in range(len(self.question.options))]
        match event.action, self.question.kind:
            case "hint", _:
                progress.hint()
            case "reveal", _:
                progress.reveal()
            case "pick", "ordering" if event.value in options:
                at = int(event.value)
                self._picks = [pick for pick in self._picks if pick != at] + [at] * (at not in self._picks)
                self._keep(self._picked())
            case "pick", "choice" if event.value in options:
                self._picks = [int(event.value)]
                if self._drafts:  # its one try must not go on a slip of the finger
                    self._keep(self._picked())
                else:
                    self._attempt("")
            case "draft", "number":
                self._keep(event.value[:LONGEST])
            case "check", _:
                self._attempt(event.form.get("answer", event.value))

    def _attempt(self, typed: str) -> None:
        self._remark = self.progress.attempt(typed or self._picked()), len(self.progress.answer.attempts)

    def _picked(self) -> str:
        return " ".join(f"#{pick + 1}" for pick in self._picks)

    def _keep(self, text: str) -> None:
        if self._drafts:
            self.progress.draft(text)

    def html(self) -> Markup:
        question, stands = self.question, self.progress.standing
        last = stands.right[0] if stands.right else stands.misses[-1][0] if stands.misses else ""
        said, tone = self._feedback(last)
        hints = question.hints[: 0 if stands.closed else self.progress.answer.hints]
        tries = listing(in_words(question, text) for text in dict(stands.misses))
        lists_tries = tries and question.kind == "number" and not stands.closed
        controls = self._box(last) if question.kind == "number" else self._options(last, tone)
        # The last word takes the focus from the controls that it replaces.
        focus = {"data_key": f"{self.key}-end", "data_first": "", "tabindex": "-1"} if stands.closed else {}
        return tag(
            "div.question",
            text_block("div.prompt", question.prompt, data_key=f"{self.key}-prompt"),
            _figure(question.figure),
            tag("form.row", controls, *self._buttons(), data_submit="check", novalidate=True),
            text_block("div.feedback", said, role="status", data_tone=tone, **focus),
            tag("div.note", h("exercises.earlier", attempts=tries) if lists_tries else ""),
            tag("div", *(_hint(number, hint) for number, hint in enumerate(hints, 1)), aria_live="polite"),
            tag("div", self._solution() if stands.closed and not self._sealed else "", aria_live="polite"),
            role="group",
            aria_labelledby=f"{self.key}-prompt",
            data_question=question.id,
            data_state="open" if self._sealed else stands.state,
            data_closed=stands.closed,
            data_kind=question.kind,
            data_moment=self.key,
            data_key=self.key,
        )

    def _feedback(self, last: str) -> tuple[str, str]:
        """What to say, and its tone."""
        question, stands = self.question, self.progress.standing
        if not stands.closed:
            if self._remark[0] and self._remark[1] == len(self.progress.answer.attempts):
                return self._remark[0], "note"
            return (stands.misses[-1][1].message, "wrong") if stands.misses else ("", "")
        if self._sealed:
            return t("exercises.noted" if stands.tried else "exercises.check.blank"), "note"
        answer_is = t("exercises.answer_is", answer=prose(in_full(question)))
        if not stands.tried:
            return f"{t('exercises.check.blank')}\n{answer_is}", "note"
        why = [prose(stands.mistake[1].message)] if stands.mistake else []
        if isinstance(question, Prediction):
            key = "exercises.guess_right" if stands.solved else "exercises.guess_other"
            lines = [t(key, guess=in_words(question, last)), answer_is, *why]
            return "\n".join(lines), "right" if stands.solved else "note"
        if stands.right:
            return stands.right[1].message, "right"
        if isinstance(question, Check):
            return "\n".join([*(why or [t("exercises.not_right")]), answer_is]), "wrong"
        return answer_is, "note"

    def _box(self, last: str) -> Markup:
        closed, label = self.progress.standing.closed, t("exercises.labels.answer")
        box = tag(
            "input",
            type="text",
            name="answer",
            value=last if closed else self._shown_draft(),
            readonly=closed,
            maxlength=LONGEST,
            placeholder=label,
            aria_label=label,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            enterkeyhint="done",
            data_key=f"{self.key}-box",
            data_first=self._leads,
            data_draft="draft" if self._drafts and not closed else None,
        )
        # Many phone and Persian keyboards hide the minus sign.
        minus = button("±", data_minus=True, aria_label=t("exercises.labels.minus"), hidden=closed)
        return tag("span.answer", minus, box, dir="ltr")

    def _shown_draft(self) -> str | None:
        return (self.progress.answer.draft or {}).get("text") or None

    def _options(self, last: str, tone: str) -> Markup:
        question, stands, asked = self.question, self.progress.standing, inner(self.question)
        assert isinstance(asked, Picking)
        picks = list(asked.picks(last)) if stands.closed else self._picks
        marks: dict[int, str] = {}
        if question.kind == "choice":
            missed_as = "wrong" if stands.counts and not self._sealed else "note"
            marks = {asked.picks(text)[0]: missed_as for text, _ in stands.misses}
            marks |= {picks[0]: tone} if stands.right else {}
        pool = tag(
            "div.options",
            *(
                self._option(
                    at,
                    data_key=f"{self.key}-{at}",
                    data_option=at + 1,
                    data_mark=marks.get(at),
                    aria_pressed=flag(at in picks),
                    data_first=self._leads and at == 0,
                )
                for at in range(len(question.options))
            ),
        )
        if question.kind == "choice":
            return pool
        label = t("exercises.labels.your_order")
        tray = tag("div.options.tray", *map(self._option, picks), dir="ltr", role="group", aria_label=label)
        if stands.closed:
            return tray if stands.solved or isinstance(question, OneTry) else Markup()
        spoken = tag("div.spoken", listing(question.options[at] for at in picks), role="status")
        return joined(tag("div.note.wide", h("exercises.labels.arrange")), pool, tray, spoken)

    def _option(self, at: int, **attributes: str | int | None) -> Markup:
        return tag(
            "button.button.option",
            option_picture(self.question, at),
            type="button",
            data_do="pick",
            data_value=at,
            data_card=bool(self.question.cards),
            aria_label=prose(self.question.options[at]),
            disabled=self.progress.standing.closed,
            **attributes,
        )

    def _buttons(self) -> Iterator[Markup]:
        question, progress = self.question, self.progress
        if progress.standing.closed:
            return
        if question.kind != "choice" or isinstance(question, Check):
            label = "predict" if isinstance(question, Prediction) else "check"
            label = "hand_in" if self._sealed else label
            yield button(h(f"exercises.labels.{label}"), type="submit", data_primary=True)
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


def option_picture(question: Question, at: int) -> Markup:
    return card(question.cards[at]) if question.cards else markup(prose(question.options[at]))


def _figure(html: str) -> Markup:
    return tag("div.figure", Markup(html)) if html else Markup()


def _hint(number: int, hint: str) -> Markup:
    return tag("div.hint", tag("b", h("exercises.hint", number=number)), " ", text_block("span", hint))
