"""Answers as a reader should see them."""

from fractions import Fraction

from .._base.text import maths, plain, t
from .choice import Picking
from .exercise import Exercise
from .grammar.forms import form_of, three_figures, written
from .prediction import inner
from .question import Question


def in_full(question: Question) -> str:
    """The right answer. A fraction comes with its decimal, since few readers can see 60.8 in 304/5."""
    asked = inner(question)
    if not isinstance(asked, Exercise):
        return asked.answer_text
    if asked.within or asked.keys[1:] or asked.answer.denominator == 1 or form_of(asked.keys[0]):
        return on_a_key(asked)
    answer = asked.answer
    figures = three_figures(answer)
    exact = Fraction(figures) == answer
    return maths(f"{answer} = {figures.rstrip('0')}" if exact else f"{answer} ≈ {figures}")


def on_a_key(question: Question) -> str:
    """Every right answer, and how near is near enough."""
    asked = inner(question)
    if not isinstance(asked, Exercise):
        return asked.answer_text
    margin = f" ± {written(asked.within)}" if asked.within else ""
    return f" {t('marking.or')} ".join(maths(written(key) + margin) for key in asked.keys)


def in_words(question: Question | None, attempt: str) -> str:
    """An attempt from a hand-in. Without its question it is taken for a number."""
    if question and isinstance(asked := inner(question), Picking):
        return asked.in_words(attempt)
    # Words run in their own direction; a bare number keeps its minus on the left.
    typed = plain(attempt).strip()
    if any(map(str.isalpha, typed)):
        return attempt
    return maths("-" + typed[:-1] if typed.endswith("-") else typed)
