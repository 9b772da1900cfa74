"""Questions that mark an answer and explain it. They are plain objects, and import no widget until shown."""

from .kinds.choice import Choice
from .kinds.number.exercise import Exercise
from .kinds.ordering import Ordering
from .practice import Practice, Varied
from .prediction import Check, Prediction
from .question import Question, Result

__all__ = [
    "Check",
    "Choice",
    "Exercise",
    "Ordering",
    "Practice",
    "Prediction",
    "Question",
    "Result",
    "Varied",
]
