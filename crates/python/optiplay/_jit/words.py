"""States, moves and ends as the 64-bit words that the engine reads and writes."""

from typing import Any

import numba
from numba import types
from numba.core import cgutils
from numba.core.datamodel import default_manager
from numba.core.errors import TypingError
from numba.extending import intrinsic, overload
from numba.np.unsafe.ndarray import to_fixed_tuple

MARK = "optiplay: "
"""Tells our own complaints from the many of Numba's that surround them."""


def plain(kind: Any) -> Any:
    """The type of a value that is not `None`, and is no constant."""
    return types.unliteral(kind.type if isinstance(kind, types.Optional) else kind)


def is_integer(kind: Any) -> bool:
    return isinstance(kind, types.Integer | types.Boolean)


def _cast(kind: Any, wanted: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return context.cast(builder, values[0], signature.args[0], wanted)

    return wanted(kind), generate


def state_type(kind: Any) -> Any:
    """With every integer widened, so that all states have one type. `None` if it is no state."""
    if isinstance(kind, types.BaseTuple) and len(kind) and all(map(is_integer, kind)):
        return types.UniTuple(types.int64, len(kind))
    return types.int64 if is_integer(kind) else None


@intrinsic
def as_state(_context: Any, kind: Any) -> Any:
    if (state := state_type(kind)) is not None:
        return _cast(kind, state)
    raise TypingError(f"{MARK}a state must be an integer or a tuple of integers, not {kind}")


@intrinsic
def as_words(_context: Any, state: Any) -> Any:
    """A widened state as a tuple."""
    is_tuple = isinstance(state, types.BaseTuple)
    wanted = state if is_tuple else types.UniTuple(types.int64, 1)

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return values[0] if is_tuple else context.make_tuple(builder, wanted, values)

    return wanted(state), generate


@intrinsic
def as_word(_context: Any, kind: Any) -> Any:
    """A number as 64 bits, and whether they are those of a float."""
    is_float = plain(kind) == types.float64
    if not is_float and not is_integer(plain(kind)):
        raise TypingError(f"{MARK}points and weights must be integers or floats, not {kind}")
    wanted = types.Tuple([types.int64, types.boolean])

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        number = types.float64 if is_float else types.int64
        value = context.cast(builder, values[0], signature.args[0], number)
        word = builder.bitcast(value, context.get_value_type(types.int64))
        return context.make_tuple(
            builder, wanted, [word, cgutils.true_bit if is_float else cgutils.false_bit]
        )

    return wanted(kind), generate


@intrinsic
def _as_points(_context: Any, kind: Any) -> Any:
    if is_integer(plain(kind)):
        return _cast(kind, types.int64)
    raise TypingError(f"{MARK}without chance=True a final score must be an integer, not {kind}")


def reader(length: int | None) -> Any:
    """A compiled function from a pointer to the state there."""
    if length is None:
        return numba.njit(lambda words: words[0])
    return numba.njit(lambda words: to_fixed_tuple(numba.carray(words, length), length))


def shape_checker(length: int | None) -> Any:
    """A compiled function that passes on a widened state, if it has this shape."""

    def of_shape(_context: Any, kind: Any) -> Any:
        if (len(kind) if isinstance(kind, types.BaseTuple) else None) != length:
            shape = f"a tuple of {length} integers" if length else "one integer"
            raise TypingError(f"{MARK}every state must be {shape}, as the first is, not {kind}")
        return _cast(kind, kind)

    return intrinsic(of_shape)


def state_writer(length: int | None) -> Any:
    """A compiled function that writes a state as the record with some number, and returns 1."""
    width, of_shape = length or 1, shape_checker(length)

    def write_state(out: Any, number: int, state: Any) -> int:
        for place, word in enumerate(as_words(of_shape(as_state(state)))):
            out[number * width + place] = word
        return 1

    return numba.njit(write_state)


@numba.njit
def write_score(out: Any, number: int, end: Any) -> int:
    """Writes what `terminal` gave, and returns how many records that makes."""
    if end is None:
        return 0
    out[number] = _as_points(end)
    return 1


@numba.njit
def write_any_score(out: Any, _number: int, end: Any) -> int:
    """With chance, a second word says whether the first is a float."""
    if end is None:
        return 0
    word, is_float = as_word(end)
    out[0], out[1] = word, is_float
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


@numba.njit
def write_outcome_with_chance(out: Any, number: int, end: Any) -> int:
    out[1] = 0
    count: int = write_outcome(out, number, end)
    return count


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
