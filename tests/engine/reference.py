"""The rules once more, as plainly as they can be written and with no code of the engine's."""

import random

SLOTS = [letter + row for row in "123" for letter in "ABCD"]


def shuffle(cards, seed, round, reshuffle):
    chance = random.Random(f"dojin:{seed}:{round}:{reshuffle}")
    keyed = [(chance.random(), card) for card in sorted(cards)]
    return [card for _, card in sorted(keyed)]


def column_of(slot):
    return [slot[0] + row for row in "123"]


class Table:
    def __init__(self, rules, players, seed):
        self.rules, self.seats, self.seed = rules, range(players), seed
        self.scores, self.starter = [], None
        self.deal()

    def deal(self):
        cards = [card for card, count in self.rules.deck.items() for _ in range(count)]
        self.pile = shuffle(cards, self.seed, len(self.scores) + 1, 0)
        self.down = [{slot: self.pile.pop(0) for slot in SLOTS} for _ in self.seats]
        self.up = [{} for _ in self.seats]
        self.discards, self.hand, self.finisher, self.reshuffles = [self.pile.pop(0)], None, None, 0
        self.seat, self.phase = 0, "opening"

    def totals(self):
        return [sum(line[seat] for line in self.scores) for seat in self.seats]

    def legal_moves(self):
        up, down = self.up[self.seat], self.down[self.seat]
        flips = [f"flip {slot}" for slot in SLOTS if slot in down]
        swaps = [f"swap {slot}" for slot in SLOTS if slot in up or slot in down]
        return {
            "opening": flips,
            "choose": ["draw", "take"],
            "taken": swaps,
            "drawn": [*swaps, "discard"],
            "flip": flips,
            "triple": ["clear", "keep"],
            "round_over": ["deal"],
            "game_over": [],
        }[self.phase]

    def play(self, move):
        verb, _, slot = move.partition(" ")
        up, down = self.up[self.seat], self.down[self.seat]
        if verb == "deal":
            self.deal()
        elif verb == "take":
            self.hand, self.phase = self.discards.pop(), "taken"
        elif verb == "draw":
            if not self.pile:
                self.reshuffles += 1
                self.pile = shuffle(self.discards[:-1], self.seed, len(self.scores) + 1, self.reshuffles)
                del self.discards[:-1]
            self.hand, self.phase = self.pile.pop(0), "drawn"
        elif verb == "discard":
            self.discards.append(self.hand)
            self.hand, self.phase = None, "flip"
        elif verb in ("clear", "keep"):
            if verb == "clear":
                self.clear(self.seat, self.asked)
            self.end_turn()
        elif verb == "swap":
            self.discards.append(up[slot] if slot in up else down.pop(slot))
            up[slot], self.hand = self.hand, None
            self.look_at(slot)
        else:
            up[slot] = down.pop(slot)
            if self.phase == "flip":
                self.look_at(slot)
            elif len(up) == 2 and self.seat != self.seats[-1]:
                self.seat += 1
            elif len(up) == 2:
                highest = max(self.seats, key=lambda seat: sum(self.up[seat].values()))
                self.seat, self.phase = highest if self.starter is None else self.starter, "choose"

    def equal(self, seat, slot):
        return all(self.up[seat].get(other) == self.up[seat][slot] for other in column_of(slot))

    def clear(self, seat, slot):
        self.discards += [self.up[seat].pop(other) for other in column_of(slot)]

    def look_at(self, slot):
        if self.equal(self.seat, slot) and self.rules.clearing == "optional":
            self.phase, self.asked = "triple", slot
            return
        if self.equal(self.seat, slot):
            self.clear(self.seat, slot)
        self.end_turn()

    def end_turn(self):
        if self.finisher is None and not self.down[self.seat]:
            self.finisher = self.seat
        self.seat, self.phase = (self.seat + 1) % len(self.seats), "choose"
        if self.seat == self.finisher:
            self.end_round()

    def end_round(self):
        rules = self.rules
        for seat in self.seats:
            hidden_columns = sorted({slot[0] + "1" for slot in self.down[seat]})
            self.up[seat] |= self.down[seat]
            self.down[seat] = {}
            for slot in hidden_columns:
                wanted = rules.clearing == "automatic" or self.up[seat][slot] > 0
                if rules.clear_at_reveal and wanted and self.equal(seat, slot):
                    self.clear(seat, slot)
        sums = [sum(up.values()) for up in self.up]
        own = sums[self.finisher]
        lowest_alone = all(own < sums[seat] for seat in self.seats if seat != self.finisher)
        doubled = not lowest_alone and (rules.double_negatives or own > 0)
        self.scores.append(
            [2 * own if doubled and seat == self.finisher else sums[seat] for seat in self.seats]
        )
        self.starter = self.finisher if rules.next_starter == "finisher" else sums.index(min(sums))
        ended = any(total >= rules.target for total in self.totals()) or len(self.scores) == rules.rounds
        self.phase = "game_over" if ended else "round_over"
