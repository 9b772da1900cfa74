"""Players that are functions: each takes a `View` and returns a move."""

from .._expert import chances, expert
from ._ladder import level
from ._plain import greedy, random, simple

__all__ = ["chances", "expert", "greedy", "level", "random", "simple"]
