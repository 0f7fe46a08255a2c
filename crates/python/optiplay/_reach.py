"""Finding all that some rules can read.

A function reaches its globals, cells and defaults. It reaches all that a container holds, but of a
module, a class or one of the user's objects only the attributes that some reached code names. So a
loop's variable or a list of results, which stand beside the data, do not count as data.
"""

import array
import enum
import gc
import sys
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from types import (
    BuiltinFunctionType,
    CodeType,
    FrameType,
    FunctionType,
    MemberDescriptorType,
    ModuleType,
    TracebackType,
)
from typing import Any

from ._engine import Reading, Snapshot
from ._references import is_library, is_users_function, names_in, package_of

_CONTAINERS = (list, tuple, dict, set, frozenset, deque)
_ANY_ATTRIBUTE = {"getattr", "vars", "__dict__", "attrgetter", "asdict", "astuple", "eval"}
"""Code that uses one of these can read an attribute without naming it."""
_ANY_GLOBAL = {"globals", "eval", "exec"}
_HAS_REFERENTS = 1 << 14
"""The flag of a type whose objects the garbage collector can look into."""


class Reach:
    """Adds to a snapshot every place that is reached from the values that it is given."""

    def __init__(self, snapshot: Snapshot, functions: Iterable[object]) -> None:
        self._snapshot = snapshot
        self._waiting = deque(functions)
        self._own_packages = set(map(package_of, self._waiting))
        self._met: dict[int, object] = {}
        self._named: set[str] = set()
        self._names_all = False
        # For each attribute that no code has named so far, the places that have it.
        self._unnamed: defaultdict[str, list[tuple[Reading, object]]] = defaultdict(list)
        self._modules: list[ModuleType] = []
        self.add(())

    def add(self, values: Iterable[object]) -> None:
        self._waiting.extend(values)
        while self._waiting:
            value = self._waiting.popleft()
            if id(value) not in self._met:
                self._met[id(value)] = value
                self._visit(value)

    def is_foreign(self, kind: type) -> bool:
        """Whether the class is a library's, whose code is too large to follow."""
        package = package_of(kind)
        file = getattr(sys.modules.get(package), "__file__", None) or ""
        return is_library(package) or ("-packages" in file and package not in self._own_packages)

    def _watch(self, reading: Reading, holder: object, key: object = None) -> None:
        self._waiting.extend(self._snapshot.watch(reading, holder, key))

    def _visit(self, value: Any) -> None:
        # Not `isinstance`, which an object can answer with code of its own.
        kind = type(value)
        if kind is FunctionType:
            self._visit_function(value)
        elif issubclass(kind, ModuleType):
            self._visit_module(value)
        elif issubclass(kind, type):
            self._visit_class(value)
        elif kind is BuiltinFunctionType:
            # It cannot be bound anew, so only the object that it is a method of can change.
            if not issubclass(type(value.__self__), ModuleType):
                self._waiting.append(value.__self__)
        elif kind not in (CodeType, FrameType, TracebackType):
            self._visit_object(value)

    def _visit_function(self, function: FunctionType) -> None:
        for cell in function.__closure__ or ():
            self._watch(Reading.ATTRIBUTE, cell, "cell_contents")
        for name in ("__code__", "__defaults__", "__kwdefaults__"):
            if getattr(function, name):
                self._watch(Reading.ATTRIBUTE, function, name)
        if vars(function):
            self._visit_attributes(vars(function))
        names = names_in(function.__code__)
        self._name(names.attributes)
        if not is_users_function(function):
            return
        for name in names.globals:
            self._watch(Reading.ENTRY, function.__globals__, name)
        for name in names.imports:
            for module in dict.fromkeys([name, name.partition(".")[0]]):
                self._watch(Reading.ENTRY, sys.modules, module)
        if _ANY_GLOBAL.intersection(names.globals):
            self._watch(Reading.ITEMS, function.__globals__)
        if _ANY_ATTRIBUTE.intersection(names.globals + names.attributes):
            self._names_all = True
            self._name([name for name in self._unnamed if not name.startswith("__")])

    def _visit_module(self, module: ModuleType) -> None:
        variables = vars(module)
        if is_library(str(variables.get("__name__")).partition(".")[0]):
            for name in sorted(self._named.intersection(variables)):
                self._watch(Reading.ENTRY, variables, name)
            for name in variables.keys() - self._named:
                self._unnamed[name].append((Reading.ENTRY, variables))
            return
        # A module gains variables all the time, so each name is watched, whether it has it or not.
        self._modules.append(module)
        for name in sorted(self._named):
            self._watch(Reading.ENTRY, variables, name)
        for name in [it for it in variables if it not in self._named and not it.startswith("__")]:
            self._offer(Reading.ENTRY, variables, name)

    def _visit_class(self, kind: type) -> None:
        if self.is_foreign(kind):
            return
        self._waiting.append(type(kind))
        if issubclass(kind, enum.Enum):
            self._watch(Reading.CALL, kind, list)
        for base in kind.__mro__[:-1]:
            attributes = vars(base)
            self._visit_attributes(attributes)
            # Operators, loops and calls use these without naming them.
            skipped = ("__init__", "__call__") if self.is_foreign(base) else ()
            for name, value in list(attributes.items()):
                is_method = isinstance(value, FunctionType | staticmethod | classmethod)
                if is_method and name.startswith("__") and name not in skipped:
                    self._watch(Reading.ENTRY, attributes, name)

    def _visit_object(self, value: Any) -> None:
        kind = type(value)
        if issubclass(kind, _CONTAINERS):
            self._watch(Reading.ITEMS, value)
        elif issubclass(kind, bytearray | array.array | memoryview) or _is_array(kind):
            self._watch(Reading.CALL, value, _array_contents)
        if kind in _CONTAINERS:
            return
        attributes = vars(value) if kind.__dictoffset__ else {}
        if not self.is_foreign(kind):
            self._waiting.append(kind)
            self._visit_attributes(attributes)
            for name in slots_of(kind):
                self._offer(Reading.ATTRIBUTE, value, name)
        elif package_of(kind) == "optiplay" and "_definition" in attributes:
            self._watch(Reading.CALL, value, _rules_of_game)
        elif "__wrapped__" in attributes:
            # Its cache, or its compiled code, is no data.
            self._watch(Reading.ENTRY, attributes, "__wrapped__")
        elif kind.__flags__ & _HAS_REFERENTS:
            self._watch(Reading.CALL, value, gc.get_referents)

    def _visit_attributes(self, attributes: Mapping[str, object]) -> None:
        self._watch(Reading.SIZE, attributes)
        for name in list(attributes):
            self._offer(Reading.ENTRY, attributes, name)

    def _offer(self, reading: Reading, holder: object, name: str) -> None:
        if name in self._named or (self._names_all and not name.startswith("__")):
            self._watch(reading, holder, name)
        else:
            self._unnamed[name].append((reading, holder))

    def _name(self, attributes: Iterable[str]) -> None:
        for name in attributes:
            if name not in self._named:
                self._named.add(name)
                for reading, holder in self._unnamed.pop(name, ()):
                    self._watch(reading, holder, name)
                for variables in map(vars, self._modules):
                    if name not in variables:
                        self._watch(Reading.ENTRY, variables, name)


def slots_of(kind: type) -> list[str]:
    attributes = [it for base in kind.__mro__ for it in vars(base).items()]
    return [name for name, value in attributes if isinstance(value, MemberDescriptorType)]


def _is_array(kind: type) -> bool:
    return issubclass(kind, getattr(sys.modules.get("numpy"), "ndarray", ()))


def _array_contents(values: Any) -> list[object]:
    if not _is_array(type(values)):
        return [bytes(values)]
    cells = list(values.flat) if values.dtype.hasobject else [values.tobytes()]
    return [*values.shape, str(values.dtype), *cells]


def _rules_of_game(game: Any) -> list[object]:
    definition = game._definition
    return [definition.flags, *(it for rules in definition.rules for it in rules.functions)]
