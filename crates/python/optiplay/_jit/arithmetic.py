"""Arithmetic that gives Python's result or raises. Numba's own wraps around in silence."""

import math
import operator
from typing import Any

from llvmlite import ir as llvm
from numba import types
from numba.core import cgutils, ir
from numba.core.lowering import Lower
from numba.extending import register_jitable

from .lists import ListType
from .words import is_integer, plain


class DeviationError(Exception):
    """Compiled code cannot go on as the interpreter would. The text says where and why."""


def deviation(place: Any, reason: str) -> str:
    return f"line {place.line} of {place.filename} {reason}"


_TOO_LARGE = "makes an integer of more than 64 bits"
_WIDE = llvm.IntType(128)
"""Holds the sum or the product of any two integers of 64 bits."""

_WIDENED = {
    operator.add: "add",
    operator.sub: "sub",
    operator.mul: "mul",
    operator.and_: "and_",
    operator.or_: "or_",
    operator.xor: "xor",
    operator.lshift: "shl",
    operator.rshift: "ashr",
    operator.neg: "neg",
    operator.invert: "not_",
}
"""The operators that are worked out in 128 bits, with the instruction of each."""

_COMPARISONS = {operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt}
_ROUNDINGS = {int, round, math.floor, math.ceil, math.trunc}


