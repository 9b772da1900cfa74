"""A lesson's code, to change and run. The page runs it in a second Python: see `running.py`."""

import json
from collections.abc import Iterable

from markupsafe import Markup

from ..._base.digest import digest
from ..._base.signal import Signal
from ..._base.text import t
from ..._draw.tags import button, flag, h, joined, tag
from ..._lesson.model import Code, Lesson
from ..._parts.part import Event, Part
from ..._work.work import Work

MOST_ROWS = 16


class CodePart(Part):
    """Her changes are a setting of the record, so they last, and are no part of her hand-in."""

    def __init__(self, work: Work, lesson: Lesson, block: Code, output: Markup) -> None:
        super().__init__(work, lesson.language)
        self._lesson, self._block, self._built = lesson, block, output
        self._result = output if self._source(block) == block.source else Markup()
        self._resets = 0  # each makes the box new
        self.job = ""  # for `running.run`, while it runs

    def html(self) -> Markup:
        source = self._source(self._block)
        box = tag(
            "textarea.source",
            f"\n{source}",  # HTML drops the first line end
            name="source",
            rows=min(source.count("\n") + 2, MOST_ROWS),
            dir="ltr",
            spellcheck="false",
            autocapitalize="off",
            autocomplete="off",
            autocorrect="off",
            aria_label=t("app.code.label"),
            data_change="edit",
            data_key=f"source-{self._resets}-{self.work.clearings}",
        )
        buttons = tag(
            "div.row",
            button(h("app.code.run"), type="submit", data_primary=True, aria_disabled=flag(self.job)),
            button(h("app.code.stop"), "stop", aria_disabled=flag(not self.job)),
            button(h("app.code.reset"), "reset", aria_disabled=flag(source == self._block.source)),
        )
        result = tag("div.note", h("app.code.running")) if self.job else self._result
        return joined(
            tag("form", box, buttons, data_submit="run", data_code=self._block.name),
            tag("div.result", result, role="status", tabindex=0, data_running=bool(self.job)),
        )

    def handle(self, event: Event) -> None:
        match event.action:
            case "edit":
                self._keep(event.value)
            case "run":
                self._keep(event.form.get("source", ""))
                self.job = self._job()
            case "reset":
                self._keep(self._block.source)
                self._result, self._resets = self._built, self._resets + 1

    def ran(self, printed: str, shown: str | None) -> None:
        """With nothing `shown`, it was stopped."""
        ending = tag("div.note", h("app.code.stopped" if shown is None else "app.code.done"))
        text = tag("pre", printed, dir="ltr") if printed else ""
        self._result = joined(
            text, Markup(shown or ""), ending if shown is None or not (shown or text) else ""
        )
        self.job = ""

    def summary(self) -> str:
        return t("app.code.label")

    def follows(self) -> Iterable[Signal]:
        return [self.work.answered]  # another pupil may come in

    def _job(self) -> str:
        blocks = [each for each in self._lesson.blocks_for("screen") if isinstance(each, Code)]
        earlier = [self._lesson.setup, *map(self._source, blocks[: blocks.index(self._block)])]
        return json.dumps(
            {"language": self.language, "earlier": earlier, "source": self._source(self._block)}
        )

    def _setting(self, block: Code) -> str:
        pupil = self.work.pupil.id if self.work.pupil else ""
        return f"code {pupil} {self._lesson.id} {digest(block.source)[:12]}"

    def _source(self, block: Code) -> str:
        return str(self.work.record.settings.get(self._setting(block), block.source))

    def _keep(self, source: str) -> None:
        if source != self._source(self._block):
            self.work.record.put(self._setting(self._block), source)
