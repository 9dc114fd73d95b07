"""The part of the runtime that we do not write: Pyodide, the standard library and dependencies."""

import io
import marshal
import zipfile
from importlib import metadata
from pathlib import Path

from metrics_core.publish.runtime import pyodide
from metrics_core.publish.runtime.cache import cached, fingerprint

# The distributions sent to the browser. Pure Python only; compiled speed-ups are left behind.
DISTRIBUTIONS = (
    "Jinja2",
    "MarkupSafe",
    "beautifulsoup4",
    "soupsieve",
    "typing_extensions",
    "openpyxl",
    "et_xmlfile",
    "xlrd",
    "segno",
)
_OUR_BOOT_FILES = ("pack_importer.py", "sitecustomize.py")
_BOOT_FILES = ("encodings/__init__.py", "encodings/aliases.py", "encodings/utf_8.py")

# By module name: whether it is a package, and its marshalled code.
Modules = dict[str, tuple[bool, bytes]]


def compiled_library() -> Path:
    """A cache folder with Pyodide's files, `boot.zip`, and `modules` (marshalled `Modules`)."""
    script = pyodide.INSIDE / "compile_library.py"
    boot = {name: (pyodide.INSIDE / name).read_bytes() for name in _OUR_BOOT_FILES}
    versions = {name: metadata.version(name).encode() for name in DISTRIBUTIONS}
    recipe = {path.name: path.read_bytes() for path in (script, Path(__file__))}

    def make(folder: Path) -> None:
        (folder / "sources").write_bytes(marshal.dumps(_third_party_sources() | boot, 2))
        pyodide.run_in_pyodide(script, folder)
        magic, compiled = marshal.loads((folder / "compiled").read_bytes())
        boot_code = {path: compiled.pop(path) for path in (*_BOOT_FILES, *_OUR_BOOT_FILES)}
        (folder / "boot.zip").write_bytes(_zip_of_pyc(boot_code, magic))
        (folder / "modules").write_bytes(marshal.dumps(as_modules(compiled)))
        (folder / "sources").unlink()
        (folder / "compiled").unlink()

    return cached("library", f"{pyodide.VERSION}-{fingerprint(boot | versions | recipe)}", make)


def as_modules(compiled: dict[str, bytes]) -> Modules:
    modules = {}
    for path, code in compiled.items():
        name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        modules[name] = path.endswith("/__init__.py"), code
    return modules


def _third_party_sources() -> dict[str, bytes]:
    return {
        file.as_posix(): file.read_binary()
        for name in DISTRIBUTIONS
        for file in metadata.files(name) or ()
        if file.suffix == ".py" and ".." not in file.parts  # Commands are installed elsewhere.
    }


def _zip_of_pyc(compiled: dict[str, bytes], magic: bytes) -> bytes:
    header = magic + bytes(12)  # No flags, date or size: there is no source to compare with.
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, code in compiled.items():
            archive.writestr(zipfile.ZipInfo(path + "c"), header + code)
    return buffer.getvalue()
