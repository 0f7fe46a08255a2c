"""The speed and memory targets of the Python package. See docs/performance.md.

Each side runs in a process of its own, and they take turns. The time is that of the solving alone,
without imports and compiling. The memory is the peak of the whole process.
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from math import isqrt
from pathlib import Path
from typing import NamedTuple

import optiplay
from optiplay import Chance, Step

Work = Callable[[], int]
"""Solves, and returns a number that both sides must agree on."""

Cards = tuple[int, int, int]

PILES = random.Random(877).choices(range(1, 501), k=2000)
HEAPS = 100_000
PLANETS = 7000


def stones_by_cache() -> Work:
    sys.setrecursionlimit(10_000)
    piles = PILES

    @cache
    def lead(left: int, right: int) -> int:
        if left == right:
            return 0
        return max(piles[left] - lead(left + 1, right), piles[right - 1] - lead(left, right - 1))

    return lambda: lead(0, len(piles))


def stones_by_optiplay(jit: bool) -> Work:
    piles = PILES

    @optiplay.game(scored=True, jit=jit)
    def stones(row: tuple[int, int]) -> Iterator[Step[tuple[int, int]]]:
        left, right = row
        if left < right:
            yield Step((left + 1, right), gain=piles[left], name="left")
            yield Step((left, right - 1), gain=piles[right - 1], name="right")

    stones.solve((0, 0))
    return lambda: stones.solve((0, len(piles))).value or 0


def squares_by_list() -> Work:
    def count_losses() -> int:
        wins = [False] * (HEAPS + 1)
        for heap in range(HEAPS + 1):
            wins[heap] = any(not wins[heap - root * root] for root in range(1, isqrt(heap) + 1))
        return wins.count(False)

    return count_losses


def squares_by_optiplay(jit: bool, one_by_one: bool, constant: bool = False) -> Work:
    @optiplay.game(impartial=True, jit=jit, constant=constant)
    def squares(heap: int) -> Iterator[int]:
        for root in range(1, isqrt(heap) + 1):
            yield heap - root * root

    squares.outcome(0)
    if one_by_one:
        return lambda: [squares.outcome(heap) for heap in range(HEAPS + 1)].count("loss")
    return lambda: squares.outcomes(range(HEAPS + 1)).count("loss")


def grading(all_heaps: bool) -> Work:
    """A teacher marks 3,000 answers about the built-in game, or asks about the largest alone."""
    heaps = random.Random(1510).sample(range(10**7), 3000)
    largest = max(heaps)

    def grade() -> int:
        game = optiplay.built_in("stone-game-iv")
        values = {heap: game.value(heap) for heap in (heaps if all_heaps else [largest])}
        return int(values[largest])

    return grade


def three_takes(heap: int) -> list[int]:
    return [heap - take for take in (1, 3, 4) if take <= heap]


def grundies_by_loop() -> Work:
    def total() -> int:
        values: list[int] = []
        for heap in range(10**6 + 1):
            reached = {values[left] for left in three_takes(heap)}
            value = 0
            while value in reached:
                value += 1
            values.append(value)
        return sum(values)

    return total


def grundies_by_optiplay() -> Work:
    game = optiplay.game(three_takes, impartial=True)
    return lambda: sum(game.grundies(range(10**6 + 1)))


LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]


def notakto(board: int) -> list[int]:
    """Both players make crosses, and a board with three in a line is finished."""
    if any(board & line == line for line in LINES):
        return []
    return [board | 1 << square for square in range(9) if not board >> square & 1]


@cache
def least_image(board: int) -> int:
    images = []
    for _ in range(4):
        board = sum((board >> at & 1) << (at % 3 * 3 + 2 - at // 3) for at in range(9))
        images += [board, board >> 6 | board & 0o070 | (board & 7) << 6]
    return min(images)


def notakto_by_cache() -> Work:
    @cache
    def wins(boards: tuple[int, ...]) -> bool:
        for at, board in enumerate(boards):
            for after in notakto(board):
                alive = [least_image(after)] if notakto(after) else []
                if not wins(tuple(sorted([*boards[:at], *alive, *boards[at + 1 :]]))):
                    return True
        return not boards

    return lambda: int(wins((0,) * 4))


def notakto_by_optiplay() -> Work:
    board = optiplay.game(notakto, impartial=True, canonical=least_image)
    return lambda: int(optiplay.sum(*[board] * 4, misere=True).outcome((0,) * 4) == "win")


def berzerk_by_optiplay() -> Work:
    """Codeforces 787C, with the rules of `berzerk.rs`."""
    jumps = [[jump for jump in range(1, PLANETS) if jump != 1 + player] for player in (0, 1)]

    @optiplay.game(jit=True)
    def berzerk(state: tuple[int, int]) -> Iterator[tuple[int, int]]:
        planet, player = state
        if planet != 0:
            for jump in jumps[player]:
                yield (planet + jump) % PLANETS, 1 - player

    berzerk.outcome((0, 0))
    states = [(planet, player) for player in (0, 1) for planet in range(1, PLANETS)]
    return lambda: [row.outcome for row in berzerk.table(states)].count("win")


def berzerk_by_rust() -> Work:
    root = Path(__file__).parents[2]
    build = ["cargo", "bench", "--quiet", "--bench", "targets", "--no-run", "--message-format=json"]
    messages = subprocess.run(build, cwd=root, capture_output=True, check=True, text=True).stdout
    built = [json.loads(line) for line in messages.splitlines()]
    program = next(
        it["executable"] for it in built if it.get("target", {}).get("name") == "targets"
    )
    return lambda: int(
        subprocess.run([program, "--berzerk"], capture_output=True, check=True).stdout
    )


def cards_by_optiplay() -> Work:
    """Project Euler 640: roll two dice, and turn the card of either or of their sum."""

    @optiplay.game(solitaire=True, scored=True, minimize=True, chance=True, jit=True)
    def cards(state: Cards) -> Iterator[Cards | Chance[Cards]]:
        up, x, y = state
        if x:
            for card in (x, y, x + y):
                yield (up ^ 1 << card - 1, 0, 0)
        elif up:
            yield Chance.uniform(
                [Step((up, a, b), gain=1) for a in range(1, 7) for b in range(1, 7)]
            )

    cards.value((0, 0, 0))
    return lambda: round(1e6 * cards.value((4095, 0, 0)))


def cards_by_storm() -> Work:
    """The same states, built from a program and solved by Storm's default sound method."""
    import stormpy

    faces, cards = range(1, 7), range(1, 13)
    done = " & ".join(f"!up{card}" for card in cards)
    rolls = " + ".join(f"1/36:(x'={a})&(y'={b})" for a in faces for b in faces)
    turn = "[] x>0 & (x={0} | y={0} | x+y={0}) -> (up{0}'=!up{0})&(x'=0)&(y'=0);"
    lines = [
        "mdp module cards x:[0..6]; y:[0..6];",
        *(f"up{card}: bool init true;" for card in cards),
        f"[roll] x=0 & !({done}) -> {rolls};",
        *map(turn.format, cards),
        f'endmodule label "done" = x=0 & {done}; rewards [roll] true: 1; endrewards',
    ]
    with tempfile.NamedTemporaryFile("w") as file:
        print(*lines, sep="\n", file=file, flush=True)
        program = stormpy.parse_prism_program(file.name)
    formulas = stormpy.parse_properties('Rmin=? [F "done"]', program)
    sound = stormpy.environments.sound()
    # It is relative, and so comes to about 1e-9.
    sound.solver().min_max().precision = stormpy.Rational("1/50000000000")

    def solve() -> int:
        model = stormpy.build_model(program, formulas)
        result = stormpy.model_checking(
            model, formulas[0], environment=sound, only_initial_states=True
        )
        return round(1e6 * float(str(result[model.initial_states[0]]).split()[0]))

    return solve


