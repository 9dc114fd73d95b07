"""Runs a Python script inside the pinned Pyodide."""

import json
from collections.abc import Sequence
from pathlib import Path

from metrics_core.publish.runtime.deno import BUILD_LOCK, npm_packages, run_script

VERSION: str = next(
    version
    for specifier, version in json.loads(BUILD_LOCK.read_bytes())["specifiers"].items()
    if specifier.startswith("npm:pyodide@")
)
INSIDE = Path(__file__).parent / "inside"


def run_in_pyodide(script: Path, folder: Path, mounts: Sequence[tuple[Path, str]] = ()) -> str:
    """Runs `script` with `folder` as its working folder, and returns what it printed.

    `mounts` are further folders that it may read, each with its path inside Pyodide.
    `inside/run.js` says which files of the folder change how Pyodide starts.
    """
    pyodide = npm_packages() / "pyodide"
    arguments = [str(pyodide), str(script), *(f"{inside}={outside}" for outside, inside in mounts)]
    readable = [pyodide, script, *(outside for outside, _ in mounts)]
    return run_script(INSIDE / "run.js", arguments, folder, readable)
