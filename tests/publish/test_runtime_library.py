"""The browser's Python lacks some of the standard library. Nothing that we send may need those."""

import ast
import marshal
import shutil
import sys
from importlib import metadata

import pytest

from metrics_core.publish.runtime.bundle import browser_sources
from metrics_core.publish.runtime.library import DISTRIBUTIONS, compiled_library
from metrics_core.publish.runtime.pyodide import run_in_pyodide


def imported_by(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.split(".")[0]


@pytest.mark.builds
def test_our_code_imports_nothing_that_was_left_out():
    library = marshal.loads((compiled_library() / "modules").read_bytes())
    built_in = {"array", "binascii", "gc", "itertools", "marshal", "math", "sys", "time"}
    built_in |= {"builtins", "errno", "pyexpat", "unicodedata", "zlib"}
    imported = {name for source in browser_sources().values() for name in imported_by(source)}
    assert (imported & sys.stdlib_module_names) - built_in - library.keys() == set()
    assert library.keys().isdisjoint({"smtplib", "multiprocessing", "unittest.mock"})


@pytest.mark.builds
def test_every_dependency_imports_without_what_was_left_out(tmp_path):
    library = compiled_library()
    modules = marshal.loads((library / "modules").read_bytes())
    owners = metadata.packages_distributions()
    sent = {metadata.distribution(name).name for name in DISTRIBUTIONS}
    packages = [name for name in modules if sent.intersection(owners.get(name, ()))]
    assert len(packages) == len(DISTRIBUTIONS)
    shutil.copy(library / "boot.zip", tmp_path)
    (tmp_path / "start.pack").write_bytes(marshal.dumps((modules, {}), 2))
    (script := tmp_path / "imports.py").write_text(f"import {', '.join(packages)}; print('done')")
    assert run_in_pyodide(script, tmp_path) == "done\n"
