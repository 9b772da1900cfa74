"""The class page: one file with no script, which loads nothing."""

from fractions import Fraction

from markupsafe import Markup

from ..._base.sums_in_text import prose
from ..._base.text import t
from ..._draw.bars import track
from ..._draw.colours import BAD, GOOD, GREY, MAIN
from ..._draw.pages import render
from ..._draw.review import mistake_words
from ..._draw.table import view_picture
from ..._draw.tags import markup
from ..._engine.view import View
from . import advice
from .marking import Tally, Topic
from .played import Split
from .roll import Pupil
from .summary import Summary

# The page from top to bottom. Each is a template, which draws nothing when the class has no such work.
SECTIONS = "advice", "grades", "questions", "talk", "tasks", "games", "files"


def page(summary: Summary, *, hide_names: bool) -> str:
    games = summary.games
    splits = [game.first_round for each in (games.main, games.apart, *games.others) for game in each.finished]
    longest = max([Fraction(1), *(abs(part) for split in splits for part in (split.choices, split.luck))])

    def signed_bar(points: Fraction) -> Markup:
        """From the middle, on one scale for all."""
        ends = sorted((Fraction(1, 2), (1 + points / longest) / 2))
        return track((ends[0], ends[1], GOOD if points < 0 else BAD), width=6)

    return render(
        "_school/report/templates/report.html",
        summary=summary,
        games=games,
        marking=summary.marking,
        needs=advice.needs(summary.marking),
        idle=[pupil for pupil, work in summary.marking.work.items() if not (work or pupil.sheet.tasks)],
        reteach=advice.to_reteach(summary.marking),
        gains=advice.gains(summary.marking),
        tickets=advice.tickets(summary.marking),
        secure=advice.SECURE,
        grades=summary.grades,
        sections=SECTIONS,
        hide_names=hide_names,
        say=lambda text: markup(prose(text)),
        share_bar=lambda share, faint=False: track((0, share, GREY if faint else MAIN), width=5),
        signed_bar=signed_bar,
        **{helper.__name__: helper for helper in _HELPERS},
    )


def grid(topics: list[Topic], pupils: list[Pupil]) -> tuple[list[Topic], list[Pupil]]:
    """Columns and rows. A question that under a tenth tried has no column, so cells grow as answers do."""
    present = {pupil for topic in topics for pupil in topic.tries}
    columns = [topic for topic in topics if topic.tries and 10 * len(topic.tries) >= len(present)]
    return columns, [pupil for pupil in pupils if pupil in present]


def position(view: View) -> Markup:
    """The whole table, since the expert's advice depends on the others' cards too, and with no names."""
    seats = range(len(view.grids))
    return view_picture(
        view, [t("report.moves.pupil" if seat == view.seat else "report.moves.opponent") for seat in seats]
    )


_HELPERS = Split, Tally, grid, mistake_words, position
