"""The data that one game's rules read, from one question to the next."""

import numbers
from collections.abc import Iterable
from typing import Any

from ._engine import Snapshot
from ._reach import Reach, slots_of
from ._references import package_of

_PLAIN = frozenset({int, str, bytes, type(None)})


class Data:
    """The native module compares `snapshot` before each question and after it, and calls this."""

    def __init__(self, functions: Iterable[object], is_constant: bool) -> None:
        self.snapshot = Snapshot()
        # The code that was compiled from these data, by the length of a state.
        self.compiled: dict[int | None, Any] = {}
        self._functions = list(functions)
        self._is_constant = is_constant
        self._from_states: dict[int, object] = {}
        self._reach: Reach | None = None
        self._places_at_first = 0

    @property
    def roots(self) -> list[object]:
        return [*self._functions, *self._from_states.values()]

    def forget(self) -> None:
        """Makes all that has been solved or compiled void."""
        self.snapshot.set_whole(False)
        self.snapshot.next_version()
        self.snapshot.clear()
        self.compiled, self._from_states, self._reach = {}, {}, None

    def start_afresh(self) -> None:
        self.forget()
        self._walk()

    def catch_up(self) -> None:
        """Takes up what the rules themselves have changed."""
        self.snapshot.set_whole(False)
        new = self.snapshot.refresh()
        # Places that are no longer reached are dropped only by a new walk.
        if new is None or not self._reach or len(self.snapshot) > 2 * self._places_at_first + 64:
            self._walk()
        else:
            self._add(new)

    def add_from_states(self, values: dict[int, object]) -> None:
        """Rules also reach data through their state, as `lambda board: board.moves()` does."""
        if not values.keys() <= self._from_states.keys():
            self._from_states.update(values)
            self._add(values.values())

    def _walk(self) -> None:
        self.snapshot.clear()
        if not self._is_constant:
            self._reach = Reach(self.snapshot, self._functions)
        self._add(self._from_states.values())
        self._places_at_first = len(self.snapshot)

    def _add(self, values: Iterable[object]) -> None:
        self.snapshot.set_whole(False)
        if self._reach:
            self._reach.add(values)
        self.snapshot.set_whole(True)


def survey(states: list[Any]) -> tuple[dict[int, object], frozenset[type]]:
    """What can change in some states, by identity: their classes, and their parts that are no
    values. Also the types in them that can pass for plain integers, texts or tuples."""
    changeable: dict[int, object] = {}
    lookalikes = set()
    met = set()
    while states:
        part = states.pop()
        kind: Any = type(part)
        if kind in _PLAIN or id(part) in met:
            continue
        met.add(id(part))
        if kind in (tuple, frozenset):
            states.extend(part)
        elif kind.__hash__ is None or kind.__hash__ is object.__hash__:
            changeable[id(part)] = part
        else:
            changeable[id(kind)] = kind
            if isinstance(part, numbers.Number | str | tuple) or package_of(kind) == "numpy":
                lookalikes.add(kind)
            if isinstance(part, tuple | frozenset):
                states.extend(part)
            elif not isinstance(part, numbers.Number):
                states.extend(getattr(part, "__dict__", {}).values())
                states.extend(getattr(part, name, None) for name in slots_of(kind))
    return changeable, frozenset(lookalikes)
