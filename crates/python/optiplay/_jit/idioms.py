"""Two ways of writing rules that Numba cannot type, rewritten before it tries.

`return []` has no type of item, and a generator may not yield both plain states and `Step`s.
"""

from typing import Any

import numba
from numba.core import ir


class Idioms:
    """An empty result becomes a list of the likes of `convert(state)`. `wrap` gets all that is
    yielded, and `wrap_list` any list that is returned."""

    def __init__(self, state: Any, convert: Any, wrap: Any, wrap_list: Any = None) -> None:
        self.nothing = numba.njit(lambda: [convert(state)][:0])
        self.wrap = wrap
        self.wrap_list = wrap_list

    def rewrite(self, function: Any) -> None:
        statements = [it for block in function.blocks.values() for it in block.body]
        for block in function.blocks.values():
            for statement in list(block.find_insts(ir.Assign)):
                value = statement.value
                if isinstance(value, ir.Yield):
                    value.value = call_before(statement, block, self.wrap, [value.value])
                elif _is_empty_list(value) and _is_only_returned(statement.target, statements):
                    statement.value = call_before(statement, block, self.nothing, [])
        if self.wrap_list and not function.is_generator:
            self._wrap_results(function)

    def _wrap_results(self, function: Any) -> None:
        # Numba converts a result only where it is cast.
        for block in function.blocks.values():
            for statement in list(block.find_insts(ir.Assign)):
                if getattr(statement.value, "op", None) == "cast":
                    result = call_before(statement, block, self.wrap_list, [statement.value.value])
                    statement.value = ir.Expr.cast(result, statement.loc)


def _is_empty_list(value: Any) -> bool:
    return isinstance(value, ir.Expr) and value.op == "build_list" and not value.items


def _is_only_returned(variable: Any, statements: list[Any]) -> bool:
    for statement in statements:
        if isinstance(statement, ir.Return) or variable not in statement.list_vars():
            continue
        if not isinstance(statement, ir.Assign):
            return False
        target, value = statement.target, statement.value
        is_copy = isinstance(value, ir.Var) or getattr(value, "op", None) == "cast"
        others = [it for it in statements if it is not statement]
        if target != variable and not (is_copy and _is_only_returned(target, others)):
            return False
    return True


def call_before(statement: Any, block: Any, function: Any, arguments: list[Any]) -> Any:
    """Inserts the call, and returns the variable that holds its result."""
    place = statement.loc
    callee, result = (block.scope.make_temp(place) for _ in range(2))
    at = next(at for at, other in enumerate(block.body) if other is statement)
    block.body[at:at] = [
        ir.Assign(ir.Global(function.__name__, function, place), callee, place),
        ir.Assign(ir.Expr.call(callee, arguments, (), place), result, place),
    ]
    return result
