"""The last turn's speed, the puzzles under fresh rollouts, and how often the coach has no cause to name."""

import time
from collections.abc import Iterator
from itertools import count, islice
from unittest.mock import patch

from dojin_learn import Game, Rules, View, bots, odds, puzzle
from dojin_learn._base.text import entry, speaking
from dojin_learn._chance.last_turn import is_last_turn
from dojin_learn._play.coach import advise, penalty
from dojin_learn._play.coach.plans import alike
from dojin_learn._play.game import state_of
from dojin_learn._play.puzzles.numbered import Puzzle
from dojin_learn._play.puzzles.rows import rows
from tools.puzzles.trials import Players, trials

POSITIONS, TURNS = 1000, 1000
TRIES: dict[Players, int] = {"by_thumb": 4000, "by_expert": 600}
RULES = {"Rules()": Rules(), "Rules.integers()": Rules.integers(), "Rules.skyjo()": Rules.skyjo()}


def measure() -> list[tuple[str, str]]:
    return [*map(last_turn_time, RULES), *map(agreement, TRIES), obvious_moves(), general_reasons()]


def last_turns(rules: Rules) -> Iterator[View]:
    """At the turn's start, which is its longest count. `random` leaves the most cards face down."""
    for seed in count():
        game = Game([bots.random, bots.greedy, bots.level(3)][seed % 3], bots.simple, rules=rules, seed=seed)
        for round in range(len(game.finish().scores)):
            views = (step.before for step in state_of(game).steps(round))
            yield from (view for view in views if is_last_turn(view) and view.phase == "choose")


def last_turn_time(name: str) -> tuple[str, str]:
    times = []
    for view in islice(last_turns(RULES[name]), POSITIONS):
        start = time.process_time()
        odds.last_turn(view)
        times.append(1000 * (time.process_time() - start))
    times.sort()
    figures = (
        f"median {times[len(times) // 2]:.1f} ms, 99 in 100 under {times[len(times) * 99 // 100]:.1f} ms"
    )
    return f"CPU time of `odds.last_turn`, {POSITIONS:,} positions, `{name}`", figures


def holds(each: Puzzle, players: Players, tries: int) -> bool:
    """Whether its best move beats every other on tables that its mining never saw."""
    moves = [move for move in each.view.legal_moves if move == alike(each.view, move)[0]]
    results = trials(players, each.view, moves, tries, f"afresh {each.number}")
    return max(moves, key=lambda move: results[move].round) in each.best


def agreement(players: Players) -> tuple[str, str]:
    rolled = [each for number in range(1, len(rows()) + 1) if not (each := puzzle(number)).exact]
    held = sum(holds(each, players, TRIES[players]) for each in rolled)
    what = f"Puzzles that {TRIES[players]:,} fresh rollouts a move confirm, {players.replace('_', ' ')}"
    return what, f"{held} of {len(rolled)}"


def obvious_moves() -> tuple[str, str]:
    every = [puzzle(number) for number in range(1, len(rows()) + 1)]
    missed = (
        f"`{bot.__name__}` {sum(bot(each.view) not in each.best for each in every)}"
        for bot in (bots.greedy, bots.simple, bots.expert)
    )
    return f"Of {len(every)} puzzles, those that a bot gets wrong", ", ".join(missed)


def advised_turns() -> Iterator[list[View]]:
    """Each of seat 0's turns, at tables of two and four, with every level in its seat and two decks."""
    for seed in count():
        rules = [Rules(rounds=1), Rules(target=30), Rules.integers()][seed % 3]
        others = [bots.simple] * (3 if seed % 5 == 0 else 1)
        game = Game(bots.level(seed % 8 + 1), *others, rules=rules, seed=seed)
        while not game.scores:
            game.step()
        yield from ([each.view for each in turn.decisions] for turn in game.review().turns)


def general_reasons() -> tuple[str, str]:
    with speaking("en"), patch.object(penalty, "ENDINGS", 1):  # slow, and no part of a reason
        no_cause = entry("coach.why.no_cause").partition("{")[0]
        turns = islice(advised_turns(), TURNS)
        general = sum(any(no_cause in advise(view)[0].reason for view in turn) for turn in turns)
    return f"Of {TURNS:,} turns of advice, those in which the coach once has no cause to name", str(general)
