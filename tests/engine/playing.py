"""Random tables and random play for property tests."""

import random

from hypothesis import strategies as st

from dojin_learn import Game, Rules

ROWS = "1 2 3 4 / 2 3 4 1 / 3 4 1 ?2"
SMALL = Rules(deck={-2: 5, 0: 5, 1: 6, 4: 6, 9: 6})  # two players reshuffle within a few turns


@st.composite
def tables(draw):
    """Rules with any options, a number of players, and a seed."""
    players = draw(st.integers(2, 6))
    values = draw(st.lists(st.integers(-99, 99) | st.integers(-2, 5), min_size=1, max_size=6, unique=True))
    size = 12 * players + 2 + draw(st.integers(0, 12))
    small = {value: len(range(place, size, len(values))) for place, value in enumerate(values)}
    rules = Rules(
        deck=draw(st.sampled_from([small, small, Rules().deck, Rules.integers().deck])),
        target=draw(st.sampled_from([1, 60, 100])),
        rounds=draw(st.integers(1, 3)),
        clearing=draw(st.sampled_from(["optional", "automatic"])),
        clear_at_reveal=draw(st.booleans()),
        double_negatives=draw(st.booleans()),
        next_starter=draw(st.sampled_from(["winner", "finisher"])),
    )
    return rules, players, draw(st.integers(-5, 10**6))


def people(rules, players, seed):
    return Game(*"abcdef"[:players], rules=rules, seed=seed)


def random_play(game):
    """Yield each move just before it is played, to the end of the game."""
    chance = random.Random(game.seed)
    while not game.over:
        move = chance.choice(game.legal_moves)
        yield move
        game.move(move)


def play(game, moves):
    for move in moves.split(","):
        game.move(move)
    return game


def state(game):
    return game.view(), game.scores, game.totals, game.winners, game.over, game.players, game.rules, game.seed
