"""Patterns, whose code must hold beyond what they saw; plots; and heaps in bulk."""

import random
from functools import cache, reduce
from itertools import combinations, count, product
from math import gcd, isqrt
from operator import xor
from xml.etree import ElementTree

import numpy
import pytest

import optiplay


def boxes(size, heaps, least=0):
    return list(product(range(least, size), repeat=heaps))


def on_one_heap(moves):
    def of_heaps(heaps):
        for at, heap in enumerate(heaps):
            for left in moves(heap):
                yield (*heaps[:at], left, *heaps[at + 1 :])

    return of_heaps


def taking(*takes):
    return lambda n: [n - take for take in takes if take <= n]


nim = on_one_heap(range)


def wythoff(slack):
    def moves(s):
        yield from nim(s)
        for a in range(1, s[0] + 1):
            for b in range(max(1, a - slack + 1), min(s[1], a + slack - 1) + 1):
                yield s[0] - a, s[1] - b

    return moves


def euclid(s):
    small, large = sorted(s)
    return [(small, rest) for rest in range(large % small, large, small)] if small else []


def at_most(times):
    """A take is at most so many times the last."""
    return lambda s: [(s[0] - take, times * take) for take in range(1, min(s) + 1)]


def moore(s):
    pairs = combinations(range(len(s)), 2)
    sizes = (
        product(*(range(n + 1) if at in two else [n] for at, n in enumerate(s))) for two in pairs
    )
    return {after for some in sizes for after in some} - {s}


def staircase(s):
    for at, heap in enumerate(s):
        for moved in range(1, heap + 1):
            yield tuple(n - moved * (i == at) + moved * (i == at - 1) for i, n in enumerate(s))


def knight(s):
    steps = [(-2, 1), (-2, -1), (1, -2), (-1, -2)]
    return [(s[0] + a, s[1] + b) for a, b in steps if s[0] + a >= 0 and s[1] + b >= 0]


def split_one(s):
    return [(k, n - k) for n in s for k in range(1, n)]


def first_take(n):
    return n, n - 1


def case(name, moves, shown, more, words, **options):
    return pytest.param(moves, shown, more, words, options, id=name)


def heap_case(name, moves, words, least=0, **options):
    return case(name, moves, range(least, 600), range(least, 1500), words, **options)


