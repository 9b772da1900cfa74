"""The last turn, against trying every deal and every move in the plain copy of the rules."""

import random
from collections import Counter, defaultdict
from copy import copy
from fractions import Fraction
from itertools import count, islice, permutations

import pytest

from dojin_learn import DojinError, Game, Rules, bots, odds
from dojin_learn._base.text import languages, plain, speaking
from dojin_learn._chance.last_turn import game_chances, points_behind
from dojin_learn._chance.last_turn_working import working

from ..engine.playing import people, play
from ..engine.reference import Table


def copied(table):
    other = copy(table)
    other.up, other.down = [dict(each) for each in table.up], [dict(each) for each in table.down]
    other.pile, other.discards, other.scores = list(table.pile), list(table.discards), list(table.scores)
    return other


def worlds(table):
    """Every table that the mover can't tell from this one, with how many deals make it."""
    seat, may_draw = table.seat, table.phase == "choose"
    slots, mixed = list(table.down[seat]), bool(table.pile) and not table.reshuffles
    unseen = list(table.down[seat].values()) + (table.pile if mixed else [])
    deals = Counter(permutations(unseen, len(slots) + (mixed and may_draw)))
    tops = Counter(table.pile or table.discards[:-1]) if may_draw and not mixed else {None: 1}
    for cards, ways in deals.items():
        for top, copies in tops.items():
            world = copied(table)
            world.down[seat] = dict(zip(slots, cards, strict=False))
            world.pile = [cards[-1] if top is None and cards else top]
            yield world, ways * copies


def halves_won(tables, move, seat, scores):
    """With the best play that goes only by what has been seen. Also whether the game always ends."""
    alike, total, ends = defaultdict(list), 0, True
    for table, ways in tables:
        table = copied(table)
        table.play(move)
        if table.phase.endswith("over"):
            mine, theirs = scores(table)[seat], scores(table)[1 - seat]
            total += ways * (2 if mine < theirs else 1 if mine == theirs else 0)
            ends &= table.phase == "game_over"
        else:
            alike[table.hand, tuple(table.discards[-1:]), *table.up[seat].items()].append((table, ways))
    for group in alike.values():
        results = [halves_won(group, reply, seat, scores) for reply in group[0][0].legal_moves()]
        total, ends = total + max(results)[0], ends and all(each for _, each in results)
    return total, ends


def enumerated(table, scores):
    tables = list(worlds(table))
    results = {move: halves_won(tables, move, table.seat, scores) for move in table.legal_moves()}
    chances = {move: Fraction(won, 2 * sum(ways for _, ways in tables)) for move, (won, _) in results.items()}
    return chances, all(ends for _, ends in results.values())


def last_turns(most_down):
    """Positions from random play with small decks and all options, each with its plain twin."""
    for seed in count():
        chance = random.Random(seed)
        values = chance.sample(range(-3, 5), chance.choice([2, 3, 3]))
        deck = Counter(values[at % len(values)] for at in range(chance.choice([26, 29, 38, 42])))
        rules = Rules(
            deck=deck,
            target=chance.choice([12, 25]),
            rounds=2,
            clearing=chance.choice(["optional", "optional", "automatic"]),
            clear_at_reveal=chance.random() < 0.5,
            double_negatives=chance.random() < 0.7,
        )
        game, table = people(rules, 2, seed), Table(rules, 2, seed)
        while not game.over:
            view = game.view()
            down = len(view.grid.face_down)
            few = down <= most_down and len(table.pile) + down < 10
            close = abs(view.grids[0].sum - view.grids[1].sum) < 8 or seed % 4 == 0
            if view.finisher == 1 - view.seat and few and close:
                yield view, table
            # Moves that turn a card up are favoured, so that rounds end with cards left to draw.
            hasty = [move for move in view.legal_moves if move[-2:] in view.grid.face_down]
            hasty += ["discard"] * 2 if view.phase == "drawn" else []
            move = chance.choice(hasty if hasty and chance.random() < 0.5 else view.legal_moves)
            game.move(move)
            table.play(move)


def test_it_equals_an_enumeration_on_a_thousand_positions():
    met = Counter()
    for view, table in islice(last_turns(most_down=4), 1000):
        expected, _ = enumerated(table, lambda ended: ended.scores[-1])
        assert odds.last_turn(view) == expected, view
        met[view.phase] += 1
        met["open"] += any(0 < chance < 1 for chance in expected.values())
        met["reshuffled" if view.draw_pile is not None else "one pool"] += 1
    assert len(met) == 8 and min(met.values()) > 20, met


def test_the_chance_of_the_game_counts_the_totals_and_is_given_only_if_it_ends():
    met = Counter()
    for view, table in islice(last_turns(most_down=2), 250):
        expected, ends = enumerated(table, Table.totals)
        assert game_chances(view) == (expected if ends else None), view
        met[ends, view.round] += 1
        if ends:
            assert all(working(view, move, points_behind(view)) for move in expected)
    assert len(met) == 3, met


def finished(mine, rules=Rules(), discard=6):  # noqa: B008
    """The other player finishes with 21, and leaves a 9 on the discard pile."""
    game = Game.from_grids("1 2 3 4 / 2 3 0 1 / 3 0 -1 ?9", mine, discard=3, draws=[discard], rules=rules)
    return play(game, "take,swap D3")


def test_a_turn_worked_by_hand():
    # 24 cards are seen, so 126 are not. Of those, 5 are −2, 9 are −1, 10 are 0 and 6 are 1.
    game = finished("0 0 1 2 / 4 5 0 1 / 2 5 -1 ?")
    chances = odds.last_turn(game.move("draw").view())
    # The 6 is seen too. The face-up sum is 19, so a hidden card up to 2 wins: 5 + 8 + 10 + 6 + 6 of 125.
    assert chances["discard"] == Fraction(35, 125)
    assert "2 or less: any of these 35 of the 125 unseen cards" in chances["discard"].working
    assert chances["swap D3"] == 0 and "25, which loses" in chances["swap D3"].working
    assert chances["swap B2"] == Fraction(29, 125)


def test_the_working_of_a_draw_names_the_cards_that_win():
    # A card up to 2 takes the face-down card's place and wins: 5 + 8 + 10 + 6 + 6.
    chance = odds.last_turn(finished("0 0 1 2 / 4 3 0 1 / 2 7 -1 ?").view())["draw"]
    assert "any of these 35 of the 126 unseen cards: −2, −1, 0, 1, 2." in chance.working


@pytest.mark.parametrize("code", languages())
def test_every_move_has_working(code):
    with speaking(code):
        for view, _ in islice(last_turns(most_down=4), 120):
            theirs = str(view.grids[view.finisher].sum)
            assert all(theirs in plain(chance.working) for chance in odds.last_turn(view).values())


def test_it_says_where_it_does_not_apply():
    wide = Rules(deck=dict.fromkeys(range(-40, 41), 4), clear_at_reveal=True)
    for view, cause in [
        (Game(bots.simple, bots.simple, bots.simple).view(), "two players"),
        (Game(bots.simple, bots.simple).view(), "nobody has finished"),
        (Game(bots.simple, bots.simple).finish().view(), "round is over"),
        (finished("5 ? ? ? / 5 ? ? ? / ? ? ? ?", wide).view(), "too many cases"),
        ("draw", "game.view"),
    ]:
        with pytest.raises(DojinError, match=cause):
            odds.last_turn(view)
