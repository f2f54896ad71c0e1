"""The start of a bundle: it lets a source import the modules whose texts follow it.

`modules` maps each module's name to whether it is a package, and its text or its bytes.

This comment is left out of the bundle. The code runs on the judge, and so keeps to what Python 3.6 has.
"""


def _add_modules(modules: "dict[str, tuple[bool, str | bytes]]") -> None:
    import sys
    from importlib.machinery import ModuleSpec
    from types import ModuleType

    class Importer:
        def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
            if name not in modules:
                return None
            return ModuleSpec(name, self, is_package=modules[name][0])  # type: ignore[arg-type]

        def create_module(self, spec: ModuleSpec) -> None:
            return None

        def exec_module(self, module: ModuleType) -> None:
            name = module.__name__
            # A module may go up from its own file, and must not reach the top of the disk.
            ending = "/__init__.py" if modules[name][0] else ".py"
            module.__file__ = "/bundle" * 32 + "/" + name.replace(".", "/") + ending
            exec(compile(modules[name][1], name + ".py", "exec"), module.__dict__)

    # Built-in modules come first, as they do before a file of the same name.
    sys.meta_path.insert(2, Importer())
