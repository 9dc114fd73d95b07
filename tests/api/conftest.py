import json
from types import SimpleNamespace

import pytest

from metrics_core.cli import main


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
