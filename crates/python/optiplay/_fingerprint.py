"""Text that stands for some rules and all that they read.

Where two agree, a saved table is spared most of its test against the rules. So they should never
agree for other rules. If they differ for the same rules, that costs only time.
"""

import gc
import hashlib
import marshal
from types import CodeType, ModuleType
from typing import Any

from ._engine import Snapshot
from ._reach import Reach

_ATOMS = (int, str, bytes, float, complex, bool, type(None))


def fingerprint(roots: list[object]) -> str:
    snapshot = Snapshot()
    reach = Reach(snapshot, [*roots, roots])
    numbers: dict[int, int] = {}

    def word(value: Any) -> bytes:
        kind = type(value)
        if kind in _ATOMS:
            # Later versions of the format depend on what else refers to a value.
            return marshal.dumps(value, 2)
        if kind is tuple and isinstance(value, tuple):
            return b"(%b)" % b",".join(map(word, value))
        if isinstance(value, CodeType):
            return word((value.co_code, value.co_names, *map(_ordered, value.co_consts)))
        if id(value) in numbers:
            return b"#%d" % numbers[id(value)]
        numbers[id(value)] = len(numbers)
        return word((kind.__qualname__, _description(value, reach)))

    digest = hashlib.sha256()
    for holder, key, values in snapshot.contents():
        words = list(map(word, values))
        # The order of a set of strings differs from one process to the next.
        is_set = isinstance(holder, set | frozenset)
        digest.update(b"\n".join([word(holder), word(key), *(sorted(words) if is_set else words)]))
    return digest.hexdigest()


def _ordered(constant: object) -> object:
    return tuple(sorted(map(repr, constant))) if isinstance(constant, frozenset) else constant


def _description(value: object, reach: Reach) -> str:
    """What tells a value from others of its type, apart from the places that it holds."""
    if isinstance(value, ModuleType):
        return value.__name__
    if callable(value) and hasattr(value, "__qualname__"):
        return str(value.__qualname__)
    if isinstance(value, int | float | str | bytes):
        return repr(value)
    is_opaque = all(isinstance(part, type) for part in gc.get_referents(value))
    is_plain = type(value) in (object, dict, list, set, frozenset)
    return repr(value) if is_opaque and not is_plain and reach.is_foreign(type(value)) else ""
