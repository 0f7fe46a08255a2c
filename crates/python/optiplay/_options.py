"""Keyword arguments as the flags of the command line, which checks them."""

import os
from collections.abc import Mapping, Sequence, Set
from datetime import timedelta
from functools import lru_cache
from typing import Literal, TypedDict

from ._engine import Question


class Options(TypedDict, total=False):
    """What any question takes.

    memory: the budget, as bytes or as text such as "500M". By default, most of what is available.
    time_limit: in seconds.
    threads: for compiled and built-in games. By default, all cores.
    after: moves to play first, by name.
    solver: the one solver to use, such as "retrograde".
    load: a table that `census` has saved, to answer from.
    no_symmetry: treat symmetric states as different.
    misere: reverse every end.
    endless_wins: endless play is a win for "first", who is to move, or for "second".
    tolerance: with chance, how far apart the proved bounds may be. By default, 1e-9.
    exact: with chance, also give each value as a `Fraction`.
    """

    memory: int | str | None
    time_limit: float | timedelta | None
    threads: int | None
    after: Sequence[object] | str
    solver: str
    load: str | os.PathLike[str]
    no_symmetry: bool
    misere: bool
    endless_wins: Literal["first", "second"] | None
    tolerance: float | None
    exact: bool


class Reading(Options, total=False):
    """What a question of a built-in game takes besides, to settle input that could mean two things.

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


def split_reading(options: Mapping[str, object]) -> tuple[dict[str, object], dict[str, object]]:
    """The options that any question takes, and a value for each that only `Reading` has."""
    given = dict(options)
    names = [name for name in Reading.__annotations__ if name not in Options.__annotations__]
    return given, {name: given.pop(name, None) for name in names}


def question(verb: str, options: Mapping[str, object], **own: object) -> Question:
    """A verb with the options that any question takes, and its `own`."""
    return _parsed((verb, *flags(options, **own)))


def flags(options: Mapping[str, object], **own: object) -> list[str]:
    if unknown := options.keys() - Options.__annotations__.keys():
        known = ", ".join([*own, *Options.__annotations__])
        raise TypeError(f"there is no option {min(unknown)}=; the options are {known}")
    return [flag for name, value in {**options, **own}.items() for flag in _flags(name, value)]


@lru_cache(maxsize=256)
def _parsed(arguments: tuple[str, ...]) -> Question:
    return Question(arguments)


def _flags(name: str, value: object) -> list[str]:
    flag = "--" + name.replace("_", "-")
    match value:
        case None | False:
            return []
        case True:
            return [flag]
        case timedelta():
            return [f"{flag}={value.total_seconds()}"]
        case os.PathLike():
            return [f"{flag}={os.fsdecode(value)}"]
        case list() | tuple():
            return [f"{flag}={item}" for item in value]
        case float() if value.is_integer():
            return [f"{flag}={int(value)}"]
        case Set() | Mapping():
            raise TypeError(f"{name}= cannot be a {type(value).__name__}")
        case _:
            return [f"{flag}={value}"]
