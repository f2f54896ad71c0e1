"""Runs one script again and again by forking, so that the interpreter starts only once.

Usage: warm.py SCRIPT [ARGUMENT]...

A request is a line of JSON: the input's path, the seconds allowed, and further arguments. The reply
is a line of three numbers, followed by the output. The numbers are 1 for a clean run or else 0, the
peak memory in KB, and the output's length. The harness accepts only a pass from this server, and
runs every other input again in the ordinary way.
"""

from __future__ import annotations

import atexit
import gc
import importlib
import json
import os
import re
import signal
import sys
import types
from typing import NoReturn

# Importing these modules takes longer than most solutions run, so those that the script mentions
# are imported once, before any fork. When the script is the driver, that is nearly all of them.
COMMON = (
    "array bisect collections copy datetime decimal fractions functools heapq itertools math "
    "operator random string typing"
)
LONGEST_OUTPUT = 1 << 20


def run(code: types.CodeType, path: str, arguments: list[str], output: int) -> NoReturn:
    """Runs the script in the forked child, with the file at `path` as its stdin, and then exits."""
    status = 1
    try:
        os.dup2(os.open(path, os.O_RDONLY), 0)
        os.dup2(output, 1)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        sys.argv = sys.argv[1:] + arguments
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__file__ = code.co_filename
        try:
            exec(code, vars(module))
        except SystemExit as leaving:
            if leaving.code not in (None, 0):
                raise
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        status = 0
    finally:
        os._exit(status)


def wait(child: int, seconds: float) -> tuple[int, int]:
    """Returns the child's status and peak memory. The timer runs in the parent, so the child cannot cancel it."""
    signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
    signal.setitimer(signal.ITIMER_REAL, seconds)
    _, status, usage = os.wait4(child, 0)
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    signal.setitimer(signal.ITIMER_REAL, 0)
    return status, usage.ru_maxrss


def main() -> None:
    script = sys.argv[1]
    with open(script, "rb") as file:
        source = file.read()
    code = compile(source, script, "exec", dont_inherit=True)
    for name in COMMON.split():
        if re.search(rb"\b%b\b" % name.encode(), source):
            importlib.import_module(name)
    sys.path[0] = os.path.dirname(script)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # The file is opened for appending, so that each child writes from the start once it has been
    # emptied.
    output = os.open("output", os.O_RDWR | os.O_CREAT | os.O_APPEND)
    os.unlink("output")
    if hasattr(gc, "freeze"):
        gc.freeze()
    for request in requests:
        path, seconds, arguments = json.loads(request)
        child = os.fork()
        if child == 0:
            run(code, path, arguments, output)
        status, memory = wait(child, seconds)
        length = os.fstat(output).st_size
        # A run that leaves a file behind is not clean, because the next run would see that file.
        is_clean = status == 0 and length <= LONGEST_OUTPUT and not os.listdir(".")
        text = os.pread(output, length, 0) if is_clean else b""
        os.ftruncate(output, 0)
        replies.write(b"%d %d %d\n%b" % (is_clean, memory, len(text), text))
        replies.flush()


if __name__ == "__main__":
    main()