GAMES = [
    heap_case("period", taking(1, 3, 4), "n is 0 or 2 modulo 7"),
    heap_case("period of values", taking(1, 2, 3), "n modulo 4", grundy=True),
    heap_case("preperiod", taking(2, 4, 7), "except", grundy=True),
    heap_case("long period", taking(1, 70), "modulo 71"),
    heap_case("misere", taking(1, 2), "n is 1 modulo 3", misere=True),
    heap_case("constant", range, "n is 0"),
    heap_case("rise", lambda n: range(n - 2), "floor(n / 3)", grundy=True),
    heap_case("odd takes", lambda n: range(n - 1, -1, -2), "n is even"),
    heap_case("half or less", lambda n: range((n + 1) // 2, n), "2 * t(k - 1) + 1", least=1),
    heap_case("its values", lambda n: range((n + 1) // 2, n), "odd part", grundy=True),
    heap_case("half or more", lambda n: range(n // 2 + 1) if n else [], "digits", grundy=True),
    heap_case("halve or lower", lambda n: [n - 1, n // 2] if n else [], "trailing zeros"),
    heap_case(
        "divisor",
        lambda n: [n - d for d in range(1, n + 1) if n % d == 0],
        "trailing zeros",
        least=1,
        grundy=True,
    ),
    heap_case(
        "divide",
        lambda n: [d for d in range(1, n) if n % d == 0],
        "prime factors",
        least=1,
        grundy=True,
    ),
    heap_case("Fibonacci", at_most(2), "t(k - 1) + t(k - 2)", least=2, start=first_take),
    heap_case("thrice", at_most(3), "t(k - 1) + t(k - 4)", least=2, start=first_take),
    case(
        "multiply up to n",
        lambda s: [(s[0] * k, s[1]) for k in (2, 3)] if s[0] < s[1] else [],
        range(2, 30000),
        range(2, 60000, 7),
        "number of terms",
        start=lambda n: (1, n),
    ),
    case("Nim", nim, boxes(16, 3), boxes(20, 3), "a XOR b XOR c is 0"),
    case("misere Nim", nim, boxes(16, 3), boxes(20, 3), "unless", misere=True),
    case("staircase", staircase, boxes(8, 3), boxes(10, 3), "a - c is 0"),
    case("Moore", moore, boxes(16, 3), boxes(18, 3), "(k, k, k)"),
    case("on four heaps", moore, boxes(8, 4), boxes(10, 4), "automaton"),
    case("sum", on_one_heap(taking(1, 2, 3)), boxes(16, 3), boxes(22, 3), "c is 0 modulo 4"),
    case(
        "its Grundy", on_one_heap(taking(1, 3, 4)), boxes(40, 2), boxes(60, 2), "f(a)", grundy=True
    ),
    case("Wythoff", wythoff(1), boxes(80, 2), boxes(120, 2), "sqrt(5)"),
    case("Fraenkel", wythoff(2), boxes(100, 2), boxes(130, 2), "floor(k * sqrt(2))"),
    case("Euclid", euclid, boxes(100, 2, 1), boxes(200, 2, 1), "(1 + sqrt(5)) / 2"),
    case("with zeros", euclid, boxes(100, 2), boxes(200, 2), "min(a, b) is 0"),
    case("residues", knight, boxes(30, 2), boxes(60, 2), "a is 0 or 1 modulo 4 and b is"),
    case("both odd", split_one, boxes(40, 2, 1), boxes(70, 2, 1), "odd"),
    case("their values", split_one, boxes(130, 2, 1), boxes(150, 2, 1), "OR", grundy=True),
    case(
        "a limit",
        lambda s: [(s[0] - take, s[1]) for take in range(1, min(s) + 1)],
        boxes(40, 2, 1),
        boxes(70, 2, 1),
        "a modulo (b + 1) is 0",
    ),
    case(
        "a difference",
        lambda s: [(x - 2 * i, y + i) for x, y in (s, s[::-1]) for i in range(1, x // 2 + 1)],
        boxes(30, 2),
        boxes(45, 2),
        "a - b is -1, 0 or 1",
    ),
    case(
        "Zeckendorf",
        at_most(2),
        boxes(100, 2, 1),
        boxes(150, 2, 1),
        "1 less than the smallest term",
    ),
]


def run(code, name):
    names = {}
    exec(code, names)
    return names[name]


@pytest.mark.parametrize(("moves", "shown", "more", "words", "options"), GAMES)
def test_the_code_holds_beyond_what_it_saw(moves, shown, more, words, options):
    game = optiplay.game(moves, impartial=True)
    pattern = game.pattern(shown, **options)
    assert pattern and not pattern.proved and pattern.checked == len(shown)
    assert words in pattern.statement

    states = list(map(options.get("start", lambda state: state), more))
    if options.get("grundy"):
        assert list(map(run(pattern.code, "grundy"), more)) == list(game.grundies(states))
    else:
        outcomes = game.outcomes(states, misere=options.get("misere", False))
        assert list(map(run(pattern.code, "lost"), more)) == [it == "loss" for it in outcomes]


@pytest.mark.parametrize(
    "is_lost",
    [
        lambda n: isqrt(n) ** 2 == n,
        lambda n: isqrt(8 * n + 1) ** 2 != 8 * n + 1,
        lambda n: n.bit_count() % 2 == 0,
        lambda n: n & 2 * n == 0,
        lambda n: any(isqrt(2 * k * k) == n for k in range(n + 1)),
        lambda n: n > 1 and all(n % d for d in range(2, isqrt(n) + 1)),
        lambda n: gcd(n, 210) == 1,
        lambda n: n < 20,
    ],
)
def test_sets_of_numbers(is_lost):
    game = optiplay.game(lambda n: [] if n < 0 or is_lost(n) else [-1])
    lost = run(game.pattern(range(1000)).code, "lost")
    assert all(lost(n) == is_lost(n) for n in range(3000))


def fibonacci_takes(n):
    return taking(1, 2, 3, 5, 8, 13, 21, 34, 55, 89)(n)


@pytest.mark.parametrize(
    ("moves", "ranges"),
    [
        (wythoff(1), [boxes(size, 2) for size in range(6, 20)]),
        (wythoff(3), [boxes(size, 2) for size in range(6, 20)]),
        (on_one_heap(taking(1, 4, 9, 16)), [boxes(size, 2) for size in range(6, 20)]),
        (fibonacci_takes, [range(123)]),
    ],
)
def test_a_small_range_does_not_mislead(moves, ranges):
    game = optiplay.game(moves, impartial=True)
    assert [game.pattern(states).code for states in ranges] == [None] * len(ranges)


def test_negative_states_and_tuples_of_one():
    game = optiplay.game(lambda s: [(s[0] - take,) for take in (1, 2) if s[0] - take >= -100])
    lost = run(game.pattern([(n,) for n in range(-100, 100)]).code, "lost")
    assert [n for n in range(-100, 200) if lost((n,))] == list(range(-100, 200, 3))


def test_no_pattern_says_what_was_tried():
    pattern = optiplay.pattern("stone-game-iv", range(500))
    assert not pattern and pattern.code is None and "a linear recurrence" in pattern.statement


@pytest.mark.parametrize(
    ("states", "words"),
    [
        ([], "at least one"),
        (["a"], "neither"),
        ([(1, 2), (1,)], "same shape"),
        ([2**70], "64 bits"),
    ],
)
def test_states_that_are_not_numbers(states, words):
    with pytest.raises(optiplay.InputError, match=words):
        optiplay.game(lambda _: []).pattern(states)


def test_a_proved_pattern_has_its_exceptions():
    pattern = optiplay.pattern("octal:0.77", grundy=True)
    grundy = run(pattern.code, "grundy")
    kayles = optiplay.built_in("octal:0.77")
    assert pattern.proved and list(map(grundy, range(300))) == list(kayles.grundies(range(300)))


def test_a_plot_is_small_and_keeps_a_name_as_text(tmp_path):
    game = optiplay.game(nim, name="<b>&", impartial=True)
    plot = game.plot(boxes(12, 2), grundy=True)
    plot.save(tmp_path / "plot.svg")
    assert "<b>&: Grundy values" in ElementTree.parse(tmp_path / "plot.svg").getroot().itertext()
    for million in [{"to": 10**6}, {"to": 10**6, "grundy": True}, {"position": [999, 999]}]:
        assert len(optiplay.plot("subtraction:1", **million)._repr_svg_()) < 2_000_000
    assert len(optiplay.plot("stone-game-iv", [999, 999], grundy=True)) < 2_000_000


@pytest.mark.parametrize("seed", range(30))
def test_largest_take_against_the_definition(seed):
    rng = random.Random(seed)
    largest = rng.randint(1, 6)
    takes = [rng.sample(range(1, n + 1), rng.randint(0, n)) for n in range(largest + 1)]
    above = rng.sample(range(1, largest + 1), rng.randint(1, largest))

    def moves(n):
        return [n - take for take in (takes[n] if n <= largest else above)]

    @cache
    def grundy(n):
        return next(value for value in count() if value not in set(map(grundy, moves(n))))

    game = optiplay.game(moves, largest_take=largest)
    truth = list(map(grundy, range(600)))
    assert list(game.grundies(range(600))) == truth
    found = game.period()
    first, length = found.preperiod, found.period
    assert found.proved and truth[first:-length] == truth[first + length :]
    assert first == 0 or truth[first - 1] != truth[first - 1 + length]
    assert game.grundy(10**15 * length + 500) == truth[500]
    assert game.pattern(range(50), grundy=True).proved and game.check(30)


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (taking(1, 5), "does not take from 1 to 3"),
        (lambda n: taking(1 + n % 2)(n), "same takes"),
        (lambda n: taking(1, 2 + (n > 5000))(n), "same takes"),
        (lambda n: [n - 2], "whole number"),
    ],
)
def test_a_false_largest_take_proves_nothing(moves, words):
    game = optiplay.game(moves, largest_take=3, terminal=lambda n: "loss" if n < 0 else None)
    assert words in game.check(20).broken.detail
    for question in (game.period, lambda: game.grundy(20), lambda: game.pattern(range(99))):
        with pytest.raises(optiplay.Error, match=words):
            question()


def test_grundies_are_an_array_in_the_order_asked():
    game = optiplay.game(taking(1, 2), impartial=True)
    values = game.grundies(iter([5, 0, 4]))
    assert list(values) == [2, 0, 1] and not numpy.asarray(values).flags.owndata
    assert list(game.grundies([])) == [] and list(game.grundies(range(4), misere=True)) == [
        1,
        0,
        2,
        1,
    ]
    assert list(optiplay.built_in("nim").grundies([2**64 - 1, (1, 2)])) == [2**64 - 1, 3]
    pairs = optiplay.sum(game, game).grundies(boxes(5, 2))
    assert list(pairs) == [reduce(xor, (n % 3 for n in pair)) for pair in boxes(5, 2)]
    with pytest.raises(optiplay.InputError, match="impartial"):
        optiplay.game(range).grundies([1])


def test_a_misere_sum_asks_each_part_for_its_moves_about_once():
    calls = []
    game = optiplay.game(lambda n: calls.append(n) or range(n), impartial=True, constant=True)
    heaps = optiplay.sum(*[game] * 6, misere=True)
    heaps.outcome((3, 2, 1, 3, 2, 1))
    heaps.outcome((3, 3, 3, 3, 3, 3))
    calls.clear()
    assert heaps.outcome((9, 8, 7, 6, 5, 5)) == "loss"
    assert len(calls) < 10


def test_a_misere_verdict_stands_where_a_draw_leaves_no_grundy_value():
    game = optiplay.game(range, impartial=True, terminal={0: "draw"}.get, misere=True)
    answer = game.solve(3)
    assert (answer.outcome, answer.misere_grundy) == ("draw", None)
