"""Calls a solution, with the argument types that its annotations give.

Usage: driver.py SOURCE CLASS [METHOD]. With no method, the problem is a design problem. With an
empty class, the method is a function.
"""

from __future__ import annotations

import json
import os
import re
import sys
import types
import typing
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

# LeetCode imports these modules for every solution. `builtins` comes last, so that `math.pow` and
# `io.open` do not hide the built-in `pow` and `open`.
MODULES = (
    "string re datetime collections heapq bisect copy math random itertools functools operator io "
    "sys json typing builtins"
).split()
# These modules are slow to load, so each is imported only if the source matches its pattern.
SLOW_MODULES = {"statistics": "statistics|mean|median|mode", "sortedcontainers": "Sorted"}
SCALARS = {int: "an integer", float: "a number", bool: "true or false", str: "a string"}
# A list or a tree in a result is taken to have a cycle once it has more nodes than this.
MOST_NODES = 5_000_000


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None) -> None:
        self.val, self.left, self.right = val, left, right


class BadCase(Exception):
    """The case does not fit the signature."""


def give_up(code: int, why: str) -> NoReturn:
    """Exits at once, with a last line on stderr from which the harness reads the cause."""
    sys.stdout.flush()
    print(f"\nharness: {why}", file=sys.stderr, flush=True)
    os._exit(code)


def expected(what: str, value: Any) -> BadCase:
    return BadCase(f"expected {what} at `{json.dumps(value, ensure_ascii=False)[:20]}`")


def unwrap(hint: Any) -> Any:
    """Turns `Optional[X]` into X, and any other union into `Any`, which accepts every value."""
    if typing.get_origin(hint) in (typing.Union, getattr(types, "UnionType", typing.Union)):
        options = [option for option in typing.get_args(hint) if option is not type(None)]
        return options[0] if len(options) == 1 else Any
    return hint


def kind(hint: Any) -> str:
    """Returns a type's name. Nodes are known by name, because a solution may define its own classes."""
    return str(getattr(hint, "__name__", ""))


def element_of(hint: Any) -> Any:
    return (typing.get_args(hint) or (Any,))[0]


def read(value: Any, declared: Any) -> Any:
    """Converts a JSON value to the declared type, and raises `BadCase` if it does not fit."""
    hint = unwrap(declared)
    if hint is Any or (value is None and hint is not declared):
        return value
    if hint in SCALARS:
        if type(value) is not hint and (type(value), hint) != (int, float):
            raise expected(SCALARS[hint], value)
        return hint(value)
    is_list = hint is list or typing.get_origin(hint) is list
    if not is_list and kind(hint) not in ("ListNode", "TreeNode"):
        give_up(66, f"the type `{hint.__name__ if isinstance(hint, type) else hint}` is not supported")
    if not isinstance(value, list):
        raise expected("an array", value)
    if is_list:
        element = element_of(hint)
        return value if set(map(type, value)) == {element} else [read(item, element) for item in value]
    if kind(hint) == "ListNode":
        head = None
        for item in reversed(read(value, list[int])):
            rest, head = head, hint(item)
            head.next = rest
        return head
    nodes = [None if item is None else hint(read(item, int)) for item in value]
    children = iter(nodes[1:])
    places = 1
    for index, node in enumerate(nodes):
        if node is not None:
            if index >= places:
                raise BadCase("the tree has a value with no parent")
            node.left, node.right, places = next(children, None), next(children, None), places + 2
    return nodes[0] if nodes else None


def node_values(node: Any) -> list[Any]:
    """Turns a linked list, a tree or another collection into a list. `json` calls this for unknown types."""
    if isinstance(node, Iterable) and not isinstance(node, (bytes, bytearray)):
        return list(node)
    if kind(type(node)) not in ("ListNode", "TreeNode"):
        raise TypeError(f"the result holds a `{type(node).__name__}`, which has no JSON form")
    nodes, is_list = [node], kind(type(node)) == "ListNode"
    for each in nodes:
        if each is not None:
            nodes += [each.next] if is_list else [each.left, each.right]
        if len(nodes) > MOST_NODES:
            raise ValueError("the result has a cycle")
    while nodes[-1] is None:
        nodes.pop()
    return [None if each is None else each.val for each in nodes]


def write(value: Any, hint: Any) -> str:
    """Returns a result as JSON. `None` becomes `[]` where the type says that it is a linked list or a tree."""

    def holds_nodes(hint: Any) -> bool:
        hint = unwrap(hint)
        return kind(hint) in ("ListNode", "TreeNode") or any(map(holds_nodes, typing.get_args(hint)))

    def with_empty_nodes(value: Any, hint: Any) -> Any:
        if isinstance(value, list):
            return [with_empty_nodes(item, element_of(unwrap(hint))) for item in value]
        return [] if value is None and kind(unwrap(hint)) in ("ListNode", "TreeNode") else value

    value = with_empty_nodes(value, hint) if holds_nodes(hint) else value
    return json.dumps(value, default=node_values, ensure_ascii=False, separators=(",", ":"))


