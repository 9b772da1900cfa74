"""A practice set as a part."""

from markupsafe import Markup

from .._base.text import t
from .._draw.tags import button, h, tag
from .._lesson import Practice, Question
from .._work.practice import current_set, keep_set, move_on, set_number
from .part import Event
from .question import Questions


class PracticePart(Questions):
    source: Practice

    def _questions(self) -> list[Question]:
        return current_set(self.source, self.work)

    def _samples(self) -> list[Question]:
        return self.source.questions(self.source.seed or 0)

    def _title(self, first: Question) -> str:
        return t("exercises.practice", count=self.source.size)

    def _begin(self) -> None:
        questions = [each.question for each in self.asking()]
        keep_set(self.source, self.work, set_number(self.source, self.work), questions)

    def handle(self, event: Event) -> None:
        if event.action != "another":
            super().handle(event)
        elif event.moment in ("", self.asking()[0].key):
            move_on(self.source, self.work)

    def _foot(self) -> Markup:
        asking, skill = self.asking(), self.work.record.marker.skill(self.work.sheet, self.source)
        standings = [each.progress.standing for each in asking]
        done = all(each.closed for each in standings)
        said = ""
        if skill.secure:
            said = t("exercises.secure")
        elif done:
            harder = skill.steps[skill.level - 1][0]
            rises = self.source.levels[harder] > max(self.source.levels[each.question.id] for each in asking)
            said = t(f"exercises.next.{'again' if skill.missed else 'harder' if rises else 'more'}")
        tally = h("exercises.progress", right=sum(each.solved for each in standings), size=len(asking))
        level = h("exercises.level", level=skill.level, levels=len(skill.steps)) * (len(skill.steps) > 1)
        another = button(h("exercises.labels.another"), "another", data_primary=done and not skill.secure)
        return tag(
            "div.panel-foot",
            tag("div.feedback", said, role="status", data_tone="right" if skill.secure else "note"),
            tag("div.row.spread", another, tag("span", tally), tag("span.note", level)),
            data_moment=asking[0].key,
            data_level=skill.level,
            data_secure=skill.secure,
        )
