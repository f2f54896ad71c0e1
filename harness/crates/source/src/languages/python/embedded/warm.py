"""The warm server for Python; languages/README.md gives the protocol. It forks for each run.

Usage: warm.py SCRIPT [ARGUMENT]...
"""

from __future__ import annotations

import atexit
import gc
import importlib
import os
import re
import sys
import types
from typing import BinaryIO, NoReturn, TextIO, cast

# Importing these modules takes longer than most solutions run, so those that the script mentions
# are imported once, before any fork. The driver may need any of them.
COMMON_MODULES = (
    "array bisect collections copy datetime decimal fractions functools heapq itertools json "
    "math opcode operator random string typing"
)
LONGEST_OUTPUT = 1 << 20


def shut_down(first_modules: set[str]) -> bool:
    """Does what Python does at exit, to the threads, modules and objects that the run made.

    Returns false if an object with a finaliser is left, since that could write more at a real exit.
    """
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    # A stream that the script put in the place of one of these is dropped, and so flushes itself.
    sys.stdin = sys.__stdin__
    sys.stdout = cast(TextIO, sys.__stdout__)
    for name in sys.modules.keys() - first_modules:
        del sys.modules[name]
    gc.collect()
    sys.stdout.flush()
    if not hasattr(gc, "freeze"):
        # Without `freeze`, as in PyPy, the run's objects cannot be told from the server's.
        return True
    types_left = set(map(type, gc.get_objects()))
    return not any(hasattr(kind, "__del__") for kind in types_left)


def run(code: types.CodeType, path: str, arguments: list[str], output: int, first_modules: set[str]) -> NoReturn:
    """Runs the script in the forked child, with the file at `path` as its stdin, and then exits."""
    status = 1
    try:
        os.setpgid(0, 0)
        os.dup2(os.open(path, os.O_RDONLY), 0)
        os.dup2(output, 1)
        sys.argv = sys.argv[1:] + arguments
        module = types.ModuleType("__main__")
        sys.modules["__main__"] = module
        module.__file__ = code.co_filename
        try:
            exec(code, vars(module))
        except SystemExit as leaving:
            if leaving.code not in (None, 0):
                raise
        # This reference would keep the script's objects alive.
        del module
        if shut_down(first_modules):
            status = 0
    finally:
        os._exit(status)


def has_left_a_process(child: int) -> bool:
    """Whether any process is left in the group that the child led."""
    try:
        os.killpg(child, 0)
    except ProcessLookupError:
        return False
    return True


def import_mentioned_modules(source: bytes) -> None:
    for name in COMMON_MODULES.split():
        if re.search(rb"\b(%b|harness_driver)\b" % name.encode(), source):
            importlib.import_module(name)


def open_output_file() -> int:
    """Opens a nameless file for the runs' stdout.

    It is opened for appending, so that each child writes from the start once it has been emptied.
    """
    output = os.open("output", os.O_RDWR | os.O_CREAT | os.O_APPEND)
    os.unlink("output")
    return output


def send_reply(replies: BinaryIO, output: int, status: int, memory_kb: int) -> None:
    """Sends a run's result with its output, and empties the output file for the next run."""
    length = os.fstat(output).st_size
    is_clean = status == 0 and length <= LONGEST_OUTPUT
    text = os.pread(output, length, 0) if is_clean else b""
    os.ftruncate(output, 0)
    replies.write(b"%d %d %d\n%b" % (is_clean, memory_kb, len(text), text))
    replies.flush()


def main() -> None:
    script = sys.argv[1]
    with open(script, "rb") as file:
        source = file.read()
    code = compile(source, script, "exec", dont_inherit=True)
    import_mentioned_modules(source)
    sys.path[0] = os.path.dirname(script)
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    output = open_output_file()
    first_modules = sys.modules.keys() - {"__main__"}
    if hasattr(gc, "freeze"):
        # The collector then sees only the objects that a run makes.
        gc.freeze()
    replies.write(b"ready\n")
    replies.flush()

    for request in requests:
        path, *arguments = request.decode()[:-1].split("\t")
        child = os.fork()
        if child == 0:
            run(code, path, arguments, output, first_modules)
        _, status, usage = os.wait4(child, 0)
        if has_left_a_process(child):
            # That process could write into a later run's output.
            return
        send_reply(replies, output, status, usage.ru_maxrss)


if __name__ == "__main__":
    main()
