"""How a last turn's chance is counted, in words that a pupil can follow on the table."""

from fractions import Fraction
from math import comb

from .._base.text import listing, percent, t
from .._engine.moves import FLIPS, SWAPS
from .._engine.slots import LETTERS, SLOTS
from .._engine.view import View
from .last_turn import TIE, WIN, Column, LastTurn, race, scores_with
from .pools import draws_unseen


def working(view: View, move: str, behind: int = 0) -> str:
    return "\n".join([goal(view, behind), *steps(view, move, behind)])


def goal(view: View, behind: int = 0) -> str:
    """Which sums win."""
    turn, theirs = race(view, behind), view.grids[1 - view.seat].sum
    # Above this sum nothing wins or ties, doubled or not.
    highest = max(theirs, 2 * theirs) - behind
    sums = range(highest, min(theirs, 2 * theirs) - abs(behind) - 2, -1)
    wins = next(each for each in sums if turn.worth(each) == WIN)
    ties = [each for each in sums if turn.worth(each) == TIE]
    doubled = scores_with(view, theirs)[1]
    lines = [t("last_turn.doubled" if doubled != theirs else "last_turn.theirs", sum=theirs, score=doubled)]
    if behind:
        lines.append(t("last_turn.behind" if behind > 0 else "last_turn.ahead", points=abs(behind)))
    if gap := [each for each in sums if each < wins and turn.worth(each) != WIN]:
        lines.append(t("last_turn.wins_but", sum=wins, low=gap[-1], high=gap[0]))
    else:
        lines.append(t("last_turn.wins", sum=wins))
    if ties:
        lines.append(t("last_turn.ties", sums=listing(ties)))
    return " ".join(lines)


def steps(view: View, move: str, behind: int = 0) -> list[str]:
    """The count for one move. The first line can stand alone; any others go through the cards to draw."""
    turn = race(view, behind)
    if move == "draw":
        return _draw(turn)
    if move == "take":
        swaps = turn.swaps(view.discards[-1], ())
        slot = SWAPS[max(swaps, key=lambda swap: (swaps[swap], view.grid.cards[SWAPS[swap]] or 0))]
        put = t("last_turn.put", card=view.discards[-1], slot=SLOTS[slot])
        return [f"{put} {_swap(turn, slot, view.discards[-1])}"]
    if move in SWAPS:
        assert view.hand is not None
        return [_swap(turn, SWAPS[move], view.hand)]
    if view.triple:
        place = LETTERS.index(view.triple)
        return [_reveal(turn, place, () if move == "clear" else turn.columns[place])]
    flips = turn.flips(())
    flip = move if move in FLIPS else max(flips, key=flips.__getitem__)
    as_they_lie = turn.revealed(0, turn.columns[0], ())
    if flips[flip] == as_they_lie:
        return [_reveal(turn, 0, turn.columns[0])]
    pair = turn.pair(FLIPS[flip])
    assert pair is not None
    slot_name, copies = SLOTS[FLIPS[flip]], turn.hands.left(pair, ())
    lucky = t("last_turn.flip_pair", slot=slot_name, card=pair, part=copies, size=turn.size)
    return [f"{lucky} {_in_all(turn, flips[flip])}"]


def _swap(turn: LastTurn[int], slot: int, card: int) -> str:
    place, column = slot % 4, turn.laid(slot, card)
    if turn.pair(slot) != card:
        return _reveal(turn, place, column)
    clears = turn.automatic or (turn.revealed(place, (), ()), card) > (turn.revealed(place, column, ()), 0)
    column = () if clears else column
    opening = t("last_turn.clears" if clears else "last_turn.keeps", column=LETTERS[place], card=card)
    total = turn.swaps(card, ())[f"swap {SLOTS[slot]}"]
    replaced = turn.size - turn.down + 1 if turn.view.grid.cards[slot] is None else 1
    if total != turn.revealed(place, column, ()) * replaced:
        return f"{t('last_turn.depends', column=LETTERS[place])} {_in_all(turn, total)}"
    return f"{opening} {_reveal(turn, place, column)}"


def _reveal(turn: LastTurn[int], place: int, column: Column) -> str:
    shown, down = turn.lying(place, column)
    if not down:
        return t(f"last_turn.sure.{turn.worth(shown)}", sum=shown)
    hands = turn.hands.hands(down)
    wins, ties = ({each: n for each, n in hands.items() if turn.worth(shown + each) == w} for w in (WIN, TIE))
    ways, deals = comb(turn.size, down), turn.deals((), down)
    total, lie = turn.revealed(place, column, ()), t("last_turn.lie", count=down, sum=shown)
    if total * ways != (WIN * sum(wins.values()) + sum(ties.values())) * deals:
        return f"{lie} {t('last_turn.at_reveal')} {_in_all(turn, total, down)}"
    if len(wins) == len(hands) or not (wins or ties):
        return f"{lie} {t('last_turn.always' if wins else 'last_turn.never')}"
    lines, part = [lie], sum(wins.values())
    if wins and all(each in wins for each in hands if each < max(wins)):
        lines.append(t("last_turn.needs", count=down, most=max(wins), part=part, ways=ways, size=turn.size))
    elif wins:
        lines.append(t("last_turn.some", count=down, part=part, ways=ways, size=turn.size))
    if ties:
        lines.append(t("last_turn.tied", part=sum(ties.values()), ways=ways))
    return " ".join(lines)


def _in_all(turn: LastTurn[int], total: int, down: int | None = None) -> str:
    down = turn.down if down is None else down
    part = t("last_turn.and_a_half", part=total // WIN) if total % WIN else total // WIN
    return t("last_turn.in_all", count=down, part=part, ways=turn.deals((), down), size=turn.size)


def _draw(turn: LastTurn[int]) -> list[str]:
    lines, sure, unsure, open_cards, size = [], {}, {}, 0, 0
    for card, count, totals in turn.draws():
        move = max(totals, key=lambda each: (totals[each], each == "discard"))
        chance = Fraction(totals[move], WIN * turn.deals(turn.drawn(card)))
        verb, _, slot = move.partition(" ")
        size += count
        if chance == 1:
            sure[card] = count
        elif chance:
            open_cards, unsure[card] = open_cards + count, chance
            words = t(f"table.moves.{verb}", slot=slot)
            lines.append(t("last_turn.card", card=card, part=count, move=words, chance=percent(chance)))
    source = t("last_turn.unseen" if draws_unseen(turn.view) else "last_turn.pile", size=size)
    if not sure and not open_cards:
        return [t("last_turn.no_draw", source=source)]
    first = []
    if sure:
        first.append(t("last_turn.draw_wins", part=sum(sure.values()), source=source, cards=listing(sure)))
    if open_cards:
        best, worst = (pick(unsure, key=unsure.__getitem__) for pick in (max, min))
        ends = {"best": best, "most": percent(unsure[best]), "worst": worst, "least": percent(unsure[worst])}
        key = "draw_even" if ends["most"] == ends["least"] else "draw_open"
        first.append(t(f"last_turn.{key}", part=open_cards, source=source, **ends))
        lines.insert(0, t("last_turn.weigh", size=size))
    return [" ".join(first), *lines]
