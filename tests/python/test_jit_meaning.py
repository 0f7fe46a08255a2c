"""Compiled rules give the interpreter's answer, or an error that names the line."""

import inspect
import math
import operator
import random

import numpy as np
import pytest

import optiplay
from optiplay._jit.arithmetic import DeviationError
from optiplay._jit.constants import jitted

LOW, HIGH = {1, 2}, {2, 5}
TAKES = [1, 2]
PAIRS = [[1, 2], [3, 4]]
EDGES = [[], [0], [0, 1]] * 20
WEIGHTS = np.arange(4)

EDGE_CASES = [0, 1, -1, 2, -2, 3, 7, 62, 63, 64, 65, 2**31, 3037000500, 2**53 + 1, 2**62]
EDGE_CASES += [2**63 - 1, -(2**63)]


def shifted_in_place(a, b):
    a <<= b
    return a


def by_a_key(a, b):
    return sorted([a, b], key=lambda number: number * number)[0]


@pytest.mark.parametrize(
    "function",
    [
        lambda a, b: a + b,
        lambda a, b: a - b,
        lambda a, b: a * b,
        lambda a, b: a // b,
        lambda a, b: a % b,
        lambda a, b: divmod(a, b),
        lambda a, b: a / b,
        lambda a, b: a**b,
        lambda a, b: pow(a, b),
        lambda a, b: a**3 + b**2,
        lambda a, b: a << b,
        lambda a, b: a >> b,
        lambda a, b: -a ^ ~b,
        lambda a, b: abs(a) | b,
        lambda a, b: operator.mul(a, b),
        lambda a, b: sum([a, b, a]),
        lambda a, b: sum((a, 1), b),
        lambda a, b: int(a * 0.75 * b),
        lambda a, b: round(a * 0.75 * b),
        lambda a, b: math.floor(math.sqrt(a)) + b,
        lambda a, b: a == b * 1.0,
        lambda a, b: (a > 0) + (b > 0) - (a > b),
        shifted_in_place,
        by_a_key,
    ],
)
def test_arithmetic_is_exact_or_raises(function):
    compiled = jitted(function, {})
    answered = 0
    for a in EDGE_CASES:
        for b in EDGE_CASES:
            try:
                given = compiled(a, b)
            except (DeviationError, ZeroDivisionError):
                continue
            assert given == function(a, b), (a, b)
            answered += 1
    assert answered > 50
    small = random.Random(1)
    for a, b in ((small.randrange(1, 9), small.randrange(1, 9)) for _ in range(50)):
        assert compiled(a, b) == function(a, b)


def unbound(n):
    if n != 777:
        take = 1
    return take


def square(n):
    return n * n


@pytest.mark.parametrize(
    ("gain", "culprit", "offset"),
    [
        (lambda n: n**20 % 1000 if n == 777 else 0, None, 0),
        (lambda n: int(2 ** (776 - n) * 4) if n == 777 else 0, None, 0),
        (lambda n: (1 << n) % 7 if n == 777 else 0, None, 0),
        (lambda n: square(n << 40) % 7 if n == 777 else 0, square, 1),
    ],
)
def test_one_state_among_many_is_an_error_with_its_line(gain, culprit, offset):
    game = optiplay.game(
        lambda n: [optiplay.Step(n - 1, gain=gain(n))] if n else [], scored=True, jit=True
    )
    line = (culprit or gain).__code__.co_firstlineno + offset
    with pytest.raises(optiplay.InputError, match=f"state 777.* line {line} of .*meaning.py"):
        game.solve(50_000)


def test_an_unbound_variable_raises():
    game = optiplay.game(lambda n: [n - unbound(n)] if n else [], jit=True)
    assert game.outcome(776) == "loss"
    with pytest.raises(UnboundLocalError):
        game.outcome(50_000)


def test_a_variable_that_some_path_leaves_unbound_is_no_error():
    def moves(n):
        for take in range(1, min(n, 3)):
            last = take
        nexts = [n - take for take in range(1, min(n, 1) + 1)]
        if n > 1:
            nexts.append(n - last)
        return nexts

    assert optiplay.game(moves, jit=True).solve(20) == optiplay.game(moves).solve(20)


def with_try(n):
    try:
        return [n - square(n)]
    except Exception:
        return [0]


@pytest.mark.parametrize(
    "moves",
    [
        lambda n: [n - take for take in LOW | HIGH if take <= n],
        lambda n: [n - take for take in HIGH - LOW if take <= n],
        lambda n: [n - take for take in HIGH & LOW if take <= n],
        lambda n: [n - take for take in TAKES + TAKES if take <= n],
        lambda n: [n - take for take in TAKES[:1] * 2 if take <= n],
        lambda n: [n - take for take in PAIRS[0] + PAIRS[1] if take <= n],
        lambda n: [n - take for take in EDGES[2] + EDGES[5] if take <= n],
        lambda n: [n - 1] if n in PAIRS else [],
    ],
)
def test_operators_on_whole_lists_are_refused(moves):
    line = inspect.getsourcelines(moves)[1]
    with pytest.raises(optiplay.InputError, match=f"line {line} of .*meaning.py.* whole list"):
        optiplay.game(moves, jit=True).outcome(9)


def test_try_is_refused():
    with pytest.raises(optiplay.InputError, match="try cannot be compiled"):
        optiplay.game(with_try, jit=True).outcome(9)


def test_lists_are_true_unless_empty_and_arrays_keep_their_operators():
    def function(n):
        return (1 if EDGES[n] else 0), not EDGES[n], n in TAKES, (WEIGHTS * n + 1).sum()

    compiled = jitted(function, {})
    assert [compiled(n) for n in range(4)] == [function(n) for n in range(4)]
