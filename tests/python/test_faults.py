"""It behaves like Python: exceptions, signals, limits, threads and garbage."""

import gc
import itertools
import multiprocessing
import os
import subprocess
import sys
import threading
import time
import traceback
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import optiplay
from optiplay import Step


def coins(heap):
    return [heap - take for take in (1, 3, 4) if take <= heap]


VERBS = {
    "solve": lambda game: game.solve(9),
    "outcome": lambda game: game.outcome(9),
    "table": lambda game: game.table(start=6),
    "census": lambda game: game.census(6, 8),
    "check": lambda game: game.check(3),
    "explain": lambda game: game.explain(7, depth=2),
    "graph": lambda game: game.graph(5),
    "lesson": lambda game: game.lesson(5),
}


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize("kind", ["plain", "scored", "impartial", "misere"])
def test_an_exception_in_any_call_arrives_and_leaves_nothing_behind(verb, kind):
    countdown = [-1]

    def tick(value):
        countdown[0] -= 1
        if countdown[0] == 0:
            raise KeyError("boom")
        return value

    def make():
        return optiplay.game(
            lambda n: (
                tick(Step(to, gain=to * (kind == "scored"), name=to)) for to in tick(coins(n))
            ),
            terminal=lambda n: tick(None),
            canonical=tick,
            show=tick,
            **({} if kind == "plain" else {kind: True}),
        )

    wanted = VERBS[verb](make())
    calls = -1 - countdown[0]
    for failing in range(1, calls + 1):
        game, countdown[0] = make(), failing
        with pytest.raises(KeyError, match="boom"):
            VERBS[verb](game)
        assert VERBS[verb](game) == wanted


