"""What a function refers to outside itself."""

import dis
import sys
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, NamedTuple, TypeGuard

_LIBRARIES = sys.stdlib_module_names | {"numba", "numpy", "optiplay"}
_ATTRIBUTE_READS = {"LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "IMPORT_FROM"}


class Names(NamedTuple):
    """The names that some code reads, its inner functions included."""

    globals: tuple[str, ...]
    attributes: tuple[str, ...]
    """Among them is any text that may be one, as in a `match` or a `getattr`."""
    imports: tuple[str, ...]


@lru_cache(maxsize=4096)
def names_in(code: CodeType) -> Names:
    variables, attributes, imports = [], [], []
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            variables.append(instruction.argval)
        elif instruction.opname in _ATTRIBUTE_READS:
            attributes.append(instruction.argval)
        elif instruction.opname == "IMPORT_NAME":
            imports.append(instruction.argval)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            inner = names_in(constant)
            variables += inner.globals
            attributes += inner.attributes
            imports += inner.imports
        for text in constant if isinstance(constant, tuple) else [constant]:
            if isinstance(text, str) and text.isidentifier():
                attributes.append(text)
    return Names(*(tuple(dict.fromkeys(names)) for names in (variables, attributes, imports)))


def package_of(value: object) -> str:
    """The top package of a function or a class."""
    return str(getattr(value, "__module__", None) or "").partition(".")[0]


def is_library(package: str) -> bool:
    """Whether it is Python's own, or one that Numba knows."""
    return package in _LIBRARIES


def is_users_function(value: object) -> TypeGuard[FunctionType]:
    """Whether it is written in Python, and not part of such a library."""
    return isinstance(value, FunctionType) and not is_library(package_of(value))


def globals_of(function: FunctionType) -> dict[str, Any]:
    """The global variables that it reads."""
    names = names_in(function.__code__).globals
    return {name: function.__globals__[name] for name in names if name in function.__globals__}
