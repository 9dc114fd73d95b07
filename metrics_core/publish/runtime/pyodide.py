"""Runs a Python script inside the pinned Pyodide, which Deno fetches from npm."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from deno import find_deno_bin

VERSION = "314.0.8"
INSIDE = Path(__file__).parent / "inside"


class PyodideError(RuntimeError):
    """Pyodide could not be fetched, or the script failed in it."""


def run_in_pyodide(script: Path, folder: Path, mounts: Sequence[tuple[Path, str]] = ()) -> str:
    """Run `script` with `folder` as its working folder, and return what it printed.

    `inside/run.js` says which files of the folder change how Pyodide starts.
    """
    command = [find_deno_bin(), "run", "--quiet", "--no-config", "--no-lock", "--allow-all"]
    command += ["--node-modules-dir=none", str(INSIDE / "run.js"), VERSION, str(script)]
    command += [f"{inside}={outside}" for outside, inside in mounts]
    finished = subprocess.run(
        command,
        cwd=folder,
        env=os.environ
        | {"DENO_NO_UPDATE_CHECK": "1", "DENO_NO_PACKAGE_JSON": "1", "NO_COLOR": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if finished.returncode:
        raise PyodideError(f"{script.name} failed in Pyodide {VERSION}:\n{finished.stdout}")
    return finished.stdout
