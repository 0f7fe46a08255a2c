"""Stone Game (LeetCode 877): take a pile from either end of a row, and keep its stones."""

from collections.abc import Iterator, Sequence

import optiplay
from optiplay import Game, Picture, Step

Row = tuple[int, int]
"""The piles that are left, as the ends of a slice."""


def stone_game(piles: Sequence[int], jit: bool = False) -> Game[Row]:
    @optiplay.game(scored=True, jit=jit, picture=lambda row: Picture.piles(piles, range(*row)))
    def stones(row: Row) -> Iterator[Step[Row]]:
        """Take the pile at either end. Whoever ends with more stones wins."""
        left, right = row
        if left < right:
            yield Step((left + 1, right), gain=piles[left], name="left")
            yield Step((left, right - 1), gain=piles[right - 1], name="right")

    return stones


stones = stone_game([5, 3, 4, 5])

if __name__ == "__main__":
    answer = stones.solve((0, 4))
    print(answer)
    for step in answer.steps:
        print(f"Take {step.gain} on the {step.name}, which leaves {step.next}.")
