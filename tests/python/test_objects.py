"""States and steps in answers, and the built-in games as `Game`s."""

import copy
import gc
import itertools
import json
import math
import pickle
import random
import weakref
from fractions import Fraction

import pytest

import optiplay
from optiplay import Chance, Step


def take_two(heap):
    return [heap - take for take in (1, 2) if take <= heap]


def random_game(rng, scored):
    """Moves lead to smaller numbers, and often several to the same."""
    edges = {
        state: [
            Step(
                rng.randrange(state),
                gain=rng.randint(-5, 5) if scored else 0,
                again=rng.random() < 0.3,
                name=rng.choice([None, "same", ("move", number)]),
            )
            for number in range(rng.randint(0, 3) if state else 0)
        ]
        for state in range(12)
    }
    return edges, optiplay.game(edges.get, scored=scored)


@pytest.mark.parametrize("seed", range(40))
def test_objects_agree_with_brute_force(seed):
    scored = seed % 2 == 0
    edges, game = random_game(random.Random(seed), scored)

    def worth(step):
        return step.gain + (1 if step.again else -1) * value(step.next)

    def value(state):
        return max(map(worth, edges[state]), default=0 if scored else -1)

    for state, row in zip(edges, game.table(edges), strict=True):
        answer = game.solve(state)
        assert game.value(state) == value(state)
        assert answer.state == row.state == state
        assert game.moves(state) == edges[state]
        assert [move.step.next for move in answer.moves] == [step.next for step in edges[state]]
        for best in (game.best_move(state), row.best_move):
            assert worth(best) == value(state) if edges[state] else best is None
            assert best is None or best in edges[state]
        assert len(answer.steps) == len(answer.line)
        for played, step in enumerate(answer.steps, 1):
            later = game.solve(state, after=answer.steps[:played])
            turns = sum(not it.again for it in answer.steps[:played])
            assert (later.state, later.mover) == (step.next, ["first", "second"][turns % 2])


def test_moves_that_differ_only_in_name_keep_their_own_steps():
    steps = [Step(0, name="a"), Step(0, name="b")]
    game = optiplay.game(lambda n: steps if n else [])
    assert [move.step for move in game.solve(1).moves] == steps


def test_after_takes_steps_and_names_and_refuses_a_stranger():
    game = optiplay.game(
        lambda n: [Step(n - t, gain=t, name=t) for t in (1, 2) if t <= n], scored=True
    )
    assert game.solve(9, after=[Step(8), 2, Step(4, name=2)]).banked == [2, 3]
    assert game.solve(9).mover is None
    for stranger in (Step(5), Step(8, gain=2), Step(8, name=2), Step(8, again=True)):
        with pytest.raises(optiplay.InputError, match=r"move 1 .* is not legal"):
            game.solve(9, after=stranger)


def test_best_move_values_no_more_moves_than_it_must():
    made = []
    game = optiplay.game(
        lambda n: (made.append(it) or it for it in range(n)), impartial=True, constant=True
    )
    game.grundy(300)
    made.clear()
    assert game.best_move(300) == Step(0)
    assert len(made) < 200


def test_questions_of_different_kinds_share_their_work():
    asked = []
    game = optiplay.game(lambda n: asked.append(n) or take_two(n), impartial=True)
    for heap in range(500, 600):
        assert game.grundy(heap) == game.solve(heap, brief=True).grundy == heap % 3
    assert len(asked) < 5000


def test_a_cycle_that_was_met_before_is_still_shown():
    ring = optiplay.game(lambda at: [(at + 1) % 3], impartial=True)
    assert ring.solve(0).endless
    with pytest.raises(optiplay.CycleError, match="1 -> 2"):
        ring.grundy(0)


def test_an_answer_does_not_hide_fickle_rules_from_check():
    calls = itertools.count()
    is_fickle = []
    game = optiplay.game(
        lambda n: take_two(n)[:: (-1) ** next(calls) if is_fickle else 1], constant=True
    )
    for heap in range(6):
        game.solve(heap)
    assert game.check(5)
    is_fickle.append(True)
    assert not game.check(5)


def test_a_game_is_freed_though_its_answers_steps_refer_to_it():
    def make():
        game = optiplay.game(lambda n: [Step(n - 1, name=game)] if n else [])
        assert game.solve(3).steps[0].name is game
        return weakref.ref(game)

    reference = make()
    gc.collect()
    assert reference() is None


def test_chance():
    coin = Chance([(1, "heads"), (1, "start")], name="toss")
    ends = {"heads": "loss", "settled": "draw"}.get
    game = optiplay.game(lambda _: [coin, "settled"], chance=True, terminal=ends)
    assert game.best_move("start") == Step(coin, name="toss")
    assert game.value("start", exact=True) == Fraction(2, 3)
    assert game.value("start") == pytest.approx(2 / 3)
    tossed = game.solve("start", after=[game.best_move("start")])
    assert [step.next for _, step in tossed.state.results] == ["heads", "start"]
    assert [move.step.next for move in tossed.moves] == ["heads", "start"]
    assert game.best_move("start", after="toss") is None
    assert game.table(["start"], exact=True)[0].exact == Fraction(2, 3)


def test_sums_misere_and_compiled_rules():
    coins = optiplay.game(take_two, impartial=True)
    assert optiplay.sum(coins, coins).best_move((3, 5)).next in [(2, 5), (3, 3)]
    assert coins.best_move(2, misere=True) == Step(1)
    assert coins.terminal(0, misere=True) == "win" and coins.terminal(0) is None
    assert optiplay.game(take_two, jit=True).solve(4).steps[0] == Step(3)


