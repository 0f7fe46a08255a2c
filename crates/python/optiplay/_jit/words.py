"""States, moves and ends as the 64-bit words that the engine reads and writes."""

from typing import Any, NamedTuple

import numba
from numba import types
from numba.core.datamodel import default_manager
from numba.core.errors import TypingError
from numba.extending import intrinsic, overload
from numba.np.unsafe.ndarray import to_fixed_tuple

from .._engine import Step

MARK = "optiplay: "
"""Tells our own complaints from the many of Numba's that surround them."""


class CompiledStep(NamedTuple):
    """It has no name: the engine asks the interpreted rules for those that it shows."""

    next: Any
    gain: int
    again: bool


def plain(kind: Any) -> Any:
    """The type of a value that is not `None`, and is no constant."""
    return types.unliteral(kind.type if isinstance(kind, types.Optional) else kind)


def is_integer(kind: Any) -> bool:
    return isinstance(kind, types.Integer | types.Boolean)


def _cast(kind: Any, wanted: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return context.cast(builder, values[0], signature.args[0], wanted)

    return wanted(kind), generate


@intrinsic
def as_state(_context: Any, kind: Any) -> Any:
    """Widens every integer, so that all steps of a function have one type."""
    if is_integer(kind):
        return _cast(kind, types.int64)
    if isinstance(kind, types.BaseTuple) and len(kind) and all(map(is_integer, kind)):
        return _cast(kind, types.UniTuple(types.int64, len(kind)))
    raise TypingError(f"{MARK}a state must be an integer or a tuple of integers, not {kind}")


@intrinsic
def _as_points(_context: Any, kind: Any) -> Any:
    if is_integer(plain(kind)):
        return _cast(kind, types.int64)
    raise TypingError(f"{MARK}a gain or a final score must be an integer, not {kind}")


@overload(Step)
def _step(next: Any, gain: Any = 0, again: Any = False, name: Any = None) -> Any:
    def step(next: Any, gain: Any = 0, again: Any = False, name: Any = None) -> Any:
        return CompiledStep(as_state(next), _as_points(gain), bool(again))

    return step


def as_step(item: Any) -> Any:
    """A plain state or a step, as a step. For compiled code only."""


@overload(as_step)
def _as_step_by_type(item: Any) -> Any:
    def of_step(item: Any) -> Any:
        return item

    def of_state(item: Any) -> Any:
        return CompiledStep(as_state(item), 0, False)

    return of_step if getattr(item, "instance_class", None) is CompiledStep else of_state


def reader(length: int | None) -> Any:
    """A compiled function from a pointer to the state there."""
    if length is None:
        return numba.njit(lambda words: words[0])
    return numba.njit(lambda words: to_fixed_tuple(numba.carray(words, length), length))


def writers(length: int | None) -> tuple[Any, Any]:
    """Compiled functions that write a state, and a move, as the record with some number.

    That of a state returns 1, which is how many records it makes.
    """
    width = length or 1

    @intrinsic
    def words_of(_context: Any, kind: Any) -> Any:
        if (len(kind) if isinstance(kind, types.BaseTuple) else None) != length:
            shape = f"a tuple of {length} integers" if length else "one integer"
            raise TypingError(f"{MARK}every state must be {shape}, as the first is, not {kind}")
        wanted = types.UniTuple(types.int64, width)

        def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            return values[0] if length else context.make_tuple(builder, wanted, values)

        return wanted(kind), generate

    def write_state(out: Any, number: int, state: Any) -> int:
        for place, word in enumerate(words_of(as_state(state))):
            out[number * width + place] = word
        return 1

    def write_move(out: Any, number: int, item: Any) -> None:
        step, first = as_step(item), number * (width + 2)
        for place, word in enumerate(words_of(step.next)):
            out[first + place] = word
        out[first + width] = step.gain
        out[first + width + 1] = step.again

    return numba.njit(write_state), numba.njit(write_move)


@numba.njit
def write_score(out: Any, number: int, end: Any) -> int:
    """Writes what `terminal` gave, and returns how many records that makes."""
    if end is None:
        return 0
    out[number] = _as_points(end)
    return 1


@numba.njit
def write_outcome(out: Any, number: int, end: Any) -> int:
    if end is None:
        return 0
    # Numba takes a string that may be `None` to differ from any other, so `!=` will not do.
    if not (end == "win" or end == "draw" or end == "loss"):
        raise ValueError
    out[number] = (end == "win") - (end == "loss")
    return 1


def may_be_left(items: Any) -> Any:
    """Whether a loop over `items` gains by stopping early. For compiled code only."""


@overload(may_be_left)
def _may_be_left_by_type(items: Any) -> Any:
    # Numba never frees the lists and arrays of a generator that has not run to its end.
    is_lazy = isinstance(items, types.RangeType) or (
        isinstance(items, types.Generator)
        and not any(default_manager[it].contains_nrt_meminfo() for it in items.state_types)
    )

    def answer(items: Any) -> Any:
        return is_lazy

    return answer
