"""Keeps costly build products in the user's cache folder, named by what they were made from."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

_KEEP_UNUSED_SECONDS = 3600
_KEEP_LATEST = 4


def fingerprint(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name}\0{len(content)}\0".encode())
        digest.update(content)
    return digest.hexdigest()[:16]


def cached(kind: str, key: str, make: Callable[[Path], None]) -> Path:
    """The folder that `make` filled for this key, now or in an earlier build."""
    root = os.environ.get("METRICS_CORE_CACHE") or user_cache_path("metrics-core")
    folder = Path(root, kind).resolve()  # Scripts that are given this path run in other folders.
    entry = folder / key
    if not entry.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        _drop_old_entries(folder)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            draft = Path(scratch, key)
            draft.mkdir()
            make(draft)
            # A rename is atomic, so no build sees half an entry. The first to finish wins.
            try:
                draft.rename(entry)
            except OSError:
                if not entry.is_dir():
                    raise
    os.utime(entry)
    return entry


def _drop_old_entries(folder: Path) -> None:
    with suppress(FileNotFoundError):  # Another build is tidying too.
        entries = sorted((entry.stat().st_mtime, entry) for entry in folder.iterdir())
        for last_used, entry in entries[:-_KEEP_LATEST]:
            if time.time() - last_used > _KEEP_UNUSED_SECONDS:
                shutil.rmtree(entry, ignore_errors=True)