class ExactLower(Lower):  # type: ignore[misc]
    """Numba's generator of code, with a test wherever its result could differ from Python's."""

    def setup_function(self, description: Any) -> None:
        super().setup_function(description)
        # The tests make a generator look too large to inline, and a call for each move is slow.
        if self.generator_info:
            self.function.attributes.add("alwaysinline")

    def lower_expr(self, result_type: Any, expr: Any) -> Any:
        function, variables = self._application(expr)
        kinds = [plain(self.typeof(variable.name)) for variable in variables]
        result = plain(result_type)
        if function is bool and kinds and isinstance(kinds[0], ListType):
            return self._run(_has_items, result_type, variables)
        if function is sum and isinstance(result, types.Integer):
            return self._run(_sum if len(kinds) == 1 else _checked_sum, result_type, variables)
        if kinds and all(map(is_integer, kinds)) and is_integer(result) and function in _WIDENED:
            return self._widened(function, result_type, variables)
        if kinds and all(isinstance(kind, types.Number | types.Boolean) for kind in kinds):
            self._test_operands(function, result, variables, kinds)
        value = super().lower_expr(result_type, expr)
        if isinstance(result_type, types.Float) and _raises_for_infinity(function):
            size = self.builder.fsub(value, value)
            self._require(self.builder.fcmp_ordered("ord", size, size), "has no finite result")
        return value

    def _application(self, expr: Any) -> tuple[Any, list[Any]]:
        """The function that an expression applies, if any, and the variables it is given."""
        if expr.op == "unary":
            return expr.fn, [expr.value]
        if expr.op in ("binop", "inplace_binop"):
            return expr.fn if expr.op == "binop" else expr.immutable_fn, [expr.lhs, expr.rhs]
        if expr.op == "call" and isinstance(expr.func, ir.Var) and not expr.vararg:
            callee = self.typeof(expr.func.name)
            if isinstance(callee, types.Function):
                return callee.typing_key, [*expr.args, *(variable for _, variable in expr.kws)]
        return None, []

    def _widened(self, function: Any, result_type: Any, variables: list[Any]) -> Any:
        builder, result = self.builder, plain(result_type)
        operands = [self._wide(*self._operand(variable)) for variable in variables]
        if function in (operator.lshift, operator.rshift):
            count = operands[1]
            self._require(builder.icmp_signed(">=", count, _WIDE(0)), "shifts by a negative count")
            operands[1] = builder.select(
                builder.icmp_signed(">", count, _WIDE(64)), _WIDE(64), count
            )
        exact = getattr(builder, _WIDENED[function])(*operands)
        value = builder.trunc(exact, self.context.get_value_type(result))
        reason = "applies ~ to a truth value" if result == types.boolean else _TOO_LARGE
        self._require(builder.icmp_signed("==", self._wide(value, result), exact), reason)
        return self.context.cast(builder, value, result, result_type)

    def _test_operands(
        self, function: Any, result: Any, variables: list[Any], kinds: list[Any]
    ) -> None:
        def require(test: Any, reason: str, tested: list[Any] = variables) -> None:
            self._require(self._run(test, types.boolean, tested), reason)

        integers = [it for it, kind in zip(variables, kinds, strict=True) if is_integer(kind)]
        are_integers = len(integers) == len(variables)
        is_division = function in (operator.floordiv, operator.mod, divmod)
        # Numba makes floats of both, where Python is exact.
        is_mixed = not are_integers or (types.uint64 in kinds and len(set(kinds)) > 1)
        if (function in _COMPARISONS and is_mixed) or function is operator.truediv:
            for variable in integers:
                require(_fits_a_float, "takes an integer of over 53 bits as a float", [variable])
        elif function in (operator.pow, pow) and are_integers:
            require(_has_natural_exponent, "raises an integer to a negative power")
            require(_power_fits, _TOO_LARGE)
        elif (is_division and function is not operator.mod) and are_integers and not is_mixed:
            require(_quotient_fits, _TOO_LARGE)
        elif is_division and are_integers and is_mixed:
            for variable in variables:
                require(_fits, _TOO_LARGE, [variable])
        elif function is abs and are_integers:
            require(_size_fits, _TOO_LARGE)
        elif function in _ROUNDINGS and not are_integers and is_integer(result):
            require(_fits, _TOO_LARGE)

    def _operand(self, variable: Any) -> tuple[Any, Any]:
        given = self.typeof(variable.name)
        value = self.context.cast(self.builder, self.loadvar(variable.name), given, plain(given))
        return value, plain(given)

    def _wide(self, value: Any, kind: Any) -> Any:
        extend = self.builder.sext if getattr(kind, "signed", False) else self.builder.zext
        return extend(value, _WIDE)

    def _run(self, function: Any, result_type: Any, variables: list[Any]) -> Any:
        """Calls one of the functions below. If it raises, a number was too large."""
        values, kinds = zip(*map(self._operand, variables), strict=True)
        signature = result_type(*kinds)
        compiled = self.context.compile_subroutine(self.builder, function, signature)
        status, value = self.context.call_internal_no_propagate(
            self.builder, compiled.fndesc, signature, values
        )
        self._require(status.is_ok, _TOO_LARGE)
        return value

    def _require(self, holds: Any, reason: str) -> None:
        with cgutils.if_unlikely(self.builder, self.builder.not_(holds)):
            self.return_exception(DeviationError, (deviation(self.loc, reason),), self.loc)


def _raises_for_infinity(function: Any) -> bool:
    return function in (operator.pow, pow) or getattr(function, "__module__", None) == "math"


def _has_items(items: Any) -> bool:
    return len(items) > 0


def _fits(number: Any) -> Any:
    return abs(float(number)) < 2.0**63


def _fits_a_float(number: Any) -> Any:
    return abs(float(number)) < 2.0**53


def _size_fits(number: Any) -> Any:
    return number != -(2**63)


def _quotient_fits(dividend: Any, divisor: Any) -> Any:
    return dividend != -(2**63) or divisor != -1


def _has_natural_exponent(_base: Any, exponent: Any) -> Any:
    return exponent >= 0


def _power_fits(base: Any, exponent: Any) -> Any:
    # No power lies so near to the bound that rounding could hide it.
    return abs(float(base)) ** exponent < 2.0**63 and exponent < 2**53


def _sum(numbers: Any) -> Any:
    return _checked_sum(numbers, 0)


@register_jitable
def _checked_sum(numbers: Any, start: Any) -> Any:
    total = start
    for number in numbers:
        if total > 2**63 - 1 - number if number >= 0 else total < -(2**63) - number:
            raise OverflowError
        total += number
    return total
