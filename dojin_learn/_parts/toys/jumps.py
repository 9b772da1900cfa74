"""Cards to lay on the table or take off it, each a jump along the number line."""

from itertools import accumulate

from markupsafe import Markup

from ..._base.text import bracketed, maths, t
from ..._draw.cards import row
from ..._draw.number_line import Jump
from ..._draw.tags import tag
from .number_line import LINE, card_button
from .toy import Toy


class Adding(Toy):
    topic = "adding"
    buttons = ("again",)
    cards: tuple[int, ...] = (5, -3, 4, -6, -1)  # whichever are used, the sum stays on the line
    sign, operator = 1, "+"

    def begin(self) -> None:
        self._used: list[int] = []
        self._orders: set[tuple[int, ...]] = set()  # in which all the cards were used

    def picture(self) -> Markup:
        hand = (card_button(card, "use", used=card in self._used) for card in self.cards)
        stops = self._stops()
        labels = [f"{self.operator}{bracketed(card)}" for card in self._used]
        jumps = LINE.jumps(list(map(Jump, stops, stops[1:], labels)))
        words = t("toys.marker", sum=stops[-1])
        line = LINE.drawn(jumps, LINE.pins({stops[-1]: "▼"}), LINE.axis(stops[-1:]), words=words, width=44)
        return tag("div.glides", row(*hand), line, style="text-align:center")

    def act(self, action: str, value: int | None) -> str | None:
        if action == "again":
            self._used.clear()
            return self.say("begun", sum=self._stops()[0])
        if action != "use" or value is None or value not in self.cards or value in self._used:
            return None
        self._used.append(value)
        if len(self._used) == len(self.cards):
            self._orders.add(tuple(self._used))
        before, after = self._stops()[-2:]
        done = maths(f"{before} {self.operator} {bracketed(value)} = {after}")
        return self.say("left" if after < before else "right", card=value, count=abs(value), done=done)

    def goals(self) -> dict[str, bool]:
        reached, target = self._stops()[-1], -4
        return {
            self.say("land", sum=target): reached == target,
            self.say("home"): reached == 0 and bool(self._used),
            self.say("orders"): len(self._orders) > 1,
        }

    def _stops(self) -> list[int]:
        start = 0 if self.sign > 0 else sum(self.cards)
        return list(accumulate((self.sign * card for card in self._used), initial=start))


class TakingAway(Adding):
    topic = "taking_away"
    cards = (6, -2, -5, 3, -1)
    sign, operator = -1, "-"

    def goals(self) -> dict[str, bool]:
        stops = self._stops()
        return {
            self.say("lowest"): stops[-1] == sum(card for card in self.cards if card < 0),
            self.say("rise"): len(stops) > 1 and stops[-1] > stops[-2],
            self.say("highest"): stops[-1] == sum(card for card in self.cards if card > 0),
        }
