"""Stone Game IV (LeetCode 1510).

Try also: python -m optiplay explain examples/python/stone_game_iv.py 7
"""

from collections.abc import Iterator
from math import isqrt

import optiplay


@optiplay.game(impartial=True)
def squares(heap: int) -> Iterator[int]:
    """Take a square number of stones. Whoever cannot move loses."""
    for root in range(1, isqrt(heap) + 1):
        yield heap - root * root


if __name__ == "__main__":
    print("Lost heaps:", [heap for heap in range(40) if squares.outcome(heap) == "loss"])
    for row in squares.table(range(1, 10)):
        if row.outcome == "win" and row.best_move:
            print(f"From {row.state}, leave {row.best_move.next}.")
    # The built-in game is far quicker, and keeps its work too.
    print("Ten million stones:", optiplay.built_in("stone-game-iv").outcome(10**7))
