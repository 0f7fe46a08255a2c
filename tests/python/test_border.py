"""What passes between Python and the engine keeps its meaning, and keeps to the limits."""

import itertools
import pickle
import subprocess
import sys
import time

import numpy as np
import pytest

import optiplay
from optiplay import Chance, Step

ENDS = {"won": "loss", "lost": "win", "tied": "draw"}.get


def take_two(heap):
    return range(max(heap - 2, 0), heap)


@pytest.mark.parametrize("heap", [9, 100_000])
@pytest.mark.parametrize(
    ("rules", "law"),
    [
        ({"moves": take_two, "canonical": lambda n: n % 2}, "symmetry"),
        (
            {"moves": take_two, "parts": lambda n: [n // 2, n - n // 2] if n > 1 else [n]},
            "splitting",
        ),
        (
            {"moves": lambda n: [Step(n - 1, again=n % 2)] if n else [], "impartial": True},
            "impartial",
        ),
    ],
)
def test_a_broken_law_is_an_error_at_every_question(rules, law, heap):
    game = optiplay.game(**rules)
    for ask in (game.outcome, game.solve, game.census, game.explain, lambda it: game.table([it])):
        with pytest.raises(optiplay.Error, match=law):
            ask(heap)


def test_a_wrong_symmetry_is_found_far_from_the_end():
    def moves(heaps):
        left, right = heaps
        return [it for it in ((left - 1, right), (left, right - 2)) if min(it) >= 0]

    with pytest.raises(optiplay.Error, match="symmetry"):
        optiplay.game(moves, canonical=lambda heaps: tuple(sorted(heaps))).outcome((2000, 1500))


def test_a_step_may_lead_to_a_lot():
    die = Chance([(1, Step("end", gain=6)), (1, "end")])
    game = optiplay.game(
        lambda s: [Step(die, gain=1)] if s == "start" else [], chance=True, scored=True
    )
    assert game.solve("start").expected == 4
    with pytest.raises(ValueError, match="chance=True"):
        optiplay.game(lambda s: [Step(die)] if s == "start" else []).solve("start")


def test_a_lot_can_be_pickled():
    die = pickle.loads(pickle.dumps(Chance([(1, "won"), (3, Step("lost"))], name="roll")))
    answer = optiplay.game(lambda s: [die], chance=True, terminal=ENDS).solve("start")
    assert (answer.expected, answer.line) == (0.25, ["roll"])


def test_an_earlier_numpy_integer_replaces_no_int():
    game = optiplay.game(lambda heap: [n for n in (heap - 1, heap - 2) if n >= 0 and 1 << heap > 0])
    game.outcome(np.int64(70))
    assert game.outcome(100) == "win"


def test_after_is_a_list_of_moves():
    takes = {"1": 1, "2": 2, "1 2": 5}
    game = optiplay.game(lambda n: [Step(n - t, name=name) for name, t in takes.items() if t <= n])
    assert [game.solve(20, after=it).position for it in (["1", "2"], ["1 2"])] == ["17", "15"]


@pytest.mark.parametrize("position", [{0: 5, 1: 3}, {5, 3}, b"53"])
def test_only_a_list_is_a_row(position):
    with pytest.raises(TypeError):
        optiplay.solve("stone-game", position)


def test_a_range_is_not_taken_for_heaps():
    with pytest.raises(TypeError, match="to="):
        optiplay.table("stone-game-iv", range(5))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("gain", [1, 10**16])
def test_outcome_refuses_a_cycle_that_gains_as_solve_does(gain, threads):
    edges = {0: [Step(1, gain=gain), Step(2)], 1: [], 2: [Step(3, gain=-gain)], 3: [Step(2)]}
    game = optiplay.game(edges.get, scored=True)
    for ask in (game.outcome, game.solve):
        with pytest.raises(optiplay.CycleError):
            ask(0, threads=threads)


def test_alpha_beta_ends_on_a_loop():
    game = optiplay.game({0: [], 1: [1, 0]}.get, scored=True)
    with pytest.raises(optiplay.CycleError):
        game.solve(1, solver="alpha-beta", time_limit=10)
    edges = {0: [], 1: [Step(0, gain=-(10**16)), Step(2)], 2: [Step(1), Step(0, gain=-(10**16))]}
    assert optiplay.game(edges.get, scored=True).outcome(1, time_limit=10) == "draw"


def test_sentences_are_true():
    def said(*results):
        game = optiplay.game(lambda s: [Chance(results)], chance=True, terminal=ENDS)
        return str(game.solve("start", brief=True))

    assert "wins with" not in said((1, "tied"))
    assert "wins with a chance of 0.5" in said((1, "won"), (1, "lost"))
    assert "0.0000001" in said((1, "won"), (10**7 - 1, "lost"))
    final = optiplay.game(lambda n: [n - 1], terminal={0: -8}.get, scored=True).solve(2)
    assert "loses by 8." in str(final)


def test_a_named_solver_keeps_its_work():
    asked = []
    ring = optiplay.game(lambda at: asked.append(at) or [(at + 1) % 300, (at + 2) % 300])
    assert set(ring.outcomes(range(300), solver="retrograde")) == {"draw"}
    assert len(asked) <= 1200


@pytest.mark.parametrize("slow", ["terminal", "show"])
def test_a_slow_function_is_stopped_soon_after_the_time_limit(slow):
    calls = []

    def function(state):
        calls.append(time.sleep(0.02))
        return None if slow == "terminal" else str(state)

    game = optiplay.game(take_two, **{slow: function})
    with pytest.raises(optiplay.LimitError):
        game.table(range(9999, 0, -1), time_limit=0.2)
    assert len(calls) <= 20


def test_a_time_limit_keeps_what_was_solved():
    asked = []
    game = optiplay.game(lambda n: asked.append(n) or take_two(n))
    game.outcome(3000)
    with pytest.raises(optiplay.LimitError):
        game.outcome(10**12, time_limit=0.05)
    before = len(asked)
    assert game.outcome(3000) == "loss" and len(asked) - before < 10


def test_an_endless_iterable_meets_the_limits():
    for limit in ({"memory": "20M"}, {"time_limit": 0.1}):
        lot = optiplay.game(lambda n: [Chance((1, it) for it in itertools.count())], chance=True)
        with pytest.raises(optiplay.LimitError):
            lot.solve(1, **limit)
        with pytest.raises(optiplay.LimitError):
            optiplay.game(take_two).outcomes(itertools.repeat(1), **limit)


LONG_NAMES = """
import optiplay, resource
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
game = optiplay.game(
    lambda n: (optiplay.Step(it, name=str(it) + "n" * 10**6) for it in range(n) if n == 500),
    show=lambda n: str(n) + "s" * 10**{}
)
before = peak()
try:
    game.{}(500, memory="20M")
except optiplay.LimitError:
    print(peak() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak in Linux's unit")
@pytest.mark.parametrize("verb", ["solve", "explain", "graph", "lesson"])
@pytest.mark.parametrize("digits", [0, 6])
def test_long_names_keep_to_the_budget(verb, digits):
    program = LONG_NAMES.format(digits, verb)
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert int(done.stdout) < 45
