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

# LeetCode imports each of these by name, and with `*`. `builtins` comes last, so that `math.pow` and
# `io.open` do not hide the built-in `pow` and `open`.
MODULES = (
    "string re datetime collections heapq bisect copy math random itertools functools operator io "
    "sys json typing builtins"
).split()
# A name is looked for in these modules first, starting with the quickest to import. No other module has a
# different meaning for any of their names: `typing.Counter` and the like stand for the classes in `collections`.
QUICK_MODULES = ["math", "itertools", "bisect", "heapq", "operator", "collections", "functools"]
# These are so slow to load that even `import_all` takes one only if the source matches its pattern.
SLOW_MODULES = {
    "statistics": "[sS]tatistics|mean|median|mode|variance|stdev|quantiles|correlation|NormalDist|linear_regression",
    "sortedcontainers": "Sorted",
}
# The names from `typing` for which `Hint` can stand in.
HINTS = {"List", "Optional", "Dict", "Set", "Tuple", "Deque", "Union", "Any", "Callable", "Iterable", "Iterator"}
# With one of these, code may reach a name that it does not spell out, or a submodule that only
# another module loads.
INDIRECT = {"eval", "exec", "globals", "vars", "locals", "modules", "__globals__", "abc"}
# The compiler's flag for `from __future__ import annotations`, under which annotations are not evaluated.
WITHOUT_ANNOTATIONS = 0x1000000
# From Python 3.11, the lowest bit of LOAD_GLOBAL's argument is a flag, and the rest is the name's index.
LOAD_GLOBAL_FLAG_BITS = 1 if sys.version_info >= (3, 11) else 0
IS_CPYTHON = sys.implementation.name == "cpython"


class Hint:
    """Stands in for a name from `typing` that is used only in annotations."""

    def __class_getitem__(cls, _: object) -> type:
        return cls


class GlobalReads:
    """Finds in a module's bytecode the global `names` that it reads, and may not have set itself.

    `is_indirect` tells that it may read others too, as by `eval`.
    """

    def __init__(self, module: "CodeType") -> None:
        # The names that the top level and the bodies of classes read before they are sure to be set.
        self.while_loading: set[str] = set()
        self.in_functions: set[str] = set()
        self.is_indirect = False
        stored = self.scan(module, {"__name__", "__annotations__"})
        self.names = self.while_loading | (self.in_functions - stored)

    def scan(self, code: "CodeType", stored_outside: "set[str]") -> "set[str]":
        """Notes what the code and the code nested in it read. Returns the names that are sure to be set after it."""
        if not INDIRECT.isdisjoint(code.co_names):
            self.is_indirect = True
        stored = set(stored_outside)
        # Nested code sees the module's names, but not those of a class around it.
        seen_by_nested = stored if code.co_name == "<module>" else stored_outside
        has_branched = False
        extension = 0
        # An instruction is two bytes: the operation and its argument. EXTENDED_ARG gives the next one more bits.
        bytecode = code.co_code
        for number, low_byte in zip(bytecode[::2], bytecode[1::2]):
            operation = opcode.opname[number]
            argument = extension | low_byte
            extension = argument << 8 if operation == "EXTENDED_ARG" else 0
            if operation == "LOAD_GLOBAL":
                self.in_functions.add(code.co_names[argument >> LOAD_GLOBAL_FLAG_BITS])
            elif operation in ("LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"):
                name = code.co_names[argument]
                if name not in stored:
                    self.while_loading.add(name)
            elif operation == "STORE_NAME":
                # After a branch, the assignment may not run.
                if not has_branched:
                    stored.add(code.co_names[argument])
            elif operation == "LOAD_CONST":
                constant = code.co_consts[argument]
                if isinstance(constant, type(code)):
                    self.scan(constant, seen_by_nested)
            elif "JUMP" in operation or operation == "FOR_ITER":
                has_branched = True
        return stored


def import_all(scope: "dict[str, Any]", source: bytes) -> None:
    """Runs LeetCode's imports in `scope`, except those of modules that are not installed."""
    import re

    slow_modules = [name for name, pattern in SLOW_MODULES.items() if re.search(pattern.encode(), source)]
    for statement in ("from {} import *", "import {}"):
        for name in slow_modules + MODULES:
            try:
                exec(statement.format(name), scope)
            except ImportError:
                continue


def add_hints(scope: "dict[str, Any]", hints: "set[str]", source: bytes, path: str) -> None:
    """Defines as `Hint` those of the names that only annotations use, which saves importing `typing`."""
    code = compile(source, path, "exec", WITHOUT_ANNOTATIONS, dont_inherit=True)
    for name in hints - GlobalReads(code).names:
        scope[name] = Hint


def copy_public_names(scope: "dict[str, Any]", module_name: str, names: "set[str]") -> None:
    """Does what `from MODULE import *` would, but only for `names`."""
    members = vars(__import__(module_name))
    public = members.get("__all__") or [name for name in members if name[0] != "_"]
    for name in names.intersection(public):
        scope[name] = members[name]


def add_imports(scope: "dict[str, Any]", source: bytes, code: "CodeType", provided: "dict[str, Any]") -> None:
    """Puts in `scope` the names that `code` needs, apart from those in `provided`. If in doubt, imports all."""
    # Only CPython's bytecode can be read here. Before 3.9, `Counter[int]` needs the name from `typing`.
    can_read_bytecode = IS_CPYTHON and sys.version_info >= (3, 9)
    reads = GlobalReads(code) if can_read_bytecode else None
    if reads is None or reads.is_indirect:
        import_all(scope, source)
        return

    wanted = reads.names.difference(vars(builtins), provided)
    hints = wanted & HINTS
    if hints:
        add_hints(scope, hints, source, code.co_filename)
    for module_name in wanted.intersection(MODULES):
        scope[module_name] = __import__(module_name)
    for module_name in QUICK_MODULES:
        missing = wanted.difference(scope)
        if not missing:
            return
        copy_public_names(scope, module_name, missing)
    if not wanted.issubset(scope):
        import_all(scope, source)
