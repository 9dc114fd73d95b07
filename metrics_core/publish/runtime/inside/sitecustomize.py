"""Speeds up the start. Python runs this before Pyodide's own modules load."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from metrics_core.publish.runtime.inside import pack_importer
else:
    import pack_importer


def import_lazily(name: str, functions: tuple[str, ...] = (), **known: object) -> None:
    """Let `import name` succeed at once, and run the module when something in it is first used.

    `functions` can be taken from it, and `known` values read, without running it.
    """
    module = type(sys)(name)
    module.__spec__ = pack_importer.ModuleSpec(name, None)
    names = vars(module)

    def load(attribute: str) -> object:
        # Only a package has `__path__`, and only a top-level one is lazy.
        if attribute.startswith("__") and (attribute != "__path__" or "." in name):
            raise AttributeError(attribute)
        if sys.modules.get(name) is module:
            del sys.modules[name]
        __import__(name)
        names[attribute] = value = getattr(sys.modules[name], attribute)
        return value

    def forward(function: str) -> object:
        return lambda *args, **kwargs: load(function)(*args, **kwargs)  # type: ignore[operator]

    names.update({function: forward(function) for function in functions}, **known)
    names["__getattr__"] = load
    sys.modules[name] = module


# Imports make no garbage worth looking for. `bridge.start` turns the collector on again.
gc.disable()
with open("/start.pack", "rb") as file:  # noqa: PTH123 - pathlib is in the pack
    pack_importer.add_pack(file.read())
pack_importer.install()

from pathlib import Path  # noqa: E402

Path("/start.pack").unlink()

# Pyodide sets up an event loop and a package installer; our calls use neither.
import_lazily("asyncio", ("get_event_loop", "ensure_future", "iscoroutinefunction"))
import_lazily("pyodide.webloop", _initialize_event_loop=lambda: None)
import_lazily(
    "pyodide._package_loader",
    SITE_PACKAGES=Path("/lib/python{}.{}/site-packages".format(*sys.version_info)),
    DSO_DIR=Path("/usr/lib"),
    init_loaded_packages=lambda: None,
)
# Tracebacks use this for colour, and Jinja these for features we leave off.
import_lazily("_colorize")
import_lazily("hashlib", ("sha1",))
import_lazily(
    "jinja2.bccache", ("BytecodeCache", "FileSystemBytecodeCache", "MemcachedBytecodeCache")
)
