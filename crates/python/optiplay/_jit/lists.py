"""Lists and sets as constants of compiled code: arrays, of a type that NumPy's operators spare."""

import operator
from typing import Any

import numpy as np
from numba import from_dtype, types
from numba.core.errors import TypingError
from numba.extending import models, overload, register_model, typeof_impl

from .words import MARK, plain


class ListArray(np.ndarray[Any, Any]):
    """The numbers of a list, a set or the like."""


class ListType(types.Array):  # type: ignore[misc]
    """Rows and slices keep this type."""

    def copy(self, *arguments: Any, **keywords: Any) -> Any:
        return _as_list(super().copy(*arguments, **keywords))

    def unify(self, context: Any, other: Any) -> Any:
        common = super().unify(context, other)
        return None if common is None else _as_list(common)


def _as_list(array: Any) -> ListType:
    return ListType(array.dtype, array.ndim, array.layout, readonly=not array.mutable)


register_model(ListType)(models.ArrayModel)
typeof_impl.register(ListArray)(
    lambda array, _context: ListType(from_dtype(array.dtype), array.ndim, "C", readonly=True)
)


@overload(operator.not_)
def _is_empty(items: Any) -> Any:
    def is_empty(items: Any) -> Any:
        return len(items) == 0

    return is_empty if isinstance(items, ListType) else None


def refuse_operator(expr: Any, types_by_name: Any) -> None:
    """On an array, `+`, `|`, `==` and the rest would act on each item."""
    if getattr(expr, "op", None) not in ("unary", "binop", "inplace_binop"):
        return
    for variable in expr.list_vars():
        kind = plain(types_by_name[variable.name])
        if isinstance(kind, ListType) and not _means_the_same(expr.fn, kind):
            raise TypingError(
                f"{MARK}an operator cannot take a whole list or set that the rules refer to; "
                "loop over its items, or work the result out beforehand",
                loc=expr.loc,
            )


def _means_the_same(function: Any, kind: ListType) -> bool:
    is_search = function is operator.contains and kind.ndim == 1
    return is_search or function is operator.not_
