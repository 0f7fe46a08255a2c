"""A game as the native module reads it."""

import ast
import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ._data import Data, survey
from ._engine import Chance, Session, Step
from ._errors import InputError, describe

if TYPE_CHECKING:
    from ._jit import Compiled

Function = Callable[[Any], Any]
_KINDS = ("chance", "solitaire", "minimize", "partisan")


@dataclass(frozen=True, eq=False)
class Rules:
    """The functions of one game that is not a sum."""

    moves: Callable[..., Iterable[Any]]
    """It takes a state and, in a partisan game, a side."""
    terminal: Function | None = None
    canonical: Function | None = None
    parts: Function | None = None
    bounds: Function | None = None
    promising_moves: Function | None = None
    show: Function | None = None
    picture: Function | None = None
    touches: Callable[[Any, Any], Iterable[tuple[int, int]] | None] | None = None
    scored: bool = False
    chance: bool = False
    solitaire: bool = False
    minimize: bool = False
    impartial: bool = False
    acyclic: bool = False
    largest_take: int | None = None
    jit: bool = False
    constant: bool = False
    partisan: bool = False

    @property
    def functions(self) -> list[object]:
        """Those that decide the values."""
        hints = filter(None, [self.bounds, self.promising_moves])
        return [self.moves, self.terminal, self.canonical, self.parts, *hints]

    @cached_property
    def data(self) -> Data:
        return Data(self.functions, self.constant)

    def has_heaps_in_tuples(self) -> bool:
        """Whether the state with one heap is `(heap,)`, as the rules cannot take the heap alone."""
        faults = []
        for state in (1, (1,)):
            try:
                if not (self.terminal and self.terminal(state) is not None):
                    next(iter(self.moves(state) or ()), None)
            except (TypeError, AttributeError, ValueError, LookupError) as fault:
                faults.append(describe(fault))
            else:
                return bool(faults)
        raise InputError(
            "the states of this game are not heaps, so give a position and not a range of them. "
            f"At the state 1 the rules raise {faults[0]}"
        )

    def place_of(self, function: str) -> str:
        """Where one of the functions begins."""
        code = inspect.unwrap(getattr(self, function)).__code__
        return f"line {code.co_firstlineno} of {code.co_filename}"

    @property
    def touched(self) -> Callable[[Any, str], list[tuple[int, int]] | None] | None:
        """`touches`, for a move that is given by its text."""
        return self._touched if self.touches else None

    def _touched(self, state: Any, text: str) -> list[tuple[int, int]] | None:
        for given in self.moves(state):
            if isinstance(given, Step) and isinstance(given.next, Chance) and given.name is None:
                given = given.next
            if isinstance(given, Step | Chance) and given.name is not None:
                move, shown = given.name, str(given.name)
            else:
                move = given.next if isinstance(given, Step) else given
                is_chance_node = isinstance(given, Chance)
                shown = "" if is_chance_node else str(self.show(move) if self.show else repr(move))
            if shown == text and self.touches:
                cells = self.touches(state, move)
                return None if cells is None else [(row, column) for row, column in cells]
        return None

    def compiled_for(self, state: Any) -> "Compiled":
        """The native code for states of this shape. It is kept until the data change."""
        try:
            from . import _jit
        except ModuleNotFoundError as missing:
            advice = "jit=True needs Numba: pip install numba"
            raise ModuleNotFoundError(advice, name=missing.name) from missing

        length = len(state) if isinstance(state, tuple) else None
        compiled: dict[int | None, Compiled] = self.data.compiled
        if length not in compiled:
            compiled[length] = _jit.compile_rules(self, length, state)
        return compiled[length]


@dataclass(frozen=True, eq=False)
class Definition:
    """One game, or a sum of some."""

    name: str
    words: str
    """The rules in words."""
    rules: tuple[Rules, ...]
    summands: tuple[int, ...] | None
    """For a sum, which of `rules` each part is played by."""
    misere: bool
    read: Callable[[str], Any] | None
    endless_wins: str | None = None

    @property
    def scored(self) -> bool:
        return self.rules[0].scored

    @property
    def chance(self) -> bool:
        return self.rules[0].chance

    @property
    def jit(self) -> bool:
        return all(rules.jit for rules in self.rules)

    @property
    def declares_laws(self) -> bool:
        return any(
            it.impartial or it.canonical or it.bounds or it.promising_moves for it in self.rules
        )

    @property
    def flags(self) -> str:
        """All that decides the values, besides the functions."""
        kinds = [it for it in _KINDS if getattr(self.rules[0], it)]
        return repr((self.summands, self.scored, self.misere, self.endless_wins, *kinds))

    def open(self) -> Session:
        return Session(self)

    def note_states(self, states: list[Any]) -> frozenset[type] | None:
        """Has the data watched that the states lead to. Returns `survey`'s word on their types."""
        changeable, lookalikes = survey(states)
        for rules in self.rules:
            rules.data.add_from_states(changeable)
        return lookalikes or None

    def read_state(self, text: str) -> Any:
        """A state as it is typed on the command line."""
        if self.read:
            try:
                return self.read(text)
            except ValueError as error:
                raise InputError(f"{text!r} is not a state of {self.name}: {error}") from error
        try:
            return ast.literal_eval(text)
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            raise InputError(
                f"{text!r} is not a Python literal; write a state such as 7, 0,4 or \"'ab'\", "
                "or give the game a function read"
            ) from None

    def fingerprint(self) -> str:
        """Text that changes with the rules."""
        from ._fingerprint import fingerprint

        roots = [root for rules in self.rules for root in rules.data.roots]
        return fingerprint([*roots, self.read, self.flags])


def described(function: object) -> tuple[str, str]:
    """The name of a game with these moves, and its rules in words."""
    name = getattr(function, "__name__", "") if inspect.isfunction(function) else ""
    words = inspect.getdoc(function) if name else None
    return (name if name.isidentifier() else "game"), " ".join((words or "").split())
