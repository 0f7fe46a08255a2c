"""The positions of built-in games, as Python values."""

from collections.abc import Iterable, Set
from typing import SupportsIndex, TypeAlias

from ._engine import BuiltInState

Position: TypeAlias = "str | SupportsIndex | Iterable[Position] | BuiltInState"


def as_typed(position: Position) -> str:
    """The position as it would be typed. An empty list is none."""
    text = _written(position)
    return "" if text == "[]" else text


def _written(position: Position) -> str:
    if hasattr(position, "tolist"):
        position = position.tolist()
    if isinstance(position, Set | bytes | bytearray | BuiltInState) or hasattr(position, "keys"):
        kind = type(position).__name__
        raise TypeError(f"a position is a text, a number or a list, and a {kind} is none of them")
    if isinstance(position, str) or not isinstance(position, Iterable):
        return str(position)
    return f"[{', '.join(map(_written, position))}]"
