"""`--engine duckdb` on continuous scores in a Parquet file, against DuckDB's own GROUP BY.

Each side is a process of its own, timed from its start to its end.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROWS = 100_000_000
_CONNECT = """
import sys, duckdb
db = duckdb.connect(config={"autoinstall_known_extensions": False})
db.execute("SET enable_progress_bar = false")
"""
_WRITE = """
db.sql(f'''
    SELECT (hash(i, 1) / 2 ** 64 < score ** 3)::INTEGER AS label, score
    FROM (SELECT range AS i, hash(range) / 2 ** 64 AS score FROM range({int(sys.argv[2])}))
''').write_parquet(sys.argv[1])
"""
_GROUP_BY = """
lines = db.read_parquet(sys.argv[1]).aggregate("label, round(score, 4), count(*)").fetchall()
print(sum(n for label, score, n in lines if label and score >= 0.5))
"""
_COMMAND = "import sys; from metrics_core.cli import main; sys.exit(main())"


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    output: str


def measured(folder: Path, rows: int = ROWS) -> tuple[Run, Run]:
    """The command's run and DuckDB's."""
    table = folder / f"scores-{rows}.parquet"
    if not table.exists():
        _run(_CONNECT + _WRITE, table, rows)
    peer = _run(_CONNECT + _GROUP_BY, table)
    ours = _run(_COMMAND, "binary", table, "--engine", "duckdb", "--json")
    result = json.loads(ours.output)
    # A quick wrong answer is no result.
    if (result["rows"]["used"], result["counts"]["tp"]) != (rows, int(peer.output)):
        raise AssertionError(f"{result['counts']}, but DuckDB counts TP = {peer.output}")
    return ours, peer


def _run(program: str, *arguments: object) -> Run:
    start, command = time.perf_counter(), [sys.executable, "-c", program, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak / 1e6, output)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.engines", description=__doc__)
    parser.add_argument("--rows", type=int, default=ROWS, help="more than 1,000,000")
    rows = parser.parse_args().rows
    with tempfile.TemporaryDirectory() as scratch:
        runs = measured(Path(scratch), rows)
    for name, (seconds, processor, megabytes, _) in zip(("Command", "DuckDB"), runs, strict=True):
        print(f"{name}: {seconds:.2f} s, {processor:.2f} s of processor time, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