def hints_of(function: Any, scope: dict[str, Any]) -> dict[str, Any]:
    """Returns a function's types, from its annotations or from the docstring of LeetCode's older template."""
    hints = {}
    for name, text in re.findall(r":(?:type (\w+)|rtype): *([\w\[\]]+)", function.__doc__ or ""):
        hints[name or "return"] = "None" if text == "void" else text
    for name, hint in hints.items():
        try:
            hints[name] = eval(hint, scope) or type(None)
        except (NameError, SyntaxError, TypeError):
            hints[name] = Any
    try:
        return {**hints, **typing.get_type_hints(function, scope)}
    except NameError as error:
        give_up(66, f"a type is not supported: {error}")


def prepare(method: Any, scope: dict[str, Any]) -> tuple[Callable[[list[Any]], list[Any]], list[Any], Any]:
    """Returns a function that converts a method's arguments, the parameters' types, and the result's type."""
    function = method
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = getattr(function, "__code__", None)
    names = [name for name in code.co_varnames[: code.co_argcount] if name not in ("self", "cls")] if code else []
    hints = hints_of(function, scope) if code else {}
    parameters = [hints.get(name, Any) for name in names]
    least = len(names) - len(getattr(function, "__defaults__", None) or ())

    def read_all(values: list[Any]) -> list[Any]:
        if not least <= len(values) <= len(names):
            raise BadCase(f"expected {least} argument{'' if least == 1 else 's'}, got {len(values)}")
        arguments = []
        for number, (value, hint) in enumerate(zip(values, parameters), 1):
            try:
                arguments.append(read(value, hint))
            except BadCase as bad:
                raise BadCase(f"argument {number}: {bad}") from None
        return arguments

    return read_all, parameters, hints.get("return", Any)


def never_returns_a_value(source: bytes, name: str) -> bool:
    """Whether no function of this name returns a value, which suggests that it works in place."""
    import ast

    def returns(node: ast.AST) -> bool:
        children = [child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.FunctionDef)]
        return (isinstance(node, ast.Return) and node.value is not None) or any(map(returns, children))

    definitions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    return not any(returns(node) for node in definitions if node.name == name)


def call(cls: Any, name: str, values: list[Any], scope: dict[str, Any], source: bytes) -> str:
    """Calls the method once and returns its result as JSON, or its first argument if it returns nothing."""
    method = getattr(cls(), name) if cls else scope[name]
    read_all, parameters, returned = prepare(method, scope)
    arguments = read_all(values)
    result = method(*arguments)
    is_void = returned is type(None) or (returned is Any and result is None and never_returns_a_value(source, name))
    return write(arguments[0], parameters[0]) if is_void and arguments else write(result, returned)


def design(cls: Any, values: list[Any], scope: dict[str, Any]) -> str:
    """Constructs the class, makes each call of a design problem, and returns the results as a JSON array."""
    if len(values) != 2:
        raise BadCase("expected the calls and their arguments")
    names, lists = read(values[0], list[str]), read(values[1], list[list[Any]])
    if not names or len(names) != len(lists):
        raise BadCase(f"there are {len(names)} calls and {len(lists)} lists of arguments")
    spellings = {name.replace("_", "").lower(): name for name in dir(cls) if not name.startswith("_")}
    prepared: dict[str, Any] = {}
    target, results = None, []
    for index, (name, given) in enumerate(zip(names, lists)):
        try:
            own_name = spellings.get(name.replace("_", "").lower()) if index else "__init__"
            if own_name is None:
                raise BadCase("there is no such method")
            if own_name not in prepared:
                prepared[own_name] = prepare(getattr(cls, own_name), scope)
            read_all, _, returned = prepared[own_name]
            arguments = read_all(given)
        except BadCase as bad:
            raise BadCase(f"call {index + 1} (`{name}`): {bad}") from None
        if index == 0:
            target = cls(*arguments)
        result = getattr(target, own_name)(*arguments) if index else None
        results.append("null" if result is None and returned in (Any, type(None)) else write(result, returned))
    return f"[{','.join(results)}]"


def load(path: str, source: bytes) -> dict[str, Any]:
    """Runs the solution's source with LeetCode's imports in place, and returns its globals."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    scope = vars(module)
    wanted = [name for name, sign in SLOW_MODULES.items() if re.search(sign.encode(), source)]
    for statement in ("from {} import *", "import {}"):
        for name in wanted + MODULES:
            try:
                exec(statement.format(name), scope)
            except ImportError:
                continue
    scope.update(ListNode=ListNode, TreeNode=TreeNode)
    sys.path[0] = os.path.dirname(path)
    exec(compile(source, path, "exec", dont_inherit=True), scope)
    return scope


def main() -> None:
    path, class_name, *method = sys.argv[1:]
    results = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(2, 1)
    sys.setrecursionlimit(10**6)
    values = [json.loads(line) for line in sys.stdin.buffer]
    marked = os.path.join(os.path.dirname(__file__), "marked")
    with open(marked if os.path.exists(marked) else path, "rb") as file:
        source = file.read()
    try:
        scope = load(path, source)
        cls = scope[class_name] if class_name else None
        text = call(cls, method[0], values, scope, source) if method else design(cls, values, scope)
    except BadCase as bad:
        give_up(65, str(bad))
    except Exception as error:
        import traceback

        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
        lines = traceback.format_list(frames) + traceback.format_exception_only(type(error), error)
        sys.stdout.flush()
        sys.exit("Traceback (most recent call last):\n" + "".join(lines).rstrip())
    print(text, file=results, flush=True)


if __name__ == "__main__":
    main()
