"""Making what rules refer to fit for Numba: lists become arrays, and helpers are compiled too."""

import array
from types import CellType, FunctionType
from typing import Any

import numpy as np
from numba.extending import is_jitted

from .._errors import InputError
from .._references import globals_of, is_users_function
from . import integers  # noqa: F401
from .idioms import Idioms
from .lists import ListArray
from .pipeline import compiled
from .ragged import Ragged

_LONGEST_TUPLE = 32
"""Numba compiles code for each item of a tuple, so a longer one is better as an array."""


def jitted(function: Any, seen: dict[int, Any], idioms: Idioms | None = None) -> Any:
    """A compiled copy of `function`, which sees its variables as they are now.

    `seen` holds the copies so far, by the identity of their functions.
    """
    function = function.py_func if is_jitted(function) else function
    if not isinstance(function, FunctionType):
        raise InputError(f"jit=True compiles a def or a lambda, and {function!r} is neither")
    if id(function) in seen:
        return seen[id(function)]
    variables = dict(function.__globals__)
    cells = tuple(CellType() for _ in function.__closure__ or ())
    defaults = tuple(_converted(it, seen) for it in function.__defaults__ or ())
    copy = FunctionType(function.__code__, variables, None, defaults or None, cells)
    seen[id(function)] = compiled(copy, idioms)
    variables.update({name: _converted(it, seen) for name, it in globals_of(function).items()})
    for cell, original in zip(cells, function.__closure__ or (), strict=True):
        cell.cell_contents = _converted(original.cell_contents, seen)
    return seen[id(function)]


def _converted(value: Any, seen: dict[int, Any]) -> Any:
    """What cannot be converted stays as it is, and Numba then names the line that uses it."""
    if is_users_function(value):
        return jitted(value, seen)
    if type(value) is tuple and len(value) <= _LONGEST_TUPLE:
        return tuple(_converted(item, seen) for item in value)
    if isinstance(value, np.ndarray):
        return np.array(value, order="C")
    if not isinstance(value, list | tuple | set | frozenset | range | array.array):
        return value
    items = list(value)
    if (numbers := _array(items)) is not None:
        return numbers
    rows = [
        _converted(list(it), seen) if isinstance(it, list | tuple) else _converted(it, seen)
        for it in items
    ]
    if len(rows) > _LONGEST_TUPLE and all(
        isinstance(it, np.ndarray) and it.ndim == 1 for it in rows
    ):
        return Ragged(rows)
    return tuple(rows) if all(isinstance(it, np.ndarray) for it in rows) else value


def _array(items: list[Any]) -> Any:
    """The numbers of nested lists of equal lengths, or else `None`."""
    try:
        cells = np.array(items, dtype=object)
    except ValueError:
        return None
    kinds = set(map(type, cells.flat))
    for kind, dtype in (
        (bool | np.bool_, np.bool_),
        (int | np.integer, np.int64),
        (float, np.float64),
    ):
        if all(issubclass(it, kind) for it in kinds):
            try:
                return cells.astype(dtype if kinds else np.int64).view(ListArray)
            except OverflowError:
                return None
    return None
