"""A review: the chance of winning turn by turn, the mistakes, and the walk in points from start to score."""

from fractions import Fraction
from itertools import pairwise
from math import ceil, floor

from markupsafe import Markup

from .._base.text import decimal, listing, number, percent, rounded, t
from .._chance.last_turn import game_chances
from .._play.quality import Mistake, Quality, mistake_of, quality
from .._play.review import Review, chance_in_hand
from . import layout
from .bars import track
from .colours import BAD, GOOD, GREY, MAIN
from .lines import Axis, Dot, Line, line_chart
from .tags import block, button, h, joined, markup, tag
from .words import move_words

MOST_LISTED = 3  # mistakes; the graph has a dot for every one
DRAW_WIDTH, MOVE_WIDTH = 0.25, 0.35  # of a turn on the graph; the luck after the move takes the rest


def review_text(review: Review) -> str:
    start, choices, luck = _shown_parts(review)
    return t(
        "review.line",
        name=review.name,
        round=review.round,
        start=decimal(start, 1),
        choices=decimal(choices, 1, signed=True),
        luck=decimal(luck, 1, signed=True),
        sum=review.sum,
        penalty=review.penalty,
        score=review.score,
    )


def mistake_words(mistake: Mistake) -> str:
    """What was played, what was better, and by how much."""
    view, moves = mistake.view, {"move": move_words(mistake.move), "advice": move_words(mistake.advice)}
    when = "holding" if view.hand is not None else "choosing" if view.phase == "choose" else "other"
    card = view.discards[-1] if view.hand is None else view.hand
    what = t(f"review.mistake.{when}", number=mistake.turn, card=card, **moves)
    if mistake.decided:
        return f"{what} {t('review.mistake.decided', lost=percent(mistake.weight, 0))}"
    kind, places = ("exact", 1) if mistake.exact else ("lost", 0)
    before, after = (percent(each, places) for each in (mistake.chance, mistake.chance - mistake.lost))
    size = t(f"review.mistake.{kind}{'_drawn' if mistake.drew else ''}", before=before, after=after)
    return f"{what} {size}"


def quality_words(played: Quality) -> str:
    grade, lost = t(f"review.grades.{played.grade}"), percent(played.per_turn, 1)
    return t("review.quality", grade=grade, lost=lost, mistakes=len(played.mistakes), turns=played.turns)


def review_picture(review: Review, *, action: str | None = None) -> Markup:
    """With an `action`, a click on a mistake sends it with the number of the turn."""
    title = layout.heading(h("review.title", name=review.name, round=review.round))
    every_turn = button(h("review.every_turn"), action, 1) if action and review.turns else ""
    points = layout.heading(h("review.in_points")), _walk(review)
    if not (played := quality([review])):
        return block(title, layout.note(h("review.unjudged")), every_turn, *points)
    mistakes = [mistake_of(turn) for turn in review.mistakes()]
    listed = (
        layout.box(
            tag("div", markup(mistake_words(mistake))),
            layout.note(markup(mistake.reason)),
            button(h("review.look"), action, mistake.turn) if action else "",
            colour=BAD,
        )
        for mistake in mistakes[:MOST_LISTED]
    )
    last = review.turns[-1]
    exact = " " + h("review.last_is_exact", number=last.number) if game_chances(last.view) else ""
    graph = _graph(review, mistakes, action), layout.note(h("review.estimates"), exact), _all_turns(review)
    verdicts = tag("div", markup(quality_words(played))), *listed, every_turn
    return block(title, layout.beside(_column(*graph), _column(*verdicts)), *points)


def _column(*content: str) -> Markup:
    return tag("div", *content, style="flex:1 1 22em;min-width:0;max-width:44em;margin-bottom:.5em")


