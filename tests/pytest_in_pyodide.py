"""The script that test_in_pyodide.py runs inside Pyodide."""

import sys


class HideNativePackages:
    """They are built for the native Python. Tests skip them through `pytest.importorskip`."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        if name in {"duckdb", "numpy", "pandas", "pyarrow", "scipy", "sklearn"}:
            raise ModuleNotFoundError(name, name=name)


sys.meta_path.insert(0, HideNativePackages)
sys.path[:0] = ["/project", "/packages"]

import pytest  # noqa: E402

CORE = ("numerics", "formula", "reading", "metrics", "study", "inference", "tasks", "practice")
# These draw pages, read the site's examples or start another Python.
NOT_CORE = ("*/page", "*other_tools*", "*/test_lazy_loading.py")

folders = [f"/project/tests/{name}" for name in CORE]
options = ["-q", "--capture=sys", "--tb=short", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
options += [f"--ignore-glob=/project/tests/{pattern}" for pattern in NOT_CORE]
if status := pytest.main([*options, *folders]):
    raise RuntimeError(f"pytest ended with {status!r}")
