"""Compiles the standard library and the third-party sources, and copies out Pyodide's files.

Bytecode belongs to one version of Python, so this cannot be done by the Python that builds.
"""

import marshal
import shutil
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

with zipfile.ZipFile("/pyodide/python_stdlib.zip") as archive:
    sources = {path: archive.read(path) for path in archive.namelist() if path.endswith(".py")}
sources |= marshal.loads(Path("sources").read_bytes())

compiled = {
    path: marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=2))
    for path, source in sources.items()
}
Path("compiled").write_bytes(marshal.dumps((MAGIC_NUMBER, compiled), 2))
for name in ("pyodide.js", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"):
    shutil.copyfile(f"/pyodide/{name}", name)
