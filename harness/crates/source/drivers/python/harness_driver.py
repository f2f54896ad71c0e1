"""Makes the calls that the harness asks for, in the format that drivers/README.md gives.

Usage: driver.py SOURCE CLASS. With an empty class, the calls are of functions.
"""

import os
import sys

import provided
from harness_imports import IS_CPYTHON, add_imports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

# What Python says when one of the packages that LeetCode has installed is missing.
PACKAGES = {"sortedcontainers": "'(sortedcontainers|Sorted(List|Dict|Set|KeyList))'", "numpy": "'numpy'"}
PLAIN = (int, bool, float, str, type(None))


class Json:
    """Calls the C code behind CPython's `json`, as importing that module would double a run's time."""

    strict, object_pairs_hook, parse_int, parse_float, parse_constant = True, None, int, float, float

    def __init__(self, object_hook: "Callable[[Any], Any] | None", default: "Callable[[Any], Any]") -> None:
        self.object_hook = object_hook
        self.decode: Callable[[str], Any]
        self.encode: Callable[[Any], str]
        if IS_CPYTHON:
            native = __import__("_json")
            scan = native.make_scanner(self)
            pieces = native.make_encoder({}, default, native.encode_basestring, None, ":", ",", False, False, True)
            self.decode, self.encode = lambda text: scan(text, 0)[0], lambda value: "".join(pieces(value, 0))
        else:
            import json

            self.decode = json.JSONDecoder(object_hook=object_hook).decode
            self.encode = json.JSONEncoder(default=default, ensure_ascii=False, separators=(",", ":")).encode


def give_up(code: int, why: str) -> "NoReturn":
    """Exits at once, with a last line on stderr from which the harness reads the cause."""
    sys.stdout.flush()
    print(f"\nharness: {why}", file=sys.stderr, flush=True)
    os._exit(code)


def maker(cls: "Any") -> "Callable[[], Any]":
    """Returns a way to make a blank object. A solution's own class may want a value, or more."""
    for make in (cls, lambda: cls(0)):
        try:
            make()
        except TypeError:
            continue
        return make
    return lambda: cls.__new__(cls)


class Nodes:
    """Reads and writes values, with a number in the place of each node."""

    def __init__(self, scope: "dict[str, Any]", classes: str, indices: str, values: str) -> None:
        self.fields = {name: fields for name, *fields in map(str.split, filter(None, classes.split("\t")))}
        names = list(self.fields)
        self.names = [names[index] for index in Json(None, str).decode(indices)]
        makers = {name: maker(scope[name]) for name in set(self.names)}
        self.objects = [makers[name]() for name in self.names]
        self.numbers = {id(node): number for number, node in enumerate(self.objects)}
        self.reached: dict[int, None] = {}
        self.pending: list[int] = []
        json = Json(self.node if self.objects else None, self.as_json)
        self.decode, self.write = json.decode, json.encode
        unset = iter(self.read(values))
        for node, name in zip(self.objects, self.names):
            for field in self.fields[name]:
                setattr(node, field, next(unset))

    def node(self, value: "dict[str, Any]") -> "Any":
        return self.objects[value["@"]] if "@" in value else value

    def read(self, cells: str) -> "Any":
        return self.decode("[" + cells.replace("\t", ",") + "]")

    def as_json(self, value: "Any") -> "Any":
        if type(value) in PLAIN:
            return value
        number = self.numbers.get(id(value))
        if number is None:
            name = type(value).__name__
            if name not in self.fields:
                if hasattr(type(value), "__iter__") and not isinstance(value, (bytes, bytearray)):
                    return [self.as_json(item) for item in value]
                name = self.class_like(value)
            number = self.numbers[id(value)] = len(self.objects)
            self.objects.append(value)
            self.names.append(name)
        if number not in self.reached:
            self.reached[number] = None
            self.pending.append(number)
        return {"@": number}

    def class_like(self, value: "Any") -> str:
        for name, fields in self.fields.items():
            if fields and all(hasattr(value, field) for field in fields):
                return name
        raise TypeError(f"the result holds a `{type(value).__name__}`, which has no JSON form")

    def rows(self) -> str:
        """The nodes that were written since the last time, and all that they lead to."""
        rows = []
        for number in self.pending:
            node, name = self.objects[number], self.names[number]
            rows.append([number, name, *[self.as_json(getattr(node, field, None)) for field in self.fields[name]]])
        self.reached, self.pending = {}, []
        return self.write(rows) if rows else ""


