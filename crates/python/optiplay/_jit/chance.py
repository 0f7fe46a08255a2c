"""`Chance` in compiled code, as the records that the native module's `rules/dice.rs` reads.

A record is the next state, the gain, some flags, the weight, and how many records follow for it.
"""

from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import overload, overload_attribute

from .._engine import Chance
from .steps import as_rich_step, make_step
from .words import as_word, as_words

AFTER_STATE = 4
"""The words of a record that follow its state."""


@numba.njit
def write_record(out: Any, first: int, step: Any, weight: Any) -> int:
    """Returns its length."""
    state = as_words(step.next)
    for place, word in enumerate(state):
        out[first + place] = word
    length, after = len(state) + AFTER_STATE, first + len(state)
    word, is_float = as_word(weight)
    out[after] = step.gain
    out[after + 1] = step.again + 2 * step.is_float + 4 * is_float + 8 * (len(step.results) > 0)
    out[after + 2] = word
    out[after + 3] = len(step.results) // length
    return length


@overload(Chance)
def _chance(results: Any, name: Any = None) -> Any:
    def chance(results: Any, name: Any = None) -> Any:
        pairs = [(weight, as_rich_step(result)) for weight, result in results]
        if len(pairs) == 0:
            raise ValueError
        any_state = pairs[0][1].next
        size = len(pairs) * (len(as_words(any_state)) + AFTER_STATE)
        for _, step in pairs:
            size += len(step.results)
        records, end = np.empty(size, np.int64), 0
        for weight, step in pairs:
            end += write_record(records, end, step, weight)
            for word in step.results:
                records[end] = word
                end += 1
        return make_step((any_state, 0, False, False, records))

    return chance


@numba.njit
def _uniform(results: Any, name: Any = None) -> Any:
    return Chance([(1, result) for result in results])


@overload_attribute(types.Function, "uniform")
def _uniform_of(owner: Any) -> Any:
    def uniform_of(owner: Any) -> Any:
        return _uniform

    return uniform_of if owner.typing_key is Chance else None


@numba.njit
def as_rich_steps(moves: Any) -> Any:
    return [as_rich_step(move) for move in moves]