class Case(NamedTuple):
    work: str
    ours: Callable[[], Work]
    rival: Callable[[], Work]
    speed: float
    """The least that the rival's time over optiplay's may be."""
    megabytes: Callable[[float], float] = lambda _: float("inf")
    """The most memory, given the rival's."""


IV = "Stone Game IV, who wins, heaps to 100,000"
CASES = [
    Case(
        "Stone Game, 2,000 piles",
        partial(stones_by_optiplay, False),
        stones_by_cache,
        1.25,
        lambda rival: rival / 2,
    ),
    Case(
        "Stone Game, 2,000 piles, compiled", partial(stones_by_optiplay, True), stones_by_cache, 8
    ),
    Case(IV, partial(squares_by_optiplay, False, False), squares_by_list, 1),
    Case(f"{IV}, one by one", partial(squares_by_optiplay, False, True), squares_by_list, 1 / 1.5),
    Case(f"{IV}, compiled", partial(squares_by_optiplay, True, False), squares_by_list, 5),
    Case(
        f"{IV}, compiled, one by one", partial(squares_by_optiplay, True, True), squares_by_list, 5
    ),
    Case(
        f"{IV}, one by one, beside constant=True",
        partial(squares_by_optiplay, False, True),
        partial(squares_by_optiplay, False, True, constant=True),
        1 / 1.1,
    ),
    Case(
        f"{IV}, compiled, one by one, beside constant=True",
        partial(squares_by_optiplay, True, True),
        partial(squares_by_optiplay, True, True, constant=True),
        1 / 1.1,
    ),
    Case(
        "Built-in Stone Game IV, 3,000 heaps, beside the largest alone",
        partial(grading, True),
        partial(grading, False),
        1 / 2,
    ),
    Case("Grundy values of 10^6 heaps", grundies_by_optiplay, grundies_by_loop, 1, lambda _: 100),
    Case("Misère sum of four Notakto boards", notakto_by_optiplay, notakto_by_cache, 1),
    Case("Codeforces 787C, compiled", berzerk_by_optiplay, berzerk_by_rust, 1 / 2, lambda _: 600),
    Case("Project Euler 640, compiled", cards_by_optiplay, cards_by_storm, 1),
]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    answer: int

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


