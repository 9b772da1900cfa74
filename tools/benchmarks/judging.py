"""Whether the review can be trusted: how it ranks bots, and whether its advice holds."""

from random import Random
from statistics import fmean

from dojin_learn import Game, Rules, bots, compare
from dojin_learn._engine.bot import Bot
from dojin_learn._engine.rules import BOOK
from dojin_learn._expert.verdict import verdict
from dojin_learn._play.quality import mistake_of
from dojin_learn._play.review import Review
from tools.training.native import Learner

from . import _rollouts

SEED = 1
ROUNDS, MISTAKES, PAIRS = 100, 200, 800
# Each with the number of whole games that it plays against `simple`.
BOTS = {bots.expert: 50, _rollouts.rollouts: 10, bots.simple: 2000, bots.greedy: 500, bots.random: 1000}


def measure(share: float = 1) -> list[tuple[str, str]]:
    """`share` scales every count."""

    def some(count: int) -> int:
        return max(1, round(count * share))

    reviews = {bot: [first_round(bot, seed) for seed in range(some(ROUNDS))] for bot in BOTS}
    return [
        *(ranking(bot, reviews[bot], some(games)) for bot, games in BOTS.items()),
        advice_holds("duel", reviews[bots.simple] + reviews[bots.greedy], some(MISTAKES), some(PAIRS)),
        advice_holds("integers", integer_rounds(some(15)), some(50), some(200)),
    ]


def first_round(bot: Bot, seed: int, rules: Rules = BOOK) -> Review:
    game = Game(bot, bots.simple, seed=seed, rules=rules)
    while not game.scores:
        game.step()
    return game.review()


def integer_rounds(count: int) -> list[Review]:
    plain = bots.simple, bots.greedy
    return [first_round(bot, seed, Rules.integers()) for bot in plain for seed in range(count)]


def ranking(bot: Bot, reviews: list[Review], games: int) -> tuple[str, str]:
    turns = sum(len(review.turns) for review in reviews)
    mistakes = sum(len(review.mistakes()) for review in reviews)
    wins = compare(bot, bots.simple, games=games, seed=SEED).win_rates[0]
    return (
        f"`{bot.__name__}` against `simple`, {len(reviews)} first rounds",
        f"mean `lost` {fmean(review.lost for review in reviews):.3f}, mistakes in {mistakes / turns:.1%} "
        f"of {turns:,} turns; wins {wins:.1%} of {games:,} games",
    )


def advice_holds(network: str, reviews: list[Review], count: int, pairs: int) -> tuple[str, str]:
    mistakes = [mistake_of(turn) for review in reviews for turn in review.mistakes()]
    sample, expert = Random(SEED).sample(mistakes, min(count, len(mistakes))), Learner.shipped(network)
    gains = [_rollouts.advantage(expert, each.view, each.advice, each.move, pairs) for each in sample]
    claimed = [verdict(each.view, each.move).lost for each in sample]
    return (
        f"{len(sample)} mistakes of `simple` and `greedy` by `{network}`, {pairs} paired rollouts each",
        f"the advice does better in {sum(gain > 0 for gain in gains)}; "
        f"mean gain {fmean(gains or [0]):.3f}, claimed {fmean(claimed or [0]):.3f}",
    )
