"""The chance of winning after each way to end this turn."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from .._engine.rules import STANDARD_DECK, Rules
from .._engine.view import View
from . import features, rows
from .network import chance, shipped
from .sight import Column, Sight, columns_of, slots_of

INTEGERS_DECK = Rules.integers().deck

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class _Memo(dict[Key, Value]):
    def __init__(self, make: Callable[[Key], Value]) -> None:
        self.make = make

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self.make(key)
        return value


def network_name(sight: Sight) -> str:
    if sight.rules.deck == STANDARD_DECK:
        return "table" if sight.others else "duel"
    if sight.rules.deck == INTEGERS_DECK:
        return "integers"
    return "sparse" if sight.deck.sparse else "variant"


class Endings:
    """The network's estimates for one view. Each is worked out once, however often it is searched."""

    def __init__(self, view: View) -> None:
        self.sight = sight = Sight(view)
        self.slots = slots_of(view.grid)
        self.columns = columns = columns_of(self.slots)
        hidden = shipped(network_name(sight)).hidden
        # Parts of the hidden layer, each made once. They don't refer to `self`, so all is freed at once.
        tables = _Memo[int, int](lambda stage: hidden(features.table(sight, stage)))
        wants = _Memo[tuple[int, int], int](lambda want: hidden(features.wanted(sight, *want)))
        tops = _Memo[int, int](lambda card: hidden(features.top_discard(sight, card)))

        def column_part(cards: Column) -> int:
            found, want = features.column(sight, cards)
            return hidden(found) + wants[want] if want else hidden(found)

        def standing_part(standing: tuple[int, int]) -> int:
            shown, down = standing
            return hidden(features.running(sight, shown + down * sight.mean, down))

        def rest_part(place: int) -> int:
            others = columns[:place] + columns[place + 1 :]
            return tables[rows.RUNNING] + sum(column_parts[cards] for cards in others)

        def running(ending: tuple[int, Column, int, int, int]) -> float:
            place, cards, shown, down, top = ending
            return chance(rests[place] + column_parts[cards] + standings[shown, down] + tops[top])

        def closing(ending: tuple[int, int, float]) -> tuple[float, float]:
            shown, down, gift = ending
            found, penalty = features.closing(sight, shown + down * sight.mean, down, gift)
            table = tables[rows.ANSWERING if sight.finisher else rows.FINISHING]
            return chance(table + hidden(found)), penalty

        column_parts, standings, rests = _Memo(column_part), _Memo(standing_part), _Memo(rest_part)
        # The chance to win, by a column's place and cards, my face-up sum and face-down count, and the top.
        self.running = _Memo(running)
        # After my last turn: that chance and the penalty to expect, by that sum and count and by my gift.
        self.closing = _Memo(closing)
