"""Kayles, a game that splits: a gap in a row of pins leaves two rows that never meet again."""

from collections.abc import Iterator

import optiplay

Rows = tuple[int, ...]


@optiplay.game(parts=lambda rows: [(row,) for row in rows], picture=optiplay.Picture.heaps)
def kayles(rows: Rows) -> Iterator[Rows]:
    """Knock down one pin, or two that stand side by side. Whoever cannot move loses."""
    for place, row in enumerate(rows):
        for fallen in (1, 2):
            for left in range((row - fallen) // 2 + 1):
                pieces = (piece for piece in (left, row - fallen - left) if piece)
                yield (*rows[:place], *pieces, *rows[place + 1 :])


if __name__ == "__main__":
    # Each length of row is solved once, however many rows a state has.
    print("Grundy values:", [kayles.grundy((row,)) for row in range(1, 13)])
    print(kayles.solve((70, 100, 171), brief=True))
    if step := kayles.best_move((70, 100, 171)):
        print("A winning move leaves", step.next)
