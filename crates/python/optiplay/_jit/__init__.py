"""Compiling rules with Numba, into the C functions that the native module's `compiled.rs` calls."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numba
import numpy as np
from numba import types

from .._errors import InputError
from .._rules import Rules
from . import chance, steps, words
from .arithmetic import DeviationError
from .constants import jitted
from .idioms import Idioms

_WORDS = types.CPointer(types.int64)
_LISTING = types.int64(_WORDS, types.int64, _WORDS, types.int64)
_RAISED = -1
_MOST_RECORDS = 1 << 31
"""Compiled code cannot be interrupted, so an endless list must end by itself."""


@dataclass(frozen=True)
class Compiled:
    """The addresses of the functions, for states of `width` words."""

    width: int
    chance: bool
    moves: int
    terminal: int | None
    canonical: int | None
    parts: int | None
    owners: list["_Exported"]
    """The code lives as long as these do."""

    def why_it_raises(self, state: int | tuple[int, ...]) -> str:
        """Runs the functions again, this time so that their exception arrives."""
        given = np.array(state, dtype=np.int64, ndmin=1)
        out = np.zeros(self.width + 1, dtype=np.int64)
        for function in self.owners:
            try:
                if _run_through(function.listing, given, out) == _RAISED:
                    return f"the function from {function.place} lists states without end"
            except DeviationError as error:
                return str(error)
            except Exception as error:
                return f"the function from {function.place} raises {type(error).__name__}"
        return "they raise only at times"


@dataclass(frozen=True)
class _Exported:
    place: str
    listing: Any
    c_function: Any


@numba.njit
def _run_through(listing: Any, state: Any, out: Any) -> Any:
    return listing(state.ctypes, _MOST_RECORDS, out.ctypes, 0)


def compile_rules(rules: Rules, length: int | None, state: object) -> Compiled:
    """For tuples of this `length`, or for integers. `state` is one of them."""
    owners: list[_Exported] = []
    read = words.reader(length)
    write_state = words.state_writer(length)
    a_state = (0,) * length if length else 0

    def address(name: str, lister: Callable[..., Any], write: Any, *tries: Idioms) -> Any:
        if (function := getattr(rules, name)) is None:
            return None
        errors = []
        for idioms in tries or (None,):
            try:
                listing = numba.njit(_LISTING)(lister(jitted(function, {}, idioms), read, write))
                owners.append(_Exported(rules.place_of(name), listing, _as_c_function(listing)))
                return owners[-1].c_function.address
            except InputError:
                raise
            except Exception as error:  # Numba refuses with errors of many classes.
                errors.append(error)
        raise InputError(_complaint(function, state, errors[0])) from errors[0]

    # An empty list of moves must have the type of the others, which hold states or else steps.
    kinds = [words.as_state, steps.as_step]
    listed: tuple[Callable[..., Any], Any]
    if rules.chance:
        write_end = words.write_any_score if rules.scored else words.write_outcome_with_chance
        listed = (_list_with_chance, words.shape_checker(length))
        kinds.append(steps.as_rich_step)
    else:
        write_end = words.write_score if rules.scored else words.write_outcome
        listed = (_list_each, steps.move_writer(length))
    wrap = steps.as_step if rules.chance else steps.as_plain_step
    wrap_list = chance.as_rich_steps if rules.chance else None
    for_moves = [Idioms(a_state, kind, wrap, wrap_list) for kind in kinds]
    for_parts = Idioms(a_state, words.as_state, words.as_state)
    # In the order in which the engine calls them.
    return Compiled(
        width=length or 1,
        chance=rules.chance,
        canonical=address("canonical", _list_one, write_state),
        parts=address("parts", _list_each, write_state, for_parts),
        terminal=address("terminal", _list_one, write_end),
        moves=address("moves", *listed, *for_moves),
        owners=owners,
    )


def _list_each(function: Any, read: Any, write: Any) -> Any:
    def listing(state: Any, skip: int, out: Any, room: int) -> int:
        items = function(read(state))
        met = -skip
        for item in items:
            if 0 <= met < room:
                write(out, met, item)
            met += 1
            if met > room and words.may_be_left(items):
                break
            if met > _MOST_RECORDS:
                return _RAISED
        return max(met, 0)

    return listing


def _list_with_chance(function: Any, read: Any, of_shape: Any) -> Any:
    def listing(state: Any, skip: int, out: Any, room: int) -> int:
        met = -skip
        for item in function(read(state)):
            step = steps.as_rich_step(item)
            length = len(words.as_words(of_shape(step.next))) + chance.AFTER_STATE
            if 0 <= met < room:
                chance.write_record(out, met * length, step, 1)
            met += 1
            first = met * length
            for place in range(max(0, -first), min(len(step.results), room * length - first)):
                out[first + place] = step.results[place]
            met += len(step.results) // length
            if met > _MOST_RECORDS:
                return _RAISED
        return max(met, 0)

    return listing


def _list_one(function: Any, read: Any, write: Any) -> Any:
    def listing(state: Any, _skip: int, out: Any, _room: int) -> int:
        return write(out, 0, function(read(state)))  # type: ignore[no-any-return]

    return listing


def _as_c_function(listing: Any) -> Any:
    # A C function would print an exception and carry on.
    def guarded(state: Any, skip: int, out: Any, room: int) -> int:
        try:
            return listing(state, skip, out, room)  # type: ignore[no-any-return]
        except Exception:
            return _RAISED

    return numba.cfunc(_LISTING)(guarded)


def _complaint(function: Any, state: object, error: Exception) -> str:
    """Numba's message runs to pages, mostly about its own code and ours. This is its gist."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error) or repr(error))
    code = getattr(function, "py_func", function).__code__
    places = re.findall(r'^\s*File "(.*)", line (\d+):', text, re.MULTILINE)
    places += re.findall(r"Raised from (.*) \((\d+)\)", text)
    own = [place for place in places if not re.search(r"(numba|optiplay[/\\]_jit)[/\\]", place[0])]
    file, line = own[0] if own else (code.co_filename, code.co_firstlineno)
    lines = [
        it.strip() for it in text.splitlines() if it.strip() and not it.startswith("Failed in")
    ]
    ours = re.search(re.escape(words.MARK) + "(.*)", text)
    cause = ours[1] if ours else " ".join(lines[: 2 if lines[0].endswith(":") else 1])
    return f"Numba cannot compile line {line} of {file}, for the state {state!r}: {cause}"
