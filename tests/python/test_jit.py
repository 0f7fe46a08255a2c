"""Compiled rules give what the interpreted ones do."""

import inspect
from math import isqrt

import numba
import numpy as np
import pytest

import optiplay
from optiplay import Step

TAKES = [[1, 4], [2, 3, 5]]
FORBIDDEN = {6, 11}
WEIGHTS = np.arange(100, dtype=np.int16)[::2]


def half(number):
    return number // 2


@numba.njit
def odd(number):
    return number % 2


def by_lists(state):
    heap, turn = state
    return [
        (heap - take, 1 - turn) for take in TAKES[turn] if take <= heap and take not in FORBIDDEN
    ]


def by_helpers(heap):
    for root in range(1, isqrt(heap) + 1):
        gain = WEIGHTS[half(root)] + heap.bit_count() - heap.bit_length()
        yield optiplay.Step(heap - root * root, gain, again=odd(root), name=f"take {root}")


def by_boards(cells):
    board = list(cells)
    for place in range(len(board)):
        for left in range(board[place]):
            yield (
                (left, cells[1], cells[2])
                if place == 0
                else (cells[0], cells[2], left)
                if place == 1
                else (cells[0], cells[1], left)
            )


def mixed(heap):
    if heap > 1:
        yield heap - 1
        yield Step(heap - 2, again=True)


def appended(heap):
    if heap == 0:
        return []
    steps = []
    steps.append(Step(heap - 1, gain=heap))
    return steps


def kayles(pins):
    for place in range(20):
        for fallen in (1 << place, 3 << place):
            if pins & fallen == fallen:
                yield pins ^ fallen


def runs(pins):
    while pins:
        run = pins & ~(pins + (pins & -pins))
        pins ^= run
        yield run


@pytest.mark.parametrize(
    ("rules", "state"),
    [
        ({"moves": by_lists, "misere": True}, (40, 0)),
        ({"moves": by_helpers, "scored": True, "terminal": lambda n: 9 if n == 3 else None}, 900),
        ({"moves": mixed}, 9),
        ({"moves": appended, "scored": True}, 9),
        ({"moves": lambda s: [(s[0] - 1, 1 - s[1])] if s[0] else []}, (9, 0)),
        ({"moves": by_boards}, (12, 11, 9)),
        ({"moves": lambda n: range(n // 2, n), "terminal": lambda n: None}, 700),
        (
            {"moves": kayles, "parts": runs, "canonical": lambda n: n and n // (n & -n)},
            0b1111101111,
        ),
    ],
)
def test_same_answers(rules, state):
    compiled = optiplay.game(**rules, jit=True)
    assert compiled.solve(state) == optiplay.game(**rules).solve(state)
    assert compiled.census(state) == optiplay.game(**rules).census(state)
    report = compiled.check(state)
    assert report.ok and report.held[-1].law == "compilation"


def test_threads_do_not_change_the_answer(example):
    piles = [pile * pile % 997 for pile in range(700)]
    game = example("stone_game")["stone_game"](piles, jit=True)
    values = {game.solve((0, 700), brief=True, threads=threads).value for threads in (1, 2, 5)}
    assert values == {optiplay.solve("stone-game", piles).value}


def test_a_generator_that_holds_a_list_is_not_left_half_way():
    program = optiplay.game(by_boards, jit=True)
    program.outcome((0, 0, 0))
    from numba.core.runtime import _nrt_python, rtsys

    _nrt_python.memsys_enable_stats()
    program.solve((30, 9, 9))
    stats = rtsys.get_allocation_stats()
    assert stats.alloc == stats.free > 0


def test_roots_are_exact_near_the_limit():
    game = optiplay.game(lambda n: range(0), terminal=lambda n: isqrt(n), scored=True, jit=True)
    for number in [root * root + more for root in (1, 2**26 + 1, 3037000499) for more in (-1, 0)]:
        assert game.solve(number).value == isqrt(number)


def test_an_exception_arrives_with_the_interpreters_traceback():
    game = optiplay.game(lambda n: [TAKES[0][n]], jit=True)
    with pytest.raises(IndexError, match="list index"):
        game.solve(0)


def test_check_finds_an_integer_that_outgrows_64_bits():
    game = optiplay.game(lambda n: range((n << 62) >> 62), jit=True)
    broken = game.check(5).broken
    assert broken.law == "compilation"


def test_what_cannot_be_compiled_names_its_line():
    def uses_a_dict(n):
        yield n - 1
        yield os_names[n]

    def gains_a_float(n):
        yield Step(n, gain=1)
        yield Step(n, gain=n / 2)

    os_names = {1: 2}
    for rules in (uses_a_dict, gains_a_float):
        line = inspect.getsourcelines(rules)[1] + 2
        with pytest.raises(optiplay.InputError, match=f"line {line} of .*test_jit.py.* state 5"):
            optiplay.game(rules, scored=True, jit=True).solve(5)
    with pytest.raises(optiplay.InputError, match="every state must be one integer"):
        optiplay.game(lambda n: [(n, n)], jit=True).solve(5)
    for state in ("a", 2**64, (), ((1,),)):
        with pytest.raises(optiplay.InputError, match="is an integer of 64 bits"):
            optiplay.game(lambda n: [n], jit=True).solve(state)


def test_changed_data_are_compiled_anew():
    takes = [1]
    game = optiplay.game(lambda n: [n - take for take in takes if take <= n], jit=True)
    assert game.outcome(2) == "loss"
    takes.append(2)
    assert game.outcome(2) == "win"
