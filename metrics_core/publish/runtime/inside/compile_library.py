"""Compiles the standard library and the third-party sources, and copies out Pyodide's files.

Bytecode belongs to one version of Python, so this cannot be done by the Python that builds.
"""

import marshal
import shutil
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Network protocols, other processes and programmers' tools. No page can use them, and every
# visitor would store them. `email` and `http` stay, because segno imports them through xml.sax.
LEFT_OUT = {
    *("ftplib", "imaplib", "mailbox", "poplib", "smtplib", "socketserver"),
    *("webbrowser", "wsgiref", "xmlrpc", "ctypes", "multiprocessing", "sqlite3", "wave"),
    *("_pyrepl", "bdb", "cProfile", "cmd", "compileall", "doctest", "modulefinder", "optparse"),
    *("pdb", "pickletools", "profile", "pstats", "pyclbr", "pydoc", "tabnanny", "timeit", "trace"),
    *("unittest", "zipapp"),
}

with zipfile.ZipFile("/pyodide/python_stdlib.zip") as archive:
    sources = {
        path: archive.read(path)
        for path in archive.namelist()
        if path.endswith(".py") and path.removesuffix(".py").split("/")[0] not in LEFT_OUT
    }
sources |= marshal.loads(Path("sources").read_bytes())

compiled = {
    path: marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=2))
    for path, source in sources.items()
}
Path("compiled").write_bytes(marshal.dumps((MAGIC_NUMBER, compiled), 2))
for name in ("pyodide.js", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"):
    shutil.copyfile(f"/pyodide/{name}", name)
