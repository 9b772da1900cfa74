"""Things to move in the lessons on probability."""

from .draws import DrawSlider
from .experiments import CardAverage, ColumnDealer
from .finish import FinishRisk
from .matches import Matches
from .threshold import Threshold
from .tree import DrawTree

__all__ = ["CardAverage", "ColumnDealer", "DrawSlider", "DrawTree", "FinishRisk", "Matches", "Threshold"]
