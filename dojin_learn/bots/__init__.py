"""Players that are functions: each takes a `View` and returns a move."""

from ._plain import greedy, random, simple

__all__ = ["greedy", "random", "simple"]
