"""Games in which Left and Right have different moves."""

import functools
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeAlias, TypedDict, Unpack, overload

from ._engine import Step, Value
from ._game import Game, State, check_keywords
from ._options import Options
from ._records import Side
from ._rules import Definition, Rules, described

SideOptions: TypeAlias = Callable[[State, Side], Iterable[State | Step[State]]]


class PartisanGame(Game[State]):
    """A `Game` that `partisan` has made.

    Its states are positions, which do not say whose turn it is. Every question takes `first=`.
    """

    def value(self, state: State, **options: Unpack[Options]) -> Value:  # type: ignore[override]
        """Conway's value of the position. It is the same whoever moves first."""
        return self._session.conway_value(state, options)


class Keywords(TypedDict, total=False):
    """See `partisan`."""

    parts: Callable[[Any], Iterable[Hashable]] | None
    canonical: Callable[[Any], Hashable] | None
    show: Callable[[Any], object] | None
    read: Callable[[str], Hashable] | None
    picture: Callable[[Any], object] | None
    name: str


@overload
def partisan(options: SideOptions[State], **rules: Unpack[Keywords]) -> PartisanGame[State]: ...
@overload
def partisan(**rules: Unpack[Keywords]) -> Callable[[SideOptions[State]], PartisanGame[State]]: ...
def partisan(
    options: SideOptions[State] | None = None, **rules: Unpack[Keywords]
) -> PartisanGame[State] | Callable[[SideOptions[State]], PartisanGame[State]]:
    """Makes a `PartisanGame`. It is a decorator, with or without arguments.

    `options(position, side)` gives the positions that "left" or "right" can move to, or `Step`s
    that name those moves. Whoever cannot move loses, and no position may come again.

    parts: gives the independent parts of a position, whose values add up to its own.
    canonical: gives the one position that stands for all that are the same game for each side.
    show, read, picture, name: as for `game`.
    """
    check_keywords(rules, Keywords.__annotations__)
    if options is None:
        return lambda options: partisan(options, **rules)
    if not callable(options):
        raise TypeError(f"the rules must be a function of a position and a side, not {options!r}")
    own = Rules(
        moves=options,
        parts=rules.get("parts"),
        canonical=rules.get("canonical"),
        show=rules.get("show"),
        picture=rules.get("picture"),
        partisan=True,
    )
    name, words = described(options)
    name = str(rules.get("name", name))
    made = PartisanGame[State](Definition(name, words, (own,), None, False, rules.get("read")))
    functools.update_wrapper(made, options, updated=())  # type: ignore[arg-type]
    return made
