"""Questions on integers, with the mistakes that pupils make, hints and worked answers.

They take any numbers. A mistake that gives the right answer, or an earlier mistake's, is left out.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeVar

from .._base.text import bracketed, maths, t
from .._draw import integers as pictures
from .kinds.choice import Choice
from .kinds.number.exercise import Exercise
from .kinds.ordering import Ordering
from .question import Question, Words

Answer = TypeVar("Answer")
Asked = TypeVar("Asked", bound=Question)


def written(numbers: Sequence[int]) -> str:
    """A sum in ASCII, such as "-1 + (-2)", for `maths`."""
    return " + ".join([str(numbers[0]), *map(bracketed, numbers[1:])]) if numbers else "0"


def add(numbers: Iterable[int], *, prompt: Words | None = None, figure: Words = "") -> Exercise:
    terms = list(numbers)
    total, sizes = sum(terms), sum(map(abs, terms))
    up, down = [n for n in terms if n > 0], [n for n in terms if n < 0]
    values = {"up": sum(up), "down": sum(down), "size": -sum(down)}
    slips: list[tuple[int, str]] = []
    if up and down:
        slips = [(sizes, "ignores_signs"), (-sizes, "adds_sizes"), (-total, "wrong_side")]
        if len(terms) > 2:
            slips.append((sum(up), "skips_negatives"))
    elif len(down) > 1:
        slips = [(sizes, "two_minuses")]
        if len(down) == 2:
            gap = abs(down[0] - down[1])
            slips += [(-gap, "cancels_negatives"), (gap, "turns_round")]
    elif down:
        slips = [(sizes, "ignores_signs")]
    exercise = Exercise(
        prompt or (lambda: t("arithmetic.work_out", sum=maths(written(terms)))),
        total,
        mistakes=_distinct(
            total, [(wrong, partial(t, f"arithmetic.add.{key}", **values)) for wrong, key in slips]
        ),
        hints=lambda: _adding(terms)[0],
        solution=lambda: "\n".join(map(maths, _adding(terms)[1])),
        figure=figure,
        solution_figure=lambda: pictures.jumps(terms) + pictures.zero_pairs(terms),
    )
    return _named(exercise, "add", terms)


def _adding(terms: list[int]) -> tuple[tuple[str, ...], list[str]]:
    """The hints, and the steps of the working."""
    up, down = [n for n in terms if n > 0], [n for n in terms if n < 0]
    if len(terms) > 2 and up and down:
        groups = t("arithmetic.add.groups", up=sum(up), down=sum(down), size=-sum(down))
        parts = [part for part in (up, down, [sum(up), sum(down)]) if len(part) > 1]
        return (t("arithmetic.add.group"), groups), [f"{written(part)} = {sum(part)}" for part in parts]
    half = terms[: (len(terms) + 1) // 2]
    so_far = maths(f"{written(half)} = {sum(half)}")
    second = _jump(*terms) if len(terms) == 2 else t("arithmetic.add.begin", sum=so_far)
    return (t("arithmetic.add.line"), second), [f"{written(terms)} = {sum(terms)}"]


def subtract(a: int, b: int, *, prompt: Words | None = None, figure: Words = "") -> Exercise:
    answer, asked = a - b, f"{a} - {bracketed(b)}"
    slips = [(a + b, "always_lowers" if b < 0 else "goes_up" if a < 0 else "adds"), (b - a, "reversed")]
    if a < 0:
        slips.append((-a - b, "drops_sign"))
    values = {"a": a, "b": b, "size": abs(b), "sum": maths(asked)}
    exercise = Exercise(
        prompt or (lambda: t("arithmetic.work_out", sum=maths(asked))),
        answer,
        mistakes=_distinct(
            answer, [(n, partial(t, f"arithmetic.subtract.{key}", **values)) for n, key in slips]
        ),
        hints=lambda: (
            t("arithmetic.subtract.opposite", sum=maths(f"{asked} = {written([a, -b])}")),
            _jump(a, -b),
        ),
        solution=lambda: maths(
            f"{asked} = {written([a, -b])} = {answer}" if b < 0 else f"{asked} = {answer}"
        ),
        figure=figure,
        solution_figure=lambda: pictures.jumps([-b], start=a, labels=[f"- {bracketed(b)}"]),
    )
    return _named(exercise, "subtract", [a, b])


def multiply(times: int, n: int, *, prompt: Words | None = None, figure: Words = "") -> Exercise:
    answer, asked = times * n, f"{times} × {bracketed(n)}"
    # A negative number of times is as many jumps the opposite way.
    steps = [n if times > 0 else -n] * abs(times)
    slips = [(times + n, "adds"), (n, "unchanged")]
    if times < 0 or n < 0:
        slips.insert(0, (-answer, "two_negatives" if answer > 0 else "loses_sign"))
    values = {"times": times, "n": n, "count": abs(times), "sum": maths(written(steps))}
    exercise = Exercise(
        prompt or (lambda: t("arithmetic.work_out", sum=maths(asked))),
        answer,
        mistakes=_distinct(
            answer, [(m, partial(t, f"arithmetic.multiply.{key}", **values)) for m, key in slips]
        ),
        hints=lambda: (
            t("arithmetic.multiply.jumps" if times >= 0 else "arithmetic.multiply.opposite", **values),
            t("arithmetic.multiply.as_sum", **values),
        ),
        solution=lambda: maths(
            f"{asked} = {written(steps)} = {answer}" if len(steps) > 1 else f"{asked} = {answer}"
        ),
        figure=figure,
        solution_figure=lambda: pictures.jumps(steps),
    )
    return _named(exercise, "multiply", [times, n])


def double(n: int, *, prompt: Words | None = None, figure: Words = "") -> Exercise:
    return multiply(2, n, prompt=prompt, figure=figure)


def compare(
    numbers: Iterable[int], *, lowest: bool = True, prompt: Words | None = None, figure: Words = ""
) -> Choice:
    """Pick the lowest, or the highest, of at least two different numbers."""
    values, which = list(dict.fromkeys(numbers)), "lowest" if lowest else "highest"
    best, worst = (min, max) if lowest else (max, min)
    answer = best(values)
    # Of two numbers of one size, a pupil who ignores signs may pick either.
    by_size = [n for n in values if n != answer and abs(n) == best(map(abs, values))]
    slips: list[tuple[int, Words]] = [(n, partial(t, "arithmetic.compare.by_size", n=n)) for n in by_size]
    slips.append((worst(values), partial(t, f"arithmetic.compare.not_{which}")))
    choice = Choice(
        prompt or (lambda: t(f"arithmetic.compare.{which}")),
        values,
        answer,
        mistakes=_distinct(answer, slips),
        cards=True,
        hints=lambda: (t("arithmetic.compare.line"), t(f"arithmetic.compare.{which}_end")),
        solution=lambda: maths(" < ".join(map(str, sorted(values)))),
        figure=figure,
        solution_figure=lambda: pictures.number_line(values),
    )
    return _named(choice, which, values)


def order(numbers: Iterable[int], *, prompt: Words | None = None, figure: Words = "") -> Ordering:
    """Put different numbers in order, the lowest first."""
    values = list(dict.fromkeys(numbers))
    answer = tuple(sorted(values))
    slips: list[tuple[tuple[int, ...], Words]] = [
        (
            tuple(sorted(answer, key=lambda n: (n >= 0, abs(n)))),
            partial(t, "arithmetic.order.negatives_by_size"),
        ),
        (tuple(sorted(answer, key=abs)), partial(t, "arithmetic.order.by_size")),
        (answer[::-1], partial(t, "arithmetic.order.backwards")),
    ]
    ordering = Ordering(
        prompt or (lambda: t("arithmetic.order.prompt")),
        values,
        answer,
        mistakes=_distinct(answer, slips),
        cards=True,
        hints=lambda: (t("arithmetic.compare.line"), t("arithmetic.order.first", n=answer[0])),
        solution=lambda: maths(" < ".join(map(str, answer))),
        figure=figure,
        solution_figure=lambda: pictures.number_line(values),
    )
    return _named(ordering, "order", values)


def from_id(id: str) -> Question | None:
    """The question that a builder gave this id, such as "sums.subtract 3 -2"; None for any other id."""
    name, *words = id.split(" ")
    try:
        numbers = [int(word) for word in words]
        if len(numbers) > 20 or any(abs(n) > 10**6 for n in numbers):
            return None
        match name, numbers:
            case "sums.add", _:
                return add(numbers)
            case "sums.subtract", [a, b]:
                return subtract(a, b)
            case "sums.multiply", [times, n] if abs(times) <= 20:
                return multiply(times, n)
            case "sums.lowest" | "sums.highest", _ if len(set(numbers)) > 1:
                return compare(numbers, lowest=name == "sums.lowest")
            case "sums.order", _ if len(set(numbers)) > 1:
                return order(numbers)
    except ValueError:
        pass
    return None


def _named(question: Asked, name: str, numbers: Sequence[int]) -> Asked:
    question.id = " ".join([f"sums.{name}", *map(str, numbers)])
    return question


def _jump(start: int, step: int) -> str:
    way = "right" if step > 0 else "left" if step < 0 else "stay"
    return t(f"arithmetic.jump.{way}", start=start, count=abs(step))


def _distinct(answer: Answer, slips: Iterable[tuple[Answer, Words]]) -> dict[Answer, Words]:
    found: dict[Answer, Words] = {}
    for wrong, message in slips:
        if wrong != answer:
            found.setdefault(wrong, message)
    return found
