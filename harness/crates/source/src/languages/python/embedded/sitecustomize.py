"""Tells the harness which files a script reads and where it looks for modules.

Python imports this module as it starts, because the harness puts its folder on PYTHONPATH. It then
takes itself out of sight, and leaves the script's behaviour as it is. The records that it writes are
described in languages/README.md.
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
LIST_MARK = "\x1e"
PATH_SEPARATOR = "\x1f"
# This is importlib's own module, which is loaded already under this name.
MACHINERY: "Any" = sys.modules["_frozen_importlib_external"]
MODULE_SUFFIXES = [".py", ".pyc", *MACHINERY.EXTENSION_SUFFIXES]
# What is in these folders belongs to one run, and is no part of the program.
FOLDERS_OF_ONE_RUN = (os.getcwd() + os.sep, "/dev/", "/proc/", "/sys/")
# These functions of `os` start another program, whose reads cannot be seen.
STARTS_A_PROGRAM = ["system", "execv", "execve", "posix_spawn", "posix_spawnp", "spawnv", "spawnve"]
# With one of these modules, a script can start a program, load a library or read a file unseen.
UNWATCHED_MODULES = {"subprocess", "ctypes", "_ctypes", "_cffi_backend", "_sqlite3"}
# Python's own extension modules are in a folder with one of these names.
OWN_EXTENSION_FOLDERS = {"lib-dynload", "DLLs"}
# This module calls the originals of the functions that it wraps, so that it does not report itself.
original_open = os.open
original_access = os.access
written: "set[str]" = set()


def report(kind: str, *lists: "Iterable[str]") -> None:
    """Appends a record to the log, unless the same one is there already."""
    record = kind
    for paths in lists:
        record += LIST_MARK + PATH_SEPARATOR.join(paths)
    record += "\0"
    if record in written:
        return
    written.add(record)
    try:
        log = original_open(LOG, os.O_WRONLY | os.O_APPEND)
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
    """The file's absolute path if it is part of the program. Empty if it belongs to one run, or is no path."""
    if not isinstance(file, (str, bytes, os.PathLike)):
        return ""
    path = os.fsdecode(file)
    if not os.path.isabs(path) or "\0" in path:
        return ""
    # A checker's arguments are the case's files, which the harness knows.
    if (path + os.sep).startswith(FOLDERS_OF_ONE_RUN) or path in sys.argv[1:]:
        return ""
    return path


# Each of the following reporters is called with the arguments of a function that it watches.


def report_file(file: "Any" = None, *_: object, **__: object) -> None:
    path = lasting_path(file)
    if path:
        exists = original_access(path, os.F_OK)
        report("read" if exists else "absent", [path])


def report_open(file: "Any" = None, mode: object = "r", *_: object, **__: object) -> None:
    """`mode` is a text for the built-in `open`, and flags for `os.open`."""
    if isinstance(mode, int):
        is_read = not mode & (os.O_WRONLY | os.O_CREAT)
    else:
        is_read = "r" in str(mode)
    if is_read:
        report_file(file)


def report_listing(path: "Any" = None) -> None:
    """The log has no record for the list of a folder's files."""
    if lasting_path(path):
        report("unknown")


def report_unknown(*_: object, **__: object) -> None:
    report("unknown")


def report_nothing(*_: object, **__: object) -> None:
    pass


class SearchReporter:
    """An import finder that finds nothing, and reports where the real ones are about to look."""

    @staticmethod
    def find_spec(name: str, path: "Iterable[str] | None" = None, target: object = None) -> None:
        if name in UNWATCHED_MODULES:
            report("unknown")
        stem = name.rpartition(".")[2]
        names = [stem, os.path.join(stem, "__init__.py")]
        names += [stem + suffix for suffix in MODULE_SUFFIXES]
        # The user's own site folder is listed even if it is absent, as Python searches it once it exists.
        places = [*sys.path, sys.modules["site"].USER_SITE] if path is None else path
        folders = [place for place in places if isinstance(place, str) and os.path.isabs(place)]
        report("search", names, folders)
        # A place may be a zip file.
        for folder in folders:
            report_file(folder)

    @staticmethod
    def invalidate_caches() -> None:
        pass


class Wrapped:
    """Calls a reporter before a function. Like a built-in function, it does not become a method in a class."""

    def __init__(self, function: "Callable[..., Any]", reporter: "Callable[..., None]") -> None:
        self.__wrapped__ = function
        self.reporter = reporter

    def __call__(self, *arguments: "Any", **options: "Any") -> "Any":
        self.reporter(*arguments, **options)
        return self.__wrapped__(*arguments, **options)


def wrap(modules: "list[Any]", name: str, reporter: "Callable[..., None]") -> None:
    """Has `reporter` watch the function `name`, which the modules share, if this Python has it."""
    if not hasattr(modules[0], name):
        return
    function = getattr(modules[0], name)
    wrapped = Wrapped(function, reporter)
    # `shutil` chooses its way of working by which functions are in these sets.
    for functions in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if function in functions:
            functions.add(wrapped)
    for module in modules:
        setattr(module, name, wrapped)


def observe_module_files() -> None:
    """Reports each file for which importlib makes a loader."""
    original_init = MACHINERY.FileLoader.__init__

    def reporting_init(loader: object, fullname: str, path: str) -> None:
        report_file(path)
        original_init(loader, fullname, path)

    MACHINERY.FileLoader.__init__ = reporting_init


def observe_extension_files() -> None:
    """Reports each native module but Python's own, so that the harness can follow the libraries that it needs."""
    original_init = MACHINERY.ExtensionFileLoader.__init__

    def reporting_init(loader: object, name: str, path: str) -> None:
        if os.path.basename(os.path.dirname(path)) not in OWN_EXTENSION_FOLDERS:
            report_file(path)
        original_init(loader, name, path)

    MACHINERY.ExtensionFileLoader.__init__ = reporting_init


def observe() -> None:
    """Installs all the reporters."""
    report("started")
    sys.meta_path.insert(0, SearchReporter)
    wrap([io, builtins], "open", report_open)
    wrap([io], "open_code", report_open)
    wrap([os], "open", report_open)
    for name in ["stat", "lstat", "access"]:
        wrap([os], name, report_file)
    if os.name == "nt":
        # On Windows these do not go through `os.stat`.
        for name in ["exists", "lexists", "isfile", "isdir", "islink"]:
            wrap([os.path], name, report_file)
    for name in ["listdir", "scandir"]:
        wrap([os], name, report_listing)
    for name in STARTS_A_PROGRAM:
        wrap([os], name, report_unknown)
    observe_module_files()
    observe_extension_files()


def provide_devices() -> None:
    """Lets a script on Windows open its standard streams by the names that they have on a judge."""
    descriptors = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}
    original = io.open

    def open_file(file: "Any", *arguments: "Any", **options: "Any") -> "Any":
        if isinstance(file, str) and file in descriptors:
            file = os.dup(descriptors[file])
        return original(file, *arguments, **options)

    for module in (io, builtins):
        setattr(module, "open", Wrapped(open_file, report_nothing))  # noqa: B010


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
