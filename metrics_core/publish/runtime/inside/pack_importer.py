"""Imports modules from packs: marshalled dictionaries of compiled code, held in memory.

It is the first thing Python loads, so it uses only built-in modules.
"""

import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec as ModuleSpec
    from types import ModuleType
else:
    from _frozen_importlib import ModuleSpec

# By module name: whether it is a package, and its marshalled code.
modules: dict[str, tuple[bool, bytes]] = {}
# By module name: the pack that has it, for packs that arrive after the start.
pack_of: dict[str, str] = {}
# The modules asked for so far, even those that failed. The build divides the packs by it.
requested: list[str] = []


class PackNeeded(BaseException):
    """An import needs a pack not yet fetched. No `except Exception` can swallow this."""


class PackImporter:
    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in modules:
            requested.append(name)
            return ModuleSpec(name, cls, is_package=modules[name][0])  # type: ignore[arg-type]
        if name in pack_of:
            raise PackNeeded(pack_of[name])
        return None

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        """Returns None, which asks for an ordinary module."""

    @staticmethod
    def exec_module(module: "ModuleType") -> None:
        code = marshal.loads(modules[module.__name__][1])
        module.__file__ = "/" + code.co_filename
        exec(code, vars(module))


def add_pack(pack: bytes) -> None:
    contents, others = marshal.loads(pack)
    modules.update(contents)
    pack_of.update(others)


def install() -> None:
    # After built-in and frozen modules, before the slow search of the file system.
    sys.meta_path.insert(2, PackImporter)
