import os
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar, final

from ._records import Outcome, Seat
from ._rules import Definition

__all__ = [
    "VERSION",
    "BuiltInState",
    "Chance",
    "Picture",
    "Reading",
    "Server",
    "Session",
    "Snapshot",
    "Step",
    "Text",
    "command_line",
    "games",
    "write_whole",
]

_State = TypeVar("_State")
_State_co = TypeVar("_State_co", covariant=True)
_Options: TypeAlias = Mapping[str, object]
_Path: TypeAlias = str | os.PathLike[str]
_Real: TypeAlias = float | Fraction
_Printed: TypeAlias = tuple[dict[str, Any], Text]

VERSION: str

@final
class Step(Generic[_State_co]):
    """A move to the state `next`, on which the mover gains `gain` points.

    With `again`, the same player moves next. A move with no `name` is shown as its state. If `next`
    is a `Chance`, the mover gains the points and then rolls.
    """

    def __new__(
        cls,
        next: _State_co | Chance[_State_co],
        gain: _Real = 0,
        again: bool = False,
        name: object = None,
    ) -> Self: ...
    @property
    def next(self) -> _State_co: ...
    @property
    def gain(self) -> Any: ...
    @property
    def again(self) -> bool: ...
    @property
    def name(self) -> object: ...

@final
class Chance(Generic[_State_co]):
    """A move whose result is drawn at random. It needs `chance=True`.

    `results` are pairs of a weight, and a state or a `Step`. A weight is an integer, a `Fraction`
    or a float, and a result of weight 0 is left out.
    """

    def __new__(
        cls, results: Iterable[tuple[_Real, _State_co | Step[_State_co]]], name: object = None
    ) -> Self: ...
    @staticmethod
    def uniform(results: Iterable[_State | Step[_State]], name: object = None) -> Chance[_State]:
        """Each of the `results` is equally likely."""
    @property
    def results(self) -> tuple[tuple[_Real, _State_co | Step[_State_co]], ...]: ...
    @property
    def name(self) -> object: ...

@final
class Picture:
    """What a state looks like in lessons and the explorer."""

    @staticmethod
    def piles(
        piles: Iterable[object], left: Container[int] | None = None, *, caption: str = ""
    ) -> Picture: ...
    @staticmethod
    def heaps(heaps: int | Iterable[int], *, caption: str = "") -> Picture: ...
    @staticmethod
    def grid(
        rows: str | Iterable[Iterable[str]],
        *,
        players: Sequence[str] | None = None,
        mover: str | None = None,
        row_labels: Iterable[object] | None = None,
        column_labels: Iterable[object] | None = None,
        caption: str = "",
    ) -> Picture: ...
    @staticmethod
    def pits(
        mover: Sequence[int],
        opponent: Sequence[int],
        *,
        labels: Iterable[object] | None = None,
        caption: str = "",
    ) -> Picture: ...
    @staticmethod
    def race(
        goal: int, mover: int, opponent: int, *, at_stake: int = 0, caption: str = ""
    ) -> Picture: ...
    @staticmethod
    def tokens(tokens: Sequence[tuple[object, Iterable[object]]]) -> Picture: ...

@final
class Server:
    def __new__(
        cls,
        game: str | Definition,
        position: str,
        options: _Options,
        reading: _Options,
        host: str,
        port: object,
        hide_answers: bool,
    ) -> Self: ...
    @property
    def url(self) -> str: ...
    def show(self) -> None: ...
    def close(self) -> None: ...

@final
class BuiltInState:
    """A state of a built-in game. It is hashable, and any question of that game takes it."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Text: ...

@final
class Reading:
    ENTRY: ClassVar[Reading]
    ATTRIBUTE: ClassVar[Reading]
    ITEMS: ClassVar[Reading]
    SIZE: ClassVar[Reading]
    CALL: ClassVar[Reading]

@final
class Snapshot:
    def watch(self, reading: Reading, holder: object, key: object = None) -> list[object]: ...
    def refresh(self) -> list[object] | None: ...
    def contents(self) -> list[tuple[object, object, list[object]]]: ...
    def clear(self) -> None: ...
    def set_whole(self, is_whole: bool) -> None: ...
    def next_version(self) -> None: ...
    def __len__(self) -> int: ...

@final
class Session:
    def __new__(cls, definition: Definition) -> Self: ...
    @staticmethod
    def built_in(game: str, reading: _Options) -> Session: ...
    def version(self) -> int: ...
    def outcome(self, state: object, options: _Options) -> Outcome: ...
    def outcomes(self, states: Iterable[object], options: _Options) -> list[Outcome]: ...
    def value(self, state: object, options: _Options) -> int | float | Fraction: ...
    def grundy(self, state: object, options: _Options) -> int: ...
    def grundies(self, states: Iterable[object], options: _Options) -> tuple[bytes, bool]: ...
    def pattern(self, range: _Options, options: _Options, grundy: bool) -> _Printed: ...
    def plot(self, range: _Options, options: _Options, grundy: bool) -> str: ...
    def best_move(self, state: object, options: _Options) -> Step[Any] | None: ...
    def winning_moves(self, state: object, options: _Options) -> list[Step[Any]]: ...
    def strategy(self, state: object, options: _Options) -> tuple[str, dict[Any, Step[Any]]]: ...
    def state(self, position: object, options: _Options) -> BuiltInState: ...
    def moves(self, state: object, options: _Options) -> list[Step[Any]]: ...
    def terminal(self, state: object, options: _Options) -> Outcome | int | Fraction | None: ...
    def solve(
        self, state: object, options: _Options, brief: bool, outcome_only: bool, whole_line: bool
    ) -> tuple[_Printed, Any, list[Step[Any]], list[Step[Any]]]: ...
    def table(
        self,
        states: Iterable[object],
        options: _Options,
        is_list: bool,
        to: int | None,
        losing: bool,
        grundy: bool,
    ) -> list[tuple[dict[str, Any], Any, Seat | None]]: ...
    def census(
        self,
        starts: Iterable[object],
        options: _Options,
        save: _Path | None,
        histogram: bool,
        all: bool,
        workdir: _Path | None,
    ) -> _Printed: ...
    def check(self, state: object, options: _Options, strategy: object) -> _Printed: ...
    def play_match(
        self, state: object, options: _Options, first: object, second: object
    ) -> _Printed: ...
    def mistakes(
        self, states: Iterable[object], options: _Options, policy: object
    ) -> list[tuple[dict[str, Any], Any, Step[Any], Step[Any]]]: ...
    def period(self, options: _Options, to: int | None) -> _Printed: ...
    def explain(self, state: object, options: _Options, depth: int) -> Text: ...
    def graph(self, state: object, options: _Options, depth: int | None, format: str) -> str: ...
    def lesson(
        self, state: object, options: _Options, hide_answers: bool
    ) -> tuple[str, str | None]: ...
    def play(self, state: object, options: _Options, side: str) -> None: ...

def games() -> list[dict[str, Any]]: ...
def write_whole(path: str | os.PathLike[str], content: bytes) -> None: ...
def command_line(arguments: Sequence[str], load: Callable[[str], Definition | None]) -> int: ...
