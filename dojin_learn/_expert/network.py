"""A network with one hidden layer, run on Python's big integers.

A row of weights is one integer with a 30-bit lane for each hidden unit, so a single `+` adds a whole row.
That needs no numpy, which the app lacks. Half of the units add to the log-odds, and half subtract.
"""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from math import exp

Features = list[tuple[int, float]]  # rows, and how much of each
UNITS = 128
WEIGHT_ONE, VALUE_ONE = 2048, 512  # the whole numbers that stand for a weight of 1 and a feature of 1
_LANE = 30  # one digit of a big integer, which makes the `%` below quick
_ONES = sum(1 << _LANE * unit for unit in range(UNITS))
_MODULUS, _MIDDLE = (1 << _LANE) - 1, 1 << _LANE - 1
_SIGNS = _ONES * _MIDDLE
_SUBTRACTING = (_SIGNS - _ONES) >> _LANE * UNITS // 2 << _LANE * UNITS // 2
_CENTRING = (_MIDDLE - _SUBTRACTING) % _MODULUS
_FORMAT = b"dojin-expert 1\n"


class Network:
    def __init__(self, weights: Sequence[int]) -> None:
        self.rows = [_packed(weights[at : at + UNITS]) for at in range(0, len(weights), UNITS)]
        self.whole_rows = [row * VALUE_ONE for row in self.rows]

    def hidden(self, features: Features) -> int:
        """These features' part of the hidden layer. Parts can be added and subtracted."""
        total = 0
        for row, value in features:
            total += self.whole_rows[row] if value == 1 else self.rows[row] * round(value * VALUE_ONE)
        return total


def chance(hidden: int) -> float:
    """The chance of winning that a whole hidden layer stands for."""
    lanes = hidden + _SIGNS  # a lane's top bit is now set unless its unit is negative
    signs = lanes & _SIGNS
    active = lanes & (signs - (signs >> _LANE - 1))
    # Flipping a lane's bits negates it but for a constant, and casting out 2³⁰ − 1 adds up the lanes.
    total = ((active ^ _SUBTRACTING) % _MODULUS + _CENTRING) % _MODULUS - _MIDDLE
    return 1 / (1 + exp(total / -(WEIGHT_ONE * VALUE_ONE)))


def _packed(weights: Sequence[int]) -> int:
    row = 0
    if any(weights):
        for weight in reversed(weights):
            row = (row << _LANE) + weight
    return row


def encoded(weights: Iterable[int]) -> bytes:
    """Weights as they are stored: all the low bytes and then all the high ones, which compresses best."""
    folded = [2 * weight if weight >= 0 else -2 * weight - 1 for weight in weights]
    return _FORMAT + zlib.compress(bytes(n & 255 for n in folded) + bytes(n >> 8 for n in folded), 9)


def decoded(data: bytes) -> list[int]:
    planes = zlib.decompress(data.removeprefix(_FORMAT))
    half = len(planes) // 2
    folded = (low | high << 8 for low, high in zip(planes[:half], planes[half:], strict=True))
    return [n >> 1 ^ -(n & 1) for n in folded]


@cache
def shipped(name: str) -> Network:
    return Network(decoded((files(__package__) / f"{name}.weights").read_bytes()))