def make_calls(scope: "dict[str, Any]", class_name: str, nodes: Nodes, lines: "list[str]", out: "Any") -> None:
    target, written, index = None, "", 0
    while index < len(lines):
        name, flags, cells = (lines[index] + "\t").split("\t", 2)
        arguments = nodes.read(written if cells == "$\t" else cells[:-1])
        if not name:
            target = result = scope[class_name](*arguments)
        else:
            callee = getattr(target, name, None) if class_name else scope.get(name)
            if callee is None:
                give_up(65, "there is no such method")
            result = callee(*arguments)
        if "r" in flags:
            written = nodes.write(bool(result) if "w" in flags else result)
        echo = nodes.write(arguments[0]) if "e" in flags else ""
        out.write(f"{written if 'r' in flags else ''}\t{echo}\t{nodes.rows() if nodes.pending else ''}\n")
        if "w" in flags and not result:
            break
        index += -1 if "a" in flags else 1


def load(path: str, source: bytes) -> "dict[str, Any]":
    """Runs the solution's source with LeetCode's imports in place, and returns its globals."""
    module = sys.modules["solution"] = type(sys)("solution")
    scope, code = vars(module), compile(source, path, "exec", dont_inherit=True)
    given = {name: value for name, value in vars(sys.modules.pop("provided")).items() if name[0] != "_"}
    add_imports(scope, source, code, given)
    scope.update(given)
    sys.path[0] = os.path.dirname(path)
    exec(code, scope)
    return scope


def fail(error: Exception) -> "NoReturn":
    """Reports an exception as Python would, but without the frames of this file."""
    # The solution's folder is left out, as it may have files with these modules' names.
    del sys.path[0]
    import re
    import traceback

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    if isinstance(error, (NameError, ImportError)):
        for package, sign in PACKAGES.items():
            if re.search(sign, str(error)):
                give_up(66, f"it uses `{package}`, which LeetCode has; install it with `pip install {package}`")
        unknown = re.match(r"name '([A-Z]\w*)'", str(error))
        if unknown and frames and re.match(rf"def .*(:|->)[^=]*\b{unknown[1]}\b.*:", frames[-1].line or ""):
            give_up(66, f"the type `{unknown[1]}` is not supported")
    frames = [frame for frame in frames if frame.filename != provided.__file__]
    lines = traceback.format_list(frames) + traceback.format_exception_only(type(error), error)
    sys.stdout.flush()
    sys.exit("Traceback (most recent call last):\n" + "".join(lines).rstrip())


def main() -> None:
    """On Windows the first thread has 2 MB of stack, which a cached recursion soon fills."""
    if os.name != "nt":
        return drive()
    import threading

    endings: list[BaseException] = []

    def run() -> None:
        try:
            drive()
        except BaseException as ending:
            endings.append(ending)

    # Python allows no more there.
    threading.stack_size(255 << 20)
    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
    if endings:
        raise endings[0]


def drive() -> None:
    path, class_name = sys.argv[1:]
    out = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(2, 1)
    sys.setrecursionlimit(10**6)
    hidden, classes, indices, values, *calls = sys.stdin.buffer.read().decode().split("\n")[:-1]
    provided._hidden += Json(None, str).decode(hidden)
    marked = os.path.join(os.path.dirname(__file__), "marked")
    with open(marked if os.path.exists(marked) else path, "rb") as file:
        source = file.read()
    try:
        scope = load(path, source)
        make_calls(scope, class_name, Nodes(scope, classes, indices, values), calls, out)
    except Exception as error:
        fail(error)
    out.flush()
