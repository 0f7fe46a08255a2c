"""Chance, and endless play that wins."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import optiplay
from optiplay import Chance, Step


def piglet(goal, **rules):
    def moves(state):
        mine, theirs, turn = state
        tails, heads = (theirs, mine, 0), Step((mine, theirs, turn + 1), again=True, name="heads")
        yield Chance([(1, tails), (1, heads)], name="roll")
        if turn:
            yield Step((theirs, mine + turn, 0), name="hold")

    def terminal(state):
        return "win" if state[0] + state[2] >= goal else None

    return optiplay.game(moves, chance=True, terminal=terminal, **rules)


@pytest.mark.parametrize("misere", [False, True])
def test_piglet_is_the_built_in_one(misere):
    game = piglet(5, misere=misere)
    for state in [(0, 0, 0), (1, 3, 2), (4, 4, 0)]:
        ours = game.solve(state, exact=True)
        theirs = optiplay.solve("piglet:5", state, exact=True, misere=misere)
        assert [(m.move, m.exact, m.best) for m in ours.moves] == [
            (m.move, m.exact, m.best) for m in theirs.moves
        ]
        bounded = game.solve(state, tolerance=1e-4)
        assert bounded.low <= ours.exact <= bounded.high <= bounded.low + 1e-4
        assert bounded.outcome is None and bounded.exact is None


def test_every_verb_works_or_says_why_not():
    game, start = piglet(2), (0, 0, 0)
    rows = game.table(start=start, exact=True)
    assert (rows[0].exact, rows[0].best) == (Fraction(4, 7), "roll")
    assert "With a chance of 1/2, heads" in game.explain(start)
    assert "(0, 0, 0) after roll" in game.graph(start)
    assert "chance to win" in game.lesson(start) and game.check(start)
    assert game.census(start).positions == len(rows) == optiplay.census("piglet:2").positions
    with pytest.raises(optiplay.InputError, match="chance"):
        game.outcome(start)
    with pytest.raises(optiplay.InputError, match="leave out histogram="):
        game.census(start, histogram=True)


def test_an_expected_lead_on_a_cycle_that_scores():
    """Roll a die and gain its face; a six rolls again."""

    def moves(rolling):
        if rolling:
            yield Chance((1, Step(face == 6, gain=face, again=True)) for face in range(1, 7))

    game = optiplay.game(moves, chance=True, scored=True)
    assert game.solve(True, exact=True).exact == Fraction(21, 5)
    assert game.solve(True).expected == 4.2 and game.check(True)


def test_a_fraction_of_any_length():
    def moves(left):
        yield Chance([(1, Step(left - 1, again=True)), (10**18, "lost")])

    game = optiplay.game(moves, chance=True, terminal={0: "win", "lost": "win"}.get)
    assert game.solve(300, exact=True, brief=True).exact == Fraction(1, (10**18 + 1) ** 300)


@pytest.mark.parametrize(
    ("results", "error", "words"),
    [
        ([(0, 1)], ValueError, "weight 0"),
        ([(-1, 1)], ValueError, "weight -1"),
        ([(float("nan"), 1)], ValueError, "weight nan"),
        ([("1", 1)], TypeError, "weight '1'"),
        ([], ValueError, "no results"),
        ([1, 2], TypeError, "no pair"),
    ],
)
def test_bad_weights_name_the_state(results, error, words):
    with pytest.raises(error, match=f"state 77 .*{words}"):
        optiplay.game(lambda _: [Chance(results)], chance=True).solve(77)


def test_chance_must_be_declared():
    with pytest.raises(ValueError, match="chance=True"):
        optiplay.game(lambda _: [Chance([(1, 0)])]).solve(0)


@pytest.mark.parametrize(
    "weights",
    [
        (1, 9),
        (0.1, 0.9),
        (Fraction(1, 30), 0.3),
        (Decimal("0.5"), Decimal("4.5")),
        (np.float32(0.1), np.float64(0.9)),
        (np.int8(1), 9),
        (10**400, 9 * 10**400),
        (1e-320, 9e-320),
    ],
)
def test_weights_of_any_kind(weights):
    def moves(_):
        yield Chance([(weights[0], "lost"), (0, []), (weights[1], "won")], name="try")

    game = optiplay.game(moves, chance=True, terminal={"won": "win", "lost": "loss"}.get)
    assert game.value("start", exact=True) == Fraction(1, 10)
    assert game.value("start") == 0.1 == game.match("start").win
    first, second = (move.weight for move in game.solve("start", after="try").moves)
    assert second == 9 * first and "With a chance of" in game.explain("start")


def test_points_that_are_not_whole():
    def moves(left):
        yield Step(left - 1, gain=0.1, name="tenth")
        yield Chance.uniform([Step(left - 1, gain=Fraction(1, 3), name="third"), left - 1], "toss")

    game = optiplay.game(moves, chance=True, scored=True, terminal={0: Fraction(1, 7)}.get)
    answer = game.solve(2, exact=True)
    assert [move.exact for move in answer.moves] == [Fraction(8, 105), Fraction(1, 7)]
    assert game.terminal(0) == Fraction(1, 7) and "not the chance to win" in str(answer)
    assert game.solve(2, after="tenth").banked == [0, 0.1]
    assert "gains 0.1 and" in game.explain(2) and "+0.333333" in game.graph(2)
    assert game.match(1, "greedy").scores == {Fraction(1, 10) - Fraction(1, 7): 1}
    assert game.mistakes("greedy", [1], exact=True)[0].cost == Fraction(1, 15)
    for gain, error in (float("inf"), ValueError), (1e30, OverflowError), ("1", TypeError):
        with pytest.raises(error, match="at the state 77"):
            optiplay.game(lambda _, it=gain: [Step(0, it)], chance=True, scored=True).value(77)


def test_a_saved_table_answers_for_any_image_and_only_for_its_rules(tmp_path):
    def game(leak):
        def moves(state):
            stay = Step(state[::-1], again=True)
            yield Chance([(10**12, stay), (leak, "lost"), (1, Chance.uniform(["won", "lost"]))])

        ends = {"won": "win", "lost": "loss"}.get
        return optiplay.game(moves, chance=True, terminal=ends, canonical=lambda it: it.lower())

    table = tmp_path / "table"
    assert game(1).census("ab", save=table).positions == 4
    loaded = game(1).solve("AB", load=table)
    assert (loaded.expected, loaded.moves[0].expected, loaded.solver) == (0.75, 0.75, "table")
    assert game(1.0).value("ab", load=table) == 0.75
    with pytest.raises(optiplay.InputError, match="other rules"):
        game(3).value("ab", load=table)


def test_compiled_piglet_is_the_interpreted_one():
    def moves(state):
        mine, theirs, turn = state
        heads = Step((mine, theirs, turn + 1), again=True, name="heads")
        if turn == 0:
            return [Chance([(1, (theirs, mine, 0)), (1, heads)], name="roll")]
        return [Chance.uniform([(theirs, mine, 0), heads], "roll"), (theirs, mine + turn, 0)]

    def terminal(state):
        return "win" if state[0] + state[2] >= 4 else None

    games = [optiplay.game(moves, chance=True, terminal=terminal, jit=it) for it in (True, False)]
    assert games[0].value((0, 0, 0), exact=True) == Fraction(2236, 4165)
    assert len({game.explain((0, 0, 1), depth=3) for game in games}) == 1
    assert games[0].check((0, 0, 0))


def test_compiled_rules_take_floats_nested_rolls_and_long_lists():
    def moves(left):
        inner = Chance([(0.25, Step(left - 1, gain=0.5)), (0, -1), (0.75, left)])
        yield Step(Chance([(1, inner), (0, inner), (2, Step(left // 2, gain=3))]), gain=1.5)
        yield Chance([(1 + face % 3, Step(face % left, gain=face / 8)) for face in range(70)])
        yield Step(left - 1, gain=2)
        if left == 50:
            yield Chance([(-1, 0)])

    rules = {"solitaire": True, "scored": True, "minimize": True, "chance": True}
    games = [
        optiplay.game(moves, terminal=lambda left: None if left else 0.1, jit=it, **rules)
        for it in (True, False)
    ]
    assert games[0].solve(9, exact=True) == games[1].solve(9, exact=True)
    with pytest.raises(ValueError, match="state 50 has the weight -1"):
        games[0].value(50)


def test_endless_play_goes_to_a_seat():
    moves = {"a": "b", "b": "a", "c": "ad", "d": ""}.get
    second = optiplay.game(moves, endless_wins="second")
    assert second.outcomes("abcd") == ["loss", "loss", "win", "loss"]
    assert second.outcome("a") == "loss" and second.solve("a").endless
    assert optiplay.game(moves).outcome("a", endless_wins="first") == "win"
    with pytest.raises(KeyError):
        optiplay.game({"a": "x"}.__getitem__, endless_wins="first").solve("a")


def test_a_histogram():
    census = optiplay.game(lambda n: range(n)).census(3, histogram=True)
    assert census.by_remoteness[1].win == 3 and census.longest.position == "1"
    assert optiplay.census("nim", 1, more=[2, [1, 1]], no_symmetry=True).positions == 7
