"""The warm server for Python; drivers/README.md gives the protocol. It forks for each run.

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
from typing import NoReturn, TextIO, cast

# Importing these modules takes longer than most solutions run, so those that the script mentions
# are imported once, before any fork. The driver may need any of them.
COMMON = (
    "array bisect collections copy datetime decimal fractions functools heapq itertools json "
    "math opcode operator random string typing"
)
LONGEST_OUTPUT = 1 << 20


def shut_down(first_modules: set[str]) -> bool:
    """Does what Python does at exit, to what the run made. Tells whether nothing is left that could write."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stdin, sys.stdout = sys.__stdin__, cast(TextIO, sys.__stdout__)
    for name in sys.modules.keys() - first_modules:
        del sys.modules[name]
    gc.collect()
    sys.stdout.flush()
    # Only where the server's own objects could be frozen does this list those of the run alone.
    left = gc.get_objects() if hasattr(gc, "freeze") else []
    return not any(hasattr(kind, "__del__") for kind in set(map(type, left)))


def run(code: types.CodeType, path: str, arguments: list[str], output: int, first_modules: set[str]) -> NoReturn:
    """Runs the script in the forked child, with the file at `path` as its stdin, and then exits."""
    status = 1
    try:
        os.setpgid(0, 0)
        os.dup2(os.open(path, os.O_RDONLY), 0)
        os.dup2(output, 1)
        sys.argv = sys.argv[1:] + arguments
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__file__ = code.co_filename
        try:
            exec(code, vars(module))
        except SystemExit as leaving:
            if leaving.code not in (None, 0):
                raise
        del module
        status = 0 if shut_down(first_modules) else 1
    finally:
        os._exit(status)


def has_left_a_process(child: int) -> bool:
    try:
        os.killpg(child, 0)
    except ProcessLookupError:
        return False
    return True


def main() -> None:
    script = sys.argv[1]
    with open(script, "rb") as file:
        source = file.read()
    code = compile(source, script, "exec", dont_inherit=True)
    for name in COMMON.split():
        if re.search(rb"\b(%b|harness_driver)\b" % name.encode(), source):
            importlib.import_module(name)
    sys.path[0] = os.path.dirname(script)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # The file is opened for appending, so that each child writes from the start once it has been
    # emptied.
    output = os.open("output", os.O_RDWR | os.O_CREAT | os.O_APPEND)
    os.unlink("output")
    first_modules = sys.modules.keys() - {"__main__"}
    if hasattr(gc, "freeze"):
        gc.freeze()
    replies.write(b"ready\n")
    replies.flush()
    for request in requests:
        path, *arguments = request.decode()[:-1].split("\t")
        child = os.fork()
        if child == 0:
            run(code, path, arguments, output, first_modules)
        _, status, usage = os.wait4(child, 0)
        # It could write into a later run's output.
        if has_left_a_process(child):
            return
        length = os.fstat(output).st_size
        is_clean = status == 0 and length <= LONGEST_OUTPUT
        text = os.pread(output, length, 0) if is_clean else b""
        os.ftruncate(output, 0)
        replies.write(b"%d %d %d\n%b" % (is_clean, usage.ru_maxrss, len(text), text))
        replies.flush()


if __name__ == "__main__":
    main()
