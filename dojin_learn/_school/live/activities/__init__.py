"""What a class does together."""

from collections.abc import Callable

from .activity import Activity
from .one_deal import OneDeal
from .pool import Pool
from .puzzle_vote import PuzzleVote
from .tables import Tables

__all__ = ["KINDS", "Activity"]
KINDS: dict[str, Callable[..., Activity]] = {kind.kind: kind for kind in (OneDeal, Tables, Pool, PuzzleVote)}
