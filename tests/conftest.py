import json
import sys
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from metrics_core.cli import main

# Every run draws the same examples and nothing is timed, so a failure is never luck.
settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")

if sys.platform == "emscripten":
    # Drawing examples is slow in Pyodide, and the native run has already searched widely.
    def pytest_collection_modifyitems(items):
        for item in items:
            test = getattr(item.obj, "__func__", item.obj)
            if own := getattr(test, "_hypothesis_internal_use_settings", None):
                test._hypothesis_internal_use_settings = settings(own, max_examples=15)


@pytest.fixture
def command(tmp_path, capsys):
    """Runs the command, on a file that holds `table` if one is given."""

    def run(name, *options, table=None):
        file = []
        if table is not None:
            file = [str(tmp_path / "table.csv")]
            (tmp_path / "table.csv").write_bytes(
                table.encode() if isinstance(table, str) else table
            )
        status = main([name, *file, "--lang", "en", *options])
        out, error = capsys.readouterr()
        document = json.loads(out) if out and "--json" in options else None
        return SimpleNamespace(status=status, out=out, error=error, json=document)

    return run