def _graph(review: Review, mistakes: list[Mistake], action: str | None) -> Markup:
    lines, dots, wrong = [], [], {mistake.turn: mistake for mistake in mistakes}
    for turn, (before, after) in zip(review.turns, pairwise(review.chances), strict=True):
        held = turn.number - 1 + DRAW_WIDTH, chance_in_hand(turn)
        moved = held[0] + MOVE_WIDTH, held[1] - turn.lost
        lines += [Line([(turn.number - 1, before), held], MAIN), Line([held, moved], BAD)]
        lines.append(Line([moved, (turn.number, after)], MAIN))
        dots.append(Dot(turn.number, after, MAIN, percent(after, 0)))
        if mistake := wrong.get(turn.number):
            dots.append(Dot(*moved, BAD, mistake_words(mistake), action, turn.number))
    last = len(review.turns)
    step = -(-last // 8)
    turns = {float(at): number(at) for at in (*range(0, last - step + 1, step), last)}
    across = Axis(t("review.graph.turn"), turns)
    up = Axis(t("review.graph.chance"), _chance_marks([float(y) for line in lines for _, y in line.points]))
    legend = layout.legend((BAD, h("review.graph.move")), (MAIN, h("review.graph.luck")))
    return joined(
        line_chart(lines, across, up, sorted(dots, key=lambda dot: dot.colour == BAD), height=13), legend
    )


def _chance_marks(chances: list[float]) -> dict[float, str]:
    """Tenths around the line, at least three of them, so that a small step shows and doesn't look huge."""
    low, high = floor(10 * min(chances)), ceil(10 * max(chances))
    while high - low < 3:
        low, high = max(0, low - 1), min(10, high + 1)
    return {tenth / 10: percent(tenth / 10, 0) for tenth in range(low, high + 1)}


def _all_turns(review: Review) -> Markup:
    """The graph in figures. Luck is what is left after rounding, so that each row adds up as shown."""
    rows, chances = [], [Fraction(rounded(100 * chance, 1)) for chance in review.chances]
    for turn, (before, after) in zip(review.turns, pairwise(chances), strict=True):
        held, lost = (Fraction(rounded(100 * each, 1)) for each in (chance_in_hand(turn), turn.lost))
        changes = (decimal(change, 1, signed=True) for change in (held - before, -lost, after - held + lost))
        played = markup(listing(map(move_words, turn.moves)))
        rows.append([number(turn.number), played, *changes, decimal(after, 1)])
    head = [h(f"review.columns.{column}") for column in ("turn", "played", "card", "move", "luck", "chance")]
    first = ["", h("review.columns.start"), "", "", "", decimal(chances[0], 1)]
    return tag("details", tag("summary", h("review.all_turns")), layout.table(head, [first, *rows]))


def _shown_parts(review: Review) -> tuple[Fraction, Fraction, Fraction]:
    """Start, choices and luck to one decimal place, with luck as the rest, so that what is shown adds up."""
    start, choices = (Fraction(rounded(part, 1)) for part in (review.start, review.choices))
    return start, choices, review.sum - start - choices


def _walk(review: Review) -> Markup:
    start, choices, luck = _shown_parts(review)
    legs: list[tuple[str, Fraction | int, Fraction | int]] = [
        ("start", 0, start),
        ("choices", start, start + choices),
        ("luck", start + choices, review.sum),
        ("sum", 0, review.sum),
        ("penalty", review.sum, review.score),
        ("score", 0, review.score),
    ]
    low, high = min(0, *(end for _, _, end in legs)), max(1, *(end for _, _, end in legs))
    rows = []
    for part, begin, end in legs:
        moves = part in ("choices", "luck", "penalty")
        colour = GREY if not moves or end == begin else GOOD if end < begin else BAD
        left, right = (float((point - low) / (high - low)) for point in sorted((begin, end)))
        figure = decimal(end - begin, 1 if part in ("start", "choices", "luck") else 0, signed=moves)
        rows.append([h(f"review.parts.{part}"), tag("b", figure), track((left, right, colour))])
    verdict = "lucky" if luck <= -1 else "unlucky" if luck >= 1 else "even"
    return layout.table(["", h("review.points"), ""], rows) + layout.note(
        h("review.legend") + " " + h(f"review.{verdict}", points=decimal(abs(luck), 1))
    )
