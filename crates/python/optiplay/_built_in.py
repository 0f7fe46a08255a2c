"""The verbs on the built-in games, which run at native speed.

A game is named as on the command line, such as "kalah:6,4". A position is the text that would be
typed there, a number, or a list of piles, heaps or moves. Each question is solved afresh, and takes
the options of a `Game`'s questions, and those that say how to read its input.
"""

import os
from collections.abc import Iterable, Set
from typing import Literal, SupportsIndex, TypeAlias, Unpack

from . import _engine
from ._documents import Drawing, Explanation, Lesson
from ._explorer import Explorer, Serving, serve
from ._options import Reading, question, split_reading
from ._records import Answer, Census, Listing, Period, Report, Table, read_lines

Position: TypeAlias = "str | SupportsIndex | Iterable[Position]"


def games() -> list[Listing]:
    """The built-in games, each with its rules and an example."""
    return list(map(Listing, read_lines(_engine.games())))


def solve(
    game: str,
    position: Position = "",
    *,
    brief: bool = False,
    outcome_only: bool = False,
    whole_line: bool = False,
    **options: Unpack[Reading],
) -> Answer:
    """Who wins and by how much, the value of every move, and the best line."""
    asked = _question(
        "solve", options, brief=brief, outcome_only=outcome_only, whole_line=whole_line
    )
    return Answer._read(_ask(asked, game, position))


def table(
    game: str,
    position: Position = "",
    *,
    to: int | None = None,
    losing: bool = False,
    grundy: bool = False,
    **options: Unpack[Reading],
) -> Table:
    """The values of a whole range: the heaps up `to` a size, or the table of a position."""
    if to is not None and _typed(position):
        raise TypeError("table takes either a position, or to=")
    if isinstance(position, range):
        raise TypeError(
            f"{position!r} could be the table's rows or one position; "
            "give to= for the heaps up to a size, or a list for a position"
        )
    asked = _question("table", options, to=to, losing=losing, grundy=grundy)
    return Table._read(_ask(asked, game, position))


def period(game: str, *, to: int | None = None, **options: Unpack[Reading]) -> Period:
    """The least period of a heap game's Grundy values, looking no further than the heap `to`."""
    return Period._read(_ask(_question("period", options, to=to), game, ""))


def census(
    game: str,
    position: Position = "",
    *,
    save: str | os.PathLike[str] | None = None,
    histogram: bool = False,
    all: bool = False,
    more: Iterable[Position] = (),
    workdir: str | os.PathLike[str] | None = None,
    **options: Unpack[Reading],
) -> Census:
    """Counts the positions that this one and any `more` reach, or else `all` that can be listed.

    `save` writes their table, for `load`. `histogram` adds the counts by remoteness or by value.
    `workdir` keeps the work in that folder, from which the same call goes on after a stop.
    """
    if isinstance(more, str):
        raise TypeError(f"more= is a list of positions; write more=[{more!r}]")
    starts = {"from": list(map(_typed, more)), "workdir": workdir}
    asked = _question("census", options, save=save, histogram=histogram, all=all, **starts)
    return Census._read(_ask(asked, game, position))


def check(game: str, position: Position = "", **options: Unpack[Reading]) -> Report:
    """Tests the laws that the game's solvers rely on."""
    return Report._read(_ask(_question("check", options), game, position))


def explain(
    game: str, position: Position = "", *, depth: int = 1, **options: Unpack[Reading]
) -> Explanation:
    """Why the position has its value, in words, to `depth` levels of the proof."""
    asked = _question("explain", options, depth=depth)
    return Explanation._read(_ask(asked, game, position), "text")


def graph(
    game: str,
    position: Position = "",
    *,
    depth: int | None = None,
    format: Literal["svg", "dot"] = "svg",
    **options: Unpack[Reading],
) -> Drawing:
    """The solved game graph, `depth` moves deep, or as deep as stays readable."""
    asked = _question("graph", options, depth=depth, format=format)
    return Drawing._read(_ask(asked, game, position), format)


def lesson(
    game: str, position: Position = "", *, hide_answers: bool = False, **options: Unpack[Reading]
) -> Lesson:
    """One HTML page with a game to play, the proof, the table, the graph and exercises."""
    asked = _question("lesson", options, hide_answers=hide_answers)
    return Lesson._read(_ask(asked, game, position), "html")


def explore(game: str = "", position: Position = "", **options: Unpack[Serving]) -> Explorer:
    """Serves a page on which to play and study any position of any built-in game."""
    return serve(game, _typed(position), None, options)


def play(
    game: str,
    position: Position = "",
    *,
    side: Literal["first", "second"] = "first",
    **options: Unpack[Reading],
) -> None:
    """Plays against you, through `print` and `input`."""
    _ask(_question("play", options, side=side), game, position)


def _question(verb: str, options: Reading, **own: object) -> _engine.Question:
    common, reading = split_reading(options)
    return question(verb, common, **own, **reading)


def _ask(asked: _engine.Question, game: str, position: Position) -> str:
    if not isinstance(game, str):
        raise TypeError(f"a built-in game is named by a string; ask {game!r} by its own methods")
    return _engine.ask_built_in(asked, game, _typed(position))


def _typed(position: Position) -> str:
    """The position as it would be typed. An empty list is none."""
    text = _written(position)
    return "" if text == "[]" else text


def _written(position: Position) -> str:
    if hasattr(position, "tolist"):
        position = position.tolist()
    if isinstance(position, Set | bytes | bytearray) or hasattr(position, "keys"):
        kind = type(position).__name__
        raise TypeError(f"a position is a text, a number or a list, and a {kind} is none of them")
    if isinstance(position, str) or not isinstance(position, Iterable):
        return str(position)
    return f"[{', '.join(map(_written, position))}]"
