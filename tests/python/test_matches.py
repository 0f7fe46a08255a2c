"""Policies, matches and mistakes."""

import json
import math
import pickle
import random
from fractions import Fraction

import pytest

import optiplay
from optiplay import Step


def coins(**rules):
    def moves(heap):
        return [Step(heap - take, name=take) for take in (1, 2) if take <= heap]

    return optiplay.game(moves, **rules)


def test_every_form_of_a_policy_plays_alike(tmp_path):
    game = coins()
    strategy = game.strategy(10)
    strategy.save(tmp_path / "moves")
    policies = [
        strategy,
        tmp_path / "moves",
        str(tmp_path / "moves"),
        dict(strategy),
        game.best_move,
        lambda heap: heap % 3,
        lambda heap: Step(heap - heap % 3),
        lambda heap: {heap % 3: 0.5, 99: 0},
    ]
    played = [game.match(10, policy, "random", exact=True) for policy in policies]
    assert all(it == played[0] for it in played) and (played[0].win, played[0].plies) == (1, 7)
    assert game.mistakes(strategy, strategy) == []


@pytest.mark.parametrize(
    ("policy", "error", "words"),
    [
        # 3 is where the move 2 leads, but that move has a name.
        (lambda _: 3, optiplay.InputError, "at 5, .* gives 3, which is not a legal move"),
        (lambda _: None, optiplay.InputError, "at 5, .* gives None"),
        (lambda _: {}, optiplay.InputError, "at 5, .* has no move"),
        ({}, optiplay.InputError, "at 5, .* has no move"),
        (lambda _: {1: -1}, ValueError, "state 5 has the weight -1"),
        (lambda _: 1 // 0, ZeroDivisionError, "raised it at the state 5"),
        ("randon", optiplay.InputError, "no policy"),
        (7, TypeError, "a policy is"),
    ],
)
def test_a_bad_policy_names_the_state(policy, error, words):
    game = coins()
    with pytest.raises(error, match=words):
        game.match(5, policy)
    with pytest.raises(error, match=words):
        game.mistakes(policy, [5])
    assert game.match(5).win == 1


def test_a_policy_sees_the_states_that_symmetry_would_merge():
    def moves(pair):
        return [(pair[0] - 1, pair[1])] * (pair[0] > 0) + [(pair[0], pair[1] - 1)] * (pair[1] > 0)

    seen = []
    game = optiplay.game(moves, canonical=lambda pair: tuple(sorted(pair)))
    game.match((2, 1), lambda pair: seen.append(pair) or moves(pair)[-1], "greedy")
    assert set(seen) == {(2, 1), (1, 0)}


def test_endless_play_is_a_draw_unless_it_wins():
    game = optiplay.game({"a": "bc", "b": "b", "c": ""}.get)
    played = game.match("a", "random", exact=True)
    assert (played.win, played.draw, played.plies) == (Fraction(1, 2), Fraction(1, 2), math.inf)
    assert game.match("a", "random", endless_wins="second").loss == 0.5
    assert game.match("a", endless_wins="first").plies == 1
    assert game.match("a", misere=True).endless == 1


def test_a_built_in_game_takes_names_and_numbers():
    played = optiplay.match("stone-game", [5, 100, 1, 3], lambda _: "right", "greedy")
    assert played.scores == {-1 + 3 - 5 + 1 - 100 + 1: 1}
    assert json.dumps(played) and pickle.loads(pickle.dumps(played)) == played
    found = optiplay.built_in("stone-game-iv").mistakes(lambda _: 1, range(10))
    assert [(it.position, it.best_move.name) for it in found] == [("4", "4"), ("9", "4")]


def test_a_mixed_policy_costs_its_mean():
    (found,) = coins().mistakes(lambda _: {1: 1, 2: 3}, [0, 3, 4], exact=True)
    assert (found.state, found.move.name, found.cost) == (4, 2, Fraction(3, 2))
    assert dict(found) == {"position": "4", "move": "2", "best_move": "1", "cost": Fraction(3, 2)}


def test_a_match_follows_data_that_change():
    takes = [1]
    game = optiplay.game(lambda heap: [heap - take for take in takes if take <= heap])
    assert game.match(2, game.best_move).win == 0
    takes.append(2)
    assert game.match(2, game.best_move).win == 1


def test_a_policy_that_rolls_its_own_dice_is_refused():
    game = optiplay.game(lambda heap: [heap - take for take in (1, 2) if take <= heap])
    dice = random.Random(877)

    def careless(heap):
        return dice.choice(game.moves(heap))

    with pytest.raises(optiplay.InputError, match="give each move a weight"):
        game.match(5, careless, "random")
    with pytest.raises(optiplay.InputError, match="give each move a weight"):
        game.mistakes(careless, range(20))
