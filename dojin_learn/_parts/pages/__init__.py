"""A pupil's home and each step of a lesson, the same in the live class, the no-code pages and the app."""

from .host import HOME, Drawn, Host, Screen, lesson_address
from .learner import Learner, slot_name
from .steps import Step, steps_of

__all__ = ["HOME", "Drawn", "Host", "Learner", "Screen", "Step", "lesson_address", "slot_name", "steps_of"]
