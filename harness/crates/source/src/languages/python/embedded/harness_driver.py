"""Makes the calls that the harness asks for, in the format that languages/README.md gives.

Usage: driver.py SOURCE CLASS. With an empty class, the calls are of functions.

Annotations are strings, and most modules are imported only where they are needed, to keep the start short.
"""

import os
import sys

import provided
from harness_imports import IS_CPYTHON, add_imports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

# The exit codes for a case that does not fit the signature, and for a type or a library that is not supported.
BAD_CASE = 65
UNSUPPORTED = 66
SCALAR_TYPES = (int, bool, float, str, type(None))
RECURSION_LIMIT = 10**6
# Python allows a thread no more stack than this on Windows.
WINDOWS_STACK_BYTES = 255 << 20


class Json:
    """Calls the C code behind CPython's `json`, as importing that module would double a run's time.

    `object_hook` and `default` mean what they do in that module.
    """

    # The C scanner reads these settings from the object that it is given.
    strict = True
    object_pairs_hook = None
    parse_int = int
    parse_float = float
    parse_constant = float

    def __init__(self, object_hook: "Callable[[Any], Any] | None", default: "Callable[[Any], Any]") -> None:
        self.object_hook = object_hook
        self.decode: Callable[[str], Any]
        self.encode: Callable[[Any], str]
        if IS_CPYTHON:
            native = __import__("_json")
            scan = native.make_scanner(self)
            # The arguments are: markers, default, string encoder, indent, two separators, sort_keys,
            # skipkeys and allow_nan.
            pieces = native.make_encoder({}, default, native.encode_basestring, None, ":", ",", False, False, True)
            self.decode = lambda text: scan(text, 0)[0]
            self.encode = lambda value: "".join(pieces(value, 0))
        else:
            import json

            self.decode = json.JSONDecoder(object_hook=object_hook).decode
            self.encode = json.JSONEncoder(default=default, ensure_ascii=False, separators=(",", ":")).encode


def read_plain_json(text: str) -> "Any":
    """Reads JSON that refers to no nodes."""
    return Json(None, str).decode(text)


def give_up(code: int, why: str) -> "NoReturn":
    """Exits at once, with a last line on stderr from which the harness reads the cause."""
    sys.stdout.flush()
    print(f"\nharness: {why}", file=sys.stderr, flush=True)
    os._exit(code)


def blank_maker(cls: "Any") -> "Callable[[], Any]":
    """Returns a function that makes a blank node. A solution's own class may need one argument, or several."""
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
        """Makes the nodes that lines 2 to 4 of the input describe, from the classes in `scope`."""
        self.fields_by_class: dict[str, list[str]] = {}
        for cell in classes.split("\t"):
            if cell:
                name, *fields = cell.split()
                self.fields_by_class[name] = fields
        known_classes = list(self.fields_by_class)

        # These two lists are indexed by a node's number.
        self.class_names = [known_classes[index] for index in read_plain_json(indices)]
        makers = {name: blank_maker(scope[name]) for name in set(self.class_names)}
        self.objects = [makers[name]() for name in self.class_names]
        self.number_by_id = {id(node): number for number, node in enumerate(self.objects)}
        # The numbers of the nodes that were written since the last rows, in order and as a set.
        self.pending: list[int] = []
        self.reached: set[int] = set()

        json = Json(self.resolve_reference if self.objects else None, self.as_json)
        self.decode = json.decode
        self.write = json.encode
        field_values = iter(self.read(values))
        for node, name in zip(self.objects, self.class_names):
            for field in self.fields_by_class[name]:
                setattr(node, field, next(field_values))

    def resolve_reference(self, value: "dict[str, Any]") -> "Any":
        """Turns `{"@": 3}` into node 3."""
        return self.objects[value["@"]] if "@" in value else value

    def read(self, cells: str) -> "Any":
        """Reads cells that are separated by tabs into a list."""
        return self.decode("[" + cells.replace("\t", ",") + "]")

    def as_json(self, value: "Any") -> "Any":
        """Turns a node into a reference such as `{"@": 3}`, and any other iterable into a list."""
        if type(value) in SCALAR_TYPES:
            return value
        number = self.number_by_id.get(id(value))
        if number is None:
            name = type(value).__name__
            if name not in self.fields_by_class:
                if hasattr(type(value), "__iter__") and not isinstance(value, (bytes, bytearray)):
                    return [self.as_json(item) for item in value]
                name = self.class_with_fields_of(value)
            number = len(self.objects)
            self.number_by_id[id(value)] = number
            self.objects.append(value)
            self.class_names.append(name)
        if number not in self.reached:
            self.reached.add(number)
            self.pending.append(number)
        return {"@": number}

    def class_with_fields_of(self, value: "Any") -> str:
        """The class of nodes whose fields an object has. A solution may make nodes from a class of its own."""
        for name, fields in self.fields_by_class.items():
            if fields and all(hasattr(value, field) for field in fields):
                return name
        raise TypeError(f"the result holds a `{type(value).__name__}`, which has no JSON form")

    def rows(self) -> str:
        """Writes the pending nodes, and all that they lead to."""
        rows = []
        # The list grows during the loop, as fields refer to further nodes.
        for number in self.pending:
            node = self.objects[number]
            name = self.class_names[number]
            fields = [self.as_json(getattr(node, field, None)) for field in self.fields_by_class[name]]
            rows.append([number, name, *fields])
        self.pending = []
        self.reached = set()
        return self.write(rows)


