"""A saved table answers for the rules that made it, and for no others."""

import dataclasses
import os
import subprocess
import sys

import pytest

import optiplay


def coins_with(takes, **rules):
    class Rules:
        TAKES = takes

    def coins(heap):
        return [heap - take for take in Rules.TAKES if take <= heap]

    return optiplay.game(coins, **rules)


def test_other_rules_are_refused_even_where_they_differ_at_one_state(tmp_path):
    def game(odd):
        return optiplay.game(lambda n: [n - t for t in (1, 2) if t <= n and (n, t) != (odd, 1)])

    table = tmp_path / "table"
    game(None).census(90_000, save=table)
    with pytest.raises(optiplay.Error, match="other rules"):
        game(4).solve(90_000, load=table)


def test_other_code_for_the_same_rules_opens_the_table(tmp_path):
    coins_with((1, 2)).census(20, save=tmp_path / "table")
    assert coins_with([2, 1]).solve(20, load=tmp_path / "table").solver == "table"


def test_compiled_rules_save_what_their_data_now_say(tmp_path):
    takes = [1, 2]
    game = optiplay.game(lambda n: [n - take for take in takes if take <= n], jit=True)
    game.census(20)
    takes[:] = [1, 3, 4]
    game.census(20, save=tmp_path / "table")
    assert game.solve(2, load=tmp_path / "table").outcome == "loss"


@pytest.mark.parametrize("version", [1, 2])
def test_tables_of_each_version_answer_for_their_own_rules(root, version):
    def pair(takes):
        return optiplay.sum(*[coins_with(takes, impartial=True)] * 2)

    for name, make, start in [("coins", coins_with, 20), ("sum", pair, (4, 6))]:
        table = root / f"tests/data/python-{name}.v{version}.table"
        assert make((1, 2)).solve(start, load=table).outcome == "win"
        with pytest.raises(optiplay.Error, match="other rules"):
            make((1, 3, 4)).solve(start, load=table)


def test_a_saved_table_of_costs_still_answers(root):
    costs = {3: {2: 5, 1: 1}, 2: {0: 2}, 1: {1: 1}, 0: {}}
    game = optiplay.game(
        lambda state: [optiplay.Step(to, gain=cost) for to, cost in costs[state].items()],
        solitaire=True,
        scored=True,
        minimize=True,
        name="costs",
    )
    table = root / "tests/data/python-costs.v2.table"
    assert [game.value(state, load=table) for state in (3, 1)] == [7, float("inf")]


def test_states_that_are_shown_alike_are_kept_apart(tmp_path):
    @dataclasses.dataclass(frozen=True)
    class Heap:
        size: int
        most: int = dataclasses.field(repr=False)

    game = optiplay.game(lambda s: [Heap(n, s.most) for n in range(s.size)[-s.most :]])
    game.census(Heap(9, 2), Heap(9, 3), save=tmp_path / "table")
    outcomes = [game.solve(Heap(9, most), load=tmp_path / "table").outcome for most in (2, 3)]
    assert outcomes == ["loss", "win"]


def test_parts_with_spaces_are_kept_apart(tmp_path):
    @dataclasses.dataclass(frozen=True, eq=False)
    class Word:
        text: str

        def __repr__(self):
            return self.text

    words = {text: Word(text) for text in ("a", "b c", "a b", "c")}
    first, second = (
        optiplay.game(lambda w: [words["c"]] if w.text == "a" else [], impartial=True)
        for _ in range(2)
    )
    both = optiplay.sum(first, second)
    starts = [(words["a"], words["b c"]), (words["a b"], words["c"])]
    both.census(*starts, save=tmp_path / "table")
    assert [both.solve(it, load=tmp_path / "table").outcome for it in starts] == ["win", "loss"]


LOOPS = """
import itertools, optiplay, sys
edges = {"a": "bc", "b": "ad", "c": "d", "d": "", "e": "ea"}
node = optiplay.game(lambda at: [frozenset(it + "xy") for it in edges[min(at)]], impartial=True)
game = optiplay.sum(node, node)
nodes = [frozenset(it + "xy") for it in "edcba"]
if sys.argv[1] == "save":
    game.census((nodes[0], nodes[0]), save="table")
else:
    for pair in itertools.product(nodes[::-1], repeat=2):
        assert game.solve(pair, load="table").outcome == game.outcome(pair)
"""


def test_a_sum_of_loops_over_sets_opens_in_another_process(tmp_path):
    for seed, step in enumerate(["save", "load"]):
        environment = {**os.environ, "PYTHONHASHSEED": str(seed)}
        subprocess.run(
            [sys.executable, "-c", LOOPS, step], cwd=tmp_path, env=environment, check=True
        )
