import os
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar, final

from ._records import Outcome
from ._rules import Definition

__all__ = [
    "VERSION",
    "Chance",
    "Picture",
    "Question",
    "Reading",
    "Server",
    "Session",
    "Snapshot",
    "Step",
    "ask_built_in",
    "command_line",
    "games",
    "write_whole",
]

_State_co = TypeVar("_State_co", covariant=True)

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
        gain: int = 0,
        again: bool = False,
        name: object = None,
    ) -> Self: ...
    @property
    def next(self) -> _State_co: ...
    @property
    def gain(self) -> int: ...
    @property
    def again(self) -> bool: ...
    @property
    def name(self) -> object: ...

@final
class Chance(Generic[_State_co]):
    """A move whose result is drawn at random. It needs `chance=True`.

    `results` are pairs of a weight, which is a positive integer, and a state or a `Step`.
    """

    def __new__(
        cls, results: Iterable[tuple[int, _State_co | Step[_State_co]]], name: object = None
    ) -> Self: ...
    @property
    def results(self) -> tuple[tuple[int, _State_co | Step[_State_co]], ...]: ...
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
        cls, arguments: Sequence[str], load: Callable[[str], Definition | None]
    ) -> Self: ...
    @property
    def url(self) -> str: ...
    def show(self) -> None: ...
    def close(self) -> None: ...

@final
class Question:
    def __new__(cls, arguments: Sequence[str]) -> Self: ...
    @property
    def engine_settings(self) -> tuple[int, bool, bool, float | None, bool, str | None]: ...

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
    def __new__(cls, definition: Definition, like: Question, usual: Question) -> Self: ...
    def outcome(self, state: object, limits: Question | None = None, /) -> Outcome: ...
    def outcomes(
        self, states: Iterable[object], limits: Question | None = None, /
    ) -> list[Outcome]: ...
    def grundy(self, state: object, limits: Question | None = None, /) -> int | None: ...
    def ask(self, question: Question, states: Iterable[Any], as_rows: bool) -> str: ...

def ask_built_in(question: Question, game: str, position: str) -> str: ...
def games() -> str: ...
def write_whole(path: str | os.PathLike[str], content: bytes) -> None: ...
def command_line(arguments: Sequence[str], load: Callable[[str], Definition | None]) -> int: ...
