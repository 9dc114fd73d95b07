"""The core's tests again, in the browser's Python: a later version, and 32-bit."""

import re
import sysconfig
from pathlib import Path

import pytest

from metrics_core.publish.runtime.pyodide import run_in_pyodide

TESTS = Path(__file__).parent


@pytest.mark.builds
def test_the_core_passes_its_tests_in_pyodide(tmp_path):
    mounts = [(TESTS.parent, "/project"), (Path(sysconfig.get_path("purelib")), "/packages")]
    output = run_in_pyodide(TESTS / "pytest_in_pyodide.py", tmp_path, mounts)
    assert re.search(r"\b\d+ passed", output), output
