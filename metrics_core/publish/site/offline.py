"""Adds the service worker that keeps a finished site for use without the network."""

import hashlib
import json
from pathlib import Path

_NAME = "service-worker.js"


def add_service_worker(out: Path) -> None:
    """Call it last: the worker keeps only files that match the hashes recorded here."""
    paths = {path.relative_to(out).as_posix(): path for path in out.rglob("*") if path.is_file()}
    hashes = {
        name: hashlib.sha256(path.read_bytes()).hexdigest()
        for name, path in sorted(paths.items())
        if name != _NAME and "/." not in f"/{name}"  # Hosts often withhold hidden files.
    }
    source = (Path(__file__).parent / _NAME).read_text(encoding="utf-8")
    script = f"const HASHES = {json.dumps(hashes, indent=2)};\n\n{source}"
    version = hashlib.sha256(script.encode()).hexdigest()[:16]
    (out / _NAME).write_text(f'const VERSION = "{version}";\n{script}', encoding="utf-8")
