"""Adds the service worker that keeps a finished site for use without the network."""

import hashlib
import json
from pathlib import Path

_NAME = "service-worker.js"


def add_service_worker(out: Path) -> None:
    """Writes the worker with every file's hash. Call it last: it keeps only matching files."""
    names = sorted(path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file())
    hashes = {
        name: hashlib.sha256((out / name).read_bytes()).hexdigest()
        for name in names
        if name != _NAME and "/." not in f"/{name}"  # Hosts often withhold hidden files.
    }
    source = (Path(__file__).parent / _NAME).read_text(encoding="utf-8")
    script = f"const HASHES = {json.dumps(hashes, indent=2)};\n\n{source}"
    version = hashlib.sha256(script.encode()).hexdigest()[:16]
    (out / _NAME).write_text(f'const VERSION = "{version}";\n{script}', encoding="utf-8")
