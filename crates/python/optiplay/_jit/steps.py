"""`Step` in compiled code. It has no name: the engine asks the interpreted rules for those.

A state can stand where a step does, and a plain step where a rich one does. So one list may hold
all three, as it may in Python.
"""

from typing import Any

import numba
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import lower_cast
from numba.core.typeconv import Conversion
from numba.extending import intrinsic, make_attribute_wrapper, models, overload, register_model

from .._engine import Step
from .words import MARK, as_state, as_word, as_words, is_integer, plain, shape_checker, state_type


class StepType(types.Type):  # type: ignore[misc]
    """A rich step is for a game of chance. Its gain may be the bits of a float, and it may lead to
    a `Chance`, whose `results` are the records that the engine reads."""

    def __init__(self, state: Any, is_rich: bool) -> None:
        self.state = state
        self.is_rich = is_rich
        self.members = [("next", state), ("gain", types.int64), ("again", types.boolean)]
        if is_rich:
            self.members += [("is_float", types.boolean), ("results", types.int64[::1])]
        super().__init__(name=f"{'Chance or ' if is_rich else ''}Step to {state}")

    def unify(self, _context: Any, other: Any) -> Any:
        other = _step_type(other)
        if other is None or other.state != self.state:
            return None
        return StepType(self.state, self.is_rich or other.is_rich)

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if self.unify(context, other) == self else None


def _step_type(kind: Any) -> StepType | None:
    if isinstance(kind, StepType):
        return kind
    state = state_type(kind)
    return None if state is None else StepType(state, False)


@register_model(StepType)
class _Model(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: StepType) -> None:
        super().__init__(manager, kind, kind.members)


for _name in ("next", "gain", "again", "is_float", "results"):
    make_attribute_wrapper(StepType, _name, _name)


def _widen(context: Any, builder: Any, given: Any, wanted: StepType, value: Any) -> Any:
    """The members that it lacks are 0, which for an array is an empty one."""
    step = cgutils.create_struct_proxy(wanted)(context, builder)
    if isinstance(given, StepType):
        narrow = cgutils.create_struct_proxy(given)(context, builder, value)
        for name, _ in given.members:
            setattr(step, name, getattr(narrow, name))
    else:
        step.next = context.cast(builder, value, given, wanted.state)
    return step._getvalue()


for _kind in (StepType, types.BaseTuple, types.Integer, types.Boolean):
    lower_cast(_kind, StepType)(_widen)


def _converter(is_rich: bool | None) -> Any:
    """With `None`, a step stays as rich as it is."""

    def convert(_context: Any, kind: Any) -> Any:
        own = _step_type(plain(kind))
        if own is None:
            raise TypingError(
                f"{MARK}a state must be an integer or a tuple of integers, not {kind}"
            )
        if own.is_rich and is_rich is False:
            raise TypingError(
                f"{MARK}without chance=True a gain must be an integer, and no move is a Chance"
            )
        wanted = StepType(own.state, is_rich or own.is_rich)

        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            step = context.cast(builder, values[0], signature.args[0], wanted)
            context.nrt.incref(builder, wanted, step)
            return step

        return wanted(kind), generate

    return intrinsic(convert)


as_step = _converter(is_rich=None)
as_plain_step = _converter(is_rich=False)
as_rich_step = _converter(is_rich=True)


@intrinsic
def make_step(_context: Any, members: Any) -> Any:
    """From a tuple of the three members of a plain step, or the five of a rich one."""
    wanted = StepType(members[0], len(members) > 3)

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        step = cgutils.create_struct_proxy(wanted)(context, builder)
        given = zip(members, cgutils.unpack_tuple(builder, values[0]), strict=True)
        for (name, kind), (own, value) in zip(wanted.members, given, strict=True):
            setattr(step, name, context.cast(builder, value, own, kind))
        context.nrt.incref(builder, wanted, step._getvalue())
        return step._getvalue()

    return wanted(members), generate


@overload(Step)
def _step(next: Any, gain: Any = 0, again: Any = False, name: Any = None) -> Any:
    def whole(next: Any, gain: Any = 0, again: Any = False, name: Any = None) -> Any:
        return make_step((as_state(next), as_word(gain)[0], bool(again)))

    def rich(next: Any, gain: Any = 0, again: Any = False, name: Any = None) -> Any:
        to = as_rich_step(next)
        # A `Chance` is a rich step too, but no other may stand for a state.
        if len(to.results) == 0 and is_step:
            raise TypeError
        word, is_float = as_word(gain)
        return make_step((to.next, word, bool(again), is_float, to.results))

    is_step = isinstance(next, StepType)
    is_whole = isinstance(gain, int | types.Omitted) or is_integer(plain(gain))
    return whole if is_whole and not is_step else rich


def move_writer(length: int | None) -> Any:
    """A compiled function that writes a move of a game without chance as the record with some
    number: the next state, the gain, and 1 for an extra turn."""
    width, of_shape = length or 1, shape_checker(length)

    def write_move(out: Any, number: int, item: Any) -> None:
        step, first = as_plain_step(item), number * (width + 2)
        for place, word in enumerate(as_words(of_shape(step.next))):
            out[first + place] = word
        out[first + width] = step.gain
        out[first + width + 1] = step.again

    return numba.njit(write_move)