def make_calls(scope: "dict[str, Any]", class_name: str, nodes: Nodes, lines: "list[str]", out: "Any") -> None:
    """Makes the call on each line, and writes a line of results for it to `out`."""
    target = None
    last_result = ""
    index = 0
    while index < len(lines):
        name, _, rest = lines[index].partition("\t")
        flags, _, cells = rest.partition("\t")
        arguments = nodes.read(last_result if cells == "$" else cells)
        if name:
            callee = getattr(target, name, None) if class_name else scope.get(name)
            if callee is None:
                give_up(BAD_CASE, "there is no such method")
            result = callee(*arguments)
        else:
            target = scope[class_name](*arguments)
            result = target

        stops_unless_true = "w" in flags
        result_cell = ""
        if "r" in flags:
            result_cell = nodes.write(bool(result) if stops_unless_true else result)
            last_result = result_cell
        argument_cell = nodes.write(arguments[0]) if "e" in flags else ""
        nodes_cell = nodes.rows() if nodes.pending else ""
        out.write(f"{result_cell}\t{argument_cell}\t{nodes_cell}\n")

        if stops_unless_true and not result:
            break
        goes_back = "a" in flags
        index += -1 if goes_back else 1


def read_source(path: str) -> bytes:
    """If only part of the source is to be judged, the harness has put that part in the file `marked`."""
    marked = os.path.join(os.path.dirname(__file__), "marked")
    with open(marked if os.path.exists(marked) else path, "rb") as file:
        return file.read()


def load(path: str, source: bytes) -> "dict[str, Any]":
    """Runs the solution's source with LeetCode's imports and classes in place, and returns its globals."""
    module_type = type(sys)
    module = module_type("solution")
    sys.modules["solution"] = module
    scope = vars(module)
    code = compile(source, path, "exec", dont_inherit=True)

    # The solution may import a module of its own by this name.
    del sys.modules["provided"]
    definitions = {name: value for name, value in vars(provided).items() if not name.startswith("_")}
    add_imports(scope, source, code, definitions)
    scope.update(definitions)
    sys.path[0] = os.path.dirname(path)
    exec(code, scope)
    return scope


def give_up_if_unsupported(message: str, failing_line: str) -> None:
    """Exits if a NameError is about a type that only LeetCode has."""
    import re

    unknown_class = re.match(r"name '([A-Z]\w*)'", message)
    if unknown_class:
        name = unknown_class[1]
        is_in_annotation = re.match(rf"def .*(:|->)[^=]*\b{name}\b.*:", failing_line)
        if is_in_annotation:
            give_up(UNSUPPORTED, f"the type `{name}` is not supported")


def fail(error: Exception) -> "NoReturn":
    """Reports an exception as Python would, but without the driver's frames."""
    # The solution's folder is taken off the path, as its files may have the names of standard modules.
    del sys.path[0]
    import traceback

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    if isinstance(error, NameError):
        failing_line = frames[-1].line if frames else None
        give_up_if_unsupported(str(error), failing_line or "")
    frames = [frame for frame in frames if frame.filename != provided.__file__]
    lines = traceback.format_list(frames) + traceback.format_exception_only(type(error), error)
    sys.stdout.flush()
    sys.exit("Traceback (most recent call last):\n" + "".join(lines).rstrip())


def drive() -> None:
    """Reads the input, loads the solution and makes the calls."""
    path, class_name = sys.argv[1:]
    # Only results go to the original stdout. What the solution prints goes to stderr.
    out = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(2, 1)
    sys.setrecursionlimit(RECURSION_LIMIT)
    hidden, classes, indices, values, *calls = sys.stdin.buffer.read().decode().split("\n")[:-1]
    provided._hidden += read_plain_json(hidden)
    source = read_source(path)
    try:
        scope = load(path, source)
        nodes = Nodes(scope, classes, indices, values)
        make_calls(scope, class_name, nodes, calls, out)
    except Exception as error:
        fail(error)
    out.flush()


def drive_in_large_thread() -> None:
    """Calls `drive` in a thread with a large stack, and raises whatever that raised."""
    import threading

    raised: list[BaseException] = []

    def run() -> None:
        try:
            drive()
        except BaseException as error:
            raised.append(error)

    threading.stack_size(WINDOWS_STACK_BYTES)
    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
    if raised:
        raise raised[0]


def main() -> None:
    if os.name == "nt":
        # There the first thread has 2 MB of stack, which a recursion through `functools.cache` soon fills.
        drive_in_large_thread()
    else:
        drive()
