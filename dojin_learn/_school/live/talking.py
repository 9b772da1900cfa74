"""A vote or an explanation on the teacher's page and on the screen, from a lesson or from a puzzle."""

from markupsafe import Markup

from ..._base.sums_in_text import prose
from ..._base.text import t
from ..._draw.tags import h, joined, tag
from ..._parts.asking import text_block
from ..._work.roster import Pupil
from ..report.talk import Talk


def tally_for_teacher(talk: Talk[Pupil], *, is_revealed: bool) -> Markup:
    """Folded until it is revealed, since her own page may be in the class's view."""
    if is_revealed:
        return talk.tally()
    return tag("details", tag("summary", h("talk.class.peek")), talk.tally())


def on_screen(talk: Talk[Pupil], *picked: str, is_revealed: bool) -> Markup:
    """`picked` are pupils' words with no names in them. The answer is folded, for the teacher to open."""
    question = talk.question
    options = (tag("span.tile", question.option_picture(at)) for at in range(len(question.options)))
    answer = question.answer_text and t("exercises.answer_is", answer=prose(question.in_full()))
    why = joined(
        tag("summary", h("talk.class.why")),
        text_block("b", answer),
        text_block("div.lines", question.solution),
        tag("div.small", Markup(question.solution_figure)),
    )
    return tag(
        "div.spotlight.talk",
        text_block("div.lines", question.prompt),
        tag(
            "div.beside",
            tag("div.small", Markup(question.figure)) if question.figure else "",
            talk.tally() if is_revealed and question.options else tag("div.row", *options),
        ),
        *(tag("blockquote.tile.said", words, dir="auto") for words in picked),
        tag("p.note", talk.size_in_words),
        tag("details", why) if is_revealed and (answer or question.solution) else "",
        data_talk=question.id,
        data_key=question.id,
    )