def measure(number: int, side: str) -> Run:
    command = [sys.executable, __file__, "--run", str(number), side]
    return Run(*json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout))


def run_here(case: Case, side: str) -> None:
    work = case.ours() if side == "ours" else case.rival()
    started = time.perf_counter()
    answer = work()
    seconds = time.perf_counter() - started
    peak = max(
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(json.dumps([seconds, peak * 1024 / 1e6, answer]))


def compare(number: int, case: Case) -> bool:
    """Prints the case's row, and returns whether its targets are met."""
    runs = [(measure(number, "ours"), measure(number, "rival")) for _ in range(5)]
    if len({run.answer for pair in runs for run in pair}) != 1:
        raise SystemExit(f"{case.work}: the answers differ: {runs!r}")
    ours, rival = (min(side) for side in zip(*runs, strict=True))
    speed = rival.seconds / ours.seconds
    met: bool = speed >= case.speed and ours.megabytes <= case.megabytes(rival.megabytes)
    cells = [case.work, ours, rival, f"{speed:.2f}x", f"{case.speed:.2f}x"]
    print("", *cells, "met" if met else "MISSED", "", sep=" | ")
    return met


def main(words: list[str]) -> int:
    if words[:1] == ["--run"]:
        run_here(CASES[int(words[1])], words[2])
        return 0
    print("| Work | optiplay | Rival | Speed | Target | |\n|---|---|---|---|---|---|")
    chosen = [it for it in enumerate(CASES) if all(word in it[1].work for word in words)]
    missed = [case for number, case in chosen if not compare(number, case)]
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
