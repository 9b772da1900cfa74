"""Pictures for stories: where zero is, and the numbers that the story gives.

They have no scale to read an answer from. Heights keep only their order.
"""

from collections.abc import Sequence

from markupsafe import Markup

from .._base.text import digits, listing, t
from .colours import BAD, BLACK, CARD_BACK, EARTH, GOLD, GRASS, GREY, SKY, WATER, WHITE
from .tags import tag

MOST_MARKS = 3
_WIDE, _HIGH = 15, 7.5  # em


def thermometers(degrees: Sequence[int]) -> Markup:
    """One for each temperature, or with none a single one at zero."""
    shown = degrees or [0]
    reach = max(1, *map(abs, shown))
    zero, pieces = 3.2, []
    for place, value in enumerate(shown):
        left, top = _WIDE * (place + 1) / (len(shown) + 1) - 0.5, zero - 2.4 * value / reach
        pieces += [
            _shape(left, 0.4, 1, 6, WHITE, f"border:2px solid {GREY};border-radius:.5em"),
            _shape(left + 0.28, top, 0.44, 6.4 - top, BAD),
            _shape(left - 0.2, 5.9, 1.4, 1.4, BAD, "border-radius:50%"),
            _label(value, left + 1.2, top, "°") if value else "",
        ]
    return _scene("thermometer", degrees, zero, WATER, *pieces)


def lift(floor: int) -> Markup:
    level = _levels([floor])
    building = _shape(4, 0, 6.4, _HIGH, WHITE, f"border:2px solid {GREY};border-top:0;border-bottom:0")
    windows = (
        _shape(left, top, 0.9, 0.8, WATER)
        for left in (7.3, 8.8)
        for top in (0.3, 1.5, 2.7, 3.9)
        if top + 1 < level[0]
    )
    cable = _shape(5.65, 0, 0.1, level[floor], GREY)
    car = _shape(4.8, level[floor] - 0.9, 1.8, 1.8, GOLD, f"border:2px solid {BLACK};border-radius:.25em")
    label = _label(floor, 7, level[floor]) if floor else ""
    return _scene(
        "lift", [floor], level[0], EARTH, building, *windows, cable, car, _person(5.7, level[floor]), label
    )


def sea(heights: Sequence[int]) -> Markup:
    level = _levels(heights)
    hull = _shape(10.5, level[0] - 0.6, 3.4, 1, BAD, "border-radius:0 0 1em 1em")
    sail = _slope(11.4, level[0] - 2.3, 1.5, 1.6, GOLD)
    return _scene("sea", heights, level[0], WATER, hull, sail, *_people(heights, level, 6))


def well(heights: Sequence[int]) -> Markup:
    level = _levels(heights)
    shaft = _shape(5, level[0], 2, max(level.values()) - level[0] + 0.7, WHITE)
    rope = _shape(5.95, level[0] - 0.8, 0.1, max(level.values()) - level[0], GREY)
    beam = _shape(4.6, level[0] - 0.9, 2.8, 0.3, BLACK)
    return _scene("well", heights, level[0], EARTH, shaft, rope, beam, *_people(heights, level, 6))


def hill(heights: Sequence[int]) -> Markup:
    level = _levels(heights)
    people = (_people([each], level, _WIDE * (1 - level[each] / _HIGH) - 0.9)[0] for each in heights)
    return _scene("hill", heights, level[0], SKY, _slope(0, 0, _WIDE, _HIGH, GRASS), *people)


def _levels(heights: Sequence[int]) -> dict[int, float]:
    """How far from the top each lies. Both sides of zero get some room."""
    ordered = sorted({0, *heights}, reverse=True)
    places = len(ordered) + (ordered[-1] == 0)
    first = 2.6 if ordered[0] == 0 and places == 2 else 1.4
    return {each: first + (6.1 - first) * at / (places - 1) for at, each in enumerate(ordered)}


def _people(heights: Sequence[int], level: dict[int, float], left: float) -> list[Markup]:
    return [
        _person(left, level[each]) + (_label(each, left + 1.2, level[each]) if each else "")
        for each in heights
    ]


def _person(middle: float, level: float) -> Markup:
    head = _shape(middle - 0.25, level - 0.65, 0.5, 0.5, CARD_BACK, "border-radius:50%")
    return head + _shape(middle - 0.4, level - 0.1, 0.8, 0.75, CARD_BACK, "border-radius:.4em .4em .1em .1em")


def _shape(left: float, top: float, wide: float, high: float, colour: str, more: str = "") -> Markup:
    place = f"left:{left:.2f}em;top:{top:.2f}em;width:{wide:.2f}em;height:{high:.2f}em"
    return tag(
        "span", style=f"position:absolute;box-sizing:border-box;{place};background-color:{colour};{more}"
    )


def _slope(left: float, top: float, wide: float, high: float, colour: str) -> Markup:
    sides = f"border-left:{wide}em solid transparent;border-bottom:{high}em solid {colour}"
    return _shape(left, top, 0, 0, "transparent", sides)


def _label(value: int, left: float, level: float, unit: str = "") -> Markup:
    place = f"left:{left:.2f}em;top:{level - 0.65:.2f}em;padding:0 .25em;border-radius:.4em;line-height:1.3"
    return tag("b", digits(f"{value}{unit}"), style=f"position:absolute;{place};background-color:{WHITE}")


def _scene(story: str, given: Sequence[int], zero: float, below: str, *pieces: str) -> Markup:
    words = t(f"stories.{story}")
    if given:
        words = t("stories.marked", picture=words, numbers=listing(given))
    frame = f"width:{_WIDE}em;height:{_HIGH}em;margin:.3em auto;border-radius:.8em;overflow:hidden"
    return tag(
        "div.story",
        _shape(0, zero, _WIDE, _HIGH - zero, below),
        *pieces,
        _shape(0, zero, _WIDE, 0, "transparent", f"border-top:1px dashed {BLACK}"),
        _label(0, 0.3, zero),
        dir="ltr",
        role="img",
        aria_label=words,
        style=f"position:relative;{frame};color:{BLACK};background-color:{SKY}",
    )
