"""Files that the page downloads itself and checks against their hash."""

import gzip
import hashlib
from pathlib import Path

# The path from the site's root, the size and the SHA-256, as `Downloads` in the page reads them.
Download = dict[str, object]


def write_download(site: Path, pattern: str, content: bytes) -> Download:
    """Writes a file whose path is `pattern`, with the start of its hash in place of `{}`."""
    digest = hashlib.sha256(content).hexdigest()
    path = pattern.format(digest[:16])
    (site / path).parent.mkdir(exist_ok=True)
    (site / path).write_bytes(content)
    return {"path": path, "size": len(content), "sha256": digest}


def write_compressed(site: Path, stem: str, content: bytes) -> Download:
    # Hosts seldom compress unknown types, and some unpack a file whose name ends in .gz.
    return write_download(site, f"{stem}.bin", gzip.compress(content, compresslevel=6, mtime=0))
