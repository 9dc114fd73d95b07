"""Runs a Python script inside the pinned Pyodide, which Deno fetches from npm."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from deno import find_deno_bin

VERSION = "314.0.8"
INSIDE = Path(__file__).parent / "inside"


class PyodideError(RuntimeError):
    """A package could not be fetched from npm, or a script failed."""


def run_in_pyodide(script: Path, folder: Path, mounts: Sequence[tuple[Path, str]] = ()) -> str:
    """Run `script` with `folder` as its working folder, and return what it printed.

    `inside/run.js` says which files of the folder change how Pyodide starts.
    """
    arguments = ["--no-config", "--no-lock", "--allow-all", str(INSIDE / "run.js"), VERSION]
    arguments += [str(script), *(f"{inside}={outside}" for outside, inside in mounts)]
    return run_deno("run", arguments, folder, f"{script.name} failed in Pyodide {VERSION}")


def run_deno(command: str, arguments: Sequence[str], folder: Path, failure: str) -> str:
    """Run one of Deno's commands in `folder`, and return what it printed."""
    finished = subprocess.run(
        [find_deno_bin(), command, "--quiet", "--node-modules-dir=none", *arguments],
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
        raise PyodideError(f"{failure}:\n{finished.stdout}")
    return finished.stdout
