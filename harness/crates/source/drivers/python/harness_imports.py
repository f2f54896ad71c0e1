"""Gives a solution the names that LeetCode imports for it.

Importing all those modules takes several times as long as starting Python, so this works out which
of them the solution's code can reach.
"""

import builtins
import opcode
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# Each is imported by name, and with `*`. `builtins` comes last, so that `math.pow` and `io.open` do
# not hide the built-in `pow` and `open`.
MODULES = (
    "string re datetime collections heapq bisect copy math random itertools functools operator io "
    "sys json typing builtins"
).split()
# The quickest first. No other module has a different meaning for any of their names: `typing.Counter`
# and the like stand for the classes in `collections`.
QUICK_MODULES = ["math", "itertools", "bisect", "heapq", "operator", "collections", "functools"]
# Even among the rest these are slow to load, so each is imported only if the source matches its pattern.
SLOW_MODULES = {
    "statistics": "[sS]tatistics|mean|median|mode|variance|stdev|quantiles|correlation|NormalDist|linear_regression",
    "sortedcontainers": "Sorted",
}
HINTS = {"List", "Optional", "Dict", "Set", "Tuple", "Deque", "Union", "Any", "Callable", "Iterable", "Iterator"}
# With one of these, code may reach a name that it does not spell out, or a submodule that only
# another module loads.
INDIRECT = {"eval", "exec", "globals", "vars", "locals", "modules", "__globals__", "abc"}
# The compiler's flag for `from __future__ import annotations`.
WITHOUT_ANNOTATIONS = 0x1000000
IS_CPYTHON = sys.implementation.name == "cpython"


class Hint:
    """Stands in for a name from `typing` that is used only in annotations."""

    def __class_getitem__(cls, _: object) -> type:
        return cls


class Reads:
    """The global names that a module's code reads, and may not have set itself."""

    def __init__(self, module: "CodeType") -> None:
        self.at_once: set[str] = set()
        self.in_functions: set[str] = set()
        self.is_indirect = False
        stored = self.scan(module, {"__name__", "__annotations__"})
        self.names = self.at_once | (self.in_functions - stored)

    def scan(self, code: "CodeType", outer: "set[str]") -> "set[str]":
        """Returns the names that the code is sure to set."""
        self.is_indirect |= not INDIRECT.isdisjoint(code.co_names)
        stored, argument, has_branched, data = set(outer), 0, False, code.co_code
        for operation, low in zip(data[::2], data[1::2]):
            name, argument = opcode.opname[operation], argument | low
            if name == "LOAD_GLOBAL":
                self.in_functions.add(code.co_names[argument >> (sys.version_info >= (3, 11))])
            elif name in ("LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS") and code.co_names[argument] not in stored:
                self.at_once.add(code.co_names[argument])
            elif name == "STORE_NAME" and not has_branched:
                stored.add(code.co_names[argument])
            elif name == "LOAD_CONST" and isinstance(code.co_consts[argument], type(code)):
                self.scan(code.co_consts[argument], outer if code.co_name != "<module>" else stored)
            has_branched = has_branched or "JUMP" in name or name == "FOR_ITER"
            argument = argument << 8 if name == "EXTENDED_ARG" else 0
        return stored


def import_all(scope: "dict[str, Any]", source: bytes) -> None:
    import re

    wanted = [name for name, sign in SLOW_MODULES.items() if re.search(sign.encode(), source)]
    for statement in ("from {} import *", "import {}"):
        for name in wanted + MODULES:
            try:
                exec(statement.format(name), scope)
            except ImportError:
                continue


def add_imports(scope: "dict[str, Any]", source: bytes, code: "CodeType", provided: "dict[str, Any]") -> None:
    # Before 3.9, `Counter[int]` needs the name from `typing`.
    reads = Reads(code) if IS_CPYTHON and sys.version_info >= (3, 9) else None
    if reads is None or reads.is_indirect:
        return import_all(scope, source)
    wanted = reads.names.difference(vars(builtins), provided)
    if not wanted.isdisjoint(HINTS):
        plain = compile(source, code.co_filename, "exec", WITHOUT_ANNOTATIONS, dont_inherit=True)
        scope.update(dict.fromkeys((wanted & HINTS) - Reads(plain).names, Hint))
    scope.update((name, __import__(name)) for name in wanted.intersection(MODULES))
    for name in QUICK_MODULES:
        if wanted.issubset(scope):
            return
        module = vars(__import__(name))
        public = module.get("__all__") or [name for name in module if name[0] != "_"]
        scope.update((name, module[name]) for name in wanted.difference(scope).intersection(public))
    if not wanted.issubset(scope):
        import_all(scope, source)
