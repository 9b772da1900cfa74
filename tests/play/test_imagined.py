"""Games imagined from a view."""

import copy
import pickle
from collections import Counter

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from scipy.stats import chisquare

from dojin_learn import DojinError, Game, Rules, bots, odds

from ..engine.playing import SMALL, people, random_play, tables

ONE_ROUND = Rules(rounds=1)


def first_view(rules, wanted):
    for seed in range(100):
        game = people(rules, 2, seed)
        for _ in random_play(game):
            if wanted(view := game.view()):
                return view


def follows(seen, exact):
    expected = sum(seen.values()) * exact.to_pandas()
    return set(seen) <= set(exact) and chisquare([seen[card] for card in exact], expected).pvalue > 0.001


@pytest.mark.parametrize(
    ("rules", "stage"),
    [
        (Rules(), lambda view: view.turns == 12),
        (SMALL, lambda view: view.draw_pile_size == 0),
        (SMALL, lambda view: len(set(view.draw_pile or ())) > 1),
    ],
    ids=["fresh", "empty", "reshuffled"],
)
def test_unseen_cards_follow_the_exact_odds(rules, stage):
    view = first_view(
        rules, lambda view: view.phase == "choose" and len(view.grid.face_down) > 3 and stage(view)
    )
    draws, flips, slot = Counter(), Counter(), view.grid.face_down[-1]
    for seed in range(2000):
        game = Game.from_view(view, seed=seed).draw()
        draws[game.view().hand] += 1
        flips[game.discard().flip(slot).view().grids[view.seat].face_up[slot]] += 1
    assert follows(draws, odds.next_draw(view)) and follows(flips, odds.face_down(view))


def test_nothing_depends_on_the_real_hidden_cards():
    low, high = (
        Game.from_grids(
            *[f"1 2 ?{card} ? / ? ? ? ? / ? ? ? ?"] * 2, discard=4, draws=[card], seed=card
        ).view()
        for card in (-2, 12)
    )
    for seed in range(5):
        games = [Game.from_view(view, bots.random, bots.simple, seed=seed).finish() for view in (low, high)]
        assert games[0].history() == games[1].history()


@settings(max_examples=15, derandomize=True, deadline=None)
@given(tables())
def test_any_view_is_matched_and_played_on_with_the_decks_own_cards(table):
    rules, players, seed = table
    game = people(rules, players, seed)
    views = [game.view() for _ in random_play(game)]
    for view in [*views[::17], *(view for view in views if view.phase == "round_over"), game.view()]:
        imagined = Game.from_view(view, *[bots.random] * players, seed=1)
        assert imagined.view() == view
        end = imagined.finish().view()
        cards = [*end.discards, *(card for grid in end.grids for card in grid.face_up.values())]
        assert len(cards) + end.draw_pile_size == len(rules.cards)
        assert not Counter([*cards, *(end.draw_pile or ())]) - Counter(rules.deck)


def test_a_move_can_be_tried_at_a_table_of_bots_and_taken_back():
    view = Game("Sara", bots.simple, rules=ONE_ROUND, seed=7).flip("B1", "C2").view()
    game = Game.from_view(view, bots.simple, bots.simple, seed=1).move("take").finish()
    assert game.over and game.history()[0]["move"] == "take"
    assert pickle.loads(pickle.dumps(game)).view() == copy.deepcopy(game).view() == game.view()
    assert game.undo().undo().view() == view


def test_a_later_round_keeps_its_number_and_the_totals():
    view = first_view(Rules(rounds=2, target=999), lambda view: view.round == 2 and view.turns == 5)
    game = Game.from_view(view, bots.simple, bots.simple, seed=1).finish()
    [scores] = game.scores
    assert game.totals == (view.totals[0] + scores[0], view.totals[1] + scores[1])
    assert game.review().round == game.review(round=2).round == game.history()[0]["round"] == 2
    sheet = BeautifulSoup(game._repr_html_(), "html.parser").select("table tr")[-2:]
    assert [row.get_text(" ").split() for row in sheet] == [
        ["2", *map(str, scores)],
        ["Total", *map(str, game.totals)],
    ]


def test_what_cannot_be_imagined_or_saved_is_refused(tmp_path):
    view = Game("a", "b").view()
    for call, cause in [
        (lambda: Game.from_view(Game()), r"game\.view\(\)"),
        (lambda: Game.from_view(view, bots.simple), "2 players or none, not 1"),
        (lambda: Game.from_view(view._replace(draw_pile_size=3)), "don't add up"),
        (lambda: Game.from_view(view).save(tmp_path / "game.json"), "can't be saved"),
    ]:
        with pytest.raises(DojinError, match=cause):
            call()