def test_the_traceback_reaches_into_the_rules():
    with pytest.raises(ZeroDivisionError) as raised:
        optiplay.game(lambda n: [1 // n - 1]).solve(1)
    assert "1 // n" in traceback.extract_tb(raised.tb)[-1].line


@pytest.mark.parametrize(
    ("rules", "error", "words"),
    [
        ({"moves": lambda n: [[n]]}, TypeError, r"state \[77\] is not hashable"),
        ({"moves": lambda n: [(n, {})]}, TypeError, r"state \(77, {}\) is not hashable"),
        ({"moves": lambda n: None}, TypeError, "state 77 are given as None"),
        ({"moves": lambda n: [Step(0, 1.0)], "scored": True}, TypeError, "1.0 at the state 77"),
        ({"moves": lambda n: [Step(0, None)], "scored": True}, TypeError, "None at the state 77"),
        ({"moves": lambda n: [Step(0, 2**63)], "scored": True}, OverflowError, "state 77"),
        ({"moves": lambda n: [Step(0, 1)]}, ValueError, "state 77 .* scored=True"),
        ({"moves": coins, "terminal": lambda n: n == 0}, ValueError, "False at the state 77"),
        ({"moves": coins, "terminal": lambda n: "won"}, ValueError, "'won' at the state 77"),
        ({"moves": coins, "terminal": lambda n: "win", "scored": True}, ValueError, "state 77"),
        ({"moves": coins, "canonical": lambda n: [n]}, TypeError, r"\[\d+\] is not hashable"),
        ({"moves": lambda n: [Step(n, 1)], "scored": True}, optiplay.CycleError, "77 -> 77"),
        (
            {"moves": lambda n: [Step(n - 1, 2**62, True)] if n else [], "scored": True},
            optiplay.InputError,
            "from 77, a score does not fit",
        ),
    ],
)
def test_what_the_rules_get_wrong_is_named(rules, error, words):
    with pytest.raises(error, match=words):
        optiplay.game(**rules).solve(77)


def test_mistakes_in_the_question_are_named():
    game = optiplay.game(coins)
    for ask, error, words in [
        (lambda: game.solve(3, memory="much"), optiplay.InputError, "memory=.*500M"),
        (lambda: game.solve(3, threads=0), optiplay.InputError, "threads="),
        (lambda: game.outcome(3, memroy=1), TypeError, "no option memroy="),
        (lambda: game.solve(3, after=[7]), optiplay.InputError, "not legal"),
        (lambda: game.grundy(3), optiplay.InputError, "impartial=True"),
        (lambda: optiplay.game(lambda n: [n], impartial=True).grundy(3), optiplay.CycleError, "3"),
        (lambda: optiplay.game(coins, scroed=True), TypeError, "no rule scroed="),
        (lambda: optiplay.sum(game, game), optiplay.InputError, "impartial=True"),
        (lambda: optiplay.solve("stone-gaem", [1]), optiplay.InputError, "did you mean"),
        (lambda: optiplay.solve("stone-game", [1.5]), optiplay.InputError, "1.5"),
    ]:
        with pytest.raises(error, match=words):
            ask()


ENDLESS = {
    "integers": ("lambda n: [n + 1]", "0"),
    "wide tuples": ("lambda s: [(s[0] + 1, *s[1:])]", "(0,) * 40"),
    "growing text": ("lambda s: [s + 'x']", "''"),
    "growing integers": ("lambda n: [n * 1000]", "1"),
    "growing objects": ("lambda s: [History((*s.moves, None))]", "History(())"),
    "endless moves": ("itertools.count", "1"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory as Linux gives it")
@pytest.mark.parametrize("name", ENDLESS)
@pytest.mark.parametrize("verb", ["solve", "outcome"])
def test_a_game_with_no_end_stops_at_the_budget(name, verb):
    moves, start = ENDLESS[name]
    program = f"""
import dataclasses, itertools, optiplay
History = dataclasses.make_dataclass("History", ["moves"], frozen=True)
try:
    optiplay.game({moves}).{verb}({start}, memory="50M")
except optiplay.LimitError:
    print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])
"""
    kilobytes = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert int(kilobytes.stdout) < 110_000


def test_old_states_do_not_crowd_out_a_new_question():
    game = optiplay.game(lambda s: [(s[0], s[1] - 1)] if s[1] else [])
    for name in "abcdefgh":
        assert game.solve((name, 20_000), brief=True, memory="10M").remoteness == 20_000


def test_a_time_limit_holds_for_one_question_and_for_slow_rules():
    game = optiplay.game(lambda n: time.sleep(0.01) or [n + 1] if n > 0 else [])
    with pytest.raises(optiplay.LimitError, match="time limit"):
        game.solve(1, time_limit=0.05)
    assert game.outcome(0) == "loss"


def wide(state):
    """Far too large to finish, and shallow enough to share among threads."""
    for bit in range(50):
        if state >> bit & 1:
            yield state ^ 1 << bit


@pytest.mark.parametrize("kind", ["interpreted", "no bytecode", "compiled", "built in", "sieve"])
def test_ctrl_c_stops_the_work(ctrl_c, kind):
    compiled = optiplay.game(wide, jit=kind == "compiled")
    compiled.outcome(0)
    ask = {
        "no bytecode": lambda: optiplay.game(range).solve(10**6),
        "built in": lambda: optiplay.solve("connect-four:9x7"),
        "sieve": lambda: optiplay.table("stone-game-iv", to=2**32, losing=True),
    }.get(kind, lambda: compiled.solve(2**50 - 1))
    threading.Timer(0.3, os.kill, (os.getpid(), ctrl_c)).start()
    with pytest.raises(KeyboardInterrupt):
        ask()
    assert compiled.solve(7).remoteness == 3


def test_a_game_keeps_what_it_has_solved_until_it_is_cleared():
    calls = []
    game = optiplay.game(lambda n: calls.append(n) or coins(n))
    game.solve(500)
    before = len(calls)
    assert game.outcome(400) == game.solve(400, brief=True, memory="1G", time_limit=9).outcome
    assert len(calls) == before
    game.clear()
    game.solve(400)
    assert len(calls) >= before + 400


def test_a_dropped_game_is_freed_though_its_rules_and_states_refer_to_it():
    class State:
        pass

    def make():
        state = State()
        state.game = game = optiplay.game(lambda _: [] if game else [0], impartial=True)
        summed = state.summed = optiplay.sum(game, game)
        assert game.outcome(state) == summed.outcome((state, state)) == "loss"
        return weakref.ref(game), weakref.ref(state)

    references = make()
    gc.collect()
    assert [reference() for reference in references] == [None, None]


@pytest.mark.parametrize("jit", [False, True])
def test_threads_take_turns(jit):
    game = optiplay.game(coins, jit=jit)
    game.outcome(0)
    heaps = range(200_000, 0, -4999)
    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(lambda heap: game.solve(heap, brief=True).outcome, heaps))
    assert outcomes == ["loss" if heap % 7 in (0, 2) else "win" for heap in heaps]


def test_rules_may_ask_other_games_but_not_their_own():
    other = optiplay.game(coins)
    asks_other = optiplay.game(lambda n: [n - 1] if other.outcome(n) == "win" else [])
    assert asks_other.solve(6).remoteness == 4

    asks_itself = optiplay.game(lambda n: [n - 1] if asks_itself.outcome(n - 1) else [])
    with pytest.raises(optiplay.Error, match="not itself"):
        asks_itself.solve(3)

    with ThreadPoolExecutor() as pool:
        by_proxy = optiplay.game(lambda n: [pool.submit(by_proxy.outcome, n).result()])
        with pytest.raises(optiplay.Error, match="not itself"):
            by_proxy.solve(3)


@optiplay.game(jit=True)
def subsets(state):
    for bit in range(50):
        if state >> bit & 1:
            yield state ^ 1 << bit


def plies(game, state):
    return game.solve(state, brief=True).remoteness


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_game_works_in_a_forked_process():
    assert plies(subsets, 2**17 - 1) == 17
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(plies, (subsets, 2**18 - 1)).get(timeout=60) == 18


def test_the_rules_get_a_state_in_the_form_that_was_asked():
    game = optiplay.game(range)
    with pytest.raises(TypeError):
        game.outcome(3.0)
    assert game.solve(3).position == "3"


def test_interpreted_rules_run_on_the_callers_thread():
    threads = set()
    game = optiplay.game(lambda n: threads.add(threading.get_ident()) or wide(n))
    assert game.census(2**15 - 1, threads=4).positions == 2**15
    assert threads == {threading.get_ident()}


def test_names_stay_right_when_the_order_of_moves_varies():
    turns = itertools.count()
    game = optiplay.game(
        lambda n: [Step(to, name=f"to {to}") for to in coins(n)][:: (-1) ** next(turns)]
    )
    for heap in (8, 8, 8):
        assert [move.move for move in game.solve(heap).moves if move.outcome == "win"] == ["to 7"]


@pytest.mark.parametrize("misere", [False, True])
def test_the_rules_are_called_once_for_a_state(misere):
    calls = []
    game = optiplay.game(lambda n: calls.append(n) or coins(n), misere=misere)
    game.solve(300, brief=True)
    assert sorted(calls) == list(range(301))
    game.clear()
    calls.clear()
    game.outcome(300)
    assert len(calls) == len(set(calls))


def test_a_state_that_is_written_as_an_address_is_not_saved(tmp_path):
    with pytest.raises(optiplay.InputError, match="only an address"):
        optiplay.game(lambda _: []).census(object(), save=tmp_path / "table")
    assert not list(tmp_path.iterdir())
