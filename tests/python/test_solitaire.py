"""One player, and least costs."""

import io
import math
from fractions import Fraction

import pytest

import optiplay
from optiplay import Chance, Step

COSTS = {"solitaire": True, "scored": True, "minimize": True}
ROADS = {"a": {"b": 1, "c": 5, "pit": 0}, "b": {"a": 0, "c": 7}, "c": {}, "pit": {"pit": 0}}


def roads(**rules):
    def moves(town):
        return [Step(to, gain=cost, name=to) for to, cost in ROADS[town].items()]

    return optiplay.game(moves, **COSTS, **rules)


@pytest.mark.parametrize("chance", [False, True])
def test_costs_are_shown_as_costs(chance, tmp_path, monkeypatch, capsys):
    game = roads(chance=chance)
    assert [game.value(town) for town in ROADS] == [5, 5, 0, math.inf]
    answer = game.solve("b")
    assert answer.line == ["a", "c"] and "pay" in str(answer) and game.solve("pit").endless
    assert "the cost is infinite" in str(game.solve("a"))
    assert "Move b costs 1 and leaves 'b', which costs 5: 1 + 5 = 6." in game.explain("a")
    assert "min over moves of cost + V(next)" in game.lesson("a")
    assert [(it.move.name, it.cost) for it in game.mistakes("greedy", ROADS)] == [("pit", math.inf)]
    assert (game.match("a", "random").win, game.match("a").scores) == (0.6, {5: 1})
    assert game.census("a", save=tmp_path / "table").loss == 1
    assert game.solve("a", load=tmp_path / "table").moves == game.solve("a").moves
    monkeypatch.setattr("sys.stdin", io.StringIO("b\nc\n"))
    game.play("a")
    assert "Game over: the cost is 8." in capsys.readouterr().out


def test_a_least_cost_has_a_proof():
    game = roads()
    assert game.check("b", strategy=game.strategy("b")).proves == "5"
    assert not game.check("b", strategy={"b": "c"})
    assert [step.name for step in game.winning_moves("a")] == ["b", "c"]


def test_a_puzzle_is_won_or_not():
    moves = {"a": "ab", "b": "ac", "x": "x", "c": ""}.get
    game = optiplay.game(moves, solitaire=True, terminal={"c": "win"}.get)
    assert game.outcomes("abcx") == ["win", "win", "win", "loss"]
    assert game.solve("a").remoteness == 2 and "cannot win" in str(game.solve("x"))
    assert game.match("x").loss == 1


def test_the_sheep_of_project_euler_339():
    def sheep(state):
        black, white = state
        yield Chance([(black, (black + 1, white - 1)), (white, (black - 1, white + 1))])
        yield (black, white - 1)

    def end(state):
        return None if all(state) else state[0]

    game = optiplay.game(sheep, solitaire=True, scored=True, chance=True, terminal=end)
    assert round((game.value((6, 4)) + game.value((4, 6))) / 2, 6) == 6.871346


def test_the_usual_tolerance_is_within_reach_of_a_large_value():
    def moves(left):
        return [Chance([(1, Step(left, gain=10**12)), (2, left - 1)])] if left else []

    game = optiplay.game(moves, chance=True, **COSTS)
    answer = game.solve(3)
    assert answer.low <= Fraction(3 * 10**12, 2) <= answer.high < answer.low * (1 + 1e-9)
    with pytest.raises(optiplay.LimitError, match="between"):
        game.solve(3, tolerance=1e-9)


@pytest.mark.parametrize("chance", [False, True])
def test_a_cycle_that_pays_is_refused(chance):
    def moves(state):
        return [Step(0, gain=-1), 1] if state == 0 else []

    with pytest.raises(optiplay.CycleError, match="negative cost"):
        optiplay.game(moves, chance=chance, **COSTS).value(0)
    with pytest.raises(optiplay.CycleError, match="costs to minimize"):
        optiplay.game(moves, chance=chance, solitaire=True, scored=True).value(0)


@pytest.mark.parametrize(
    "rules", [{"minimize": True, "scored": True}, {"solitaire": True, "impartial": True}]
)
def test_rules_that_do_not_go_together(rules):
    with pytest.raises(optiplay.InputError, match="solitaire=True"):
        optiplay.game(lambda _: [], **rules)
