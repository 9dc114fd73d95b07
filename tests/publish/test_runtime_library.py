"""The browser's Python lacks some of the standard library. Our code must not need those parts."""

import ast
import marshal
import sys

import pytest

from metrics_core.publish.runtime.bundle import browser_sources
from metrics_core.publish.runtime.library import compiled_library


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
    assert library.keys().isdisjoint({"email", "multiprocessing", "unittest.mock"})
