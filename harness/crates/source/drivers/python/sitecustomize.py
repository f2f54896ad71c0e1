"""Tells the harness which files a script reads and where it looks for modules.

Python imports this module as it starts, because the harness puts its folder on PYTHONPATH. It then
takes itself out of sight, and leaves the script's behaviour as it is. The records that it writes are
described in drivers/README.md.
"""

import builtins
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

LOG = os.environ.pop("HARNESS_LOG", "")
# This is importlib's own module, which is loaded already under this name.
MACHINERY: "Any" = sys.modules["_frozen_importlib_external"]
SUFFIXES = [".py", ".pyc", *MACHINERY.EXTENSION_SUFFIXES]
# What is in these folders belongs to one run, and is no part of the program.
PASSING = (os.getcwd() + os.sep, "/dev/", "/proc/", "/sys/")
STARTS_A_PROGRAM = ["system", "execv", "execve", "posix_spawn", "posix_spawnp", "spawnv", "spawnve"]
open_descriptor = os.open
can_access = os.access
written: "set[str]" = set()


def report(kind: str, *lists: "Iterable[str]") -> None:
    record = "\x1e".join([kind, *map("\x1f".join, lists)]) + "\0"
    if record in written:
        return
    written.add(record)
    try:
        log = open_descriptor(LOG, os.O_WRONLY | os.O_APPEND)
        try:
            os.write(log, os.fsencode(record))
        finally:
            os.close(log)
    except OSError:
        # The harness trusts nothing in a log that has been emptied.
        try:
            os.truncate(LOG, 0)
        except OSError:
            pass


def lasting_path(file: "Any") -> str:
    """The file's path, if it is part of the program and not of one run."""
    path = os.fsdecode(file) if isinstance(file, (str, bytes, os.PathLike)) else ""
    # A checker's arguments are the case's files, which the harness knows.
    is_passing = (path + os.sep).startswith(PASSING) or path in sys.argv[1:]
    return path if os.path.isabs(path) and not is_passing and "\0" not in path else ""


def report_file(file: "Any" = None, *_: object, **__: object) -> None:
    path = lasting_path(file)
    if path:
        report("read" if can_access(path, os.F_OK) else "absent", [path])


def report_listing(path: "Any" = None) -> None:
    if lasting_path(path):
        report("unknown")


class SearchReporter:
    """An import finder that finds nothing, and reports where the real ones are about to look."""

    @staticmethod
    def find_spec(name: str, path: "Iterable[str] | None" = None, target: object = None) -> None:
        if name == "subprocess":
            report("unknown")
        stem = name.rpartition(".")[2]
        names = [stem, os.path.join(stem, "__init__.py"), *(stem + end for end in SUFFIXES)]
        # The user's own site folder is searched as soon as it exists.
        places = [*sys.path, sys.modules["site"].USER_SITE] if path is None else path
        folders = [place for place in places if isinstance(place, str) and os.path.isabs(place)]
        report("search", names, folders)
        # A place may be a zip file.
        for folder in folders:
            report_file(folder)

    @staticmethod
    def invalidate_caches() -> None:
        pass


def report_open(file: "Any" = None, mode: object = "r", *_: object, **__: object) -> None:
    is_read = not mode & (os.O_WRONLY | os.O_CREAT) if isinstance(mode, int) else "r" in str(mode)
    if is_read:
        report_file(file)


class Wrapped:
    """Calls a reporter before a function. Unlike a function, it never becomes a method."""

    def __init__(self, function: "Callable[..., Any]", reporter: "Callable[..., None]") -> None:
        self.__wrapped__ = function
        self.reporter = reporter

    def __call__(self, *arguments: "Any", **options: "Any") -> "Any":
        self.reporter(*arguments, **options)
        return self.__wrapped__(*arguments, **options)


def wrap(modules: "list[Any]", name: str, reporter: "Callable[..., None]") -> None:
    if hasattr(modules[0], name):
        wrapped = Wrapped(getattr(modules[0], name), reporter)
        # `shutil` chooses its way of working by these.
        for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            if wrapped.__wrapped__ in able:
                able.add(wrapped)
        for module in modules:
            setattr(module, name, wrapped)


def observe() -> None:
    report("started")
    sys.meta_path.insert(0, SearchReporter)
    wrap([io, builtins], "open", report_open)
    wrap([io], "open_code", report_open)
    wrap([os], "open", report_open)
    for name in ["stat", "lstat", "access"]:
        wrap([os], name, report_file)
    # On Windows these do not go through `os.stat`.
    for name in ["exists", "lexists", "isfile", "isdir", "islink"] if os.name == "nt" else []:
        wrap([os.path], name, report_file)
    for name in ["listdir", "scandir"]:
        wrap([os], name, report_listing)
    for name in STARTS_A_PROGRAM:
        wrap([os], name, lambda *_, **__: report("unknown"))
    make_loader = MACHINERY.FileLoader.__init__

    def make_reported_loader(loader: object, fullname: str, path: str) -> None:
        report_file(path)
        make_loader(loader, fullname, path)

    MACHINERY.FileLoader.__init__ = make_reported_loader


def provide_devices() -> None:
    """Lets a script open its standard streams by the names that they have on a judge."""
    devices, original = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}, io.open

    def open_file(file: "Any", *arguments: "Any", **options: "Any") -> "Any":
        is_device = isinstance(file, str) and file in devices
        return original(os.dup(devices[file]) if is_device else file, *arguments, **options)

    for module in (io, builtins):
        setattr(module, "open", Wrapped(open_file, lambda *_, **__: None))  # noqa: B010


def hand_over() -> None:
    """Imports the `sitecustomize` that this one stands in front of, if there is one."""
    sys.path.remove(os.path.dirname(__file__))
    own = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        pass
    finally:
        sys.modules.setdefault(__name__, own)


if os.name == "nt":
    provide_devices()
if LOG:
    observe()
hand_over()
