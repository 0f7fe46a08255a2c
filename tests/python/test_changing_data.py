"""A game answers for its data as they are now."""

import dataclasses
import functools
import gc
import types
import weakref

import numpy as np
import pytest

import optiplay

TAKES = [1]


def subtraction(takes, **rules):
    return optiplay.game(lambda n: [n - int(take) for take in takes() if take <= n], **rules)


def by_a_list():
    takes = [1]
    return lambda: takes, lambda: takes.append(2)


def by_rebinding():
    takes = (1,)

    def change():
        nonlocal takes
        takes = (1, 2)

    return lambda: takes, change


def by_a_nested_dict():
    data = {"rules": {"takes": {1}}}
    return lambda: data["rules"]["takes"], lambda: data["rules"]["takes"].add(2)


def by_an_array():
    takes = np.array([1, 9])
    return lambda: takes, lambda: takes.put(1, 2)


def by_a_class():
    class Base:
        TAKES = (1,)

    class Rules(Base):
        pass

    return lambda: Rules.TAKES, lambda: setattr(Rules, "TAKES", (1, 2))


def by_a_module():
    module = types.ModuleType("settings")
    exec("MOST = 1\ndef takes(): return range(1, MOST + 1)", vars(module))
    return lambda: module.takes(), lambda: setattr(module, "MOST", 2)


def by_a_method():
    @dataclasses.dataclass(slots=True)
    class Solution:
        most: int = 1

        @property
        def limit(self):
            return self.most + 1

        def takes(self):
            return range(1, self.limit)

    solution = Solution()
    return solution.takes, lambda: setattr(solution, "most", 2)


def by_a_partial():
    takes = bytearray([1])
    return functools.partial(lambda given: given, takes), lambda: takes.append(2)


def by_a_default():
    takes = [1]
    return lambda given=takes: given, lambda: takes.append(2)


def by_a_built_in_method():
    takes = [1]
    return takes.copy, lambda: takes.append(2)


WAYS = [by_a_list, by_rebinding, by_a_nested_dict, by_an_array, by_a_class, by_a_module]
WAYS += [by_a_method, by_a_partial, by_a_default, by_a_built_in_method]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    "ask",
    [
        lambda game: game.outcome(2),
        lambda game: game.outcomes([2])[0],
        lambda game: game.solve(2).outcome,
        lambda game: game.table([2])[0].outcome,
        lambda game: "win" if game.grundy(2) else "loss",
    ],
)
def test_a_change_is_noticed(way, ask):
    takes, change = way()
    game = subtraction(takes, impartial=True)
    assert ask(game) == "loss"
    change()
    assert ask(game) == "win"


def test_a_global_that_is_rebound_is_noticed(monkeypatch):
    game = subtraction(lambda: TAKES)
    assert game.outcome(2) == "loss"
    monkeypatch.setitem(globals(), "TAKES", [1, 2])
    assert game.outcome(2) == "win"


def test_data_behind_a_state_are_noticed():
    @dataclasses.dataclass(frozen=True)
    class Heap:
        size: int
        MOST = 1

        def moves(self):
            return [Heap(self.size - take) for take in range(1, min(self.size, self.MOST) + 1)]

    game = optiplay.game(lambda heap: heap.moves())
    assert game.outcome(Heap(2)) == "loss"
    Heap.MOST = 2
    assert game.outcome(Heap(2)) == "win"


def test_rules_that_ask_another_game_notice_its_data():
    takes, change = by_a_list()
    inner = subtraction(takes)
    outer = optiplay.game(lambda n: [0] if n and inner.outcome(2) == "win" else [])
    assert outer.outcome(1) == "loss"
    change()
    assert outer.outcome(1) == "win"


@pytest.mark.parametrize("constant", [False, True])
def test_a_sum_follows_its_games(constant):
    takes, change = by_a_list()
    game = subtraction(takes, impartial=True, constant=constant)
    both = optiplay.sum(game, game)
    assert both.outcome((2, 0)) == "loss"
    change()
    if constant:
        assert both.outcome((2, 0)) == "loss"
        game.clear()
    assert both.outcome((2, 0)) == "win"


def test_the_rules_own_cache_is_no_change():
    asked = []
    game = optiplay.game(lambda n: asked.append(n) or range(max(n - 2, 0), n))
    for heap in range(300):
        game.outcome(heap)
    assert len(asked) < 1000


def test_watching_keeps_no_game_alive():
    class Solution:
        def __init__(self):
            self.game = optiplay.game(lambda n: range(n) if self.game else [])

    solution = Solution()
    solution.game.outcome(3)
    alive = weakref.ref(solution)
    del solution
    gc.collect()
    assert alive() is None


def test_a_question_about_no_states_does_not_hide_a_change():
    takes = [1]
    game = optiplay.game(lambda n: [n - take for take in takes if take <= n])
    assert game.outcome(2) == "loss"
    takes[0] = 2
    assert game.outcomes([]) == game.table([]) == []
    assert game.outcome(2) == "win"
