"""A long list of lists of different lengths, such as a graph's, as a constant of compiled code."""

import operator
from typing import Any

import numpy as np
from numba import typeof, types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.extending import make_attribute_wrapper, models, overload, register_model, typeof_impl

from .lists import ListArray


class Ragged:
    """Row `n` is `values[starts[n]:starts[n + 1]]`. It has an index and a length, no more."""

    def __init__(self, rows: list[Any]) -> None:
        self.starts = np.cumsum([0, *map(len, rows)], dtype=np.int64)
        self.values = np.concatenate([row for row in rows if len(row)] or rows).view(ListArray)
        self.starts.flags.writeable = self.values.flags.writeable = False


class RaggedType(types.Type):  # type: ignore[misc]
    def __init__(self, ragged: Ragged) -> None:
        self.members = [("starts", typeof(ragged.starts)), ("values", typeof(ragged.values))]
        super().__init__(name=f"list of lists of {ragged.values.dtype}")


class RaggedModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: RaggedType) -> None:
        super().__init__(manager, kind, kind.members)


def _constant(context: Any, builder: Any, kind: RaggedType, ragged: Ragged) -> Any:
    struct = cgutils.create_struct_proxy(kind)(context, builder)
    for name, member in kind.members:
        setattr(struct, name, context.make_constant_array(builder, member, getattr(ragged, name)))
    return struct._getvalue()


typeof_impl.register(Ragged)(lambda ragged, _context: RaggedType(ragged))
register_model(RaggedType)(RaggedModel)
lower_constant(RaggedType)(_constant)
make_attribute_wrapper(RaggedType, "starts", "starts")
make_attribute_wrapper(RaggedType, "values", "values")


@overload(len)
def _length(rows: Any) -> Any:
    def length(rows: Any) -> Any:
        return len(rows.starts) - 1

    return length if isinstance(rows, RaggedType) else None


@overload(operator.getitem)
def _row(rows: Any, number: Any) -> Any:
    def row(rows: Any, number: Any) -> Any:
        place = number + len(rows) if number < 0 else number
        if not 0 <= place < len(rows):
            raise IndexError
        return rows.values[rows.starts[place] : rows.starts[place + 1]]

    return row if isinstance(rows, RaggedType) and isinstance(number, types.Integer) else None
