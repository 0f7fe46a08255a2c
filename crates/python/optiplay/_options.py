"""The keyword arguments of questions. The native module reads and checks them."""

import os
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Literal, TypedDict

from ._engine import Step


class Options(TypedDict, total=False):
    """What any question takes.

    memory: the budget, as bytes or as text such as "500M". By default, most of what is available.
    time_limit: in seconds.
    threads: for compiled and built-in games. By default, all cores.
    after: moves to play first, as names or as `Step`s.
    solver: the one solver to use, such as "retrograde".
    load: a table that `census` has saved, to answer from.
    no_symmetry: treat symmetric states as different.
    first: in a partisan game, who moves first: "left", by default, or "right".
    misere: reverse every end.
    endless_wins: endless play is a win for "first", who is to move, or for "second".
    tolerance: with chance, how far apart the proved bounds may be. By default, 1e-9.
    exact: with chance, or for `match` and `mistakes`, give each value as a `Fraction`.
    """

    memory: int | str | None
    time_limit: float | timedelta | None
    threads: int | None
    after: Sequence[object] | str | Step[Any]
    solver: str
    load: str | os.PathLike[str]
    no_symmetry: bool
    first: Literal["left", "right"] | None
    misere: bool
    endless_wins: Literal["first", "second"] | None
    tolerance: float | None
    exact: bool


class Hints(TypedDict, total=False):
    """What a built-in game takes to settle input that could mean two things.

    Each means what the command line's flag does, and a refusal names the one to give.
    """

    counted: bool
    uncounted: bool
    totals: bool
    index: bool
    no_thousands: bool
    padded: bool
    column: str | int | None
    skip_lines: int | None
    comments: bool
    encoding: str | None
    gain: str | None
    ignore: str | Sequence[str]
    first_node: int | None
    merge_names: bool
    exact_names: bool
    pairs: bool
    adjacency: bool


class Reading(Options, Hints, total=False):
    """What a question takes that names a built-in game."""


def take_hints(options: Any) -> dict[str, Any]:
    """Takes those of `Hints` out of some options."""
    return {name: options.pop(name) for name in Hints.__annotations__.keys() & options.keys()}
