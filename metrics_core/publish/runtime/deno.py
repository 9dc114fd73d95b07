"""Runs Deno: to fetch npm packages that are pinned by hash, and to run scripts in a sandbox."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from metrics_core.problems import Message, Refusal
from metrics_core.publish.runtime.cache import cached, fingerprint

# The packages that a build needs. `packages.json` beside it names them.
BUILD_LOCK = Path(__file__).with_name("packages.lock")
_QUIETLY = {"DENO_NO_UPDATE_CHECK": "1", "DENO_NO_PACKAGE_JSON": "1", "NO_COLOR": "1"}
_WRONG_HASH = re.compile(r"checksum did not match.*? (\S+@\d[\w.-]*\w)")


class ScriptError(RuntimeError):
    """A script failed in Deno. The fault is ours, so it is no refusal."""


def npm_packages(lock: Path = BUILD_LOCK) -> Path:
    """A cache folder with the packages of this lock file, each of which matched its hash."""
    files = {"deno.json": lock.with_suffix(".json").read_bytes(), "deno.lock": lock.read_bytes()}

    def install(folder: Path) -> None:
        for name, content in files.items():
            (folder / name).write_bytes(content)
        # Deno checks a hash only as it downloads, so it must not take a package from its own cache.
        downloads = folder / "downloads"
        options = ["--frozen", "--node-modules-dir=manual", "--node-modules-linker=hoisted"]
        finished = _deno(["install", *options], folder, {"DENO_DIR": str(downloads)})
        if finished.returncode:
            raise _not_installed(finished.stdout)
        shutil.rmtree(downloads)

    return cached("npm", fingerprint(files), install) / "node_modules"


def run_script(
    script: Path, arguments: Sequence[str], folder: Path, readable: Sequence[Path] = ()
) -> str:
    """Runs a script in `folder`, and returns what it printed.

    It may write only in `folder`, and read only there and in `readable`. It has no network, no
    environment variables and no other programs.
    """
    permissions = {"read": _spellings([folder, *readable]), "write": _spellings([folder])}
    with tempfile.TemporaryDirectory() as scratch:
        # In a file, because --allow-read would split a path at any comma in it.
        config = Path(scratch, "deno.json")
        config.write_text(json.dumps({"permissions": {"default": permissions}}), encoding="utf-8")
        sandbox = ["--config", str(config), "--permission-set", "--no-prompt"]
        offline = ["--no-lock", "--no-npm", "--no-remote"]
        finished = _deno(["run", *sandbox, *offline, str(script), *arguments], folder, {})
    if finished.returncode:
        raise ScriptError(f"{script.name} {' '.join(arguments)} failed:\n{finished.stdout}")
    return finished.stdout


def _spellings(paths: Sequence[Path]) -> list[str]:
    """Each path as it is given, and with its symbolic links followed."""
    return [str(form) for path in paths for form in (path.absolute(), path.resolve())]


def _not_installed(output: str) -> Refusal:
    said = Message("build.deno_said", output=output.strip())
    if wrong := _WRONG_HASH.search(output):
        return Refusal(Message("build.wrong_hash", package=wrong[1]), details=[said])
    return Refusal(Message("build.not_fetched"), details=[Message("build.mirror"), said])


def _deno(
    arguments: Sequence[str], folder: Path, environment: Mapping[str, str]
) -> subprocess.CompletedProcess[str]:
    command, *rest = arguments
    try:
        # Imported here, because pip leaves Deno out on computers for which it has no wheel.
        from deno import find_deno_bin

        return subprocess.run(
            [find_deno_bin(), command, "--quiet", *rest],
            cwd=folder,
            env={**os.environ, **_QUIETLY, **environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    except (ModuleNotFoundError, FileNotFoundError):
        raise Refusal(Message("build.no_deno")) from None
