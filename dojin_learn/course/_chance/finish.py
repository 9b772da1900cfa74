"""The other player's possible sums, split into those that would double yours and those that would not."""

from fractions import Fraction

from ... import odds
from ..._distribution import Distribution
from ..._html import markup
from ..._pictures.table import grid_picture
from ..._round import is_doubled, recorded_scores
from ..._text import decimal, number, percent
from ..._view import View
from .drawing import ORANGE, TEAL, Column, cell, columns, legend, table
from .interactive import Interactive, Slider
from .positions import last_turn

_SUMS = range(0, 57)  # all that four face-down cards can make


def risk(view: View, own: int) -> Fraction:
    """The chance that finishing with `own` is doubled, if seat 1's cards stay as they lie."""
    return odds.final_sum(view, 1).chance(lambda other: is_doubled((own, other), 0, view.rules))


def expected_score(view: View, own: int) -> Fraction:
    scores: dict[int, Fraction] = {}
    for other, chance in odds.final_sum(view, 1).items():
        score = recorded_scores((own, other), 0, view.rules)[0]
        scores[score] = scores.get(score, 0) + chance
    return Distribution(scores).mean


class FinishRisk(Interactive):
    topic = "finish"
    sliders = {"own": Slider(range(41), 25), "hidden": Slider(range(1, 5), 2)}  # noqa: RUF012

    def _draw(self) -> tuple[str, str]:
        own, view = self._value("own"), last_turn(self._value("hidden"))
        sums = odds.final_sum(view, 1)
        tallest = max(sums.values())
        bars = [
            Column(
                sums[other] / tallest,
                ORANGE if is_doubled((own, other), 0, view.rules) else TEAL,
                "▲" if other == own else "",
            )
            for other in _SUMS
        ]
        marks = [cell(number(other) if other % 5 == 0 else "", "white-space:nowrap;font-size:12px") for other in _SUMS]
        chart = columns(bars, 120) + table([marks], attributes='dir="ltr"')
        key = legend((ORANGE, self._say("doubled")), (TEAL, self._say("safe")))
        picture = (
            f'<div style="text-align:center">{grid_picture(view.grids[1])}</div>{chart}'
            f'<div style="text-align:center;font-size:14px">{markup(self._say("across"))}</div>{key}'
        )
        chance, score = percent(risk(view, own)), decimal(expected_score(view, own), 1)
        return picture, self._say("risk", own=own, chance=chance, score=score)
