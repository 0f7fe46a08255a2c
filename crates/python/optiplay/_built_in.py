"""The built-in games, which run at native speed.

A game is named as on the command line, such as "kalah:6,4". A position is the text that would be
typed there, a number, a list of piles, heaps or moves, or a state that the game has given.
`built_in` makes a `Game`, which keeps what it has solved. Each other function here asks one
question of a new one, and takes the options of both.
"""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Unpack

from . import _engine
from ._documents import Drawing, Explanation, Lesson
from ._explorer import Explorer, Serving, serve
from ._game import Game
from ._options import Hints, Options, Reading, take_hints
from ._positions import Position, as_typed
from ._records import Answer, Census, Listing, Match, Pattern, Period, Report, Side, Table
from ._strategy import Offered, Policy


@dataclass(frozen=True)
class _Name:
    """What a built-in game has in place of a `Definition`."""

    name: str
    hints: dict[str, Any]
    rules: tuple[()] = ()

    @property
    def flags(self) -> str:
        return repr((self.name, self.hints))

    def open(self) -> _engine.Session:
        return _engine.Session.built_in(self.name, self.hints)


class BuiltInGame(Game[Any]):
    """A `Game` that `built_in` has made."""

    _definition: _Name

    def __reduce__(self) -> tuple[Any, ...]:  # type: ignore[override]
        return BuiltInGame, (self._definition,)

    def start(self, position: Position = "", **options: Unpack[Options]) -> _engine.BuiltInState:
        """The state of the opening, or of a position."""
        return self._session.state(position, options)

    def explore(self, state: Position = "", **options: Unpack[Serving]) -> Explorer:
        """Serves a page on which to play and study this position, or any that is typed there."""
        own = self._definition
        return serve(own.name, as_typed(state), {**own.hints, **options})


def built_in(game: str, **hints: Unpack[Hints]) -> BuiltInGame:
    """A built-in game as a `Game`. Another game can borrow its `moves` and its `terminal`."""
    if not isinstance(game, str):
        raise TypeError(f"a built-in game is named by a string; ask {game!r} by its own methods")
    return BuiltInGame(_Name(game, dict(hints)))


def _opened(game: str, options: Any) -> tuple[BuiltInGame, Any]:
    """The game, and those of the options that are for its question."""
    return built_in(game, **take_hints(options)), options


def games() -> list[Listing]:
    """The built-in games, each with its rules and an example."""
    return list(map(Listing, _engine.games()))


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
    opened, rest = _opened(game, options)
    return opened.solve(
        position, brief=brief, outcome_only=outcome_only, whole_line=whole_line, **rest
    )


def value(game: str, position: Position = "", **options: Unpack[Reading]) -> _engine.Value:
    """Conway's value of a partisan position. An impartial one has a nimber."""
    opened, rest = _opened(game, options)
    return opened._session.conway_value(position, rest)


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
    if to is not None and as_typed(position):
        raise TypeError("table takes either a position, or to=")
    if isinstance(position, range):
        raise TypeError(
            f"{position!r} could be the table's rows or one position; "
            "give to= for the heaps up to a size, or a list for a position"
        )
    opened, rest = _opened(game, options)
    rows = opened._table((position,), rest, is_list=False, to=to, losing=losing, grundy=grundy)
    # The rows keep the game, which should not keep all that it has solved.
    opened.clear()
    return rows


def period(game: str, *, to: int | None = None, **options: Unpack[Reading]) -> Period:
    """The least period of a heap game's Grundy values, looking no further than the heap `to`."""
    opened, rest = _opened(game, options)
    return opened.period(to=to, **rest)


def _range(position: Position, to: int | None) -> dict[str, Any]:
    """A `range` or a list of tuples is some states, and anything else the largest heaps."""
    is_listed = isinstance(position, range) or (
        isinstance(position, list) and any(isinstance(state, tuple) for state in position)
    )
    if is_listed and to is not None:
        raise TypeError("give either some states, or to=")
    return {"states": position, "start": None} if is_listed else {"position": position, "to": to}


def pattern(
    game: str,
    position: Position = "",
    *,
    to: int | None = None,
    grundy: bool = False,
    **options: Unpack[Reading],
) -> Pattern:
    """The simplest rule for the lost heaps, or for their Grundy values.

    They are the heaps up `to` a size or up to those of a position, or else a `range` of them.
    """
    opened, rest = _opened(game, options)
    return Pattern._of(*opened._session.pattern(_range(position, to), rest, bool(grundy)))


def plot(
    game: str,
    position: Position = "",
    *,
    to: int | None = None,
    grundy: bool = False,
    **options: Unpack[Reading],
) -> Drawing:
    """The outcomes or the Grundy values of the same heaps as for `pattern`, as SVG."""
    opened, rest = _opened(game, options)
    return Drawing(opened._session.plot(_range(position, to), rest, bool(grundy)))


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
    opened, rest = _opened(game, options)
    starts = (position, *more)
    return Census._of(
        *opened._session.census(starts, rest, save, bool(histogram), bool(all), workdir)
    )


def check(
    game: str,
    position: Position = "",
    *,
    strategy: Offered | None = None,
    **options: Unpack[Reading],
) -> Report:
    """Tests the laws that the game's solvers rely on, or else verifies a `strategy`."""
    opened, rest = _opened(game, options)
    return opened.check(position, strategy=strategy, **rest)


def match(  # type: ignore[misc]
    game: str,
    position: Position = "",
    first: Policy | None = None,
    second: Policy | None = None,
    *,
    opener: Side | None = None,
    **options: Unpack[Reading],
) -> Match:
    """How play goes between two players, who need not be perfect. See `Game.match`."""
    opened, rest = _opened(game, options)
    return opened.match(position, first, second, opener=opener, **rest)


def explain(
    game: str, position: Position = "", *, depth: int = 1, **options: Unpack[Reading]
) -> Explanation:
    """Why the position has its value, in words, to `depth` levels of the proof."""
    opened, rest = _opened(game, options)
    return opened.explain(position, depth=depth, **rest)


def graph(
    game: str,
    position: Position = "",
    *,
    depth: int | None = None,
    format: Literal["svg", "dot"] = "svg",
    **options: Unpack[Reading],
) -> Drawing:
    """The solved game graph, `depth` moves deep, or as deep as stays readable."""
    opened, rest = _opened(game, options)
    return opened.graph(position, depth=depth, format=format, **rest)


def lesson(
    game: str,
    position: Position = "",
    *,
    title: str | None = None,
    values: Literal["outcomes", "grundy"] | None = None,
    hide_answers: bool = False,
    **options: Unpack[Reading],
) -> Lesson:
    """One HTML page with a game to play, the proof, the table, the graph and exercises."""
    opened, rest = _opened(game, options)
    return opened.lesson(position, title=title, values=values, hide_answers=hide_answers, **rest)


def course() -> Lesson:
    """A course on optimal play for beginners, as one HTML page that works offline."""
    return Lesson(_engine.course())


def explore(game: str = "", position: Position = "", **options: Unpack[Serving]) -> Explorer:
    """Serves a page on which to play and study any position of any built-in game."""
    return serve(game, as_typed(position), dict(options))


def play(
    game: str,
    position: Position = "",
    *,
    side: Literal["first", "second"] = "first",
    **options: Unpack[Reading],
) -> None:
    """Plays against you, through `print` and `input`."""
    opened, rest = _opened(game, options)
    opened.play(position, side=side, **rest)
