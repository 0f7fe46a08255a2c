"""The text under which a saved table files a state.

It is the same for equal states and for no others, in any process. A `repr` is neither: it may leave
a field out, and lists a set of strings in an order that changes.
"""

import enum
import numbers
from decimal import Decimal
from functools import lru_cache
from types import FunctionType
from typing import Any

from ._errors import InputError
from ._references import names_in


def state_key(state: Any, is_saved: bool) -> str:
    """Unless it `is_saved`, a key may hold an address."""

    def key(part: Any) -> str:
        kind: type = type(part)
        if kind is int or kind is str or part is None:
            return repr(part)
        if isinstance(part, numbers.Real | Decimal):
            return _number(part)
        if fields := [it for it in _compared(kind) if hasattr(part, it)]:
            values = ", ".join(f"{name}={key(getattr(part, name))}" for name in fields)
            return f"{kind.__qualname__}({values})"
        match part:
            case str():
                return str.__repr__(part)
            case tuple():
                return f"({', '.join(map(key, part))}{',' * (len(part) == 1)})"
            case list():
                return f"[{', '.join(map(key, part))}]"
            case frozenset() | set():
                return f"{{{', '.join(sorted(map(key, part)))}}}"
            case dict():
                return f"dict({key(frozenset(map(key, part.items())))})"
            case enum.Enum():
                return f"{kind.__qualname__}.{part.name}"
            case _ if kind.__module__ == "numpy":
                return key(part.tolist())
        text = repr(part)
        if is_saved and " at 0x" in text and not isinstance(part, bytes):
            raise InputError(
                f"a saved table cannot file the state {state!r}, as {text} is only an address; "
                "use a frozen dataclass, or give the class an __eq__ and a __hash__"
            )
        return text

    return key(state)


def _number(number: Any) -> str:
    try:
        top, bottom = number.as_integer_ratio() if number != int(number) else (int(number), 1)
    except (OverflowError, ValueError):
        return repr(float(number))
    return f"{top}/{bottom}" if bottom != 1 else str(top)


@lru_cache(maxsize=256)
def _compared(kind: type) -> list[str]:
    """The attributes that the class's `__eq__` may read, itself or through its other methods."""
    methods: list[object] = [kind.__eq__]
    names = []
    for method in methods:
        for name in names_in(method.__code__).attributes if type(method) is FunctionType else ():
            attribute = getattr(kind, name, None)
            if name in ("__class__", "__hash__") or name in names:
                continue
            if not callable(attribute):
                names.append(name)
            elif attribute not in methods:
                methods.append(attribute)
    return names