def test_a_row_knows_who_wins_endless_play():
    edges = {"a": ["b"], "b": [Step("a"), Step("end", gain=5)], "end": []}
    for winner, at_b in (("first", "end"), ("second", "a")):
        game = optiplay.game(edges.get, scored=True, endless_wins=winner)
        assert game.table(start="a")[1].best_move.next == at_b
    assert game.value("a") == -math.inf


def test_a_row_does_not_answer_for_other_data():
    takes = [1]
    game = optiplay.game(lambda n: [n - take for take in takes if take <= n])
    read, unread = game.table([3, 3])
    assert read.best_move == Step(2)
    takes[0] = 3
    assert read.best_move == Step(2)
    with pytest.raises(optiplay.Error, match="changed"):
        _ = unread.best_move


def test_answers_stay_plain_data():
    class Local:
        pass

    own = optiplay.game(take_two)
    odd = optiplay.game(lambda state: [0] if state else [])
    for answer in (own.solve(4), odd.solve(Local()), optiplay.solve("nim", [1, 2]), own.table([4])):
        assert json.loads(json.dumps(answer)) == answer
        for again in (pickle.loads(pickle.dumps(answer)), copy.deepcopy(answer)):
            assert (again, repr(again)) == (answer, repr(answer))
    assert pickle.loads(pickle.dumps(own.solve(4))).steps == own.solve(4).steps


@pytest.mark.parametrize(
    ("name", "position", "rules"),
    [
        ("stone-game", [5, 100, 1, 3], {"scored": True}),
        ("kalah:3,2", "", {"scored": True}),
        ("nim", [1, 2, 4], {}),
        ("tic-tac-toe", "", {}),
        ("dodgem:3", "", {}),
        ("pig:6", "", {"chance": True}),
    ],
)
def test_a_built_in_game_lends_its_rules(name, position, rules):
    built_in = optiplay.built_in(name)
    start = built_in.start(position)
    borrowed = optiplay.game(built_in.moves, terminal=built_in.terminal, **rules)
    assert borrowed.value(start) == pytest.approx(built_in.value(position))
    best = built_in.best_move(start)
    assert best in built_in.moves(start)
    assert built_in.solve(position, after=[best]).state == best.next
    assert optiplay.solve(name, best.next).position == repr(best.next)


def test_a_state_belongs_to_its_own_game():
    stones = optiplay.built_in("stone-game")
    short, long = stones.best_move([1, 2]).next, stones.best_move([7, 9, 30, 4]).next
    assert [stones.value(it) for it in (short, long, short)] == [1, -17, 1]
    assert stones.start([1, 2]) == stones.start([1, 2]) != stones.start([3, 4])
    for game in ("nim", "kalah:4,2"):
        for state in (short, optiplay.built_in("kalah:3,2").start()):
            with pytest.raises(optiplay.InputError, match="another game"):
                optiplay.solve(game, state)


def test_a_built_in_game_answers_as_if_each_question_were_its_first(tmp_path):
    questions = [
        lambda game: game.table(start=30, grundy=True),
        lambda game: game.solve(30, solver="retrograde"),
        lambda game: game.table(start=30),
        lambda game: game.solve(30, misere=True),
        lambda game: game.census(30, save=tmp_path / "table"),
        lambda game: game.solve(20, load=tmp_path / "table"),
        lambda game: game.table([3, 7]),
        lambda game: game.solve(30),
    ]
    kept = optiplay.built_in("subtraction:1,3,4")
    for ask in questions * 2:
        assert ask(kept) == ask(optiplay.built_in("subtraction:1,3,4"))


def test_a_built_in_game_keeps_its_graph_and_spares_its_file(tmp_path):
    path = tmp_path / "graph.txt"
    path.write_text("a -> b\nb -> c\n")
    graph = optiplay.built_in(f"graph:{path}")
    last = graph.best_move("b").next
    with pytest.raises(optiplay.InputError, match="save="):
        graph.census("a", save=path)
    path.write_text("x -> x\n")
    assert graph.outcomes(["a", "b", last]) == ["loss", "win", "loss"]
    with pytest.raises(optiplay.InputError, match="another game"):
        optiplay.solve(f"graph:{path}", last)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: optiplay.solve("stone-game", [1], misere=True), "misere="),
        (lambda: optiplay.solve("nim", 1, exact=True), "exact="),
        (lambda: optiplay.solve("nim", 1, load="x", solver="minimax"), "load= cannot"),
        (lambda: optiplay.solve("nim", 1, brief=True, whole_line=True), "whole_line="),
        (lambda: optiplay.solve("nim"), r'optiplay.solve\("nim", '),
        (lambda: optiplay.solve("nimm"), r"optiplay.games\(\)"),
        (lambda: optiplay.solve("nim", 1, counted=True, uncounted=True), "uncounted="),
        (lambda: optiplay.census("stone-game", [1], more=[[2]]), "more="),
        (lambda: optiplay.solve("dodgem:3", solver="minimax"), 'solver="retrograde"'),
        # The user's own text is left as it is.
        (lambda: optiplay.solve("nim", 3, after="--x-y"), '"--x-y"'),
    ],
)
def test_a_refusal_speaks_python(ask, words):
    with pytest.raises(optiplay.Error, match=words):
        ask()


def test_grundy_refuses_the_name_of_no_solver():
    coins = optiplay.game(lambda n: [n - k for k in (1, 2) if k <= n], impartial=True)
    assert coins.grundy(5, solver="minimax") == 2
    with pytest.raises(optiplay.InputError, match="nonsense"):
        coins.grundy(5, solver="nonsense")
