"""Reading a variable that has no value raises, where Numba would read a zero."""

import dis
from typing import Any

import numba
from numba.core import ir
from numba.core.analysis import compute_use_defs

from .arithmetic import DeviationError, deviation
from .idioms import call_before


def guard_variables(function: Any) -> None:
    """Gives a flag to each variable that some path reads before it is assigned."""
    blocks = function.blocks
    entry = blocks[min(blocks)]
    flags = {name: entry.scope.make_temp(entry.loc) for name in sorted(_read_first(blocks))}
    set_aside = _set_aside_by_comprehensions(function.func_id.code)
    for block in blocks.values():
        for statement in list(block.body):
            value = statement.value if isinstance(statement, ir.Assign) else statement
            is_copy = isinstance(value, ir.Var)
            read = [value] if is_copy else value.list_vars() if isinstance(value, ir.Inst) else []
            for variable in read:
                if variable.name in flags and not (is_copy and variable.name in set_aside):
                    call_before(statement, block, _guard(statement.loc), [flags[variable.name]])
            if isinstance(statement, ir.Assign) and statement.target.name in flags:
                block.insert_after(_set(flags[statement.target.name], True), statement)
    entry.body[:0] = [_set(flag, False) for flag in flags.values()]


def _read_first(blocks: dict[int, Any]) -> set[str]:
    """The variables that are live on entry. Numba's own analysis leaves out just those."""
    variables = compute_use_defs(blocks)
    live: dict[int, set[str]] = {label: set(names) for label, names in variables.usemap.items()}
    has_grown = True
    while has_grown:
        has_grown = False
        for label, block in reversed(blocks.items()):
            for target in block.terminator.get_targets():
                new = live[target] - variables.defmap[label] - live[label]
                live[label] |= new
                has_grown |= bool(new)
    return live[min(blocks)]


def _set_aside_by_comprehensions(code: Any) -> set[str]:
    """From Python 3.12 a comprehension saves its variable, whether that has a value or not."""
    return {it.argval for it in dis.get_instructions(code) if it.opname == "LOAD_FAST_AND_CLEAR"}


def _set(flag: Any, value: bool) -> Any:
    return ir.Assign(ir.Const(value, flag.loc, use_literal_type=False), flag, flag.loc)


def _guard(place: Any) -> Any:
    message = deviation(place, "reads a variable that has no value yet")

    def guard(has_value: bool) -> None:
        if not has_value:
            raise DeviationError(message)

    return numba.njit(guard)
