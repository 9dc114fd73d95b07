"""The script that test_in_pyodide.py runs inside Pyodide."""

import sys

sys.path[:0] = ["/project", "/packages"]
# Built for the native Python. Tests that need them skip, through `pytest.importorskip`.
sys.modules.update(dict.fromkeys(["duckdb", "numpy", "pandas", "scipy", "sklearn"]))

import pytest  # noqa: E402

folders = [f"/project/tests/{name}" for name in ("formula", "metrics", "reading", "evaluation")]
options = ["-q", "--capture=sys", "--tb=short", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
if status := pytest.main([*options, *folders]):
    raise RuntimeError(f"pytest ended with {status!r}")
